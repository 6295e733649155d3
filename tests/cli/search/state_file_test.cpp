#include "cli/search/state_file.h"

#include "pow/reference.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/search_queries.h"

namespace ccminer::test {
namespace {

namespace fs = std::filesystem;

class SavedSearch : public testing::Test {
protected:
    [[nodiscard]] StateFile open(std::optional<std::uint64_t> seed = {}) const {
        return {path, read_puzzle(query), read_goal(query), shard, seed};
    }

    /// Searches 100 more positions, and saves them.
    std::vector<SearchResult> advance(StateFile& state, bool is_last = false) const {
        const NonceSpace space = read_puzzle(query).space(state.seed(), shard);
        const SearchProgress from = state.progress();
        std::vector<SearchResult> results;
        for (std::uint64_t position = from.searched; position < from.searched + 100; ++position) {
            const Message message = space.message_at(position);
            const Hash256 digest = reference_hash({HashFunction::keccak256}, message);
            if (digest[0] < 0x20) results.push_back({position, message, digest});
        }
        state.record({results,
                      {from.searched + 100, from.found + results.size(), results.back().position, 3},
                      0,
                      is_last});
        return results;
    }

    std::vector<SearchResult> save_some() const {
        StateFile state = open(5);
        return advance(state);
    }

    /// Returns the progress before the last line of the journal, which has three.
    SearchProgress save_with_journal() const {
        StateFile state = open(5);
        SearchProgress before;
        while (split(file_contents(path).substr(file_contents(path).find("\n}")), '\n').size() < 6) {
            before = state.progress();
            advance(state);
        }
        return before;
    }

    void expect_refused(std::string_view cause, std::optional<std::uint64_t> seed = {}) const {
        const std::string before = file_contents(path);
        EXPECT_TRUE(contains(thrown_text<UsageError>([&] { return open(seed); }), cause));
        EXPECT_EQ(file_contents(path), before);
    }

