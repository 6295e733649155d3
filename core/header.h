// A block header and the nonces to try in it.
#pragma once

#include "util/bytes.h"

namespace ccminer {

/// Where a header's fields lie: version, parent, merkle root, time, bits and nonce, all little-endian.
struct HeaderLayout {
    static constexpr std::size_t kParentAt = 4;
    static constexpr std::size_t kMerkleRootAt = 36;
    static constexpr std::size_t kTimeAt = 68;

    std::size_t time_size;

    [[nodiscard]] constexpr std::size_t bits_at() const { return kTimeAt + time_size; }
    [[nodiscard]] constexpr std::size_t nonce_at() const { return bits_at() + 4; }
    [[nodiscard]] constexpr std::size_t size() const { return nonce_at() + 4; }

    bool operator==(const HeaderLayout&) const = default;
};

inline constexpr HeaderLayout kBitcoinLayout{.time_size = 4};
inline constexpr HeaderLayout kYacoinLayout{.time_size = 8};
/// Every hash function accepts headers in each of these layouts, and the self-test tries each.
inline constexpr HeaderLayout kHeaderLayouts[] = {kBitcoinLayout, kYacoinLayout};

struct HeaderFields {
    std::uint32_t version = 0;
    Hash256 parent{};
    Hash256 merkle_root{};
    /// A layout with a 4-byte time keeps only the lower half.
    std::uint64_t time = 0;
    std::uint32_t bits = 0;
    std::uint32_t nonce = 0;
};

/// The bytes of a header in one of the layouts.
class Header {
public:
    static constexpr std::size_t kUsualSize = kBitcoinLayout.size();
    static constexpr std::size_t kLongSize = kYacoinLayout.size();

    /// Makes a header of 80 zero bytes.
    Header() = default;
    Header(HeaderLayout layout, const HeaderFields& fields);
    /// Throws UsageError if no layout has that size.
    explicit Header(ByteView bytes);
    /// Throws UsageError for anything but 160 or 168 hex digits.
    [[nodiscard]] static Header parse(std::string_view hex);

    [[nodiscard]] ByteView bytes() const { return {bytes_.data(), size()}; }
    [[nodiscard]] std::size_t size() const { return layout_.size(); }
    [[nodiscard]] HeaderLayout layout() const { return layout_; }
    [[nodiscard]] HeaderFields fields() const;

    [[nodiscard]] std::uint32_t version() const { return load_le32(bytes_.data()); }
    [[nodiscard]] std::uint64_t time() const;
    [[nodiscard]] std::uint32_t bits() const { return load_le32(&bytes_[layout_.bits_at()]); }
    [[nodiscard]] std::uint32_t nonce() const { return load_le32(&bytes_[layout_.nonce_at()]); }
    [[nodiscard]] Header with_nonce(std::uint32_t nonce) const;

    bool operator==(const Header&) const = default;

private:
    std::array<std::uint8_t, kLongSize> bytes_{};
    HeaderLayout layout_ = kBitcoinLayout;
};

constexpr std::uint64_t kNonceCount = std::uint64_t{1} << 32;

/// `count` nonces from `first`. A range never wraps: first + count is at most 2^32.
struct NonceRange {
    std::uint32_t first = 0;
    std::uint64_t count = 0;

    /// Removes the lowest `most` nonces from the range, or all of them if it has fewer, and returns them.
    constexpr NonceRange take(std::uint64_t most) {
        const NonceRange front{first, most < count ? most : count};
        first += static_cast<std::uint32_t>(front.count);
        count -= front.count;
        return front;
    }

    bool operator==(const NonceRange&) const = default;
};

}  // namespace ccminer
