#include "cpu/messages.h"

#include <algorithm>
#include <atomic>
#include <system_error>
#include <thread>
#include <vector>

#include "cpu/levels.h"
#include "cpu/resources.h"
#include "util/error.h"

namespace ccminer {
namespace {

/// Threads take a batch in chunks of about this much work, counted in bytes. One takes some 0.2 ms.
constexpr std::uint64_t kChunkWork = 256 << 10;
/// For less than this, a thread does not repay its start and its cold cache.
constexpr std::uint64_t kMinThreadWork = 2 * kChunkWork;
/// Even an empty message costs a block.
constexpr std::uint64_t kWorkPerMessage = 64;
/// Enough messages to keep the lanes of the widest vector full.
constexpr std::size_t kLaneFilling = 64;

unsigned cores() {
    static const unsigned count = read_cpu_resources().cores;
    return count;
}

/// Runs `work` on the calling thread and on others. If the system refuses one, the rest do its share.
void share_among_threads(std::size_t threads, const auto& work) {
    std::vector<std::jthread> helpers;
    try {
        while (helpers.size() + 1 < threads) helpers.emplace_back(work);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    }
    work();
}

}  // namespace

simd::HashMessages SimdLevel::message_hash(MessageHash hash) const {
    switch (hash) {
        case MessageHash::keccak256:
            return path.keccak256;
        case MessageHash::keccak512:
            return path.keccak512;
        case MessageHash::sha3_256:
            return path.sha3_256;
        case MessageHash::sha3_512:
            return path.sha3_512;
        case MessageHash::blake256:
            return path.blake256;
        case MessageHash::blake256_8:
            return path.blake256_8;
    }
    __builtin_unreachable();
}

void hash_messages_on_cpu(const MessageBatch& batch, unsigned max_threads, const std::stop_token& stop) {
    static const SimdLevel& fastest = select_simd_level("");
    const simd::HashMessages hash = fastest.message_hash(batch.hash);
    if (batch.count == 0) return;
    batch.check_offsets();

    const std::uint64_t work =
        batch.start_of(batch.count) - batch.start_of(0) + kWorkPerMessage * batch.count;
    const std::size_t chunks = std::clamp<std::uint64_t>(work / kChunkWork, 1, batch.count);
    const std::size_t useful = std::clamp<std::uint64_t>(work / kMinThreadWork, 1, chunks);
    const std::size_t threads =
        useful == 1 ? 1 : std::min<std::size_t>(useful, max_threads ? max_threads : cores());
    // A few long messages are spread over the threads, though that leaves lanes empty.
    const std::size_t per_chunk =
        std::min((batch.count / chunks + kLaneFilling - 1) / kLaneFilling * kLaneFilling,
                 (batch.count + threads - 1) / threads);

    bool stopped = false;
    const std::stop_callback on_stop(stop, [&] { __atomic_store_n(&stopped, true, __ATOMIC_RELAXED); });
    std::atomic<std::size_t> next = 0;
    share_among_threads(threads, [&] {
        while (!stop.stop_requested()) {
            const std::size_t first = next.fetch_add(per_chunk);
            if (first >= batch.count) return;
            const MessageBatch chunk = batch.slice(first, std::min(per_chunk, batch.count - first));
            hash({chunk.messages, chunk.message_bytes, chunk.count, chunk.digests, chunk.offsets, &stopped});
        }
    });
    if (stop.stop_requested()) throw Interrupted();
}

}  // namespace ccminer
