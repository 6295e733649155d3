// The host's side of the Keccak filters.
#include <algorithm>
#include <optional>

#include "keccak/device.h"
#include "keccak/plan.h"
#include "kernels/kernel_interface.h"

namespace ccminer {
namespace {

/// Card memory that grows as needed.
template <class T>
class CardCopy {
public:
    /// The copy has left `items` when this returns, since they are not in pinned memory.
    const T* assign(std::span<const T> items, cudaStream_t stream) {
        if (items.size() > capacity_) {
            memory_ = make_device_array<T>(items.size());  // releasing the old array waits for its readers
            capacity_ = items.size();
        }
        if (!items.empty()) copy_async(memory_.get(), items.data(), items.size_bytes(), stream);
        return memory_.get();
    }

private:
    DeviceArray<T> memory_;
    std::size_t capacity_ = 0;
};

class KeccakFilter final : public DeviceFilter {
public:
    KeccakFilter(MessageHash hash, KeccakRecipe recipe) : hash_(hash), recipe_(recipe) {}

    [[nodiscard]] KernelEntry<FilterArgs> entry(const KernelInterface& kernel,
                                                unsigned warps) const override {
        return kernel.keccak_entry(warps);
    }
    [[nodiscard]] KernelEntry<ConfirmArgs> confirm_entry() const override { return keccak_confirm(); }
    [[nodiscard]] MessageHash message_hash() const override { return hash_; }
    /// Sixteen threads share a run.
    [[nodiscard]] Granularity granularity() const override { return {kRunNonces / 16, 1 << kRunBitsEnd}; }

    void prepare(FilterArgs& args, const Message& message, const HitTest& test,
                 cudaStream_t stream) override {
        const KeccakSearch search = plan_search(recipe_, message, test);
        if (message != uploaded_) upload(message, search, stream);
        args.keccak = args_;
        args.keccak.search = search;
        args.keccak.search.passes = args_.search.passes;
        args.keccak.is_big_endian = test.order == ByteOrder::big_endian;
    }

private:
    void upload(const Message& message, const KeccakSearch& search, cudaStream_t stream) {
        uploaded_.reset();
        const std::vector<KeccakPass> passes = plan_passes(recipe_, message);
        std::vector<SlicedPass> sliced_passes(passes.size() - 1);  // the last is the test, and has no block
        std::transform(passes.begin(), passes.end() - 1, sliced_passes.begin(), spread_pass);
        std::vector<SlicedTables> tables(1);
        args_.shape = plan_runs(search);
        fill_sliced_tables(tables[0], search, args_.shape);

        args_.pass_count = static_cast<std::uint32_t>(passes.size());
        args_.search.passes = passes_.assign(passes, stream);
        args_.sliced_passes = sliced_passes_.assign(sliced_passes, stream);
        args_.tables = tables_.assign(tables, stream);
        uploaded_ = message;
    }

    MessageHash hash_;
    KeccakRecipe recipe_;
    std::optional<Message> uploaded_;
    KeccakArgs args_{};  ///< the parts that follow from that message alone
    CardCopy<KeccakPass> passes_;
    CardCopy<SlicedPass> sliced_passes_;
    CardCopy<SlicedTables> tables_;
};

}  // namespace

std::unique_ptr<DeviceFilter> make_keccak_filter(MessageHash hash, std::uint8_t padding, unsigned hashes) {
    return std::make_unique<KeccakFilter>(hash, KeccakRecipe{padding, hashes});
}

}  // namespace ccminer
