// The settings that result from the command line and its config files.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/device_settings.h"
#include "cli/search/settings.h"
#include "miner/settings.h"
#include "monitor/listener.h"
#include "net/pool_settings.h"
#include "pow/algorithm.h"
#include "util/log.h"

namespace ccminer {

enum class Command {
    mine,
    benchmark,
    hash,
    scan,
    self_test,
    autotune,
    list_kernels,
    list_devices,
    cpu_test,
    subcommand,  ///< one that the first argument names, such as create2
    // These only print a fixed text.
    help,
    version,
    print_man,
    print_completion,
    print_options,
};

[[nodiscard]] constexpr bool prints_fixed_text(Command command) {
    return command >= Command::help;
}

/// Says whose meaning holds where the two old miners, cudaminer and ccminer 2.3, disagree. With `either`, the
/// option's value decides.
enum class Personality { either, cudaminer, ccminer };

struct LogSettings {
    bool to_stderr = false;  ///< If false, the log goes to standard output.
    bool color = true;       ///< Colour is used only if that stream is a terminal.
    bool debug = false;
    bool syslog = false;  ///< If true, the log goes to syslog and not to that stream.
    std::string syslog_prefix = "ccminer";
    std::string file{};  ///< The absolute path of --log-file, or empty.
};

struct ProcessSettings {
    bool background = false;
    std::optional<std::uint64_t> affinity_mask;
    std::optional<unsigned> priority;  ///< 0 (idle) to 5 (highest)
};

/// A log line about the options. It is kept for later, because the log is set up from those same options.
struct Note {
    log::Level level;
    std::string text;
};

struct Subcommand;

struct Settings {
    Command command = Command::mine;
    /// The command that the first argument names, such as create2, or null. It is set for that command's
    /// --help too.
    const Subcommand* subcommand = nullptr;
    SearchSettings search;
    bool dry_run = false;
    bool json = false;
    Personality personality = Personality::either;

    Algorithm algorithm;
    /// --benchmark or --self-test covers all algorithms, and ignores `algorithm`.
    bool every_algorithm = false;

    Header header;  ///< The value of --hash or --scan.
    std::optional<Target> target;
    std::optional<NonceRange> nonces;
    bool first_only = false;
    bool exhaustive = false;
    std::optional<ComputeCapability> capability;

    DeviceSettings devices;
    std::vector<PoolSettings> pools;
    NetworkSettings network;
    MinerSettings miner;
    std::string rig_name;  ///< If it is empty, the host name is used.
    bool api_enabled = true;
    RigApiSettings api;
    std::optional<HttpSettings> http;
    LogSettings log;
    ProcessSettings process;
    std::vector<Note> notes;

    /// Returns the hash function and its N, which can depend on the header. It uses the header of --hash or
    /// --scan, and otherwise present_header().
    [[nodiscard]] Pow pow() const;
};

/// Returns a made-up header with the present time, in the layout that the algorithm's chain has now.
[[nodiscard]] Header present_header(const Algorithm& algorithm);

/// Reads the arguments, of which the first is the program's name, and then the config files that they name.
/// Overwrites the passwords in the arguments, because the process list shows them. Throws UsageError. Call
/// this before any thread starts, since getopt_long keeps its state in globals.
[[nodiscard]] Settings read_settings(std::span<char*> arguments);

}  // namespace ccminer
