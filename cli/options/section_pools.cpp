// The options for pools and nodes.
#include <algorithm>

#include "cli/options/option.h"
#include "cli/options/settings_builder.h"
#include "cli/options/values.h"
#include "util/error.h"

namespace ccminer {
namespace {

using Text = std::string_view;

void set_login(SettingsBuilder& builder, Text text) {
    const std::size_t colon = text.find(':');
    if (colon == Text::npos) throw UsageError("expected USER:PASSWORD, with a colon");
    builder.pool().user = builder.given(text.substr(0, colon));
    builder.pool().password = builder.given(text.substr(colon + 1));
}

/// An empty address keeps a backup from inheriting one. Where there is none to inherit, it is more likely a
/// shell variable that was never set. A config file may have it as a blank to fill in.
void set_coinbase_address(SettingsBuilder& builder, Text text) {
    const auto has_address = [](const PoolOptions& pool) { return pool.coinbase_address.has_value(); };
    if (trim(text).empty() && builder.being_applied->file.empty() &&
        std::ranges::none_of(builder.pool_options, has_address)) {
        throw UsageError(
            "it is empty; give the address, or leave the option out to pay the node's own wallet");
    }
    builder.pool().coinbase_address = trim(text);
}

void set_retries(SettingsBuilder& builder, Text text) {
    builder.network.retries.reset();
    if (trim(text) != "-1") builder.network.retries = read_count(text, 0, INT32_MAX);
}

void set_difficulty_factor(SettingsBuilder& builder, Text text) {
    builder.difficulty_factor = read_positive(text);
}

constexpr Option kPoolOptions[] = {
    {"url", 'o', "URL",
     "A pool (stratum+tcp://HOST:PORT, stratum+ssl://HOST:PORT) or a node (http://HOST:PORT). Each further "
     "-o adds a backup.",
     [](SettingsBuilder& builder, Text text) { builder.add_pool(trim(text)); }, Option::Trait::url},
    {"user", 'u', "USER",
     "The login for the latest -o. A pool without one takes the previous pool's, but a Stratum pool never "
     "takes a node's.",
     [](SettingsBuilder& builder, Text text) { builder.pool().user = builder.given(text); }},
    {"pass", 'p', "PASSWORD", "The password for the latest -o.",
     [](SettingsBuilder& builder, Text text) { builder.pool().password = builder.given(text); },
     Option::Trait::password},
    {"userpass", 'O', "USER:PASSWORD", "The same as -u and -p together.", set_login, Option::Trait::login},
    {"pool-name", 0, "NAME", "What the log and the monitors call the latest -o.",
     [](SettingsBuilder& builder, Text text) { builder.pool().settings.name = text; }},
    {"pool-algo", 0, "ALGO", "The algorithm of the latest -o, in place of -a.",
     [](SettingsBuilder& builder, Text text) {
         builder.pool().algorithm = builder.algorithm_named(trim(text));
     }},
    {"pool-coin", 0, "COIN", "The coin of the latest -o, in place of --coin.",
     [](SettingsBuilder& builder, Text text) { builder.pool().coin = builder.given(text); }},
    {"pool-scantime", 0, "SECONDS", "The --scantime of the latest -o.",
     [](SettingsBuilder& builder, Text text) { builder.pool().scan_time = read_seconds(text, 0.001); }},
    {"pool-time-limit", 0, "SECONDS", "Go on to the next pool after this long.",
     [](SettingsBuilder& builder, Text text) {
         builder.pool().settings.limits.time = read_time_limit(text);
     }},
    {"pool-shares-limit", 0, "N", "Go on to the next pool after this many answered shares.",
     [](SettingsBuilder& builder, Text text) {
         builder.pool().settings.limits.shares = read_share_limit(text);
     }},
    {"pool-max-diff", 0, "DIFFICULTY", "Go on to the next pool above this network difficulty.",
     [](SettingsBuilder& builder, Text text) {
         builder.pool().settings.limits.network_difficulty = read_limit(text, read_positive);
     }},
    {"pool-max-rate", 0, "RATE", "Go on to the next pool above this network rate, such as 2.5G.",
     [](SettingsBuilder& builder, Text text) {
         builder.pool().settings.limits.network_rate = read_limit(text, read_rate);
     }},
    {"pool-disabled", 0, "0|1", "Skip the latest -o.",
     [](SettingsBuilder& builder, Text text) { builder.pool().settings.disabled = read_flag(text); },
     Option::Trait::one_if_alone},
    {"diff-factor", 'f', "FACTOR", "Divide the pools' difficulty by this.", set_difficulty_factor},
    {"diff", 0, "FACTOR", "The same as --diff-factor.", set_difficulty_factor},
    {"diff-multiplier", 0, "FACTOR",
     "Multiply the pools' difficulty by this. If -f is given too, the later one wins.",
     [](SettingsBuilder& builder, Text text) { builder.difficulty_factor = 1 / read_positive(text); }},
    {"submit-stale", 0, "", "Also send shares of jobs that have been replaced.",
     [](SettingsBuilder& builder, Text) { builder.network.submit_stale = true; }},
};

constexpr Option kConnectionOptions[] = {
    {"retries", 'r', "N",
     "Retry a failed pool N times before the next, and exit with 2 when all have failed (default -1: try the "
     "pools in turn for ever).",
     set_retries},
    {"retry-pause", 'R', "SECONDS", "The longest wait between attempts (default 30; 5 with several pools).",
     [](SettingsBuilder& builder, Text text) { builder.retry_pause = read_seconds(text); }},
    {"timeout", 'T', "SECONDS",
     "Give up a connection that is silent this long (default 300; 60 with several pools).",
     [](SettingsBuilder& builder, Text text) { builder.timeout = read_seconds(text, 0.001); }},
    {"loop-pools", 0, "", "With -r, start over when all pools have failed.",
     [](SettingsBuilder& builder, Text) { builder.network.loop_pools = true; }},
    {"primary-retry", 0, "SECONDS",
     "How often to check whether the first pool is back (default 60; 0: never).",
     [](SettingsBuilder& builder, Text text) { builder.network.primary_retry = read_seconds(text); }},
    {"proxy", 'x', "URL",
     "[SCHEME://][USER:PASSWORD@]HOST[:PORT], where the scheme is http (the default), https, socks4, "
     "socks4a, socks5 or socks5h (default $ALL_PROXY, except for loopback and $NO_PROXY).",
     [](SettingsBuilder& builder, Text text) { builder.proxy = trim(text); }, Option::Trait::url},
    {"cert", 0, "FILE", "Trust these certificates in place of the system's.",
     [](SettingsBuilder& builder, Text text) { builder.network.certificate_file = read_path(text); }},
    {"no-cert-check", 0, "", "Accept any certificate.",
     [](SettingsBuilder& builder, Text) { builder.network.check_certificate = false; }},
    {"allow-redirect", 0, "", "Let a pool send the miner to another host.",
     [](SettingsBuilder& builder, Text) { builder.network.allow_redirect = true; }},
    {"user-agent", 0, "TEXT", "The name that pools see (default ccminer/VERSION).",
     [](SettingsBuilder& builder, Text text) { builder.network.user_agent = text; }},
    {"no-extranonce", 0, "", "Do not subscribe to extranonce changes.",
     [](SettingsBuilder& builder, Text) { builder.network.subscribe_extranonce = false; }},
};

constexpr Option kSoloOptions[] = {
    {"coinbase-addr", 0, "ADDRESS", "The address that blocks from the latest -o pay.", set_coinbase_address},
    {"coinbase-sig", 0, "TEXT", "Text for the coinbase.",
     [](SettingsBuilder& builder, Text text) { builder.coinbase_signature = text; }},
    {"cookie-file", 0, "FILE", "Log in to the latest -o with the node's .cookie file.",
     [](SettingsBuilder& builder, Text text) { builder.pool().settings.cookie_file = read_path(text); }},
    {"block-dir", 0, "DIR",
     "Where solved blocks wait for the node's answer (default ~/.local/state/ccminer/blocks).",
     [](SettingsBuilder& builder, Text text) { builder.network.block_directory = read_path(text); }},
    {"scantime", 's', "SECONDS", "How long a node's work is used without long polling (default 10).",
     [](SettingsBuilder& builder, Text text) { builder.scan_time = read_seconds(text, 0.001); }},
    {"no-gbt", 0, "", "Do not use getblocktemplate.",
     [](SettingsBuilder& builder, Text) { builder.network.getblocktemplate = false; }},
    {"no-getwork", 0, "", "Do not use getwork.",
     [](SettingsBuilder& builder, Text) { builder.network.getwork = false; }},
    {"no-longpoll", 0, "", "Do not use long polling.",
     [](SettingsBuilder& builder, Text) { builder.network.long_poll = false; }},
    {"no-stratum", 0, "", "Ignore a getwork server's offer of Stratum.",
     [](SettingsBuilder& builder, Text) { builder.network.follow_stratum = false; }},
};

}  // namespace

OptionSection pool_options() {
    return {"Pools", kPoolOptions};
}

OptionSection connection_options() {
    return {"Connections", kConnectionOptions};
}

OptionSection solo_options() {
    return {"Solo mining", kSoloOptions};
}

}  // namespace ccminer
