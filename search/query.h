// A search as people type it, and its one reader, for the command line and the library alike.
#pragma once

#include "search/goal.h"
#include "search/options.h"
#include "search/puzzle.h"
#include "util/error.h"
#include "util/format.h"

namespace ccminer {

/// The text of each option that was given. A switch that was given has an empty text.
class SearchQuery {
public:
    using Text = std::optional<std::string>;

    /// The name of a row of kSearchOptions. Any other name does not compile.
    class Name {
    public:
        consteval Name(const char* name) {
            while (kSearchOptions[row_].name != name) ++row_;
        }
        Name(const SearchOption& option) : row_(&option - kSearchOptions) {}

        [[nodiscard]] std::size_t row() const { return row_; }
        [[nodiscard]] std::string_view text() const { return kSearchOptions[row_].name; }

    private:
        std::size_t row_ = 0;
    };

    SearchKind kind = SearchKind::message;

    /// Throws UsageError if the option has been given before and may not repeat.
    void add(const SearchOption& option, std::string_view text);

    [[nodiscard]] Text& operator[](Name name) { return texts_[name.row()]; }
    [[nodiscard]] const Text& operator[](Name name) const { return texts_[name.row()]; }

    /// Returns `reader(text)`, or std::nullopt if the option was not given. Puts the option's name before the
    /// text of any UsageError.
    template <class Reader>
    auto read(Name name, const Reader& reader) const -> std::optional<decltype(reader(""))> {
        try {
            if ((*this)[name]) return reader(*(*this)[name]);
            return std::nullopt;
        } catch (const UsageError& error) {
            throw UsageError(formatted("--{}: {}", name.text(), error.what()));
        }
    }

    [[nodiscard]] bool has_goal() const;
    /// Returns the conditions in words, such as "starts with c0ffee,decade; zero bytes 4".
    [[nodiscard]] std::string goal_text() const;

private:
    std::array<Text, std::size(kSearchOptions)> texts_;
};

// Each of the readers throws UsageError, with the cause and the remedy.

/// If the query has a salt, the puzzle's message holds it.
[[nodiscard]] Puzzle read_puzzle(const SearchQuery& query);
[[nodiscard]] Goal read_goal(const SearchQuery& query);
[[nodiscard]] Shard read_shard(const SearchQuery& query);
/// A seed of more than 64 bits, as `cast` takes, is hashed down to that many.
[[nodiscard]] std::optional<std::uint64_t> read_seed(const SearchQuery& query);

/// Returns the items between the commas, without the space around them. None may be empty.
[[nodiscard]] std::vector<std::string_view> read_items(std::string_view list);
/// Reads a decimal number, or hex after 0x. Returns std::nullopt for anything else.
[[nodiscard]] std::optional<std::uint64_t> parse_decimal_or_hex(std::string_view text);

/// Returns the digest of the puzzle's message as it stands. With address_in(), that is the address of a given
/// salt.
[[nodiscard]] Hash256 digest_of(const Puzzle& puzzle);

}  // namespace ccminer
