#include "core/target.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "util/error.h"
#include "util/format.h"

namespace ccminer {
namespace {

/// A double as mantissa * 2^exponent, exactly.
struct ExactDouble {
    explicit ExactDouble(double value) {
        mantissa = static_cast<std::uint64_t>(std::ldexp(std::frexp(value, &exponent), 53));
        exponent -= 53;
    }

    std::uint64_t mantissa = 0;
    int exponent = 0;
};

/// floor(numerator * 2^shift / denominator) by long division, clamped. The denominator is below 2^63.
Target shifted_quotient(unsigned __int128 numerator, int shift, std::uint64_t denominator) {
    Target quotient;
    std::uint64_t remainder = 0;
    for (int bit = 127 + shift; bit >= 0; --bit) {
        remainder = remainder << 1 | static_cast<std::uint64_t>(numerator >> 127);
        numerator <<= 1;
        if (remainder < denominator) continue;
        if (bit >= 256) return Target::easiest();
        remainder -= denominator;
        quotient.words[bit / 32] |= 1U << (bit % 32);
    }
    return quotient;
}

double approximate(const Target& target) {
    double value = 0;
    for (int i = 7; i >= 0; --i) value = value * 0x1p32 + target.words[i];
    return value;
}

}  // namespace

Target Target::easiest() {
    Target target;
    target.words.fill(0xffffffff);
    return target;
}

Target Target::from_digest(const Hash256& digest) {
    Target target;
    for (std::size_t i = 0; i < 8; ++i) target.words[i] = load_le32(&digest[4 * i]);
    return target;
}

Target Target::from_difficulty(double difficulty, double factor) {
    if (!(difficulty > 0) || !(factor > 0)) {
        throw UsageError(
            formatted("a difficulty and its factor must be positive, not {} and {}", difficulty, factor));
    }
    if (std::isinf(factor)) return easiest();
    if (std::isinf(difficulty)) return {};
    const ExactDouble top(factor);
    const ExactDouble bottom(difficulty);
    return shifted_quotient(static_cast<unsigned __int128>(top.mantissa) * 65535,
                            208 + top.exponent - bottom.exponent, bottom.mantissa);
}

Target Target::from_expected_hashes(double hashes) {
    if (!(hashes > 1)) return easiest();
    if (hashes >= 0x1p256) return {};
    const ExactDouble bottom(hashes);
    Target target = shifted_quotient(1, 256 - bottom.exponent, bottom.mantissa);
    // Zero meets a target too, so the target is one less than the number of digests that meet it.
    for (std::uint32_t& word : target.words) {
        if (word-- != 0) break;
    }
    return target;
}

std::optional<Target> Target::from_bits(std::uint32_t bits) {
    const int length = static_cast<int>(bits >> 24);
    Hash256 bytes{};
    for (int i = 0; i < 3; ++i) {
        const auto byte = static_cast<std::uint8_t>((bits & 0x7fffff) >> (8 * i));
        const int position = length - 3 + i;
        if (byte == 0 || position < 0) continue;
        const bool negative = (bits & 0x800000) != 0;
        if (negative || position >= 32) return std::nullopt;
        bytes[position] = byte;
    }
    return from_digest(bytes);
}

std::optional<Target> Target::from_hex(std::string_view text) {
    const auto bytes = ccminer::from_hex(text);
    if (!bytes || bytes->size() != 32) return std::nullopt;
    Hash256 little_endian;
    std::reverse_copy(bytes->begin(), bytes->end(), little_endian.begin());
    return from_digest(little_endian);
}

std::string Target::hex() const {
    Hash256 big_endian;
    for (std::size_t i = 0; i < 8; ++i) store_be32(&big_endian[4 * i], words[7 - i]);
    return to_hex(big_endian);
}

double Target::difficulty() const {
    // A zero target counts as 1, which keeps infinity out of logs and JSON.
    return 0xffffp208 / std::max(approximate(*this), 1.0);
}

double Target::expected_hashes() const {
    return 0x1p256 / (approximate(*this) + 1);
}

int Target::leading_zero_bits() const {
    for (int i = 7; i >= 0; --i) {
        if (words[i] != 0) return 32 * (7 - i) + std::countl_zero(words[i]);
    }
    return 256;
}

bool meets(const Hash256& digest, const Target& target) noexcept {
    for (std::size_t i = 8; i-- > 0;) {
        const std::uint32_t word = load_le32(&digest[4 * i]);
        if (word != target.words[i]) return word < target.words[i];
    }
    return true;
}

}  // namespace ccminer
