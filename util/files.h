// Whole files, and the folders that the program keeps them in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ccminer {

/// Waits while the descriptor is full. False, with errno set, if it fails.
bool write_fully(int descriptor, std::string_view text);

/// The file's first `max_bytes`. Throws std::system_error.
[[nodiscard]] std::string read_file(const std::string& path, std::size_t max_bytes = SIZE_MAX);

/// Creates the file and its folders, or replaces it in one step; afterwards it survives a power cut. The
/// content goes to PATH.XXXXXX first, which is what a kill may leave behind. Throws std::system_error.
void replace_file(const std::string& path, std::string_view content, unsigned mode = 0644);
/// Its second half: writes the open draft and renames it, or else removes it. Throws std::system_error.
void put_draft_in_place(int draft, const std::string& draft_path, const std::string& path,
                        std::string_view content);

/// False if the open file has been renamed, removed or replaced.
[[nodiscard]] bool names_open_file(const std::string& path, int descriptor);

/// The program's folders under $XDG_CACHE_HOME or ~/.cache, and under $XDG_STATE_HOME or ~/.local/state.
/// Nothing if neither that variable nor $HOME is an absolute path.
[[nodiscard]] std::optional<std::string> cache_directory();
[[nodiscard]] std::optional<std::string> state_directory();

}  // namespace ccminer
