// What a command line and its config files resolve to.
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
    subcommand,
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

/// Whose meanings hold where the two old miners disagree. With `either`, an option's value decides.
enum class Personality { either, cudaminer, ccminer };

struct LogSettings {
    bool to_stderr = false;  ///< otherwise to standard output
    bool color = true;       ///< if that stream is a terminal
    bool debug = false;
    bool syslog = false;  ///< in place of that stream
    std::string syslog_prefix = "ccminer";
    std::string file{};  ///< an absolute path, or empty
};

struct ProcessSettings {
    bool background = false;
    std::optional<std::uint64_t> affinity_mask;
    std::optional<unsigned> priority;  ///< 0 (idle) to 5 (highest)
};

/// A remark on the options, which waits until the log that they describe exists.
struct Note {
    log::Level level;
    std::string text;
};

struct Subcommand;

struct Settings {
    Command command = Command::mine;
    const Subcommand* subcommand = nullptr;  ///< if the first argument names one, also with --help
    SearchSettings search;
    bool dry_run = false;
    bool json = false;
    Personality personality = Personality::either;

    Algorithm algorithm;
    bool every_algorithm = false;  ///< for --benchmark and --self-test, in place of `algorithm`

    Header header;  ///< of --hash and --scan
    std::optional<Target> target;
    std::optional<NonceRange> nonces;
    bool first_only = false;
    bool exhaustive = false;
    std::optional<ComputeCapability> capability;

    DeviceSettings devices;
    std::vector<PoolSettings> pools;
    NetworkSettings network;
    MinerSettings miner;
    std::string rig_name;  ///< empty for the host name
    bool api_enabled = true;
    RigApiSettings api;
    std::optional<HttpSettings> http;
    LogSettings log;
    ProcessSettings process;
    std::vector<Note> notes;

    /// For the header of --hash or --scan, else for a present one.
    [[nodiscard]] Pow pow() const;
};

/// A header such as the algorithm's chain has now.
[[nodiscard]] Header present_header(const Algorithm& algorithm);

/// Reads the arguments, the program's name first, and then the config files that they name. Blanks the
/// passwords among the arguments, which the process list shows. Throws UsageError. Call it before any thread
/// starts: getopt_long keeps its state in globals.
[[nodiscard]] Settings read_settings(std::span<char*> arguments);

}  // namespace ccminer
