// A block header and the nonces to try in it.
#pragma once

#include "util/bytes.h"

namespace ccminer {

/// 80 bytes, or 84 with Yacoin's 64-bit time. The nonce is the little-endian value of the last four.
class Header {
public:
    static constexpr std::size_t kUsualSize = 80;
    static constexpr std::size_t kLongSize = 84;

    /// 80 zero bytes.
    Header() = default;
    /// Throws UsageError for any other size.
    explicit Header(ByteView bytes);
    /// Throws UsageError for anything but 160 or 168 hex digits.
    [[nodiscard]] static Header parse(std::string_view hex);

    [[nodiscard]] ByteView bytes() const { return {bytes_.data(), size_}; }
    [[nodiscard]] std::size_t size() const { return size_; }

    [[nodiscard]] std::uint32_t version() const { return load_le32(bytes_.data()); }
    [[nodiscard]] std::uint64_t time() const;
    [[nodiscard]] std::uint32_t bits() const { return load_le32(&bytes_[size_ - 8]); }
    [[nodiscard]] std::uint32_t nonce() const { return load_le32(&bytes_[size_ - 4]); }
    [[nodiscard]] Header with_nonce(std::uint32_t nonce) const;

    bool operator==(const Header&) const = default;

private:
    std::array<std::uint8_t, kLongSize> bytes_{};
    std::size_t size_ = kUsualSize;
};

constexpr std::uint64_t kNonceCount = std::uint64_t{1} << 32;

/// `count` nonces from `first`. A range never wraps: first + count is at most 2^32.
struct NonceRange {
    std::uint32_t first = 0;
    std::uint64_t count = 0;

    /// Removes the lowest `most` nonces, or all that are left, and returns them.
    constexpr NonceRange take(std::uint64_t most) {
        const NonceRange front{first, most < count ? most : count};
        first += static_cast<std::uint32_t>(front.count);
        count -= front.count;
        return front;
    }

    bool operator==(const NonceRange&) const = default;
};

}  // namespace ccminer
