// Upper limits on what a pool or node may send, and on what the miner keeps for it. docs/pools.md says what
// happens when each is exceeded.
#pragma once

#include <chrono>
#include <cstddef>

namespace ccminer::limits {

constexpr std::size_t kLineBytes = 1 << 20;
constexpr int kJsonDepth = 32;
constexpr std::size_t kBranches = 64;
constexpr std::size_t kJobIdBytes = 256;
constexpr std::size_t kExtranonce1Bytes = 64;
constexpr std::size_t kExtranonce2Bytes = 32;
constexpr double kDifficulty = 1e24;
/// How many of a pool's jobs are remembered, and so can still take shares.
constexpr std::size_t kLiveJobs = 256;
/// How many malformed messages a pool may send between two good jobs or verdicts.
constexpr unsigned kBadMessages = 50;

constexpr std::size_t kQueuedShares = 4096;
/// NOMP pools hang up if one read gives them more than 10 KiB, and all the shares that they have not answered
/// may arrive in one read. So shares wait once this many bytes are unanswered.
constexpr std::size_t kUnansweredShareBytes = 7 << 10;
constexpr std::size_t kUnansweredBytes = 9 << 10;  ///< the same for blocks, which get more room
constexpr std::size_t kUnsentBytes = 1 << 20;
constexpr unsigned kRejectsInARow = 50;
constexpr unsigned kRedirectsInARow = 5;

constexpr std::size_t kReplyBytes = std::size_t{64} << 20;
constexpr std::size_t kTemplateTransactions = 500'000;

/// The longest wait for a connection, a login, the first job or an answer.
constexpr std::chrono::milliseconds kReplyTimeout = std::chrono::seconds(30);
/// How long a stop waits for the shares and blocks that are being sent.
constexpr std::chrono::milliseconds kLinger{200};

}  // namespace ccminer::limits
