// A node on loopback that answers as Yacoin's does, at N-factor 4, and notes each call that would harm the
// real one.
#pragma once

#include <map>
#include <set>
#include <tuple>

#include "core/target.h"
#include "tests/support/mock_rpc.h"

namespace ccminer::test {

/// Thread-safe.
class MockYacoin {
public:
    struct Tally {
        unsigned fetches = 0;
        unsigned solutions = 0;
        unsigned tip_questions = 0;
        unsigned accepted = 0;
        std::vector<std::string> harm;  ///< what would have crashed the node or corrupted a block
    };

    MockYacoin()
        : server_([this](Peer& peer) {
              serve_calls(peer, [&](const NodeCall& call) { return answer(call, peer); });
          }) {}

    [[nodiscard]] std::string url() const { return "http://" + server_.authority(); }
    [[nodiscard]] std::uint16_t port() const { return server_.port(); }
    [[nodiscard]] Tally tally() const;

    /// Adds a block that someone else has found.
    void advance();
    /// Makes the next fetch free the template that earlier work belongs to. The real node does so only once
    /// that template is a minute old.
    void receive_transaction();
    void fetch_for_another_rig() { std::ignore = new_work(); }
    /// Forgets all the work that it has given out, as a restart does.
    void forget_work();
    void set_down(bool is_down) { server_.set_down(is_down); }

    std::atomic<bool> is_locked = false;
    std::atomic<bool> has_peer = true;
    /// While this is set, the node holds each solution without answering.
    std::atomic<bool> is_slow = false;
    /// The node judges this many solutions and hangs up instead of answering.
    std::atomic<int> answers_to_lose = 0;
    /// The node hangs up on this many calls without handling them.
    std::atomic<int> calls_to_drop = 0;

private:
    [[nodiscard]] NodeAnswer answer(const NodeCall& call, const Peer& peer);
    [[nodiscard]] NodeAnswer inform(const NodeCall& call);
    [[nodiscard]] NodeAnswer new_work();
    [[nodiscard]] NodeAnswer take_solution(const std::string& hex, const Peer& peer);
    void extend_chain(const Hash256& block);

    mutable std::mutex mutex_;
    Tally tally_;
    Hash256 tip_{1};
    std::set<std::string> chain_;  ///< hashes in display order
    std::map<Hash256, unsigned> template_of_root_;
    std::optional<Hash256> template_parent_;
    unsigned template_ = 0;
    bool has_new_transaction_ = false;
    unsigned solutions_in_hand_ = 0;
    LoopbackServer server_;
};

}  // namespace ccminer::test
