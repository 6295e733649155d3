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
/// A hang-up this soon after a request is taken for its consequence.
constexpr std::chrono::seconds kMoment{3};

json::Value stratum_request(std::int64_t id, std::string_view method, const json::Value& params) {
    return json::object({{"id", id}, {"method", method}, {"params", params}});
}

}  // namespace

StratumSession::StratumSession(const PoolContext& context, StratumMemory& memory, Instant now)
    : context_(context),
      memory_(memory),
      jobs_(context, memory),
      now_(now),
      last_heard_(now),
      next_share_id_(kFirstShareId) {
    subscribe();
}

StratumSession::~StratumSession() {
    for (auto& [id, sent] : unanswered_) {
        if (sent.entry.share.is_block() && !std::exchange(sent.entry.is_repeat, true)) {
            memory_.shares.push(std::move(sent.entry));
        } else {
            context_.events->drop(sent.entry.share, "the connection ended before the pool answered");
        }
    }
}

void StratumSession::subscribe() {
    // The session is offered once, in case it is the reason why the pool hangs up.
    const std::string session = std::exchange(memory_.session, "");
    json::Value params = json::array();
    if (!memory_.wants_bare_subscribe) {
        params.push(context_.network->user_agent);
        if (!session.empty() && memory_.session_host == context_.settings.url.host) params.push(session);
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
        return on_fault(formatted("the line '{}': {}", context_.safe(line, 40), error.what()));
    }
    if (!parsed.is_array()) return on_message(parsed);
    for (const json::Value& message : parsed.items()) on_message(message);
}

void StratumSession::on_message(const json::Value& message) {
    if (!message.is_object()) return on_fault("a message that is not a JSON object");
    last_heard_ = now_;
    const json::Value method = message["method"];
    const std::string_view name = method.as_string().value_or("");
    // Some pools repeat the method in their replies.
    const bool is_request = !name.empty() && (message.contains("params") || !message.contains("result"));
    if (!is_request) return on_reply(message);
    try {
        on_request(name, message["params"], message["id"]);
    } catch (const PoolError& error) {
        on_fault(formatted("{}: {}", name, error.what()));
    }
}

void StratumSession::on_request(std::string_view method, const json::Value& params, const json::Value& id) {
    if (method == "mining.notify") {
        jobs_.add(read_notification(params, context_.settings.algorithm), now_);
        faults_ = 0;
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
        if (log_budget_.admits()) log::notice("Message from the pool: {}", context_.safe(text, 1024));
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
    if (log_budget_.admits()) log::debug("The pool's method {} is unknown", context_.safe(method));
    answer(id, false, json::array({38, "unknown method", nullptr}));
}

void StratumSession::on_reconnect(const json::Value& params) {
    const Redirect redirect = read_reconnect(params, context_.settings.url);
    if (context_.may_follow(redirect.url)) throw Redirect(redirect);
    if (!log_budget_.admits()) return;
    log::warning("The pool asked to reconnect to {}; following it to another host needs --allow-redirect",
                 context_.safe(redirect.url.authority()));
}

void StratumSession::on_reply(const json::Value& reply) {
    const std::int64_t number = request_answered_by(reply).value_or(0);
    if (number == kSubscribeId && phase_ == Phase::subscribing) return on_subscribed(reply);
    if (number == kAuthorizeId && phase_ == Phase::authorizing) return on_authorized(reply);
    if (number == kExtranonceId) return extranonce_asked_.reset();
    if (const auto sent = unanswered_.extract(number)) return on_share_answered(sent.mapped(), reply);
    if (number >= kFirstShareId && number < next_share_id_) return;  // late, or answered twice

    const auto error = read_error(reply);
    on_fault(error ? "the error " + context_.safe(error->text())
                   : formatted("an answer with the id {}, which no request had",
                               context_.safe(reply["id"].dump(), 40)));
}

/// Some pools and proxies lose the id. Such a reply is for the oldest open request, if it fits that.
std::optional<std::int64_t> StratumSession::request_answered_by(const json::Value& reply) const {
    if (!reply["id"].is_null()) return read_id(reply);
    const json::Value result = reply["result"];
    if (phase_ == Phase::subscribing && result.is_array()) return kSubscribeId;
    if (phase_ == Phase::authorizing && !result.is_null()) return kAuthorizeId;
    if (!unanswered_.empty() && !repeats_share_ids_) return unanswered_.begin()->first;
    if (extranonce_asked_ && result.as_bool()) return kExtranonceId;
    return std::nullopt;
}

void StratumSession::on_subscribed(const json::Value& reply) {
    const json::Value result = reply["result"];
    if (const auto error = read_error(reply); error || !result.is_array()) {
        last_fault_ = "the refusal " + context_.safe(error ? error->text() : result.dump());
        memory_.wants_bare_subscribe = !memory_.wants_bare_subscribe;
        if (memory_.wants_bare_subscribe) return subscribe();
        throw PoolError(with_last_fault("the pool takes no subscription"));
    }
    try {
        Subscription subscription = read_subscription(result);
        memory_.session = std::move(subscription.session);
        memory_.session_host = context_.settings.url.host;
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
                                  context_.safe(context_.settings.user),
                                  error ? context_.safe(error->text()) : "the pool gave no reason"));
    }
    const bool is_skipped = std::exchange(memory_.skips_extranonce_subscribe, false);
    if (context_.network->subscribe_extranonce && !is_skipped) {
        request(kExtranonceId, "mining.extranonce.subscribe", json::array());
        extranonce_asked_ = now_;
    }
    enter(Phase::awaiting_job);
}

