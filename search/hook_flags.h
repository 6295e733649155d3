// The permissions of a Uniswap v4 hook, which are the lowest 14 bits of its address.
#pragma once

#include "core/hit_condition.h"

namespace ccminer {

/// From bit 13 down to bit 0.
inline constexpr std::string_view kHookFlags[] = {
    "beforeInitialize",
    "afterInitialize",
    "beforeAddLiquidity",
    "afterAddLiquidity",
    "beforeRemoveLiquidity",
    "afterRemoveLiquidity",
    "beforeSwap",
    "afterSwap",
    "beforeDonate",
    "afterDonate",
    "beforeSwapReturnDelta",
    "afterSwapReturnDelta",
    "afterAddLiquidityReturnDelta",
    "afterRemoveLiquidityReturnDelta",
};

/// Returns the bits of an address that has exactly the listed permissions. The list may be "none". Throws
/// UsageError.
[[nodiscard]] BitPattern read_hook_flags(std::string_view list);

}  // namespace ccminer
