#include "monitor/sensors/host_facts.h"

#include <sys/utsname.h>

#include <fstream>
#include <thread>

#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr int kMaxHwmons = 16;

std::string first_word_of(const std::string& path) {
    std::string word;
    std::ifstream(path) >> word;
    return word;
}

unsigned thousands_in(const std::string& path) {
    return static_cast<unsigned>(parse_unsigned(first_word_of(path)).value_or(0) / 1000);
}

unsigned processor_celsius() {
    for (int i = 0; i < kMaxHwmons; ++i) {
        const std::string folder = formatted("/sys/class/hwmon/hwmon{}/", i);
        const std::string driver = first_word_of(folder + "name");
        if (driver == "coretemp" || driver == "k10temp") return thousands_in(folder + "temp1_input");
    }
    return 0;
}

}  // namespace

HostFacts read_host_facts() {
    utsname names{};
    uname(&names);
    return {formatted("{} {}", to_lower(names.sysname), std::string_view(names.release)),
            std::thread::hardware_concurrency(), processor_celsius(),
            thousands_in("/sys/devices/system/cpu/cpu0/cpufreq/scaling_cur_freq")};
}

}  // namespace ccminer
