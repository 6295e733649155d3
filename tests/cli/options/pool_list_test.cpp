// Which login, address, coin and proxy each pool gets.
#include "net/pools.h"
#include "tests/cli/reading.h"
#include "tests/support/captured_log.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {
namespace {

/// NODE and POOL stand for an -o with a URL of that kind.
std::string with_urls(const std::string& options) {
    return replace_all(replace_all(options, "NODE", "-o http://127.0.0.1:1"), "POOL",
                       "-o stratum+tcp://127.0.0.1:2");
}

std::string logins_of(const std::string& options) {
    std::vector<std::string> logins;
    for (const PoolSettings& pool : dry_run(with_urls(options)).pools)
        logins.push_back(pool.user + ':' + pool.password);
    return join(logins, " ");
}

TEST(Logins, OfANodeGoOnlyToNodes) {
    EXPECT_EQ(logins_of("NODE -O rpc:secret POOL -u wallet"), "rpc:secret wallet:");
    EXPECT_EQ(logins_of("-o rpc:secret@127.0.0.1:1 POOL -u wallet POOL"), "rpc:secret wallet: wallet:");
    EXPECT_EQ(logins_of("POOL -O wallet:x NODE -O rpc:secret POOL"), "wallet:x rpc:secret wallet:x");
    EXPECT_EQ(logins_of("NODE -O rpc:secret -o a.invalid -o b.invalid -u worker"),
              "rpc:secret rpc:secret worker:");
    EXPECT_TRUE(
        contains(refusal_of(with_urls("ccminer -O rpc:secret NODE POOL")), "needs a user of its own"));
}

TEST(Logins, ThatMayHaveGoneToTheWrongPoolAreRefused) {
    for (const char* options :
         {"-u A POOL -u B POOL", "-O A:x POOL -O B:x POOL", "POOL -u A -u B",
          "-o stratum+tcp://A@127.0.0.1:2 -u B", "--coinbase-addr A NODE --coinbase-addr B NODE",
          "-u A -p x POOL -p Kumquat NODE"}) {
        const std::string refusal = refusal_of(with_urls(formatted("ccminer {}", options)));
        EXPECT_TRUE(contains(refusal, "after its own -o")) << options;
        EXPECT_FALSE(contains(refusal, "Kumquat"));
    }
    EXPECT_EQ(logins_of("-u A POOL -u A POOL -u B"), "A: B:");
}

TEST(Addresses, ServeEveryNodeOfTheirChain) {
    const auto addresses_of = [](const std::string& options) {
        std::vector<std::string> addresses;
        for (const PoolSettings& pool : dry_run(with_urls(options)).pools)
            addresses.push_back(pool.coinbase_address);
        return join(addresses, ",");
    };
    EXPECT_EQ(addresses_of("NODE NODE --coinbase-addr A NODE"), "A,A,A");
    EXPECT_EQ(addresses_of("NODE --coinbase-addr A NODE NODE --coinbase-addr B"), "A,A,B");
    EXPECT_EQ(addresses_of("NODE --coinbase-addr A NODE --pool-coin yacoin NODE"), "A,,A");
    EXPECT_EQ(addresses_of("NODE --coinbase-addr A NODE --coinbase-addr="), "A,");
    EXPECT_TRUE(contains(refusal_of(with_urls("ccminer NODE --coinbase-addr=")), "it is empty"));
    EXPECT_EQ(addresses_of("POOL -u A.rig --coinbase-addr A"), "A");
    EXPECT_TRUE(contains(refusal_of(with_urls("ccminer POOL -u B --coinbase-addr A")),
                         "a Stratum pool pays the account in -u"));
}

TEST(Coins, SetTheAlgorithmTheRulesAndTheNodesPort) {
    const std::pair<std::string, std::string> cases[] = {
        {"--coin yacoin", "scrypt-jane Yacoin 7687"},
        {"--coin YAC -a scrypt-jane:4", "scrypt-jane:4 Yacoin 7687"},
        {"--coin Verium", "scrypt:1048576 Verium 33987"},
        {"-a scrypt:1024 --coin litecoin", "scrypt:1024 Litecoin 9332"},
        {"--coin dogecoin", "scrypt Dogecoin 22555"},
        {"--coin fjarcode", "sha3t Fjarcode 28442"},
        {"--coin litecoin --pool-algo keccak", "keccak  80"},
        {"-a scryptn2", "scrypt:1048576 Verium 80"}};
    for (const auto& [options, expected] : cases) {
        const PoolSettings pool = dry_run("-o 127.0.0.1 " + options).pools.at(0);
        EXPECT_EQ(formatted("{} {} {}", pool.algorithm.name(), pool.algorithm.chain().name, pool.url.port),
                  expected);
    }
    EXPECT_EQ(dry_run("--coin verium -o http://127.0.0.1:80").pools.at(0).url.port, 80);
    EXPECT_FALSE(settings_of("ccminer --benchmark --coin verium").every_algorithm);
    for (const Chain* chain : kNamedChains)
        EXPECT_TRUE(contains(find_option("coin")->help, to_lower(chain->name)));
}

TEST(Coins, ThatAreUnknownOrMinedOtherwiseAreRefused) {
    EXPECT_TRUE(contains(refusal_of("ccminer --dry-run --coin verim"),
                         "--coin: unknown coin 'verim'; the coins are yacoin, verium"));
    EXPECT_TRUE(contains(refusal_of("ccminer --dry-run --coin verium -a scrypt"),
                         "Verium is mined with scryptn2, not scrypt"));
    EXPECT_TRUE(contains(refusal_of("ccminer --coin verium"), "no pool was given"));
}

/// Gives each test an environment without proxies, and puts the former one back.
class Proxies : public testing::Test {
protected:
    Proxies() {
        for (const char* name : {"all_proxy", "ALL_PROXY", "no_proxy", "NO_PROXY"}) {
            const char* value = std::getenv(name);
            former_.emplace_back(name, value != nullptr ? value : "");
            unsetenv(name);
        }
    }
    ~Proxies() override {
        for (const auto& [name, value] : former_) setenv(name, value.c_str(), 1);
    }

private:
    std::vector<std::pair<const char*, std::string>> former_;
};

TEST_F(Proxies, ComeFromTheEnvironmentUnlessOneIsGiven) {
    setenv("ALL_PROXY", "socks5h://127.0.0.1:1", 1);
    setenv("NO_PROXY", "node.invalid", 1);
    const NetworkSettings network = dry_run("-q").network;
    EXPECT_EQ(network.proxy_for(Url::parse("pool.invalid")), "socks5h://127.0.0.1:1");
    EXPECT_EQ(network.proxy_for(Url::parse("localhost")), "");
    EXPECT_EQ(network.proxy_exceptions, "node.invalid");
    EXPECT_EQ(dry_run("-x 127.0.0.1:2").network.proxy_for(Url::parse("localhost")), "127.0.0.1:2");
    EXPECT_EQ(dry_run("--proxy=").network.proxy, "");
    setenv("all_proxy", "127.0.0.1:3", 1);
    EXPECT_EQ(dry_run("-q").network.proxy, "127.0.0.1:3");
}

TEST_F(Proxies, ThatCannotBeUsedAreRefusedWhereTheyWouldBe) {
    setenv("ALL_PROXY", "ftp://127.0.0.1:1", 1);
    const auto pools_at = [](const std::string& url) {
        const Settings settings = dry_run("-o " + url);
        return make_pools(settings.pools, settings.network);
    };
    EXPECT_TRUE(
        contains(thrown_text<UsageError>([&] { return pools_at("node.invalid"); }), "ALL_PROXY: cannot use"));
    EXPECT_NO_THROW(pools_at("127.0.0.1"));
}

}  // namespace
}  // namespace ccminer::test
