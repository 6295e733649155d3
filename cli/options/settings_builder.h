// Collects the options one by one, and then resolves them into Settings.
#pragma once

#include "cli/options/option.h"
#include "cli/options/overrides.h"
#include "cli/settings.h"

namespace ccminer {

/// An option's value, and where it was given. The members mean what they do in Assignment.
struct GivenText {
    std::string text;
    std::string place;
    std::string file;
    bool is_default = false;
};

/// What the options say about one pool. resolve_pools() fills in the rest once every option has been applied.
struct PoolOptions {
    /// It is valid, but stays text because its default port depends on the coin.
    std::optional<GivenText> url;
    std::optional<GivenText> user;
    std::optional<GivenText> password;
    std::optional<std::string> coinbase_address;
    std::optional<Algorithm> algorithm;
    std::optional<GivenText> coin;
    std::optional<std::chrono::milliseconds> scan_time;
    PoolSettings settings;  ///< The settings that need no default from elsewhere.
};

struct SettingsBuilder : Settings {
    /// Applies the option, and adds a note if it has no effect or overrides another. Throws UsageError.
    void apply(const Assignment& use);
    /// Sets the command. Throws UsageError if another one was chosen before, except that a command which only
    /// prints a text, such as --help, always wins.
    void choose(Command chosen);
    /// Returns the algorithm of that name. Under cudaminer's personality, "blake" means blakecoin.
    [[nodiscard]] Algorithm algorithm_named(std::string_view name) const;
    /// Returns a value of the option that is being applied, with that option's place.
    [[nodiscard]] GivenText given(std::string_view text) const;
    void add_pool(std::string_view url);
    /// Returns the pool of the latest -o. Before any -o, it returns the pool that the first one will name.
    [[nodiscard]] PoolOptions& pool() { return pool_options.back(); }
    void note(log::Level level, std::string text) { notes.push_back({level, std::move(text)}); }

    /// Fills in the defaults and checks the options against each other. Throws UsageError.
    [[nodiscard]] Settings finish();

    /// The values of a --max-X and its --resume-X option. 0 means that the option is off.
    struct Levels {
        double pause = 0;
        double resume = 0;
    };

    Overrides overrides;
    const Assignment* being_applied = nullptr;
    bool algorithm_given = false;
    std::optional<GivenText> coin;
    std::optional<std::string> proxy;
    std::vector<PoolOptions> pool_options = std::vector<PoolOptions>(1);
    double difficulty_factor = 1;
    std::string coinbase_signature;
    std::optional<std::chrono::milliseconds> scan_time;
    std::optional<std::chrono::milliseconds> retry_pause;
    std::optional<std::chrono::milliseconds> timeout;
    Levels temperature;
    Levels network_difficulty;
    Levels network_rate;
};

}  // namespace ccminer
