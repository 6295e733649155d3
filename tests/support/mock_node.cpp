#include "tests/support/mock_node.h"

#include <algorithm>

#include "core/target.h"
#include "pow/reference.h"
#include "sha256/reference.h"
#include "util/format.h"

namespace ccminer::test {
namespace {

constexpr std::uint32_t kMockTransactions = 4;

/// Returns a made-up hash as explorers show it. In a header, its first four bytes are the height.
std::string mock_block_hash(std::uint32_t height) {
    return formatted("{:064x}", height);
}

std::string mock_transaction(std::uint32_t number) {
    return formatted("02000000{:0112x}", number);
}

}  // namespace

json::Value invented_template(std::uint32_t height, std::uint32_t bits, std::uint32_t transactions) {
    json::Value list = json::array();
    for (std::uint32_t i = 0; i < transactions; ++i) {
        const std::string id = Target::from_digest(sha256d(from_hex(mock_transaction(i)).value())).hex();
        list.push(json::object({{"data", mock_transaction(i)}, {"txid", id}, {"hash", id}}));
    }
    return json::object({{"version", 0x20000000},
                         {"previousblockhash", mock_block_hash(height - 1)},
                         {"transactions", list},
                         {"coinbaseaux", json::object()},
                         {"coinbasevalue", 625'000'000},
                         {"target", Target::from_bits(bits).value().hex()},
                         {"curtime", 1'700'000'000},
                         {"bits", formatted("{:08x}", bits)},
                         {"height", height}});
}

Hash256 plain_merkle_root(std::vector<Hash256> leaves) {
    while (leaves.size() > 1) {
        if (leaves.size() % 2 != 0) leaves.push_back(leaves.back());
        for (std::size_t i = 0; i < leaves.size(); i += 2) {
            Bytes pair(leaves[i].begin(), leaves[i].end());
            pair.insert(pair.end(), leaves[i + 1].begin(), leaves[i + 1].end());
            leaves[i / 2] = sha256d(pair);
        }
        leaves.resize(leaves.size() / 2);
    }
    return leaves.at(0);
}

MockNode::MockNode(NodeOptions options)
    : options_(std::move(options)),
      algorithm_(Algorithm::parse(options_.algorithm)),
      server_([this](Peer& peer) {
          serve_calls(peer, [&](const NodeCall& call) { return answer(call, peer); });
      }) {}

unsigned MockNode::calls(const std::string& method) const {
    const std::lock_guard lock(mutex_);
    return calls_.contains(method) ? calls_.at(method) : 0;
}

NodeAnswer MockNode::answer(const NodeCall& call, const Peer& peer) {
    const std::string argument = call.argument();
    const json::Value poll_id = call.params[0]["longpollid"];
    const bool is_poll = call.path == "/poll" || !poll_id.is_null();
    const bool is_solution = call.method == "getwork" && !argument.empty();
    const std::int64_t known_height = poll_id.as_integer().value_or(served_height_);
    {
        const std::lock_guard lock(mutex_);
        ++calls_[is_poll ? "longpoll" : is_solution ? "solution" : call.method];
    }
    if (auto own = options_.intercept ? options_.intercept(call) : std::nullopt) return *own;
    if (is_poll) std::ignore = comes_true([&] { return height_ != known_height || peer.is_ended(); });

    const std::uint32_t height = height_;
    if (call.method == "getblocktemplate" && options_.speaks_template) {
        json::Value result = invented_template(height, options_.bits, kMockTransactions);
        return NodeAnswer::result(options_.offers_long_poll ? result.set("longpollid", height) : result);
    }
    if (call.method == "submitblock" && options_.speaks_template)
        return NodeAnswer::result(judge_block(argument));
    if (call.method == "getwork" && options_.speaks_getwork) {
        if (!is_solution) return new_work();
        const json::Value reason = judge_work(argument);
        if (reason.is_null()) return NodeAnswer::result(true);
        return NodeAnswer::result(false, formatted("X-Reject-Reason: {}\r\n", reason.as_string().value()));
    }
    if (call.method == "getbestblockhash" && options_.tells_tip)
        return NodeAnswer::result(mock_block_hash(height - 1));
    if (call.method == "getblock" && options_.tells_tip) {
        const bool is_known =
            argument.starts_with(std::string(56, '0')) && std::stoul(argument, nullptr, 16) < height;
        return is_known ? NodeAnswer::result(json::object({{"confirmations", 1}}))
                        : NodeAnswer::error(-5, "Block not found");
    }
    if (call.method == "getmininginfo") {
        return NodeAnswer::result(json::object({{"blocks", height - 1}, {"networkhashps", 5e9}}));
    }
    return NodeAnswer::error(-32601, "Method not found");
}

NodeAnswer MockNode::new_work() {
    served_height_ = height_.load();
    const std::size_t size = algorithm_.header_layout(options_.version).size();
    Bytes data(128);
    store_le32(data.data(), options_.version);
    store_le32(&data[4], served_height_ - 1);
    store_le32(&data[36], ++works_);
    store_le32(&data[68], 1'700'000'000);
    store_le32(&data[size - 8], options_.bits);
    data[size] = 0x80;
    Bytes target =
        from_hex(Target::from_bits(options_.share_bits.value_or(options_.bits)).value().hex()).value();
    std::ranges::reverse(target);

    const std::lock_guard lock(mutex_);
    issued_.insert(to_hex(data));
    return NodeAnswer::result(
        json::object({{"data", to_hex(with_words_swapped(data))}, {"target", to_hex(target)}}),
        options_.offers_long_poll ? "X-Long-Polling: /poll\r\n" : "");
}

json::Value MockNode::judge_work(const std::string& hex) {
    if (hex.size() != 256) return "bad-length";
    Bytes data = with_words_swapped(from_hex(hex).value());
    const Header header(ByteView(data).first(algorithm_.header_layout(options_.version).size()));
    store_le32(&data[header.size() - 4], 0);
    if (const std::lock_guard lock(mutex_); !issued_.contains(to_hex(data))) return "never-issued";
    return judge_header(header);
}

json::Value MockNode::judge_block(const std::string& hex) {
    std::string others;
    std::vector<Hash256> leaves(1);
    for (std::uint32_t i = 0; i < kMockTransactions; ++i) {
        others += mock_transaction(i);
        leaves.push_back(sha256d(from_hex(mock_transaction(i)).value()));
    }
    if (!hex.ends_with(others) || hex.substr(160, 2) != formatted("{:02x}", leaves.size())) return "bad-txns";
    leaves[0] = sha256d(from_hex(hex.substr(162, hex.size() - 162 - others.size())).value());
    if (hex.substr(72, 64) != to_hex(plain_merkle_root(leaves))) return "bad-txnmrklroot";
    return judge_header(Header::parse(hex.substr(0, 160)));
}

json::Value MockNode::judge_header(const Header& header) {
    const Hash256 digest = reference_hash(algorithm_.pow_for(header), header);
    if (!meets(digest, Target::from_bits(options_.bits).value())) return "high-hash";
    const std::lock_guard lock(mutex_);
    if (accepted_.contains(digest)) return "duplicate";
    if (load_le32(&header.bytes()[4]) != height_ - 1) return "inconclusive";
    accepted_.insert(digest);
    ++height_;
    return nullptr;
}

}  // namespace ccminer::test
