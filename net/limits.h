// Bounds on what a pool or node may send and on what is kept for it. docs/pools.md lists them.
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
constexpr std::size_t kLiveJobs = 256;
constexpr unsigned kFaultyMessages = 50;

constexpr std::size_t kQueuedShares = 4096;
/// NOMP hangs up on more than 10 KiB in one read, and whatever it has not answered may come to it in one.
constexpr std::size_t kUnansweredShareBytes = 7 << 10;
constexpr std::size_t kUnansweredBytes = 9 << 10;  ///< blocks included
constexpr std::size_t kUnsentBytes = 1 << 20;
constexpr unsigned kRejectsInARow = 50;
constexpr unsigned kRedirectsInARow = 5;

constexpr std::size_t kReplyBytes = std::size_t{64} << 20;
constexpr std::size_t kTemplateTransactions = 500'000;

/// The longest wait for a connection, a login, the first job or an answer.
constexpr std::chrono::milliseconds kReplyTimeout = std::chrono::seconds(30);
/// How long shares and blocks that are under way may hold up a stop.
constexpr std::chrono::milliseconds kLinger{200};

}  // namespace ccminer::limits
