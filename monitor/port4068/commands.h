// The commands of ccminer's API, version 1.9. A reply is records of KEY=value pairs: "A=1;B=2|A=3;B=4|".
#pragma once

#include <span>

#include "monitor/listener.h"

namespace ccminer {

struct RigCommand {
    std::string_view name;
    bool steers;  ///< it changes the miner rather than reading it
    std::string (*reply)(const Monitored& monitored, std::string_view parameter);
};

[[nodiscard]] std::span<const RigCommand> rig_commands();
/// Null if there is none.
[[nodiscard]] const RigCommand* find_rig_command(std::string_view name);

}  // namespace ccminer
