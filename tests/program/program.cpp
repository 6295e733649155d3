#include "tests/program/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "util/text.h"

namespace ccminer::test {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (std::string& text : texts) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

/// Of the test's own variables, only those of the loader and the sanitizers pass.
std::vector<std::string> environment_for(const Launch& launch, const ScratchFolder& folder) {
    std::vector<std::string> variables = launch.environment;
    variables.insert(variables.end(), {"CUDA_VISIBLE_DEVICES=", "HOME=" + folder.path()});
    for (const std::string name :
         {"LD_LIBRARY_PATH", "ASAN_OPTIONS", "LSAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"}) {
        if (const char* value = std::getenv(name.c_str())) variables.push_back(name + '=' + value);
    }
    return variables;
}

}  // namespace

Program::Program(const std::string& arguments, const Launch& launch) {
    const char* given = std::getenv("CCMINER_PROGRAM");
    const std::string path = given != nullptr ? given : "build/ccminer";
    std::vector<std::string> words = {launch.name};
    for (const std::string_view word : split(arguments, ' ')) {
        if (!word.empty()) words.emplace_back(word);
    }
    std::vector<std::string> variables = environment_for(launch, folder_);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const auto& [descriptor, name] :
         {std::pair{STDOUT_FILENO, "out"}, std::pair{STDERR_FILENO, "err"}}) {
        if (launch.output_descriptor) {
            posix_spawn_file_actions_adddup2(&actions, *launch.output_descriptor, descriptor);
        } else {
            posix_spawn_file_actions_addopen(&actions, descriptor, folder_.path(name).c_str(),
                                             O_WRONLY | O_CREAT, 0600);
        }
    }
    const int error = posix_spawn(&id_, path.c_str(), &actions, nullptr, pointers_to(words).data(),
                                  pointers_to(variables).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::runtime_error("cannot run " + path + "; build it, or set CCMINER_PROGRAM");
}

Program::~Program() {
    if (has_ended()) return;
    send(SIGKILL);
    waitpid(id_, nullptr, 0);
}

bool Program::has_ended() {
    int status = 0;
    if (!exit_code_ && waitpid(id_, &status, WNOHANG) == id_) {
        exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }
    return exit_code_.has_value();
}

int Program::wait() {
    return comes_true([&] { return has_ended(); }) ? exit_code_.value_or(-1) : -1;
}

testing::AssertionResult Program::prints(std::string_view text) {
    static_cast<void>(comes_true([&] { return has_ended() || contains(out() + err(), text); }));
    return contains(out() + err(), text);
}

void Program::send(int signal) const {
    if (!exit_code_) kill(id_, signal);
}

Outcome run_program(const std::string& arguments, const Launch& launch) {
    Program program(arguments, launch);
    const int code = program.wait();
    return {code, program.out(), program.err()};
}

std::string output_of(const std::string& arguments) {
    const Outcome outcome = run_program(arguments);
    EXPECT_EQ(outcome.code, 0) << arguments << '\n' << outcome.out << outcome.err;
    return outcome.out;
}

json::Value json_of(const std::string& arguments) {
    return json::parse(output_of(arguments + " --json"));
}

}  // namespace ccminer::test
