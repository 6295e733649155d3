#include "monitor/port4068/commands.h"

#include <charconv>
#include <cmath>
#include <set>

#include "core/version.h"
#include "monitor/sensors/host_facts.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Builds one record of a reply, such as "A=1;B=2|".
class Record {
public:
    /// The protocol has no quoting, so its separators are percent-encoded.
    Record& text(std::string_view key, std::string_view value) {
        text_ += formatted("{}{}=", text_.empty() ? "" : ";", key);
        for (const char c : printable(value)) {
            text_ += c == ';' || c == '|' || c == '=' ? formatted("%{:02X}", int{c}) : std::string(1, c);
        }
        return *this;
    }

    Record& decimal(std::string_view key, double value, int decimals) {
        return text(key, formatted("{:.{}f}", std::isfinite(value) ? value : 0, decimals));
    }

    template <class Number>
    Record& whole(std::string_view key, Number value) {
        return text(key, std::to_string(static_cast<std::int64_t>(value)));
    }

    [[nodiscard]] std::string end() const { return text_ + '|'; }

private:
    std::string text_;
};

/// Returns the bus number in an address such as "0000:3b:00.0", or -1 for the CPU, which has none.
int pci_bus(const DeviceFacts& device) {
    const std::vector<std::string_view> parts = split(device.pci_address, ':');
    int bus = -1;
    if (parts.size() == 3) std::from_chars(parts[1].data(), parts[1].data() + parts[1].size(), bus, 16);
    return bus;
}

long thousandths(std::optional<double> figure) {
    return std::lround(figure.value_or(0) * 1000);
}

/// Turns "scrypt:2048" into "scrypt".
std::string_view without_parameter(std::string_view algorithm) {
    return algorithm.substr(0, algorithm.find(':'));
}

Record start_card_record(const DeviceFacts& device) {
    return Record()
        .whole("GPU", device.gpu_index.value_or(-1))
        .whole("BUS", pci_bus(device))
        .text("CARD", device.name);
}

void add_fan_and_clocks(Record& record, const DeviceStats& device) {
    record.whole("FAN", device.sensors.fan_percent.value_or(0))
        .whole("RPM", 0)
        .whole("FREQ", device.facts.clock_mhz)
        .whole("MEMFREQ", device.facts.memory_clock_mhz)
        .whole("GPUF", device.sensors.clock_mhz.value_or(0))
        .whole("MEMF", device.sensors.memory_clock_mhz.value_or(0));
}

std::string reply_summary(const Monitored& monitored, std::string_view) {
    const Stats stats = monitored.stats();
    const PoolStats pool = stats.pool() != nullptr ? *stats.pool() : PoolStats{};
    const JobStats job = pool.job.value_or(JobStats{});
    return Record()
        .text("NAME", "ccminer")
        .text("VER", kVersion)
        .text("API", "1.9")
        .text("ALGO", without_parameter(stats.algorithm.empty() ? pool.status.algorithm : stats.algorithm))
        .whole("GPUS", stats.devices.size())
        .decimal("KHS", stats.rate() / 1000, 2)
        .whole("SOLV", stats.shares.blocks)
        .whole("ACC", stats.shares.accepted)
        .whole("REJ", stats.shares.refused())
        .decimal("ACCMN",
                 60 * static_cast<double>(stats.shares.accepted) / std::max(stats.uptime_seconds, 1.0), 3)
        .decimal("DIFF", job.network_difficulty > 0 ? job.network_difficulty : job.difficulty, 6)
        .decimal("NETKHS", pool.status.network_rate.value_or(0) / 1000, 0)
        .whole("POOLS", stats.pools.size())
        .whole("WAIT", stats.waiting_seconds)
        .whole("UPTIME", stats.uptime_seconds)
        .whole("TS", stats.unix_time)
        .end();
}

