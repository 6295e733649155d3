#include "search/genesis.h"

#include <gtest/gtest.h>

#include "core/target.h"
#include "pow/known_answers.h"
#include "tests/support/genesis_inputs.h"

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
    const Bytes coinbase = genesis_coinbase({.text = "abc", .public_key = Bytes(33, 2), .reward = 0x0102});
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

TEST(Genesis, TheTimeMovesOnWhenTheNoncesRunOut) {
    const Algorithm algorithm = Algorithm::parse("keccak");
    const NonceSpace space = genesis_space(
        algorithm,
        genesis_header(algorithm, {.text = "a", .public_key = {}, .time = 0x1ff, .nonce = UINT32_MAX}));
    const Header first = space.message_at(0).header();
    const Header next = space.message_at(1).header();
    EXPECT_EQ(std::pair(first.time(), first.nonce()), std::pair(std::uint64_t{0x1ff}, UINT32_MAX));
    EXPECT_EQ(std::pair(next.time(), next.nonce()), std::pair(std::uint64_t{0x200}, 0U));
}

TEST(Genesis, TheTimeStopsBeforeNWouldChange) {
    const Algorithm algorithm = Algorithm::parse("scrypt-jane");
    const Header header = genesis_header(algorithm, {.text = "a", .public_key = {}, .time = 1400000000});
    const NonceSpace space = genesis_space(algorithm, header);
    HeaderFields last = space.message_at(space.size() - 1).header().fields();
    EXPECT_EQ(algorithm.pow_for({header.layout(), last}), algorithm.pow_for(header));
    ++last.time;
    EXPECT_NE(algorithm.pow_for({header.layout(), last}), algorithm.pow_for(header));
}

}  // namespace
}  // namespace ccminer::test
