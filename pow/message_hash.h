// Hashes of messages of any length, which the library offers in batches.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ccminer {

enum class MessageHash { keccak256, keccak512, sha3_256, sha3_512, blake256, blake256_8 };

constexpr std::size_t digest_bytes(MessageHash hash) {
    return hash == MessageHash::keccak512 || hash == MessageHash::sha3_512 ? 64 : 32;
}

/// `count` messages and their digests, at any alignment. The digests are packed without gaps.
struct MessageBatch {
    MessageHash hash = MessageHash::keccak256;
    const std::uint8_t* messages = nullptr;
    std::size_t message_bytes = 0;  ///< without offsets, the messages are packed and each has this length
    std::size_t count = 0;
    std::uint8_t* digests = nullptr;

    /// For mixed lengths: message i is the bytes from offsets[i] up to offsets[i + 1].
    const std::uint64_t* offsets = nullptr;
    std::uint64_t max_offset = 0;  ///< the size of the buffer at `messages`

    /// Where message i starts; with `count`, where the last one ends. Offsets must be in host memory.
    [[nodiscard]] std::uint64_t start_of(std::size_t i) const {
        return offsets != nullptr ? offsets[i] : i * message_bytes;
    }

    /// The `length` messages from `first` on.
    [[nodiscard]] MessageBatch slice(std::size_t first, std::size_t length) const {
        MessageBatch part = *this;
        part.count = length;
        part.digests += first * digest_bytes(hash);
        if (offsets != nullptr) {
            part.offsets += first;
        } else {
            part.messages += first * message_bytes;
        }
        return part;
    }

    /// Throws UsageError unless every message lies within the buffer. Offsets must be in host memory.
    void check_offsets() const;
};

}  // namespace ccminer
