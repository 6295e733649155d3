#include "miner/health.h"

#include <algorithm>
#include <cmath>

#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

using Topic = Finding::Topic;
using namespace std::chrono_literals;

/// Long enough for a reconnect or a slow answer, and short enough for the log to explain within a minute.
constexpr Seconds kPatience = 20s;
constexpr std::uint64_t kMaxRefusedInARow = 10;
/// Where shares are slow, this many failures are enough once the patience has run out.
constexpr std::uint64_t kMaxFailedInARow = 3;
/// Chance leaves this many expected shares without a single one once in nine million times.
constexpr double kMaxExpectedWithoutOne = 16;
/// New blocks cut some slow hashes short by chance, so a device that has finished one before gets more tries.
constexpr unsigned kMaxCutsAtFirst = 3;
constexpr unsigned kMaxCutsLater = 12;
constexpr double kMaxRejectRatio = 0.05;
constexpr double kMinYield = 0.8;
constexpr Seconds kMaxWaitForShare = 1h;

std::optional<Finding> find_dry_spell(const PoolStats& pool) {
    const DrySpell& spell = pool.dry_spell;
    const bool is_long = spell.mining_time >= kPatience;
    const std::uint64_t failed = spell.refused + spell.dropped;
    std::string text;
    if (spell.refused >= kMaxRefusedInARow || (is_long && failed >= kMaxFailedInARow)) {
        const std::string_view fate = spell.dropped == 0   ? "rejected"
                                      : spell.refused == 0 ? "dropped"
                                                           : "rejected or dropped";
        text = formatted("The last {} shares for {} were all {}{}{}", failed, pool.status.name, fate,
                         spell.last_reason.empty() ? "" : ": ", spell.last_reason);
    } else if (is_long && spell.expected_shares >= kMaxExpectedWithoutOne) {
        const std::string cause = spell.submitted > failed
                                      ? formatted("it has not answered {}", spell.submitted - failed)
                                      : "the devices have missed them, so run --self-test";
        text = formatted("{} has accepted no share in {}, although the rate should have given {:.0f}: {}",
                         pool.status.name, duration_text(spell.mining_time), spell.expected_shares, cause);
    }
    return text.empty() ? std::nullopt : std::optional(Finding{Topic::nothing_accepted, text});
}

std::optional<Finding> find_hashes_cut_short(const DeviceStats& device) {
    if (device.state != DeviceState::hashing || device.since_first_cut < kPatience ||
        device.cuts_in_a_row < (device.hashes == 0 ? kMaxCutsAtFirst : kMaxCutsLater)) {
        return std::nullopt;
    }
    return Finding{
        Topic::hashes_cut_short,
        formatted("{} finishes no hash: new jobs have cut it short {} times in a row. It "
                  "needs a pool whose jobs last longer or, on a GPU, a lower -L or --max-hash-time",
                  device.facts.label, device.cuts_in_a_row)};
}

std::optional<Finding> find_many_rejects(const Stats& stats) {
    const auto refused = static_cast<double>(stats.shares.refused());
    const auto answered = static_cast<double>(stats.shares.answered());
    const RejectCounts rejects = stats.rejects();
    if (rejects.empty() || stats.shares.refused() < kMaxFailedInARow ||
        refused <= kMaxRejectRatio * answered) {
        return std::nullopt;
    }
    const auto commonest = std::ranges::max_element(rejects, {}, &RejectCounts::value_type::second);
    return Finding{Topic::many_rejects, formatted("{:.0f}% of the shares were rejected, most often with: {}",
                                                  100 * refused / answered, commonest->first)};
}

/// Shares are a Poisson process, so a count is off by its square root. Four times that is no bad luck.
std::optional<Finding> find_low_yield(const Stats& stats) {
    const auto& [expected, accepted] = stats.yield;
    const double least = std::min(kMinYield * expected, expected - 4 * std::sqrt(expected));
    if (accepted >= least) return std::nullopt;
    return Finding{
        Topic::low_yield,
        formatted("Accepted shares account for only {:.0f}% of the hash rate; look for rejected or "
                  "dropped shares and hardware errors, and try --self-test",
                  100 * accepted / expected)};
}

std::optional<Finding> find_rare_shares(const Stats& stats) {
    const Seconds wait{stats.seconds_per_share().value_or(0)};
    if (!stats.rate_has_settled() || wait <= kMaxWaitForShare) return std::nullopt;
    const bool is_solo_mining = stats.seconds_per_share() == stats.seconds_per_block();
    return Finding{
        Topic::rare_shares,
        formatted("At this rate a share takes {} on average; {}", duration_text(wait),
                  is_solo_mining ? "mining solo, only a block is one, and a pool would pay more often"
                                 : "ask the pool for a lower difficulty")};
}

/// The other parts log these themselves, at the moment when they happen.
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

}  // namespace

std::vector<Finding> assess_health(const Stats& stats) {
    std::vector<Finding> findings;
    const auto add = [&](std::optional<Finding> finding) {
        if (finding) findings.push_back(std::move(*finding));
    };
    if (!stats.has_work) {
        add(Finding{Topic::no_work, "There is no work from a pool"});
    } else if (stats.idle_time >= kPatience) {
        add(Finding{Topic::idle, formatted("The devices have been idle for {}: the job is used up, and the "
                                           "pool has sent no other",
                                           duration_text(stats.idle_time))});
    }
    if (const PoolStats* pool = stats.pool()) {
        add(find_dry_spell(*pool));
        if (!pool->status.problem.empty()) add(Finding{Topic::pool_problem, pool->status.problem});
    }
    for (const DeviceStats& device : stats.devices) {
        add(find_hashes_cut_short(device));
        if (device.state == DeviceState::disabled || device.state == DeviceState::restarting) {
            add(Finding{Topic::device_out, formatted("{} ({})", device.last_error, to_string(device.state))});
        }
    }
    for (const PoolStats& pool : stats.pools) {
        const PoolStatus& status = pool.status;
        if (status.down)
            add(Finding{Topic::pool_down, formatted("{} is down: {}", status.name, status.last_error)});
    }
    // Where nothing is accepted, these two would only say so again.
    if (std::ranges::find(findings, Topic::nothing_accepted, &Finding::topic) == findings.end()) {
        add(find_many_rejects(stats));
        add(find_low_yield(stats));
    }
    add(find_rare_shares(stats));
    return findings;
}

bool is_healthy(const Stats& stats) {
    return std::ranges::none_of(assess_health(stats), &Finding::is_problem);
}

void HealthLog::observe(const Stats& stats) {
    if (accepted_at_problem_ && stats.shares.accepted > *accepted_at_problem_) {
        log::notice("Shares are being accepted again");
        accepted_at_problem_.reset();
        std::erase_if(logged_at_, [](const auto& entry) { return entry.first <= Topic::device_out; });
    }
    for (const Finding& finding : assess_health(stats)) {
        if (is_logged_elsewhere(finding.topic)) continue;
        if (finding.topic == Topic::no_work && stats.idle_time < kPatience) continue;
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
