#include "gpu/messages.h"

#include <algorithm>

#include "gpu/gpu.h"
#include "util/error.h"

namespace ccminer {
namespace {

/// A batch goes through the card in slices, which bound the memory for staging. One message may be longer.
constexpr std::uint64_t kSliceBytes = std::uint64_t{128} << 20;
constexpr std::uint64_t kSliceMessages = 1 << 21;

enum class Place { host, this_card, other_card };

Place place_of(const void* pointer) {
    if (pointer == nullptr) return Place::host;
    cudaPointerAttributes attributes{};
    check_cuda(cudaPointerGetAttributes(&attributes, pointer), "locating a buffer");
    if (attributes.type != cudaMemoryTypeDevice) return Place::host;
    return attributes.device == current_device() ? Place::this_card : Place::other_card;
}

/// A buffer as the card sees it: the buffer itself if it is there, or else card memory that stands in for it
/// until the stream has done what was queued so far.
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

struct Places {
    Place messages;
    Place offsets;
    Place digests;
};

void queue_slice(KernelInterface& kernel, const MessageBatch& slice, const Places& places,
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

void queue_message_hashes(KernelInterface& kernel, const MessageBatch& batch, cudaStream_t stream,
                          const std::stop_token& stop) {
    if (batch.count == 0) return;
    const Places places{place_of(batch.messages), place_of(batch.offsets), place_of(batch.digests)};
    if (places.offsets == Place::host) {
        batch.check_offsets();
    } else if (places.offsets != Place::this_card || places.messages != Place::this_card) {
        throw UsageError("offsets must be in host memory, or else on the context's GPU with their messages");
    }

    for (std::size_t first = 0; first < batch.count && !stop.stop_requested();) {
        MessageBatch slice = batch.slice(first, std::min<std::uint64_t>(kSliceMessages, batch.count - first));
        while (places.messages != Place::this_card && slice.count > 1 &&
               slice.start_of(slice.count) - slice.start_of(0) > kSliceBytes) {
            slice.count /= 2;
        }
        queue_slice(kernel, slice, places, stream);
        first += slice.count;
    }
}

void hash_messages_on_gpu(const GpuInfo& gpu, const MessageBatch& batch, void* stream, bool wait,
                          const std::stop_token& stop) {
    use_device(gpu.index);
    const auto kernel = make_kernel(select_kernel(std::nullopt, gpu.capability, {HashFunction::keccak256}));
    queue_message_hashes(*kernel, batch, static_cast<cudaStream_t>(stream), stop);
    // A cancelled call leaves nothing queued, so that its caller may free the buffers.
    const bool stopped = stop.stop_requested();
    if (wait || stopped) await_stream(static_cast<cudaStream_t>(stream));
    if (stopped) throw Interrupted();
}

}  // namespace ccminer