void StratumSession::on_share_answered(const SentShare& sent, const json::Value& reply) {
    Verdict verdict = read_verdict(reply);
    verdict.reason = context_.safe(verdict.reason);
    verdict.round_trip = std::chrono::duration_cast<std::chrono::milliseconds>(now_ - sent.time);
    const auto& [share, job, is_repeat] = sent.entry;
    if (is_repeat && means_duplicate(verdict.reason))
        verdict = {Verdict::Outcome::accepted, "", verdict.round_trip};
    const bool is_explained =
        job->connection == context_.connection &&
        jobs_.difficulty().learn(job->given_difficulty, share.digest, verdict.outcome, now_);
    context_.events->post(ShareJudged{share, std::move(verdict), is_explained});
    repeats_share_ids_ |= !reply["id"].is_null();
    ignored_shares_ = faults_ = 0;
    extranonce_asked_.reset();
}

void StratumSession::on_fault(const std::string& fault) {
    last_fault_ = fault;
    if (++faults_ >= limits::kFaultyMessages)
        throw PoolError(with_last_fault("the pool keeps sending garbage"));
    if (log_budget_.admits()) log::warning("Ignoring what the pool sent: {}", fault);
}

void StratumSession::on_hang_up(std::string_view cause) {
    if (extranonce_asked_ && now_ - *extranonce_asked_ < kMoment) {
        memory_.skips_extranonce_subscribe = true;
        throw Redirect("Stratum connection interrupted after mining.extranonce.subscribe; trying without it",
                       context_.settings.url);
    }
    if (phase_ == Phase::authorizing || phase_ == Phase::awaiting_job) {
        throw PoolError(
            with_last_fault(cause) +
            ". That was just after the login; check -u, where many pools want an address of the coin");
    }
    const Url& url = context_.settings.url;
    const bool has_answered_before = memory_.session_host == url.host;
    const bool may_want_tls = !has_answered_before && !url.scheme->is_encrypted;
    if (!may_want_tls || !last_fault_.empty()) throw PoolError(with_last_fault(cause));
    throw PoolError(formatted("{} without an answer; a TLS port needs stratum+ssl://", cause));
}

std::string StratumSession::advance(Instant now) {
    now_ = now;
    if (phase_ == Phase::awaiting_job && jobs_.has_job()) {
        phase_ = Phase::mining;
        memory_.shares.open();
    }
    if (phase_ == Phase::mining) {
        log_difficulty();
        if (auto job = jobs_.take_news(now_))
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
    if (auto block = memory_.shares.pop_block()) return block;
    if (bytes >= limits::kUnansweredShareBytes || unanswered_.contains(trial_id_)) return std::nullopt;
    return memory_.shares.pop_share();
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
        throw PoolError(with_last_fault(formatted("timed out: the pool sent no usable {}", missing)));
    }
    while (!unanswered_.empty() && now_ - unanswered_.begin()->second.time > context_.reply_timeout()) {
        context_.events->drop(unanswered_.begin()->second.entry.share, "the pool did not answer");
        unanswered_.erase(unanswered_.begin());
        if (++ignored_shares_ == kMaxIgnoredShares)
            throw WorkIsInVain("the pool has stopped answering shares");
    }
    if (const auto timeout = context_.network->timeout; now_ - last_heard_ > timeout) {
        throw PoolError(with_last_fault("timed out: the pool was silent for " + seconds_text(timeout)));
    }
}

std::string StratumSession::with_last_fault(std::string_view cause) const {
    const bool is_relevant = !last_fault_.empty() && (faults_ > 0 || phase_ != Phase::mining);
    return is_relevant ? formatted("{}; it last sent {}", cause, last_fault_) : std::string(cause);
}

void StratumSession::request(std::int64_t id, std::string_view method, const json::Value& params) {
    send(stratum_request(id, method, params));
}

/// A notification gets no answer: yiimp hangs up on a message that it did not ask for.
void StratumSession::answer(const json::Value& id, const json::Value& result, const json::Value& error) {
    if (!id.is_null()) send(json::object({{"id", id}, {"result", result}, {"error", error}}));
}

void StratumSession::send(const json::Value& message) {
    const std::string line = message.dump();
    context_.dump('>', line);
    output_.append(line).push_back('\n');
}

}  // namespace ccminer
