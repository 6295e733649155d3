#include "net/node/template_demands.h"

#include <algorithm>

#include "net/fields.h"
#include "net/pool_context.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

bool holds_any_of(std::string_view name, std::initializer_list<std::string_view> words) {
    const std::string lower = to_lower(name);
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

bool is_empty_or_zero(const json::Value& value) {
    if (const auto number = loose_number(value)) return *number == 0;
    return value.as_string().value_or("").empty() && value.size() == 0;
}

/// Whether a member of the template asks for a payment from the coinbase. There is no standard for that. Each
/// chain has its own member, such as `"masternode": {"payee": ..., "amount": ...}`, a list of those, or a
/// bare `"payee"` or `"charityvalue"`.
bool is_payment(std::string_view name, const json::Value& value) {
    if (value.is_array())
        return std::ranges::any_of(value.items(), [&](const auto& item) { return is_payment(name, item); });
    if (!value.is_object()) {
        const bool is_payee = holds_any_of(name, {"payee", "amount", "charity", "founder", "treasury",
                                                  "devfee", "dev_fee", "donation", "fund"});
        return is_payee && !is_empty_or_zero(value);
    }
    bool names_payee = false;
    for (const auto& [key, member] : value.members()) {
        if (holds_any_of(key, {"amount", "value"})) return !is_empty_or_zero(member);
        names_payee |= holds_any_of(key, {"payee", "script", "address"}) && !is_empty_or_zero(member);
        names_payee |= is_payment(key, member);
    }
    return names_payee;
}

/// Whether the template says that a payment is not required, as with `"masternode_payments_enforced": false`
/// or `"superblocks_started": false`.
bool is_waived(std::string_view payment, const json::Value& block_template) {
    const std::string subject =
        payment.starts_with("payee") ? "masternode" : to_lower(payment.substr(0, payment.find('_')));
    bool is_off = false;
    for (const auto& [name, value] : block_template.members()) {
        if (!holds_any_of(name, {subject}) || !value.as_bool()) continue;
        if (holds_any_of(name, {"enforce"})) return value == false;
        is_off |= holds_any_of(name, {"started", "enabled"}) && value == false;
    }
    return is_off;
}

}  // namespace

bool has_rule(const json::Value& block_template, std::string_view rule) {
    return std::ranges::any_of(block_template["rules"].items(), [&](const json::Value& given) {
        return given == rule || given == formatted("!{}", rule);
    });
}

void check_block_demands(const json::Value& block_template) {
    constexpr std::string_view kKnownRules[] = {"!csv", "!segwit", "!taproot", "!mweb"};
    // BIP 9 puts a '!' before the rules that change how a block is built.
    for (const json::Value& given : block_template["rules"].items()) {
        const std::string rule = loose_text(given);
        if (rule.starts_with('!') && std::ranges::count(kKnownRules, rule) == 0) {
            throw PoolError(formatted(
                "it demands the rule '{}', which this miner does not know; mine this chain through a pool",
                printable(rule.substr(1), 64)));
        }
    }
    if (to_lower(block_template["noncerange"].as_string().value_or("00000000ffffffff")) != "00000000ffffffff")
        throw PoolError("its noncerange leaves out nonces that this miner would search");
}

void check_coinbase_demands(const json::Value& block_template, ByteView payout_script) {
    std::vector<json::Member> members = block_template.members();
    for (const json::Member& inner : block_template["coinbasetxn"].members()) members.push_back(inner);
    for (const auto& [name, value] : members) {
        if (name == "transactions" || name == "coinbasetxn" || name == "coinbaseaux" || name == "vbavailable")
            continue;
        const bool is_payload = name == "coinbase_payload" && value.as_string() && value != "";
        if (is_payload || (is_payment(name, value) && !is_waived(name, block_template))) {
            throw PoolError(
                formatted("it demands '{}' in the coinbase, which this miner cannot build; mine this chain "
                          "through a pool",
                          printable(name, 64)));
        }
    }
    const bool pays_witness = payout_script.size() >= 22 && payout_script[1] == payout_script.size() - 2;
    const bool lacks_segwit = block_template.contains("rules") && !has_rule(block_template, "segwit") &&
                              !block_template.contains("default_witness_commitment");
    if (pays_witness && lacks_segwit)
        throw PoolError(
            "segwit is not among its rules, so anyone could spend a reward to a bech32 address; use a legacy "
            "one");
}

}  // namespace ccminer
