#include "search/genesis.h"

#include <gtest/gtest.h>

#include "core/target.h"
#include "pow/known_answers.h"
#include "tests/support/captured_log.h"
#include "tests/support/genesis_inputs.h"
#include "tests/support/text_checks.h"
#include "util/error.h"

namespace ccminer::test {
namespace {

TEST(Genesis, LitecoinsInputsGiveItsFirstHeader) {
    const GenesisInputs inputs{.text = kLitecoinHeadline,
                               .public_key = from_hex(kLitecoinPublicKey).value(),
                               .time = 1317972665,
                               .bits = 0x1e0ffff0,
                               .nonce = 2084524493};
    const Header header = genesis_header(Algorithm(), inputs);
    EXPECT_EQ(Target::from_digest(header.fields().merkle_root).hex(), kLitecoinMerkleRoot);
    EXPECT_EQ(header, known_answer(HashFunction::scrypt).header);
}

TEST(Genesis, AShortTextIsPushedWithoutAnOpcode) {
    const Bytes coinbase =
        genesis_coinbase(Algorithm(), {.text = "abc", .public_key = Bytes(33, 2), .reward = 0x0102});
    EXPECT_EQ(to_hex(coinbase),
              "01000000"
              "01" +
                  std::string(64, '0') +
                  "ffffffff"
                  "0b04ffff001d010403616263"
                  "ffffffff"
                  "01"
                  "0201000000000000"
                  "2321" +
                  to_hex(Bytes(33, 2)) +
                  "ac"
                  "00000000");
}

TEST(Genesis, AChainWithTimesInItsTransactionsGetsOne) {
    const GenesisInputs inputs{.text = "abc", .public_key = Bytes(33, 2), .time = 0x12345678, .nonce = 5};
    const Algorithm verium = Algorithm::parse("scryptn2");
    const std::string plain = to_hex(genesis_coinbase(Algorithm(), inputs));
    EXPECT_EQ(to_hex(genesis_coinbase(verium, inputs)), "0100000078563412" + plain.substr(8));
    EXPECT_EQ(genesis_coinbase(Algorithm::parse("scrypt-jane"), inputs), genesis_coinbase(verium, inputs));
    EXPECT_EQ(coinbase_reward(genesis_coinbase(verium, inputs)), inputs.reward);
    EXPECT_EQ(genesis_space(verium, inputs).size(), kNonceCount - 5);
}

TEST(Genesis, ACoinbaseMustBeAWholeTransaction) {
    const Bytes whole = genesis_coinbase(Algorithm(), {.text = "abc", .public_key = Bytes(33, 2)});
    for (std::size_t size = 0; size < whole.size(); ++size) {
        EXPECT_TRUE(
            contains(thrown_text<UsageError>([&] { return coinbase_reward(ByteView(whole).first(size)); }),
                     size < 37 ? "no coinbase" : "cut short"));
    }
    Bytes with_witness = whole;
    with_witness.insert(with_witness.begin() + 4, {0, 1});
    EXPECT_TRUE(contains(thrown_text<UsageError>([&] { return coinbase_reward(with_witness); }),
                         "without a witness"));
}

TEST(Genesis, TheTimeMovesOnWhenTheNoncesRunOut) {
    const Algorithm algorithm = Algorithm::parse("keccak");
    const NonceSpace space = genesis_space(algorithm, {.text = "a", .time = 0x1ff, .nonce = UINT32_MAX});
    const Header first = space.message_at(0).header();
    const Header next = space.message_at(1).header();
    EXPECT_EQ(std::pair(first.time(), first.nonce()), std::pair(std::uint64_t{0x1ff}, UINT32_MAX));
    EXPECT_EQ(std::pair(next.time(), next.nonce()), std::pair(std::uint64_t{0x200}, 0U));
}

TEST(Genesis, TheTimeStopsBeforeNWouldChange) {
    const Algorithm algorithm = Algorithm::parse("scrypt-jane");
    const GenesisInputs inputs{.coinbase = {1}, .time = 1400000000};
    const Header header = genesis_header(algorithm, inputs);
    const NonceSpace space = genesis_space(algorithm, inputs);
    HeaderFields last = space.message_at(space.size() - 1).header().fields();
    EXPECT_EQ(algorithm.pow_for({header.layout(), last}), algorithm.pow_for(header));
    ++last.time;
    EXPECT_NE(algorithm.pow_for({header.layout(), last}), algorithm.pow_for(header));
}

}  // namespace
}  // namespace ccminer::test
