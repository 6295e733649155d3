#include "net/node/node_facts.h"

#include <algorithm>
#include <utility>

#include "net/fields.h"

namespace ccminer {
namespace {

constexpr Seconds kFiguresLifetime{60};
constexpr Seconds kWalletInterval{5};
constexpr Seconds kStampInterval{5};

}  // namespace

std::string template_stamp(const json::Value& mining_info) {
    const json::Value size = mining_info["currentblocksize"];
    const json::Value transactions = mining_info["currentblocktx"];
    return size.is_null() && transactions.is_null() ? "" : json::array({size, transactions}).dump();
}

bool is_work_freed(const NodeJob& job, const json::Value& mining_info) {
    const std::string now = template_stamp(mining_info);
    return !job.stamp.empty() && !now.empty() && now != job.stamp;
}

json::Value NodeFacts::try_ask(std::string_view method, const json::Value& params) {
    try {
        return rpc_.call(method, params, stop_).result();
    } catch (const PoolError&) {
        return nullptr;  // Some getwork pools hang up on any other call.
    }
}

json::Value NodeFacts::ask_mining_info() {
    // At height 0, getmininginfo crashes Verium's node, and the options may not say that the node is
    // Verium's. Only Yacoin's answer is needed that early, for its N-factor. Yacoin has getinfo and Verium
    // does not, so that call tells the two apart.
    const bool may_be_at_genesis =
        tip_height_ ? is_at_genesis() : &rpc_.context().settings.algorithm.chain() == &kVerium;
    return may_be_at_genesis && !try_ask("getinfo").is_object() ? nullptr : try_ask("getmininginfo");
}

void NodeFacts::add_figures_to(NodeJob& job) {
    if (job.is_template) note_tip_height(job.height - 1);
    renew_mining_info(job);
    job.network_rate = loose_number(mining_info_["networkhashps"]);
    if (const auto millions = loose_number(mining_info_["netmhashps"]); millions && !job.network_rate)
        job.network_rate = 1e6 * *millions;
    if (job.is_template) return;

    const std::int64_t blocks = mining_info_["blocks"].as_integer().value_or(-1);
    if (blocks >= 0) job.height = static_cast<std::uint64_t>(blocks) + 1;
    job.reward = loose_number(mining_info_[mining_info_.contains("powreward") ? "powreward" : "blockreward"]);
    if (job.is_fragile) job.stamp = template_stamp(mining_info_);
}

void NodeFacts::renew_mining_info(const NodeJob& job) {
    if (job.is_fragile) {
        // Without its stamp the work would not be safe, so a call that fails ends the connection.
        mining_info_ = rpc_.ask("getmininginfo", json::array(), stop_);
        return;
    }
    // getwork does not give the height, so with getwork the figures are renewed after each block.
    const bool is_due = !mining_info_time_ ||
                        (!mining_info_.is_null() && (steady_now() - *mining_info_time_ > kFiguresLifetime ||
                                                     (job.clean && !job.is_template)));
    if (!is_due || (job.is_template && is_at_genesis())) return;
    if (json::Value info = ask_mining_info(); info.is_object()) mining_info_ = std::move(info);
    mining_info_time_ = steady_now();
}

bool NodeFacts::is_work_lost(const NodeJob& job) {
    if (job.stamp.empty() || steady_now() < stamp_due_) return false;
    stamp_due_ = steady_now() + std::min<Seconds>(kStampInterval, rpc_.context().settings.scan_time);
    return is_work_freed(job, try_ask("getmininginfo"));
}

void NodeFacts::check_wallet_and_peers() {
    if (steady_now() < wallet_due_) return;
    const json::Value info = try_ask("getinfo");
    wallet_due_ =
        info.is_null() && wallet_due_ == Instant{} ? Instant::max() : steady_now() + kWalletInterval;
    if (info["connections"] == 0) throw PoolError("the node has no peer, so it can take no block");
    const bool is_locked = info["unlocked_until"] == 0;
    if (info.is_null() || std::exchange(is_wallet_locked_, is_locked) == is_locked) return;
    const PoolContext& context = rpc_.context();
    context.events->post(ProblemChanged{
        context.connection,
        is_locked ? "The node's wallet is locked, so it cannot sign a block; unlock it with walletpassphrase"
                  : ""});
}

}  // namespace ccminer
