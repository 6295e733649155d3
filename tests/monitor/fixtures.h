// A made-up rig for the listeners to show, and clients that talk to them on loopback.
#pragma once

#include <gtest/gtest.h>

#include "monitor/socket.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {

/// Holds the separators and quotes of every format that is served.
constexpr std::string_view kOddName = R"(<b id="odd">a;KHS=9|\</b>)";

/// Two GPUs and a CPU on the first of two pools; the second is called kOddName.
[[nodiscard]] Stats sample_stats();
/// The same devices, mining for one node.
[[nodiscard]] Stats sample_solo_stats();
[[nodiscard]] Stats sample_benchmark();
/// A search that has found kSampleAddress, and goes on.
[[nodiscard]] Stats sample_search();
constexpr std::string_view kSampleAddress = "0xc0ffee1111222233334444555566667777888899";

/// A TCP client that waits a minute at most.
class LocalClient {
public:
    explicit LocalClient(const ListenAddress& server);

    /// Returns false once the server has closed the connection.
    bool say(std::string_view text) const;
    /// Returns all that arrives until the server closes. Throws if it does not.
    [[nodiscard]] std::string hear_out() const;

private:
    FileDescriptor socket_;
};

[[nodiscard]] std::string ask(const Listener& listener, std::string_view request);

/// Checks that idle and trickling clients are sent away, and that more of them than it has places for do not
/// keep `request` from being answered. The listener must have kTightLimits.
void expect_bounded(const Listener& listener, std::string_view request, std::string_view part_of_reply);
constexpr RequestLimits kTightLimits{.max_bytes = 2048, .max_time = Seconds{2}, .max_clients = 4};

struct ShellResult {
    int status = 0;
    std::string output;
};

[[nodiscard]] ShellResult run_shell(const std::string& command);
[[nodiscard]] bool is_installed(const std::string& program);

}  // namespace ccminer::test
