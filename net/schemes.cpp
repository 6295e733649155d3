#include "net/schemes.h"

#include <algorithm>

#include "net/node/client.h"
#include "net/stratum/client.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr Scheme kSchemes[] = {
    {.name = "stratum+tcp", .aliases = {"stratum"}, .protocol = &kStratumProtocol},
    {.name = "stratum+ssl",
     .aliases = {"stratum+tls", "stratum+tcps"},
     .protocol = &kStratumProtocol,
     .is_encrypted = true},
    {.name = "http", .protocol = &kNodeProtocol, .default_port = 80},
    {.name = "https", .protocol = &kNodeProtocol, .is_encrypted = true, .default_port = 443},
};

}  // namespace

const Scheme* find_scheme(std::string_view name) {
    for (const Scheme& scheme : kSchemes) {
        if (name == scheme.name || (!name.empty() && std::ranges::count(scheme.aliases, name) > 0))
            return &scheme;
    }
    return nullptr;
}

std::string scheme_names() {
    std::vector<std::string> names;
    for (const Scheme& scheme : kSchemes) names.push_back(std::string(scheme.name) + "://");
    return join(names, ", ");
}

}  // namespace ccminer
