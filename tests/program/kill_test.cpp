// No kill loses a block that has been sent or written whole.
#include <random>
#include <set>

#include "tests/program/program.h"
#include "tests/support/mock_node.h"
#include "util/format.h"

namespace ccminer::test {
namespace {

/// What the node has seen. It turns each block away once, so that a kill often finds one under way.
class BlockLedger {
public:
    std::optional<NodeAnswer> intercept(const NodeCall& call) {
        if (call.method != "submitblock") return std::nullopt;
        const std::lock_guard lock(mutex_);
        ++submits_;
        if (owed_.insert(call.argument()).second)
            return submits_ % 2 == 0 ? NodeAnswer::hang_up() : NodeAnswer::error(-9, "no peer");
        judged_.insert(call.argument());
        return std::nullopt;
    }

    /// Returns whether it is still to be judged.
    bool owe(const std::string& block) {
        const std::lock_guard lock(mutex_);
        owed_.insert(block);
        return !judged_.contains(block);
    }

    [[nodiscard]] std::size_t unjudged() const {
        const std::lock_guard lock(mutex_);
        return owed_.size() - judged_.size();
    }

private:
    mutable std::mutex mutex_;
    std::set<std::string> owed_;
    std::set<std::string> judged_;
    unsigned submits_ = 0;
};

TEST(Kills, AtRandomMomentsLoseNoBlock) {
#if defined(__SANITIZE_THREAD__) || defined(__SANITIZE_ADDRESS__)
    constexpr int kKills = 10;  // each start takes a second there
#else
    constexpr int kKills = 200;
#endif
    BlockLedger ledger;
    std::atomic<bool> gives_work = true;
    NodeOptions options;
    options.offers_long_poll = false;
    options.bits = 0x1f0fffff;  // 4096 hashes a block
    options.intercept = [&](const NodeCall& call) {
        return call.method == "getblocktemplate" && !gives_work ? NodeAnswer::error(-10, "syncing")
                                                                : ledger.intercept(call);
    };
    const MockNode node(options);
    const ScratchFolder folder;
    const std::string arguments = formatted(
        "-a blake -d cpu -t 1 -b 0 -R 0 -o {} -O u:p --block-dir {} --coinbase-addr "
        "mrCDrCybB6J1vRfbwM5hemdJz73FwDBC8r",
        node.url(), folder.path());
    const Launch launch{.environment = {"TMPDIR=" + folder.path()}};

    std::mt19937 random(12);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same moments in every run
    int interrupted = 0;
    for (int kill = 0; kill < kKills; ++kill) {
        {
            const unsigned templates = node.calls("getblocktemplate");
            const Program miner(arguments, launch);
            // The second template follows the first verdict. A block's whole way takes some 20 ms.
            ASSERT_TRUE(comes_true([&] { return node.calls("getblocktemplate") >= templates + 2; }))
                << miner.out() << miner.err();
            std::this_thread::sleep_for(std::chrono::microseconds(random() % 25'000));
        }
        bool has_left_a_block = false;
        for (const auto& file : std::filesystem::directory_iterator(folder.path())) {
            const std::string content = file_contents(file.path());
            if (content.ends_with('\n'))
                has_left_a_block |= ledger.owe(content.substr(0, content.size() - 1));
        }
        interrupted += has_left_a_block ? 1 : 0;
    }
    EXPECT_GE(interrupted, kKills / 20) << "too few kills met a block under way";

    gives_work = false;
    const Program last(arguments, launch);
    EXPECT_TRUE(comes_true([&] { return ledger.unjudged() == 0; })) << ledger.unjudged() << " are lost\n"
                                                                    << last.out();
    RecordProperty("interrupted", interrupted);
    RecordProperty("blocks", static_cast<int>(node.height() - 1000));
}

}  // namespace
}  // namespace ccminer::test
