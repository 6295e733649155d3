#include "gpu/tuning/tuning_cache.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "util/descriptor.h"
#include "util/error.h"
#include "util/files.h"
#include "util/json.h"
#include "util/log.h"

namespace ccminer {
namespace {

constexpr int kCacheVersion = 1;

[[noreturn]] void throw_errno() {
    throw std::system_error(errno, std::generic_category());
}

/// Returns the file with a lock that lasts until it is closed. It gives up after two seconds, so that a stuck
/// holder cannot keep this miner from starting.
FileDescriptor lock_file(const std::string& path) {
    constexpr int kTries = 200;
    FileDescriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0644));
    if (!file.is_open()) throw_errno();
    for (int tries = 1; flock(file.get(), LOCK_EX | LOCK_NB) != 0; ++tries) {
        if (errno != EWOULDBLOCK || tries == kTries) throw_errno();
        usleep(10000);
    }
    return file;
}

json::Value key_json(const TuningKey& key) {
    return json::object({{"card", key.card},
                         {"driver", key.driver},
                         {"kernel_build", key.kernel_build},
                         {"algorithm", key.algorithm},
                         {"n", key.n},
                         {"constraints", key.constraints}});
}

/// Returns the file's contents, or an empty cache if there is no file. Throws if the file is damaged or of a
/// newer version.
json::Value read_cache(const std::string& path) {
    if (!std::filesystem::exists(path))
        return json::object({{"version", kCacheVersion}, {"entries", json::array()}});
    json::Value cache = json::parse(read_file(path));
    const std::int64_t version = cache["version"].as_integer().value_or(0);
    if (version > kCacheVersion)
        throw std::runtime_error(formatted("its format, version {}, is newer than this program", version));
    if (version != kCacheVersion || !cache["entries"].is_array())
        throw std::runtime_error("it is not a tuning cache");
    return cache;
}

LaunchConfig config_of(const json::Value& entry) {
    const LaunchRequest request = parse_launch_list(entry["launch_config"].as_string().value_or("")).front();
    const std::int64_t gap = entry["lookup_gap"].as_integer().value_or(0);
    const std::int64_t host_parts = entry["host_share"].as_integer().value_or(0);
    const std::int64_t host_bytes = entry["host_bytes"].as_integer().value_or(0);
    const std::int64_t max_host_parts = request.letter == kHostMemoryLetter ? HostRowFraction::kWhole - 1 : 0;
    if (!request.letter || !request.geometry || gap < 1 || gap > INT32_MAX || host_parts < 0 ||
        host_parts > max_host_parts) {
        throw std::runtime_error("an entry is incomplete");
    }
    return {*request.letter,
            *request.geometry,
            static_cast<std::uint32_t>(gap),
            {static_cast<std::uint32_t>(host_parts), static_cast<std::uint64_t>(host_bytes)}};
}

json::Value entry_json(const json::Value& key, const TuningTrial& winner) {
    json::Value entry = json::object({{"key", key},
                                      {"launch_config", winner.config.text()},
                                      {"lookup_gap", winner.config.lookup_gap},
                                      {"hashes_per_second", winner.hashes_per_second}});
    const HostRowFraction& host = winner.config.host;
    if (host.parts != 0) entry.set("host_share", host.parts).set("host_bytes", host.bytes);
    return entry;
}

}  // namespace

std::string TuningCache::default_directory() {
    return cache_directory().value_or("");
}

std::optional<LaunchConfig> TuningCache::find(const TuningKey& key) const {
    if (directory_.empty()) return std::nullopt;
    const std::string path = directory_ + "/tuning.json";
    try {
        const json::Value wanted = key_json(key);
        for (const json::Value& entry : read_cache(path)["entries"].items()) {
            if (entry["key"] == wanted) return config_of(entry);
        }
    } catch (const std::runtime_error& error) {
        log::warning("Cannot use the tuning cache {}: {}. Tuning again", path, error.what());
    }
    return std::nullopt;
}

void TuningCache::store(const TuningKey& key, const TuningTrial& winner) const {
    if (directory_.empty()) {
        log::warning("The tuning is not saved, as neither XDG_CACHE_HOME nor HOME names a directory");
        return;
    }
    const std::string path = directory_ + "/tuning.json";
    try {
        std::filesystem::create_directories(directory_);
        const FileDescriptor lock = lock_file(directory_ + "/tuning.lock");
        json::Value cache = read_cache(path);
        // replace_file renames a new file over this one, which would succeed even if the user made it
        // read-only.
        if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) throw_errno();
        const json::Value own_key = key_json(key);
        json::Value entries = json::array();
        for (const json::Value& entry : cache["entries"].items()) {
            if (entry["key"] != own_key) entries.push(entry);
        }
        entries.push(entry_json(own_key, winner));
        replace_file(path, cache.set("entries", entries).dump(2) + "\n");
    } catch (const std::runtime_error& error) {
        log::warning(
            "The tuning is not saved in {}: {}. The file is left as it is; move it away, or set "
            "XDG_CACHE_HOME to another directory",
            path, error.what());
    }
}

}  // namespace ccminer
