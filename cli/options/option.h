// The option table. It drives parsing, config keys, --help, the man page, the completion and the manual.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ccminer {

struct SettingsBuilder;

struct Option {
    enum class Trait {
        none,
        password,        ///< the value is secret
        login,           ///< the value is secret after its first colon
        url,             ///< the value may hold user:password@
        one_if_alone,    ///< the value may be left out, and is then 1
        adds_items,      ///< each use, and each further word after it, adds an item to a list
        applied_first,   ///< it changes the meaning of other options
        names_a_config,  ///< its file is read after the command line
    };

    std::string_view name;   ///< the long option and the config key; empty if there is only a letter
    char letter;             ///< or 0
    std::string_view value;  ///< what the help calls it; empty for a switch
    std::string_view help;
    /// Throws UsageError. Null for an option that is accepted and has no effect; `help` then says why.
    void (*apply)(SettingsBuilder& builder, std::string_view value);
    Trait trait = Trait::none;

    [[nodiscard]] bool is_switch() const { return value.empty(); }
    [[nodiscard]] bool holds_secret() const {
        return trait == Trait::password || trait == Trait::login || trait == Trait::url;
    }
    /// Whether it names or describes the latest -o.
    [[nodiscard]] bool is_for_one_pool() const {
        return name == "url" || name.starts_with("pool-") || is_login();
    }
    /// Whether it says who logs in to the latest -o, or who is paid there.
    [[nodiscard]] bool is_login() const {
        return name == "user" || name == "pass" || name == "userpass" || name == "coinbase-addr" ||
               name == "cookie-file";
    }
};

struct OptionSection {
    std::string_view title;
    std::span<const Option> options;
};

/// One use of an option, on the command line or in a config file.
struct Assignment {
    const Option* option;
    std::string value;
    std::string place;  ///< for messages: `--algo`, or `rig.conf:3: "algo"`
    bool is_from_file = false;
    bool is_default = false;  ///< a config file's login for those of its pools that have none
};

[[nodiscard]] std::vector<OptionSection> option_table();
/// The sections' rows in one list.
[[nodiscard]] std::vector<const Option*> all_options(
    const std::vector<OptionSection>& sections = option_table());
/// By its whole long name; null if there is none.
[[nodiscard]] const Option* find_option(std::string_view name);
/// The long name that `word` is most likely a misspelling of; empty if none is near.
[[nodiscard]] std::string_view nearest_option(std::string_view word,
                                              const std::vector<const Option*>& rows = all_options());

// The sections, each beside the code that applies it.
[[nodiscard]] OptionSection general_options();
[[nodiscard]] OptionSection command_options();
[[nodiscard]] OptionSection pool_options();
[[nodiscard]] OptionSection connection_options();
[[nodiscard]] OptionSection solo_options();
[[nodiscard]] OptionSection device_options();
[[nodiscard]] OptionSection limit_options();
[[nodiscard]] OptionSection log_options();
[[nodiscard]] OptionSection monitoring_options();
[[nodiscard]] OptionSection clashing_options();
[[nodiscard]] OptionSection idle_options();

}  // namespace ccminer
