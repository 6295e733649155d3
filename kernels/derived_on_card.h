// A cached array in the card's memory. The host computes it from a source value, and computes and copies it
// again only when that value changes.
#pragma once

#include <optional>
#include <vector>

#include "kernels/cuda_resources.h"

namespace ccminer {

template <class Source, class Item>
class DerivedOnCard {
public:
    /// Returns the array's address on the card. If `source` differs from the last one, `derive(source)`
    /// computes the items. They are copied in the stream's order, so launches that are already queued still
    /// see the old ones.
    template <class Derive>
    const Item* update(Source source, const Derive& derive, cudaStream_t stream) {
        if (source_ == source) return memory_.get();
        source_.reset();
        const std::vector<Item> items = derive(source);
        if (items.size() > capacity_) {
            // Releasing the old array waits for the kernels that read it.
            memory_ = make_device_array<Item>(items.size());
            capacity_ = items.size();
        }
        // It is safe to destroy `items` before the copy has run. CUDA takes its own copy of pageable memory
        // first.
        if (!items.empty()) copy_async(memory_.get(), items.data(), items.size() * sizeof(Item), stream);
        source_ = std::move(source);
        return memory_.get();
    }

    /// Returns the source that was given to the last update().
    [[nodiscard]] const Source& source() const { return source_.value(); }

private:
    std::optional<Source> source_;
    DeviceArray<Item> memory_;
    std::size_t capacity_ = 0;
};

}  // namespace ccminer
