#include "lib/search_options.h"

#include <map>

#include "lib/boundary.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// The given options. Whatever the command knows is taken out, so what is left is a mistake.
class GivenOptions {
public:
    explicit GivenOptions(std::span<const ccminer_option> options) {
        for (const ccminer_option& option : options) {
            if (left_.emplace(non_null(option.name, "name"), option.value).second) continue;
            throw UsageError(formatted("--{} is given twice; leave one out", printable(option.name, 80)));
        }
    }

    SearchQuery::Text text(const std::string& name) {
        const std::optional<const char*> value = take(name);
        if (!value) return std::nullopt;
        if (*value == nullptr) throw UsageError(formatted("--{} needs a value", name));
        return *value;
    }

    bool flag(const std::string& name) {
        const std::optional<const char*> value = take(name);
        if (value && *value != nullptr) throw UsageError(formatted("--{} takes no value", name));
        return value.has_value();
    }

    template <class T>
    std::optional<T> parsed(const std::string& name, T (*read)(std::string_view)) {
        const SearchQuery::Text given = text(name);
        return given ? std::optional(read_option("--" + name, *given, read)) : std::nullopt;
    }

    void refuse_the_rest(std::string_view command) const {
        if (left_.empty()) return;
        throw UsageError(formatted("{} has no option '{}'; its options are {}", command,
                                   printable(left_.begin()->first, 80), join(known_, ", ")));
    }

private:
    std::optional<const char*> take(const std::string& name) {
        known_.push_back(name);
        const auto option = left_.extract(name);
        return option ? std::optional(option.mapped()) : std::nullopt;
    }

    std::map<std::string, const char*> left_;
    std::vector<std::string> known_;
};

SearchKind read_search_kind(std::string_view command) {
    if (command == "search") return SearchKind::message;
    if (command == "create2") return SearchKind::create2;
    if (command == "create3") return SearchKind::create3;
    throw UsageError(formatted("'{}' is no search; use search, create2 or create3", printable(command, 80)));
}

Seconds read_time_limit(std::string_view text) {
    constexpr double kMaxSeconds = 1e9;
    const std::optional<double> seconds = parse_number(trim(text));
    if (seconds && *seconds > 0 && *seconds <= kMaxSeconds) return Seconds{*seconds};
    throw UsageError(formatted("expected seconds, above 0 and up to 1e9, not '{}'", printable(text, 80)));
}

}  // namespace

SearchOptions read_search_options(std::string_view command, std::span<const ccminer_option> options) {
    GivenOptions given(options);
    SearchQuery query;
    query.kind = read_search_kind(command);
    if (query.kind == SearchKind::message) {
        query.message = given.text("message");
        query.nonce_bytes = given.text("nonce-bytes");
        query.sha3 = given.flag("sha3");
    } else {
        query.deployer = given.text("deployer");
        query.createx = given.flag("createx");
        query.caller = given.text("caller");
        query.chain_id = given.text("chain-id");
        query.salt = given.text("salt");
        query.case_sensitive = given.flag("case-sensitive");
    }
    if (query.kind == SearchKind::create2) {
        query.init_code = given.text("init-code");
        query.constructor_args = given.text("constructor-args");
        query.init_code_hash = given.text("init-code-hash");
    }
    query.zero_bits = given.text("zero-bits");
    query.target = given.text("target");
    query.starts_with = given.text("starts-with");
    query.ends_with = given.text("ends-with");
    query.matching = given.text("matching");
    query.mask = given.text("mask");
    query.value = given.text("value");
    query.best = given.text("best");

    SearchOptions result{std::move(query), given.parsed("seed", read_seed),
                         given.parsed("shard", read_shard).value_or(Shard{}),
                         given.parsed("time-limit", read_time_limit)};
    given.refuse_the_rest(command);
    return result;
}

}  // namespace ccminer
