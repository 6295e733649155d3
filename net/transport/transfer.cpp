#include "net/transport/transfer.h"

#include <unistd.h>

#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

CURLM* new_multi_handle() {
    static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
    return started == CURLE_OK ? curl_multi_init() : nullptr;
}

/// Returns the file in which the system keeps its certificate authorities, or null if it is in no usual
/// place. A distribution's own libcurl knows the place, but the one in the portable download does not.
const char* system_certificate_file() {
    constexpr const char* kUsualPlaces[] = {
        "/etc/ssl/certs/ca-certificates.crt",                 // Debian, Ubuntu, Arch
        "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",  // Fedora, Red Hat
        "/etc/pki/tls/certs/ca-bundle.crt",                   // older Fedora and Red Hat
        "/etc/ssl/ca-bundle.pem",                             // SUSE
    };
    for (const char* path : kUsualPlaces) {
        if (access(path, R_OK) == 0) return path;
    }
    return nullptr;
}

std::string_view remedy_for(CURLcode code, const NetworkSettings& network) {
    if (code == CURLE_SSL_CONNECT_ERROR) return "; check that this port speaks TLS";
    if (code == CURLE_SSL_CACERT_BADFILE && network.certificate_file.empty())
        return "; install the package ca-certificates, or give --cert";
    if (code != CURLE_PEER_FAILED_VERIFICATION) return "";
    return network.certificate_file.empty()
               ? "; if you trust this server, name its certificate with --cert"
               : "; the certificate must be in your file, and be for this host name";
}

}  // namespace

Transfer::Transfer(const PoolContext& context)
    : network_(*context.network),
      multi_(new_multi_handle(), curl_multi_cleanup),
      easy_(curl_easy_init(), curl_easy_cleanup) {
    if (!multi_ || !easy_) throw PoolError("libcurl could not start");
    set(CURLOPT_ERRORBUFFER, error_text_.data());
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_TCP_KEEPALIVE, 1L);
    set(CURLOPT_CONNECTTIMEOUT_MS, static_cast<long>(context.reply_timeout().count()));
    set(CURLOPT_USERAGENT, printable(network_.user_agent).c_str());
#if CURL_AT_LEAST_VERSION(7, 87, 0)
    // A stop must not wait for a slow name lookup. An older library at run time may refuse the option.
    curl_easy_setopt(handle(), CURLOPT_QUICK_EXIT, 1L);
#endif
    trust_certificates();
    use_proxy(network_.proxy_for(context.settings.url));
}

Transfer::~Transfer() {
    curl_multi_remove_handle(multi_.get(), handle());
}

void Transfer::trust_certificates() {
    const bool checks = network_.check_certificate;
    set(CURLOPT_SSL_VERIFYPEER, checks ? 1L : 0L);
    set(CURLOPT_SSL_VERIFYHOST, checks ? 2L : 0L);
    set(CURLOPT_PROXY_SSL_VERIFYPEER, checks ? 1L : 0L);
    set(CURLOPT_PROXY_SSL_VERIFYHOST, checks ? 2L : 0L);

    const bool has_own_file = !network_.certificate_file.empty();
    const char* file = has_own_file ? network_.certificate_file.c_str() : system_certificate_file();
    if (file == nullptr) return;
    set(CURLOPT_CAINFO, file);
    set(CURLOPT_PROXY_CAINFO, file);
    // --cert also replaces the system's folder of authorities, but not for the proxy, since the file may be
    // meant for the pool alone. The result is ignored because not every TLS library has this option.
    if (has_own_file) curl_easy_setopt(handle(), CURLOPT_CAPATH, nullptr);
}

void Transfer::use_proxy(const std::string& text) {
    // Setting both options keeps libcurl from reading the environment. Otherwise the proxy in http_proxy
    // would see a node's login.
    set(CURLOPT_PROXY, "");
    set(CURLOPT_NOPROXY, network_.proxy_exceptions.value_or("").c_str());
    if (text.empty()) return;
    const auto [scheme, address] = Proxy::parse(text);
    set(CURLOPT_PROXY, formatted("{}://{}", scheme, address.authority()).c_str());
    if (address.user) set(CURLOPT_PROXYUSERNAME, address.user->c_str());
    if (address.password) set(CURLOPT_PROXYPASSWORD, address.password->c_str());
}

void Transfer::perform(std::chrono::milliseconds timeout, const std::stop_token& stop) {
    CURLM* multi = multi_.get();
    set(CURLOPT_TIMEOUT_MS, static_cast<long>(timeout.count()));
    error_text_[0] = '\0';
    // The handle is removed here and not after each request, because removing it would close a Stratum
    // connection.
    curl_multi_remove_handle(multi, handle());
    CURLMcode state = curl_multi_add_handle(multi, handle());
    const std::stop_callback wake(stop, [multi] { curl_multi_wakeup(multi); });
    while (state == CURLM_OK) {
        if (stop.stop_requested()) throw Interrupted();
        int count = 0;
        state = curl_multi_perform(multi, &count);
        if (const CURLMsg* done = curl_multi_info_read(multi, &count)) return check(done->data.result);
        if (state == CURLM_OK) state = curl_multi_poll(multi, nullptr, 0, 1000, nullptr);
    }
    throw PoolError(curl_multi_strerror(state));
}

std::string Transfer::address(CURLINFO end) const {
    const char* text = nullptr;
    curl_easy_getinfo(handle(), end, &text);
    return text != nullptr ? text : "";
}

void Transfer::check(CURLcode code) const {
    if (code == CURLE_OK) return;
    const std::string cause =
        printable(error_text_[0] != '\0' ? error_text_.data() : curl_easy_strerror(code));
    long bytes_sent = 0;
    curl_easy_getinfo(handle(), CURLINFO_REQUEST_SIZE, &bytes_sent);
    throw TransferError(formatted("{}{}", cause, remedy_for(code, network_)),
                        code == CURLE_OPERATION_TIMEDOUT, bytes_sent > 0 || code == CURLE_SEND_ERROR);
}

}  // namespace ccminer
