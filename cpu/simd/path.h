// What one instruction set offers. Only plain data crosses this boundary, because an inline function of the
// standard library that was compiled for AVX could become the copy that the linker keeps for the whole
// program.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ccminer {
struct KeccakSearch;
struct KeccakSteps;
}  // namespace ccminer

namespace ccminer::simd {

/// `count` messages of `size` bytes each, and their digests, both packed without gaps.
struct Messages {
    const std::uint8_t* bytes;
    std::size_t size;
    std::size_t count;
    std::uint8_t* digests;
    const std::uint64_t* offsets = nullptr;  ///< if given, message i is bytes offsets[i] up to offsets[i + 1]
    const bool* stop = nullptr;       ///< once another thread sets it, long messages are left unfinished
    std::uint8_t sponge_padding = 0;  ///< set by the path itself: the byte in which Keccak and SHA-3 differ
};

using HashMessages = void (*)(const Messages& messages);

/// A filter lists at least those of the nonces that are hits, and returns how many it listed.
struct NonceBatch {
    std::uint32_t first;
    std::uint32_t count;
    std::uint32_t* candidates;  ///< room for `count`
};

constexpr std::size_t kFilteredHeaderSize = 80;

struct HeaderSearch {
    const std::uint8_t* header;  ///< of kFilteredHeaderSize bytes
    std::uint32_t top_word;      ///< of the target
};

using FilterHeaders = std::size_t (*)(const HeaderSearch& search, NonceBatch nonces);
using FilterKeccak = std::size_t (*)(const KeccakSearch& search, const KeccakSteps& steps, NonceBatch nonces);

struct alignas(64) Row {
    std::uint32_t words[32];
};

/// Steps `begin` to `end` - 1 of one of ROMix's two loops, for `teams` teams of hashes. `begin` is a multiple
/// of the gap.
struct RomixSlice {
    Row* states;      ///< one for each hash
    Row* scratchpad;  ///< `n` / `gap` for each hash
    std::size_t teams;
    std::uint32_t n;
    std::uint32_t gap;  ///< a power of two up to `n`: one row in so many is kept
    std::uint32_t begin;
    std::uint32_t end;
};

constexpr std::size_t kMaxTeams = 2;

/// A team is the hashes that go through BlockMix together.
struct Romix {
    std::size_t team_size;
    void (*fill)(const RomixSlice& slice);
    void (*mix)(const RomixSlice& slice);
};

struct RomixChoices {
    /// An array in the order of rising team size, from a single hash to the fastest team.
    const Romix* first;
    std::size_t count;
    /// If it is not null, a larger team that is faster still while its scratchpad stays in the processor's
    /// cache. It runs as a single team, without a gap.
    const Romix* in_cache = nullptr;
};

struct Path {
    RomixChoices salsa;
    RomixChoices chacha;
    FilterKeccak filter_keccak;
    FilterHeaders filter_blake256;
    FilterHeaders filter_blake256_8;
    HashMessages sha256;
    HashMessages keccak256;
    HashMessages keccak512;
    HashMessages sha3_256;
    HashMessages sha3_512;
    HashMessages blake256;
    HashMessages blake256_8;
};

extern const Path kBaselinePath;

#ifdef __x86_64__
extern const Path kAvx2Path;
extern const Path kAvx512Path;

/// Needs the SHA extensions and SSE4.1.
void sha256_by_extensions(const Messages& messages);
#endif

}  // namespace ccminer::simd