std::string reply_threads(const Monitored& monitored, std::string_view) {
    std::string reply;
    for (const DeviceStats& device : monitored.stats().devices) {
        const std::uint64_t launch = device.setup ? device.setup->hashes_per_launch : 0;
        Record record = start_card_record(device.facts);
        record.decimal("TEMP", device.sensors.celsius.value_or(0), 1)
            .whole("POWER", thousandths(device.sensors.watts));
        add_fan_and_clocks(record, device);
        reply += record.decimal("KHS", device.rate / 1000, 2)
                     .decimal("KHW", device.hashes_per_joule().value_or(0) / 1000, 5)
                     .whole("PLIM", thousandths(device.sensors.watts_limit))
                     .whole("ACC", device.hits)
                     .whole("REJ", device.hardware_errors)
                     .whole("HWF", device.faults)
                     .decimal("I", std::log2(static_cast<double>(launch)), 1)
                     .whole("THR", launch)
                     .end();
    }
    return reply;
}

std::string reply_pool(const Monitored& monitored, std::string_view parameter) {
    const Stats stats = monitored.stats();
    const std::uint64_t index =
        parameter.empty() ? stats.active_pool : parse_unsigned(parameter).value_or(SIZE_MAX);
    if (index >= stats.pools.size()) return Record().end();
    const PoolStats& pool = stats.pools[index];
    const JobStats job = pool.job.value_or(JobStats{});
    return Record()
        .text("POOL", pool.status.name)
        .text("ALGO", without_parameter(pool.status.algorithm))
        .text("URL", pool.status.url)
        .text("USER", pool.status.user)
        .whole("SOLV", pool.shares.blocks)
        .whole("ACC", pool.shares.accepted)
        .whole("REJ", pool.shares.refused())
        .whole("STALE", pool.shares.stale)
        .whole("H", job.height)
        .text("JOB", job.id)
        .decimal("DIFF", job.difficulty, 6)
        .decimal("BEST", pool.best_share, 6)
        .whole("N2SZ", pool.status.extranonce2_size)
        .text("N2", pool.extranonce2.empty() ? "" : "0x" + to_hex(pool.extranonce2))
        .whole("PING", pool.round_trip.count())
        .whole("DISCO", pool.status.disconnects)
        .whole("WAIT", pool.waiting_seconds)
        .whole("UPTIME", pool.status.connected_seconds)
        .whole("LAST", pool.seconds_since_share.value_or(0))
        .end();
}

std::string reply_histo(const Monitored& monitored, std::string_view parameter) {
    const Stats stats = monitored.stats();
    std::string reply;
    for (std::size_t worker = 0; worker < stats.devices.size(); ++worker) {
        if (!parameter.empty() && parse_unsigned(parameter) != worker) continue;
        for (const TaskRecord& task : stats.devices[worker].recent_tasks) {
            reply += Record()
                         .whole("GPU", stats.devices[worker].facts.gpu_index.value_or(-1))
                         .whole("H", task.height)
                         .decimal("KHS", task.rate, 2)  // ccminer gives H/s here, despite the name.
                         .decimal("DIFF", task.difficulty, 6)
                         .whole("COUNT", task.nonces.count)
                         .whole("FOUND", task.hits)
                         .whole("ID", task.serial)
                         .whole("TS", task.unix_time)
                         .end();
        }
    }
    return reply;
}

std::string card_hardware(const DeviceStats& device) {
    const SensorReading& sensors = device.sensors;
    Record record = start_card_record(device.facts);
    record.whole("SM", device.facts.capability_major * 100 + device.facts.capability_minor * 10)
        .whole("MEM", device.facts.memory_bytes >> 20)
        .decimal("TEMP", sensors.celsius.value_or(0), 1);
    add_fan_and_clocks(record, device);
    return record.text("PST", sensors.performance_state ? formatted("P{}", *sensors.performance_state) : "")
        .whole("POWER", thousandths(sensors.watts))
        .whole("PLIM", thousandths(sensors.watts_limit))
        .text("VID", formatted("{:x}", sensors.vendor_id))
        .text("PID", formatted("{:x}", sensors.product_id))
        .whole("NVML", sensors.nvml_index ? std::int64_t{*sensors.nvml_index} : -1)
        .whole("NVAPI", -1)
        .text("SN", sensors.serial)
        .text("BIOS", sensors.bios)
        .end();
}

