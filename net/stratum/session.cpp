#include "net/stratum/session.h"

#include <utility>

#include "net/failover/rejects.h"
#include "net/fields.h"
#include "net/limits.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr std::int64_t kSubscribeId = 1;
constexpr std::int64_t kAuthorizeId = 2;
constexpr std::int64_t kExtranonceId = 3;
constexpr std::int64_t kFirstShareId = 10;

constexpr unsigned kMaxIgnoredShares = 3;
/// If the pool hangs up this soon after mining.extranonce.subscribe, that request is taken to be the cause.
constexpr std::chrono::seconds kHangUpWindow{3};

json::Value stratum_request(std::int64_t id, std::string_view method, const json::Value& params) {
    return json::object({{"id", id}, {"method", method}, {"params", params}});
}

}  // namespace

StratumSession::StratumSession(const PoolContext& context, StratumCarryOver& carry_over, Instant now)
    : context_(context),
      carry_over_(carry_over),
      jobs_(context, carry_over),
      now_(now),
      last_heard_(now),
      next_share_id_(kFirstShareId) {
    subscribe();
}

StratumSession::~StratumSession() {
    for (auto& [id, sent] : unanswered_) {
        if (sent.entry.share.is_block() && !std::exchange(sent.entry.is_repeat, true)) {
            carry_over_.shares.push(std::move(sent.entry));
        } else {
            context_.events->drop(sent.entry.share, "the connection ended before the pool answered");
        }
    }
}

void StratumSession::subscribe() {
    // The old session's id is sent only once, in case it makes the pool hang up.
    const std::string session = std::exchange(carry_over_.session, "");
    json::Value params = json::array();
    if (!carry_over_.wants_bare_subscribe) {
        params.push(context_.network->user_agent);
        if (!session.empty() && carry_over_.session_host == context_.settings.url.host) params.push(session);
    }
    request(kSubscribeId, "mining.subscribe", params);
    enter(Phase::subscribing);
}

void StratumSession::receive(std::string_view line, Instant now) {
    now_ = now;
    context_.dump('<', line);
    if (phase_ == Phase::subscribing && line.starts_with("HTTP/")) {
        throw PoolError("this is an HTTP server; a node needs http:// in its URL");
    }
    json::Value parsed;
    try {
        parsed = read_json(line);
    } catch (const PoolError& error) {
        return on_bad_message(formatted("the line '{}': {}", context_.sanitized(line, 40), error.what()));
    }
    if (!parsed.is_array()) return on_message(parsed);
    for (const json::Value& message : parsed.items()) on_message(message);
}

void StratumSession::on_message(const json::Value& message) {
    if (!message.is_object()) return on_bad_message("a message that is not a JSON object");
    last_heard_ = now_;
    const json::Value method = message["method"];
    const std::string_view name = method.as_string().value_or("");
    // Some pools repeat the method in their replies.
    const bool is_request = !name.empty() && (message.contains("params") || !message.contains("result"));
    if (!is_request) return on_reply(message);
    try {
        on_request(name, message["params"], message["id"]);
    } catch (const PoolError& error) {
        on_bad_message(formatted("{}: {}", name, error.what()));
    }
}

void StratumSession::on_request(std::string_view method, const json::Value& params, const json::Value& id) {
    if (method == "mining.notify") {
        jobs_.add(read_notification(params, context_.settings.algorithm), now_);
        bad_messages_ = 0;
    } else if (method == "mining.set_difficulty") {
        jobs_.set_difficulty(read_difficulty(params), now_);
    } else if (method == "mining.set_target") {
        jobs_.set_difficulty(read_target_as_difficulty(params, context_.settings), now_);
    } else if (method == "mining.set_extranonce") {
        const auto& present = jobs_.extranonce();
        const bool keeps_size = params[1].is_null() && present;
        jobs_.set_extranonce(read_extranonce(params[0], keeps_size ? present->second_size : params[1]), now_);
    } else if (method == "client.reconnect") {
        on_reconnect(params);
    } else if (method == "client.show_message") {
        const std::string text = loose_text(params.is_array() ? params[0] : params);
        if (log_budget_.admits()) log::notice("Message from the pool: {}", context_.sanitized(text, 1024));
        answer(id, true);
    } else {
        on_question(method, id);
    }
}

