// The table of options. The parser, the config file's keys, --help, the man page, the bash completion and the
// tables in docs/options.md all come from it.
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
        applied_first,   ///< it is applied before the other options, because it changes their meaning
        names_a_config,  ///< the value is a config file, which is applied after the command line
    };

    std::string_view name;   ///< the long option and the config key; empty if there is only a letter
    char letter;             ///< the short option, or 0 if there is none
    std::string_view value;  ///< what the help calls the value, such as FILE; empty for a switch
    std::string_view help;
    /// Stores the value in the builder, or throws UsageError. It is null for an option that is accepted but
    /// has no effect, and `help` then says why.
    void (*apply)(SettingsBuilder& builder, std::string_view value);
    Trait trait = Trait::none;

    [[nodiscard]] bool is_switch() const { return value.empty(); }
    [[nodiscard]] bool holds_secret() const {
        return trait == Trait::password || trait == Trait::login || trait == Trait::url;
    }
    /// Returns whether the option adds a pool (-o), or applies only to the pool of the latest -o.
    [[nodiscard]] bool is_for_one_pool() const {
        return name == "url" || name.starts_with("pool-") || is_login();
    }
    /// Returns whether the option says who logs in to the pool of the latest -o, or who is paid there.
    [[nodiscard]] bool is_login() const {
        return name == "user" || name == "pass" || name == "userpass" || name == "coinbase-addr" ||
               name == "cookie-file";
    }
};

struct OptionSection {
    std::string_view title;
    std::span<const Option> options;
};

/// One use of an option with its value, on the command line or in a config file. Variables call it a `use`.
struct Assignment {
    const Option* option;
    std::string value;
    std::string place;        ///< what messages call this use: `--algo`, or `rig.conf: "algo"`
    std::string file{};       ///< the config file that it comes from, or empty for the command line
    bool is_default = false;  ///< it is a login at the top of a config file, for the pools without their own
};

[[nodiscard]] std::vector<OptionSection> option_table();
/// Returns the options of all the sections in one list.
[[nodiscard]] std::vector<const Option*> all_options(
    const std::vector<OptionSection>& sections = option_table());
/// Returns the option with exactly this long name, or null. The options of subcommands are not searched.
[[nodiscard]] const Option* find_option(std::string_view name);
/// Returns the long name that `word` is most likely a misspelling of, or an empty string if none is close.
[[nodiscard]] std::string_view nearest_option(std::string_view word,
                                              const std::vector<const Option*>& rows = all_options());

// The sections of the table. Each is defined in a file section_*.cpp, beside the code that applies it.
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
[[nodiscard]] OptionSection ineffective_options();

}  // namespace ccminer
