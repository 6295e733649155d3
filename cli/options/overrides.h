// Notices a setting that is given twice. The later value wins, and the user gets a warning. But if the repeat
// suggests that a wallet or a password has gone to the wrong pool, the command line is refused.
#pragma once

#include <map>
#include <optional>

#include "cli/options/option.h"

namespace ccminer {

struct PoolOptions;

class Overrides {
public:
    /// Call this after each option is applied, with the latest pool and that pool's number, counted from 1.
    /// Returns a warning if the option replaced another value, or else `std::nullopt`. The warning shows
    /// neither value, since either may be secret. Throws UsageError if the command line gives one pool two
    /// logins.
    [[nodiscard]] std::optional<std::string> observe(const Assignment& use, const PoolOptions& pool,
                                                     std::size_t pool_number);

private:
    std::map<std::string, Assignment> latest_;  ///< The latest use that gave each setting.
    /// The place of a password or cookie file that a later one replaced. If another -o follows, the later one
    /// was probably meant for that pool.
    std::optional<std::string> replaced_secret_;
};

}  // namespace ccminer
