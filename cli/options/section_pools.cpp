// The options for pools and nodes.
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
     [](SettingsBuilder& d, Text v) { d.add_pool(trim(v)); }, Option::Trait::url},
    {"user", 'u', "USER",
     "The login for the latest -o. A pool without one takes the previous pool's, but a Stratum pool never "
     "takes a node's.",
     [](SettingsBuilder& d, Text v) { d.pool().user = d.given(v); }},
    {"pass", 'p', "PASSWORD", "Its password.",
     [](SettingsBuilder& d, Text v) { d.pool().password = d.given(v); }, Option::Trait::password},
    {"userpass", 'O', "USER:PASSWORD", "Both at once.", set_login, Option::Trait::login},
    {"pool-name", 0, "NAME", "What the log and the monitors call the latest -o.",
     [](SettingsBuilder& d, Text v) { d.pool().rest.name = v; }},
    {"pool-algo", 0, "ALGO", "Its algorithm, in place of -a.",
     [](SettingsBuilder& d, Text v) { d.pool().algorithm = d.algorithm_named(trim(v)); }},
    {"pool-coin", 0, "COIN", "Its coin, in place of --coin.",
     [](SettingsBuilder& d, Text v) { d.pool().coin = d.given(v); }},
    {"pool-scantime", 0, "SECONDS", "Its --scantime.",
     [](SettingsBuilder& d, Text v) { d.pool().scan_time = read_seconds(v, 0.001); }},
    {"pool-time-limit", 0, "SECONDS", "Go on to the next pool after this long.",
     [](SettingsBuilder& d, Text v) { d.pool().rest.limits.time = read_time_limit(v); }},
    {"pool-shares-limit", 0, "N", "Go on to the next pool after this many answered shares.",
     [](SettingsBuilder& d, Text v) { d.pool().rest.limits.shares = read_share_limit(v); }},
    {"pool-max-diff", 0, "DIFFICULTY", "Go on to the next pool above this network difficulty.",
     [](SettingsBuilder& d, Text v) {
         d.pool().rest.limits.network_difficulty = read_limit(v, read_positive);
     }},
    {"pool-max-rate", 0, "RATE", "Go on to the next pool above this network rate, such as 2.5G.",
     [](SettingsBuilder& d, Text v) { d.pool().rest.limits.network_rate = read_limit(v, read_rate); }},
    {"pool-disabled", 0, "0|1", "Skip the latest -o.",
     [](SettingsBuilder& d, Text v) { d.pool().rest.disabled = read_flag(v); }, Option::Trait::one_if_alone},
    {"diff-factor", 'f', "FACTOR", "Divide the pools' difficulty by this.", set_difficulty_factor},
    {"diff", 0, "FACTOR", "The same as --diff-factor.", set_difficulty_factor},
    {"diff-multiplier", 0, "FACTOR", "Multiply the pools' difficulty by this. Of the three, the last wins.",
     [](SettingsBuilder& d, Text v) { d.difficulty_factor = 1 / read_positive(v); }},
    {"submit-stale", 0, "", "Also send shares of jobs that have been replaced.",
     [](SettingsBuilder& d, Text) { d.network.submit_stale = true; }},
};

constexpr Option kConnectionOptions[] = {
    {"retries", 'r', "N",
     "Try a failed pool this often again before the next; when all fail, exit with 2 (default -1: try the "
     "pools in turn for ever).",
     set_retries},
    {"retry-pause", 'R', "SECONDS", "The longest wait between attempts (default 30; 5 with several pools).",
     [](SettingsBuilder& d, Text v) { d.retry_pause = read_seconds(v); }},
    {"timeout", 'T', "SECONDS", "The longest silence of a pool (default 300; 60 with several pools).",
     [](SettingsBuilder& d, Text v) { d.timeout = read_seconds(v, 0.001); }},
    {"loop-pools", 0, "", "With -r, start over when all pools have failed.",
     [](SettingsBuilder& d, Text) { d.network.loop_pools = true; }},
    {"primary-retry", 0, "SECONDS",
     "How often to look whether the first pool is back (default 60; 0: never).",
     [](SettingsBuilder& d, Text v) { d.network.primary_retry = read_seconds(v); }},
    {"proxy", 'x', "URL",
     "[SCHEME://][USER:PASSWORD@]HOST[:PORT], where the scheme is http (the default), https, socks4, "
     "socks4a, socks5 or socks5h (default $ALL_PROXY, except for loopback and $NO_PROXY).",
     [](SettingsBuilder& d, Text v) { d.proxy = trim(v); }, Option::Trait::url},
    {"cert", 0, "FILE", "Trust these certificates in place of the system's.",
     [](SettingsBuilder& d, Text v) { d.network.certificate_file = read_path(v); }},
    {"no-cert-check", 0, "", "Accept any certificate.",
     [](SettingsBuilder& d, Text) { d.network.check_certificate = false; }},
    {"allow-redirect", 0, "", "Let a pool send the miner to another host.",
     [](SettingsBuilder& d, Text) { d.network.allow_redirect = true; }},
    {"user-agent", 0, "TEXT", "The name that pools see (default ccminer/VERSION).",
     [](SettingsBuilder& d, Text v) { d.network.user_agent = v; }},
    {"no-extranonce", 0, "", "Do not subscribe to extranonce changes.",
     [](SettingsBuilder& d, Text) { d.network.subscribe_extranonce = false; }},
};

constexpr Option kSoloOptions[] = {
    {"coinbase-addr", 0, "ADDRESS", "The address that blocks from the latest -o pay.",
     [](SettingsBuilder& d, Text v) { d.pool().coinbase_address = trim(v); }},
    {"coinbase-sig", 0, "TEXT", "Text for the coinbase.",
     [](SettingsBuilder& d, Text v) { d.coinbase_signature = v; }},
    {"cookie-file", 0, "FILE", "Log in to the latest -o with the node's .cookie file.",
     [](SettingsBuilder& d, Text v) { d.pool().rest.cookie_file = read_path(v); }},
    {"block-dir", 0, "DIR",
     "Where solved blocks wait for the node's answer (default ~/.local/state/ccminer/blocks).",
     [](SettingsBuilder& d, Text v) { d.network.block_directory = read_path(v); }},
    {"scantime", 's', "SECONDS", "How long a node's work is used without long polling (default 10).",
     [](SettingsBuilder& d, Text v) { d.scan_time = read_seconds(v, 0.001); }},
    {"no-gbt", 0, "", "Do not use getblocktemplate.",
     [](SettingsBuilder& d, Text) { d.network.getblocktemplate = false; }},
    {"no-getwork", 0, "", "Do not use getwork.", [](SettingsBuilder& d, Text) { d.network.getwork = false; }},
    {"no-longpoll", 0, "", "Do not use long polling.",
     [](SettingsBuilder& d, Text) { d.network.long_poll = false; }},
    {"no-stratum", 0, "", "Ignore a getwork server's offer of Stratum.",
     [](SettingsBuilder& d, Text) { d.network.follow_stratum = false; }},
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
