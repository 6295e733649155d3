// What every kernel letter offers.
//
// cudaminer's class of this name made run_kernel, bindtexture_1D, do_keccak256 and the rest virtual, and each
// subclass repeated the launching, the texture binding and the error checks around its own kernels. Here
// those names are not virtual, because they are the same for every letter: what differs is a row of facts in
// kernel_rows.h and the choice of kernels. A subclass makes only that choice, in the three functions that end
// in _entry, and so cannot get a launch or a check wrong.
#pragma once

#include <memory>

#include "kernels/functions.h"
#include "kernels/launch.h"
#include "kernels/texture.h"
#include "salsa/romix_args.h"

namespace ccminer {

/// What decides between a letter's ROMix kernels.
struct RomixNeeds {
    HashFunction function;
    std::uint32_t gap;
    bool one_warp_a_scheduler;  ///< or fewer, so that nothing else can run while a warp waits for memory
    std::uint32_t n = 0;

    /// The folded kernels' offsets have 32 bits, which reach 256 GiB for a warp.
    [[nodiscard]] bool may_fold() const { return gap == kFoldedGap && n < 1U << 27; }

    /// Whether a hash had better idle for a turn while its row arrives. From `wide_gap` on, that costs the
    /// kernel less than the waiting that other warps leave.
    [[nodiscard]] bool may_sit_out(std::uint32_t wide_gap) const {
        return gap >= wide_gap || (gap > 1 && one_warp_a_scheduler);
    }
};

/// The part of a scratchpad that lies in pinned memory: the rows of the first phase's last `steps` steps.
struct HostPart {
    void* memory = nullptr;
    std::uint32_t steps = 0;
    std::uint32_t gap = 1;
};

/// Some steps of ROMix, for the first `hashes` hashes of the grid. The slices of a phase follow each other
/// from step 0. Between those of the second, a hash may be a little ahead or behind; after the last it is
/// not.
struct RomixSlice {
    Row* rows = nullptr;
    std::uint32_t hashes = 0;
    StepRange fill{};
    StepRange read{};
};

/// The compiled kernel's needs for one block size on the current card.
struct KernelFit {
    unsigned registers = 0;
    std::uint64_t shared_bytes = 0;
    std::uint64_t local_bytes = 0;
    unsigned resident_blocks = 0;  ///< on each multiprocessor; 0 if the block cannot launch
};

/// One instance serves one worker, on the card that is current when it is made.
class KernelInterface {
public:
    explicit KernelInterface(const KernelTraits& traits);
    virtual ~KernelInterface() = default;

    [[nodiscard]] char get_identifier() const { return traits_.letter; }
    [[nodiscard]] int get_major_version() const { return traits_.min_capability.major; }
    [[nodiscard]] int get_minor_version() const { return traits_.min_capability.minor; }
    [[nodiscard]] unsigned max_warps_per_block() const { return traits_.max_warps; }
    [[nodiscard]] unsigned threads_per_wu() const { return traits_.threads_per_hash; }
    /// In 32-bit words.
    [[nodiscard]] static constexpr unsigned get_texel_width() { return kRowWords / kRowPieces; }
    [[nodiscard]] static bool support_lookup_gap() { return true; }
    /// The split between L1 and shared memory on cards before 7.0.
    [[nodiscard]] virtual cudaFuncCache cache_config() const { return cudaFuncCachePreferL1; }
    /// The shared-memory carve-out from 7.0 on.
    [[nodiscard]] virtual int shared_mem_config() const { return cudaSharedmemCarveoutDefault; }

    [[nodiscard]] KernelFit inspect(const Pow& pow, const Geometry& geometry, std::uint32_t gap) const;