std::string reply_hwinfo(const Monitored& monitored, std::string_view) {
    std::string reply;
    std::string driver;
    std::set<int> listed;
    for (const DeviceStats& device : monitored.stats().devices) {
        if (device.facts.gpu_index && listed.insert(*device.facts.gpu_index).second)
            reply += card_hardware(device);
        if (driver.empty()) driver = device.sensors.driver;
    }
    const HostFacts host = read_host_facts();
    return reply + Record()
                       .text("OS", host.system)
                       .text("NVDRIVER", driver)
                       .whole("CPUS", host.processors)
                       .whole("CPUTEMP", host.celsius)
                       .whole("CPUFREQ", host.clock_mhz)
                       .end();
}

std::string reply_meminfo(const Monitored& monitored, std::string_view) {
    const Stats stats = monitored.stats();
    std::size_t tasks = 0;
    for (const DeviceStats& device : stats.devices) tasks += device.recent_tasks.size();
    return Record()
        .whole("STATS", tasks)
        .whole("HASHLOG", stats.recent_shares.size())
        .whole("MEM", tasks * sizeof(TaskRecord) + stats.recent_shares.size() * sizeof(ShareRecord))
        .end();
}

std::string reply_scanlog(const Monitored& monitored, std::string_view) {
    std::string reply;
    for (const DeviceStats& device : monitored.stats().devices) {
        for (const TaskRecord& task : device.recent_tasks) {
            reply += Record()
                         .whole("GPU", device.facts.gpu_index.value_or(-1))
                         .whole("H", task.height)
                         .text("JOB", task.job)
                         .text("FROM", formatted("{:#x}", task.nonces.first))
                         .text("SCANTO", formatted("{:#x}", task.nonces.first + task.nonces.count - 1))
                         .text("COUNT", formatted("{:#x}", task.nonces.count))
                         .whole("FOUND", task.hits)
                         .whole("TS", task.unix_time)
                         .end();
        }
    }
    return reply;
}

std::string reply_help(const Monitored&, std::string_view) {
    std::string reply;
    for (const RigCommand& command : rig_commands()) reply += formatted("{}\n", command.name);
    return reply + '|';
}

std::string reply_switchpool(const Monitored& monitored, std::string_view parameter) {
    const std::optional<std::uint64_t> index = parse_unsigned(parameter);
    const bool is_valid = monitored.pools != nullptr && (index || parameter.empty());
    return is_valid && monitored.pools->switch_to(index) ? "ok|" : "fail|";
}

std::string reply_seturl(const Monitored& monitored, std::string_view parameter) {
    if (parameter.empty()) return reply_switchpool(monitored, parameter);
    return monitored.pools != nullptr && monitored.pools->set_url(parameter) ? "ok|" : "fail|";
}

std::string reply_quit(const Monitored& monitored, std::string_view) {
    if (!monitored.quit) return "fail|";
    monitored.quit();
    return "bye|";
}

constexpr RigCommand kRigCommands[] = {
    {"summary", false, reply_summary},
    {"threads", false, reply_threads},
    {"pool", false, reply_pool},
    {"histo", false, reply_histo},
    {"hwinfo", false, reply_hwinfo},
    {"meminfo", false, reply_meminfo},
    {"scanlog", false, reply_scanlog},
    {"seturl", true, reply_seturl},
    {"switchpool", true, reply_switchpool},
    {"quit", true, reply_quit},
    {"help", false, reply_help},
};

}  // namespace

std::span<const RigCommand> rig_commands() {
    return kRigCommands;
}

const RigCommand* find_rig_command(std::string_view name) {
    const auto* found = std::ranges::find(kRigCommands, name, &RigCommand::name);
    return found == std::end(kRigCommands) ? nullptr : found;
}

}  // namespace ccminer
