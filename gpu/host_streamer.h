// Hashes a batch that lies in the host's ordinary, pageable memory.
//
// The card cannot read such memory, and one thread copies it far more slowly than the PCIe bus could carry
// it. So several threads each pass slices of the batch through pinned buffers and streams of their own. Those
// buffers have a fixed size, whatever the batch's size. They are kept for the next batch, because pinning
// them takes milliseconds.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "gpu/messages.h"

namespace ccminer {

class HostStreamer {
public:
    /// Returns whether the batch should be streamed: its messages or digests are pageable, and its messages
    /// are so short that a slice holds enough of them to occupy the card. The batch must not be empty.
    [[nodiscard]] static bool suits(const MessageBatch& batch, const BatchPlaces& places);

    /// Hashes the batch on the current card. It returns when all digests are written, or soon after `stop`.
    /// After an exception the streamer must not be used again, since a channel may still point into the
    /// batch.
    void hash(KernelInterface& kernel, const MessageBatch& batch, const BatchPlaces& places,
              const std::stop_token& stop);

private:
    /// With smaller buffers, the driver calls for each slice lower the rate.
    static constexpr std::size_t kBufferBytes = 3 << 20;

    /// Takes one slice at a time to the card and back. Each thread has two channels, and fills one while the
    /// card works on the other.
    class Channel {
    public:
        /// Finishes the channel's previous slice, and then queues this one.
        void start(KernelInterface& kernel, const MessageBatch& slice, const BatchPlaces& places);
        /// Waits for the slice, if there is one, and writes its digests.
        void finish();

    private:
        PinnedArray<std::uint8_t> pinned_ = make_pinned_array<std::uint8_t>(kBufferBytes);
        DeviceArray<std::uint8_t> on_card_ = make_device_array<std::uint8_t>(kBufferBytes);
        Stream stream_ = make_stream();
        /// The part of the caller's digests that finish() has to write.
        std::span<std::uint8_t> awaited_digests_;
    };

    std::vector<std::array<Channel, 2>> channels_;
};

}  // namespace ccminer
