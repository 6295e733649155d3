// The JSON files in which compilers and their tools keep a contract.
#pragma once

#include "util/json.h"

namespace ccminer {

struct CompiledContract {
    std::string name;           ///< empty if the file is that contract's alone
    std::string creation_code;  ///< as it stands there: hex, perhaps with placeholders
    json::Value abi;            ///< an array, or null if the file has none
};

/// Throws UsageError unless the text has the creation code of exactly one contract, made for the EVM.
[[nodiscard]] CompiledContract read_artifact(std::string_view text);

/// Throws UsageError, saying that ZKsync derives addresses differently.
[[noreturn]] void refuse_zksync_code();

}  // namespace ccminer
