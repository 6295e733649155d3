#include "net/node/preflight.h"

#include <algorithm>
#include <utility>

#include "net/failover/rejects.h"
#include "net/fields.h"
#include "net/node/block_template.h"
#include "net/node/recent_blocks.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// A node learns of a header a moment before it has the block, so even a synced one can be this far behind.
constexpr std::int64_t kMaxBlocksBehind = 2;

/// Whether the algorithm gives `pow` for this header, now or a day earlier. The node reports the N of its
/// tip, and on a schedule the work may already have the next N.
bool matches_node_pow(const Pow& pow, const Algorithm& algorithm, const Header& header) {
    constexpr std::uint64_t kDay = 86'400;
    HeaderFields earlier = header.fields();
    earlier.time -= std::min(earlier.time, kDay);
    return pow == algorithm.pow_for(header) || pow == algorithm.pow_for({header.layout(), earlier});
}

/// Whether the reason for refusing a proposal is a fault in the block. It is not if the node has a new tip by
/// now, or demands proof of work even in a proposal.
bool is_fault_in_block(std::string_view reason) {
    return !means_stale(reason) && !means_duplicate(reason) && !means_low_difficulty(reason);
}

}  // namespace

void Preflight::check_node() {
    json::Value chain_info;
    try {
        chain_info = rpc_.ask("getblockchaininfo", json::array(), stop_);
    } catch (const TransferError& error) {
        if (!error.was_sent) throw;
        return;  // Some getwork pools hang up on any other call.
    } catch (const AnswerError&) {
        return;  // The fetch will say why the node is not ready.
    }
    has_checked_node_ = true;
    network_ = rpc_.context().sanitized(chain_info["chain"].as_string().value_or(""), 32);
    const auto height =
        (chain_info.contains("blocks") ? chain_info["blocks"] : facts_.try_ask("getblockcount")).as_integer();
    if (height && *height >= 0) facts_.note_tip_height(static_cast<std::uint64_t>(*height));
    recognised_ =
        chain_with_genesis(facts_.try_ask("getblockhash", json::array({0})).as_string().value_or(""));

    check_n_factor(facts_.ask_mining_info(), std::nullopt);
    check_sync(chain_info);
    // A node without getblockchaininfo may still be syncing, and its tip may then be from before a change of
    // algorithm. It gives work only once it is synced, so its algorithm is checked with the first job.
    if (chain_info.is_object() || is_another_chain()) {
        const json::Value tip = chain_info.contains("bestblockhash") ? chain_info["bestblockhash"]
                                                                     : facts_.try_ask("getbestblockhash");
        if (tip.as_string() || is_another_chain()) check_algorithm(std::string(tip.as_string().value_or("")));
    }
}

void Preflight::check_job(NodeJob& job) {
    if (!std::exchange(has_checked_job_, true)) {
        if (!has_checked_node_ && job.is_solo()) check_node();
        check_n_factor(facts_.mining_info(), job.first_header);
        if (job.is_solo()) check_algorithm(reversed_hex(job.parent));
    }
    if (!has_checked_proposal_) check_proposal(job);
    const Chain& chain = recognised_ != nullptr ? *recognised_ : algorithm_.chain();
    job.ticker = chain.ticker;
    job.block_hash_is_digest = block_hash_is_digest_ || chain.block_hash_is_digest;
}

void Preflight::check_sync(const json::Value& chain_info) const {
    const std::int64_t blocks = chain_info["blocks"].as_integer().value_or(0);
    const std::int64_t headers = chain_info["headers"].as_integer().value_or(0);
    // A regtest chain that nobody has mined for a day calls itself unsynced, and only a block can end that.
    const bool says_so = chain_info["initialblockdownload"] == true && network_ != "regtest";
    if (!says_so && headers - kMaxBlocksBehind <= blocks) return;
    throw PoolError(formatted(
        "the node is still syncing, at block {}{}, so no block would count; wait until it has synced", blocks,
        headers > blocks ? formatted(" of {}", headers) : ""));
}

