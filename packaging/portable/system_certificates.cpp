// A distribution's libcurl knows where that distribution keeps its certificate authorities. The libcurl in
// the portable download cannot, so that build alone links this file in place of curl_easy_init (ld --wrap).
#include <curl/curl.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace {

constexpr std::array kBundles = {
    "/etc/ssl/certs/ca-certificates.crt",                 // Debian, Ubuntu, Arch
    "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",  // Fedora, Red Hat
    "/etc/pki/tls/certs/ca-bundle.crt",                   // their older name for it
    "/etc/ssl/ca-bundle.pem",                             // SUSE
};

/// Where there is none, libcurl's error then names the most common one.
const char* system_bundle() {
    const auto* found =
        std::ranges::find_if(kBundles, [](const char* path) { return access(path, R_OK) == 0; });
    return found != kBundles.end() ? *found : kBundles.front();
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker chooses these names
extern "C" CURL* __real_curl_easy_init();

extern "C" CURL* __wrap_curl_easy_init() {
    CURL* handle = __real_curl_easy_init();
    curl_easy_setopt(handle, CURLOPT_CAINFO, system_bundle());
    curl_easy_setopt(handle, CURLOPT_PROXY_CAINFO, system_bundle());
    return handle;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
