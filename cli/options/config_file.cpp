#include "cli/options/config_file.h"

#include <map>

#include "cli/options/config_text.h"
#include "cli/options/misspelt_keys.h"
#include "cli/options/other_miners.h"
#include "cli/options/values.h"
#include "util/error.h"
#include "util/json.h"

namespace ccminer {
namespace {

bool is_comment_key(std::string_view key) {
    return key.empty() || key.find_first_of("_#/$") == 0 || key.starts_with("comment") || key == "note";
}

const Option* find_pool_key(const std::string& key) {
    const Option* option = find_option(key);
    return option != nullptr && option->is_for_one_pool() ? option : find_option("pool-" + key);
}

/// The keys that have an effect at the top of a file, or else those that matter in a pool's entry.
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

/// The value as it would stand on the command line.
std::string argument_text(const Option& option, const json::Value& value) {
    // Only a whole number keeps its spelling: the worker 1234.10 would log in as 1234.1.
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
        index_keys(text);
        std::vector<Assignment> all = read_object(root, "");
        const std::vector<json::Value> pools = pool_entries(root);
        if (pools.empty()) return all;

        // A login at the top is the default for each pool of this file, and not for one on the command line.
        const auto is_login = [](const Assignment& use) { return use.option->is_login(); };
        std::vector<Assignment> shared_login;
        std::ranges::copy_if(all, std::back_inserter(shared_login), is_login);
        for (Assignment& use : shared_login) use.is_default = true;
        if (!starts_with_url(all)) std::erase_if(all, is_login);
        for (std::size_t i = 0; i < pools.size(); ++i) {
            std::vector<Assignment> pool = read_pool(pools[i], i);
            const bool url_has_login = pool.front().value.find('@') != std::string::npos;
            std::ranges::copy_if(
                shared_login, std::inserter(pool, pool.begin() + 1),
                [&](const Assignment& use) { return !url_has_login || use.option->name == "coinbase-addr"; });
            all.insert(all.end(), pool.begin(), pool.end());
        }
        return all;
    }

private:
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
        throw UsageError(formatted(R"({}:1: expected one JSON object, such as {{"algo": "scrypt"}})", name_));
    }

    void index_keys(const std::string& text) {
        for (const KeyLine& key : locate_keys(text)) {
            const auto [known, is_new] = lines_.try_emplace(key.path, key.line);
            const std::string name = key.path.substr(key.path.rfind('/') + 1);
            if (!is_new && !is_comment_key(name) && key.path.find("//") == std::string::npos) {
                warn(formatted("{}:{}: \"{}\" repeats the key of line {}; the later one counts", name_,
                               key.line, printable(name), known->second));
            }
            known->second = key.line;
        }
    }

    [[nodiscard]] std::string place(const std::string& object_path, std::string_view key) const {
        const auto known = lines_.find(formatted("{}/{}", object_path, standard_key(key)));
        return formatted("{}:{}: \"{}\"", name_, known == lines_.end() ? 1 : known->second,
                         printable(key, 40));
    }

    void warn(std::string text) { notes_.push_back({log::Level::warning, std::move(text)}); }

    /// A slip in a key would leave its setting off unnoticed. Beside the right key it is only a leftover.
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
            throw UsageError(formatted(
                R"({}: expected a list such as [{{"url": "stratum+tcp://HOST:PORT"}}])", place("", "pools")));
        }
        return entries;
    }

    std::vector<Assignment> read_pool(const json::Value& entry, std::size_t position) {
        std::vector<Assignment> uses = read_object(entry, formatted("/pools/{}", position));
        if (!starts_with_url(uses)) {
            throw UsageError(formatted("{}: entry {} has no \"url\"", place("", "pools"), position + 1));
        }
        return uses;
    }

    /// "url" comes first wherever it stands, since the other keys refer to its pool.
    std::vector<Assignment> read_object(const json::Value& object, const std::string& path) {
        const bool in_pool = !path.empty();
        std::vector<Assignment> uses;
        for (const json::Member& member : object.members()) {
            const std::string key = standard_key(member.key);
            if (is_comment_key(key) || (key == "pools" && !in_pool)) continue;
            const Option* option = in_pool ? find_pool_key(key) : find_option(key);
            const std::string where = place(path, member.key);
            if (option == nullptr) {
                if (!member.value.is_null() && member.value != "")
                    refuse_misspelt(object, key, where, in_pool);
                warn_of_unknown(where, key, in_pool);
                continue;
            }
            // An empty login is a value: it keeps a pool from inheriting one.
            if (member.value.is_null() || (member.value == json::Value("") && !option->is_login())) {
                warn(formatted("{} is empty and is ignored", where));
                continue;
            }
            std::erase_if(uses, [&](const Assignment& use) { return use.option == option; });
            if (auto value = read_value(*option, member.value, where)) {
                uses.insert(key == "url" ? uses.begin() : uses.end(),
                            {option, std::move(*value), where, true});
            }
        }
        return uses;
    }

    /// Nothing for a switch that is off.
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
    std::map<std::string, int> lines_;
};

}  // namespace

std::vector<Assignment> read_config_file(const std::string& path, std::vector<Note>& notes) {
    if (path.starts_with('{'))
        throw UsageError("-c takes a file, not its text; pipe that into: ccminer -c /dev/stdin");
    if (path.find("://") != std::string::npos) {
        throw UsageError("-c takes a file; for a URL, use: curl -fsS URL | ccminer -c /dev/stdin");
    }
    return ConfigReader(path, notes).read(read_config_text(path));
}

}  // namespace ccminer
