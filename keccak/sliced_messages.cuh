// Keccak and SHA-3 of a batch of messages of one length, with the search's bit-sliced rounds.
//
// A group of 16 threads hashes 32 messages. It takes in 64 bytes of each at a time, in three moves:
//
//   1. Thread t loads word t of all 32 messages, so that the group reads whole sectors of memory.
//   2. It transposes them in its registers. Register z then holds bit z of that word, for all 32 messages.
//   3. A tile in shared memory hands each thread its own four bits of each of those 8 lanes.
//
// The digests take the same way back.
#pragma once

#include "keccak/bit_transpose.cuh"
#include "keccak/device.h"
#include "keccak/sliced_rounds.cuh"

namespace ccminer {

using BatchLane = SlicedLane<4>;

constexpr unsigned kTileLanes = 8;
/// The fastest of those tried on an H100 with CUDA 13.0.
constexpr LaneOrder kBatchOrder{21, false, true};

/// One group's part of shared memory.
struct MessageTile {
    /// Each row holds one word of the messages in 8 nibbles. The ninth keeps the rows on different banks.
    BatchLane nibbles[2 * kTileLanes][9];

    /// The bits of a lane that belong to the thread in that column.
    CCM_DEVICE BatchLane& at(unsigned lane, unsigned column) {
        return nibbles[2 * lane + column / 8][column % 8];
    }
};

/// The block's part of shared memory. The groups' tiles follow it.
struct BatchConstants {
    SlicedRoundConstants<4> rounds;
    /// The messages' last block, with zeros in place of their own bytes.
    BatchLane padding[kRateLanes][BatchLane::kThreads];

    /// Called by the whole block. The last block holds `tail` bytes of each message.
    CCM_DEVICE void fill(unsigned rate, unsigned tail, std::uint8_t first_padding_byte) {
        if (threadIdx.x < BatchLane::kThreads) rounds.fill();
        for (unsigned i = threadIdx.x / BatchLane::kThreads; i < rate / 8;
             i += blockDim.x / BatchLane::kThreads) {
            const std::uint64_t first = i == tail / 8 ? std::uint64_t{first_padding_byte} << tail % 8 * 8 : 0;
            const std::uint64_t last = i == rate / 8 - 1 ? std::uint64_t{1} << 63 : 0;
            padding[i][BatchLane::column()] = BatchLane::spread(first | last);
        }
    }
};

/// Loads one word from each of 32 messages that lie `stride` bytes apart. Of the first, only `size` bytes
/// from `bytes` on belong to the message, and the rest of the word may be anything.
template <bool IsAligned>
CCM_DEVICE void load_words(std::uint32_t (&words)[kGroupMessages], const std::uint8_t* bytes,
                           std::uint32_t stride, std::uint32_t size) {
    const auto word_at = [stride](const std::uint8_t* start, unsigned message) {
        return __ldg(reinterpret_cast<const std::uint32_t*>(start + std::uint64_t{stride} * message));
    };
    if constexpr (IsAligned) {
        CCM_UNROLL
        for (unsigned i = 0; i < kGroupMessages; ++i) words[i] = word_at(bytes, i);
    } else {
        // A word is cut from the two aligned ones that hold its bytes. Every fourth message lies alike.
        CCM_UNROLL
        for (unsigned first = 0; first < 4; ++first) {
            const std::uint8_t* const start = bytes + std::uint64_t{stride} * first;
            const auto skipped = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(start) % 4);
            const std::uint8_t* const low = start - skipped;
            const std::uint8_t* const high = skipped != 0 && skipped + size > 4 ? low + 4 : low;
            CCM_UNROLL
            for (unsigned i = first; i < kGroupMessages; i += 4)
                words[i] = __funnelshift_r(word_at(low, i - first), word_at(high, i - first), 8 * skipped);
        }
    }
}

/// Puts the group's next 64 bytes into its tile, or as many of them as `size` says there are.
template <bool IsAligned>
CCM_DEVICE void fill_tile(MessageTile& tile, const std::uint8_t* bytes, std::uint32_t stride,
                          std::uint32_t size) {
    // A thread whose word is past the end repeats the first, and nobody reads its row.
    const unsigned column = BatchLane::column();
    const unsigned offset = 4 * column < size ? 4 * column : 0;
    std::uint32_t words[kGroupMessages];
    load_words<IsAligned>(words, bytes + offset, stride, size - offset);
    transpose_bits(words);
    __syncwarp();
    CCM_UNROLL
    for (int nibble = 0; nibble < 8; ++nibble)
        tile.nibbles[column][nibble] = BatchLane::make([&](int z) { return words[4 * nibble + z]; });
    __syncwarp();
}

