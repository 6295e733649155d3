// Settings while options are still being applied to them.
#pragma once

#include "cli/options/option.h"
#include "cli/options/overrides.h"
#include "cli/settings.h"

namespace ccminer {

/// A value with the place where it was given, which decides how it is used.
struct GivenText {
    std::string text;
    std::string place;
    bool is_from_file = false;
    bool is_default = false;  ///< it stands at the top of a config file, for all of its pools
};

/// What the options say about one pool. What they leave open is filled in when all of them are known.
struct PoolOptions {
    std::optional<std::string> url;  ///< valid; its default port depends on the coin
    std::optional<GivenText> user;
    std::optional<GivenText> password;
    std::optional<std::string> coinbase_address;
    std::optional<Algorithm> algorithm;
    std::optional<GivenText> coin;
    std::optional<std::chrono::milliseconds> scan_time;
    PoolSettings rest;
};

struct SettingsBuilder : Settings {
    /// Applies the option, and notes if it has no effect or overrides another. Throws UsageError.
    void apply(const Assignment& use);
    /// Throws UsageError if another command was chosen before.
    void choose(Command chosen);
    /// Reads an algorithm's name as the personality means it.
    [[nodiscard]] Algorithm algorithm_named(std::string_view name) const;
    /// Returns a value of the option that is being applied, with that option's place.
    [[nodiscard]] GivenText given(std::string_view text) const;
    void add_pool(std::string_view url);
    /// The latest pool, or before any -o the one that will be first.
    [[nodiscard]] PoolOptions& pool() { return pool_options.back(); }
    void note(log::Level level, std::string text) { notes.push_back({level, std::move(text)}); }

    /// Fills in the defaults and checks the options against each other. Throws UsageError.
    [[nodiscard]] Settings finish();

    struct Levels {
        double pause = 0;  ///< 0 is off, for both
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
