#include "net/transport/line_buffer.h"

#include <algorithm>

#include "net/limits.h"
#include "net/pool_context.h"
#include "util/text.h"

namespace ccminer {

void LineBuffer::append(std::string_view bytes) {
    bytes_.erase(0, start_).append(bytes);
    searched_ -= start_;
    start_ = 0;
}

std::optional<std::string_view> LineBuffer::next_line() {
    // Besides white space, some servers send the NUL that ends a C string, or a byte-order mark.
    constexpr std::string_view kPadding(" \t\r\0\xef\xbb\xbf", 7);
    while (true) {
        searched_ = std::min(bytes_.find('\n', searched_), bytes_.size());
        if (searched_ - start_ > limits::kLineBytes) {
            throw PoolError("the pool sent a line longer than " + size_text(limits::kLineBytes));
        }
        if (searched_ == bytes_.size()) return std::nullopt;
        const std::string_view line = std::string_view(bytes_).substr(start_, searched_ - start_);
        start_ = ++searched_;
        const std::size_t first = line.find_first_not_of(kPadding);
        if (first != std::string_view::npos)
            return line.substr(first, line.find_last_not_of(kPadding) + 1 - first);
    }
}

}  // namespace ccminer
