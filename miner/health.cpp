#include "miner/health.h"

#include <algorithm>
#include <cmath>

#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

using Topic = Finding::Topic;
using namespace std::chrono_literals;

/// How long trouble must last to count. A reconnect or a slow answer fits into this time, and the log still
/// explains real trouble within a minute.
constexpr Seconds kGracePeriod = 20s;
constexpr std::uint64_t kMaxRefusedInARow = 10;
/// Where shares are rare, this many refused or dropped ones are enough once the grace period is over.
constexpr std::uint64_t kMaxFailedInARow = 3;
/// If this many shares are expected, the chance of finding none at all is one in nine million.
constexpr double kMaxExpectedWithoutOne = 16;
/// New blocks cut some slow hashes short by chance, so a device that has finished one before gets more tries.
constexpr unsigned kMaxCutsAtFirst = 3;
constexpr unsigned kMaxCutsLater = 12;
constexpr double kMaxRejectRatio = 0.05;
constexpr double kMinYield = 0.8;
constexpr Seconds kMaxWaitForShare = 1h;

std::optional<Finding> find_lack_of_work(const Stats& stats) {
    const std::string_view server = mining_terms(stats.is_on_node()).server;
    if (!stats.has_work) {
        // A run that ends closes its connection, which is no problem unless the pool had failed anyway.
        const bool is_pool_down = stats.pool() != nullptr && stats.pool()->status.down;
        if (stats.ending && !is_pool_down) return std::nullopt;
        return Finding{Topic::no_work, formatted("There is no work from a {}", server)};
    }
    if (stats.idle_time < kGracePeriod) return std::nullopt;
    return Finding{
        Topic::idle,
        formatted("The devices have been idle for {}: the job is used up, and the {} has sent no other",
                  duration_text(stats.idle_time), server)};
}

std::optional<Finding> find_nothing_accepted(const PoolStats& pool) {
    const SinceLastAccepted& since = pool.since_accepted;
    const std::string_view result = mining_terms(pool.is_solo()).result;
    const bool is_overdue = since.mining_time >= kGracePeriod;
    const std::uint64_t failed = since.refused + since.dropped;
    if (since.refused >= kMaxRefusedInARow || (is_overdue && failed >= kMaxFailedInARow)) {
        const std::string_view outcome = since.dropped == 0   ? "rejected"
                                         : since.refused == 0 ? "dropped"
                                                              : "rejected or dropped";
        return Finding{Topic::nothing_accepted,
                       formatted("The last {} {}s for {} were all {}{}{}", failed, result, pool.status.name,
                                 outcome, since.last_reason.empty() ? "" : ": ", since.last_reason)};
    }
    if (!is_overdue || since.expected_shares < kMaxExpectedWithoutOne) return std::nullopt;
    const std::string cause = since.submitted > failed
                                  ? formatted("it has not answered {}", since.submitted - failed)
                                  : "the devices have missed them, so run --self-test";
    return Finding{
        Topic::nothing_accepted,
        formatted("{} has accepted no {} in {}, although the rate should have given {:.0f}: {}",
                  pool.status.name, result, duration_text(since.mining_time), since.expected_shares, cause)};
}

std::optional<Finding> find_hashes_cut_short(const DeviceStats& device, const MiningTerms& terms) {
    if (device.state != DeviceState::hashing || device.since_first_cut < kGracePeriod ||
        device.cuts_in_a_row < (device.hashes == 0 ? kMaxCutsAtFirst : kMaxCutsLater)) {
        return std::nullopt;
    }
    return Finding{Topic::hashes_cut_short,
                   formatted("{} finishes no hash: new jobs have cut it short {} times in a row. It "
                             "needs a {} whose jobs last longer or, on a GPU, a lower -L or --max-hash-time",
                             device.facts.label, device.cuts_in_a_row, terms.server)};
}

std::optional<Finding> find_many_rejects(const Stats& stats) {
    const auto refused = static_cast<double>(stats.shares.refused());
    const auto answered = static_cast<double>(stats.shares.answered());
    const ReasonCounts rejects = stats.rejects();
    if (rejects.empty() || stats.shares.refused() < kMaxFailedInARow ||
        refused <= kMaxRejectRatio * answered) {
        return std::nullopt;
    }
    const auto commonest = std::ranges::max_element(rejects, {}, &ReasonCounts::value_type::second);
    return Finding{Topic::many_rejects, formatted("{:.0f}% of the {}s were rejected, most often with: {}",
                                                  100 * refused / answered,
                                                  mining_terms(stats.is_solo()).result, commonest->first)};
}

