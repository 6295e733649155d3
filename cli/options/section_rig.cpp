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
        if (item.ends_with('C') || item.ends_with('c')) item.remove_suffix(1);  // ccminer 2.3 accepts a unit.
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
     [](SettingsBuilder& builder, Text text) { builder.miner.time_limit = read_time_limit(text); }},
    {"shares-limit", 0, "N", "Exit with 0 after this many answered shares.",
     [](SettingsBuilder& builder, Text text) { builder.miner.share_limit = read_share_limit(text); }},
    {"max-temp", 0, "CELSIUS",
     "Pause a GPU above this temperature, and while the temperature cannot be read.",
     [](SettingsBuilder& builder, Text text) { builder.temperature.pause = read_number(text, 0, 200); }},
    {"tlimit", 0, "LIST", "A --max-temp for each GPU, in the order of -d.", set_device_temperatures},
    {"resume-temp", 0, "CELSIUS", "Resume at this temperature (default 5 degrees below --max-temp).",
     [](SettingsBuilder& builder, Text text) { builder.temperature.resume = read_number(text, 0, 200); }},
    {"max-diff", 0, "DIFFICULTY", "Pause above this network difficulty.",
     [](SettingsBuilder& builder, Text text) {
         builder.network_difficulty.pause = read_difficulty_level(text);
     }},
    {"resume-diff", 0, "DIFFICULTY", "Resume at this difficulty (default --max-diff).",
     [](SettingsBuilder& builder, Text text) {
         builder.network_difficulty.resume = read_difficulty_level(text);
     }},
    {"max-rate", 0, "RATE", "Pause above this network rate, such as 2.5G. Only nodes report it.",
     [](SettingsBuilder& builder, Text text) { builder.network_rate.pause = read_rate(text); }},
    {"resume-rate", 0, "RATE", "Resume at this rate (default --max-rate).",
     [](SettingsBuilder& builder, Text text) { builder.network_rate.resume = read_rate(text); }},
    {"watchdog", 0, "SECONDS", "Treat a device as hung if it makes no progress for this long (default 60).",
     [](SettingsBuilder& builder, Text text) {
         builder.miner.rig.watchdog.stall_limit = read_seconds(text, 2);
     }},
    {"supervised", 0, "",
     "Exit with 42 when only a new process can bring a card back. For a service that is then restarted.",
     [](SettingsBuilder& builder, Text) { builder.miner.rig.watchdog.supervised = true; }},
};

constexpr Option kLogOptions[] = {
    {"quiet", 'q', "", "Log no rate lines and no table of devices.",
     [](SettingsBuilder& builder, Text) { builder.miner.rig.report.quiet = true; }},
    {"debug", 'D', "", "Log more.", [](SettingsBuilder& builder, Text) { builder.log.debug = true; }},
    {"protocol-dump", 'P', "", "Log the traffic with pools, without passwords.",
     [](SettingsBuilder& builder, Text) { builder.network.protocol_dump = true; }},
    {"log-file", 0, "FILE", "Also append the log to this file. SIGHUP reopens it.",
     [](SettingsBuilder& builder, Text text) { builder.log.file = read_path(text); }},
    {"syslog", 'S', "", "Log to syslog in place of the terminal.",
     [](SettingsBuilder& builder, Text) { builder.log.syslog = true; }},
    {"syslog-prefix", 0, "TEXT", "Log to syslog under this name.",
     [](SettingsBuilder& builder, Text text) {
         builder.log.syslog = true;
         builder.log.syslog_prefix = text;
     }},
    {"no-color", 0, "", "No colour, even on a terminal.",
     [](SettingsBuilder& builder, Text) {
         builder.log.color = false;
         builder.miner.rig.report.bracket_verdicts = true;
     }},
    {"hide-diff", 0, "", "Show the percentage accepted in place of each share's difficulty.",
     [](SettingsBuilder& builder, Text) { builder.miner.rig.report.show_difficulty = false; }},
    {"show-diff", 0, "", "Show each share's difficulty (the default).",
     [](SettingsBuilder& builder, Text) { builder.miner.rig.report.show_difficulty = true; }},
    {"statsavg", 'N', "SECONDS", "A rate is the mean over this long (default 30).",
     [](SettingsBuilder& builder, Text text) {
         builder.miner.rig.report.rate_window = read_seconds(text, 1);
     }},
    {"max-log-rate", 0, "SECONDS", "The least time between a device's rate lines (default 10).",
     [](SettingsBuilder& builder, Text text) {
         builder.miner.rig.report.rate_interval = read_seconds(text);
     }},
    {"table-interval", 0, "SECONDS", "The time between tables of the devices (default 60; 0: none).",
     [](SettingsBuilder& builder, Text text) {
         builder.miner.rig.report.table_interval = read_seconds(text);
     }},
};

constexpr Option kMonitoringOptions[] = {
    {"api-bind", 0, "IP:PORT", "Where the API of ccminer 2.3 listens (default 127.0.0.1:4068; 0: off).",
     set_api_address},
    {"api-allow", 0, "LIST",
     "The clients that may use the API, as [GROUP:]IP[/BITS] (default whoever can reach its address).",
     [](SettingsBuilder& builder, Text text) { builder.api.allow = text; }},
    {"api-groups", 0, "LIST", "Groups of API commands, as GROUP:COMMAND:COMMAND.",
     [](SettingsBuilder& builder, Text text) { builder.api.groups = text; }},
    {"api-remote", 0, "", "Let any client read the API.",
     [](SettingsBuilder& builder, Text) { builder.api.remote = true; }},
    {"api-control", 0, "", "Let clients that --api-allow puts in group W switch pools and quit.",
     [](SettingsBuilder& builder, Text) { builder.api.control = true; }},
    {"http", 0, "IP:PORT", "Serve a status page, JSON and Prometheus metrics (default off).",
     [](SettingsBuilder& builder, Text text) {
         builder.http.emplace(HttpSettings()).address = ListenAddress::parse(trim(text), kHttpPort);
     }},
    {"rig-name", 0, "NAME", "What the status page calls this machine (default its host name).",
     [](SettingsBuilder& builder, Text text) { builder.rig_name = printable(text); }},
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
