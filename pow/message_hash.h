// Hashes of messages of any length, which the library offers in batches.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ccminer {

enum class MessageHash { keccak256, keccak512, sha3_256, sha3_512, blake256, blake256_8 };

constexpr std::size_t digest_bytes(MessageHash hash) {
    return hash == MessageHash::keccak512 || hash == MessageHash::sha3_512 ? 64 : 32;
}

/// `count` messages of `message_bytes` each, and their digests, both packed without gaps at any alignment.
struct MessageBatch {
    MessageHash hash = MessageHash::keccak256;
    const std::uint8_t* messages = nullptr;
    std::size_t message_bytes = 0;
    std::size_t count = 0;
    std::uint8_t* digests = nullptr;
};

}  // namespace ccminer
