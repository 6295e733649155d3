#include "net/stratum/messages.h"

#include <algorithm>

#include "net/failover/rejects.h"
#include "net/fields.h"
#include "net/limits.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Returns the session id, or an empty text. Pools send their subscriptions as a list of pairs, as one bare
/// pair, or as something that holds no id.
std::string session_in(const json::Value& subscriptions) {
    std::vector<json::Value> pairs = subscriptions.items();
    pairs.push_back(subscriptions);
    for (const json::Value& pair : pairs) {
        const json::Value name = pair[1];
        const std::string_view session = name.as_string().value_or("");
        if (pair[0] == "mining.notify" && session.size() <= limits::kJobIdBytes) return std::string(session);
    }
    return "";
}

/// Returns the block's height from its coinbase, or 0 if it is not there. BIP 34 puts it first in the input's
/// script, which follows the null outpoint and one length byte.
std::uint64_t height_in(ByteView coinbase) {
    std::array<std::uint8_t, 36> outpoint{};
    store_le32(&outpoint[32], UINT32_MAX);
    const auto* end = coinbase.data() + coinbase.size();
    const auto* found = std::search(coinbase.data(), end, outpoint.begin(), outpoint.end());
    if (end - found < 38) return 0;
    const ByteView script(found + 37, end);
    if (script[0] > 0x50 && script[0] <= 0x60) return script[0] - 0x50U;
    if (script[0] > 4 || script[0] >= script.size()) return 0;
    std::uint64_t height = 0;
    for (std::size_t i = script[0]; i > 0; --i) height = height << 8 | script[i];
    // Chains without BIP 34 have the compact target here, which is larger than any height.
    return height < 1 << 27 ? height : 0;
}

std::vector<Hash256> read_branches(const json::Value& list) {
    if (!list.is_array() && !list.is_null()) throw PoolError("the merkle branches are not a list");
    if (list.size() > limits::kBranches) {
        throw PoolError(
            formatted("it has {} merkle branches; the limit is {}", list.size(), limits::kBranches));
    }
    std::vector<Hash256> branches;
    for (const json::Value& item : list.items()) branches.push_back(read_hash(item, "a merkle branch"));
    return branches;
}

bool is_yes(const json::Value& flag) {
    return flag == true || flag == 1 || flag == "true";
}

}  // namespace

Subscription read_subscription(const json::Value& result) {
    // The extranonce follows the list of subscriptions, but a few pools leave that list out.
    const std::size_t first = result.size() == 2 && result[0].as_string() ? 0 : 1;
    return {session_in(result[0]), read_extranonce(result[first], result[first + 1])};
}

Extranonce read_extranonce(const json::Value& first, const json::Value& second_size) {
    Extranonce result{first.is_null() ? Bytes() : read_hex(first, "extranonce1"),
                      read_count(second_size, "the size of extranonce2", limits::kExtranonce2Bytes)};
    if (result.first.size() > limits::kExtranonce1Bytes) {
        throw PoolError(formatted("extranonce1 is longer than {} bytes", limits::kExtranonce1Bytes));
    }
    return result;
}

double read_difficulty(const json::Value& params) {
    const auto difficulty = loose_number(params.is_array() ? params[0] : params);
    if (!difficulty) throw PoolError("the difficulty is not a number");
    if (*difficulty <= 0 || *difficulty > limits::kDifficulty) {
        throw PoolError(formatted("a difficulty of {} cannot be mined", *difficulty));
    }
    return *difficulty;
}

double read_target_as_difficulty(const json::Value& params, const PoolSettings& pool) {
    const double difficulty = read_target(params.is_array() ? params[0] : params, "the target").difficulty();
    return read_difficulty(difficulty * pool.difficulty_scale());
}

Notification read_notification(const json::Value& params, const Algorithm& algorithm) {
    if (!params.is_array() || params.size() < 8) {
        throw PoolError(formatted("it has {} parameters, not 9; is this a pool for {}?", params.size(),
                                  algorithm.name()));
    }
    Notification job;
    const json::Value id = params[0];
    if ((!id.as_string() && !id.as_integer()) || loose_text(id).size() > limits::kJobIdBytes) {
        throw PoolError(formatted("the job id is not a text of at most {} bytes", limits::kJobIdBytes));
    }
    job.id = id.dump();
    HeaderRecipe& recipe = job.recipe;
    recipe.parent = read_hash(params[1], "the previous hash");
    swap_words(recipe.parent);
    recipe.before_extranonce = read_hex(params[2], "the first part of the coinbase");
    recipe.after_extranonce = read_hex(params[3], "the second part of the coinbase");
    recipe.coinbase_hash = algorithm.facts().coinbase_hash;
    recipe.branches = read_branches(params[4]);
    recipe.version = static_cast<std::uint32_t>(read_hex_number(params[5], "the version", 4));
    recipe.bits = static_cast<std::uint32_t>(read_hex_number(params[6], "nbits", 4));
    job.time = loose_text(params[7]);
    const bool has_long_time = job.time.size() == 16;
    recipe.layout = has_long_time ? algorithm.header_layout(recipe.version)
                                  : assembled_header_layout(algorithm, recipe.version);
    recipe.time = read_hex_number(params[7], "ntime", recipe.layout.time_size);
    job.height = height_in(recipe.before_extranonce);
    job.clean = is_yes(params[8]);
    return job;
}

Redirect read_reconnect(const json::Value& params, const Url& present) {
    Url url = present;
    if (const std::string host = params[0].is_null() ? "" : loose_text(params[0]); !host.empty()) {
        const bool is_bare_ipv6 = host.find(':') != std::string::npos && !host.starts_with('[');
        try {
            url.host = Url::parse(is_bare_ipv6 ? "[" + host + "]" : host).host;
        } catch (const UsageError&) {
            throw PoolError("the host is malformed");
        }
    }
    const std::uint64_t port =
        params[1].is_null() || params[1] == "" ? 0 : read_count(params[1], "the port", UINT16_MAX);
    if (port != 0) url.port = static_cast<std::uint16_t>(port);
    const std::chrono::duration<double> wait(std::clamp(loose_number(params[2]).value_or(0), 0.0, 3600.0));
    return {"the pool asked for a new connection", url,
            std::chrono::duration_cast<std::chrono::milliseconds>(wait)};
}

std::optional<std::int64_t> read_id(const json::Value& reply) {
    return json::Value(loose_number(reply["id"])).as_integer();
}

Verdict read_verdict(const json::Value& reply) {
    const json::Value result = reply["result"];
    const auto error = read_error(reply);
    if (result == true || (!error && result["status"] == "OK")) return {Verdict::Outcome::accepted, ""};

    constexpr std::int64_t kUnknownJob = 21;
    std::string reason(reply["reject-reason"].as_string().value_or("the pool gave no reason"));
    if (const auto text = result.as_string()) reason = *text;
    if (error) reason = error->text();
    const bool is_stale = (error && error->code == kUnknownJob) || means_stale(reason);
    return {is_stale ? Verdict::Outcome::stale : Verdict::Outcome::rejected, reason};
}

}  // namespace ccminer
