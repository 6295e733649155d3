#include "net/node/long_poll.h"

#include <utility>

#include "net/fields.h"
#include "net/node/block_template.h"
#include "util/error.h"
#include "util/log.h"

namespace ccminer {
namespace {

constexpr std::chrono::seconds kPollPause{1};

/// Throws UsageError.
Url long_poll_url(const Url& base, const std::string& address) {
    if (address.empty()) return base;
    if (address.find("://") != std::string::npos) return Url::parse(address);
    Url root = base;
    root.path.clear();
    return Url::parse(root.text() + (address.starts_with('/') ? "" : "/") + address);
}

/// The digits that name the previous block, in either protocol.
std::string parent_digits(const json::Value& result) {
    const std::string data = loose_text(result["data"]);
    return data.size() > 72 ? data.substr(8, 64) : loose_text(result["previousblockhash"]);
}

}  // namespace

std::unique_ptr<LongPoll> LongPoll::start(const PoolContext& context, const NodeJob& job, Listener listener) {
    const bool is_offered = job.is_template ? !job.long_poll_id.empty() : !job.long_poll_address.empty();
    if (!is_offered || !context.network->long_poll) return nullptr;
    PoolContext destination = context;
    Url& url = destination.settings.url;
    try {
        url = long_poll_url(url, job.long_poll_address);
    } catch (const UsageError& error) {
        log::warning("Not long polling: {}", error.what());
        return nullptr;
    }
    if (url.is_stratum() || !context.may_follow(url)) {
        log::warning("Not long polling at {}: sending the login there needs --allow-redirect", url.text());
        return nullptr;
    }
    log::info("Long polling on {}", context.safe(url.text()));
    return std::make_unique<LongPoll>(std::move(destination), job, std::move(listener));
}

LongPoll::LongPoll(PoolContext context, const NodeJob& job, Listener listener)
    : context_(std::move(context)),
      listener_(std::move(listener)),
      id_(job.long_poll_id),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void LongPoll::run(const std::stop_token& stop) {
    std::optional<RpcClient> rpc;
    while (!stop.stop_requested()) {
        try {
            if (!rpc) rpc.emplace(context_);
            if (!poll_once(*rpc, stop)) pause_for(kPollPause, stop);
        } catch (const Interrupted&) {
            return;
        } catch (const std::exception& error) {
            log::debug("Long polling failed: {}", error.what());
            if (is_working_.exchange(false)) listener_(std::nullopt);
            pause_for(10 * kPollPause, stop);
        }
    }
}

bool LongPoll::take_note_of(const json::Value& result) {
    if (!result.is_object()) throw AnswerError("the answer holds no work");
    if (!id_.empty() && result.contains("longpollid")) id_ = result["longpollid"].dump();
    const std::string parent = parent_digits(result);
    return std::exchange(parent_, parent) != parent;
}

bool LongPoll::poll_once(RpcClient& rpc, const std::stop_token& stop) {
    const auto start = NetClock::now();
    try {
        RpcReply reply = id_.empty()
                             ? rpc.long_poll("getwork", json::array(), stop)
                             : rpc.long_poll("getblocktemplate", template_request(json::parse(id_)), stop);
        const bool is_new_block = take_note_of(reply.result());
        is_working_ = true;
        listener_(std::move(reply));
        return is_new_block || NetClock::now() - start > kPollPause;
    } catch (const TimeoutError&) {
        // A wait that ran its whole length only means that there was no new block.
        if (NetClock::now() - start < context_.network->timeout * 9 / 10) throw;
        return true;
    }
}

}  // namespace ccminer
