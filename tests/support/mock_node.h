// A node on loopback that speaks getblocktemplate, getwork or both, and judges what it is sent.
#pragma once

#include <map>
#include <set>

#include "pow/algorithm.h"
#include "tests/support/mock_rpc.h"

namespace ccminer::test {

struct NodeOptions {
    std::string algorithm = "blake";
    bool speaks_template = true;
    bool speaks_getwork = false;
    bool offers_long_poll = true;
    bool tells_tip = true;
    std::uint32_t version = 2;
    std::uint32_t bits = 0x200fffff;          ///< 16 hashes a block
    std::optional<std::uint32_t> share_bits;  ///< makes getwork a pool's, with this easier target
    /// Sees each call first, on its connection's thread, and may answer in the node's place.
    std::function<std::optional<NodeAnswer>(const NodeCall&)> intercept;
};

/// Thread-safe.
class MockNode {
public:
    explicit MockNode(NodeOptions options = {});

    [[nodiscard]] std::string url() const { return "http://" + server_.authority(); }
    [[nodiscard]] std::uint16_t port() const { return server_.port(); }
    [[nodiscard]] const NodeOptions& options() const { return options_; }
    void set_down(bool is_down) { server_.set_down(is_down); }

    /// Adds a block that someone else has found.
    void advance() { ++height_; }
    /// Returns the height of the block being mined, which starts at 1000.
    [[nodiscard]] std::uint32_t height() const { return height_; }
    /// Returns how often a method was called. Long polls count as "longpoll", and getwork with a solution as
    /// "solution".
    [[nodiscard]] unsigned calls(const std::string& method) const;

private:
    [[nodiscard]] NodeAnswer answer(const NodeCall& call, const Peer& peer);
    [[nodiscard]] NodeAnswer new_work();
    [[nodiscard]] json::Value judge_block(const std::string& hex);
    [[nodiscard]] json::Value judge_work(const std::string& hex);
    /// Returns null for a good header, or else the reason for refusing it.
    [[nodiscard]] json::Value judge_header(const Header& header);

    const NodeOptions options_;
    const Algorithm algorithm_;
    std::atomic<std::uint32_t> height_ = 1000;
    std::atomic<std::uint32_t> served_height_ = 0;
    std::atomic<std::uint32_t> works_ = 0;
    mutable std::mutex mutex_;
    std::map<std::string, unsigned> calls_;
    std::set<std::string> issued_;
    std::set<Hash256> accepted_;
    LoopbackServer server_;
};

/// Returns a template like Litecoin's, whose transactions are made up.
[[nodiscard]] json::Value invented_template(std::uint32_t height, std::uint32_t bits,
                                            std::uint32_t transactions);
/// Returns the merkle root of the leaves, computed level by level as a node does.
[[nodiscard]] Hash256 plain_merkle_root(std::vector<Hash256> leaves);

}  // namespace ccminer::test