void StratumSession::on_question(std::string_view method, const json::Value& id) {
    if (method == "client.get_version") return answer(id, context_.network->user_agent);
    if (method == "client.get_algo") return answer(id, context_.settings.algorithm.facts().name);
    if (method == "mining.ping") return answer(id, "pong");
    if (method == "client.get_stats") return answer(id, false, json::array({1, "disabled", nullptr}));
    if (log_budget_.admits()) log::debug("The pool's method {} is unknown", context_.sanitized(method));
    answer(id, false, json::array({38, "unknown method", nullptr}));
}

void StratumSession::on_reconnect(const json::Value& params) {
    const Redirect redirect = read_reconnect(params, context_.settings.url);
    if (context_.may_follow(redirect.url)) throw Redirect(redirect);
    if (!log_budget_.admits()) return;
    log::warning("The pool asked to reconnect to {}; following it to another host needs --allow-redirect",
                 context_.sanitized(redirect.url.authority()));
}

void StratumSession::on_reply(const json::Value& reply) {
    const std::int64_t number = request_answered_by(reply).value_or(0);
    if (number == kSubscribeId && phase_ == Phase::subscribing) return on_subscribed(reply);
    if (number == kAuthorizeId && phase_ == Phase::authorizing) return on_authorized(reply);
    if (number == kExtranonceId) return extranonce_asked_.reset();
    if (const auto sent = unanswered_.extract(number)) return on_share_answered(sent.mapped(), reply);
    if (number >= kFirstShareId && number < next_share_id_) return;  // The answer is late, or a second one.

    const auto error = read_error(reply);
    on_bad_message(error ? "the error " + context_.sanitized(error->text())
                         : formatted("an answer with the id {}, which no request had",
                                     context_.sanitized(reply["id"].dump(), 40)));
}

/// Returns the id of the request that a reply belongs to. Some pools and proxies leave the id out. Such a
/// reply is matched with the oldest open request, if its shape fits that request.
std::optional<std::int64_t> StratumSession::request_answered_by(const json::Value& reply) const {
    if (!reply["id"].is_null()) return read_id(reply);
    const json::Value result = reply["result"];
    if (phase_ == Phase::subscribing && result.is_array()) return kSubscribeId;
    if (phase_ == Phase::authorizing && !result.is_null()) return kAuthorizeId;
    if (!unanswered_.empty() && !echoes_share_ids_) return unanswered_.begin()->first;
    if (extranonce_asked_ && result.as_bool()) return kExtranonceId;
    return std::nullopt;
}

void StratumSession::on_subscribed(const json::Value& reply) {
    const json::Value result = reply["result"];
    if (const auto error = read_error(reply); error || !result.is_array()) {
        last_bad_message_ = "the refusal " + context_.sanitized(error ? error->text() : result.dump());
        carry_over_.wants_bare_subscribe = !carry_over_.wants_bare_subscribe;
        if (carry_over_.wants_bare_subscribe) return subscribe();
        throw PoolError(with_last_bad_message("the pool takes no subscription"));
    }
    try {
        Subscription subscription = read_subscription(result);
        carry_over_.session = std::move(subscription.session);
        carry_over_.session_host = context_.settings.url.host;
        jobs_.set_extranonce(std::move(subscription.extranonce), now_);
    } catch (const PoolError& error) {
        throw PoolError(formatted("the answer to mining.subscribe is unusable: {}", error.what()));
    }
    const auto login = [this](std::string_view password) {
        const json::Value params = json::array({context_.settings.user, password});
        return stratum_request(kAuthorizeId, "mining.authorize", params).dump();
    };
    context_.dump('>', login("***"));
    output_ += login(context_.settings.password) + '\n';
    enter(Phase::authorizing);
}

