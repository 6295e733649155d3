#include "cli/search/printing.h"

#include <poll.h>
#include <unistd.h>

#include <climits>
#include <system_error>

#include "util/files.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Returns whole lines from the start, but no more than a pipe that is not full takes without waiting.
std::string_view first_piece_of(std::string_view text) {
    if (text.size() <= PIPE_BUF) return text;
    return text.substr(0, std::min<std::size_t>(text.rfind('\n', PIPE_BUF - 1), PIPE_BUF - 1) + 1);
}

/// After a signal the process has under a second left, so it must not be caught in a write.
void wait_for_room_in_output(const std::stop_source& stop) {
    constexpr int kPatienceMs = 200;
    pollfd output{STDOUT_FILENO, POLLOUT, 0};
    while (poll(&output, 1, kPatienceMs) == 0) {
        if (stop.stop_requested()) throw UsageError("cannot write to standard output: nothing is reading it");
    }
}

/// Returns the file's path, or std::nullopt if it could not be written.
std::optional<std::string> save_unprinted(std::string_view text) {
    const std::optional<std::string> folder = state_directory();
    if (!folder) return std::nullopt;
    try {
        const std::string path = formatted("{}/results/{}-{}.txt", *folder, unix_now(), getpid());
        replace_file(path, text, 0600);
        return path;
    } catch (const std::system_error&) {
        return std::nullopt;
    }
}

[[noreturn]] void rescue_results(std::string_view text, const Error& cause) {
    constexpr std::size_t kMaxLinesBesideFile = 12;
    const std::optional<std::string> path = save_unprinted(text);
    std::vector<std::string_view> lines = split(trim(text), '\n');
    if (path) lines.resize(std::min(lines.size(), kMaxLinesBesideFile));
    for (const std::string_view line : lines)
        log::write(log::Level::error, formatted("Not printed: {}", line));
    throw Error(cause.code(), formatted("{}; the results that it did not take are in {}", cause.what(),
                                        path ? printable(*path) : "the log"));
}

}  // namespace

void print_results(const Session& session, std::string_view text) {
    try {
        while (!text.empty()) {
            const std::string_view piece = first_piece_of(text);
            wait_for_room_in_output(session.stop);
            session.output.print(piece);
            // A terminal may take the text and then close before anyone has read it.
            if (isatty(STDOUT_FILENO) == 1) session.output.copy_to_log_file(piece);
            text.remove_prefix(piece.size());
        }
    } catch (const Error& failure) {
        rescue_results(text, failure);
    }
}

}  // namespace ccminer
