#include "pow/algorithm.h"

#include <gtest/gtest.h>

#include "keccak/reference.h"
#include "sha256/reference.h"
#include "util/error.h"

namespace ccminer::test {
namespace {

Header header_at(std::uint32_t version, std::uint32_t time) {
    Bytes bytes(80);
    store_le32(bytes.data(), version);
    store_le32(&bytes[68], time);
    return Header(bytes);
}

TEST(Algorithm, ReadsEverySpelling) {
    const struct {
        const char* text;
        const char* name;
        const char* pow;  ///< in April 2014
    } cases[] = {
        {"scrypt", "scrypt", "scrypt:1024"},
        {"SCRYPT:2048", "scrypt:2048", "scrypt:2048"},
        {"scrypt:10", "scrypt:2048", "scrypt:2048"},
        {"scrypt:0", "scrypt:1024", "scrypt:1024"},
        {"scrypt:1", "scrypt:1", "scrypt:1"},
        {"scrypt:16", "scrypt:131072", "scrypt:131072"},
        {"scrypt:32", "scrypt:32", "scrypt:32"},
        {"scrypt:30", "scrypt:2147483648", "scrypt:2147483648"},
        {"scryptn2", "scrypt:1048576", "scrypt:1048576"},
        {"Scrypt^2", "scrypt:1048576", "scrypt:1048576"},
        {"scrypt2", "scrypt:1048576", "scrypt:1048576"},
        {"scrypt-jane", "scrypt-jane", "scrypt-jane:14"},
        {"scrypt-jane:0", "scrypt-jane:0", "scrypt-jane:0"},
        {"scrypt-jane:yacoin", "scrypt-jane:YAC", "scrypt-jane:14"},
        {"scrypt-jane:LEO", "scrypt-jane:LEO", "scrypt-jane:4"},
        {"scrypt-jane:1367991200,4,10", "scrypt-jane:1367991200,4,10", "scrypt-jane:10"},
        {"scrypt-jane:1400000000,6,32", "scrypt-jane:1400000000,6,30", "scrypt-jane:6"},
        {"keccak", "keccak", "keccak"},
        {"KeccakC", "keccakc", "keccak"},
        {"blake256r14", "blake", "blake"},
        {"blake256r8", "blakecoin", "blakecoin"},
        {"blake256r8vnl", "vanilla", "blakecoin"},
        {"SHA3-256t", "sha3t", "sha3t"},
    };
    for (const auto& c : cases) {
        const Algorithm algorithm = Algorithm::parse(c.text);
        const Pow pow = algorithm.pow_for(header_at(3, 1396922281));
        EXPECT_EQ(algorithm.name(), c.name);
        EXPECT_EQ(pow.name(), c.pow);
        EXPECT_EQ(Algorithm::parse(c.name).name(), c.name);
        EXPECT_EQ(Algorithm::parse(c.pow).pow_for({}), pow);
    }
    EXPECT_EQ(Algorithm().pow_for({}), (Pow{HashFunction::scrypt, 1024}));
}

TEST(Algorithm, RefusesWithARemedy) {
    const std::pair<const char*, const char*> cases[] = {
        {"", "The algorithms are scrypt, "},
        {"sha256d", "The algorithms are"},
        {"scyrpt", "did you mean 'scrypt'"},
        {"keccak:9", "remove ':9'"},
        {"scrypt:", "power of two"},
        {"scrypt:31", "power of two"},
        {"scrypt:1000", "power of two"},
        {"scrypt:-1", "power of two"},
        {"scrypt:4294967296", "power of two"},
        {"scrypt-jane:31", "from 0 to 30"},
        {"scrypt-jane:Yakoin", "did you mean 'Yacoin'"},
        {"scrypt-jane:", "one of YAC"},
        {"scrypt-jane:1,2", "START_TIME,MIN,MAX"},
        {"scrypt-jane:1,9,4", "MIN <= MAX"},
        {"scrypt-jane:1,31,32", "MIN <= MAX"},
    };
    for (const auto& [text, remedy] : cases) {
        try {
            ADD_FAILURE() << text << " was read as " << Algorithm::parse(text).name();
        } catch (const UsageError& error) {
            EXPECT_NE(std::string(error.what()).find(remedy), std::string::npos) << error.what();
        }
    }
}

TEST(Algorithm, KnowsWhatPoolsExpect) {
    const TransactionHash sha3d = [](ByteView bytes) { return sha3_256(sha3_256(bytes)); };
    const Bytes coinbase{1, 2, 3};
    const std::tuple<const char*, TransactionHash, double> cases[] = {
        {"scrypt", sha256d, 65536}, {"scrypt-jane", sha256d, 65536}, {"keccak", sha256, 128},
        {"keccakc", sha256d, 256},  {"blake", sha256d, 1},           {"blakecoin", sha256, 1},
        {"vanilla", sha256d, 1},    {"sha3t", sha256d, 1},           {"sha3d", sha3d, 1}};
    EXPECT_EQ(algorithm_table().size(), std::size(cases));
    for (const auto& [name, coinbase_hash, factor] : cases) {
        EXPECT_EQ(Algorithm::parse(name).facts().coinbase_hash(coinbase), coinbase_hash(coinbase)) << name;
        EXPECT_EQ(Algorithm::parse(name).facts().difficulty_factor, factor) << name;
    }
}

TEST(NSchedule, StepsAtYacoinsCheckPoints) {
    const std::pair<std::uint64_t, int> steps[] = {
        {1401545632, 15}, {1602872224, 20}, {1636426656, 21}, {1904862112, 22}};
    for (const auto& [time, n_factor] : steps) {
        EXPECT_EQ(kYacoinSchedule.n_factor_at(time - 1), n_factor - 1);
        EXPECT_EQ(kYacoinSchedule.n_factor_at(time), n_factor);
    }
}

TEST(NSchedule, EveryCoinRisesFromItsLeastToItsMost) {
    for (const JaneCoin& coin : jane_coins()) {
        EXPECT_EQ(Algorithm::parse("scrypt-jane:" + std::string(coin.name)).name(),
                  "scrypt-jane:" + std::string(coin.ticker));
        int last = coin.schedule.n_factor_at(0);
        EXPECT_EQ(last, coin.schedule.least);
        for (std::uint64_t age = 0; age < std::uint64_t{1} << 62; age += age / 9 + 1) {
            const int n_factor = coin.schedule.n_factor_at(coin.schedule.start + age);
            ASSERT_GE(n_factor, last);
            last = n_factor;
        }
        EXPECT_EQ(last, coin.schedule.most);
    }
}

TEST(Algorithm, FollowsYacoinsFork) {
    const struct {
        const char* text;
        std::uint32_t n_of_version_7;
        std::size_t size_of_version_7;
        std::size_t size_of_sample;
    } cases[] = {
        {"scrypt-jane", 1 << 22, 84, 84},
        {"scrypt-jane:YAC", 1 << 22, 84, 84},
        {"scrypt-jane:21", 1 << 22, 84, 84},
        {"scrypt-jane:9", 1024, 84, 80},
        {"scrypt-jane:CACH", 32, 80, 80},
        {"scrypt", 1024, 80, 80},
        {"keccak", 0, 80, 80},
    };
    for (const auto& c : cases) {
        SCOPED_TRACE(c.text);
        const Algorithm algorithm = Algorithm::parse(c.text);
        EXPECT_EQ(algorithm.pow_for(header_at(7, 0)).n, c.n_of_version_7);
        EXPECT_EQ(algorithm.header_layout(7).size(), c.size_of_version_7);
        EXPECT_EQ(algorithm.header_layout(6).size(), 80U);
        EXPECT_EQ(algorithm.sample_header(2000000000).size(), c.size_of_sample);
        EXPECT_EQ(algorithm.sample_header(2000000000).time(), 2000000000U);
        EXPECT_EQ(algorithm.sample_header(1400000000).size(), 80U);
    }
}

}  // namespace
}  // namespace ccminer::test
