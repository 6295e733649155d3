// The abstract class through which every hash reaches a card. There is a subclass for each generation of
// cards, in kernels/variants/, and a letter such as the K of `-l K32x8` chooses among them (kernel_rows.h).
//
// The methods have the names that cudaminer gave them. A subclass overrides what its generation does
// differently. It stays short because it holds helpers that do the launching and the checks: a Texture, a
// KeccakScan or SlicedKeccakScan, and a BlakeScan.
//
// docs/kernel-methods.md introduces the terms, such as row, lookup gap, filter and candidate.
#pragma once

#include <memory>

#include "core/hit_condition.h"
#include "core/message.h"
#include "core/pow.h"
#include "device/message_args.h"
#include "keccak/plan.h"
#include "kernels/launcher.h"
#include "pow/message_hash.h"
#include "salsa/romix_args.h"

namespace ccminer {

/// The facts by which a subclass chooses among its ROMix kernels.
struct RomixNeeds {
    HashFunction function;
    std::uint32_t gap;  ///< the lookup gap
    /// True if no scheduler has a second warp, which could run while the first waits for memory.
    bool one_warp_per_scheduler;
    std::uint32_t n;

    /// Returns whether a kernel with folded rows (salsa/folded.cuh) can be used. Its offsets have 32 bits,
    /// which limits a warp's scratchpads to 256 GiB.
    [[nodiscard]] bool may_fold() const { return gap == kFoldedGap && n < 1U << 27; }

    /// Returns whether a hash should skip one mix while its row is loaded, instead of stalling its warp
    /// (salsa/staggered.cuh). That pays if no other warp can fill the wait. From a gap of `wide_gap` on it
    /// always pays, since one mix is then a small part of a step.
    [[nodiscard]] bool may_sit_out(std::uint32_t wide_gap) const {
        return gap >= wide_gap || (gap > 1 && one_warp_per_scheduler);
    }
};

/// The part of the scratchpad that lies in the host's pinned memory. It holds the rows of the last `steps`
/// steps of ROMix's fill phase, at a lookup gap of its own.
struct HostPart {
    void* memory = nullptr;
    std::uint32_t steps = 0;
    std::uint32_t gap = 1;
};

/// A range of steps of ROMix's fill phase and of its read phase, for the first `hashes` hashes of the grid.
/// The slices of a phase must follow each other from step 0. Between two slices of the read phase, a hash may
/// be ahead of its range or behind it. After the last slice every hash is complete.
struct RomixSlice {
    Row* rows = nullptr;  ///< each hash's working row, on the card
    std::uint32_t hashes = 0;
    StepRange fill{};
    StepRange read{};
};

/// What a Keccak-256 or SHA3-256 scan looks for.
struct KeccakJob {
    KeccakRecipe recipe;
    const Message& message;
    const HitCondition& condition;
    cudaStream_t stream;  ///< The job's tables are copied to the card on this stream.
};

/// What a BLAKE-256 scan looks for.
struct BlakeJob {
    int rounds;  ///< 8 or 14
    Header header;
    Target target;
};

/// One instance serves one worker, on the card that is current when it is made. The methods only queue their
/// launches, and the caller waits for the stream.
class KernelInterface {
public:
    explicit KernelInterface(const KernelTraits& traits) : traits_(traits) {}
    virtual ~KernelInterface() = default;
    KernelInterface(const KernelInterface&) = delete;
    KernelInterface& operator=(const KernelInterface&) = delete;

    // ---- The letter's fixed facts

    [[nodiscard]] char get_identifier() const { return traits_.letter; }
    /// These two return the lowest compute capability that can run the letter.
    [[nodiscard]] int get_major_version() const { return traits_.min_capability.major; }
    [[nodiscard]] int get_minor_version() const { return traits_.min_capability.minor; }
    [[nodiscard]] unsigned max_warps_per_block() const { return traits_.max_warps; }
    /// Returns how many threads work on one scrypt hash, which cudaminer calls a work unit.
    [[nodiscard]] unsigned threads_per_wu() const { return traits_.threads_per_hash; }
    /// Returns the size of a texel, in 32-bit words.
    [[nodiscard]] static constexpr unsigned get_texel_width() { return kRowWords / kRowPieces; }
    [[nodiscard]] static bool support_lookup_gap() { return true; }
    /// Returns the preferred split between L1 cache and shared memory on cards before 7.0.
    [[nodiscard]] virtual cudaFuncCache cache_config() const { return cudaFuncCachePreferL1; }
    /// Returns the preferred shared-memory carve-out on cards from 7.0 on.
    [[nodiscard]] virtual int shared_mem_config() const { return cudaSharedmemCarveoutDefault; }

