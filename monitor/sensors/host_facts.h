// The facts about the machine that the API's `hwinfo` command reports. A figure that the system does not give
// is 0.
#pragma once

#include <string>

namespace ccminer {

struct HostFacts {
    std::string system;  ///< "linux 6.1.0"
    unsigned processors = 0;
    unsigned celsius = 0;
    unsigned clock_mhz = 0;
};

[[nodiscard]] HostFacts read_host_facts();

}  // namespace ccminer
