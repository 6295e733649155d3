#include "search/hook_flags.h"

#include <algorithm>

#include "search/query.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Makes Solidity's constant Hooks.BEFORE_SWAP_RETURNS_DELTA_FLAG equal to beforeSwapReturnDelta.
std::string hook_flag_key(std::string_view name) {
    std::string key = to_lower(name);
    for (const std::string_view noise : {"hooks.", "_", "-", "flag"}) key = replace_all(key, noise, "");
    return replace_all(key, "returns", "return");
}

unsigned hook_flag_bit(std::string_view name) {
    const auto* flag = std::ranges::find(kHookFlags, hook_flag_key(name), hook_flag_key);
    if (flag != std::end(kHookFlags)) return 1U << (std::end(kHookFlags) - 1 - flag);
    const std::vector<std::string> names(std::begin(kHookFlags), std::end(kHookFlags));
    throw UsageError(formatted("'{}' is no permission of a hook; give none, or a list with commas out of {}",
                               printable(name, 80), join(names, ", ")));
}

void warn_of_lone_deltas(unsigned flags) {
    for (const std::string_view name : kHookFlags) {
        const std::string_view action = name.substr(0, name.find("ReturnDelta"));
        if ((flags & hook_flag_bit(name)) != 0 && (flags & hook_flag_bit(action)) == 0)
            log::warning("Uniswap makes no pool for a hook that has {} without {}", name, action);
    }
}

}  // namespace

BitPattern read_hook_flags(std::string_view list) {
    unsigned flags = 0;
    if (to_lower(trim(list)) != "none") {
        for (const std::string_view name : read_items(list)) flags |= hook_flag_bit(name);
    }
    warn_of_lone_deltas(flags);
    BitPattern bits;
    store_be32(&bits.mask[sizeof(Hash256) - 4], (1U << std::size(kHookFlags)) - 1);
    store_be32(&bits.value[sizeof(Hash256) - 4], flags);
    return bits;
}

}  // namespace ccminer