    /// `memory` stays the caller's, and holds 128 * kept_rows(N, gap) bytes for each hash, in whole warps.
    /// Only kHostMemoryLetter takes a `host` part, whose steps then need no rows on the card.
    void set_scratchbuf_constants(const Pow& pow, std::uint32_t gap, void* memory, const HostPart& host = {});
    /// Queues the slice. Each phase gets its own launch: that keeps the read-only and texture caches right,
    /// and memory is faster when all warps write or all read.
    void run_kernel(const Launch& launch, const RomixSlice& slice);

    /// Makes run_kernel read through a texture. False if this letter cannot, or the card's limit is too low.
    bool bindtexture_1D(void* memory, std::uint64_t bytes);
    /// As above. `memory` must extend to a multiple of kTextureRowBytes.
    bool bindtexture_2D(void* memory, std::uint64_t bytes);
    void unbindtexture_1D() { texture_.reset(); }
    void unbindtexture_2D() { texture_.reset(); }

    /// Chooses what the next two search, for any function of the filter family.
    void prepare_filter(HashFunction function, const Message& message, const HitTest& test);
    /// Queues the filter. It lists, among at most 2^31 nonces, those whose digests have the test's fixed
    /// bits.
    void run_filter(const Launch& launch, NonceRange nonces, const NonceList& candidates);
    /// Queues the exact test of what the last filter listed.
    void confirm_candidates(cudaStream_t stream, const NonceList& candidates, const NonceList& hits);

    // prepare_filter and run_filter under cudaminer's names.
    void prepare_keccak256(const Header& header, const Target& target);
    void do_keccak256(const Launch& launch, NonceRange nonces, const NonceList& candidates);
    void prepare_blake256(const Header& header, const Target& target, int rounds);
    void do_blake256(const Launch& launch, NonceRange nonces, const NonceList& candidates);

    // A letter names a method, and each function asks for the letter's form of its own kernels.
    [[nodiscard]] virtual KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const = 0;
    [[nodiscard]] virtual KernelEntry<FilterArgs> keccak_entry(unsigned warps) const = 0;
    [[nodiscard]] virtual KernelEntry<FilterArgs> blake_entry(int rounds) const = 0;

protected:
    /// For one block.
    [[nodiscard]] unsigned most_shared_bytes() const { return max_shared_bytes_; }

private:
    [[nodiscard]] KernelEntry<RomixArgs> romix_for(const Pow& pow, const Geometry& geometry,
                                                   std::uint32_t gap) const;
    [[nodiscard]] std::uint32_t* step_counters(const Geometry& geometry);
    template <class Args>
    void configure(const KernelEntry<Args>& entry) const;
    template <class Args>
    [[nodiscard]] KernelFit fit_of(const KernelEntry<Args>& entry, unsigned warps) const;

    const KernelTraits& traits_;
    int device_;
    unsigned multiprocessors_;
    unsigned max_shared_bytes_;
    bool has_unified_l1_;

    HashFunction scrypt_ = HashFunction::scrypt;
    Scratchpad scratchpad_{};
    std::unique_ptr<Texture> texture_;
    DeviceArray<std::uint32_t> steps_read_;
    std::uint64_t counted_hashes_ = 0;

    HashFunction filtered_ = HashFunction::count;
    std::unique_ptr<DeviceFilter> filter_;
    Message message_;
    HitTest test_;
    FilterArgs filter_args_{};
};

/// Each variant's file defines this for its letters.
template <char Letter>
std::unique_ptr<KernelInterface> make_variant();

/// The subclass for a row of the selection table.
[[nodiscard]] std::unique_ptr<KernelInterface> make_kernel(const KernelTraits& traits);

[[nodiscard]] HeaderWords words_of(const Header& header);

/// A scan whose list is still to be set.
[[nodiscard]] ScanArgs scan_args(const Header& header, const Target& target, NonceRange nonces);

/// For prepare_blake256.
[[nodiscard]] constexpr int blake_rounds(HashFunction function) {
    return function == HashFunction::blake256_8 ? 8 : 14;
}

}  // namespace ccminer
