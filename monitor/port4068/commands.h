// The commands of ccminer's API, version 1.9. A reply is records of KEY=value pairs: "A=1;B=2|A=3;B=4|".
#pragma once

#include <span>

#include "monitor/listener.h"

namespace ccminer {

struct RigCommand {
    std::string_view name;
    bool is_control;  ///< the command changes the miner, so it needs --api-control
    std::string (*reply)(const Monitored& monitored, std::string_view parameter);
};

[[nodiscard]] std::span<const RigCommand> rig_commands();
/// Returns null if there is no such command.
[[nodiscard]] const RigCommand* find_rig_command(std::string_view name);

}  // namespace ccminer
