#include "cli/process.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <system_error>

#include "cli/output/log_sinks.h"
#include "util/error.h"
#include "util/files.h"
#include "util/out_of_memory.h"

namespace ccminer {
namespace {

/// Points a descriptor at /dev/null, unless the user has redirected it to a regular file.
void release_descriptor(int descriptor) {
    struct stat status {};
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) return;
    const int null = open("/dev/null", O_RDWR);
    if (null < 0 || null == descriptor) return;
    dup2(null, descriptor);
    close(null);
}

bool set_affinity_mask(std::uint64_t mask) {
    cpu_set_t processors;
    CPU_ZERO(&processors);
    for (unsigned i = 0; i < 64; ++i) {
        if ((mask >> i & 1) != 0) CPU_SET(i, &processors);
    }
    return sched_setaffinity(0, sizeof processors, &processors) == 0;
}

}  // namespace

void reserve_standard_descriptors() {
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        // open() takes the lowest free number. The file is read-only, so that writing a result still fails.
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0) return;
    }
}

void explain_failed_allocations() {
    std::set_new_handler([] { throw OutOfMemory(); });
}

bool detach(const LogSettings& log) {
    // The log file is opened once before the fork, so that the user still sees the error if that fails.
    if (!log.file.empty()) static_cast<void>(file_sink(log.file));
    const pid_t child = fork();
    if (child > 0) {
        write_fully(STDERR_FILENO, formatted("ccminer: running in the background as process {}\n", child));
        return false;
    }
    if (child < 0 || setsid() < 0 || chdir("/") != 0) {
        throw Error(ExitCode::initialisation,
                    formatted("cannot go to the background: {}", std::generic_category().message(errno)));
    }
    release_descriptor(STDIN_FILENO);
    if (log.syslog || !log.file.empty()) {
        release_descriptor(STDOUT_FILENO);
        release_descriptor(STDERR_FILENO);
    }
    return true;
}

std::vector<Note> apply_scheduling(const ProcessSettings& settings) {
    constexpr std::array kNiceness = {19, 5, 0, -1, -5, -15};
    std::vector<Note> warnings;
    if (settings.affinity_mask && !set_affinity_mask(*settings.affinity_mask)) {
        warnings.push_back(
            {log::Level::warning, "--cpu-affinity was not applied: it names no usable processor"});
    }
    if (settings.priority && setpriority(PRIO_PROCESS, 0, kNiceness.at(*settings.priority)) != 0) {
        warnings.push_back(
            {log::Level::warning, "--cpu-priority was not applied: only root may raise a priority"});
    }
    return warnings;
}

}  // namespace ccminer
