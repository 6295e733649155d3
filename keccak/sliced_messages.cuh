// Keccak and SHA-3 of a batch of messages of one length, with the same bit-sliced rounds as the search.
//
// A group of 16 threads hashes 32 messages. It loads 64 bytes of each at a time, and slices them in three
// steps:
//
//   1. Thread t loads word t of all 32 messages, so that the group reads whole sectors of memory.
//   2. It transposes them in its registers. Register z then holds bit z of that word, for all 32 messages.
//   3. A tile in shared memory hands each thread its own four bits of each of the 8 loaded Keccak lanes.
//
// The digests go through the same steps in reverse. A thread's number in its group is called its "column"
// (see sliced_lane.cuh).
#pragma once

#include "keccak/bit_transpose.cuh"
#include "keccak/device.h"
#include "keccak/sliced_rounds.cuh"

namespace ccminer {

using BatchLane = SlicedLane<4>;

/// A tile holds this many Keccak lanes of each message.
constexpr unsigned kTileLanes = 8;
/// The order in which a round works on the Keccak lanes. This was the fastest of those tried on an H100 with
/// CUDA 13.0.
constexpr LaneOrder kBatchOrder{21, false, true};

/// One group's part of shared memory.
struct MessageTile {
    /// Each row holds one 32-bit word of all 32 messages, as 8 nibbles (groups of four bits). A ninth, unused
    /// element pads the row to avoid bank conflicts.
    BatchLane nibbles[2 * kTileLanes][9];

    /// Returns the four bits of a Keccak lane that belong to the thread in that column.
    CCM_DEVICE BatchLane& at(unsigned lane, unsigned column) {
        return nibbles[2 * lane + column / 8][column % 8];
    }
};

/// The start of the block's shared memory. One tile for each group follows it.
struct BatchConstants {
    SlicedRoundConstants<4> rounds;
    /// The last Keccak block of every message: its padding, with zeros in place of the message's bytes.
    BatchLane padding[kRateLanes][BatchLane::kThreads];

    /// All threads call this together. `tail` is the number of message bytes in the last Keccak block.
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

/// Loads one word from each of 32 messages that lie `stride` bytes apart. `bytes` points into the first
/// message, and `size` bytes of each message are left from there. If those are fewer than four, the rest of
/// the word is undefined.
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
        // Each word is cut from the two aligned words that hold its bytes. Messages that are four apart have
        // the same alignment.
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

/// Puts the next 64 bytes of the group's messages into its tile, or only `size` bytes if that is less.
template <bool IsAligned>
CCM_DEVICE void fill_tile(MessageTile& tile, const std::uint8_t* bytes, std::uint32_t stride,
                          std::uint32_t size) {
    // A thread whose word is past the messages' end loads the first word instead. Nobody reads its row.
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

/// Absorbs one Keccak block, which holds `size` bytes of each message and, if those do not fill it, the
/// padding. With `IsFirst`, the state counts as zero and need not be initialised.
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
        // A load fills four neighbouring registers. Copying them, by a multiplication with 1, lets the
        // compiler put the state into the register banks that suit the rounds. That is 2% faster.
        state[i] = IsFirst ? BatchLane::make([&](int z) { return lane.bit[z] * hidden_factors.one; })
                           : state[i] ^ lane;
    }
    CCM_UNROLL
    for (unsigned i = Rate / 8; IsFirst && i < 25; ++i) state[i] = {};
}

/// Stores four Keccak lanes of each of the group's 32 digests. Each 32-bit word has two threads, which store
/// it for 16 digests each.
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

/// The batch must have at least 32 messages and no offsets. With `IsAligned`, each message must start at a
/// multiple of 4. Without it, the kernel reads the whole aligned words in which the first message starts and
/// the last one ends.
template <unsigned DigestBytes, bool IsAligned>
__global__ void __launch_bounds__(kSlicedBatchWarps* kWarpSize, 3)
    keccak_sliced_batch(const MessageArgs args) {
    constexpr unsigned kRate = 200 - 2 * DigestBytes;
    const auto stride = static_cast<std::uint32_t>(args.message_bytes);
    auto& constants = *reinterpret_cast<BatchConstants*>(block_shared());
    auto& tile = reinterpret_cast<MessageTile*>(&constants + 1)[threadIdx.x / BatchLane::kThreads];
    constants.fill(kRate, stride % kRate, args.padding);
    __syncthreads();

    // The loop's bounds are the same in the whole block, which shows the compiler that the shuffles never
    // diverge.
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
