// The input is the value of -o or of -x.
#include "net/transport/url.h"
#include "tests/fuzz/fuzz.h"
#include "util/error.h"

namespace ccminer {

void fuzz(std::string_view input) {
    Url url;
    try {
        url = input.starts_with("socks") ? Proxy::parse(input).address : Url::parse(input);
    } catch (const UsageError& error) {
        return require_printable(error.what());
    }
    require_printable(url.text());
    url.user = url.password = std::nullopt;
    require(Url::parse(url.text()) == url, "the shown form is the same URL without its login");
}

}  // namespace ccminer
