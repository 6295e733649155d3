// SHA-256 by the x86 SHA extensions. Compiled with -msha -msse4.1.
#ifdef __x86_64__
#include <immintrin.h>

#include "cpu/simd/messages.h"

namespace ccminer::simd {
namespace {

struct ShaExtensions {
    static constexpr int kVectorBytes = 16;
    static constexpr bool kHasByteShuffle = true;
};

using Quad = Vector<ShaExtensions>;

CCM_SHARED __m128i native(Quad x) {
    return __m128i(x.raw);
}

CCM_SHARED Quad quad(__m128i x) {
    return {Quad::Raw(x)};
}

/// One message's state, in the order that the instructions want, highest lane first.
struct ShaState {
    Quad abef{{sha256_initial(5), sha256_initial(4), sha256_initial(1), sha256_initial(0)}};
    Quad cdgh{{sha256_initial(7), sha256_initial(6), sha256_initial(3), sha256_initial(2)}};
};

/// Rounds 4 Step to 4 Step + 3. `w` is the schedule's window.
template <int Step>
CCM_SHARED void four_rounds(ShaState& state, Quad (&w)[4]) {
    constexpr Quad kConstants{{sha256_constant(4 * Step), sha256_constant(4 * Step + 1),
                               sha256_constant(4 * Step + 2), sha256_constant(4 * Step + 3)}};
    Quad& words = w[Step % 4];
    if constexpr (Step >= 4) {
        const __m128i latest = native(w[(Step + 3) % 4]);
        const Quad seven_back = quad(_mm_alignr_epi8(latest, native(w[(Step + 2) % 4]), 4));
        words = quad(_mm_sha256msg1_epu32(native(words), native(w[(Step + 1) % 4]))) + seven_back;
        words = quad(_mm_sha256msg2_epu32(native(words), latest));
    }
    const __m128i input = native(words + kConstants);
    state.cdgh = quad(_mm_sha256rnds2_epu32(native(state.cdgh), native(state.abef), input));
    state.abef =
        quad(_mm_sha256rnds2_epu32(native(state.abef), native(state.cdgh), _mm_srli_si128(input, 8)));
}

/// Two messages, because one leaves the unit idle while it waits for its own result.
struct ShaExtensionScheme {
    static constexpr std::size_t kLanes = 2;
    static constexpr std::size_t kBlockBytes = 64;
    static constexpr std::size_t kDigestBytes = 32;

    ShaState states[kLanes];

    static std::size_t pad(std::uint8_t* tail, std::size_t size, const Messages& /*messages*/) {
        return pad_with_length(tail, size, 0);
    }

    [[gnu::flatten]] void absorb(const std::uint8_t* const* blocks, std::size_t /*offset*/,
                                 std::size_t /*size*/) {
        ShaState working[kLanes] = {states[0], states[1]};
        Quad w[kLanes][4];
        CCM_UNROLL
        for (std::size_t i = 0; i < 4 * kLanes; ++i) {
            w[i / 4][i % 4] =
                swap_word_bytes(load_cells<Quad>([&](int) { return blocks[i / 4] + i % 4 * kCellBytes; }));
        }
        static_for<0, 16>([&](auto step) {
            four_rounds<decltype(step)::value>(working[0], w[0]);
            four_rounds<decltype(step)::value>(working[1], w[1]);
        });
        CCM_UNROLL
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            states[lane] = {states[lane].abef + working[lane].abef, states[lane].cdgh + working[lane].cdgh};
        }
    }

    void store(std::uint8_t* const* digests) const {
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            const Quad::Raw x = swap_word_bytes(states[lane].abef).raw;
            const Quad::Raw y = swap_word_bytes(states[lane].cdgh).raw;
            const Quad::Raw digest[2] = {{x[3], x[2], y[3], y[2]}, {x[1], x[0], y[1], y[0]}};
            std::memcpy(digests[lane], digest, kDigestBytes);
        }
    }
};

}  // namespace

void sha256_by_extensions(const Messages& messages) {
    hash_messages<ShaExtensionScheme>(messages);
}

}  // namespace ccminer::simd
#endif
