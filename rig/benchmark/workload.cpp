#include "rig/benchmark/workload.h"

namespace ccminer {
namespace {

HitCondition target_for_one_in(double hashes) {
    return hashes > 1 ? Target::from_expected_hashes(hashes) : Target::easiest();
}

}  // namespace

// The merkle root has no say in N, so it is what changes when the nonces run out.
Workload mining_workload(const Header& header) {
    return {NonceSpace(header, {HeaderLayout::kMerkleRootAt, 4}, UINT64_MAX), target_for_one_in};
}

}  // namespace ccminer
