// A Stratum pool on loopback that judges every share, and that a test can make misbehave.
#pragma once

#include <map>
#include <set>

#include "tests/support/loopback_server.h"
#include "tests/support/share_judge.h"

namespace ccminer::test {

struct PoolOptions {
    std::string algorithm = "scrypt";
    /// The difficulty is on the algorithm's scale, so a share takes difficulty * 2^32 / factor hashes.
    double difficulty = 1;
    std::optional<double> hashes_per_share;  ///< overrides the difficulty
    std::optional<double> factor;            ///< in place of the algorithm's usual one
    std::size_t extranonce2_size = 4;
    std::uint32_t bits = 0x1b00ffff;      ///< a network difficulty of 65536
    std::optional<std::string> password;  ///< the only one accepted
    bool resumes_sessions = false;
    std::uint16_t port = 0;
    bool ipv6 = false;
    /// Sees each request first, on its connection's thread. If it returns true, the pool does not answer the
    /// request.
    std::function<bool(Peer&, const json::Value& request)> intercept;
};

struct PoolTally {
    std::uint64_t connections = 0;
    std::uint64_t logins = 0;
    std::uint64_t jobs = 0;
    std::uint64_t accepted = 0;
    std::uint64_t stale = 0;                        ///< valid, but for a job that a clean one had replaced
    std::uint64_t repeated = 0;                     ///< sent before
    std::map<std::string, std::uint64_t> rejected;  ///< all others, by cause
    /// The hashes per second that the accepted shares stand for, from the first of them to the last.
    double implied_rate = 0;
    /// The time from each clean job to its first accepted share, for the jobs that got one.
    std::vector<double> first_share_delays_ms;

    /// Returns the number of shares that a correct miner would never have sent.
    [[nodiscard]] std::uint64_t bad() const;
};

/// Thread-safe.
class LoopbackPool {
public:
    explicit LoopbackPool(PoolOptions options = {});

    [[nodiscard]] std::uint16_t port() const { return server_.port(); }
    [[nodiscard]] std::string url() const { return "stratum+tcp://" + server_.authority(); }

    /// Sends a new job to each miner that is logged in. A clean job starts a new block.
    void send_job(bool clean = true);
    void repeat_job(bool clean = true);
    /// The new difficulty and the new extranonce apply from the next job on.
    void send_difficulty(double difficulty);
    void send_extranonce(std::size_t extranonce2_size);
    /// Sends any bytes to each miner that is logged in.
    void send_text(std::string_view text);

    void reset_connections() { server_.reset_connections(); }
    void set_down(bool is_down) { server_.set_down(is_down); }

    [[nodiscard]] double difficulty() const;
    [[nodiscard]] std::size_t miners() const;  ///< logged in now
    [[nodiscard]] PoolTally tally() const;
    /// Returns the messages with this method among the first thousand that miners sent, shares excepted. An
    /// empty method selects the miners' replies.
    [[nodiscard]] std::vector<json::Value> received(std::string_view method) const;

private:
    using Clock = std::chrono::steady_clock;
    /// A job with the extranonce and difficulty that one miner had when the job was sent.
    struct Assignment {
        JudgedJob job;
        std::string extranonce1;
        std::size_t extranonce2_size = 0;
        double difficulty = 0;
        std::uint64_t number = 0;
    };
    struct Miner {
        Peer* peer = nullptr;
        std::string extranonce1;
        std::size_t extranonce2_size = 0;
        std::optional<std::string> user;
        std::map<std::uint64_t, Assignment> assignments;  ///< by job number
    };

    void serve(Peer& peer);
    void answer(Miner& miner, const json::Value& request);
    void subscribe(Miner& miner, const json::Value& request);
    void authorize(Miner& miner, const json::Value& request);
    void assign(Miner& miner, bool clean);
    /// Returns the error for a share, or null if it is accepted.
    json::Value judge(Miner& miner, const json::Value& params);
    json::Value reject(int code, const std::string& cause);
    void credit(const Assignment& assignment);

    const PoolOptions options_;
    const ShareJudge judge_;

    mutable std::mutex mutex_;
    std::set<Miner*> miners_;
    double difficulty_;
    std::uint32_t height_ = 1000;
    std::uint64_t job_number_ = 1;
    std::uint64_t oldest_live_job_ = 1;
    std::uint32_t extranonces_ = 0;
    std::set<Hash256> digests_;
    std::vector<json::Value> received_;
    PoolTally tally_;
    std::optional<Clock::time_point> clean_job_sent_;  ///< until its first share
    Clock::time_point first_share_;
    double credited_hashes_ = 0;

    LoopbackServer server_;
};

/// These return the line of a notification, and that of a reply.
[[nodiscard]] std::string notification_line(std::string_view method, const json::Value& params,
                                            const json::Value& id = {});
[[nodiscard]] std::string reply_line(const json::Value& request, const json::Value& result,
                                     const json::Value& error = {});

}  // namespace ccminer::test
