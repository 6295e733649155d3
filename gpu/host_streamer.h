// Hashes a batch that lies in the host's ordinary, pageable memory.
//
// The card cannot read such memory, and one thread copies it far more slowly than the bus carries it. So
// several threads each take slices of the batch through pinned buffers and streams of their own. The memory
// for that is bounded, whatever the batch's size, and is kept for the next batch because pinning it takes
// milliseconds.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "gpu/messages.h"

namespace ccminer {

class HostStreamer {
public:
    /// Whether the batch has pageable buffers, and messages so short that a slice holds enough to occupy the
    /// card.
    [[nodiscard]] static bool suits(const MessageBatch& batch, const BatchPlaces& places);

    /// Works on the current card, and returns when the digests are written or soon after `stop`. After an
    /// exception the streamer must not be used again.
    void hash(KernelInterface& kernel, const MessageBatch& batch, const BatchPlaces& places,
              const std::stop_token& stop);

private:
    /// Smaller buffers lose to the cost of each slice's calls into the driver.
    static constexpr std::size_t kBufferBytes = 3 << 20;

    /// The way of one slice to the card and back. Each thread has two, and fills one while the card works on
    /// the other.
    class Channel {
    public:
        /// Finishes the channel's last slice first.
        void start(KernelInterface& kernel, const MessageBatch& slice, const BatchPlaces& places);
        /// Waits for the slice, if there is one, and writes its digests.
        void finish();

    private:
        PinnedArray<std::uint8_t> pinned_ = make_pinned_array<std::uint8_t>(kBufferBytes);
        DeviceArray<std::uint8_t> on_card_ = make_device_array<std::uint8_t>(kBufferBytes);
        Stream stream_ = make_stream();
        std::span<std::uint8_t> awaited_digests_;  ///< the caller's, which are still to be written
    };

    std::vector<std::array<Channel, 2>> channels_;
};

}  // namespace ccminer
