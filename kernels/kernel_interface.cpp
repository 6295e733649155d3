#include "kernels/kernel_interface.h"

#include <algorithm>

#include "kernels/batches.h"

namespace ccminer {

KernelEntry<RomixArgs> KernelInterface::romix_for(const Pow& pow, const Geometry& geometry,
                                                  std::uint32_t gap) const {
    const std::uint64_t schedulers = std::uint64_t{launcher_.multiprocessors()} * kSchedulers;
    return romix_entry({pow.function, gap, geometry.total_warps() <= schedulers, pow.n});
}

KernelFit KernelInterface::inspect_romix(const Pow& pow, const Geometry& geometry, std::uint32_t gap) const {
    return launcher_.fit_of(romix_for(pow, geometry, gap), geometry.warps);
}

void KernelInterface::set_scratchbuf_constants(const Pow& pow, std::uint32_t gap, void* memory,
                                               const HostPart& host) {
    scrypt_ = pow.function;
    const std::uint32_t host_from = pow.n - host.steps;
    scratchpad_ = {RowStore::for_steps(host_from, gap, memory), pow.n, scratchpad_.texture, host_from,
                   RowStore::for_steps(host.steps, host.gap, host.memory)};
}

std::uint32_t* KernelInterface::step_counters(const Geometry& geometry) {
    const std::uint64_t hashes = geometry.threads() / threads_per_wu();
    if (traits_.is_staggered && hashes > counted_hashes_) {
        steps_read_ = make_device_array<std::uint32_t>(hashes);
        counted_hashes_ = hashes;
    }
    return steps_read_.get();
}

void KernelInterface::run_kernel(const Launch& launch, const RomixSlice& slice) {
    const KernelEntry<RomixArgs> entry =
        romix_for({scrypt_, scratchpad_.n}, launch.geometry, scratchpad_.gap);
    const auto queue = [&](const Scratchpad& scratchpad, StepRange fill, StepRange read) {
        if (fill.size() == 0 && read.size() == 0) return;
        launcher_.queue(
            entry, launch,
            RomixArgs{scratchpad, slice.rows, slice.hashes, fill, read, step_counters(launch.geometry)});
    };

    // The rows in the host's memory are filled as if they were a separate scratchpad, with steps from 0.
    const std::uint32_t host_from = scratchpad_.host_from;
    const StepRange on_card{std::min(slice.fill.begin, host_from), std::min(slice.fill.end, host_from)};
    const StepRange on_host{slice.fill.begin - on_card.begin, slice.fill.end - on_card.end};
    queue(scratchpad_, on_card, {});
    queue({scratchpad_.host, scratchpad_.n, {}, scratchpad_.n, {}}, on_host, {});
    queue(scratchpad_, {}, slice.read);
}

void KernelInterface::hash_messages(MessageHash hash, const MessageArgs& batch, cudaStream_t stream) {
    queue_plain_batch(hash, batch, stream);
}

}  // namespace ccminer
