// What each hash function runs on a card.
#pragma once

#include <memory>

#include "core/hit_test.h"
#include "core/message.h"
#include "core/pow.h"
#include "device/filter_args.h"
#include "kernels/cuda_resources.h"
#include "pow/message_hash.h"

namespace ccminer {

class KernelInterface;

/// The host's side of one function of the filter family: which kernels it runs, and what they are given.
class DeviceFilter {
public:
    virtual ~DeviceFilter() = default;

    /// The letter's best form of the filter for blocks of so many warps.
    [[nodiscard]] virtual KernelEntry<FilterArgs> entry(const KernelInterface& kernel,
                                                        unsigned warps) const = 0;
    [[nodiscard]] virtual KernelEntry<ConfirmArgs> confirm_entry() const = 0;
    /// The function as a hash of whole messages, to be repeated PowFunction::hashes times.
    [[nodiscard]] virtual MessageHash message_hash() const = 0;

    /// A thread takes at most so many nonces at a time, and a range may be widened by so many at its ends.
    struct Granularity {
        std::uint64_t nonces_per_thread = 1;
        std::uint64_t widening = 0;
    };
    [[nodiscard]] virtual Granularity granularity() const { return {}; }

    /// Completes `args`, which has its target and header. Whatever must lie in card memory is copied there in
    /// the stream's order, and stays until the next call. Throws UsageError if the function cannot take the
    /// task.
    virtual void prepare(FilterArgs& args, const Message& message, const HitTest& test,
                         cudaStream_t stream) = 0;
};

/// For a function of the filter family.
[[nodiscard]] std::unique_ptr<DeviceFilter> make_device_filter(HashFunction function);

/// The families of filters, for the table's rows.
[[nodiscard]] std::unique_ptr<DeviceFilter> make_keccak_filter(MessageHash hash, std::uint8_t padding,
                                                               unsigned hashes);
[[nodiscard]] std::unique_ptr<DeviceFilter> make_blake_filter(MessageHash hash, int rounds);

}  // namespace ccminer
