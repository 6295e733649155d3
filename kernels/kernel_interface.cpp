#include "kernels/kernel_interface.h"

#include <algorithm>

#include "blake/device.h"
#include "keccak/device.h"
#include "keccak/sponge.h"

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

    // The host's part is filled as if it were a scratchpad of its own.
    const std::uint32_t host_from = scratchpad_.host_from;
    const StepRange on_card{std::min(slice.fill.begin, host_from), std::min(slice.fill.end, host_from)};
    const StepRange on_host{slice.fill.begin - on_card.begin, slice.fill.end - on_card.end};
    queue(scratchpad_, on_card, {});
    queue({scratchpad_.host, scratchpad_.n, {}, scratchpad_.n, {}}, on_host, {});
    queue(scratchpad_, {}, slice.read);
}

void KernelInterface::hash_messages(MessageHash hash, const MessageArgs& batch, cudaStream_t stream) {
    const auto addresses =
        reinterpret_cast<std::uintptr_t>(batch.messages) | reinterpret_cast<std::uintptr_t>(batch.digests);
    const bool aligned = batch.offsets == nullptr && (addresses | batch.message_bytes) % 8 == 0;
    const KernelEntry<MessageArgs> entry = hash == MessageHash::blake256 ? blake_messages(14)
                                           : hash == MessageHash::blake256_8
                                               ? blake_messages(8)
                                               : keccak_messages(digest_bytes(hash), aligned);
    MessageArgs args = batch;
    args.padding =
        hash == MessageHash::sha3_256 || hash == MessageHash::sha3_512 ? kSha3Padding : kKeccakPadding;
    // One warp for each scheduler, or as many as the kernel's registers allow.
    const unsigned warps =
        std::min(kSchedulers, attributes_of(symbol_of(entry)).maxThreadsPerBlock / kWarpSize);
    launch_kernel(entry, {geometry_for(args.count, warps), stream}, args);
}

}  // namespace ccminer
