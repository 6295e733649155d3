// Turns --coinbase-addr into the script that pays it. A wrong script would lose the reward, so any doubtful
// address is refused with a UsageError. No error quotes the address, because the user may have given a
// private key by mistake.
#pragma once

#include "pow/algorithm.h"
#include "util/error.h"
#include "util/json.h"

namespace ccminer {

/// Throws if the text holds a private key in a format that wallets export. `option` names where it was given.
void refuse_private_key(std::string_view text, std::string_view option);

/// Throws if the address is wrong on every chain of this algorithm. This check needs no node.
void check_address(std::string_view address, const Algorithm& algorithm);

/// Returns the error for a server that would pay its own wallet. `cause` says why it would.
[[nodiscard]] UsageError address_not_payable(std::string_view cause);

/// Returns the script that pays the address. `validation` is the node's answer to validateaddress, or null if
/// the node has no such call. That answer decides where it says enough, and the address's own bytes decide
/// otherwise. `is_litecoin` settles the address versions that mean one thing on Litecoin and another
/// elsewhere.
[[nodiscard]] Bytes payout_script(std::string_view address, const Algorithm& algorithm,
                                  const json::Value& validation, bool is_litecoin = false);

}  // namespace ccminer
