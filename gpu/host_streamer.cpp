#include "gpu/host_streamer.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

namespace ccminer {
namespace {

/// On a host with 16 cores, each of them still added to the rate.
constexpr unsigned kMaxStreamingThreads = 16;
constexpr std::uint64_t kMaxMeanStreamedBytes = 4096;

std::uint64_t message_bytes_of(const MessageBatch& batch) {
    return batch.start_of(batch.count) - batch.start_of(0);
}

/// Where a slice's parts lie in a channel's buffers. The digests come first, then the offsets, then the
/// messages.
struct SliceLayout {
    SliceLayout(const MessageBatch& slice, const BatchPlaces& places)
        : offsets_at(is_on_host(places.digests) ? slice.count * digest_bytes(slice.hash) : 0),
          messages_at(offsets_at +
                      (slice.offsets != nullptr ? (slice.count + 1) * sizeof(std::uint64_t) : 0)),
          end(messages_at + (is_on_host(places.messages) ? message_bytes_of(slice) : 0)) {}

    std::uint64_t offsets_at;
    std::uint64_t messages_at;
    std::uint64_t end;
};

/// Deals a batch out to the threads, in slices that fit a buffer. A message that fits none is a slice by
/// itself.
class SliceDealer {
public:
    SliceDealer(const MessageBatch& batch, const BatchPlaces& places, std::uint64_t buffer_bytes)
        : rest_(batch), places_(places), buffer_bytes_(buffer_bytes) {}

    /// Returns an empty slice at the end.
    [[nodiscard]] MessageBatch next() {
        const std::lock_guard lock(mutex_);
        std::size_t count = std::min<std::size_t>(1, rest_.count);
        for (std::size_t more = std::bit_floor(rest_.count); more > 0; more /= 2) {
            if (count + more <= rest_.count &&
                SliceLayout(rest_.slice(0, count + more), places_).end <= buffer_bytes_)
                count += more;
        }
        return std::exchange(rest_, rest_.slice(count, rest_.count - count)).slice(0, count);
    }

private:
    std::mutex mutex_;
    MessageBatch rest_;
    BatchPlaces places_;
    std::uint64_t buffer_bytes_;
};

}  // namespace

bool HostStreamer::suits(const MessageBatch& batch, const BatchPlaces& places) {
    return (places.messages == Place::pageable || places.digests == Place::pageable) &&
           places.messages != Place::other_card && places.digests != Place::other_card &&
           is_on_host(places.offsets) && message_bytes_of(batch) / batch.count <= kMaxMeanStreamedBytes;
}

void HostStreamer::hash(KernelInterface& kernel, const MessageBatch& batch, const BatchPlaces& places,
                        const std::stop_token& stop) {
    const std::uint64_t threads =
        std::min<std::uint64_t>({divide_up(SliceLayout(batch, places).end + 1, kBufferBytes),
                                 std::max(std::thread::hardware_concurrency(), 1U), kMaxStreamingThreads});
    while (channels_.size() < threads) channels_.emplace_back();

    SliceDealer dealer(batch, places, kBufferBytes);
    const auto work = [&, device = current_device()](const Channel& channel) {
        use_device(device);
        for (MessageBatch slice = dealer.next(); slice.count > 0 && !stop.stop_requested();
             slice = dealer.next())
            channel.hash(kernel, slice, places);
    };
    std::vector<std::future<void>> helpers;
    for (std::size_t i = 1; i < threads; ++i)
        helpers.push_back(std::async(std::launch::async, work, std::cref(channels_[i])));
    work(channels_.front());
    for (std::future<void>& helper : helpers) helper.get();
}

void HostStreamer::Channel::hash(KernelInterface& kernel, const MessageBatch& slice,
                                 const BatchPlaces& places) const {
    // The thread spins, since a slice takes less time than waking it would.
    const auto finish = [this] { check_cuda(cudaStreamSynchronize(stream.get()), "hashing messages"); };
    const SliceLayout layout(slice, places);
    if (layout.end > kBufferBytes) {
        queue_message_hashes(kernel, slice, stream.get());
        finish();
        return;
    }

    MessageArgs args{.messages = slice.messages,
                     .message_bytes = slice.message_bytes,
                     .offsets = nullptr,
                     .min_offset = 0,
                     .max_offset = slice.max_offset,
                     .count = static_cast<std::uint32_t>(slice.count),
                     .digests = is_on_host(places.digests) ? on_card.get() : slice.digests,
                     .padding = 0};
    if (slice.offsets != nullptr) {
        std::memcpy(&pinned[layout.offsets_at], slice.offsets, layout.messages_at - layout.offsets_at);
        args.offsets = reinterpret_cast<const std::uint64_t*>(&on_card[layout.offsets_at]);
    }
    if (is_on_host(places.messages)) {
        std::copy_n(slice.messages + slice.start_of(0), message_bytes_of(slice),
                    pinned.get() + layout.messages_at);
        args.messages = on_card.get() + layout.messages_at;
        args.min_offset = slice.start_of(0);
    }

    copy_async(on_card.get() + layout.offsets_at, pinned.get() + layout.offsets_at,
               layout.end - layout.offsets_at, stream.get());
    kernel.hash_messages(slice.hash, args, stream.get());
    copy_async(pinned.get(), on_card.get(), layout.offsets_at, stream.get());
    finish();
    std::copy_n(pinned.get(), layout.offsets_at, slice.digests);
}

}  // namespace ccminer
