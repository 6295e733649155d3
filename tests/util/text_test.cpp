#include "util/text.h"

#include <gtest/gtest.h>

#include <cmath>
#include <thread>

#include "tests/support/messages.h"
#include "util/log.h"

namespace ccminer::test {
namespace {

TEST(Text, SplitsJoinsAndTrims) {
    EXPECT_EQ(split(",a,,b", ','), (std::vector<std::string_view>{"", "a", "", "b"}));
    EXPECT_EQ(split("", ',').size(), 1U);
    EXPECT_EQ(join(std::vector<std::string>{"", "a", "b"}, ", "), ", a, b");
    EXPECT_EQ(trim(" \ta b\r\n"), "a b");
    EXPECT_EQ(trim("  "), "");
    EXPECT_EQ(to_lower("AZaz@[É"), "azaz@[É");
}

TEST(Text, ReadsOnlyWholeNumbers) {
    EXPECT_EQ(parse_unsigned("18446744073709551615"), UINT64_MAX);
    for (const char* bad : {"", "18446744073709551616", "-1", "+1", " 1", "1 ", "0x1", "1.0"})
        EXPECT_FALSE(parse_unsigned(bad)) << bad;
    EXPECT_EQ(parse_number("-1.5e3"), -1500.0);
    for (const char* bad : {"", "nan", "inf", "1e999", "1,5", "0x10", "1s"})
        EXPECT_FALSE(parse_number(bad)) << bad;
}

TEST(Text, SuggestsOnlyNearWords) {
    const std::string_view words[] = {"blake", "blakecoin", "benchmark", "url"};
    EXPECT_EQ(nearest_word("balke", words), "blake");
    EXPECT_EQ(nearest_word("Blakecion", words), "blakecoin");
    EXPECT_EQ(nearest_word("bnchmrk", words), "benchmark");
    for (const char* far : {"", "x", "ethash"}) EXPECT_FALSE(nearest_word(far, words)) << far;
}

TEST(Text, MakesForeignTextPrintable) {
    EXPECT_EQ(printable("caf\xc3\xa9 \xf0\x9f\x98\x80"), "caf\xc3\xa9 \xf0\x9f\x98\x80");
    EXPECT_EQ(printable("a\r\n\x1b[2J\x7f\xc2\x9b\xe2\x80\xa8z"), "a[2Jz");
    EXPECT_EQ(printable("\xc0\x8a|\xed\xa0\x80|\xf4\x90\x80\x80|\xe2\x82"), "?|?|?|?");
    EXPECT_EQ(printable("ab\xc3\xa9", 3), "ab");

    std::mt19937 random(5);
    for (int i = 0; i < 1000; ++i) {
        const Bytes noise = random_bytes(random, 40);
        const std::string once = printable(std::string(noise.begin(), noise.end()), 20);
        EXPECT_LE(once.size(), 20U);
        EXPECT_EQ(printable(once), once);
    }
}

TEST(Text, PicksUnits) {
    EXPECT_EQ(rate_text(0), "0.00 H/s");
    EXPECT_EQ(rate_text(999.99), "999.99 H/s");
    EXPECT_EQ(rate_text(999.999), "1.00 kH/s");
    EXPECT_EQ(rate_text(10.41e6), "10.41 MH/s");
    EXPECT_EQ(size_text(1023), "1023 B");
    EXPECT_EQ(size_text((1 << 20) - 1), "1.0 MiB");
    EXPECT_EQ(size_text(UINT64_MAX), "16.0 EiB");
}

TEST(Text, SaysDurationsAsPeopleDo) {
    constexpr double kDay = 86400;
    constexpr double kYear = 365.2425 * kDay;
    const std::pair<double, std::string_view> cases[] = {{0, "0 s"},
                                                         {0.0004, "0.4 ms"},
                                                         {0.35, "350 ms"},
                                                         {0.9999, "1 s"},
                                                         {4.23, "4.2 s"},
                                                         {42.4, "42 s"},
                                                         {59.7, "1 min"},
                                                         {200, "3 min 20 s"},
                                                         {1510, "25 min"},
                                                         {3590, "1 h"},
                                                         {7500, "2 h 5 min"},
                                                         {0.99 * kDay, "1 day"},
                                                         {1.5 * kDay, "1 day 12 h"},
                                                         {9 * kDay, "9 days"},
                                                         {40.2 * kDay, "40 days"},
                                                         {364.9 * kDay, "1 year"},
                                                         {3.21 * kYear, "3.2 years"},
                                                         {1200 * kYear, "1200 years"},
                                                         {2.5e6 * kYear, "2.5 million years"},
                                                         {1e9 * kYear, "1 billion years"},
                                                         {1e40, "for ever"},
                                                         {INFINITY, "for ever"}};
    for (const auto& [seconds, text] : cases) EXPECT_EQ(duration_text(Seconds{seconds}), text);
}

TEST(Text, ShowsAChosenDifficultyExactly) {
    const std::pair<double, std::string_view> cases[] = {{0, "0"},
                                                         {0.2, "0.2"},
                                                         {65536, "65536"},
                                                         {1e15, "1000000000000000"},
                                                         {1048576.5, "1048576.5"},
                                                         {1.0 / 1024, "0.0009765625"},
                                                         {1.0 / 3, "0.333333"},
                                                         {1e8 / 3, "33333333"}};
    for (const auto& [difficulty, text] : cases) EXPECT_EQ(difficulty_text(difficulty), text);
}

TEST(Log, DeliversCleanLinesOneAtATime) {
    std::vector<std::string> lines;  // unguarded on purpose
    const log::Sink old = log::set_sink([&](log::Level level, std::string_view line) {
        if (level == log::Level::warning) lines.emplace_back(line);
    });
    {
        const auto talk = [] {
            for (int i = 0; i < 500; ++i) log::warning("pool says {}", "{}\n\x1b!");
        };
        const std::jthread first(talk);
        const std::jthread second(talk);
    }
    log::set_sink(old);
    log::warning("unheard");
    EXPECT_EQ(lines, std::vector<std::string>(1000, "pool says {}!"));
}

}  // namespace
}  // namespace ccminer::test