/// Compares the algorithm with the node's Nfactor. Without a header it compares only the hash function, and
/// not N, because a node that has given no work yet may be syncing at an earlier N.
void Preflight::check_n_factor(const json::Value& mining_info, const std::optional<Header>& header) {
    const std::int64_t n_factor = mining_info["Nfactor"].as_integer().value_or(-1);
    if (n_factor < 0 || n_factor > kMaxNFactor) return;
    const Header sample = header.value_or(algorithm_.sample_header(UINT32_MAX));
    const Pow own = algorithm_.pow_for(sample);
    // Yacoin and its copies report both Nfactor and netmhashps. A chain of plain scrypt with a growing N
    // reports only Nfactor.
    const bool is_like_yacoin = mining_info.contains("netmhashps") || !own.is_scrypt();
    const Pow wanted{is_like_yacoin ? HashFunction::scrypt_jane : own.function, std::uint32_t{2} << n_factor};
    has_checked_algorithm_ = !is_another_chain();
    if (!header && own.function == wanted.function) return;
    if (matches_node_pow(wanted, algorithm_, sample)) return;
    throw UsageError(formatted("the node's Nfactor is {}, so it would refuse every block of {}; use -a {}",
                               n_factor, own.name(), wanted.name()));
}

bool Preflight::is_another_chain() const {
    if (recognised_ == nullptr || recognised_ == &algorithm_.chain()) return false;
    return !algorithm_.chain().name.empty() || !algorithm_.on_chain(*recognised_);
}

void Preflight::check_algorithm(const std::string& tip_hash) {
    if (std::exchange(has_checked_algorithm_, true)) return;
    RecentBlocks blocks(facts_, facts_.is_at_genesis() ? "" : tip_hash, stop_);
    if (is_another_chain()) {
        // A fork may have kept the genesis block and changed the algorithm.
        if (!algorithm_.chain().name.empty() || blocks.fit_of(algorithm_) != RecentBlocks::Fit::proven) {
            throw UsageError(
                formatted("this is a {} node, and the options are for {}; use --coin {}, which sets -a {}",
                          recognised_->name,
                          algorithm_.chain().name.empty() ? algorithm_.name() : algorithm_.chain().name,
                          to_lower(recognised_->name), recognised_->algorithm));
        }
        recognised_ = nullptr;
    } else if (blocks.fit_of(algorithm_) == RecentBlocks::Fit::wrong) {
        const std::optional<std::string> right = blocks.find_algorithm();
        throw UsageError(formatted(
            "the node's latest blocks were not mined with {}, so it would refuse every block of that "
            "algorithm; {}",
            algorithm_.name(), right ? "use -a " + *right : "check -a or --coin, and the port in -o"));
    }
    block_hash_is_digest_ = blocks.has_digests_for_hashes();
}

void Preflight::check_proposal(const NodeJob& job) {
    has_checked_proposal_ = true;
    const std::string block = job.proposal();
    if (block.empty()) return;
    std::string reason;
    try {
        const json::Value answer = rpc_.call("getblocktemplate", proposal_request(block), stop_).result();
        reason = rpc_.context().sanitized(answer.as_string().value_or(""));
    } catch (const AnswerError& error) {
        if (error.code == AnswerError::kCannotDecode) reason = "Block decode failed";
    } catch (const TransferError&) {
        return;
    }
    has_checked_proposal_ = !means_stale(reason);  // Otherwise the next job is proposed.
    if (reason.empty() || !is_fault_in_block(reason)) return;
    // Algorithms such as keccak and keccakc differ only in how they hash the coinbase.
    const bool may_be_coinbase_hash = reason == "bad-txnmrklroot" && !job.pow.is_scrypt();
    const std::string_view remedy =
        may_be_coinbase_hash ? algorithm_.facts().mistaken_for : "check --coin or -a";
    throw UsageError(
        formatted("the node would refuse the blocks that this miner builds ({}); {}, or else mine this chain "
                  "through a pool",
                  reason, remedy));
}

std::string Preflight::summary(const NodeJob& job) const {
    std::string chain = recognised_ != nullptr ? std::string(recognised_->name)
                        : algorithm_.chain().name.empty()
                            ? "one that is mined with " + algorithm_.name()
                            : formatted("taken to be {}", algorithm_.chain().name);
    if (!network_.empty()) chain += formatted(" (network {})", network_);
    const std::string& address = rpc_.context().settings.coinbase_address;
    return formatted("The chain is {}, and each block pays {}", chain,
                     !address.empty() ? address
                     : job.is_solo()  ? "the node's own wallet"
                                      : "the server's pool");
}

}  // namespace ccminer
