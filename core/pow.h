// The hash functions, and what a back end is prepared for: one of them with its parameter.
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

/// How a function is searched, which is all that the planner and the scanner ask of it.
enum class Family {
    filter,  ///< a quick pass over part of each digest finds the few nonces worth hashing in full
    romix,   ///< each hash fills and reads a scratchpad of N rows
};

/// Everything about one function that does not depend on the device. Each is a constant in its hash's folder.
struct PowFunction {
    HashFunction id;
    std::string_view name;
    Family family;
    /// Reads like the specification, and judges everything else. Throws Interrupted within 100 ms of `stop`.
    Hash256 (*reference)(ByteView message, std::uint32_t n, const std::stop_token& stop);
    /// A published header and its digest in raw byte order, as hex, which a device must reproduce before it
    /// is trusted.
    struct {
        std::string_view header;
        std::string_view digest;
        std::uint32_t n = 0;
    } known_answer;
    /// Each after the first is of the digest before it. The reference includes them all.
    unsigned hashes = 1;
    /// Otherwise only a block header, and only against a target.
    bool takes_any_message = false;
    /// How `-a` spells an N, after the name. For the ROMix family.
    std::string (*spell_n)(std::uint32_t n) = nullptr;
};

/// The table, in the order of HashFunction. pow/functions.cpp fills it.
[[nodiscard]] std::span<const PowFunction> pow_functions();

[[nodiscard]] inline const PowFunction& pow_function(HashFunction id) {
    return pow_functions()[static_cast<std::size_t>(id)];
}

/// Whether a table has one row for each function, in order. Every table of functions asserts this, so a
/// missing row fails the build.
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
    /// As `-a` spells it: "scrypt:1024", "scrypt-jane:14" or "keccak".
    [[nodiscard]] std::string name() const {
        return std::string(facts().name) + (is_scrypt() ? facts().spell_n(n) : "");
    }

    bool operator==(const Pow&) const = default;
};

/// One row of a scrypt's scratchpad, which has N of them.
constexpr std::uint64_t kScryptRowBytes = 128;

}  // namespace ccminer
