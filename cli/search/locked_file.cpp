#include "cli/search/locked_file.h"

#include <fcntl.h>
#include <sys/file.h>

#include <filesystem>
#include <system_error>

#include "util/files.h"

namespace ccminer {
namespace {

void require_success(bool has_succeeded, int cause = 0) {
    if (!has_succeeded) throw std::system_error(cause != 0 ? cause : errno, std::generic_category());
}

/// A file system that has no locks is used without one.
FileDescriptor open_locked(const std::string& path, int flags) {
    FileDescriptor file(open(path.c_str(), flags | O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    require_success(file.is_open());
    require_success(flock(file.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK, EBUSY);
    return file;
}

}  // namespace

LockedFile::LockedFile(const std::string& path) {
    std::filesystem::create_directories(std::filesystem::absolute(path).parent_path());
    file_ = open_locked(path, 0);
    path_ = std::filesystem::canonical(path);
    // Its owner may have replaced the file between the opening and the locking.
    require_success(names_open_file(path_, file_.get()), EBUSY);
}

std::string LockedFile::read() const {
    return read_file(path_);
}

// The draft is locked before it takes the file's place, so that the path never leads to an unlocked file.
void LockedFile::replace(std::string_view content) {
    require_success(names_open_file(path_, file_.get()) || !std::filesystem::exists(path_), EBUSY);
    const std::string draft_path = path_ + ".ccminer-draft";
    unlink(draft_path.c_str());
    FileDescriptor draft = open_locked(draft_path, O_EXCL);
    put_draft_in_place(draft.get(), draft_path, path_, content);
    file_ = std::move(draft);
}

bool LockedFile::append(std::string_view text) {
    return names_open_file(path_, file_.get()) && write_fully(file_.get(), text) &&
           fdatasync(file_.get()) == 0;
}

}  // namespace ccminer
