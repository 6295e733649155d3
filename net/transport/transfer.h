// A wrapper around libcurl, which makes every outgoing connection.
#pragma once

#include <curl/curl.h>

#include <array>
#include <memory>
#include <stop_token>

#include "net/pool_context.h"

namespace ccminer {

/// The connection failed, or the answer did not arrive whole.
struct TransferError : PoolError {
    TransferError(const std::string& cause, bool timed_out, bool reached_server)
        : PoolError(cause), is_timeout(timed_out), was_sent(reached_server) {}
    bool is_timeout;
    /// True if the connection was made and an HTTP request went out on it, so the server may have acted on
    /// that.
    bool was_sent;
};

/// A libcurl handle with the user's proxy and certificate settings. It keeps its connection between requests.
class Transfer {
public:
    explicit Transfer(const PoolContext& context);
    Transfer(const Transfer&) = delete;
    Transfer& operator=(const Transfer&) = delete;
    ~Transfer();

    template <class Argument>
    void set(CURLoption option, Argument argument) {
        check(curl_easy_setopt(handle(), option, argument));
    }

    /// Carries out the request that the options describe. A timeout of zero means no limit. Throws
    /// TransferError, or Interrupted as soon as `stop` is requested.
    void perform(std::chrono::milliseconds timeout, const std::stop_token& stop);
    /// Throws TransferError, with the remedy where there is a usual one, unless the code is CURLE_OK.
    void check(CURLcode code) const;

    /// Returns the IP address at one end of the latest connection, or an empty text if there was none. `end`
    /// is CURLINFO_PRIMARY_IP for the server, or CURLINFO_LOCAL_IP.
    [[nodiscard]] std::string address(CURLINFO end) const;
    [[nodiscard]] CURL* handle() const { return easy_.get(); }

private:
    void trust_certificates();
    void use_proxy(const std::string& text);

    const NetworkSettings& network_;
    std::array<char, CURL_ERROR_SIZE> error_text_{};
    std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)> multi_;
    std::unique_ptr<CURL, void (*)(CURL*)> easy_;
};

}  // namespace ccminer
