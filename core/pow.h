// The proof-of-work hash functions. A back end is prepared for one of them at a time, together with its
// parameter N if it has one.
#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <string>

#include "util/bytes.h"

namespace ccminer {

enum class HashFunction {
    scrypt,
    scrypt_jane,
    keccak256,
    blake256_14,
    blake256_8,
    sha3_256,
    sha3d,
    sha3t,
    count
};

/// How a function's nonces are scanned. The planner and the scanner need to know nothing else about it.
enum class Family {
    filter,  ///< a quick pass over part of each digest finds the few nonces worth hashing in full
    romix,   ///< each hash fills and reads a scratchpad of N rows
};

/// Everything about one function that does not depend on the device. Each is a constant in its hash's folder.
struct PowFunction {
    HashFunction id;
    std::string_view name;
    Family family;
    /// The plain implementation, which follows the specification and judges all the others. It throws
    /// Interrupted within 100 ms of `stop`.
    Hash256 (*reference)(ByteView message, std::uint32_t n, const std::stop_token& stop);
    /// A published header and its digest in raw byte order, as hex, which a device must reproduce before it
    /// is trusted.
    struct {
        std::string_view header;
        std::string_view digest;
        std::uint32_t n = 0;
    } known_answer;
    /// How many times the function hashes. Each hash after the first is of the digest before it, and the
    /// reference does them all.
    unsigned hashes = 1;
    /// Whether it takes any message and condition. If not, it takes only a block header and a target.
    bool takes_any_message = false;
    /// Returns how `-a` spells an N after the name, such as ":1024". Only the ROMix family has this.
    std::string (*spell_n)(std::uint32_t n) = nullptr;
};

/// Returns the table of functions, in the order of HashFunction. It is defined in pow/functions.cpp.
[[nodiscard]] std::span<const PowFunction> pow_functions();

[[nodiscard]] inline const PowFunction& pow_function(HashFunction id) {
    return pow_functions()[static_cast<std::size_t>(id)];
}

/// Returns whether a table has one row for each function, in order. Every table of functions asserts this, so
/// a missing row fails the build.
template <class Row, std::size_t Size>
[[nodiscard]] consteval bool lists_every_function(const Row (&rows)[Size]) {
    for (std::size_t i = 0; i < Size; ++i) {
        if (rows[i].id != static_cast<HashFunction>(i)) return false;
    }
    return Size == static_cast<std::size_t>(HashFunction::count);
}

/// A proof-of-work function with its parameter.
struct Pow {
    HashFunction function = HashFunction::scrypt;
    /// The scrypts' N, a power of two from 2 to 2^31; 0 for the others.
    std::uint32_t n = 0;

    [[nodiscard]] const PowFunction& facts() const { return pow_function(function); }
    [[nodiscard]] bool is_scrypt() const { return facts().family == Family::romix; }
    /// Returns the name as `-a` spells it: "scrypt:1024", "scrypt-jane:14" or "keccak".
    [[nodiscard]] std::string name() const {
        return std::string(facts().name) + (is_scrypt() ? facts().spell_n(n) : "");
    }

    bool operator==(const Pow&) const = default;
};

/// One row of a scrypt's scratchpad, which has N of them.
constexpr std::uint64_t kScryptRowBytes = 128;

}  // namespace ccminer
