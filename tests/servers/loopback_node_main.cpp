// A node for the soak test. It prints its port, answers each long poll with a template of 1 MB for a new
// block, and ends after as many as its argument says.
#include <cstdio>

#include "tests/support/mock_node.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer::test {
namespace {

/// Long enough for the miner to begin hashing on each.
constexpr std::chrono::milliseconds kBlockSpacing{20};

/// 200 transactions of 5,000 bytes, as JSON text.
std::string large_transactions() {
    json::Value list = json::array();
    for (int i = 0; i < 200; ++i)
        list.push(json::object({{"data", formatted("{:010000x}", i)}, {"txid", formatted("{:064x}", i)}}));
    return list.dump();
}

int serve_templates(std::uint64_t count) {
    const std::string transactions = large_transactions();
    std::atomic<std::uint32_t> served = 0;
    const auto answer = [&](const NodeCall& call) {
        if (call.method != "getblocktemplate") return NodeAnswer::error(-32601, "Method not found");
        std::this_thread::sleep_for(kBlockSpacing);
        const std::uint32_t height = 1000 + served++;
        NodeAnswer reply =
            NodeAnswer::result(invented_template(height, 0x1b00ffff, 0).set("longpollid", height));
        reply.body.replace(reply.body.find("[]"), 2, transactions);
        return reply;
    };
    const LoopbackServer server([&](Peer& peer) { serve_calls(peer, answer); });
    std::printf("%u\n", server.port());
    std::fflush(stdout);
    const bool is_done = comes_true([&] { return served > count; }, std::chrono::minutes(20));
    std::printf("%u templates\n", served.load());
    return is_done ? 0 : 1;
}

}  // namespace
}  // namespace ccminer::test

int main(int argc, char** argv) {
    const auto count = ccminer::parse_unsigned(argc == 2 ? argv[1] : "");
    if (count) return ccminer::test::serve_templates(*count);
    std::fputs("Usage: loopback-node TEMPLATES\n", stderr);
    return 1;
}
