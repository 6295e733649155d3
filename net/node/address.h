// --coinbase-addr: from an address to the script that pays it. A wrong script would burn the reward, so
// whatever is in doubt is refused. All functions throw UsageError, which never repeats what was given: it may
// be a key.
#pragma once

#include "pow/algorithm.h"
#include "util/error.h"
#include "util/json.h"

namespace ccminer {

/// Refuses a text that has a private key in it, as wallets export them. `option` is where it was given.
void refuse_private_key(std::string_view text, std::string_view option);

/// Refuses what is wrong on any chain of this algorithm.
void check_address(std::string_view address, const Algorithm& algorithm);

/// Returns the error for a server that would pay its own wallet. `cause` says why it would.
[[nodiscard]] UsageError address_not_payable(std::string_view cause);

/// The script. The node's answer to validateaddress decides, as far as it goes; it is null if the node has no
/// such call. `is_litecoin` settles the versions that mean one thing there and another on other chains.
[[nodiscard]] Bytes payout_script(std::string_view address, const Algorithm& algorithm,
                                  const json::Value& node_opinion, bool is_litecoin = false);

}  // namespace ccminer