/// The number of shares follows a Poisson distribution, whose standard deviation is the square root of its
/// mean. Chance alone causes a shortfall of four standard deviations about once in 30,000 times.
std::optional<Finding> find_low_yield(const Stats& stats) {
    const auto& [expected, accepted] = stats.yield;
    const double least = std::min(kMinYield * expected, expected - 4 * std::sqrt(expected));
    // Only one block can win each height, so a node's answers do not measure the hash rate.
    if (accepted >= least || stats.is_on_node()) return std::nullopt;
    return Finding{
        Topic::low_yield,
        formatted("Accepted shares account for only {:.0f}% of the hash rate; look for rejected or "
                  "dropped shares and hardware errors, and try --self-test",
                  100 * accepted / expected)};
}

/// A long wait is normal in solo mining, so only a pool's shares can be too rare.
std::optional<Finding> find_rare_shares(const Stats& stats) {
    const Seconds wait{stats.seconds_per_share().value_or(0)};
    if (!stats.rate_has_settled() || wait <= kMaxWaitForShare || stats.is_on_node()) return std::nullopt;
    return Finding{Topic::rare_shares,
                   formatted("At this rate a share takes {} on average; ask the pool for a lower difficulty",
                             duration_text(wait))};
}

/// The failover, the watchdog and the sensors' threads log these findings themselves, when they happen.
bool is_logged_elsewhere(Topic topic) {
    return topic == Topic::pool_problem || topic == Topic::device_out || topic == Topic::pool_down;
}

std::string causes_of_no_work(const Stats& stats) {
    std::vector<std::string> causes;
    for (const PoolStats& pool : stats.pools) {
        const PoolStatus& status = pool.status;
        if (!status.last_error.empty()) causes.push_back(formatted("{}: {}", status.name, status.last_error));
    }
    return causes.empty() ? "it has sent no job" : join(causes, "; ");
}

void add_finding(std::vector<Finding>& findings, std::optional<Finding> finding) {
    if (finding) findings.push_back(std::move(*finding));
}

void add_mining_findings(std::vector<Finding>& findings, const Stats& stats) {
    add_finding(findings, find_lack_of_work(stats));
    if (const PoolStats* pool = stats.pool()) {
        add_finding(findings, find_nothing_accepted(*pool));
        if (!pool->status.problem.empty()) findings.push_back({Topic::pool_problem, pool->status.problem});
    }
    for (const DeviceStats& device : stats.devices) {
        add_finding(findings, find_hashes_cut_short(device, mining_terms(stats.is_on_node())));
    }
    for (const PoolStats& pool : stats.pools) {
        const PoolStatus& status = pool.status;
        if (status.down) {
            findings.push_back(
                {Topic::pool_down, formatted("{} is down: {}", status.name, status.last_error)});
        }
    }
    // When nothing is accepted at all, these two warnings would only repeat that problem.
    if (std::ranges::find(findings, Topic::nothing_accepted, &Finding::topic) == findings.end()) {
        add_finding(findings, find_many_rejects(stats));
        add_finding(findings, find_low_yield(stats));
    }
    add_finding(findings, find_rare_shares(stats));
}

}  // namespace

std::vector<Finding> assess_health(const Stats& stats) {
    std::vector<Finding> findings;
    if (stats.ending == Ending::failed) {
        findings.push_back({Topic::run_failed, "The run has ended with an error; the log gives the cause"});
    }
    if (stats.activity == Activity::mining) add_mining_findings(findings, stats);
    for (const DeviceStats& device : stats.devices) {
        if (device.state == DeviceState::disabled || device.state == DeviceState::restarting) {
            findings.push_back(
                {Topic::device_out, formatted("{} ({})", device.last_error, to_string(device.state))});
        } else if (device.state == DeviceState::cooling && !device.sensors.celsius) {
            findings.push_back(
                {Topic::device_out,
                 formatted("{} rests until its temperature can be read again; check nvidia-smi",
                           device.facts.label)});
        }
    }
    return findings;
}

bool is_healthy(const Stats& stats) {
    return std::ranges::none_of(assess_health(stats), &Finding::is_problem);
}

void HealthLog::observe(const Stats& stats) {
    if (accepted_at_problem_ && stats.shares.accepted > *accepted_at_problem_) {
        log::notice("{} are being accepted again", stats.is_on_node() ? "Blocks" : "Shares");
        accepted_at_problem_.reset();
        std::erase_if(logged_at_, [](const auto& entry) { return entry.first <= Topic::device_out; });
    }
    for (const Finding& finding : assess_health(stats)) {
        if (is_logged_elsewhere(finding.topic)) continue;
        if (finding.topic == Topic::no_work && stats.idle_time < kGracePeriod) continue;
        const Seconds interval = finding.is_problem() ? 10min : 6h;
        const auto [last, is_first] = logged_at_.try_emplace(finding.topic);
        if (!is_first && stats.uptime_seconds - last->second < interval.count()) continue;
        last->second = stats.uptime_seconds;

        if (finding.is_problem()) accepted_at_problem_ = stats.shares.accepted;
        if (finding.topic == Topic::no_work) {
            log::warning("{} ({})", finding.text, causes_of_no_work(stats));
        } else {
            log::warning("{}", finding.text);
        }
    }
}

}  // namespace ccminer
