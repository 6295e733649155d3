// Cuts a byte stream into lines, wherever the network happened to split it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ccminer {

class LineBuffer {
public:
    void append(std::string_view bytes);
    /// The next line that is not blank, trimmed; valid until append(). Throws PoolError on an overlong one.
    [[nodiscard]] std::optional<std::string_view> next_line();

private:
    std::string bytes_;
    std::size_t start_ = 0;     ///< of the next line
    std::size_t searched_ = 0;  ///< there is no line end from start_ to here
};

}  // namespace ccminer
