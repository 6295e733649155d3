#include "cli/options/config_file.h"

#include <set>

#include "cli/options/misspelt_keys.h"
#include "cli/options/other_miners.h"
#include "cli/options/text_file.h"
#include "cli/options/values.h"
#include "util/error.h"
#include "util/json.h"

namespace ccminer {
namespace {

constexpr std::size_t kMaxConfigBytes = 1 << 20;

/// Returns a key as the option table spells it: in lower case, and with '-' in place of '_'.
std::string standard_key(std::string_view key) {
    std::string standard = to_lower(trim(key));
    if (!standard.empty()) std::replace(standard.begin() + 1, standard.end(), '_', '-');
    return standard;
}

bool is_comment_key(std::string_view key) {
    return key.empty() || key.find_first_of("_#/$") == 0 || key.starts_with("comment") || key == "note";
}

/// Returns the option for a key in an entry of "pools", or null. There, "name" stands for --pool-name.
const Option* find_pool_key(const std::string& key) {
    const Option* option = find_option(key);
    return option != nullptr && option->is_for_one_pool() ? option : find_option("pool-" + key);
}

/// Returns the keys that an unknown key may be a misspelling of, at the top of a file or in a pool's entry.
std::vector<std::string_view> keys_with_effect(bool in_pool) {
    std::vector<std::string_view> keys;
    if (!in_pool) keys.emplace_back("pools");
    for (const Option* option : all_options()) {
        if (option->name.empty() || option->apply == nullptr) continue;
        if (!in_pool || option->is_for_one_pool() || is_guarding_key(option->name))
            keys.push_back(option->name);
        if (in_pool && option->name.starts_with("pool-")) keys.push_back(option->name.substr(5));
    }
    return keys;
}

std::string scalar_text(const json::Value& value) {
    if (const auto text = value.as_string()) return std::string(*text);
    if (const auto flag = value.as_bool()) return *flag ? "1" : "0";
    if (const auto integer = value.as_integer()) return std::to_string(*integer);
    if (const auto number = value.as_number()) return formatted("{}", *number);
    throw UsageError("expected a string, a number, true or false");
}

/// Returns the value as it would be written on the command line.
std::string argument_text(const Option& option, const json::Value& value) {
    // A JSON number loses its spelling unless it is a whole number: the user 1234.10 would log in as 1234.1.
    if (option.is_login() && !value.as_string() && !parse_unsigned(value.dump())) {
        throw UsageError("expected a string; put the value in double quotes");
    }
    if (!value.is_array() || option.value != "LIST") return scalar_text(value);
    std::vector<std::string> items;
    for (const json::Value& item : value.items()) items.push_back(scalar_text(item));
    return join(items, ",");
}

class ConfigReader {
public:
    ConfigReader(const std::string& path, std::vector<Note>& notes) : name_(printable(path)), notes_(notes) {}

    std::vector<Assignment> read(const std::string& text) {
        const json::Value root = parse(text);
        warn_of_repeated_keys(text);
        std::vector<Assignment> all = read_object(root, kTopLevel);
        const std::vector<json::Value> pools = pool_entries(root);
        if (pools.empty()) return all;

        // A login at the top is the default for each pool of this file, and not for one on the command line.
        const auto is_login = [](const Assignment& use) { return use.option->is_login(); };
        std::vector<Assignment> default_login;
        std::ranges::copy_if(all, std::back_inserter(default_login), is_login);
        for (Assignment& use : default_login) use.is_default = true;
        if (!starts_with_url(all)) std::erase_if(all, is_login);
        for (std::size_t i = 0; i < pools.size(); ++i) {
            std::vector<Assignment> pool = read_pool(pools[i], i + 1);
            // The defaults go right after the URL, so that the entry's own keys override them. A URL that has
            // a login of its own takes only the default coinbase address.
            const bool url_has_login = pool.front().value.find('@') != std::string::npos;
            std::ranges::copy_if(
                default_login, std::inserter(pool, pool.begin() + 1),
                [&](const Assignment& use) { return !url_has_login || use.option->name == "coinbase-addr"; });
            all.insert(all.end(), pool.begin(), pool.end());
        }
        return all;
    }

private:
    /// The entries of "pools" are numbered from 1. This number stands for the object around them.
    static constexpr std::size_t kTopLevel = 0;

    static bool starts_with_url(const std::vector<Assignment>& uses) {
        return !uses.empty() && uses.front().option->name == "url";
    }

    [[nodiscard]] json::Value parse(const std::string& text) const {
        try {
            json::Value root = json::parse(text);
            if (root.is_object()) return root;
        } catch (const json::ParseError& error) {
            throw UsageError(
                formatted("{}:{}: {}; a config file is strict JSON in UTF-8, with straight double "
                          "quotes, no // comments and no comma after the last item",
                          name_, error.line, error.what()));
        }
        throw UsageError(formatted(R"({}: expected one JSON object, such as {{"algo": "scrypt"}})", name_));
    }

    /// Of two equal keys jansson keeps the later one, silently. It can be told to stop at the first repeated
    /// key instead, and renaming that key lets it go on to the next. `text` must be valid JSON.
    void warn_of_repeated_keys(std::string text) {
        constexpr int kMaxRepeats = 100;
        for (int repeat = 0; repeat < kMaxRepeats; ++repeat) {
            try {
                static_cast<void>(json::parse(text, {.refuse_duplicate_keys = true}));
                return;
            } catch (const json::ParseError& error) {
                const std::size_t closing_quote = error.position - 1;
                const std::size_t start = text.rfind('"', closing_quote - 1) + 1;
                const std::string key = text.substr(start, closing_quote - start);
                if (!is_comment_key(standard_key(key)))
                    warn_of_repeat(formatted("{}:{}: \"{}\"", name_, error.line, printable(key, 40)));
                text.insert(closing_quote, formatted("#{}", repeat));
            }
        }
    }

