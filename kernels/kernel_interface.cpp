#include "kernels/kernel_interface.h"

#include <algorithm>

namespace ccminer {

HeaderWords words_of(const Header& header) {
    HeaderWords words{};
    words.count = static_cast<std::uint32_t>(header.size() / 4);
    for (std::size_t i = 0; i < words.count; ++i) words.word[i] = load_le32(&header.bytes()[4 * i]);
    return words;
}

ScanArgs scan_args(const Header& header, const Target& target, NonceRange nonces) {
    ScanArgs args{words_of(header), {}, nonces.first, static_cast<std::uint32_t>(nonces.count), {}};
    std::copy(target.words.begin(), target.words.end(), args.target.word);
    return args;
}

KernelInterface::KernelInterface(const KernelTraits& traits)
    : traits_(traits),
      device_(current_device()),
      multiprocessors_(device_attribute(cudaDevAttrMultiProcessorCount, device_)),
      max_shared_bytes_(device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin, device_)),
      has_unified_l1_(device_attribute(cudaDevAttrComputeCapabilityMajor, device_) >= 7) {}

// Workers on one card share a kernel's attributes, so none of these depends on the geometry.
template <class Args>
void KernelInterface::configure(const KernelEntry<Args>& entry) const {
    if (!has_unified_l1_) {
        check_cuda(cudaFuncSetCacheConfig(symbol_of(entry), cache_config()),
                   "setting a kernel's cache preference");
        return;
    }
    check_cuda(cudaFuncSetAttribute(symbol_of(entry), cudaFuncAttributePreferredSharedMemoryCarveout,
                                    shared_mem_config()),
               "setting a kernel's shared-memory carve-out");
    check_cuda(cudaFuncSetAttribute(symbol_of(entry), cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    static_cast<int>(max_shared_bytes_)),
               "raising a kernel's shared-memory limit");
}

template <class Args>
KernelFit KernelInterface::fit_of(const KernelEntry<Args>& entry, unsigned warps) const {
    const cudaFuncAttributes attributes = attributes_of(entry);
    const auto threads = static_cast<int>(warps * kWarpSize);
    // Code that was compiled for an older card lacks the letter's instructions.
    const bool has_code = attributes.ptxVersion >= 10 * get_major_version() + get_minor_version();
    int resident = 0;
    if (has_code && warps <= max_warps_per_block() && threads <= attributes.maxThreadsPerBlock &&
        entry.shared_bytes(warps) <= max_shared_bytes_) {
        configure(entry);
        check_cuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, symbol_of(entry), threads,
                                                                 entry.shared_bytes(warps)),
                   "computing a kernel's occupancy");
    }
    return {static_cast<unsigned>(attributes.numRegs), entry.shared_bytes(warps), attributes.localSizeBytes,
            static_cast<unsigned>(resident)};
}

KernelEntry<RomixArgs> KernelInterface::romix_for(const Pow& pow, const Geometry& geometry,
                                                  std::uint32_t gap) const {
    const std::uint64_t schedulers = std::uint64_t{multiprocessors_} * kSchedulers;
    return romix_entry({pow.function, gap, geometry.total_warps() <= schedulers, pow.n});
}

KernelFit KernelInterface::inspect(const Pow& pow, const Geometry& geometry, std::uint32_t gap) const {
    if (pow.is_scrypt()) return fit_of(romix_for(pow, geometry, gap), geometry.warps);
    return fit_of(make_device_filter(pow.function)->entry(*this, geometry.warps), geometry.warps);
}

void KernelInterface::set_scratchbuf_constants(const Pow& pow, std::uint32_t gap, void* memory,
                                               const HostPart& host) {
    scrypt_ = pow.function;
    const std::uint32_t host_from = pow.n - host.steps;
    scratchpad_ = {RowStore::for_steps(host_from, gap, memory),
                   pow.n,
                   {},
                   host_from,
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
    configure(entry);
    scratchpad_.texture = texture_ ? texture_->view() : ScratchpadTexture{};
    const auto queue = [&](const Scratchpad& scratchpad, StepRange fill, StepRange read) {
        if (fill.size() == 0 && read.size() == 0) return;
        launch_kernel(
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

bool KernelInterface::bindtexture_1D(void* memory, std::uint64_t bytes) {
    texture_ = traits_.reads_textures ? Texture::bind(TextureMode::linear, memory, bytes) : nullptr;
    return texture_ != nullptr;
}

bool KernelInterface::bindtexture_2D(void* memory, std::uint64_t bytes) {
    texture_ = traits_.reads_textures ? Texture::bind(TextureMode::pitched, memory, bytes) : nullptr;
    return texture_ != nullptr;
}

void KernelInterface::prepare_filter(HashFunction function, const Message& message, const HitTest& test) {
    if (function != filtered_) filter_ = make_device_filter(function);
    filtered_ = function;
    message_ = message;
    test_ = test;
}

void KernelInterface::run_filter(const Launch& launch, NonceRange nonces, const NonceList& candidates) {
    const int zeros = std::min(test_.target.leading_zero_bits(), 64);
    filter_args_.zero_bits = zeros == 0 ? 0 : ~std::uint64_t{0} << (64 - zeros);
    filter_args_.scan = scan_args(message_.is_header() ? message_.header() : Header(), test_.target, nonces);
    filter_args_.scan.found = candidates;
    filter_->prepare(filter_args_, message_, test_, launch.stream);

    const KernelEntry<FilterArgs> entry = filter_->entry(*this, launch.geometry.warps);
    configure(entry);
    if (nonces.count > 0) launch_kernel(entry, launch, filter_args_);
}

void KernelInterface::confirm_candidates(cudaStream_t stream, const NonceList& candidates,
                                         const NonceList& hits) {
    constexpr Geometry kFewThreads{64, 2};
    ConfirmArgs args{filter_args_, candidates};
    args.filter.scan.found = hits;
    launch_kernel(filter_->confirm_entry(), {kFewThreads, stream}, args);
}

void KernelInterface::prepare_keccak256(const Header& header, const Target& target) {
    prepare_filter(HashFunction::keccak256, header, target);
}

void KernelInterface::do_keccak256(const Launch& launch, NonceRange nonces, const NonceList& candidates) {
    run_filter(launch, nonces, candidates);
}

void KernelInterface::prepare_blake256(const Header& header, const Target& target, int rounds) {
    prepare_filter(rounds == 8 ? HashFunction::blake256_8 : HashFunction::blake256_14, header, target);
}

void KernelInterface::do_blake256(const Launch& launch, NonceRange nonces, const NonceList& candidates) {
    run_filter(launch, nonces, candidates);
}

}  // namespace ccminer
