#include "cpu/resources.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <thread>

#include "cpu/cpu.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Empty if the file cannot be read.
std::string read_system_file(const std::string& path) {
    std::string text;
    std::ifstream file(path);
    std::getline(file, text, '\0');
    return text;
}

/// What follows `key` on the first line that starts with it.
std::string_view line_after(std::string_view text, std::string_view key) {
    for (const std::string_view line : split(text, '\n')) {
        if (line.starts_with(key)) return trim(line.substr(key.size()));
    }
    return {};
}

/// Nothing for "max" and "-1", the cgroups' words for no limit.
std::optional<std::uint64_t> number_in(std::string_view text, std::size_t word = 0) {
    const auto words = split(trim(text), ' ');
    return word < words.size() ? parse_unsigned(words[word]) : std::nullopt;
}

/// The process's cgroup and its ancestors, any of which may set a limit. Version 2 has no controller name.
/// In a container only the last of them may exist.
std::vector<std::string> cgroup_folders(const std::string& root, const std::string& controller) {
    const std::string mount = root + "/sys/fs/cgroup" + (controller.empty() ? "" : "/" + controller);
    const std::string memberships = read_system_file(root + "/proc/self/cgroup");
    std::vector<std::string> folders;
    for (const std::string_view line : split(memberships, '\n')) {
        const auto fields = split(line, ':');
        if (fields.size() < 3 || std::ranges::count(split(fields[1], ','), controller) == 0) continue;
        std::string_view path = line.substr(fields[0].size() + fields[1].size() + 2);
        for (; path.size() > 1 && path.front() == '/'; path = path.substr(0, path.rfind('/'))) {
            folders.push_back(mount + std::string(path) + "/");
        }
        folders.push_back(mount + "/");
    }
    return folders;
}

unsigned cores_in_affinity_mask() {
    cpu_set_t mask;
    if (sched_getaffinity(0, sizeof mask, &mask) == 0) return static_cast<unsigned>(CPU_COUNT(&mask));
    return std::max(std::thread::hardware_concurrency(), 1U);
}

unsigned usable_cores(const std::string& root) {
    std::uint64_t cores = cores_in_affinity_mask();
    const auto limit = [&](std::optional<std::uint64_t> quota, std::optional<std::uint64_t> period) {
        if (quota > 0U && period > 0U) cores = std::min(cores, (*quota - 1) / *period + 1);
    };
    for (const std::string& folder : cgroup_folders(root, "")) {
        const std::string text = read_system_file(folder + "cpu.max");
        limit(number_in(text, 0), number_in(text, 1));
    }
    for (const std::string& folder : cgroup_folders(root, "cpu")) {
        limit(number_in(read_system_file(folder + "cpu.cfs_quota_us")),
              number_in(read_system_file(folder + "cpu.cfs_period_us")));
    }
    return static_cast<unsigned>(cores);
}

std::uint64_t difference_or_zero(std::uint64_t a, std::uint64_t b) {
    return a - std::min(a, b);
}

struct MemoryController {
    const char* name;
    const char* limit_file;
    const char* usage_file;
    const char* reclaimable_key;
};

std::uint64_t room_in_cgroups(const std::string& root, const MemoryController& controller) {
    std::uint64_t room = UINT64_MAX;
    for (const std::string& folder : cgroup_folders(root, controller.name)) {
        const auto limit = number_in(read_system_file(folder + controller.limit_file));
        if (!limit) continue;
        const std::uint64_t used = number_in(read_system_file(folder + controller.usage_file)).value_or(0);
        const std::string statistics = read_system_file(folder + "memory.stat");
        const std::uint64_t cache = number_in(line_after(statistics, controller.reclaimable_key)).value_or(0);
        room = std::min(room, difference_or_zero(*limit, difference_or_zero(used, cache)));
    }
    return room;
}

std::optional<std::uint64_t> kibibytes_field(const std::string& path, std::string_view key) {
    const auto number = number_in(line_after(read_system_file(path), key));
    return number ? std::optional(*number * 1024) : std::nullopt;
}

std::uint64_t room_in_address_space(const std::string& root) {
    rlimit limit{};
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return SIZE_MAX;
    return difference_or_zero(limit.rlim_cur,
                              kibibytes_field(root + "/proc/self/status", "VmSize:").value_or(0));
}

}  // namespace

CpuResources read_cpu_resources(const std::string& root) {
    return {usable_cores(root),
            std::min({kibibytes_field(root + "/proc/meminfo", "MemAvailable:").value_or(UINT64_MAX),
                      room_in_cgroups(root, {"", "memory.max", "memory.current", "inactive_file "}),
                      room_in_cgroups(root, {"memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
                                             "total_inactive_file "}),
                      room_in_address_space(root)}),
            static_cast<std::uint64_t>(std::max(sysconf(_SC_LEVEL3_CACHE_SIZE), 0L))};
}

std::string cpu_name() {
    const std::string processors = read_system_file("/proc/cpuinfo");
    const std::string_view value = line_after(processors, "model name");
    return value.size() > 1 ? printable(trim(value.substr(1))) : "CPU";  // the value follows a colon
}

}  // namespace ccminer
