#include "gpu/tuning/tuning_cache.h"

#include <gtest/gtest.h>

#include <thread>

#include "tests/support/captured_log.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {
namespace {

class TuningCacheTest : public testing::Test {
protected:
    ScratchFolder folder;
    CapturedLog log;
    TuningCache cache{folder.path()};
    TuningKey key{"Card", "580", "build", "scrypt-jane", 32768, "none"};
    TuningTrial trial{{'a', {132, 8}, 2}, 3e5, 0.1};
};

TEST_F(TuningCacheTest, FindsAResultOnlyUnderItsWholeKey) {
    EXPECT_EQ(cache.find(key), std::nullopt);
    cache.store(key, {{'T', {1, 1}, 1}, 1, 1});
    cache.store(key, trial);
    EXPECT_EQ(cache.find(key), trial.config);
    for (const auto field : {&TuningKey::card, &TuningKey::driver, &TuningKey::kernel_build,
                             &TuningKey::algorithm, &TuningKey::constraints}) {
        TuningKey other = key;
        other.*field += "x";
        EXPECT_EQ(cache.find(other), std::nullopt);
    }
    key.n *= 2;
    EXPECT_EQ(cache.find(key), std::nullopt);
    EXPECT_EQ(log.take(), "");
}

// Every later release must open this text.
TEST_F(TuningCacheTest, ReadsVersionOneAndKeepsWhatItDoesNotKnow) {
    const std::string path = folder.write("tuning.json", R"({"version": 1, "note": "mine", "entries": [{
        "key": {"card": "Card", "driver": "580", "kernel_build": "build", "algorithm": "scrypt-jane", "n": 32768,
                "constraints": "none"},
        "launch_config": "a132x8", "lookup_gap": 2, "hashes_per_second": 300000.0}]})");
    cache.store({"Other", "", "", "keccak", 0, ""}, trial);
    EXPECT_EQ(cache.find(key), trial.config);
    EXPECT_TRUE(contains(file_contents(path), "mine"));
}

TEST_F(TuningCacheTest, KeepsAHostRowFraction) {
    trial.config = {'p', {104, 1}, 33, {448, std::uint64_t{12} << 30}};
    cache.store(key, trial);
    EXPECT_EQ(cache.find(key), trial.config);
}

TEST_F(TuningCacheTest, LeavesADamagedOrNewerFileAsItIs) {
    for (const char* text : {"", "{\"version\": 1, \"entr", "[]", R"({"version": 1, "entries": 3})",
                             R"({"version": 2, "entries": []})"}) {
        const std::string path = folder.write("tuning.json", text);
        EXPECT_EQ(cache.find(key), std::nullopt);
        EXPECT_TRUE(contains(log.take(), path));
        cache.store(key, trial);
        EXPECT_TRUE(contains(log.take(), "left as it is"));
        EXPECT_EQ(file_contents(path), text);
    }
}

TEST_F(TuningCacheTest, WarnsIfItCannotWrite) {
    TuningCache(folder.write("file", "") + "/below").store(key, trial);
    EXPECT_TRUE(contains(log.take(), "not saved"));
}

TEST_F(TuningCacheTest, WritersSideBySideLoseNothing) {
    const auto key_of = [](std::uint32_t n) { return TuningKey{"Card", "", "", "scrypt", n, ""}; };
    std::vector<std::jthread> writers;
    for (std::uint32_t n = 0; n < 4; ++n) writers.emplace_back([&, n] { cache.store(key_of(n), trial); });
    writers.clear();
    for (std::uint32_t n = 0; n < 4; ++n) EXPECT_EQ(cache.find(key_of(n)), trial.config) << log.take();
}

}  // namespace
}  // namespace ccminer::test
