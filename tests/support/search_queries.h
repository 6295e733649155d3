// Searches that are written as command lines, for the tests of their parser (search/query.h).
#pragma once

#include "search/query.h"
#include "tests/support/captured_log.h"
#include "tests/support/text_checks.h"
#include "util/text.h"

namespace ccminer::test {

/// Parses a command and its options, such as "create2 --starts-with 00". An option's value is all the text up
/// to the next option.
inline SearchQuery query_of(const std::string& line) {
    const std::string marked = replace_all(line, " --", "\x01");
    const std::vector<std::string_view> parts = split(marked, '\x01');
    SearchQuery query;
    query.kind =
        static_cast<SearchKind>(std::ranges::find(kSearchCommands, trim(parts[0])) - kSearchCommands);
    for (const std::string_view part : std::span(parts).subspan(1)) {
        const std::string_view name = part.substr(0, part.find(' '));
        const SearchOption* option = std::ranges::find(kSearchOptions, name, &SearchOption::name);
        if (option == std::end(kSearchOptions)) throw std::logic_error("no such option: " + line);
        query.add(*option, trim(part.substr(name.size())));
    }
    return query;
}

/// Returns the address that the command line gives. The line must have --salt.
inline std::string address_of(const std::string& line) {
    return eip55_text(address_in(digest_of(read_puzzle(query_of(line)))));
}

inline std::string puzzle_refusal(const std::string& line) {
    return thrown_text<UsageError>([&] { return read_puzzle(query_of(line)); });
}

}  // namespace ccminer::test
