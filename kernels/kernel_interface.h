// The abstract class through which every hash reaches a card. There is a subclass for each generation of
// cards, in kernels/variants/, and a letter such as the K of `-l K32x8` chooses among them (kernel_rows.h).
//
// The methods have the names that cudaminer gave them. A subclass overrides what its generation does
// differently. It stays short because it holds helpers that do the launching and the checks: a Texture, a
// Keccak scan and a BLAKE scan.
#pragma once

#include <memory>

#include "core/hit_test.h"
#include "core/message.h"
#include "core/pow.h"
#include "device/message_args.h"
#include "keccak/plan.h"
#include "kernels/launcher.h"
#include "pow/message_hash.h"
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

/// What a Keccak-256 or SHA3-256 scan looks for.
struct KeccakJob {
    KeccakRecipe recipe;
    const Message& message;
    const HitTest& test;
    cudaStream_t stream;  ///< the job's tables are copied to the card in this stream's order
};

/// What a BLAKE-256 scan looks for.
struct BlakeJob {
    int rounds;  ///< 8 or 14
    Header header;
    Target target;
};

/// One instance serves one worker, on the card that is current when it is made. Launches are only queued; the
/// caller waits for the stream.
class KernelInterface {
public:
    explicit KernelInterface(const KernelTraits& traits) : traits_(traits) {}
    virtual ~KernelInterface() = default;
    KernelInterface(const KernelInterface&) = delete;
    KernelInterface& operator=(const KernelInterface&) = delete;

    // ---- The letter's fixed facts

    [[nodiscard]] char get_identifier() const { return traits_.letter; }
    [[nodiscard]] int get_major_version() const { return traits_.min_capability.major; }
    [[nodiscard]] int get_minor_version() const { return traits_.min_capability.minor; }
    [[nodiscard]] unsigned max_warps_per_block() const { return traits_.max_warps; }
    /// How many threads work on one scrypt hash.
    [[nodiscard]] unsigned threads_per_wu() const { return traits_.threads_per_hash; }
    /// The size of a texel, in 32-bit words.
    [[nodiscard]] static constexpr unsigned get_texel_width() { return kRowWords / kRowPieces; }
    [[nodiscard]] static bool support_lookup_gap() { return true; }
    /// The split between L1 and shared memory on cards before 7.0.
    [[nodiscard]] virtual cudaFuncCache cache_config() const { return cudaFuncCachePreferL1; }
    /// The shared-memory carve-out from 7.0 on.
    [[nodiscard]] virtual int shared_mem_config() const { return cudaSharedmemCarveoutDefault; }

    // ---- The scrypts' scratchpad. Subclasses share these bodies, and only choose the ROMix kernel.

    /// Sets the scratchpad that run_kernel works in. `memory` stays the caller's, and holds
    /// 128 * kept_rows(N, gap) bytes for each hash, in whole warps. Only kHostMemoryLetter takes a `host`
    /// part, whose steps then need no rows on the card.
    virtual void set_scratchbuf_constants(const Pow& pow, std::uint32_t gap, void* memory,
                                          const HostPart& host);
    /// Queues the slice. Each phase gets its own launch: that keeps the read-only and texture caches right,
    /// and memory is faster when all warps write or all read.
    virtual void run_kernel(const Launch& launch, const RomixSlice& slice);
    [[nodiscard]] virtual KernelEntry<RomixArgs> romix_entry(const RomixNeeds& needs) const = 0;
    [[nodiscard]] KernelFit inspect_romix(const Pow& pow, const Geometry& geometry, std::uint32_t gap) const;

    // ---- Textures

    /// Makes run_kernel read the scratchpad through a texture. Returns false if this letter reads no
    /// textures, or if the scratchpad is past the card's limit for them.
    virtual bool bindtexture_1D(void* /*memory*/, std::uint64_t /*bytes*/) { return false; }
    /// As bindtexture_1D. The allocation at `memory` must extend to a multiple of kTextureRowBytes.
    virtual bool bindtexture_2D(void* /*memory*/, std::uint64_t /*bytes*/) { return false; }
    virtual void unbindtexture_1D() {}
    virtual void unbindtexture_2D() {}

    // ---- Keccak-256 and BLAKE-256. A prepare_ method sets the job, and the do_ method then queues a scan of
    // at most 2^31 of its nonces. An inspect_ method says how that scan's filter fits the card.

    virtual void prepare_keccak256(const KeccakJob& job) = 0;
    virtual void do_keccak256(const Launch& launch, NonceRange nonces, const HitLists& lists) = 0;
    [[nodiscard]] virtual KernelFit inspect_keccak256(unsigned warps) const = 0;

    virtual void prepare_blake256(const BlakeJob& job) = 0;
    virtual void do_blake256(const Launch& launch, NonceRange nonces, const HitLists& lists) = 0;
    [[nodiscard]] virtual KernelFit inspect_blake256(int rounds, unsigned warps) const = 0;

    // ---- Batches

    /// Queues the hashing of whole messages that lie on the card.
    virtual void hash_messages(MessageHash hash, const MessageArgs& batch, cudaStream_t stream);

protected:
    [[nodiscard]] const Launcher& launcher() const { return launcher_; }
    /// The texture through which run_kernel reads, for a subclass to fill in.
    [[nodiscard]] ScratchpadTexture& scratchpad_texture() { return scratchpad_.texture; }

private:
    [[nodiscard]] KernelEntry<RomixArgs> romix_for(const Pow& pow, const Geometry& geometry,
                                                   std::uint32_t gap) const;
    [[nodiscard]] std::uint32_t* step_counters(const Geometry& geometry);

    const KernelTraits& traits_;
    Launcher launcher_{*this};

    HashFunction scrypt_ = HashFunction::scrypt;
    Scratchpad scratchpad_{};
    DeviceArray<std::uint32_t> steps_read_;
    std::uint64_t counted_hashes_ = 0;
};

/// Each variant's file defines this for its letters.
template <char Letter>
std::unique_ptr<KernelInterface> make_variant();

/// Returns the subclass for a row of the selection table.
[[nodiscard]] std::unique_ptr<KernelInterface> make_kernel(const KernelTraits& traits);

}  // namespace ccminer