void StratumSession::on_authorized(const json::Value& reply) {
    if (const auto error = read_error(reply); error || reply["result"] == false) {
        throw PoolError(formatted("Stratum authentication failed for '{}': {}; check -u and -p",
                                  context_.sanitized(context_.settings.user),
                                  error ? context_.sanitized(error->text()) : "the pool gave no reason"));
    }
    const bool is_skipped = std::exchange(carry_over_.skips_extranonce_subscribe, false);
    if (context_.network->subscribe_extranonce && !is_skipped) {
        request(kExtranonceId, "mining.extranonce.subscribe", json::array());
        extranonce_asked_ = now_;
    }
    enter(Phase::awaiting_job);
}

void StratumSession::on_share_answered(const SentShare& sent, const json::Value& reply) {
    Verdict verdict = read_verdict(reply);
    verdict.reason = context_.sanitized(verdict.reason);
    verdict.round_trip = std::chrono::duration_cast<std::chrono::milliseconds>(now_ - sent.time);
    const auto& [share, job, is_repeat] = sent.entry;
    if (is_repeat && means_duplicate(verdict.reason))
        verdict = {Verdict::Outcome::accepted, "", verdict.round_trip};
    const bool is_explained =
        job->connection == context_.connection &&
        jobs_.difficulty().learn(job->given_difficulty, share.digest, verdict.outcome, now_);
    context_.events->post(ShareJudged{share, std::move(verdict), is_explained});
    echoes_share_ids_ |= !reply["id"].is_null();
    ignored_shares_ = bad_messages_ = 0;
    extranonce_asked_.reset();
}

void StratumSession::on_bad_message(const std::string& description) {
    last_bad_message_ = description;
    if (++bad_messages_ >= limits::kBadMessages)
        throw PoolError(with_last_bad_message("the pool keeps sending garbage"));
    if (log_budget_.admits()) log::warning("Ignoring what the pool sent: {}", description);
}

void StratumSession::on_hang_up(std::string_view cause) {
    if (extranonce_asked_ && now_ - *extranonce_asked_ < kHangUpWindow) {
        carry_over_.skips_extranonce_subscribe = true;
        throw Redirect("Stratum connection interrupted after mining.extranonce.subscribe; trying without it",
                       context_.settings.url);
    }
    if (phase_ == Phase::authorizing || phase_ == Phase::awaiting_job) {
        throw PoolError(
            with_last_bad_message(cause) +
            ". That was just after the login; check -u, where many pools want an address of the coin");
    }
    const Url& url = context_.settings.url;
    const bool has_answered_before = carry_over_.session_host == url.host;
    const bool may_want_tls = !has_answered_before && !url.scheme->is_encrypted;
    if (!may_want_tls || !last_bad_message_.empty()) throw PoolError(with_last_bad_message(cause));
    throw PoolError(formatted("{} without an answer; a TLS port needs stratum+ssl://", cause));
}

std::string StratumSession::advance(Instant now) {
    now_ = now;
    if (phase_ == Phase::awaiting_job && jobs_.has_job()) {
        phase_ = Phase::mining;
        carry_over_.shares.open();
    }
    if (phase_ == Phase::mining) {
        log_difficulty();
        if (auto job = jobs_.take_update(now_))
            context_.events->post(JobArrived{context_.connection, std::move(job)});
        send_shares();
    }
    check_deadlines();
    return std::exchange(output_, "");
}

void StratumSession::enter(Phase phase) {
    phase_ = phase;
    phase_deadline_ = now_ + context_.reply_timeout();
}

