#include "sha256/reference.h"

#include <gtest/gtest.h>

#include "tests/support/messages.h"

namespace ccminer::test {
namespace {

TEST(Sha256, GivesNistsExamples) {
    EXPECT_EQ(to_hex(sha256({})), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
    EXPECT_EQ(to_hex(sha256(bytes_of("abc"))),
              "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    EXPECT_EQ(to_hex(sha256(bytes_of("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq"))),
              "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
    EXPECT_EQ(to_hex(sha256(Bytes(1000000, 'a'))),
              "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

TEST(Sha256, AgreesWithHashlibAtEveryLength) {
    EXPECT_EQ(digest_of_every_length(sha256),
              "b90e35153500e9a471591550ee25a954527c6b4448afff95f7949a2ca93300ce");
}

TEST(Sha256, DoubleHashGivesBitcoinsGenesisBlock) {
    const Bytes header =
        from_hex(
            "0100000000000000000000000000000000000000000000000000000000000000000000003ba3edfd"
            "7a7b12b27ac72c3e67768f617fc81bc3888a51323a9fb8aa4b1e5e4a29ab5f49ffff001d1dac2b7c")
            .value_or(Bytes{});
    EXPECT_EQ(to_hex(sha256d(header)), "6fe28c0ab6f1b372c1a6a246ae63f74f931e8365e15a089c68d6190000000000");
}

}  // namespace
}  // namespace ccminer::test
