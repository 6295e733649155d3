// Checks for what a template may demand beyond BIP 22. A block that ignored such a demand would be invalid,
// so a template with a demand that the miner cannot meet is refused.
#pragma once

#include "util/bytes.h"
#include "util/json.h"

namespace ccminer {

/// Throws a PoolError that names the demand if the template has an unknown rule, or limits the range of
/// nonces.
void check_block_demands(const json::Value& block_template);

/// Throws a PoolError if the template does not allow the miner's coinbase, which pays everything to
/// `payout_script`.
void check_coinbase_demands(const json::Value& block_template, ByteView payout_script);

/// Whether the template's `rules` list this rule, with or without the '!' of BIP 9.
[[nodiscard]] bool has_rule(const json::Value& block_template, std::string_view rule);

}  // namespace ccminer
