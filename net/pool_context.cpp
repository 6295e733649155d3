#include "net/pool_context.h"

#include <algorithm>

#include "net/limits.h"
#include "net/redaction.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Shorter passwords are placeholders such as "x", and hiding them would garble every message.
constexpr std::size_t kShortestSecret = 4;

}  // namespace

std::chrono::milliseconds PoolContext::reply_timeout() const {
    return std::min(network->timeout, limits::kReplyTimeout);
}

bool PoolContext::may_follow(const Url& url) const {
    const bool is_downgrade = settings.url.scheme->is_encrypted && !url.scheme->is_encrypted;
    return network->allow_redirect || (url.host == settings.url.host && !is_downgrade);
}

std::string PoolContext::sanitized(std::string_view text, std::size_t max_bytes) const {
    const std::string secret = printable(settings.password, SIZE_MAX);
    if (secret.size() < kShortestSecret) return printable(text, max_bytes);
    // The text is cut only after the redaction, so that no part of a password shows at the cut. An escape
    // takes up to six bytes for one, so this margin holds the password ten times.
    const std::string shown = printable(text, max_bytes + 60 * secret.size());
    return printable(redacted(shown, secret), max_bytes);
}

void PoolContext::dump(char arrow, std::string_view text) const {
    if (network->protocol_dump) log::info("{} {}", arrow, sanitized(text, 4096));
}

void PoolContext::fill_in_job(PoolJob& job, const Header& header) const {
    job.pool = pool;
    job.algorithm = settings.algorithm.facts().name;
    job.pow = settings.algorithm.pow_for(header);
    job.network_target = Target::from_bits(header.bits()).value_or(Target{});
    job.parent = header.fields().parent;
    job.connection = connection;
    job.wants_stale_shares |= network->submit_stale;
    // Two jobs may start with the same header and yet have extranonces of different sizes. The size goes into
    // the unused nonce field to tell them apart.
    job.identity = header.with_nonce(static_cast<std::uint32_t>(job.extranonce2_size));
}

bool LogBudget::admits() {
    constexpr std::chrono::seconds kBurst{30};
    const auto now = steady_now();
    if (spent_until_ > now + kBurst) return false;
    spent_until_ = std::max(spent_until_, now) + std::chrono::seconds(1);
    return true;
}

std::string seconds_text(Seconds duration) {
    const double seconds = duration.count();
    return seconds < 10 ? formatted("{:.2g} seconds", seconds) : formatted("{:.0f} seconds", seconds);
}

}  // namespace ccminer
