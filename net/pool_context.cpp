#include "net/pool_context.h"

#include <algorithm>

#include "net/limits.h"
#include "util/json.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Shorter passwords are placeholders such as "x", and hiding them would garble every message.
constexpr std::size_t kShortestSecret = 4;

std::string with_secret_hidden(std::string_view text, std::string_view secret) {
    std::string result;
    for (std::size_t at = text.find(secret); at != std::string_view::npos; at = text.find(secret)) {
        result.append(text.substr(0, at)).append("***");
        text.remove_prefix(at + secret.size());
    }
    return result.append(text);
}

}  // namespace

std::chrono::milliseconds PoolContext::reply_timeout() const {
    return std::min(network->timeout, limits::kReplyTimeout);
}

bool PoolContext::may_follow(const Url& url) const {
    const auto is_encrypted = [](Scheme s) { return s == Scheme::https || s == Scheme::stratum_tls; };
    const bool is_downgrade = is_encrypted(settings.url.scheme) && !is_encrypted(url.scheme);
    return network->allow_redirect || (url.host == settings.url.host && !is_downgrade);
}

std::string PoolContext::safe(std::string_view text, std::size_t max_bytes) const {
    if (settings.password.size() < kShortestSecret) return printable(text, max_bytes);
    const std::string quoted = json::Value(settings.password).dump();
    const std::string escaped = quoted.substr(1, quoted.size() - 2);
    return printable(with_secret_hidden(with_secret_hidden(text, settings.password), escaped), max_bytes);
}

void PoolContext::dump(char arrow, std::string_view text) const {
    if (network->protocol_dump) log::info("{} {}", arrow, safe(text, 4096));
}

void PoolContext::describe(PoolJob& job, const Header& header) const {
    job.pool = pool;
    job.algorithm = settings.algorithm.facts().name;
    job.pow = settings.algorithm.pow_for(header);
    job.network_target = Target::from_bits(header.bits()).value_or(Target{});
    std::ranges::copy(header.bytes().subspan(4, job.parent.size()), job.parent.begin());
}

bool LogBudget::admits() {
    constexpr std::chrono::seconds kBurst{30};
    const auto now = NetClock::now();
    if (spent_until_ > now + kBurst) return false;
    spent_until_ = std::max(spent_until_, now) + std::chrono::seconds(1);
    return true;
}

bool pause_for(std::chrono::milliseconds duration, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, duration, [] { return false; });
    return !stop.stop_requested();
}

std::string seconds_text(std::chrono::milliseconds duration) {
    const double seconds = std::chrono::duration<double>(duration).count();
    return seconds < 10 ? formatted("{:.2g} seconds", seconds) : formatted("{:.0f} seconds", seconds);
}

}  // namespace ccminer