void StratumSession::log_difficulty() {
    const double difficulty = jobs_.difficulty().announced();
    if (difficulty == logged_difficulty_ || context_.is_checkup || !log_budget_.admits()) return;
    logged_difficulty_ = difficulty;
    const double scaled = difficulty / context_.settings.difficulty_scale();
    const std::string note = scaled == difficulty ? "" : formatted(" ({:.5f})", scaled);
    log::notice("Stratum difficulty set to {}{}", difficulty_text(difficulty), note);
}

void StratumSession::send_shares() {
    while (std::optional<StratumShare> entry = next_to_send()) {
        const Share& share = entry->share;
        const StratumJob& job = *entry->job;
        if (const auto reason = jobs_.reason_to_drop(*entry)) {
            context_.events->drop(share, std::string(*reason));
            continue;
        }
        if (jobs_.difficulty().is_a_trial(job.given_difficulty, share.digest)) trial_id_ = next_share_id_;
        const std::size_t before = output_.size();
        request(next_share_id_, "mining.submit",
                json::array({context_.settings.user, json::parse(job.json_id), to_hex(share.work.extranonce2),
                             job.time, formatted("{:08x}", share.work.header.nonce())}));
        unanswered_.emplace(next_share_id_++, SentShare{std::move(*entry), now_, output_.size() - before});
    }
}

std::optional<StratumShare> StratumSession::next_to_send() {
    std::size_t bytes = 0;
    for (const auto& [id, sent] : unanswered_) bytes += sent.bytes;
    if (bytes >= limits::kUnansweredBytes) return std::nullopt;
    if (auto block = carry_over_.shares.pop_block()) return block;
    if (bytes >= limits::kUnansweredShareBytes || unanswered_.contains(trial_id_)) return std::nullopt;
    return carry_over_.shares.pop_share();
}

void StratumSession::check_deadlines() {
    if (phase_ == Phase::authorizing && now_ > phase_deadline_ && jobs_.has_job()) {
        log::warning("The pool has sent a job, but no answer to the login; mining anyway");
        enter(Phase::awaiting_job);
    }
    if (phase_ != Phase::mining && now_ > phase_deadline_) {
        const std::string_view missing = phase_ == Phase::subscribing   ? "answer to mining.subscribe"
                                         : phase_ == Phase::authorizing ? "answer to mining.authorize"
                                                                        : "job";
        throw PoolError(with_last_bad_message(formatted("timed out: the pool sent no usable {}", missing)));
    }
    while (!unanswered_.empty() && now_ - unanswered_.begin()->second.time > context_.reply_timeout()) {
        context_.events->drop(unanswered_.begin()->second.entry.share, "the pool did not answer");
        unanswered_.erase(unanswered_.begin());
        if (++ignored_shares_ == kMaxIgnoredShares)
            throw SharesUnanswered("the pool has stopped answering shares");
    }
    if (const auto timeout = context_.network->timeout; now_ - last_heard_ > timeout) {
        throw PoolError(with_last_bad_message("timed out: the pool was silent for " + seconds_text(timeout)));
    }
}

std::string StratumSession::with_last_bad_message(std::string_view cause) const {
    const bool is_relevant = !last_bad_message_.empty() && (bad_messages_ > 0 || phase_ != Phase::mining);
    return is_relevant ? formatted("{}; it last sent {}", cause, last_bad_message_) : std::string(cause);
}

void StratumSession::request(std::int64_t id, std::string_view method, const json::Value& params) {
    send(stratum_request(id, method, params));
}

/// A message without an id gets no answer, because yiimp pools hang up on an answer that they did not ask
/// for.
void StratumSession::answer(const json::Value& id, const json::Value& result, const json::Value& error) {
    if (!id.is_null()) send(json::object({{"id", id}, {"result", result}, {"error", error}}));
}

void StratumSession::send(const json::Value& message) {
    const std::string line = message.dump();
    context_.dump('>', line);
    output_.append(line).push_back('\n');
}

}  // namespace ccminer
