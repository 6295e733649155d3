// Feeds a batch of messages through the lanes of a vector, one message in each.
//
// A scheme is one hash's state for `kLanes` messages, with:
//   pad(tail, size, messages)      completes the bytes after the last whole block, and returns 1 or 2 blocks
//   absorb(blocks, offset, size)   takes each lane's block, which starts at `offset` in its message
//   store(digests)
// One that takes messages of mixed lengths also has:
//   absorb(blocks, cursors)        the same, with each lane at its own place in its own message
//   Single                         the state for one message, in ordinary registers, with absorb(cursor) and
//                                  store(digest)
#pragma once

#include <cstring>

#include "cpu/simd/path.h"
#include "util/portable.h"

namespace ccminer::simd {

/// For messages of one length, which all start and end together.
template <class Scheme>
void hash_in_step(const Messages& messages) {
    constexpr std::size_t kLanes = Scheme::kLanes;
    constexpr std::size_t kBlock = Scheme::kBlockBytes;
    const std::size_t size = messages.size;
    const std::size_t whole = size / kBlock * kBlock;

    // Equal lengths have equal padding, so it is written once.
    alignas(64) std::uint8_t tails[kLanes][2 * kBlock] = {};
    std::size_t end = 0;
    for (auto& tail : tails) end = whole + kBlock * Scheme::pad(tail, size, messages);

    for (std::size_t first = 0; first < messages.count; first += kLanes) {
        const std::uint8_t* starts[kLanes];
        std::uint8_t* digests[kLanes];
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            // Spare lanes repeat the last message.
            const std::size_t i = first + lane < messages.count ? first + lane : messages.count - 1;
            starts[lane] = messages.bytes + i * size;
            digests[lane] = messages.digests + i * Scheme::kDigestBytes;
            if (size > whole) std::memcpy(tails[lane], starts[lane] + whole, size - whole);
        }
        Scheme scheme;
        for (std::size_t offset = 0; offset < end; offset += kBlock) {
            const std::uint8_t* blocks[kLanes];
            for (std::size_t lane = 0; lane < kLanes; ++lane) {
                blocks[lane] = offset < whole ? starts[lane] + offset : tails[lane] + (offset - whole);
            }
            scheme.absorb(blocks, offset, size);
        }
        scheme.store(digests);
    }
}

/// Walks through the padded blocks of one message.
template <class Scheme>
struct MessageCursor {
    static constexpr std::size_t kBlock = Scheme::kBlockBytes;

    const std::uint8_t* bytes = nullptr;
    std::size_t size = 0;
    std::uint8_t* digest = nullptr;
    std::size_t offset = 0;
    std::size_t whole = 0;  ///< where the message's last whole block ends, and the tail takes over
    std::size_t end = 0;
    std::uint8_t tail[Scheme::kMaxTailBytes] = {};

    void start(const Messages& messages, std::size_t i) {
        const bool packed = messages.offsets == nullptr;
        bytes = messages.bytes + (packed ? i * messages.size : messages.offsets[i]);
        size = packed ? messages.size : messages.offsets[i + 1] - messages.offsets[i];
        digest = messages.digests + i * Scheme::kDigestBytes;
        offset = 0;
        whole = size / kBlock * kBlock;
        CCM_UNROLL
        for (std::size_t at = 0; at < sizeof tail; at += 8) std::memset(tail + at, 0, 8);
        if (size > whole) copy_bytes(tail, bytes + whole, size - whole);
        end = whole + kBlock * Scheme::pad(tail, size, messages);
    }

    [[nodiscard]] bool is_done() const { return offset == end; }
    /// A lane with no message left reads its old tail, and nobody looks at the result.
    [[nodiscard]] const std::uint8_t* block() const {
        return offset < whole ? bytes + offset : is_done() ? tail : tail + (offset - whole);
    }
    void advance() { offset += kBlock; }

    /// A compiler that knows the size to be small would use `rep movs`, which is slow to start.
    [[gnu::noinline]] static void copy_bytes(std::uint8_t* to, const std::uint8_t* from, std::size_t count) {
        std::memcpy(to, from, count);
    }
};

template <class Scheme>
CCM_SHARED typename Scheme::Single lane_of(const Scheme& scheme, std::size_t lane) {
    typename Scheme::Single single;
    CCM_UNROLL
    for (std::size_t i = 0; i < Scheme::kStateWords; ++i) single.state[i] = {scheme.state[i].raw[lane]};
    return single;
}

/// For messages of any lengths. When a lane's message ends, the lane takes the next one, so none waits for
/// its neighbours. The last message is finished alone, which is quicker than in a vector.
template <class Scheme>
void hash_in_turns(const Messages& messages) {
    constexpr std::size_t kLanes = Scheme::kLanes;
    const auto is_stopped = [&] { return messages.stop && __atomic_load_n(messages.stop, __ATOMIC_RELAXED); };
    Scheme scheme;
    MessageCursor<Scheme> cursors[kLanes];
    std::size_t started = 0;
    for (; started < kLanes && started < messages.count; ++started) cursors[started].start(messages, started);

    for (std::size_t unfinished = messages.count; unfinished > 1 && !is_stopped();) {
        const std::uint8_t* blocks[kLanes];
        for (std::size_t lane = 0; lane < kLanes; ++lane) blocks[lane] = cursors[lane].block();
        scheme.absorb(blocks, cursors);

        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            MessageCursor<Scheme>& cursor = cursors[lane];
            if (cursor.is_done()) continue;
            cursor.advance();
            if (!cursor.is_done()) continue;
            lane_of(scheme, lane).store(cursor.digest);
            --unfinished;
            if (started == messages.count) continue;
            cursor.start(messages, started++);
            scheme.restart(lane);
        }
    }

    for (std::size_t lane = 0; lane < kLanes; ++lane) {
        MessageCursor<Scheme>& cursor = cursors[lane];
        if (cursor.is_done()) continue;
        typename Scheme::Single single = lane_of(scheme, lane);
        for (; !cursor.is_done() && !is_stopped(); cursor.advance()) single.absorb(cursor);
        single.store(cursor.digest);
    }
}

template <class Scheme>
[[gnu::noinline]] void hash_messages(const Messages& messages) {
    // Staying in step saves a little on each message, which counts only for short ones.
    constexpr std::size_t kMaxBytesInStep = 2048;
    if constexpr (requires { typename Scheme::Single; }) {
        if (messages.offsets || messages.size > kMaxBytesInStep) return hash_in_turns<Scheme>(messages);
    }
    hash_in_step<Scheme>(messages);
}

}  // namespace ccminer::simd
