#include "net/node/block_journal.h"

#include <fcntl.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "util/descriptor.h"
#include "util/log.h"

namespace ccminer {
namespace {

namespace fs = std::filesystem;

std::string environment_or(const char* name, const std::string& fallback) {
    const char* value = secure_getenv(name);
    return value != nullptr && *value != '\0' ? value : fallback;
}

std::string default_block_directory() {
    return environment_or("XDG_STATE_HOME", environment_or("HOME", ".") + "/.local/state") +
           "/ccminer/blocks";
}

/// The file appears under its name only when it is whole, and is then safe from a power cut.
std::error_code write_durably(const fs::path& path, std::string_view content) {
    const auto last_error = [] { return std::error_code(errno, std::generic_category()); };
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    if (error) return error;
    std::string draft = path.string() + ".XXXXXX";
    const FileDescriptor file(mkostemp(draft.data(), O_CLOEXEC));
    if (!file.is_open()) return last_error();
    while (!content.empty() && !error) {
        const ssize_t written = ::write(file.get(), content.data(), content.size());
        if (written < 0 && errno != EINTR) error = last_error();
        if (written > 0) content.remove_prefix(written);
    }
    if (!error && (fsync(file.get()) != 0 || rename(draft.c_str(), path.c_str()) != 0)) error = last_error();
    if (error) unlink(draft.c_str());
    fsync(FileDescriptor(open(path.parent_path().c_str(), O_RDONLY | O_CLOEXEC)).get());
    return error;
}

}  // namespace

BlockJournal::BlockJournal(const PoolContext& context)
    : directory_(context.network->block_directory.empty() ? default_block_directory()
                                                          : context.network->block_directory),
      prefix_(formatted("{}_{}_", context.settings.url.host, context.settings.url.port)) {}

std::string BlockJournal::write(const Submission& block, std::string_view label) const {
    for (const std::string& directory : {directory_, environment_or("TMPDIR", "/tmp")}) {
        std::string path = formatted("{}/{}{}.{}", directory, prefix_, label, block.method);
        const std::error_code error = write_durably(path, block.hex + '\n');
        if (!error) return path;
        log::warning("Cannot save the solved block in {}: {}; name a writable --block-dir", directory,
                     error.message());
    }
    return "";
}

std::vector<BlockJournal::Entry> BlockJournal::leftovers() const {
    std::vector<Entry> entries;
    std::error_code error;
    for (fs::directory_iterator file(directory_, error); !error && file != fs::end(file);
         file.increment(error)) {
        const std::string name = file->path().filename();
        const std::string method = name.substr(name.rfind('.') + 1);
        if (!name.starts_with(prefix_) || (method != "submitblock" && method != "getwork")) continue;
        std::string hex;
        if (std::ifstream(file->path()) >> hex) entries.push_back({file->path(), {method, hex, ""}});
    }
    return entries;
}

void BlockJournal::remove(const std::string& path) {
    unlink(path.c_str());
}

std::string BlockJournal::mark_rejected(const std::string& path) {
    const std::string renamed = path + ".rejected";
    return rename(path.c_str(), renamed.c_str()) == 0 ? renamed : path;
}

}  // namespace ccminer
