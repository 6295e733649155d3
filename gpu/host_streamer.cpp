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

/// On a host with 16 cores, each further thread up to 16 still added to the rate.
constexpr unsigned kMaxStreamingThreads = 16;
/// With a longer mean length, a buffer holds too few messages to occupy the card.
constexpr std::uint64_t kMaxMeanStreamedBytes = 4096;

std::uint64_t message_bytes_of(const MessageBatch& batch) {
    return batch.start_of(batch.count) - batch.start_of(0);
}

/// The offsets of a slice's parts in a channel's buffers. The digests come first, then the messages' offsets,
/// and then the messages. Digests and messages that are on the card already take no room.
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

/// Removes messages from the front of `rest` and returns them. It takes as many as fit into `bytes`, but at
/// least one unless `rest` is empty.
MessageBatch take_front(MessageBatch& rest, const BatchPlaces& places, std::uint64_t bytes) {
    std::size_t count = std::min<std::size_t>(1, rest.count);
    for (std::size_t more = std::bit_floor(rest.count); more > 0; more /= 2) {
        if (count + more <= rest.count && SliceLayout(rest.slice(0, count + more), places).end <= bytes)
            count += more;
    }
    return std::exchange(rest, rest.slice(count, rest.count - count)).slice(0, count);
}

}  // namespace

bool HostStreamer::suits(const MessageBatch& batch, const BatchPlaces& places) {
    return (places.messages == Place::pageable || places.digests == Place::pageable) &&
           places.messages != Place::other_card && places.digests != Place::other_card &&
           is_on_host(places.offsets) && message_bytes_of(batch) / batch.count <= kMaxMeanStreamedBytes;
}

void HostStreamer::hash(KernelInterface& kernel, const MessageBatch& batch, const BatchPlaces& places,
                        const std::stop_token& stop) {
    const std::uint64_t slices = SliceLayout(batch, places).end / kBufferBytes + 1;
    const auto threads = std::min<std::uint64_t>(
        {slices, std::max(std::thread::hardware_concurrency(), 1U), kMaxStreamingThreads});
    while (channels_.size() < threads) channels_.emplace_back();

    // A thread takes a portion of several neighbouring slices at a time. If two threads wrote digests to the
    // same new huge page, the system would clear that page for both.
    const std::uint64_t portion_bytes = kBufferBytes * std::clamp<std::uint64_t>(slices / threads / 2, 1, 8);
    std::mutex mutex;
    MessageBatch rest = batch;
    const auto next_portion = [&] {
        const std::lock_guard lock(mutex);
        return take_front(rest, places, portion_bytes);
    };
    const auto work = [&, device = current_device()](std::array<Channel, 2>& channels) {
        use_device(device);
        std::size_t turn = 0;
        for (MessageBatch portion = next_portion(); portion.count > 0 && !stop.stop_requested();) {
            channels[turn++ % 2].start(kernel, take_front(portion, places, kBufferBytes), places);
            if (portion.count == 0) portion = next_portion();
        }
        for (Channel& channel : channels) channel.finish();
    };

    std::vector<std::future<void>> helpers;
    for (std::size_t i = 1; i < threads; ++i)
        helpers.push_back(std::async(std::launch::async, work, std::ref(channels_[i])));
    work(channels_.front());
    for (std::future<void>& helper : helpers) helper.get();
}

void HostStreamer::Channel::start(KernelInterface& kernel, const MessageBatch& slice,
                                  const BatchPlaces& places) {
    finish();
    const SliceLayout layout(slice, places);
    // A single message that is longer than the buffers takes the ordinary way.
    if (layout.end > kBufferBytes) {
        queue_message_hashes(kernel, slice, stream_.get());
        return;
    }

    MessageArgs args{.messages = slice.messages,
                     .message_bytes = slice.message_bytes,
                     .offsets = nullptr,
                     .min_offset = 0,
                     .max_offset = slice.max_offset,
                     .count = static_cast<std::uint32_t>(slice.count),
                     .digests = is_on_host(places.digests) ? on_card_.get() : slice.digests,
                     .padding = 0};
    if (slice.offsets != nullptr) {
        std::memcpy(&pinned_[layout.offsets_at], slice.offsets, layout.messages_at - layout.offsets_at);
        args.offsets = reinterpret_cast<const std::uint64_t*>(&on_card_[layout.offsets_at]);
    }
    if (is_on_host(places.messages)) {
        std::copy_n(slice.messages + slice.start_of(0), message_bytes_of(slice),
                    pinned_.get() + layout.messages_at);
        args.messages = on_card_.get() + layout.messages_at;
        args.min_offset = slice.start_of(0);
    }

    copy_async(on_card_.get() + layout.offsets_at, pinned_.get() + layout.offsets_at,
               layout.end - layout.offsets_at, stream_.get());
    kernel.hash_messages(slice.hash, args, stream_.get());
    copy_async(pinned_.get(), on_card_.get(), layout.offsets_at, stream_.get());
    awaited_digests_ = {slice.digests, layout.offsets_at};
}

void HostStreamer::Channel::finish() {
    const std::span<std::uint8_t> digests = std::exchange(awaited_digests_, {});
    // This call spins instead of sleeping, since a slice takes less time than waking the thread would.
    check_cuda(cudaStreamSynchronize(stream_.get()), "hashing messages");
    std::copy_n(pinned_.get(), digests.size(), digests.data());
}

}  // namespace ccminer
