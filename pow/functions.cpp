// The table of hash functions. Self-tests, benchmarks and tests take their lists from it.
#include "blake/functions.h"

#include <algorithm>

#include "keccak/functions.h"
#include "salsa/functions.h"

namespace ccminer {

std::span<const PowFunction> pow_functions() {
    static constexpr PowFunction kFunctions[] = {
        kScrypt, kScryptJane, kKeccak256, kBlake256, kBlake256Of8Rounds, kSha3, kSha3d, kSha3t};
    static_assert(lists_every_function(kFunctions));
    static_assert(std::ranges::all_of(kFunctions, [](const PowFunction& function) {
        return function.known_answer.digest.size() == 2 * sizeof(Hash256);
    }));
    return kFunctions;
}

}  // namespace ccminer
