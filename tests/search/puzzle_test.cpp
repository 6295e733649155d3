// From the options of a search to its message: known answers, and bad input.
#include "tests/support/search_queries.h"
#include "tests/support/vectors.h"

namespace ccminer::test {
namespace {

constexpr const char* kSender = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";

// These addresses were worked out step by step with Foundry's cast.
TEST(SaltAddress, OfAPlainFactory) {
    const std::string salt = formatted(" --salt {}000102030405060708090a0b", kSender);
    EXPECT_EQ(address_of("create2 --init-code 0xc0de" + salt), "0x7BAA64D3092eb0840219f6524D6B80B86e30CbE2");
    EXPECT_EQ(address_of("create3 --deployer " + std::string(32, '0') + "deadbeef" + salt),
              "0x22987b90623BFA02764e7F1a8D0789c159bE1C57");
}

TEST(SaltAddress, OfASmallNumber) {
    const std::string line = "create2 --init-code c0de --salt ";
    EXPECT_EQ(address_of(line + "1"), address_of(line + std::string(63, '0') + "1"));
    EXPECT_EQ(address_of(line + "0x136"), address_of(line + std::string(61, '0') + "136"));
    EXPECT_TRUE(contains(puzzle_refusal(line + "136"), "or else write 0x88"));
    EXPECT_TRUE(contains(puzzle_refusal(line + std::string(62, 'a')), "a salt is 64 hex digits, not 62"));
}

TEST(PublishedSearches, GiveTheirAddressesAndDigests) {
    const std::optional<json::Value> file = load_vector_file("search.json");
    if (!file) GTEST_SKIP() << kNoVectors;
    int checked = 0;
    for (const json::Value& vector : (*file)["vectors"].items()) {
        const auto text = [&](std::string_view key) -> SearchQuery::Text {
            if (vector[key].is_null()) return std::nullopt;
            return vector[key].as_string() ? std::string(*vector[key].as_string()) : vector[key].dump();
        };
        SCOPED_TRACE(vector.dump());
        if (text("message")) {
            const SearchQuery query =
                query_of(formatted("search --message {} --nonce-bytes {}:{} --zero-bits {}", *text("message"),
                                   *text("nonce_offset"), *text("nonce_bytes"), *text("required_zero_bits")));
            const Hash256 digest = digest_of(read_puzzle(query));
            EXPECT_EQ(to_hex(digest), text("digest"));
            EXPECT_TRUE(read_goal(query).is_result(digest, 0));
        } else if (text("salt")) {
            std::string line = text("function")->ends_with("create3") ? "create3" : "create2";
            if (text("function")->starts_with("createx"))
                line += " --createx --caller " + text("caller").value_or(kSender);
            for (const char* key : {"deployer", "chain_id", "init_code_hash", "salt"}) {
                if (text(key)) line += formatted(" --{} {}", replace_all(key, "_", "-"), *text(key));
            }
            EXPECT_EQ(to_lower(address_of(line)), "0x" + text("address").value());
        } else {
            continue;
        }
        ++checked;
    }
    EXPECT_GE(checked, 16);
}

TEST(EthAddresses, AMixedCaseMustBeTheChecksum) {
    const std::string lower = to_lower(kSender);
    for (const std::string& pasted :
         {std::string(kSender), lower, lower.substr(2), formatted(" '{}'\r\n", kSender),
          std::string("0X70997970C51812DC3A010C7D01B50E0D17DC79C8")}) {
        EXPECT_EQ(eip55_text(read_eth_address(pasted)), kSender);
    }
    std::string mistyped = kSender;
    mistyped[2] = '8';
    EXPECT_TRUE(contains(puzzle_refusal("create3 --deployer " + mistyped),
                         "--deployer: the address fails its EIP-55 checksum"));
}

TEST(BadPuzzles, AreRefusedWithTheRemedy) {
    const std::string with_hash = "create2 --init-code-hash " + std::string(64, '0');
    const std::pair<std::string, std::string_view> cases[] = {
        {"search --nonce-bytes 0:1", "give --message"},
        {"search --message 00", "--nonce-bytes OFFSET:LENGTH"},
        {"search --message 000 --nonce-bytes 0:1", "odd"},
        {"search --nonce-bytes 0:1 --message " + std::string(8194, '0'), "at most 4096"},
        {"search --message 0000 --nonce-bytes 1:2", "outside the message, which has 2 bytes"},
        {"search --message 0000 --nonce-bytes 1:18446744073709551615", "outside the message"},
        {"search --message 0000 --nonce-bytes 1:0", "a length above 0"},
        {"create2", "either --init-code or --init-code-hash"},
        {with_hash + " --clone " + kSender, "either --init-code or --init-code-hash, or --clone"},
        {"create2 --init-code-hash c0de", "--init-code-hash: "},
        {with_hash + " --constructor-args 01", "leave out --constructor-args"},
        {with_hash + " --salt 1 --zero-bits 1", "leave out either"},
        {with_hash + " --caller vitalik.eth", "cast resolve-name"},
        {with_hash + " --caller 0x7099...79C8", "copy all of it"},
    };
    for (const auto& [line, remedy] : cases) EXPECT_TRUE(contains(puzzle_refusal(line), remedy));
    for (const std::string shard : {"0/8", "9/8", "8", "1/2/3", "1/4294967296"}) {
        EXPECT_TRUE(
            contains(thrown_text<UsageError>([&] { return read_shard(query_of("search --shard " + shard)); }),
                     "I from 1 to N"));
    }
}

}  // namespace
}  // namespace ccminer::test
