// Compiled with AVX-512 F, VL and BW, and with BMI1 and BMI2.
#ifdef __x86_64__
#include "cpu/simd/make_path.h"

namespace ccminer::simd {
namespace {

struct Avx512 {
    static constexpr int kVectorBytes = 64;
    static constexpr int kRegisters = 32;
    static constexpr bool kHasByteShuffle = true;
    static constexpr bool kHasRotate = true;

    template <int Bytes>
    using V = Vector<Avx512, std::uint32_t, Bytes>;
    template <class Core>
    using Teams = RomixTable<CellTeam<Core, V<16>, 1>, CellTeam<Core, V<64>, 1>, CellTeam<Core, V<64>, 2>>;
};

}  // namespace

constinit const Path kAvx512Path = make_path<Avx512>();

}  // namespace ccminer::simd
#endif
