// The parameters of Stratum's messages. Each reader gives checked values or throws PoolError.
#pragma once

#include "core/work_source.h"
#include "net/header_recipe.h"
#include "net/pool_context.h"
#include "util/json.h"

namespace ccminer {

struct Extranonce {
    Bytes first;  ///< the pool's part
    std::size_t second_size = 0;

    bool operator==(const Extranonce&) const = default;
};

struct Subscription {
    std::string session;  ///< for resuming, or empty
    Extranonce extranonce;
};

/// A mining.notify.
struct Notification {
    std::string id;       ///< as JSON text, since it goes back as it came, even as a number
    std::string time;     ///< as the pool spelled it
    HeaderRecipe recipe;  ///< still without the extranonces
    std::uint64_t height = 0;
    bool clean = false;
};

[[nodiscard]] Subscription read_subscription(const json::Value& result);
[[nodiscard]] Extranonce read_extranonce(const json::Value& first, const json::Value& second_size);
[[nodiscard]] double read_difficulty(const json::Value& params);
/// mining.set_target, which a few pools send in place of a difficulty.
[[nodiscard]] double read_target_as_difficulty(const json::Value& params, const PoolSettings& pool);
[[nodiscard]] Notification read_notification(const json::Value& params, const Algorithm& algorithm);
/// Where and when client.reconnect wants the miner that is now at `present`.
[[nodiscard]] Redirect read_reconnect(const json::Value& params, const Url& present);
/// The id of a reply as a number, even if a proxy has put it in quotes.
[[nodiscard]] std::optional<std::int64_t> read_id(const json::Value& reply);
/// The answer to a mining.submit. Its reason is not yet fit to show.
[[nodiscard]] Verdict read_verdict(const json::Value& reply);

}  // namespace ccminer
