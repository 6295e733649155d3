// Random conditions for a search. They are checked against an address's text, with no code from the parser of
// the search's options (search/query.h).
#pragma once

#include <random>

#include "pow/reference.h"
#include "search/factories.h"
#include "search/resumable_search.h"
#include "tests/support/search_queries.h"

namespace ccminer::test {

/// A random set of search options. The items of its lists are made of only a few different digits, so that
/// they overlap, and are short enough to have hits.
class RandomGoal {
public:
    explicit RandomGoal(std::mt19937& random) : is_cased_(random() % 4 == 0), zero_bytes_(random() % 5 == 0) {
        const auto fill = [&](std::vector<std::string>& list, unsigned most_items, unsigned most_digits) {
            list.resize(2 + random() % most_items);
            for (std::string& item : list) {
                item.resize(1 + random() % most_digits);
                for (char& digit : item) digit = "0017aAbF"[random() % 8];
            }
        };
        const unsigned kinds = 1 + random() % 15;
        if ((kinds & 1) != 0) fill(starts_, 12, 2);
        if ((kinds & 2) != 0) fill(ends_, 3, 1);
        if ((kinds & 4) != 0) fill(words_, 1, 2);
        if (kinds < 8 || (kinds & 4) != 0) return;
        fill(patterns_, 9, 1);
        for (std::string& pattern : patterns_) {
            pattern.insert(0, 2 + random() % 36, 'X');
            pattern.resize(40, 'X');
        }
    }

    [[nodiscard]] std::string options() const {
        std::string text = formatted(" --zero-bytes {}{}", zero_bytes_, is_cased_ ? " --case-sensitive" : "");
        for (const auto& [name, list] : {std::pair("starts-with", starts_), std::pair("ends-with", ends_),
                                         std::pair("contains", words_), std::pair("matching", patterns_)}) {
            if (!list.empty()) text += formatted(" --{} {}", name, join(list, ","));
        }
        return text;
    }

    /// Returns whether the address meets the goal. `address` must start with 0x and have EIP-55's letter
    /// case.
    [[nodiscard]] bool holds_for(const std::string& address) const {
        const std::string digits = folded(address.substr(2));
        const auto any = [&](const std::vector<std::string>& list, const auto& holds) {
            return list.empty() ||
                   std::ranges::any_of(list, [&](const auto& item) { return holds(folded(item)); });
        };
        const auto fits = [&](const std::string& pattern) {
            const std::size_t at = pattern.find_first_not_of("xX");
            return digits[at] == pattern[at];
        };
        unsigned zero_bytes = 0;
        for (std::size_t at = 0; at < digits.size(); at += 2) zero_bytes += digits.compare(at, 2, "00") == 0;
        return zero_bytes >= zero_bytes_ && any(patterns_, fits) &&
               any(starts_, [&](const std::string& item) { return digits.starts_with(item); }) &&
               any(ends_, [&](const std::string& item) { return digits.ends_with(item); }) &&
               any(words_, [&](const std::string& item) { return digits.find(item) != std::string::npos; });
    }

private:
    [[nodiscard]] std::string folded(const std::string& text) const {
        return is_cased_ ? text : to_lower(text);
    }

    bool is_cased_;
    unsigned zero_bytes_;
    std::vector<std::string> starts_;
    std::vector<std::string> ends_;
    std::vector<std::string> words_;
    std::vector<std::string> patterns_;
};

/// Returns a command line for each factory and each of its commands, with --chain-id where that applies.
inline std::vector<std::string> every_recipe() {
    const std::string sender(40, '3');
    std::vector<std::string> lines;
    for (const Factory& factory : factories()) {
        const std::string chain = factory.recipe.hashes(SaltRecipe::Part::chain_id) ? " --chain-id 10" : "";
        const std::string options =
            formatted("--factory {} --deployer {:040} --caller {}{}", factory.name, 7, sender, chain);
        if (factory.commands.contains(SearchKind::create2))
            lines.push_back("create2 --init-code c0de " + options);
        if (factory.commands.contains(SearchKind::create3)) lines.push_back("create3 " + options);
        if (factory.commands.contains(SearchKind::safe))
            lines.insert(lines.end(), {"safe --owner " + sender, "safe --owner " + sender + chain});
    }
    return lines;
}

/// Searches `salts` salts of each recipe for a random goal, and expects the same results as the reference
/// gives when it tries each salt.
inline void expect_salts_of_brute_force(Backend& prepared, unsigned seed, std::uint32_t salts) {
    std::mt19937 random(seed);
    std::size_t results = 0;
    for (const std::string& recipe : every_recipe()) {
        const RandomGoal goal(random);
        const SearchQuery query = query_of(recipe + goal.options());
        const Puzzle puzzle = read_puzzle(query);
        const Message message = puzzle.space(random()).message_at(0);
        const NonceRange nonces{static_cast<std::uint32_t>(random() % 1024) * salts, salts};

        std::vector<std::uint32_t> expected;
        for (std::uint32_t nonce = nonces.first; nonce < nonces.first + salts; ++nonce) {
            const Hash256 digest = reference_hash(puzzle.pow, message.with_nonce(nonce));
            if (goal.holds_for(eip55_text(address_in(digest)))) expected.push_back(nonce);
        }
        std::vector<std::uint32_t> found;
        ResumableSearch search({puzzle.pow, NonceSpace(message, nonces), read_goal(query)});
        while (const std::optional<SearchResult> result = search.next(prepared, salts, {}))
            found.push_back(result->message.nonce());
        EXPECT_EQ(found, expected) << recipe << goal.options();
        results += expected.size();
    }
    EXPECT_GT(results, salts / 4);
}

}  // namespace ccminer::test
