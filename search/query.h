// A search as people type it, and its one reader, for the command line and the library alike.
#pragma once

#include "search/goal.h"
#include "search/puzzle.h"
#include "util/error.h"
#include "util/format.h"

namespace ccminer {

enum class SearchKind { message, create2, create3 };

/// Each member is the text of the option that it is named after. Errors name those options.
struct SearchQuery {
    using Text = std::optional<std::string>;

    SearchKind kind = SearchKind::message;

    Text message;
    Text nonce_bytes;  ///< OFFSET:LENGTH
    bool sha3 = false;

    Text init_code;  ///< hex, or the text of a compiler's JSON artifact
    Text constructor_args;
    Text init_code_hash;
    Text deployer;
    Text caller;
    bool createx = false;
    Text chain_id;
    Text salt;  ///< in place of a test

    Text zero_bits;
    Text target;
    Text starts_with;
    Text ends_with;
    Text matching;
    bool case_sensitive = false;
    Text mask;
    Text value;
    Text best;  ///< leading-zeros or zero-bytes

    [[nodiscard]] bool has_test() const {
        return zero_bits || target || starts_with || ends_with || matching || mask || value || best;
    }
};

// Each of these throws UsageError, with the cause and the remedy.

/// If the query has a salt, the message holds it.
[[nodiscard]] Puzzle read_puzzle(const SearchQuery& query);
[[nodiscard]] Goal read_goal(const SearchQuery& query);
/// I/N
[[nodiscard]] Shard read_shard(std::string_view text);
/// Decimal, or hex after 0x. A number of more than 64 bits, as `cast` takes, is hashed down to that many.
[[nodiscard]] std::uint64_t read_seed(std::string_view text);

/// The digest of the puzzle's message as it stands. With address_in(), that is the address of a given salt.
[[nodiscard]] Hash256 digest_of(const Puzzle& puzzle);

/// `read(text)`, with the option's name before any UsageError's text.
template <class Reader>
[[nodiscard]] auto read_option(std::string_view option, std::string_view text, const Reader& read) {
    try {
        return read(text);
    } catch (const UsageError& error) {
        throw UsageError(formatted("{}: {}", option, error.what()));
    }
}

}  // namespace ccminer
