#include "net/node/long_poll.h"

#include "net/node/block_template.h"
#include "util/error.h"
#include "util/log.h"

namespace ccminer {
namespace {

/// A server that answers at once, and with no new block, is not asked more often than this.
constexpr Seconds kPollPause{1};

/// The pause doubles with each failure. If a proxy cuts every poll short, each of them still occupies a
/// thread of the node until the next block.
Seconds pause_after_failures(unsigned failures) {
    return Seconds{5 << std::min(failures, 10U)};
}

/// Resolves the server's long-poll address, which is a URL, a path or empty. Throws UsageError.
Url long_poll_url(const Url& base, const std::string& address) {
    if (address.empty()) return base;
    if (address.find("://") != std::string::npos) return Url::parse(address);
    Url root = base;
    root.path.clear();
    return Url::parse(root.text() + (address.starts_with('/') ? "" : "/") + address);
}

}  // namespace

std::optional<Url> LongPoll::address_for(const PoolContext& context, const NodeJob& job) {
    const bool is_offered = job.is_template ? !job.long_poll_id.empty() : !job.long_poll_address.empty();
    if (!is_offered || job.is_fragile || !context.network->long_poll) return std::nullopt;
    try {
        Url url = long_poll_url(context.settings.url, job.long_poll_address);
        if (&url.protocol() == &context.settings.url.protocol() && context.may_follow(url)) return url;
        log::warning("Not long polling at {}: sending the login there needs --allow-redirect",
                     context.sanitized(url.text()));
    } catch (const UsageError& error) {
        log::warning("Not long polling: {}", context.sanitized(error.what()));
    }
    return std::nullopt;
}

LongPoll::LongPoll(PoolContext destination, Listener listener)
    : url_(destination.settings.url), rpc_(std::move(destination)), listener_(std::move(listener)) {
    log::info("Long polling on {}", rpc_.context().sanitized(url_.text()));
}

void LongPoll::renew(const NodeJob& job) {
    const Instant now = steady_now();
    if (is_held_ || (job.parent == asked_parent_ && now - asked_at_ < kPollPause)) return;
    if (failures_ > 0 && now - failed_at_.load() < pause_after_failures(failures_)) return;
    if (job.is_template && job.long_poll_id.empty()) return;
    asked_at_ = now;
    asked_parent_ = job.parent;
    thread_ = {};
    is_held_ = true;
    thread_ = std::jthread([this, id = job.long_poll_id](const std::stop_token& stop) { poll(id, stop); });
}

bool LongPoll::is_watching(const NodeJob& job) const {
    return failures_ == 0 && asked_parent_ == job.parent;
}

void LongPoll::poll(const std::string& id, const std::stop_token& stop) {
    std::optional<RpcReply> reply;
    try {
        reply = id.empty() ? rpc_.long_poll("getwork", json::array(), stop)
                           : rpc_.long_poll("getblocktemplate", template_request(json::parse(id)), stop);
        if (!reply->result().is_object()) throw PoolError("the answer holds no work");
        failures_ = 0;
    } catch (const Interrupted&) {
        return;
    } catch (const std::exception& error) {
        log::debug("Long polling failed: {}", error.what());
        reply.reset();
        failed_at_ = steady_now();
        ++failures_;
    }
    const bool is_worth_telling = failures_ <= 1;
    is_held_ = false;
    if (is_worth_telling) listener_(std::move(reply));
}

}  // namespace ccminer
