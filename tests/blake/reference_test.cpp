#include "blake/reference.h"

#include <gtest/gtest.h>

#include "tests/support/messages.h"

namespace ccminer::test {
namespace {

TEST(Blake256, GivesTheProposalsExamples) {
    EXPECT_EQ(to_hex(blake256(Bytes(1), 14)),
              "0ce8d4ef4dd7cd8d62dfded9d4edb0a774ae6a41929a74da23109e8f11139c87");
    EXPECT_EQ(to_hex(blake256(Bytes(72), 14)),
              "d419bad32d504fb7d44d460c42c5593fe544fa4c135dec31e21bd9abdcc22d41");
}

TEST(Blake256, HashesTextAndNothing) {
    EXPECT_EQ(to_hex(blake256({}, 14)), "716f6e863f744b9ac22c97ec7b76ea5f5908bc5b2f67c61510bfc4751384ea7a");
    EXPECT_EQ(to_hex(blake256(bytes_of("The quick brown fox jumps over the lazy dog"), 14)),
              "7576698ee9cad30173080678e5965916adbb11cb5245d386bf1ffda1cb26c9d7");
}

}  // namespace
}  // namespace ccminer::test