    // ---- The scrypts' scratchpad. All subclasses use these bodies, and only choose the ROMix kernel.

    /// Sets the scratchpad that run_kernel works in. The caller keeps owning `memory`. It must hold
    /// kept_rows(N, gap) rows of 128 bytes for each hash, with the hashes rounded up to whole warps. Only
    /// kHostMemoryLetter takes a `host` part, whose steps then need no rows on the card.
    virtual void set_scratchbuf_constants(const Pow& pow, std::uint32_t gap, void* memory,
                                          const HostPart& host);
    /// Queues the slice, with a separate launch for each phase. The read-only and texture caches would not
    /// see rows that were written in the same launch, and memory is faster when all warps write or all read.
    virtual void run_kernel(const Launch& launch, const RomixSlice& slice);
    /// Returns the letter's ROMix kernel for these needs.
    [[nodiscard]] virtual KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const = 0;
    /// Returns how the ROMix kernel that run_kernel would choose fits the card.
    [[nodiscard]] KernelFit inspect_romix(const Pow& pow, const Geometry& geometry, std::uint32_t gap) const;

    // ---- Textures

    /// Makes run_kernel read the scratchpad through a texture. Returns false if this letter reads no
    /// textures, or if the scratchpad is past the card's limit for them.
    virtual bool bindtexture_1D(void* /*memory*/, std::uint64_t /*bytes*/) { return false; }
    /// Does the same with a 2D texture. The allocation at `memory` must extend to a multiple of
    /// kTextureRowBytes.
    virtual bool bindtexture_2D(void* /*memory*/, std::uint64_t /*bytes*/) { return false; }
    virtual void unbindtexture_1D() {}
    virtual void unbindtexture_2D() {}

    // ---- Keccak-256 and BLAKE-256. A prepare_ method sets the job, and the do_ method then queues a scan of
    // at most 2^31 of its nonces. An inspect_ method returns how that scan's filter kernel fits the card.

    virtual void prepare_keccak256(const KeccakJob& job) = 0;
    virtual void do_keccak256(const Launch& launch, NonceRange nonces, const HitLists& lists) = 0;
    [[nodiscard]] virtual KernelFit inspect_keccak256(unsigned warps) const = 0;

    virtual void prepare_blake256(const BlakeJob& job) = 0;
    virtual void do_blake256(const Launch& launch, NonceRange nonces, const HitLists& lists) = 0;
    [[nodiscard]] virtual KernelFit inspect_blake256(int rounds, unsigned warps) const = 0;

    // ---- Batches

    /// Queues the hashing of whole messages that lie on the card. Several threads may call this method at
    /// once.
    virtual void hash_messages(MessageHash hash, const MessageArgs& batch, cudaStream_t stream);

protected:
    [[nodiscard]] const Launcher& launcher() const { return launcher_; }
    /// Returns the handle of the texture through which run_kernel reads. A subclass's Texture fills it in.
    [[nodiscard]] ScratchpadTexture& scratchpad_texture() { return scratchpad_.texture; }

private:
    [[nodiscard]] KernelEntry<RomixArgs> romix_for(const Pow& pow, const Geometry& geometry,
                                                   std::uint32_t gap) const;
    /// Returns the array for RomixArgs::steps_read. Only staggered kernels use it, and for them it is first
    /// enlarged, if necessary, to one counter for each hash of the geometry.
    [[nodiscard]] std::uint32_t* step_counters(const Geometry& geometry);

    const KernelTraits& traits_;
    Launcher launcher_{*this};

    HashFunction scrypt_ = HashFunction::scrypt;
    Scratchpad scratchpad_{};
    DeviceArray<std::uint32_t> steps_read_;
    std::uint64_t counted_hashes_ = 0;  ///< the length of steps_read_
};

/// Returns the subclass for one letter. Each file in kernels/variants/ defines this for its own letters.
template <char Letter>
std::unique_ptr<KernelInterface> make_variant();

/// Returns the subclass for a row of the selection table.
[[nodiscard]] std::unique_ptr<KernelInterface> make_kernel(const KernelTraits& traits);

}  // namespace ccminer
