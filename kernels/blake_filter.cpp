// The host's side of the BLAKE-256 filters.
#include <tuple>

#include "blake/device.h"
#include "blake/midstate.h"
#include "kernels/kernel_interface.h"

namespace ccminer {
namespace {

class BlakeFilter final : public DeviceFilter {
public:
    BlakeFilter(MessageHash hash, int rounds) : hash_(hash), rounds_(rounds) {}

    [[nodiscard]] KernelEntry<FilterArgs> entry(const KernelInterface& kernel,
                                                unsigned /*warps*/) const override {
        return kernel.blake_entry(rounds_);
    }
    [[nodiscard]] KernelEntry<ConfirmArgs> confirm_entry() const override { return blake_confirm(rounds_); }
    [[nodiscard]] MessageHash message_hash() const override { return hash_; }

    void prepare(FilterArgs& args, const Message& message, const HitTest& test,
                 cudaStream_t /*stream*/) override {
        std::ignore = test.plain_target();
        args.blake = (rounds_ == 8 ? blake_midstate<8> : blake_midstate<14>)(args.scan.header);
        // No chain pairs BLAKE with another layout, so there the filter only passes every nonce on.
        if (message.header().layout() != kBitcoinLayout) args.zero_bits = 0;
    }

private:
    MessageHash hash_;
    int rounds_;
};

}  // namespace

std::unique_ptr<DeviceFilter> make_blake_filter(MessageHash hash, int rounds) {
    return std::make_unique<BlakeFilter>(hash, rounds);
}

}  // namespace ccminer
