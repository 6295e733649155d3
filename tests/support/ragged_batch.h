// Messages of mixed lengths, for the tests of each place that hashes them.
#pragma once

#include <algorithm>
#include <numeric>

#include "pow/reference.h"
#include "tests/support/messages.h"

namespace ccminer::test {

inline constexpr MessageHash kMessageHashes[] = {MessageHash::keccak256, MessageHash::keccak512,
                                                 MessageHash::sha3_256,  MessageHash::sha3_512,
                                                 MessageHash::blake256,  MessageHash::blake256_8};

/// The first message starts at an odd offset. The last one ends with the buffer, so that a sanitizer sees a
/// read past it.
struct RaggedBatch {
    RaggedBatch(std::mt19937& random, const std::vector<std::size_t>& lengths) {
        for (const std::size_t length : lengths) offsets.push_back(offsets.back() + length);
        bytes = random_bytes(random, offsets.back());
    }

    /// Returns a batch with one message of every length from 0 to `longest`, in random order.
    static RaggedBatch of_every_length(std::mt19937& random, std::size_t longest) {
        std::vector<std::size_t> lengths(longest + 1);
        std::iota(lengths.begin(), lengths.end(), 0);
        std::shuffle(lengths.begin(), lengths.end(), random);
        return {random, lengths};
    }

    [[nodiscard]] std::size_t count() const { return offsets.size() - 1; }

    [[nodiscard]] MessageBatch into(MessageHash hash, std::uint8_t* digests) const {
        return {hash, bytes.data(), 0, count(), digests, offsets.data(), bytes.size()};
    }

    /// Returns the digests of all messages, computed by the reference.
    [[nodiscard]] Bytes digests(MessageHash hash) const {
        Bytes all;
        for (std::size_t i = 0; i < count(); ++i) {
            const Bytes one =
                reference_digest(hash, ByteView(bytes).subspan(offsets[i], offsets[i + 1] - offsets[i]));
            all.insert(all.end(), one.begin(), one.end());
        }
        return all;
    }

    std::vector<std::uint64_t> offsets{3};
    Bytes bytes;
};

}  // namespace ccminer::test