    void warn_of_repeat(const std::string& where) {
        warn(formatted("{} repeats an earlier key; the later one counts", where));
    }

    /// Returns what messages call a key: `rig.conf: "algo"`, or `rig.conf: pools entry 2: "url"`.
    [[nodiscard]] std::string place(std::size_t entry, std::string_view key) const {
        return formatted("{}: {}\"{}\"", name_,
                         entry == kTopLevel ? "" : formatted("pools entry {}: ", entry), printable(key, 40));
    }

    void warn(std::string text) { notes_.push_back({log::Level::warning, std::move(text)}); }

    /// Throws UsageError if `key` is a misspelling of one of this program's keys, since that setting would
    /// silently stay off. If the object has the right key as well, the misspelt one is harmless.
    static void refuse_misspelt(const json::Value& object, const std::string& key, const std::string& where,
                                bool in_pool) {
        const std::string meant(key_meant_by(key, keys_with_effect(in_pool)));
        if (meant.empty()) return;
        if (in_pool && find_pool_key(meant) == nullptr) {
            throw UsageError(
                formatted(R"({} is no key of a pool; write "{}" at the top, outside "pools", or remove it)",
                          where, meant));
        }
        const auto is_meant = [&](const json::Member& member) { return standard_key(member.key) == meant; };
        if (std::ranges::any_of(object.members(), is_meant)) return;
        throw UsageError(formatted(
            R"({} is an unknown key; write "{}", or start it with _ to have it skipped)", where, meant));
    }

    void warn_of_unknown(const std::string& where, const std::string& key, bool in_pool) {
        const std::string_view nearest = nearest_option(key);
        std::string hint = nearest.empty() ? "" : formatted("; did you mean \"{}\"?", nearest);
        if (in_pool && nearest == key) hint = "; it belongs at the top, outside \"pools\"";
        if (const auto advice = equivalent_of(key)) hint = formatted("; {}", *advice);
        warn(formatted("{} is an unknown key and is ignored{}", where, hint));
    }

    [[nodiscard]] std::vector<json::Value> pool_entries(const json::Value& root) const {
        std::vector<json::Value> entries;
        for (const json::Member& member : root.members()) {
            if (standard_key(member.key) != "pools" || member.value.is_null()) continue;
            entries = member.value.is_array() ? member.value.items() : std::vector{member.value};
        }
        if (!std::ranges::all_of(entries, &json::Value::is_object)) {
            throw UsageError(
                formatted(R"({}: expected a list such as [{{"url": "stratum+tcp://HOST:PORT"}}])",
                          place(kTopLevel, "pools")));
        }
        return entries;
    }

    std::vector<Assignment> read_pool(const json::Value& object, std::size_t entry) {
        std::vector<Assignment> uses = read_object(object, entry);
        if (!starts_with_url(uses)) {
            throw UsageError(formatted("{}: entry {} has no \"url\"", place(kTopLevel, "pools"), entry));
        }
        return uses;
    }

    /// Reads the top level or one entry of "pools". The result starts with "url", wherever that stands in the
    /// object, because options such as "user" apply to the latest URL.
    std::vector<Assignment> read_object(const json::Value& object, std::size_t entry) {
        const bool in_pool = entry != kTopLevel;
        std::set<std::string> keys_seen;
        std::vector<Assignment> uses;
        for (const json::Member& member : object.members()) {
            const std::string key = standard_key(member.key);
            if (is_comment_key(key)) continue;
            const std::string where = place(entry, member.key);
            // jansson takes "retries" and "Retries" for two keys.
            if (!keys_seen.insert(key).second) warn_of_repeat(where);
            if (key == "pools" && !in_pool) continue;
            const Option* option = in_pool ? find_pool_key(key) : find_option(key);
            if (option == nullptr) {
                if (!member.value.is_null() && member.value != "")
                    refuse_misspelt(object, key, where, in_pool);
                warn_of_unknown(where, key, in_pool);
                continue;
            }
            // An empty login is kept, because it stops a pool from inheriting another's.
            if (member.value.is_null() || (member.value == json::Value("") && !option->is_login())) {
                warn(formatted("{} is empty and is ignored", where));
                continue;
            }
            std::erase_if(uses, [&](const Assignment& use) { return use.option == option; });
            if (auto value = read_value(*option, member.value, where)) {
                uses.insert(key == "url" ? uses.begin() : uses.end(),
                            {option, std::move(*value), where, name_});
            }
        }
        return uses;
    }

    /// Returns the option's value as text, or `std::nullopt` for a switch that is turned off.
    static std::optional<std::string> read_value(const Option& option, const json::Value& value,
                                                 const std::string& where) {
        try {
            std::string text = argument_text(option, value);
            if (!option.is_switch()) return text;
            return read_flag(text) ? std::optional<std::string>("") : std::nullopt;
        } catch (const UsageError& error) {
            throw UsageError(formatted("{}: {}", where, error.what()));
        }
    }

    std::string name_;
    std::vector<Note>& notes_;
};

}  // namespace

std::vector<Assignment> read_config_file(const std::string& path, std::vector<Note>& notes) {
    if (path.starts_with('{'))
        throw UsageError("-c takes a file, not its text; pipe that into: ccminer -c /dev/stdin");
    if (path.find("://") != std::string::npos) {
        throw UsageError("-c takes a file; for a URL, use: curl -fsS URL | ccminer -c /dev/stdin");
    }
    return ConfigReader(path, notes).read(read_text_file(path, "config file", kMaxConfigBytes));
}

}  // namespace ccminer
