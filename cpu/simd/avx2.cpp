// Compiled with AVX2, BMI1 and BMI2.
#ifdef __x86_64__
#include "cpu/simd/make_path.h"
#include "cpu/simd/romix_lanes.h"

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

constexpr Path make_avx2_path() {
    Path path = make_path<Avx2>();
    path.salsa.in_cache = &kRomixInLanes<Vector<Avx2>>;
    return path;
}

}  // namespace

constinit const Path kAvx2Path = make_avx2_path();

}  // namespace ccminer::simd
#endif
