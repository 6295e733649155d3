// Reads and writes whole files, and finds the folders in which the program keeps its own.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ccminer {

/// Writes all of the text, and waits whenever the descriptor is full. Returns false, with errno set, on
/// failure.
bool write_fully(int descriptor, std::string_view text);

/// Returns the file's content, or only its first `max_bytes` if it is longer. Throws std::system_error.
[[nodiscard]] std::string read_file(const std::string& path, std::size_t max_bytes = SIZE_MAX);

/// Creates the file and its folders, or replaces the file atomically. Once this returns, the content survives
/// a power cut. It is first written to a temporary file, PATH.XXXXXX, which is left behind if the process is
/// killed. Throws std::system_error.
void replace_file(const std::string& path, std::string_view content, unsigned mode = 0644);
/// The second half of replace_file(), for a caller that opens the temporary file itself. Writes the content
/// to the descriptor `draft`, and renames `draft_path` to `path`. On failure it removes the temporary file
/// and throws std::system_error.
void put_draft_in_place(int draft, const std::string& draft_path, const std::string& path,
                        std::string_view content);

/// Returns whether `path` still leads to the file that is open as `descriptor`. It does not once that file
/// has been renamed, removed or replaced.
[[nodiscard]] bool names_open_file(const std::string& path, int descriptor);

/// These return the program's folder under $XDG_CACHE_HOME or ~/.cache, and under $XDG_STATE_HOME or
/// ~/.local/state. They return `std::nullopt` if neither that variable nor $HOME is an absolute path.
[[nodiscard]] std::optional<std::string> cache_directory();
[[nodiscard]] std::optional<std::string> state_directory();

}  // namespace ccminer
