// A node on loopback that answers as Verium 1.3.2 does on a new chain, and notes each call that would harm
// it. It decodes blocks as the real one does, but takes their proof of work on trust, which saves 128 MiB a
// hash.
#pragma once

#include "tests/support/mock_rpc.h"

namespace ccminer::test {

/// Whether 1.3.2 can decode the block: a header, transactions that have a time, and a signature.
[[nodiscard]] bool decodes_as_verium_block(ByteView block);

/// Thread-safe.
class MockVerium {
public:
    struct Tally {
        unsigned proposals = 0;
        std::vector<std::string> blocks;  ///< the hashes of those that it has accepted
        std::vector<std::string> harm;
    };

    MockVerium()
        : server_([this](Peer& peer) {
              serve_calls(peer, [&](const NodeCall& call) { return answer(call); });
          }) {}

    [[nodiscard]] std::string url() const { return "http://" + server_.authority(); }
    [[nodiscard]] Tally tally() const;

    /// Makes getblockhash fail, as if this were a chain with Verium's rules that the miner does not know.
    std::atomic<bool> hides_genesis = false;

private:
    [[nodiscard]] NodeAnswer answer(const NodeCall& call);
    [[nodiscard]] NodeAnswer judge(std::string_view hex, bool is_proposal);
    [[nodiscard]] std::string tip() const;

    mutable std::mutex mutex_;
    Tally tally_;
    LoopbackServer server_;
};

}  // namespace ccminer::test
