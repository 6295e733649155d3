// Reads the parameters of Stratum's messages. Each function returns checked values or throws PoolError.
#pragma once

#include "core/work_source.h"
#include "net/header_recipe.h"
#include "net/pool_context.h"
#include "util/json.h"

namespace ccminer {

struct Extranonce {
    Bytes first;  ///< extranonce1, which the pool chooses
    /// The size in bytes of extranonce2, which the miner chooses.
    std::size_t second_size = 0;

    bool operator==(const Extranonce&) const = default;
};

struct Subscription {
    std::string session;  ///< the id by which the session can be resumed, or empty
    Extranonce extranonce;
};

/// The content of a mining.notify.
struct Notification {
    /// The job's id as JSON text, since it must go back exactly as it came, even if it is a number.
    std::string id;
    std::string time;     ///< as the pool spelled it
    HeaderRecipe recipe;  ///< still without the extranonces
    std::uint64_t height = 0;
    bool clean = false;
};

[[nodiscard]] Subscription read_subscription(const json::Value& result);
[[nodiscard]] Extranonce read_extranonce(const json::Value& first, const json::Value& second_size);
[[nodiscard]] double read_difficulty(const json::Value& params);
/// Reads mining.set_target, which a few pools send in place of a difficulty.
[[nodiscard]] double read_target_as_difficulty(const json::Value& params, const PoolSettings& pool);
[[nodiscard]] Notification read_notification(const json::Value& params, const Algorithm& algorithm);
/// Reads client.reconnect. A host or port that it leaves out is taken from `present`, the URL in use.
[[nodiscard]] Redirect read_reconnect(const json::Value& params, const Url& present);
/// Returns the id of a reply as a number, even if a proxy has put it in quotes.
[[nodiscard]] std::optional<std::int64_t> read_id(const json::Value& reply);
/// Reads the answer to a mining.submit. The reason must go through PoolContext::sanitized before it is shown.
[[nodiscard]] Verdict read_verdict(const json::Value& reply);

}  // namespace ccminer
