// Whatever the compiler's default target has: SSE2 on x86-64, NEON on AArch64, plain integers at worst.
#include "cpu/simd/make_path.h"

namespace ccminer::simd {
namespace {

struct Baseline {
    static constexpr int kVectorBytes = 16;
    static constexpr int kRegisters = 16;
#if defined(__SSSE3__) || defined(__ARM_NEON)
    static constexpr bool kHasByteShuffle = true;
#else
    static constexpr bool kHasByteShuffle = false;
#endif
    static constexpr bool kHasRotate = false;

    using V = Vector<Baseline, std::uint32_t, 16>;
    template <class Core>
    using Teams = RomixTable<CellTeam<Core, V, 1>, CellTeam<Core, V, 3>>;
};

}  // namespace

constinit const Path kBaselinePath = make_path<Baseline>();

}  // namespace ccminer::simd
