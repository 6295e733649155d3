#include "cpu/functions.h"

#include "keccak/plan.h"
#include "keccak/sponge.h"

namespace ccminer {
namespace {

using simd::Path;

template <std::uint8_t Padding>
NonceFilter keccak_filter(const Path& path, const PowFunction& function, const Task& task) {
    const KeccakRecipe recipe{Padding, function.hashes};
    KeccakSearch search = plan_search(recipe, task.message, task.condition);
    return [filter = path.filter_keccak, search, steps = plan_steps(search),
            passes = plan_passes(recipe, task.message),
            alternatives = plan_alternatives(task.condition)](simd::NonceBatch nonces) mutable {
        search.passes = passes.data();
        search.filter.alternatives = alternatives.data();
        return filter(search, steps, nonces);
    };
}

template <simd::FilterHeaders Path::*Filter>
NonceFilter header_filter(const Path& path, const PowFunction& /*function*/, const Task& task) {
    const Header header = task.message.header();
    // No chain pairs BLAKE with another layout of header, so there the filter only passes every nonce on.
    const std::uint32_t target_top = task.condition.plain_target().words[7];
    const std::uint32_t top_word = header.layout() == kBitcoinLayout ? target_top : UINT32_MAX;
    return [filter = path.*Filter, header, top_word](simd::NonceBatch nonces) {
        return filter({header.bytes().data(), top_word}, nonces);
    };
}

constexpr CpuFunction kCpuFunctions[] = {
    {.id = HashFunction::scrypt,
     .hash = &Path::sha256,
     .romix = &Path::salsa,
     .hmac_block_bytes = 64,
     .hmac_digest_bytes = 32},
    {.id = HashFunction::scrypt_jane,
     .hash = &Path::keccak512,
     .romix = &Path::chacha,
     .hmac_block_bytes = 72,
     .hmac_digest_bytes = 64},
    {HashFunction::keccak256, &Path::keccak256, keccak_filter<kKeccakPadding>},
    {HashFunction::blake256_14, &Path::blake256, header_filter<&Path::filter_blake256>},
    {HashFunction::blake256_8, &Path::blake256_8, header_filter<&Path::filter_blake256_8>},
    {HashFunction::sha3_256, &Path::sha3_256, keccak_filter<kSha3Padding>},
    {HashFunction::sha3d, &Path::sha3_256, keccak_filter<kSha3Padding>},
    {HashFunction::sha3t, &Path::sha3_256, keccak_filter<kSha3Padding>},
};
static_assert(lists_every_function(kCpuFunctions));

}  // namespace

const CpuFunction& cpu_function(HashFunction function) {
    return kCpuFunctions[static_cast<std::size_t>(function)];
}

}  // namespace ccminer
