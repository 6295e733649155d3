// Hashes a batch that lies in the host's ordinary, pageable memory.
//
// The card cannot read such memory, and one thread copies it far more slowly than the bus carries it. So
// several threads each take slices of the batch through a pinned buffer and a stream of their own. The memory
// for that is bounded, whatever the batch's size, and is kept for the next batch because pinning it takes
// milliseconds.
#pragma once

#include <vector>

#include "gpu/messages.h"

namespace ccminer {

class HostStreamer {
public:
    /// Whether the batch has pageable buffers, and messages so short that a slice holds enough to occupy the
    /// card.
    [[nodiscard]] static bool suits(const MessageBatch& batch, const BatchPlaces& places);

    /// Works on the current card, and returns when the digests are written or soon after `stop`.
    void hash(KernelInterface& kernel, const MessageBatch& batch, const BatchPlaces& places,
              const std::stop_token& stop);

private:
    /// Small enough to stay in the processor's cache between its two copies.
    static constexpr std::size_t kBufferBytes = 3 << 20;

    /// What one thread works with.
    struct Channel {
        PinnedArray<std::uint8_t> pinned = make_pinned_array<std::uint8_t>(kBufferBytes);
        DeviceArray<std::uint8_t> on_card = make_device_array<std::uint8_t>(kBufferBytes);
        Stream stream = make_stream();

        void hash(KernelInterface& kernel, const MessageBatch& slice, const BatchPlaces& places) const;
    };

    std::vector<Channel> channels_;
};

}  // namespace ccminer
