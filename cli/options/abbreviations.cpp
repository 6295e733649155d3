#include "cli/options/abbreviations.h"

#include <algorithm>

#include "util/text.h"

namespace ccminer {
namespace {

/// A record, not a table to keep up: a new option does not belong here.
constexpr std::string_view kNamesOfFirstRelease =
    "algo allow-redirect api-allow api-bind api-control api-groups api-mcast api-mcast-addr "
    "api-mcast-code api-mcast-des api-mcast-port api-remote autotune background batchsize benchmark "
    "block-dir cert coinbase-addr coinbase-sig compute-capability config cookie-file cpu-affinity "
    "cpu-priority cputest cuda-schedule debug devices diff diff-factor diff-multiplier dry-run exhaustive "
    "first gpu-clock hash hash-parallel help hide-diff http intensity interactive json keep-clocks "
    "launch-config led list-kernels log-file lookup-gap loop-pools max-diff max-hash-time max-log-rate "
    "max-rate max-temp mem-clock ndevs no-autotune no-cert-check no-color no-extranonce no-gbt no-getwork "
    "no-longpoll no-stratum nonces pass personality plimit pool-algo pool-disabled pool-max-diff "
    "pool-max-rate pool-name pool-scantime pool-shares-limit pool-time-limit primary-retry "
    "print-completion print-man print-options protocol-dump proxy pstate quiet resume-diff resume-rate "
    "resume-temp retries retry-pause scan scantime self-test shares-limit show-diff simd single-memory "
    "statsavg submit-stale syslog syslog-prefix table-interval target texture-cache threads time-limit "
    "timeout tlimit url user user-agent userpass version watchdog";

}  // namespace

std::vector<std::string> reserved_abbreviations(std::string_view name) {
    static const std::vector<std::string_view> released = split(kNamesOfFirstRelease, ' ');
    if (std::ranges::find(released, name) == released.end()) return {};
    std::size_t shared = 0;  // the longest prefix that another option had too
    for (const std::string_view other : released) {
        while (other != name && shared < name.size() && other.starts_with(name.substr(0, shared + 1)))
            ++shared;
    }
    std::vector<std::string> prefixes;
    for (std::size_t length = shared + 1; length < name.size(); ++length)
        prefixes.emplace_back(name, 0, length);
    return prefixes;
}

}  // namespace ccminer
