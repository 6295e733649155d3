// Cuts a byte stream into lines, wherever the network happened to split it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ccminer {

class LineBuffer {
public:
    void append(std::string_view bytes);
    /// Returns the next line that is not blank, trimmed, or std::nullopt if no whole line has arrived. The
    /// result is valid until append(). Throws PoolError if a line is too long.
    [[nodiscard]] std::optional<std::string_view> next_line();

private:
    std::string bytes_;
    std::size_t start_ = 0;     ///< where the next line starts
    std::size_t searched_ = 0;  ///< the bytes from start_ to here hold no line end
};

}  // namespace ccminer
