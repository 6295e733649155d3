#include "util/pasted_hex.h"

#include <gtest/gtest.h>

#include "tests/support/text_checks.h"
#include "util/error.h"

namespace ccminer::test {
namespace {

template <class... Rest>
std::string hex_refusal(std::string_view pasted, Rest... rest) {
    try {
        return "accepted as " + to_hex(read_hex(pasted, rest...));
    } catch (const UsageError& error) {
        return error.what();
    }
}

TEST(PastedHex, GivesTheSameBytesHoweverItWasPasted) {
    for (const std::string_view pasted :
         {"00dead0b", "0x00DEAD0B", "0X00deAD0b\r\n", "  00 de ad 0b ", "00d\nead\r\n\t0b",
          "0x00 0xde 0xad 0x0b", "\"0x00dead0b\"\n", "'00dead0b'", "00de\\\nad0b",
          "\ufeff0x00de\u00a0ad\u200b0b", "0x 00dead0b"}) {
        EXPECT_EQ(read_hex(pasted), (Bytes{0x00, 0xde, 0xad, 0x0b})) << pasted;
    }
    EXPECT_EQ(read_hex("0x"), Bytes{});
    EXPECT_EQ(hex_digits("0xC0F fee0"), "c0ffee0");
}

TEST(PastedHex, RefusalsNameTheCause) {
    EXPECT_TRUE(contains(hex_refusal("0xabc"), "odd number of hex digits (3)"));
    EXPECT_TRUE(contains(hex_refusal("ab cO"), "the 'o' after 3 digits is not a hex digit"));
    EXPECT_TRUE(contains(hex_refusal("0x1 0x2"), "the 'x'"));
    EXPECT_TRUE(contains(hex_refusal("0x0xab"), "the 'x'"));
    EXPECT_TRUE(contains(hex_refusal("ab\xff"), "the character after 2 digits"));
    EXPECT_TRUE(contains(hex_refusal("0x4e59\u2026956c"), "cut short"));
    EXPECT_TRUE(contains(hex_refusal("abc", 4U, "a salt"), "a salt is 8 hex digits, not 3, an odd number"));
    EXPECT_TRUE(contains(hex_refusal("abcdef", 2U, "a salt"), "not 6; copy nothing else"));
}

}  // namespace
}  // namespace ccminer::test
