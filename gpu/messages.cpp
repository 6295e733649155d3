#include "gpu/messages.h"

#include <algorithm>

#include "util/error.h"

namespace ccminer {
namespace {

/// A batch goes through the card in slices, which limits the memory for staging. A single message may be
/// longer.
constexpr std::uint64_t kSliceBytes = std::uint64_t{128} << 20;
constexpr std::uint64_t kSliceMessages = 1 << 21;
/// Nothing is staged for a batch that lies on the card, and fewer launches are faster.
constexpr std::uint64_t kSliceMessagesOnCard = 1 << 24;

/// Gives a kernel access to a buffer. If the buffer is not in this card's memory, it allocates a staging
/// buffer there. That is released in stream order, after the work that was queued before the destructor.
template <class T>
class OnCard {
public:
    OnCard(T* buffer, Place place, std::uint64_t count, cudaStream_t stream)
        : buffer_(buffer), bytes_(count * sizeof(T)), stream_(stream) {
        if (place == Place::this_card || bytes_ == 0) return;
        has_pools_ = device_attribute(cudaDevAttrMemoryPoolsSupported, current_device()) != 0;
        check_cuda(has_pools_ ? cudaMallocAsync(&staging_, bytes_, stream) : cudaMalloc(&staging_, bytes_),
                   "allocating a staging buffer");
    }

    ~OnCard() {
        if (staging_ == nullptr) return;
        // Without memory pools, as on Maxwell, memory cannot be freed in stream order.
        if (!has_pools_) log_cuda_failure(cudaStreamSynchronize(stream_), "waiting for a stream");
        log_cuda_failure(has_pools_ ? cudaFreeAsync(staging_, stream_) : cudaFree(staging_),
                         "releasing a staging buffer");
    }

    OnCard(const OnCard&) = delete;
    OnCard& operator=(const OnCard&) = delete;

    [[nodiscard]] T* get() const { return staging_ != nullptr ? static_cast<T*>(staging_) : buffer_; }

    void upload() const {
        if (staging_ != nullptr) copy_async(staging_, buffer_, bytes_, stream_);
    }
    void download() const {
        if (staging_ != nullptr) copy_async(buffer_, staging_, bytes_, stream_);
    }

private:
    T* buffer_;
    std::uint64_t bytes_;
    cudaStream_t stream_;
    void* staging_ = nullptr;
    bool has_pools_ = false;
};

void queue_slice(KernelInterface& kernel, const MessageBatch& slice, const BatchPlaces& places,
                 cudaStream_t stream) {
    const bool in_place = places.messages == Place::this_card;
    const std::uint64_t start = in_place ? 0 : slice.start_of(0);
    const std::uint64_t end = in_place ? slice.max_offset : slice.start_of(slice.count);
    const OnCard messages(slice.messages + start, places.messages, end - start, stream);
    const OnCard offsets(slice.offsets, places.offsets, slice.offsets != nullptr ? slice.count + 1 : 0,
                         stream);
    const OnCard digests(slice.digests, places.digests, slice.count * digest_bytes(slice.hash), stream);

    messages.upload();
    offsets.upload();
    kernel.hash_messages(slice.hash,
                         {.messages = messages.get(),
                          .message_bytes = slice.message_bytes,
                          .offsets = offsets.get(),
                          .min_offset = start,
                          .max_offset = end,
                          .count = static_cast<std::uint32_t>(slice.count),
                          .digests = digests.get(),
                          .padding = 0},
                         stream);
    digests.download();
}

}  // namespace

Place place_of(const void* pointer) {
    if (pointer == nullptr) return Place::pinned;
    cudaPointerAttributes attributes{};
    check_cuda(cudaPointerGetAttributes(&attributes, pointer), "locating a buffer");
    if (attributes.type == cudaMemoryTypeUnregistered) return Place::pageable;
    if (attributes.type != cudaMemoryTypeDevice) return Place::pinned;
    return attributes.device == current_device() ? Place::this_card : Place::other_card;
}

BatchPlaces locate(const MessageBatch& batch) {
    const BatchPlaces places{place_of(batch.messages), place_of(batch.offsets), place_of(batch.digests)};
    if (is_on_host(places.offsets)) {
        batch.check_offsets();
    } else if (places.offsets != Place::this_card || places.messages != Place::this_card) {
        throw UsageError("offsets must be in host memory, or else on the context's GPU with their messages");
    }
    return places;
}

void queue_message_hashes(KernelInterface& kernel, const MessageBatch& batch, cudaStream_t stream,
                          const std::stop_token& stop) {
    if (batch.count == 0) return;
    const BatchPlaces places = locate(batch);
    const bool is_in_place = places.messages == Place::this_card && places.digests == Place::this_card;
    const std::uint64_t most = is_in_place ? kSliceMessagesOnCard : kSliceMessages;
    for (std::size_t first = 0; first < batch.count && !stop.stop_requested();) {
        MessageBatch slice = batch.slice(first, std::min<std::uint64_t>(most, batch.count - first));
        while (places.messages != Place::this_card && slice.count > 1 &&
               slice.start_of(slice.count) - slice.start_of(0) > kSliceBytes) {
            slice.count /= 2;
        }
        queue_slice(kernel, slice, places, stream);
        first += slice.count;
    }
}

}  // namespace ccminer
