// Where a setting is given twice the later value wins. This keeps the earlier one from vanishing unnoticed,
// and refuses a command line on which a wallet or a password may have gone to the wrong pool.
#pragma once

#include <map>
#include <optional>

#include "cli/options/option.h"

namespace ccminer {

struct PoolOptions;

class Overrides {
public:
    /// Call it after each option is applied, with the latest pool and its number, from 1. Returns a warning
    /// if the option replaced another value. It names neither value, since either may be secret.
    /// Throws UsageError.
    [[nodiscard]] std::optional<std::string> observe(const Assignment& use, const PoolOptions& pool,
                                                     std::size_t pool_number);

private:
    std::map<std::string, Assignment> latest_;  ///< by setting
    /// Where a password or cookie was given that another has replaced. That is a slip if another -o follows.
    std::optional<std::string> replaced_secret_;
};

}  // namespace ccminer
