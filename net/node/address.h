// --coinbase-addr: from an address to the script that pays it. A wrong script would burn the reward, so
// whatever is in doubt is refused. All functions throw UsageError.
#pragma once

#include "pow/algorithm.h"
#include "util/json.h"

namespace ccminer {

/// The script of a Base58Check, bech32 or bech32m address of Litecoin or Bitcoin. Nothing for a well-formed
/// address of another chain, which only its node can explain.
[[nodiscard]] std::optional<Bytes> address_script(std::string_view address, const Algorithm& algorithm);

/// Refuses what is wrong on any chain.
void check_address(std::string_view address, const Algorithm& algorithm);

/// The script, given the node's answer to validateaddress, which is null if the node has no such call.
[[nodiscard]] Bytes payout_script(std::string_view address, const Algorithm& algorithm,
                                  const json::Value& node_opinion);

}  // namespace ccminer
