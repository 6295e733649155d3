// A Keccak search over a range of nonces. Each lane of a vector steps through a run of them.
#pragma once

#include "cpu/simd/path.h"
#include "cpu/simd/vector.h"
#include "keccak/stepping.h"

namespace ccminer::simd {

/// The states that enter the second chi, for one run in each lane.
template <class V>
class KeccakStepper {
public:
    /// `firsts` are multiples of the run's length.
    [[gnu::noinline, gnu::flatten]] KeccakStepper(const KeccakSearch& search, V firsts) {
#pragma GCC unroll 1
        for (unsigned bit = 0; bit <= KeccakSteps::kBits; ++bit)
            flips_[bit] = before_second_chi(search, firsts ^ (1U << bit) % KeccakSteps::kCount);
        current_ = flips_[KeccakSteps::kBits];
#pragma GCC unroll 1
        for (KeccakState<V>& flips : flips_) flips = flips ^ current_;
    }

    /// Steps are taken in order, from 0.
    CCM_SHARED void take_step(V (&moved)[25], const KeccakSteps& steps, unsigned step) {
        const KeccakState<V>& flips = flips_[__builtin_ctz(step | KeccakSteps::kCount)];
        CCM_UNROLL
        for (int i = 0; i < 25; ++i)
            moved[i] = current_.lane[i] =
                xor3(current_.lane[i], flips.lane[i], V::all(steps.partner_flips[step].lane[i]));
    }

private:
    KeccakState<V> current_;
    KeccakState<V> flips_[KeccakSteps::kBits + 1];  ///< by each stepped bit, and none for the first step
};

template <class Isa>
[[gnu::flatten]] std::size_t filter_keccak(const KeccakSearch& search, const KeccakSteps& steps,
                                           NonceBatch batch) {
    using V = Vector<Isa, std::uint64_t>;
    const std::uint64_t end = std::uint64_t{batch.first} + batch.count;
    std::size_t found = 0;
    for (std::uint64_t first = batch.first / KeccakSteps::kCount * KeccakSteps::kCount; first < end;
         first += V::kLanes * KeccakSteps::kCount) {
        const V firsts = (V::lane_numbers() << KeccakSteps::kBits) + first;
        KeccakStepper<V> stepper(search, firsts);
        for (unsigned step = 0; step < KeccakSteps::kCount; ++step) {
            V moved[25];
            V state[25];
            KeccakDigest<V> digest;
            stepper.take_step(moved, steps, step);
            keccak_end_round(state, moved, keccak_constant(1));
            search_digest(digest, state, 2, search);

            const V misses = filter_misses(digest, search.filter);
            // One half of each lane is enough to see that none of them is zero.
            const V folded = misses | rotl64<32>(misses);
            if (!any_at_most(folded.template as<std::uint32_t>(), 0)) [[likely]]
                continue;
            for (int lane = 0; lane < V::kLanes; ++lane) {
                const std::uint64_t nonce = firsts.raw[lane] + gray_code(step);
                if (misses.raw[lane] == 0 && nonce >= batch.first && nonce < end)
                    batch.candidates[found++] = static_cast<std::uint32_t>(nonce);
            }
        }
    }
    return found;
}

}  // namespace ccminer::simd
