#include "gpu/merkle.h"

#include <mutex>
#include <utility>

#include "gpu/messages.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {

/// The card's memory for the nodes of one tree, and a stream for the copies into and out of it.
class TreeMemory {
public:
    explicit TreeMemory(std::size_t leaf_count) : leaf_count_(leaf_count) {
        const std::size_t bytes = 2 * leaf_count * kMerkleNodeBytes;
        void* memory = nullptr;
        const cudaError_t result = cudaMalloc(&memory, bytes);
        if (result == cudaErrorMemoryAllocation) {
            static_cast<void>(cudaGetLastError());  // This keeps a later call from being blamed for it.
            throw Error(
                ExitCode::initialisation,
                formatted("a tree of {} leaves needs {} on the card, and less is free; free other trees "
                          "or arrays there, or build this tree on the CPU",
                          leaf_count, size_text(bytes)));
        }
        check_cuda(result, "allocating a tree on the card");
        nodes_.reset(static_cast<std::uint8_t*>(memory));
    }

    [[nodiscard]] std::size_t leaf_count() const { return leaf_count_; }
    [[nodiscard]] std::uint8_t* node(std::size_t position) const {
        return nodes_.get() + position * kMerkleNodeBytes;
    }
    [[nodiscard]] cudaStream_t stream() const { return stream_.get(); }

private:
    std::size_t leaf_count_;
    DeviceArray<std::uint8_t> nodes_;
    Stream stream_ = make_stream();
};

/// Keeps the memory of the last destroyed tree for the next tree of that size, because allocating and freeing
/// it can take longer than hashing the tree. Any thread may use it.
class SpareTreeMemory {
public:
    /// The card must have no work left that uses the memory.
    void keep(std::unique_ptr<TreeMemory> memory) noexcept {
        const std::lock_guard lock(mutex_);
        memory_ = std::move(memory);
    }

    [[nodiscard]] std::unique_ptr<TreeMemory> take_or_allocate(std::size_t leaf_count) {
        const std::lock_guard lock(mutex_);
        if (memory_ && memory_->leaf_count() == leaf_count) return std::exchange(memory_, nullptr);
        memory_.reset();
        return std::make_unique<TreeMemory>(leaf_count);
    }

private:
    std::mutex mutex_;
    std::unique_ptr<TreeMemory> memory_;
};

namespace {

class MerkleTreeOnCard final : public MerkleTree {
public:
    MerkleTreeOnCard(int gpu_index, std::unique_ptr<TreeMemory> memory, const Hash256& root,
                     std::weak_ptr<SpareTreeMemory> spare)
        : MerkleTree(memory->leaf_count()),
          gpu_index_(gpu_index),
          memory_(std::move(memory)),
          root_(root),
          spare_(std::move(spare)) {}

    ~MerkleTreeOnCard() override {
        if (const std::shared_ptr<SpareTreeMemory> spare = spare_.lock()) spare->keep(std::move(memory_));
    }

    [[nodiscard]] const Hash256& root() const override { return root_; }

private:
    [[nodiscard]] std::vector<Hash256> nodes_at(std::span<const std::size_t> positions) const override {
        use_device(gpu_index_);
        std::vector<Hash256> nodes(positions.size());
        for (std::size_t i = 0; i < nodes.size(); ++i)
            copy_async(&nodes[i], memory_->node(positions[i]), kMerkleNodeBytes, memory_->stream());
        await_stream(memory_->stream());
        return nodes;
    }

    int gpu_index_;
    std::unique_ptr<TreeMemory> memory_;
    Hash256 root_;
    std::weak_ptr<SpareTreeMemory> spare_;  ///< the builder's, which this tree may outlive
};

/// Makes whatever is queued on `later` from now on wait for what has been queued on `earlier` so far.
void order_streams(cudaStream_t earlier, cudaStream_t later) {
    const Event reached = make_event();
    check_cuda(cudaEventRecord(reached.get(), earlier), "recording an event");
    check_cuda(cudaStreamWaitEvent(later, reached.get(), 0), "ordering two streams");
}

}  // namespace

CardTreeBuilder::CardTreeBuilder() : spare_(std::make_shared<SpareTreeMemory>()) {}

std::unique_ptr<MerkleTree> CardTreeBuilder::build(KernelInterface& kernel, const MerkleRequest& request,
                                                   cudaStream_t stream, const std::stop_token& stop) {
    std::unique_ptr<TreeMemory> memory = spare_->take_or_allocate(request.leaf_count);
    std::vector<MessageBatch> levels = merkle_levels(request, memory->node(0));

    // The tree needs its own copy of the leaves for its proofs. If the caller's are on this card already,
    // the lowest level is hashed from those, and the copy is made meanwhile on the tree's own stream.
    const bool copies_meanwhile = !levels.empty() && place_of(request.leaves) == Place::this_card;
    if (copies_meanwhile) {
        levels.front().messages = request.leaves;
        order_streams(stream, memory->stream());
    }
    copy_async(memory->node(request.leaf_count), request.leaves, request.leaf_bytes(),
               copies_meanwhile ? memory->stream() : stream);
    for (const MessageBatch& level : levels) queue_message_hashes(kernel, level, stream, stop);
    if (copies_meanwhile) order_streams(memory->stream(), stream);

    Hash256 root{};
    copy_async(&root, memory->node(1), kMerkleNodeBytes, stream);
    // A copy into pageable memory has waited for the stream already, so this call hardly spins.
    check_cuda(cudaStreamSynchronize(stream), "building a tree");
    if (stop.stop_requested()) throw Interrupted();
    return std::make_unique<MerkleTreeOnCard>(current_device(), std::move(memory), root, spare_);
}

}  // namespace ccminer