    CapturedLog log;
    ScratchFolder folder;
    std::string path = folder.path("state");
    SearchQuery query = query_of("search --message c0ffee0000000000000000 --nonce-bytes 3:8 --zero-bits 3");
    Shard shard{2, 3};
};

TEST_F(SavedSearch, ComesBackWithItsSeedPositionAndResults) {
    const std::vector<SearchResult> saved = save_some();
    query["message"] = "0xC0FFEE1111111111111111";  // What stands in the nonce's place does not matter.
    const StateFile state = open();
    EXPECT_EQ(std::tuple(state.seed(), state.progress().searched, state.progress().record),
              std::tuple(5U, 100U, 3U));
    EXPECT_TRUE(std::ranges::equal(state.earlier_results(), saved, {}, &SearchResult::message,
                                   &SearchResult::message));
}

TEST_F(SavedSearch, ARandomSeedIsOnDiskBeforeTheFirstHash) {
    const std::uint64_t seed = open().seed();
    EXPECT_EQ(open().seed(), seed);
}

TEST_F(SavedSearch, OfAnotherSearchIsRefusedAndKept) {
    save_some();
    expect_refused("whose seed is 5; leave out --seed", 6);
    const SearchQuery original = query;
    struct Change {
        SearchQuery::Name name;
        const char* text;
    };
    const Change changes[] = {{"message", "c0ffef0000000000000000"},
                              {"nonce-bytes", "3:7"},
                              {"sha3", ""},
                              {"zero-bits", "4"},
                              {"ends-with", "0"},
                              {"ends-with", "0,f"},
                              {"zero-bytes", "1"},
                              {"best", "zero-bytes"}};
    for (const auto& [name, text] : changes) {
        query[name] = text;
        expect_refused("belongs to another search; give the same");
        query = original;
    }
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

TEST_F(SavedSearch, HasOneWriterUnderAnyOfItsNames) {
    StateFile first = open(5);
    advance(first);
    expect_refused("is in use by another process");
    fs::create_symlink(path, folder.path("link"));
    path = folder.path("link");
    expect_refused("is in use by another process");
}

TEST_F(SavedSearch, DoesNotOverwriteAFileThatHasTakenItsPlace) {
    StateFile first = open(5);
    fs::remove(path);
    save_some();
    const std::string seconds = file_contents(path);
    first.record({.results = {}, .progress = {.searched = 1}, .is_last = true});
    EXPECT_EQ(file_contents(path), seconds);
    EXPECT_FALSE(first.is_saved());
    EXPECT_TRUE(contains(log.take(), "another process has put its own file there"));

    fs::remove(path);
    advance(first, true);
    EXPECT_TRUE(first.is_saved());
    EXPECT_EQ(json::parse(file_contents(path))["searched"], json::Value("101"));
}

TEST_F(SavedSearch, IsPrivateKeepsItsLinkAndLeavesNoDraft) {
    const std::string target = folder.path("target");
    fs::create_symlink("target", path);
    static_cast<void>(folder.write("target.ccminer-draft", "left by a kill"));
    save_some();
    fs::permissions(target, fs::perms::all);
    EXPECT_EQ(open().progress().searched, 100U);
    EXPECT_TRUE(fs::is_symlink(path));
    EXPECT_EQ(fs::status(target).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

TEST_F(SavedSearch, WritesBytesInProportionToItsResultsAndEndsAsOneObject) {
    StateFile state = open(5);
    std::size_t written = 0;
    std::string before;
    for (int save = 0; save < 200; ++save) {
        advance(state, save == 199);
        const std::string now = file_contents(path);
        written += now.size() - (now.starts_with(before) ? before.size() : 0);
        before = now;
    }
    EXPECT_LT(written, 5 * before.size());
    EXPECT_EQ(json::parse(before)["results"].size(), state.progress().found);
}

TEST_F(SavedSearch, LosesOnlyATornLastLineOfItsJournal) {
    const SearchProgress before = save_with_journal();
    const std::string whole = file_contents(path);
    EXPECT_EQ(open().progress().searched, before.searched + 100);
    const std::size_t last_line = whole.rfind("\n{");
    for (const std::size_t size : {last_line, last_line + 2, whole.size() - 2}) {
        path = folder.write("torn", whole.substr(0, size));
        EXPECT_EQ(open().earlier_results().size(), before.found);
        EXPECT_EQ(json::parse(file_contents(path))["results"].size(), before.found);
    }
    const std::size_t first_line = whole.find("\n{");
    path = folder.write("gap", whole.substr(0, first_line) + whole.substr(whole.find("\n{", first_line + 1)));
    expect_refused("is damaged");
}

// Version 1.0.0 wrote these, each with --count 2.
TEST_F(SavedSearch, OfTheFirstReleaseIsResumed) {
    const std::pair<std::string, std::string> samples[] = {
        {"search",
         "search --message c0ffee0000000000000000 --nonce-bytes 3:8 --sha3 --shard 2/3 --target 0x03" +
             std::string(62, 'f')},
        {"create2",
         "create2 --init-code c0de --starts-with aB --mask 3 --value 1 --case-sensitive --caller " +
             std::string(40, '3')},
        {"create2-best", "create2 --init-code c0de --createx --chain-id 1 --best zero-bytes"},
        {"create3",
         formatted("create3 --createx --caller {:040} --zero-bits 4 --ends-with e --matching XX1{:X<37}", 0,
                   "")},
    };
    for (const auto& [name, line] : samples) {
        const std::string released =
            file_contents(formatted("tests/cli/search/released_states/{}.json", name));
        path = folder.write(name, released);
        query = query_of(line);
        shard = read_shard(query);
        EXPECT_EQ(open().earlier_results().size(), 2U) << name;
        for (const auto& [key, value] : json::parse(released).members())
            EXPECT_EQ(json::parse(file_contents(path))[key], value) << name << ": " << key;
    }
}

}  // namespace
}  // namespace ccminer::test
