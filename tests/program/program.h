// The built program, run as a user would run it.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "tests/support/loopback_server.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/text_checks.h"
#include "util/json.h"

namespace ccminer::test {

struct Launch {
    std::string name = "ccminer";
    std::vector<std::string> environment{};  ///< "NAME=value"
    std::optional<int> output_descriptor{};  ///< takes both streams, in place of files
};

/// It sees no GPU, and keeps its cache and state in its own folder. It is killed if it outlives this object.
class Program {
public:
    /// `arguments` are split at each space.
    explicit Program(const std::string& arguments, const Launch& launch = {});
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    /// The exit code; -1 if it was killed by a signal or does not end within a minute.
    [[nodiscard]] int wait();
    /// Until either stream holds the text. Fails early if the program ends without it.
    [[nodiscard]] testing::AssertionResult prints(std::string_view text);
    void send(int signal) const;

    [[nodiscard]] std::string out() const { return file_contents(folder_.path("out")); }
    [[nodiscard]] std::string err() const { return file_contents(folder_.path("err")); }
    [[nodiscard]] pid_t id() const { return id_; }

private:
    bool has_ended();

    ScratchFolder folder_;
    pid_t id_ = 0;
    std::optional<int> exit_code_;
};

struct Outcome {
    int code;
    std::string out;
    std::string err;
};

[[nodiscard]] Outcome run_program(const std::string& arguments, const Launch& launch = {});
/// Standard output of a run that is expected to exit with 0.
[[nodiscard]] std::string output_of(const std::string& arguments);
[[nodiscard]] json::Value json_of(const std::string& arguments);

}  // namespace ccminer::test
