#include "util/files.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "util/descriptor.h"

namespace ccminer {
namespace {

[[noreturn]] void throw_system_error(int cause) {
    throw std::system_error(cause, std::generic_category());
}

std::optional<std::string> xdg_directory(const char* variable, std::string_view below_home) {
    for (const auto& [name, below] :
         {std::pair(variable, std::string_view()), std::pair("HOME", below_home)}) {
        // The XDG Base Directory Specification says to ignore a relative path.
        const char* base = secure_getenv(name);
        if (base != nullptr && base[0] == '/') return std::string(base).append(below).append("/ccminer");
    }
    return std::nullopt;
}

}  // namespace

bool write_fully(int descriptor, std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = write(descriptor, text.data(), text.size());
        if (written >= 0) {
            text.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno == EAGAIN) {
            pollfd room{descriptor, POLLOUT, 0};
            poll(&room, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

std::string read_file(const std::string& path, std::size_t max_bytes) {
    const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file.is_open()) throw_system_error(errno);
    std::string content;
    std::array<char, 16384> buffer{};
    for (ssize_t count = -1; count != 0;) {
        count = read(file.get(), buffer.data(), std::min(buffer.size(), max_bytes - content.size()));
        if (count < 0 && errno != EINTR) throw_system_error(errno);
        if (count > 0) content.append(buffer.data(), static_cast<std::size_t>(count));
    }
    return content;
}

void replace_file(const std::string& path, std::string_view content, unsigned mode) {
    const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw std::system_error(error);

    std::string draft = path + ".XXXXXX";
    const FileDescriptor file(mkostemp(draft.data(), O_CLOEXEC));
    if (!file.is_open()) throw_system_error(errno);
    fchmod(file.get(), mode);  // A failure is ignored, since not every file system has modes.
    put_draft_in_place(file.get(), draft, path, content);
}

void put_draft_in_place(int draft, const std::string& draft_path, const std::string& path,
                        std::string_view content) {
    if (!write_fully(draft, content) || fsync(draft) != 0 || rename(draft_path.c_str(), path.c_str()) != 0) {
        const int cause = errno;
        unlink(draft_path.c_str());
        throw_system_error(cause);
    }
    const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
    fsync(FileDescriptor(open(folder.c_str(), O_RDONLY | O_CLOEXEC)).get());
}

bool names_open_file(const std::string& path, int descriptor) {
    struct stat named {};
    struct stat held {};
    return stat(path.c_str(), &named) == 0 && fstat(descriptor, &held) == 0 && named.st_dev == held.st_dev &&
           named.st_ino == held.st_ino;
}

std::optional<std::string> cache_directory() {
    return xdg_directory("XDG_CACHE_HOME", "/.cache");
}

std::optional<std::string> state_directory() {
    return xdg_directory("XDG_STATE_HOME", "/.local/state");
}

}  // namespace ccminer
