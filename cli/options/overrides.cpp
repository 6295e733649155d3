#include "cli/options/overrides.h"

#include "cli/options/settings_builder.h"
#include "util/error.h"
#include "util/format.h"

namespace ccminer {
namespace {

/// Returns the name and value of each setting that an option gives. Several options can give the same
/// setting: -u, -O and a URL with a login all give "user".
std::map<std::string, std::string> settings_given_by(const Assignment& use, const PoolOptions& pool) {
    const std::string name(use.option->name);
    std::map<std::string, std::string> settings;
    if (name == "url" || name == "userpass") {
        if (pool.user) settings["user"] = pool.user->text;
        if (pool.password) settings["pass"] = pool.password->text;
    } else if (name == "diff" || name == "diff-factor" || name == "diff-multiplier") {
        settings["diff"] = (name == "diff-multiplier" ? "1/" : "") + use.value;
    } else if (name == "show-diff" || name == "hide-diff") {
        settings["show-diff"] = name;
        // -i, -b and -m have no name. They are observed as the long option that they mean.
    } else if (!name.empty()) {
        settings[name] = use.value;
    }
    return settings;
}

UsageError second_login(std::string_view what, std::string_view earlier_place) {
    return UsageError(
        formatted("one pool has been given a second {}, after {}; put each pool's login and address after "
                  "its own -o, as in -o POOL0 -u A -o POOL1 -u B",
                  what, earlier_place));
}

}  // namespace

std::optional<std::string> Overrides::observe(const Assignment& use, const PoolOptions& pool,
                                              std::size_t pool_number) {
    const std::string scope = use.option->is_for_one_pool() ? formatted(" for pool {}", pool_number) : "";
    if (replaced_secret_ && use.option->name == "url" && use.file.empty())
        throw second_login("password", *replaced_secret_);
    std::optional<std::string> warning;
    for (const auto& [name, value] : settings_given_by(use, pool)) {
        Assignment& latest = latest_[name + scope];
        if (latest.option != nullptr && latest.value == value) continue;
        if (latest.option != nullptr && !latest.is_default) {
            // The command line is applied before any file. So if this use is from it, the earlier one is too.
            if (use.file.empty() && (name == "user" || name == "coinbase-addr"))
                throw second_login(name == "user" ? "user" : "address", latest.place);
            if (use.file.empty() && (name == "pass" || name == "cookie-file"))
                replaced_secret_ = latest.place;
            warning = formatted("{} overrides the earlier {}{}", use.place, latest.place, scope);
            if (!scope.empty()) *warning += "; a pool's options belong after its own -o";
        }
        latest = use;
        latest.value = value;
    }
    return warning;
}

}  // namespace ccminer
