// What a back end needs to know of an algorithm: the function and its parameter.
#pragma once

#include <cstdint>
#include <string>

namespace ccminer {

enum class HashFunction { scrypt, scrypt_jane, keccak256, blake256_14, blake256_8 };

/// A proof-of-work function. Each takes headers of 80 and of 84 bytes.
struct Pow {
    HashFunction function = HashFunction::scrypt;
    /// The scrypts' N, a power of two from 2 to 2^31; 0 for the others.
    std::uint32_t n = 0;

    [[nodiscard]] constexpr bool is_scrypt() const {
        return function == HashFunction::scrypt || function == HashFunction::scrypt_jane;
    }
    /// An `-a` value that selects it: "scrypt:1024", "scrypt-jane:14", "keccak", "blake" or "blakecoin".
    [[nodiscard]] std::string name() const;

    bool operator==(const Pow&) const = default;
};

/// One row of a scrypt's scratchpad, which has N of them.
constexpr std::uint64_t kScryptRowBytes = 128;

}  // namespace ccminer
