#include "cli/search/state_file.h"

#include "pow/reference.h"
#include "search/query.h"
#include "tests/support/captured_log.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {
namespace {

class SavedSearch : public testing::Test {
protected:
    SavedSearch() {
        query.message = "c0ffee0000000000000000";
        query.nonce_bytes = "3:8";
        query.zero_bits = "3";
    }

    [[nodiscard]] StateFile open(std::optional<std::uint64_t> seed = {}) const {
        return {path, read_puzzle(query), read_goal(query), shard, seed};
    }

    /// Searches 100 positions, and saves them.
    std::vector<SearchResult> save_some() {
        StateFile state = open(5);
        const NonceSpace space = read_puzzle(query).space(5, shard);
        std::vector<SearchResult> results;
        for (std::uint64_t position = 0; position < 100; ++position) {
            const Message message = space.message_at(position);
            const Hash256 digest = reference_hash({HashFunction::keccak256}, message);
            if (digest[0] < 0x20) results.push_back({position, message, digest});
        }
        state.record({results, {100, results.size(), results.back().position, 3}});
        return results;
    }

    void expect_refused(std::string_view cause, std::optional<std::uint64_t> seed = {}) const {
        const std::string before = file_contents(path);
        EXPECT_TRUE(contains(thrown_text<UsageError>([&] { return open(seed); }), cause));
        EXPECT_EQ(file_contents(path), before);
    }

    CapturedLog log;
    ScratchFolder folder;
    std::string path = folder.path("state");
    SearchQuery query;
    Shard shard{2, 3};
};

TEST_F(SavedSearch, ComesBackWithItsSeedPositionAndResults) {
    const std::vector<SearchResult> saved = save_some();
    query.message = "0xC0FFEE1111111111111111";  // What stands in the nonce's place does not matter.
    const StateFile state = open();
    EXPECT_EQ(std::tuple(state.seed(), state.progress().searched, state.progress().record),
              std::tuple(5U, 100U, 3U));
    EXPECT_TRUE(
        std::ranges::equal(state.results(), saved, {}, &SearchResult::message, &SearchResult::message));
}

TEST_F(SavedSearch, ARandomSeedIsOnDiskBeforeTheFirstHash) {
    const std::uint64_t seed = open().seed();
    EXPECT_EQ(open().seed(), seed);
}

TEST_F(SavedSearch, OfAnotherSearchIsRefusedAndKept) {
    save_some();
    expect_refused("whose seed is 5; leave out --seed", 6);
    const SearchQuery original = query;
    for (const auto& [member, text] :
         {std::pair(&SearchQuery::message, "c0ffef0000000000000000"),
          std::pair(&SearchQuery::nonce_bytes, "3:7"), std::pair(&SearchQuery::zero_bits, "4"),
          std::pair(&SearchQuery::ends_with, "0"), std::pair(&SearchQuery::best, "zero-bytes")}) {
        query.*member = text;
        expect_refused("belongs to another search; give the same");
        query = original;
    }
    query.sha3 = true;
    expect_refused("belongs to another search");
    query = original;
    shard = {1, 3};
    expect_refused("belongs to another search");
}

TEST_F(SavedSearch, ThatIsDamagedIsRefusedAndKept) {
    save_some();
    const std::string whole = file_contents(path);
    const auto with = [&](std::string_view key, const json::Value& value) {
        return json::parse(whole).set(key, value).dump();
    };
    for (const std::string& damaged :
         {whole.substr(0, whole.size() / 2), std::string(whole.size(), '\0'), std::string("my notes\n"),
          std::string("[]"), with("searched", "101"), with("searched", 100), with("seed", "6"),
          with("record", "999"), with("results", json::array())}) {
        path = folder.write("damaged", damaged);
        expect_refused("is damaged, or is no state file; it has been left as it is");
    }
    path = folder.write("newer", with("version", 2));
    expect_refused("has format version 2");
}

TEST_F(SavedSearch, ThatCannotBeWrittenIsRefusedAtTheStart) {
    path = folder.path();
    EXPECT_TRUE(contains(thrown_text<UsageError>([&] { return open(); }), "is not an ordinary file"));
    path = folder.write("file", "") + "/state";
    EXPECT_TRUE(contains(thrown_text<UsageError>([&] { return open(); }), "cannot be used"));
}

TEST_F(SavedSearch, ASecondProcessDoesNotOverwriteTheFirstsResults) {
    StateFile second = open(5);
    save_some();
    const std::string firsts = file_contents(path);
    second.record({.results = {}, .progress = {.searched = 1}, .is_last = true});
    EXPECT_EQ(file_contents(path), firsts);
    EXPECT_TRUE(contains(log.take(), "give each process a file of its own"));
}

}  // namespace
}  // namespace ccminer::test
