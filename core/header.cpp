#include "core/header.h"

#include <algorithm>

#include "util/error.h"
#include "util/format.h"

namespace ccminer {

Header::Header(ByteView bytes) : size_(bytes.size()) {
    if (size_ != kUsualSize && size_ != kLongSize) {
        throw UsageError(formatted("a block header has 80 or 84 bytes, not {}", size_));
    }
    std::copy(bytes.begin(), bytes.end(), bytes_.begin());
}

Header Header::parse(std::string_view hex) {
    if (hex.size() != 2 * kUsualSize && hex.size() != 2 * kLongSize) {
        throw UsageError(formatted("a block header is 160 or 168 hex digits, not {} characters", hex.size()));
    }
    const auto bytes = from_hex(hex);
    if (!bytes) {
        throw UsageError(formatted("character {} of the block header is not a hex digit",
                                   hex.find_first_not_of("0123456789abcdefABCDEF") + 1));
    }
    return Header(*bytes);
}

std::uint64_t Header::time() const {
    const std::uint64_t high = size_ == kLongSize ? load_le32(&bytes_[72]) : 0;
    return high << 32 | load_le32(&bytes_[68]);
}

Header Header::with_nonce(std::uint32_t nonce) const {
    Header copy = *this;
    store_le32(&copy.bytes_[size_ - 4], nonce);
    return copy;
}

}  // namespace ccminer
