// From the options of a search to its message: known answers, and bad input.
#include "search/init_code.h"
#include "tests/search/queries.h"
#include "tests/support/vectors.h"
#include "util/text.h"

namespace ccminer::test {
namespace {

constexpr const char* kSender = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";
constexpr const char* kNoSender = "0x0000000000000000000000000000000000000000";

std::string salt_with(const char* sender, const char* flag) {
    return formatted("{}{}0102030405060708090a0b", sender, flag);
}

std::string address_of(const SearchQuery& query) {
    return eip55_text(address_in(digest_of(read_puzzle(query))));
}

SearchQuery through_createx(SearchKind kind, const QueryTexts& texts) {
    SearchQuery query = query_of(kind, texts);
    query.createx = true;
    if (kind == SearchKind::create2) query.init_code = "c0de";
    return query;
}

std::string puzzle_refusal(const SearchQuery& query) {
    return thrown_text<UsageError>([&] { return read_puzzle(query); });
}

// These addresses were worked out step by step with Foundry's cast.
TEST(SaltAddress, OfAPlainFactory) {
    const std::string salt = salt_with(kSender, "00");
    EXPECT_EQ(address_of(query_of(SearchKind::create2, {{&Q::init_code, "0xc0de"}, {&Q::salt, salt}})),
              "0x7BAA64D3092eb0840219f6524D6B80B86e30CbE2");
    EXPECT_EQ(address_of(query_of(SearchKind::create3,
                                  {{&Q::deployer, std::string(32, '0') + "deadbeef"}, {&Q::salt, salt}})),
              "0x22987b90623BFA02764e7F1a8D0789c159bE1C57");
}

TEST(SaltAddress, InEachModeOfCreateX) {
    const std::tuple<QueryTexts, std::string_view, std::string_view> modes[] = {
        {{{&Q::caller, kSender}, {&Q::chain_id, "8453"}, {&Q::salt, salt_with(kSender, "01")}},
         "0x2a81BDae7E2Ce40BB15a0dADB3f9BB5c499AE0BD",
         "0x01E1a363A297d3921235dE09c50E8b5755fc64E6"},
        {{{&Q::caller, kSender}, {&Q::salt, salt_with(kSender, "00")}},
         "0x6d2aE7363Aa99489bCCF844bef9A41606D8EE886",
         "0xf6675f70F40466F7b364A65E236588d59D09A013"},
        {{{&Q::chain_id, "0x2105"}, {&Q::salt, salt_with(kNoSender, "01")}},
         "0x72fa93C8663DcB77826227F720c257EAff8880a2",
         "0x437Cc8A62ab9b60BdbF1E41313740bD09F731ECb"},
        {{{&Q::salt, salt_with(kNoSender, "00")}},
         "0x9CDbf47AF8C0207E55dE9E9Efdb12d7aeef3E454",
         "0x690b81ab59c8A5b7289048b6A467a4355B639De1"},
    };
    for (const auto& [texts, by_create2, by_create3] : modes) {
        EXPECT_EQ(address_of(through_createx(SearchKind::create2, texts)), by_create2);
        SearchQuery query = through_createx(SearchKind::create3, texts);
        EXPECT_EQ(address_of(query), by_create3);

        // A search keeps the 21 bytes that select the mode.
        const std::string mode = to_lower(query.salt->substr(2, 42));
        query.salt.reset();
        const Puzzle puzzle = read_puzzle(query);
        EXPECT_EQ(to_hex(puzzle.salt->of(puzzle.space(1).message_at(0).bytes())).substr(0, 42), mode);
        EXPECT_EQ(puzzle.field.size, 11U);
    }
}

TEST(SaltAddress, ASaltOfAnotherModeIsRefused) {
    const std::pair<QueryTexts, std::string_view> cases[] = {
        {{{&Q::caller, kSender}, {&Q::salt, salt_with(kSender, "02")}}, "CreateX reverts"},
        {{{&Q::salt, salt_with(kNoSender, "02")}}, "CreateX reverts"},
        {{{&Q::salt, salt_with(kNoSender, "01")}}, "give --chain-id"},
        {{{&Q::chain_id, "1"}, {&Q::salt, salt_with(kNoSender, "00")}}, "leave out --chain-id"},
        {{{&Q::chain_id, "1"}, {&Q::salt, salt_with(kSender, "01")}}, "give --caller"},
        {{{&Q::caller, kSender}, {&Q::salt, salt_with(kNoSender, "00")}}, "correct --caller"},
    };
    for (const auto& [texts, remedy] : cases)
        EXPECT_TRUE(contains(puzzle_refusal(through_createx(SearchKind::create3, texts)), remedy));
}

TEST(SaltAddress, CreateXAsAPlainDeployerGetsAWarning) {
    CapturedLog log;
    const QueryTexts texts = {{&Q::deployer, "0xba5Ed099633D3B313e4D5F7bdc1305d3c28ba5Ed"}};
    EXPECT_EQ(read_puzzle(query_of(SearchKind::create3, texts)).field.size, 32U);
    EXPECT_TRUE(contains(log.take(), "use --createx"));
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
        SearchQuery query;
        if (text("message")) {
            query.message = text("message");
            query.nonce_bytes = text("nonce_offset").value() + ':' + text("nonce_bytes").value();
            query.zero_bits = text("required_zero_bits");
            const Hash256 digest = digest_of(read_puzzle(query));
            EXPECT_EQ(to_hex(digest), text("digest"));
            EXPECT_TRUE(read_goal(query).is_result(digest, 0));
        } else if (text("salt")) {
            query.kind = text("function")->ends_with("create3") ? SearchKind::create3 : SearchKind::create2;
            query.createx = text("function")->starts_with("createx");
            query.deployer = text("deployer");
            query.caller = text("caller");
            query.chain_id = text("chain_id");
            query.init_code_hash = text("init_code_hash");
            query.salt = text("salt");
            EXPECT_EQ(to_lower(address_of(query)), "0x" + text("address").value());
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
    EXPECT_TRUE(contains(puzzle_refusal(query_of(SearchKind::create3, {{&Q::deployer, mistyped}})),
                         "--deployer: the address fails its EIP-55 checksum"));
}

TEST(InitCode, IsReadFromHexOrFromAnArtifact) {
    for (const std::string_view text : {
             "0x6001c0de",
             "\ufeff6001\r\nC0DE\r\n",
             R"({"abi": [], "bytecode": {"object": "0x6001c0de"}, "deployedBytecode": {"object": "0xc0de"}})",
             R"({"deployedBytecode": "0xc0de", "bytecode": "0x6001c0de"})",
             R"({"contracts": {"a.sol:I": {"bin": ""}, "a.sol:A": {"bin": "6001c0de"}}})",
             R"({"contracts": {"a.sol": {"A": {"evm": {"bytecode": {"object": "6001c0de"}}}}}})",
         }) {
        EXPECT_EQ(to_hex(read_init_code(text)), "6001c0de") << text;
    }
    EXPECT_EQ(read_init_code("0x"), Bytes());
}

TEST(InitCode, ThatWouldGiveAWorthlessSaltIsRefused) {
    const std::string_view needs_arguments =
        R"({"abi": [{"type": "constructor", "inputs": [{"type": "bool"}]}], "bytecode": "0xc0de"})";
    const std::pair<std::string_view, std::string_view> cases[] = {
        {needs_arguments, "--constructor-args"},
        {"", "it is empty"},
        {"0x6001c0d", "odd"},
        {R"({"bytecode": "0x73__$0123$__00"})", "link it"},
        {R"({"bytecode": "0x"})", "abstract contract"},
        {R"({"abi": []})", "no \"bytecode\""},
        {R"({"contracts": {"A": {"bin": "00"}, "B": {"bin": "01"}}})", "2 contracts"},
        {R"({"bytecode": "0x60)", "not valid JSON"},
    };
    for (const auto& refused : cases)
        EXPECT_TRUE(
            contains(thrown_text<UsageError>([&] { return read_init_code(refused.first); }), refused.second));
    EXPECT_EQ(to_hex(read_init_code(needs_arguments, Bytes{1})), "c0de01");
}

TEST(BadPuzzles, AreRefusedWithTheRemedy) {
    using enum SearchKind;
    const std::string hash(64, '0');
    const std::tuple<SearchKind, QueryTexts, std::string_view> cases[] = {
        {message, {{&Q::nonce_bytes, "0:1"}}, "give --message"},
        {message, {{&Q::message, "00"}}, "--nonce-bytes OFFSET:LENGTH"},
        {message, {{&Q::message, "000"}, {&Q::nonce_bytes, "0:1"}}, "odd"},
        {message, {{&Q::message, std::string(8194, '0')}, {&Q::nonce_bytes, "0:1"}}, "at most 4096"},
        {message,
         {{&Q::message, "0000"}, {&Q::nonce_bytes, "1:2"}},
         "outside the message, which has 2 bytes"},
        {message,
         {{&Q::message, "0000"}, {&Q::nonce_bytes, "1:18446744073709551615"}},
         "outside the message"},
        {message, {{&Q::message, "0000"}, {&Q::nonce_bytes, "1:0"}}, "a length above 0"},
        {create2, {}, "either --init-code or --init-code-hash"},
        {create2, {{&Q::init_code_hash, "c0de"}}, "--init-code-hash: "},
        {create2, {{&Q::init_code_hash, hash}, {&Q::constructor_args, "01"}}, "leave out --constructor-args"},
        {create2, {{&Q::init_code_hash, hash}, {&Q::chain_id, "1"}}, "add --createx"},
        {create2, {{&Q::init_code_hash, hash}, {&Q::salt, hash}, {&Q::zero_bits, "1"}}, "leave out either"},
        {create3, {}, "give --deployer ADDRESS, or --createx"},
    };
    for (const auto& [kind, texts, remedy] : cases)
        EXPECT_TRUE(contains(puzzle_refusal(query_of(kind, texts)), remedy));
    for (const char* shard : {"0/8", "9/8", "8", "1/2/3", "1/4294967296"})
        EXPECT_TRUE(contains(thrown_text<UsageError>([&] { return read_shard(shard); }), "I from 1 to N"));
}

}  // namespace
}  // namespace ccminer::test
