#include "cli/options/other_miners.h"

#include <algorithm>

#include "util/text.h"

namespace ccminer {
namespace {

struct Equivalent {
    std::string_view names;  ///< separated by spaces
    std::string_view advice;
};

constexpr Equivalent kEquivalents[] = {
    {"w worker worker-name rig-id", "add the worker to the user: -u WALLET.WORKER"},
    {"tls ssl proto", "choose TLS in the URL: -o stratum+ssl://HOST:PORT"},
    {"no-strict-ssl", "use --no-cert-check"},
    {"tls-fingerprint", "give the pool's certificate to --cert"},
    {"pool server port", "use -o stratum+tcp://HOST:PORT"},
    {"daemon", "give the node's address: -o http://HOST:PORT"},
    {"wallet username", "use --user"},
    {"password", "use --pass"},
    {"algorithm", "use --algo"},
    {"poolname", "use --pool-name"},
    {"scan-time", "use --scantime"},
    {"xintensity", "use --intensity"},
    {"nocolor", "use --no-color"},
    {"temperature-limit temp-limit templimit tstop", "use --max-temp"},
    {"temperature-start tstart", "use --resume-temp"},
    {"api-bind-http api-port apiport http-host http-port", "use --http IP:PORT"},
    {"api-bind-telnet", "use --api-bind"},
    {"log-path logfile", "use --log-file"},
    {"print-time gpu-report-interval", "use --table-interval"},
    {"hashrate-avr", "use --statsavg"},
    {"cuda-devices device gpu-id", "use --devices"},
    {"list-devices", "use --ndevs"},
    {"exit-on-cuda-error", "use --supervised"},
    {"pl power-limit cclock mclock lock-cclock fan", "no card setting is ever changed here; use nvidia-smi"},
    {"donate-level devfee", "there is no fee, so leave it out"},
    {"k keepalive nicehash", "it is not needed, so leave it out"},
};

}  // namespace

std::optional<std::string_view> equivalent_of(std::string_view foreign_name) {
    for (const auto& [names, advice] : kEquivalents) {
        if (std::ranges::count(split(names, ' '), foreign_name) > 0) return advice;
    }
    return std::nullopt;
}

}  // namespace ccminer
