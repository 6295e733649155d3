#include "lib/search_options.h"

#include <algorithm>

#include "lib/boundary.h"
#include "util/text.h"

namespace ccminer {
namespace {

SearchKind read_search_kind(std::string_view command) {
    const auto* found = std::ranges::find(kSearchCommands, command);
    if (found != std::end(kSearchCommands)) return static_cast<SearchKind>(found - kSearchCommands);
    throw UsageError(
        formatted("'{}' is no search; use search, create2, create3 or safe", printable(command, 80)));
}

const SearchOption& search_option_named(SearchKind kind, std::string_view name) {
    const SearchOption* found = std::ranges::find(kSearchOptions, name, &SearchOption::name);
    if (found != std::end(kSearchOptions) && found->group->commands.contains(kind)) return *found;
    if (name == "count") {
        throw UsageError(
            "there is no option 'count', since a search gives one result each time that you ask; ask as "
            "often as you like, in Python with itertools.islice");
    }
    std::vector<std::string> known;
    for (const SearchOption& option : kSearchOptions) {
        if (option.group->commands.contains(kind)) known.emplace_back(option.name);
    }
    throw UsageError(formatted("{} has no option '{}'; its options are {}", command_name(kind),
                               printable(name, 80), join(known, ", ")));
}

}  // namespace

SearchQuery read_search_options(std::string_view command, std::span<const ccminer_option> options) {
    SearchQuery query;
    query.kind = read_search_kind(command);
    for (const auto& [name, value] : options) {
        const SearchOption& option = search_option_named(query.kind, non_null(name, "name"));
        if (option.value.empty() != (value == nullptr))
            throw UsageError(
                formatted("--{} {}", name, value == nullptr ? "needs a value" : "takes no value"));
        try {
            query.add(option, value == nullptr ? "" : value);
        } catch (const UsageError& error) {
            throw UsageError(formatted("--{}: {}", name, error.what()));
        }
    }
    return query;
}

std::optional<Seconds> read_time_limit(const SearchQuery& query) {
    return query.read("time-limit", [](std::string_view text) {
        constexpr double kMaxSeconds = 1e9;
        const std::optional<double> seconds = parse_number(trim(text));
        if (seconds && *seconds > 0 && *seconds <= kMaxSeconds) return Seconds{*seconds};
        throw UsageError(formatted("expected seconds, above 0 and up to 1e9, not '{}'", printable(text, 80)));
    });
}

}  // namespace ccminer
