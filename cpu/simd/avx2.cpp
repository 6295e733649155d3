// Compiled with AVX2, BMI1 and BMI2.
#ifdef __x86_64__
#include "cpu/simd/make_path.h"

namespace ccminer::simd {
namespace {

struct Avx2 {
    static constexpr int kVectorBytes = 32;
    static constexpr int kRegisters = 16;
    static constexpr bool kHasByteShuffle = true;
    static constexpr bool kHasRotate = false;

    template <int Bytes>
    using V = Vector<Avx2, std::uint32_t, Bytes>;
    template <class Core>
    using Teams = RomixTable<CellTeam<Core, V<16>, 1>, CellTeam<Core, V<32>, 1>, CellTeam<Core, V<32>, 2>,
                             CellTeam<Core, V<32>, 3>>;
};

}  // namespace

constinit const Path kAvx2Path = make_path<Avx2>();

}  // namespace ccminer::simd
#endif
