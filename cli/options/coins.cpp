#include "cli/options/coins.h"

#include "util/error.h"
#include "util/text.h"

namespace ccminer {
namespace {

std::string unknown_coin_text(std::string_view word) {
    std::vector<std::string> names;
    for (const Chain* chain : kNamedChains) names.push_back(to_lower(chain->name));
    return formatted("unknown coin '{}'; the coins are {}, and any other needs its algorithm in -a",
                     printable(word, 40), join(names, ", "));
}

}  // namespace

Algorithm algorithm_for_coin(const GivenText& coin, const std::optional<Algorithm>& algorithm,
                             std::vector<Note>& notes) {
    const Chain* chain = find_chain(coin.text);
    std::string fault = unknown_coin_text(coin.text);
    if (chain != nullptr) {
        const Algorithm wanted = algorithm.value_or(Algorithm::parse(chain->algorithm));
        if (const std::optional<Algorithm> result = wanted.on_chain(*chain)) return *result;
        fault = formatted("{} is mined with {}, not {}; give only the coin or only the algorithm",
                          chain->name, chain->algorithm, wanted.name());
    }
    if (!algorithm || coin.file.empty()) throw UsageError(formatted("{}: {}", coin.place, fault));
    notes.push_back({log::Level::warning,
                     formatted("{} is ignored, and {} is mined: {}", coin.place, algorithm->name(), fault)});
    return *algorithm;
}

}  // namespace ccminer
