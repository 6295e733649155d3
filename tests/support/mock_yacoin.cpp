#include "tests/support/mock_yacoin.h"

#include <algorithm>
#include <utility>

#include "pow/reference.h"

namespace ccminer::test {
namespace {

constexpr std::uint32_t kYacoinBits = 0x200fffff;  // 16 hashes a block

std::string displayed(const Hash256& hash) {
    return to_hex(Bytes(hash.rbegin(), hash.rend()));
}

}  // namespace

MockYacoin::Tally MockYacoin::tally() const {
    const std::lock_guard lock(mutex_);
    return tally_;
}

void MockYacoin::advance() {
    const std::lock_guard lock(mutex_);
    Hash256 rival{2};
    store_le32(&rival[4], static_cast<std::uint32_t>(chain_.size()));
    extend_chain(rival);
}

void MockYacoin::receive_transaction() {
    const std::lock_guard lock(mutex_);
    has_new_transaction_ = true;
}

void MockYacoin::forget_work() {
    const std::lock_guard lock(mutex_);
    template_of_root_.clear();
}

void MockYacoin::extend_chain(const Hash256& block) {
    tip_ = block;
    chain_.insert(displayed(block));
}

NodeAnswer MockYacoin::answer(const NodeCall& call, const Peer& peer) {
    if (calls_to_drop > 0 && calls_to_drop-- > 0) return NodeAnswer::hang_up();
    if (call.method != "getwork") return inform(call);
    if (!has_peer) return NodeAnswer::error(-9, "Yacoin is not connected!");
    return call.params.size() == 0 ? new_work() : take_solution(call.argument(), peer);
}

NodeAnswer MockYacoin::inform(const NodeCall& call) {
    const std::lock_guard lock(mutex_);
    if (call.method == "getbestblockhash") {
        ++tally_.tip_questions;
        return NodeAnswer::result(displayed(tip_));
    }
    if (call.method == "getblock") {
        if (!chain_.contains(call.argument())) return NodeAnswer::error(-5, "Block not found");
        return NodeAnswer::result(json::object({{"hash", call.argument()}, {"confirmations", 1}}));
    }
    if (call.method == "getmininginfo")
        return NodeAnswer::result(json::object({{"blocks", chain_.size()},
                                                {"currentblocksize", 1000 + 200 * template_},
                                                {"currentblocktx", template_},
                                                {"powreward", 56.12},
                                                {"netmhashps", 0.002},
                                                {"Nfactor", 4},
                                                {"N", 32}}));
    if (call.method == "getinfo") {
        json::Value info = json::object({{"blocks", chain_.size()}, {"connections", has_peer ? 1 : 0}});
        return NodeAnswer::result(is_locked ? info.set("unlocked_until", 0) : info);
    }
    if (call.method == "getblocktemplate") {
        return NodeAnswer::result(json::object({{"version", 7},
                                                {"previousblockhash", displayed(tip_)},
                                                {"transactions", json::array()},
                                                {"coinbasevalue", 3'802'589},
                                                {"curtime", 1'800'000'000},
                                                {"bits", "200fffff"},
                                                {"height", chain_.size() + 1}}));
    }
    if (call.method != "submitblock") return NodeAnswer::error(-32601, "Method not found");
    tally_.harm.emplace_back("a block made from a template");
    return NodeAnswer::hang_up();
}

NodeAnswer MockYacoin::new_work() {
    const std::lock_guard lock(mutex_);
    if (solutions_in_hand_ > 0) tally_.harm.emplace_back("a fetch during a submit");
    if (std::exchange(template_parent_, tip_) != tip_) template_of_root_.clear();
    if (std::exchange(has_new_transaction_, false)) ++template_;
    Hash256 root{};
    store_le32(root.data(), ++tally_.fetches);
    template_of_root_[root] = template_;

    const Header header(
        kYacoinLayout,
        {.version = 7, .parent = tip_, .merkle_root = root, .time = 1'800'000'000, .bits = kYacoinBits});
    Bytes data(128);
    std::ranges::copy(header.bytes(), data.begin());
    data[header.size()] = 0x80;
    store_be32(&data[124], 8 * kYacoinLayout.size());
    Bytes target = from_hex(Target::from_bits(kYacoinBits).value().hex()).value();
    std::ranges::reverse(target);
    return NodeAnswer::result(
        json::object({{"data", to_hex(with_words_swapped(data))}, {"target", to_hex(target)}}));
}

NodeAnswer MockYacoin::take_solution(const std::string& hex, const Peer& peer) {
    if (hex.size() != 256) return NodeAnswer::error(-8, "Invalid parameter");
    const Bytes data = with_words_swapped(from_hex(hex).value());
    const Header header(ByteView(data).first(kYacoinLayout.size()));
    const Hash256 digest = reference_hash({HashFunction::scrypt_jane, 32}, header);

    std::unique_lock lock(mutex_);
    ++tally_.solutions;
    if (++solutions_in_hand_ > 1) tally_.harm.emplace_back("a submit during a submit");
    lock.unlock();
    std::ignore = comes_true([&] { return !is_slow || peer.is_ended(); });
    lock.lock();
    --solutions_in_hand_;

    const auto issued = template_of_root_.find(header.fields().merkle_root);
    if (issued == template_of_root_.end()) return NodeAnswer::result(false);
    if (issued->second != template_) {
        tally_.harm.emplace_back("a solution of work whose template was freed");
        return NodeAnswer::hang_up();
    }
    if (is_locked) return NodeAnswer::error(-100, "Unable to sign block, wallet locked?");
    const bool is_good =
        header.fields().parent == tip_ && meets(digest, Target::from_bits(kYacoinBits).value());
    if (is_good) {
        ++tally_.accepted;
        extend_chain(digest);
    }
    return answers_to_lose > 0 && answers_to_lose-- > 0 ? NodeAnswer::hang_up() : NodeAnswer::result(is_good);
}

}  // namespace ccminer::test
