// The library's batches and Merkle trees on a card.
#include <algorithm>

#include "gpu/gpu.h"
#include "gpu/host_streamer.h"
#include "gpu/merkle.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// The longest message for a card that drives a display. One thread hashes each message, at some tens of
/// megabytes a second, and a display's watchdog ends a launch after about two seconds.
constexpr std::uint64_t kLongestMessageOnDisplay = 8 << 20;

void refuse_what_would_outlast_the_display(const MessageBatch& batch, cudaStream_t stream) {
    std::uint64_t longest = batch.message_bytes;
    if (batch.offsets != nullptr && batch.max_offset > kLongestMessageOnDisplay) {
        std::vector<std::uint64_t> offsets(batch.count + 1);
        copy_async(offsets.data(), batch.offsets, offsets.size() * sizeof(offsets[0]), stream);
        await_stream(stream);
        for (std::size_t i = 0; i < batch.count; ++i) {
            if (offsets[i] <= offsets[i + 1] && offsets[i + 1] <= batch.max_offset)
                longest = std::max(longest, offsets[i + 1] - offsets[i]);
        }
    }
    if (longest <= kLongestMessageOnDisplay) return;
    throw UsageError(formatted(
        "this card drives a display, which a message of {} would freeze; hash messages longer than {} "
        "on the CPU, which is also faster for them",
        size_text(longest), size_text(kLongestMessageOnDisplay)));
}

class CudaHasher final : public GpuHasher {
public:
    CudaHasher(GpuInfo gpu, const KernelTraits& letter)
        : gpu_(std::move(gpu)), kernel_(make_kernel(letter)) {}

    void hash(const MessageBatch& batch, void* cuda_stream, bool wait, const std::stop_token& stop) override {
        if (batch.count == 0) return;
        auto* const stream = static_cast<cudaStream_t>(cuda_stream);
        use_device(gpu_.index);
        if (gpu_.drives_display) refuse_what_would_outlast_the_display(batch, stream);

        const BatchPlaces places = locate(batch);
        if (HostStreamer::suits(batch, places)) {
            await_stream(stream);
            streamer_.hash(*kernel_, batch, places, stop);
        } else {
            queue_message_hashes(*kernel_, batch, stream, stop);
            // A cancelled call leaves nothing queued, so that its caller may free the buffers.
            if (!wait && !stop.stop_requested()) return;
            await_stream(stream);
        }
        if (stop.stop_requested()) throw Interrupted();
    }

    std::unique_ptr<MerkleTree> build_tree(const MerkleRequest& request, void* cuda_stream,
                                           const std::stop_token& stop) override {
        request.check();
        auto* const stream = static_cast<cudaStream_t>(cuda_stream);
        use_device(gpu_.index);
        if (request.layout == MerkleLayout::binary) return trees_.build(*kernel_, request, stream, stop);

        // OpenZeppelin's layout sorts its leaves and its pairs, so that tree is kept on the host.
        MerkleRequest on_host = request;
        Bytes fetched_leaves;
        if (!is_on_host(place_of(request.leaves))) {
            fetched_leaves.resize(request.leaf_bytes());
            copy_async(fetched_leaves.data(), request.leaves, fetched_leaves.size(), stream);
            on_host.leaves = fetched_leaves.data();
        }
        await_stream(stream);  // The stream may still be writing leaves in host memory, too.
        return build_merkle_tree_on_host(
            on_host, [&](const MessageBatch& batch) { hash(batch, stream, true, stop); }, stop);
    }

private:
    GpuInfo gpu_;
    std::unique_ptr<KernelInterface> kernel_;
    HostStreamer streamer_;
    CardTreeBuilder trees_;
};

}  // namespace

std::unique_ptr<GpuHasher> make_gpu_hasher(const GpuInfo& gpu, std::optional<char> letter) {
    const KernelTraits& kernel = select_kernel(letter, gpu.capability, {HashFunction::keccak256});
    use_device(gpu.index);
    return std::make_unique<CudaHasher>(gpu, kernel);
}

}  // namespace ccminer
