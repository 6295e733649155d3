// An array in card memory that the host derives from some source, and makes again only when that changes.
#pragma once

#include <optional>
#include <vector>

#include "kernels/cuda_resources.h"

namespace ccminer {

template <class Source, class Item>
class DerivedOnCard {
public:
    /// Returns where the array lies. If the source is new, `derive(source)` makes the items, and they are
    /// copied in the stream's order, so launches that are already queued still see the old ones.
    template <class Derive>
    const Item* update(Source source, const Derive& derive, cudaStream_t stream) {
        if (source_ == source) return memory_.get();
        source_.reset();
        const std::vector<Item> items = derive(source);
        if (items.size() > capacity_) {
            memory_ =
                make_device_array<Item>(items.size());  // Releasing the old array waits for its readers.
            capacity_ = items.size();
        }
        // The items may go at once, since CUDA stages memory that is not pinned before it returns.
        if (!items.empty()) copy_async(memory_.get(), items.data(), items.size() * sizeof(Item), stream);
        source_ = std::move(source);
        return memory_.get();
    }

    /// The source of the last update().
    [[nodiscard]] const Source& source() const { return source_.value(); }

private:
    std::optional<Source> source_;
    DeviceArray<Item> memory_;
    std::size_t capacity_ = 0;
};

}  // namespace ccminer
