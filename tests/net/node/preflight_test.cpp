// The checks before any hashing: the algorithm, the node's sync and a proposal.
#include "net/fields.h"
#include "pow/reference.h"
#include "sha256/reference.h"
#include "tests/net/node/solo.h"

namespace ccminer::test {
namespace {

constexpr std::uint32_t kEverySecondHash = 0x207fffff;
constexpr std::uint32_t kOneIn4096 = 0x1f0fffff;

/// A node whose headers were really mined, and whose other answers a test can set before it starts the miner.
struct Checks : testing::Test {
    void mine_header(std::string_view algorithm, std::uint32_t bits, std::uint32_t version = 2) {
        Header header(kBitcoinLayout,
                      {.version = version, .parent = tip, .time = 1'700'000'000, .bits = bits, .nonce = 1});
        const Pow pow = Algorithm::parse(algorithm).pow_for(header);
        while (!meets(reference_hash(pow, header), Target::from_bits(bits).value()))
            header = header.with_nonce(header.nonce() + 1);
        tip = sha256d(header.bytes());
        headers[reversed_hex(tip)] = header;
    }

    [[nodiscard]] std::optional<NodeAnswer> answer(const NodeCall& call) const {
        const bool is_proposal = call.params[0]["mode"] == "proposal";
        if (const auto own = answers.find(is_proposal ? "proposal" : call.method); own != answers.end())
            return own->second;
        if (call.method == "getblocktemplate") {
            return NodeAnswer::result(invented_template(1000, 0x200fffff, 0)
                                          .set("previousblockhash", reversed_hex(tip))
                                          .set("capabilities", json::array({"proposal"})));
        }
        if (!headers.contains(call.argument())) return std::nullopt;
        const Header& header = headers.at(call.argument());
        if (call.method == "getblockheader") return NodeAnswer::result(to_hex(header.bytes()));
        const HeaderFields fields = header.fields();
        return NodeAnswer::result(json::object({{"version", fields.version},
                                                {"previousblockhash", reversed_hex(fields.parent)},
                                                {"merkleroot", reversed_hex(fields.merkle_root)},
                                                {"time", fields.time},
                                                {"bits", formatted("{:08x}", fields.bits)},
                                                {"nonce", fields.nonce}}));
    }

    /// Returns why the run ends without a job, or "mines".
    std::string outcome(const Algorithm& algorithm) {
        NodeOptions options;
        options.intercept = [this](const NodeCall& call) { return answer(call); };
        const MockNode node(options);
        PoolSettings settings = solo_on(node);
        settings.algorithm = algorithm;
        settings.coinbase_address = "LVuDpNCSSj6pQ7t9Pv6d6sUkLKoqDEVUnJ";
        PoolDriver driver({settings}, one_try());
        driver.await(
            [&] { return driver.pools().status()[0].connected || contains(driver.log(), "run() threw"); });
        log = driver.log();
        return driver.pools().status()[0].connected
                   ? "mines"
                   : formatted("exit {}: {}", static_cast<int>(driver.ending()->code()),
                               driver.ending()->what());
    }

    std::string outcome(std::string_view algorithm) { return outcome(Algorithm::parse(algorithm)); }

    Hash256 tip{1};
    std::map<std::string, Header> headers;
    std::map<std::string, NodeAnswer> answers;
    std::string log;
};

TEST_F(Checks, NameTheAlgorithmOfTheTip) {
    mine_header("blakecoin", kOneIn4096);
    for (const bool has_headers : {true, false}) {
        if (!has_headers) answers["getblockheader"] = NodeAnswer::error(-32601, "Method not found");
        EXPECT_EQ(outcome("blakecoin"), "mines");
        const std::string wrong = outcome("keccak");
        EXPECT_TRUE(wrong.starts_with("exit 1") && wrong.ends_with("use -a blakecoin")) << wrong;
    }
}

TEST_F(Checks, SeeThroughATargetThatAWrongDigestOftenMeets) {
    for (int i = 0; i < 30; ++i) mine_header("blake", kEverySecondHash);
    EXPECT_EQ(outcome("blake"), "mines");
    for (const char* wrong : {"keccak", "blakecoin", "sha3t", "sha3d", "scrypt:32"})
        EXPECT_TRUE(contains(outcome(wrong), "use -a blake")) << wrong;
}

TEST_F(Checks, AllowForAChainWithSeveralAlgorithms) {
    for (int i = 0; i < 2; ++i) mine_header("blake", kOneIn4096);
    for (int i = 0; i < 3; ++i) mine_header("blakecoin", 0x2000ffff);
    EXPECT_EQ(outcome("blake"), "mines");
    EXPECT_EQ(outcome("blakecoin"), "mines");
    EXPECT_TRUE(contains(outcome("sha3t"), "were not mined with sha3t"));
}

TEST_F(Checks, PassOverMergeMinedBlocks) {
    mine_header("blakecoin", kOneIn4096, 0x00620104);
    EXPECT_EQ(outcome("scrypt"), "mines");
}

TEST_F(Checks, RecogniseAChainByItsGenesisBlock) {
    answers["getblockhash"] = NodeAnswer::result(kLitecoin.genesis_hashes[0]);
    EXPECT_EQ(outcome("scrypt"), "mines");
    EXPECT_TRUE(contains(log, "The chain is Litecoin, and each block pays LVuDpNC"));
    EXPECT_TRUE(contains(outcome("blake"), "this is a Litecoin node"));
    EXPECT_TRUE(contains(outcome(Algorithm().on_chain(kDogecoin).value()),
                         "the options are for Dogecoin; use --coin litecoin"));

    for (int i = 0; i < 2; ++i) mine_header("blake", kOneIn4096);
    answers["getbestblockhash"] = NodeAnswer::result(reversed_hex(tip));
    EXPECT_EQ(outcome("blake"), "mines") << "a fork may keep the genesis block";
    EXPECT_FALSE(contains(log, "Litecoin"));
}

TEST_F(Checks, WaitForANodeThatIsSyncing) {
    const auto outcome_at = [&](const char* network, bool says_so, int known_headers) {
        answers["getblockchaininfo"] = NodeAnswer::result(json::object({{"chain", network},
                                                                        {"blocks", 999},
                                                                        {"headers", known_headers},
                                                                        {"initialblockdownload", says_so}}));
        return outcome("blake");
    };
    EXPECT_TRUE(contains(outcome_at("main", true, 999), "exit 2"));
    EXPECT_TRUE(contains(outcome_at("main", false, 1200), "still syncing, at block 999 of 1200"));
    EXPECT_EQ(outcome_at("main", false, 1000), "mines");
    EXPECT_EQ(outcome_at("regtest", true, 999), "mines");
}

TEST_F(Checks, StopOnlyForAProposalThatTheNodeHasJudgedBad) {
    for (const char* reason : {"bad-cb-amount", "bad-txnmrklroot"}) {
        answers["proposal"] = NodeAnswer::result(reason);
        const std::string refused = outcome("blake");
        EXPECT_TRUE(refused.starts_with("exit 1") && contains(refused, reason)) << refused;
    }
    answers["proposal"] = NodeAnswer::error(-22, "Block decode failed");
    EXPECT_TRUE(contains(outcome("blake"), "(Block decode failed)"));
    for (const NodeAnswer& answer :
         {NodeAnswer::result(nullptr), NodeAnswer::result(true),
          NodeAnswer::result("inconclusive-not-best-prevblk"), NodeAnswer::result("high-hash"),
          NodeAnswer::error(-8, "Invalid mode"), NodeAnswer::hang_up()}) {
        answers["proposal"] = answer;
        EXPECT_EQ(outcome("blake"), "mines") << answer.body;
    }
}

TEST_F(Checks, ThatTheNodeCannotAnswerAreNoFailure) {
    for (const NodeAnswer& answer :
         {NodeAnswer::hang_up(), NodeAnswer{403, "", ""}, NodeAnswer{503, "busy", ""},
          NodeAnswer::error(-1, "no"), NodeAnswer::result("junk"), NodeAnswer::result(json::object())}) {
        for (const char* method :
             {"getblockchaininfo", "getblockhash", "getblockheader", "getblock", "getmininginfo"})
            answers[method] = answer;
        EXPECT_EQ(outcome("blake"), "mines") << answer.body;
    }
}

}  // namespace
}  // namespace ccminer::test
