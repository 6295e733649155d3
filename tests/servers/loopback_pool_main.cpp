// The loopback pool as a program, for runs on a GPU and for the soak test.
#include <getopt.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "tests/support/loopback_pool.h"
#include "util/error.h"
#include "util/text.h"

namespace ccminer::test {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr const char* kUsage = R"(Usage: loopback-pool [OPTION]...
A Stratum pool on 127.0.0.1 that judges every share. It prints its port, and when it ends a JSON summary.
It exits 0 only if shares were accepted and none was rejected or repeated.

  --algo NAME            as for ccminer (scrypt)
  --difficulty D         on the algorithm's scale (1)
  --hashes-per-share H   sets the difficulty so that a share takes H hashes
  --port PORT            (any free one)
  --job-interval S,...   sends a clean job every S seconds while a miner is logged in; a list repeats (never)
  --clean-every N        makes only every Nth of those jobs a clean one (1)
  --reset-every N        resets the connections after every N of those jobs and one more accepted share (never)
  --jobs N               ends after N of those jobs
  --duration S           ends after S seconds (on SIGINT or SIGTERM)
)";

constexpr double kNever = 1e9;

struct Plan {
    PoolOptions pool;
    std::vector<double> job_intervals{kNever};
    std::uint64_t clean_every = 1;
    std::uint64_t reset_every = UINT64_MAX;
    std::uint64_t jobs = UINT64_MAX;
    double duration = kNever;
};

double positive_number(std::string_view text) {
    const auto number = parse_number(text);
    if (!number || *number <= 0 || *number > 1e18)
        throw UsageError(printable(text) + " is not a positive number");
    return *number;
}

std::vector<double> positive_numbers(std::string_view list) {
    std::vector<double> numbers;
    for (const std::string_view text : split(list, ',')) numbers.push_back(positive_number(text));
    return numbers;
}

std::uint64_t positive_count(const char* text, std::uint64_t most = UINT64_MAX) {
    const auto count = parse_unsigned(text);
    if (!count || *count == 0 || *count > most) throw UsageError(printable(text) + " is out of range");
    return *count;
}

Plan read_plan(int argc, char** argv) {
    const std::array<option, 10> options{{{"algo", 1, nullptr, 'a'},
                                          {"difficulty", 1, nullptr, 'd'},
                                          {"hashes-per-share", 1, nullptr, 'h'},
                                          {"port", 1, nullptr, 'p'},
                                          {"job-interval", 1, nullptr, 'i'},
                                          {"clean-every", 1, nullptr, 'c'},
                                          {"reset-every", 1, nullptr, 'r'},
                                          {"jobs", 1, nullptr, 'j'},
                                          {"duration", 1, nullptr, 't'},
                                          {}}};
    Plan plan;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): there is no other thread yet
    for (int key = 0; (key = getopt_long(argc, argv, "", options.data(), nullptr)) != -1;) {
        if (key == '?') throw UsageError(kUsage);
        if (key == 'a') plan.pool.algorithm = optarg;
        if (key == 'd') plan.pool.difficulty = positive_number(optarg);
        if (key == 'h') plan.pool.hashes_per_share = positive_number(optarg);
        if (key == 'p') plan.pool.port = static_cast<std::uint16_t>(positive_count(optarg, UINT16_MAX));
        if (key == 'i') plan.job_intervals = positive_numbers(optarg);
        if (key == 'c') plan.clean_every = positive_count(optarg);
        if (key == 'r') plan.reset_every = positive_count(optarg);
        if (key == 'j') plan.jobs = positive_count(optarg);
        if (key == 't') plan.duration = positive_number(optarg);
    }
    if (optind != argc) throw UsageError(kUsage);
    return plan;
}

void follow(const Plan& plan, LoopbackPool& pool, const sigset_t& signals) {
    const auto start = std::chrono::steady_clock::now();
    const auto elapsed = [start] { return Seconds(std::chrono::steady_clock::now() - start).count(); };
    std::uint64_t accepted_at_reset = 0;
    for (std::uint64_t jobs = 0; jobs < plan.jobs;) {
        const double left = std::max(0.0, plan.duration - elapsed());
        const double wait = std::min(left, plan.job_intervals[jobs % plan.job_intervals.size()]);
        const auto whole = static_cast<time_t>(wait);
        const timespec timeout{whole, static_cast<long>((wait - static_cast<double>(whole)) * 1e9)};
        if (sigtimedwait(&signals, nullptr, &timeout) > 0 || elapsed() >= plan.duration) return;
        if (pool.miners() == 0) continue;
        const bool is_reset_next = (jobs + 1) % plan.reset_every == 0;
        if (is_reset_next && pool.tally().accepted == accepted_at_reset) continue;
        pool.send_job(++jobs % plan.clean_every == 0);
        if (is_reset_next) {
            pool.reset_connections();
            accepted_at_reset = pool.tally().accepted;
        }
    }
}

json::Value summary_of(PoolTally tally) {
    json::Value causes = json::object();
    for (const auto& [cause, count] : tally.rejected) causes.set(cause, count);
    std::vector<double>& delays = tally.first_share_delays_ms;
    std::ranges::sort(delays);
    json::Value delay = json::object({{"clean_jobs", delays.size()}});
    if (!delays.empty())
        delay.set("least", delays.front())
            .set("median", delays[delays.size() / 2])
            .set("most", delays.back());
    return json::object({{"accepted", tally.accepted},
                         {"rejected", tally.bad() - tally.repeated},
                         {"rejected_by_cause", causes},
                         {"repeated", tally.repeated},
                         {"stale", tally.stale},
                         {"jobs", tally.jobs},
                         {"logins", tally.logins},
                         {"implied_hashes_per_second", tally.implied_rate},
                         {"first_share_delay_ms", delay}});
}

int run_pool(const Plan& plan) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);

    LoopbackPool pool(plan.pool);
    std::printf("%u\n", pool.port());
    std::fflush(stdout);
    follow(plan, pool, signals);
    const PoolTally tally = pool.tally();
    std::puts(summary_of(tally).dump().c_str());
    return tally.accepted > 0 && tally.bad() == 0 ? 0 : 1;
}

}  // namespace
}  // namespace ccminer::test

int main(int argc, char** argv) try {
    return ccminer::test::run_pool(ccminer::test::read_plan(argc, argv));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
