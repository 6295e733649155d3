#include <semaphore>

#include "cli/commands/self_test_report.h"
#include "cli/commands/tuning_report.h"
#include "cli/options/manual.h"
#include "cli/output/log_sinks.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/text_checks.h"
#include "util/error.h"

namespace ccminer::test {
namespace {

LogLine info_line(std::string text) {
    return {log::Level::info, 0, std::move(text)};
}

TEST(LogWriter, DropsLinesWhileTheDestinationIsBlockedAndThenSaysSo) {
    std::binary_semaphore gate(0);
    std::vector<std::string> written;
    LogWriter writer(
        [&](const LogLine& line) {
            if (written.empty()) gate.acquire();
            written.push_back(line.text);
        },
        1000);
    constexpr std::size_t kLines = 500;
    for (std::size_t i = 0; i < kLines; ++i) writer.push(info_line(std::to_string(i)));
    EXPECT_FALSE(writer.drain(std::chrono::milliseconds(1)));
    gate.release();
    ASSERT_TRUE(writer.drain(std::chrono::minutes(1)));

    const std::size_t kept = written.size() - 1;
    EXPECT_LT(kept, 30U);
    for (std::size_t i = 0; i < kept; ++i) EXPECT_EQ(written[i], std::to_string(i));
    EXPECT_TRUE(contains(written.back(), formatted("{} log lines were dropped", kLines - kept)));
}

TEST(LogWriter, KeepsTheDumpOfABlockWhole) {
    std::binary_semaphore gate(0);
    std::size_t written = 0;
    LogWriter writer([&](const LogLine&) {
        if (written++ == 0) gate.acquire();
    });
    constexpr std::size_t kLines = (8 << 20) / 512;  // the hex of the largest block
    for (std::size_t i = 0; i < kLines; ++i) writer.push({log::Level::error, 0, std::string(512, '0')});
    gate.release();
    ASSERT_TRUE(writer.drain(std::chrono::minutes(1)));
    EXPECT_EQ(written, kLines);
}

TEST(LogFile, AppendsAndFollowsARotation) {
    const ScratchFolder folder;
    const std::string path = folder.write("log", "earlier\n");
    const LogSink sink = file_sink(path);
    sink(info_line("one"));
    std::filesystem::rename(path, folder.path("log.1"));
    sink(info_line("two"));
    EXPECT_TRUE(file_contents(folder.path("log.1")).starts_with("earlier\n[19"));
    EXPECT_TRUE(file_contents(folder.path("log.1")).ends_with("] one\n"));
    EXPECT_EQ(file_contents(path).substr(sizeof "[1970-01-01 00:00:00]"), "two\n");
    EXPECT_THROW(static_cast<void>(file_sink(folder.path("missing/log"))), UsageError);
}

TEST(TuningReport, ShowsTheRankingASparseHeatMapAndWhatToPaste) {
    const TuningTrial trials[] = {
        {{'A', {264, 4}, 2}, 10e6, 0.0034}, {{'A', {264, 4}, 1}, 9.5e6, 0.003},
        {{'A', {132, 8}, 1}, 9.1e6, 0.003}, {{'T', {528, 2}, 1}, 8e6, 0.004},
        {{'A', {132, 4}, 1}, 5e6, 0.003},
    };
    const std::string report = tuning_report(trials, false);
    EXPECT_TRUE(contains(report, "   1  A264x4    2  10.00 MH/s   100.0%  3.4 ms\n"));
    EXPECT_TRUE(contains(report,
                         "   B \\ W     4     8\n"
                         "     132  50░░  91▓▓\n"
                         "     264 100██     .\n"));
    EXPECT_TRUE(report.ends_with("To use the winner: -l A264x4 -L 2\n"));
    EXPECT_FALSE(contains(report, "\033"));
    EXPECT_TRUE(contains(tuning_report(trials, true), "\033["));
}

TEST(SelfTestReport, CountsByKernelAndNamesEachFailure) {
    const SelfTestResult results[] = {
        {"T", "scrypt:1024", "-l T3x2", ""}, {"T", "scrypt:1024", "-l T3x2 -L 2", ""},
        {"A", "scrypt:1024", "-l A3x2", ""}, {"A", "scrypt:1024", "-l A3x2 -L 2", "wrong hits"},
        {"A", "keccak", "-l A3x2", ""},
    };
    EXPECT_EQ(self_test_report(results),
              "Algorithm    T     A\n"
              "scrypt:1024  ok 2  FAIL 1/2\n"
              "keccak       -     ok 1\n"
              "FAIL -a scrypt:1024 -l A3x2 -L 2: wrong hits\n"
              "4 of 5 checks agree with the reference\n");
}

TEST(Manual, TheOptionsPageEndsWithTheOptionTable) {
    EXPECT_TRUE(file_contents("docs/options.md").ends_with(markdown_tables()))
        << "Replace the tables at the end of docs/options.md with the output of `ccminer --print-options`.";
}

}  // namespace
}  // namespace ccminer::test
