// Whole searches for salts, from their options on, on an emulated card.
#include <cuda_runtime.h>
#include <gtest/gtest.h>

#include "gpu/scan/scanner.h"
#include "pow/reference.h"
#include "search/query.h"
#include "search/search.h"

namespace ccminer::test {
namespace {

TEST(EmulatedSalts, AreThoseOfTheReference) {
    emulation::card() = {};
    const auto card = std::make_shared<Scanner>(LaunchConfig{'H', {2, 1}, 1}, ScanSettings{});
    card->prepare({HashFunction::keccak256}, {});

    for (const auto& [kind, createx] : {std::pair(SearchKind::create2, false), {SearchKind::create3, true}}) {
        SearchQuery query;
        query.kind = kind;
        query.createx = createx;
        query.init_code = "c0de";
        query.starts_with = "a";
        query.ends_with = "b";
        const Puzzle puzzle = read_puzzle(query);
        const Message message = puzzle.space(1).message_at(0);
        const NonceRange nonces{1 << 20, 1024};
        const SearchRequest request{puzzle.pow, NonceSpace(message, nonces), read_goal(query),
                                    SearchRequest::kAll};
        std::vector<std::uint32_t> found;
        const auto collect = [&](const SearchUpdate& update) {
            for (const SearchResult& result : update.results) found.push_back(result.message.nonce());
        };
        Search({prepared_device("GPU #0", card)}, request).run(collect, {});
        EXPECT_EQ(found, reference_scan(puzzle.pow, message, request.goal.test, nonces));
        EXPECT_FALSE(found.empty());
    }
}

}  // namespace
}  // namespace ccminer::test
