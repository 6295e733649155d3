// Signals, terminals, pipes and the background.
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "tests/program/program.h"
#include "util/descriptor.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer::test {
namespace {

constexpr const char* kEndlessBenchmark = "--benchmark -a keccak -d cpu -t 1 -b 0 --max-log-rate 0.1";

/// A pipe that is full and that nobody reads.
struct BlockedPipe {
    BlockedPipe() {
        const std::array<char, 4096> filler{};
        while (write(writer.get(), filler.data(), filler.size()) > 0) {
        }
        fcntl(writer.get(), F_SETFL, 0);
    }

    static std::array<int, 2> open_ends() {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_NONBLOCK | O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
        return ends;
    }

    std::array<int, 2> ends = open_ends();
    FileDescriptor reader{ends[0]};
    FileDescriptor writer{ends[1]};
};

/// Returns all that the program writes to a pseudo-terminal, or `std::nullopt` if the system has none.
std::optional<std::string> text_on_terminal(const std::string& arguments,
                                            std::vector<std::string> environment) {
    const FileDescriptor master(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
    if (master.get() < 0 || unlockpt(master.get()) != 0) return std::nullopt;
    std::optional<Program> program;
    {
        const FileDescriptor terminal(open(ptsname(master.get()), O_RDWR | O_NOCTTY | O_CLOEXEC));
        if (terminal.get() < 0) return std::nullopt;
        program.emplace(arguments,
                        Launch{.environment = std::move(environment), .output_descriptor = terminal.get()});
    }
    std::string text;
    std::array<char, 4096> buffer{};
    for (ssize_t size = 0; (size = read(master.get(), buffer.data(), buffer.size())) > 0;) {
        text.append(buffer.data(), static_cast<std::size_t>(size));
    }
    EXPECT_EQ(program->wait(), 0) << text;
    return text;
}

bool file_comes_to_hold(const std::string& path, std::string_view text) {
    return comes_true([&] { return static_cast<bool>(contains(file_contents(path), text)); });
}

TEST(Signals, IntAndTermEndARunWithSeven) {
    for (const int signal : {SIGINT, SIGTERM}) {
        Program program(kEndlessBenchmark);
        ASSERT_TRUE(program.prints("Total: "));
        program.send(signal);
        EXPECT_EQ(program.wait(), 7);
    }
    Program scan(formatted("-H 1 -d cpu -t 1 -a scrypt:16384 --scan {:0160} --target {:064}", 0, 0));
    ASSERT_TRUE(scan.prints("-H has no effect"));
    scan.send(SIGINT);
    EXPECT_EQ(scan.wait(), 7);
}

TEST(Signals, HupReopensTheLogFileAndTheRunGoesOn) {
    const ScratchFolder folder;
    Program program(formatted("{} --log-file {}", kEndlessBenchmark, folder.path("log")));
    ASSERT_TRUE(file_comes_to_hold(folder.path("log"), "Total: "));
    std::filesystem::rename(folder.path("log"), folder.path("log.1"));
    program.send(SIGHUP);
    EXPECT_TRUE(file_comes_to_hold(folder.path("log"), "SIGHUP received"));
    program.send(SIGTERM);
    EXPECT_EQ(program.wait(), 7);
}

TEST(BlockedOutput, HoldsUpNeitherTheRunNorItsEnd) {
    const ScratchFolder folder;
    const BlockedPipe pipe;
    Program program(formatted("{} --time-limit 0.3 --log-file {}", kEndlessBenchmark, folder.path("log")),
                    {.output_descriptor = pipe.writer.get()});
    EXPECT_EQ(program.wait(), 0);
    EXPECT_TRUE(contains(file_contents(folder.path("log")), "Benchmark: "));
}

TEST(BlockedOutput, ASignalEndsACommandThatWaitsToPrint) {
    const ScratchFolder folder;
    const BlockedPipe pipe;
    Program program("--cputest -H 1 --log-file " + folder.path("log"),
                    {.output_descriptor = pipe.writer.get()});
    ASSERT_TRUE(file_comes_to_hold(folder.path("log"), "-H has no effect"));
    program.send(SIGTERM);
    EXPECT_EQ(program.wait(), 7);
}

TEST(BlockedOutput, AClosedPipeCostsTheLogButFailsAResult) {
    const std::array<int, 2> ends = BlockedPipe::open_ends();
    const FileDescriptor writer(ends[1]);
    close(ends[0]);
    const Launch launch{.output_descriptor = writer.get()};
    EXPECT_EQ(run_program(formatted("{} --time-limit 0.2", kEndlessBenchmark), launch).code, 0);
    EXPECT_EQ(run_program("--cputest", launch).code, 1);
}

TEST(Terminal, GetsColourUnlessItIsTurnedOff) {
    const std::string command = "--dry-run -H 1";
    const std::optional<std::string> coloured = text_on_terminal(command, {});
    if (!coloured) GTEST_SKIP() << "there are no pseudo-terminals";
    EXPECT_TRUE(contains(*coloured, "\033[36m-H has no effect"));
    for (const auto& plain :
         {text_on_terminal(command, {"NO_COLOR=1"}), text_on_terminal(command, {"TERM=dumb"}),
          text_on_terminal(command + " --no-color", {})}) {
        EXPECT_TRUE(contains(plain.value_or(""), "] -H has no effect"));
        EXPECT_FALSE(contains(plain.value_or(""), "\033"));
    }
}

TEST(Background, DetachesAndLogsToItsFile) {
    // The detached process becomes this one's child, so that it can be waited for.
    ASSERT_EQ(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
    const ScratchFolder folder;
    const std::string log = std::filesystem::relative(folder.path("log"));
    const Outcome parent =
        run_program(formatted("{} -B --time-limit 300 --log-file {}", kEndlessBenchmark, log));
    ASSERT_EQ(parent.code, 0);
    ASSERT_TRUE(contains(parent.err, "in the background as process "));
    const auto id = static_cast<pid_t>(parse_unsigned(trim(split(parent.err, ' ').back())).value_or(0));
    ASSERT_GT(id, 0);

    EXPECT_TRUE(file_comes_to_hold(folder.path("log"), "Total: "));
    EXPECT_EQ(getsid(id), id);
    EXPECT_TRUE(std::filesystem::equivalent(formatted("/proc/{}/cwd", id), "/"));
    kill(id, SIGTERM);
    int status = 0;
    ASSERT_EQ(waitpid(id, &status, 0), id);
    EXPECT_EQ(WEXITSTATUS(status), 7);
}

}  // namespace
}  // namespace ccminer::test
