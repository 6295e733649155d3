// A private file that only one process at a time writes.
#pragma once

#include <string>
#include <string_view>

#include "util/descriptor.h"

namespace ccminer {

/// A failure throws std::system_error, with the code EBUSY if the file is another process's. What has been
/// written survives a power cut.
class LockedFile {
public:
    /// Opens the file that the path leads to, through any symbolic links, or creates it and its folders. It
    /// changes nothing in a file that exists.
    explicit LockedFile(const std::string& path);

    [[nodiscard]] std::string read() const;
    /// Replaces the whole content in one step, by way of the file PATH.ccminer-draft. A kill may leave that
    /// draft behind, and the next call removes it.
    void replace(std::string_view content);
    /// May be called only after replace(). Returns false if it fails, and a part of the text may then have
    /// been written.
    [[nodiscard]] bool append(std::string_view text);

private:
    std::string path_;  ///< without symbolic links
    FileDescriptor file_;
};

}  // namespace ccminer
