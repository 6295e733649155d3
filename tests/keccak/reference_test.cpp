#include "keccak/reference.h"

#include <gtest/gtest.h>

#include "tests/support/messages.h"

namespace ccminer::test {
namespace {

TEST(Keccak, GivesThePublishedAnswers) {
    EXPECT_EQ(to_hex(keccak256({})), "c5d2460186f7233c927e7db2dcc703c0e500b653ca82273b7bfad8045d85a470");
    EXPECT_EQ(to_hex(keccak256(bytes_of("abc"))),
              "4e03657aea45a94fc7d47ba826c8d667c0d1e6e33a64a036ec44f58fa12d6c45");
    EXPECT_EQ(to_hex(keccak512({})),
              "0eab42de4c3ceb9235fc91acffe746b29c29a8c366b7c60e4e67c466f36a4304"
              "c00fa9caf9d87976ba469bcbe06713b435f091ef2769fb160cdab33d3670680e");
}

TEST(Sha3, GivesNistsExamples) {
    EXPECT_EQ(to_hex(sha3_256({})), "a7ffc6f8bf1ed76651c14756a061d662f580ff4de43b49fa82d80a4b80f8434a");
    EXPECT_EQ(to_hex(sha3_256(Bytes(200, 0xa3))),
              "79f38adec5c20307a98ef76e8324afbfd46cfd81b22e3973c65fa1bd9de31787");
    EXPECT_EQ(to_hex(sha3_512(bytes_of("abc"))),
              "b751850b1a57168a5693cd924b6b096e08f621827444f70d884f5d0240d2712e"
              "10e116e9192af3c91a7ec57647e3934057340b4cf408d5a56592f8274eec53f0");
}

TEST(Sha3, AgreesWithHashlibAtEveryLength) {
    EXPECT_EQ(digest_of_every_length(sha3_256),
              "d4daa4ebbd2c645f86ba95b6e1826396ad89974ff4cd6581c57e362b4464286a");
    EXPECT_EQ(digest_of_every_length(sha3_512),
              "896d0b00d5f8e862c70225dbf04329a0d67baa7b25fe8640a3fba8d0d20e964a"
              "dd60f2c33a2ecb2f8d02a124bb2afea240797c6590bc0957fac40058ef947100");
}

}  // namespace
}  // namespace ccminer::test
