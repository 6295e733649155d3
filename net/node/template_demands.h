// What a template may demand of a block beyond what BIP 22 describes. A block that ignored it would be
// invalid.
#pragma once

#include "util/bytes.h"
#include "util/json.h"

namespace ccminer {

/// Throws PoolError, naming the demand, for a rule or a nonce range that the miner cannot keep to.
void check_block_demands(const json::Value& block_template);

/// The same for a coinbase that the miner builds, which pays everything to `payout_script`.
void check_coinbase_demands(const json::Value& block_template, ByteView payout_script);

/// Whether `rules` lists it, with or without the '!' of BIP 9.
[[nodiscard]] bool has_rule(const json::Value& block_template, std::string_view rule);

}  // namespace ccminer