/// Adds one block to the state, which before the first block is zero and need not be set. The block holds
/// `size` bytes of each message, and if those do not fill it, the padding.
template <unsigned Rate, bool IsAligned, bool IsFirst>
CCM_DEVICE void absorb_sliced(BatchLane (&state)[25], MessageTile& tile, const BatchConstants& constants,
                              const std::uint8_t* bytes, std::uint32_t stride, std::uint32_t size) {
    const unsigned column = BatchLane::column();
    const int bytes_from_own = static_cast<int>(size - column / 2);
    CCM_UNROLL
    for (unsigned i = 0; i < Rate / 8; ++i) {
        if (i % kTileLanes == 0 && 8 * i < size)
            fill_tile<IsAligned>(tile, bytes + 8 * i, stride, size - 8 * i);
        const bool is_message = bytes_from_own > static_cast<int>(8 * i);
        const BatchLane lane = is_message ? tile.at(i % kTileLanes, column) : constants.padding[i][column];
        // A load fills four neighbouring registers. Copying them frees the compiler to put the state into the
        // register banks that suit the rounds, which is 2% faster.
        state[i] = IsFirst ? BatchLane::make([&](int z) { return lane.bit[z] * hidden_factors.one; })
                           : state[i] ^ lane;
    }
    CCM_UNROLL
    for (unsigned i = Rate / 8; IsFirst && i < 25; ++i) state[i] = {};
}

/// Stores four lanes of each of the group's digests. Two threads share each word, and take 16 messages each.
template <unsigned DigestBytes>
CCM_DEVICE void store_sliced(std::uint8_t* digests, MessageTile& tile, const BatchLane* lanes) {
    const unsigned column = BatchLane::column();
    __syncwarp();
    CCM_UNROLL
    for (unsigned i = 0; i < 4; ++i) tile.at(i, column) = lanes[i];
    __syncwarp();

    const unsigned word = column % 8;
    const unsigned half = column / 8;
    std::uint32_t words[16];
    CCM_UNROLL
    for (int nibble = 0; nibble < 4; ++nibble) {
        const BatchLane low = tile.nibbles[word][nibble];
        const BatchLane high = tile.nibbles[word][nibble + 4];
        CCM_UNROLL
        for (int z = 0; z < 4; ++z)
            words[4 * nibble + z] = __byte_perm(low.bit[z], high.bit[z], half == 0 ? 0x5410 : 0x7632);
    }
    transpose_bits(words);

    std::uint8_t* const own = digests + 16 * DigestBytes * half + 4 * word;
    if (reinterpret_cast<std::uintptr_t>(digests) % 4 == 0) {
        CCM_UNROLL
        for (unsigned i = 0; i < 16; ++i) *reinterpret_cast<std::uint32_t*>(own + DigestBytes * i) = words[i];
    } else {
        CCM_UNROLL
        for (unsigned i = 0; i < 64; ++i)
            own[DigestBytes * (i / 4) + i % 4] = static_cast<std::uint8_t>(words[i / 4] >> i % 4 * 8);
    }
}

/// There are at least 32 messages, without offsets. With `IsAligned`, each starts at a multiple of 4. Without
/// it, the kernel reads up to the end of the aligned word in which the last one ends.
template <unsigned DigestBytes, bool IsAligned>
__global__ void __launch_bounds__(kSlicedBatchWarps* kLanes, 3) keccak_sliced_batch(const MessageArgs args) {
    constexpr unsigned kRate = 200 - 2 * DigestBytes;
    const auto stride = static_cast<std::uint32_t>(args.message_bytes);
    auto& constants = *reinterpret_cast<BatchConstants*>(block_shared());
    auto& tile = reinterpret_cast<MessageTile*>(&constants + 1)[threadIdx.x / BatchLane::kThreads];
    constants.fill(kRate, stride % kRate, args.padding);
    __syncthreads();

    // The loop's bounds are the block's, which lets the compiler see that the shuffles never diverge.
    const unsigned per_block = blockDim.x / BatchLane::kThreads * kGroupMessages;
    CCM_UNROLL_BY(1)
    for (std::uint32_t start = blockIdx.x * per_block; start < args.count; start += gridDim.x * per_block) {
        // A group that would pass the end takes the last 32 messages. Some digests are then written twice.
        const auto first = [&]() -> std::uint64_t {
            const std::uint32_t own = start + reread_thread_index() / BatchLane::kThreads * kGroupMessages;
            return own < args.count - kGroupMessages ? own : args.count - kGroupMessages;
        };
        const auto size_from = [&](std::uint32_t at) { return stride - at < kRate ? stride - at : kRate; };

        BatchLane state[25];
        absorb_sliced<kRate, IsAligned, true>(state, tile, constants, args.messages + first() * stride,
                                              stride, size_from(0));
        CCM_UNROLL_BY(1)
        for (std::uint32_t next = kRate;; next += kRate) {
            const bool is_last = next > stride;
            sliced_rounds<kBatchOrder>(state, 0, is_last ? kLastRound : kKeccakRounds, constants.rounds,
                                       constants.rounds.rotation());
            if (is_last) break;
            absorb_sliced<kRate, IsAligned, false>(
                state, tile, constants, args.messages + first() * stride + next, stride, size_from(next));
        }

        BatchLane digest[DigestBytes / 8];
        squeeze_digest(digest, state, BatchLane{});
        add_round_constant(digest[0], constants.rounds[kLastRound]);
        CCM_UNROLL
        for (unsigned i = 0; i < DigestBytes / 8; i += 4)
            store_sliced<DigestBytes>(args.digests + first() * DigestBytes + 8 * i, tile, &digest[i]);
    }
}

}  // namespace ccminer
