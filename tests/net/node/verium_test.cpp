// Mining on a node with Verium's rules and traps. No test here may harm it.
#include "net/node/job.h"
#include "tests/net/node/solo.h"
#include "tests/net/refusal.h"
#include "tests/support/mock_verium.h"
#include "tests/support/vectors.h"

namespace ccminer::test {
namespace {

struct Verium : testing::Test {
    Verium() { settings.coinbase_address = "VMsoNQNT6tHssotDbkiX95NveW1whKn32j"; }
    void TearDown() override { EXPECT_EQ(node.tally().harm, std::vector<std::string>{}); }

    /// The mock does not check the digest, and a digest of zero meets any target.
    static Share block_of(const std::shared_ptr<const Job>& job) {
        return {job, job->claim_work().value(), {}};
    }

    MockVerium node;
    PoolSettings settings = settings_for(node.url(), "scryptn2");
};

TEST(VeriumMock, DecodesWhatTheRecordedNodeDid) {
    const std::optional<json::Value> recorded = load_vector_file("verium.json");
    if (!recorded) GTEST_SKIP() << kNoVectors;
    std::set<bool> answers;
    for (const json::Value& exchange : (*recorded)["1.3.2 (tag v1.3.2)"].items()) {
        if (exchange["request"]["method"] != "submitblock") continue;
        const Bytes block = from_hex(exchange["request"]["params"][0].as_string().value()).value();
        const bool was_decoded = exchange["answer"]["error"].is_null();
        EXPECT_EQ(decodes_as_verium_block(block), was_decoded) << exchange["note"].dump();
        answers.insert(was_decoded);
    }
    EXPECT_EQ(answers.size(), 2);
}

TEST_F(Verium, TakesEveryBlockAndTheLogNamesEach) {
    PoolDriver driver({settings});
    for (std::uint64_t height = 1; height <= 3; ++height) {
        EXPECT_EQ(driver.submit(block_of(job_at(driver, height))).outcome, Outcome::accepted);
        EXPECT_TRUE(contains(driver.log(), formatted("height {}, hash {}, reward 51.3212881 VRM", height,
                                                     node.tally().blocks.at(height - 1))));
    }
    EXPECT_EQ(node.tally().proposals, 1);
    EXPECT_TRUE(
        contains(driver.log(), "is Verium (network main), and each block pays " + settings.coinbase_address));
    EXPECT_EQ(driver.pools().status().at(0).network_rate, 5);
}

TEST_F(Verium, IsNeverAskedForGetwork) {
    settings.coinbase_address.clear();
    EXPECT_TRUE(contains(PoolDriver({settings}).failure(ExitCode::usage), "needs --coinbase-addr"));
    NetworkSettings network;
    network.getblocktemplate = false;
    EXPECT_TRUE(
        contains(refusal<UsageError>([&] { return make_pools({settings}, network); }), "leave out --no-gbt"));
}

TEST_F(Verium, IsRecognisedUnderAWrongAlgorithm) {
    settings.coinbase_address.clear();
    for (const char* wrong : {"scrypt", "scrypt-jane", "keccak"}) {
        settings.algorithm = Algorithm::parse(wrong);
        EXPECT_TRUE(contains(PoolDriver({settings}).failure(ExitCode::usage), "use --coin verium")) << wrong;
    }
}

TEST_F(Verium, RefusesTheProposalOfABlockByOtherRules) {
    node.hides_genesis = true;
    settings.algorithm = Algorithm::parse("scrypt");
    PoolDriver driver({settings});
    EXPECT_TRUE(contains(driver.failure(ExitCode::usage), "(bad-txnmrklroot); check --coin or -a"));
    EXPECT_EQ(driver.losses(), 0);
}

TEST_F(Verium, TakesABlockThatWasSavedWithoutItsSignature) {
    std::string hex;
    {
        PoolDriver driver({settings});
        const Share share = block_of(driver.next_job());
        hex = dynamic_cast<const NodeJob&>(*share.job).submission(share.work).hex;
    }
    const ScratchFolder folder;
    NetworkSettings network = eager_network();
    network.block_directory = folder.path();
    std::ignore = folder.write(formatted("127.0.0.1_{}_1_ab.submitblock", settings.url.port),
                               hex.substr(0, hex.size() - 2) + '\n');
    PoolDriver({settings}, network).await_log("The node has accepted the block");
    EXPECT_EQ(node.tally().blocks.size(), 1);
}

}  // namespace
}  // namespace ccminer::test
