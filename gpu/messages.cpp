#include "gpu/messages.h"

#include <algorithm>

#include "device/message_args.h"
#include "gpu/gpu.h"
#include "keccak/sponge.h"
#include "kernels/launch.h"

namespace ccminer {
namespace {

/// Bounds the memory taken for staging.
constexpr std::uint64_t kChunkBytes = std::uint64_t{256} << 20;

bool is_on_this_card(const void* pointer) {
    cudaPointerAttributes attributes{};
    check_cuda(cudaPointerGetAttributes(&attributes, pointer), "locating a buffer");
    return attributes.type == cudaMemoryTypeDevice && attributes.device == current_device();
}

/// Card memory that is released once the stream has done what was queued so far.
class Staging {
public:
    Staging(std::uint64_t bytes, cudaStream_t stream) : stream_(stream) {
        if (bytes != 0) check_cuda(cudaMallocAsync(&memory_, bytes, stream), "allocating a staging buffer");
    }
    ~Staging() {
        if (memory_ != nullptr)
            log_cuda_failure(cudaFreeAsync(memory_, stream_), "releasing a staging buffer");
    }
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

    /// Null if it has no bytes.
    [[nodiscard]] std::uint8_t* get() const { return static_cast<std::uint8_t*>(memory_); }

private:
    cudaStream_t stream_;
    void* memory_ = nullptr;
};

void launch_messages(MessageHash hash, MessageArgs args, cudaStream_t stream) {
    const auto addresses =
        reinterpret_cast<std::uintptr_t>(args.messages) | reinterpret_cast<std::uintptr_t>(args.digests);
    const bool aligned = (addresses | args.message_bytes) % 8 == 0;
    const KernelEntry<MessageArgs> entry = hash == MessageHash::blake256 ? blake_messages(14)
                                           : hash == MessageHash::blake256_8
                                               ? blake_messages(8)
                                               : keccak_messages(digest_bytes(hash), aligned);
    args.padding =
        hash == MessageHash::sha3_256 || hash == MessageHash::sha3_512 ? kSha3Padding : kKeccakPadding;
    // One warp for each scheduler, or as many as the kernel's registers allow.
    const unsigned warps = std::min(kSchedulers, attributes_of(entry).maxThreadsPerBlock / kWarpSize);
    launch_kernel(entry, {geometry_for(args.count, warps), stream}, args);
}

}  // namespace

void queue_message_hashes(const MessageBatch& batch, cudaStream_t stream) {
    if (batch.count == 0) return;
    const std::uint64_t in_bytes = batch.message_bytes;
    const std::uint64_t out_bytes = digest_bytes(batch.hash);
    const std::uint64_t staged_in = in_bytes == 0 || is_on_this_card(batch.messages) ? 0 : in_bytes;
    const std::uint64_t staged_out = is_on_this_card(batch.digests) ? 0 : out_bytes;
    const std::uint64_t chunk =
        std::clamp<std::uint64_t>(kChunkBytes / (staged_in + staged_out + 1), 1, batch.count);
    const Staging messages(chunk * staged_in, stream);
    const Staging digests(chunk * staged_out, stream);

    for (std::uint64_t first = 0; first < batch.count; first += chunk) {
        const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(chunk, batch.count - first));
        const std::uint8_t* const from = batch.messages + first * in_bytes;
        std::uint8_t* const to = batch.digests + first * out_bytes;
        if (staged_in != 0) copy_async(messages.get(), from, count * in_bytes, stream);
        launch_messages(batch.hash,
                        {staged_in != 0 ? messages.get() : from, in_bytes, count,
                         staged_out != 0 ? digests.get() : to, 0},
                        stream);
        if (staged_out != 0) copy_async(to, digests.get(), count * out_bytes, stream);
    }
}

void hash_messages_on_gpu(const GpuInfo& gpu, const MessageBatch& batch, void* stream, bool wait) {
    use_device(gpu.index);
    queue_message_hashes(batch, static_cast<cudaStream_t>(stream));
    if (wait) await_stream(static_cast<cudaStream_t>(stream));
}

}  // namespace ccminer
