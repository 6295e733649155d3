// A contract's init code: its creation code, followed by its constructor's arguments.
#pragma once

#include "search/abi.h"

namespace ccminer {

struct CreationCode {
    Bytes bytes;
    /// The tuple of the constructor's parameters, if the code came with an ABI.
    std::optional<AbiType> parameters{};
};

/// The text is hex, or one contract's JSON artifact. Throws UsageError if there is no creation code in it, or
/// the code is not ready to deploy.
[[nodiscard]] CreationCode read_creation_code(std::string_view text);

/// `arguments` is hex, and may be empty. Throws UsageError unless it is the ABI encoding of the parameters.
[[nodiscard]] Bytes init_code_of(const CreationCode& code, std::string_view arguments);

/// Returns the init code of ERC-1167's minimal proxy.
[[nodiscard]] Bytes clone_init_code(const EthAddress& implementation);

}  // namespace ccminer
