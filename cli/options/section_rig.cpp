// The options for limits, the log and the monitors.
#include "cli/options/option.h"
#include "cli/options/settings_builder.h"
#include "cli/options/values.h"

namespace ccminer {
namespace {

using Text = std::string_view;

double read_difficulty_level(Text text) {
    return read_limit(text, read_positive).value_or(0);
}

void set_device_temperatures(SettingsBuilder& builder, Text text) {
    std::vector<double>& limits = builder.miner.rig.device_temperatures;
    limits.clear();
    for (Text item : split(text, ',')) {
        item = trim(item);
        if (item.ends_with('C') || item.ends_with('c')) item.remove_suffix(1);  // ccminer also takes a unit
        limits.push_back(item.empty() ? 0 : read_number(item, 0, 200));
    }
}

void set_api_address(SettingsBuilder& builder, Text text) {
    builder.api_enabled = trim(text) != "0";
    if (!builder.api_enabled) return;
    builder.api.address = ListenAddress::parse(trim(text), kRigApiPort);
    builder.api.address_given = true;
}

constexpr Option kLimitOptions[] = {
    {"time-limit", 0, "SECONDS", "Exit with 0 after mining this long, or measure each algorithm this long.",
     [](SettingsBuilder& d, Text v) { d.miner.time_limit = read_time_limit(v); }},
    {"shares-limit", 0, "N", "Exit with 0 after this many answered shares.",
     [](SettingsBuilder& d, Text v) { d.miner.share_limit = read_share_limit(v); }},
    {"max-temp", 0, "CELSIUS", "Pause a GPU above this temperature, and while its sensor is silent.",
     [](SettingsBuilder& d, Text v) { d.temperature.pause = read_number(v, 0, 200); }},
    {"tlimit", 0, "LIST", "The same for each GPU, in the order of -d.", set_device_temperatures},
    {"resume-temp", 0, "CELSIUS", "Resume at this one (default 5 degrees lower).",
     [](SettingsBuilder& d, Text v) { d.temperature.resume = read_number(v, 0, 200); }},
    {"max-diff", 0, "DIFFICULTY", "Pause above this network difficulty.",
     [](SettingsBuilder& d, Text v) { d.network_difficulty.pause = read_difficulty_level(v); }},
    {"resume-diff", 0, "DIFFICULTY", "Resume at this one (default the same).",
     [](SettingsBuilder& d, Text v) { d.network_difficulty.resume = read_difficulty_level(v); }},
    {"max-rate", 0, "RATE", "Pause above this network rate, such as 2.5G. Only nodes tell it.",
     [](SettingsBuilder& d, Text v) { d.network_rate.pause = read_rate(v); }},
    {"resume-rate", 0, "RATE", "Resume at this one (default the same).",
     [](SettingsBuilder& d, Text v) { d.network_rate.resume = read_rate(v); }},
    {"watchdog", 0, "SECONDS", "A device that is silent this long has hung (default 60).",
     [](SettingsBuilder& d, Text v) { d.miner.rig.watchdog.stall_limit = read_seconds(v, 2); }},
    {"supervised", 0, "",
     "Exit with 42 when only a new process can bring a card back. For a service that is then restarted.",
     [](SettingsBuilder& d, Text) { d.miner.rig.watchdog.supervised = true; }},
};

constexpr Option kLogOptions[] = {
    {"quiet", 'q', "", "No rate lines and no table.",
     [](SettingsBuilder& d, Text) { d.miner.rig.report.quiet = true; }},
    {"debug", 'D', "", "Log more.", [](SettingsBuilder& d, Text) { d.log.debug = true; }},
    {"protocol-dump", 'P', "", "Log the traffic with pools, without passwords.",
     [](SettingsBuilder& d, Text) { d.network.protocol_dump = true; }},
    {"log-file", 0, "FILE", "Also append the log to this file. SIGHUP reopens it.",
     [](SettingsBuilder& d, Text v) { d.log.file = read_path(v); }},
    {"syslog", 'S', "", "Log to syslog in place of the terminal.",
     [](SettingsBuilder& d, Text) { d.log.syslog = true; }},
    {"syslog-prefix", 0, "TEXT", "The same, under this name.",
     [](SettingsBuilder& d, Text v) {
         d.log.syslog = true;
         d.log.syslog_prefix = v;
     }},
    {"no-color", 0, "", "No colour, even on a terminal.",
     [](SettingsBuilder& d, Text) {
         d.log.color = false;
         d.miner.rig.report.bracket_verdicts = true;
     }},
    {"hide-diff", 0, "", "Show the percentage accepted in place of each share's difficulty.",
     [](SettingsBuilder& d, Text) { d.miner.rig.report.show_difficulty = false; }},
    {"show-diff", 0, "", "Show each share's difficulty (the default).",
     [](SettingsBuilder& d, Text) { d.miner.rig.report.show_difficulty = true; }},
    {"statsavg", 'N', "SECONDS", "A rate is the mean over this long (default 30).",
     [](SettingsBuilder& d, Text v) { d.miner.rig.report.rate_window = read_seconds(v, 1); }},
    {"max-log-rate", 0, "SECONDS", "The least time between a device's rate lines (default 10).",
     [](SettingsBuilder& d, Text v) { d.miner.rig.report.rate_interval = read_seconds(v); }},
    {"table-interval", 0, "SECONDS", "The time between tables of the devices (default 60; 0: none).",
     [](SettingsBuilder& d, Text v) { d.miner.rig.report.table_interval = read_seconds(v); }},
};

constexpr Option kMonitoringOptions[] = {
    {"api-bind", 0, "IP:PORT", "Where ccminer's API listens (default 127.0.0.1:4068; 0: off).",
     set_api_address},
    {"api-allow", 0, "LIST", "Its clients, as [GROUP:]IP[/BITS] (default whoever can reach its address).",
     [](SettingsBuilder& d, Text v) { d.api.allow = v; }},
    {"api-groups", 0, "LIST", "Groups of its commands, as GROUP:COMMAND:COMMAND.",
     [](SettingsBuilder& d, Text v) { d.api.groups = v; }},
    {"api-remote", 0, "", "Let any client read.", [](SettingsBuilder& d, Text) { d.api.remote = true; }},
    {"api-control", 0, "", "Let clients that --api-allow puts in group W switch pools and quit.",
     [](SettingsBuilder& d, Text) { d.api.control = true; }},
    {"http", 0, "IP:PORT", "Serve a status page, JSON and Prometheus metrics (default off).",
     [](SettingsBuilder& d, Text v) {
         d.http.emplace(HttpSettings()).address = ListenAddress::parse(trim(v), kHttpPort);
     }},
    {"rig-name", 0, "NAME", "What the status page calls this machine (default its host name).",
     [](SettingsBuilder& d, Text v) { d.rig_name = printable(v); }},
};

}  // namespace

OptionSection limit_options() {
    return {"Limits", kLimitOptions};
}

OptionSection log_options() {
    return {"Log", kLogOptions};
}

OptionSection monitoring_options() {
    return {"Monitoring", kMonitoringOptions};
}

}  // namespace ccminer
