#include "net/transport/connection.h"

#include "net/limits.h"

namespace ccminer {

Connection::Connection(const PoolContext& context, const std::stop_token& stop)
    : transfer_(context), reply_timeout_(context.reply_timeout()) {
    // libcurl does not speak Stratum, but with CONNECT_ONLY it opens the connection for an HTTP URL, through
    // any proxy and TLS, and then leaves it to the caller.
    const Url& url = context.settings.url;
    const std::string scheme = url.scheme->is_encrypted ? "https://" : "http://";
    transfer_.set(CURLOPT_URL, (scheme + url.authority()).c_str());
    transfer_.set(CURLOPT_CONNECT_ONLY, 1L);
    transfer_.set(CURLOPT_HTTPPROXYTUNNEL, 1L);
    transfer_.set(CURLOPT_SSL_ENABLE_ALPN, 0L);
    transfer_.perform(reply_timeout_, stop);
    transfer_.check(curl_easy_getinfo(transfer_.handle(), CURLINFO_ACTIVESOCKET, &socket_));
}

std::string_view Connection::receive() {
    std::size_t count = 0;
    const CURLcode code = curl_easy_recv(transfer_.handle(), received_.data(), received_.size(), &count);
    if (code == CURLE_AGAIN) return {};
    if (code != CURLE_OK) throw HangUp("the connection was reset");
    if (count == 0) throw HangUp("the pool closed the connection");
    return {received_.data(), count};
}

void Connection::send(std::string_view bytes) {
    const auto now = steady_now();
    if (sending_.empty()) last_progress_ = now;
    waiting_ += bytes;
    while (!sending_.empty() || !waiting_.empty()) {
        if (sending_.empty()) sending_.swap(waiting_);
        std::size_t count = 0;
        const CURLcode code = curl_easy_send(transfer_.handle(), sending_.data(), sending_.size(), &count);
        if (code != CURLE_OK && code != CURLE_AGAIN) throw HangUp("the connection was reset");
        if (count == 0) break;
        sending_.erase(0, count);
        last_progress_ = now;
    }
    if (now - last_progress_ > reply_timeout_ || waiting_.size() > limits::kUnsentBytes) {
        throw PoolError("the pool has stopped reading");
    }
}

void Connection::wait(const EventFd& wake, std::chrono::milliseconds longest) {
    const short wanted = sending_.empty() ? POLLIN : POLLIN | POLLOUT;
    std::array<pollfd, 2> watched{{{socket_, wanted, 0}, wake.interest()}};
    poll(watched.data(), watched.size(), static_cast<int>(longest.count()));
    wake.clear();
}

}  // namespace ccminer
