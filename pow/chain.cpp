#include "pow/chain.h"

#include <algorithm>

#include "util/text.h"

namespace ccminer {

const Chain* find_chain(std::string_view word) {
    const std::string wanted = to_lower(trim(word));
    for (const Chain* chain : kNamedChains) {
        if (wanted == to_lower(chain->name) || wanted == to_lower(chain->ticker)) return chain;
    }
    return nullptr;
}

const Chain* chain_with_genesis(std::string_view hash) {
    for (const Chain* chain : kNamedChains) {
        if (!hash.empty() && std::ranges::count(chain->genesis_hashes, hash) > 0) return chain;
    }
    return nullptr;
}

}  // namespace ccminer
