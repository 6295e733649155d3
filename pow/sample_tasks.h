// The messages and conditions that every self-test and start-up check tries, so that each kind is covered on
// every device.
#pragma once

#include <vector>

#include "core/hit_condition.h"
#include "core/message.h"
#include "core/pow.h"

namespace ccminer {

struct SampleTask {
    std::string name;  ///< "a header of 84 bytes"
    Message message;
    /// One digest in a few meets it.
    HitCondition condition;

    /// Returns a range that ends with the message's last nonce, where an overflow would show.
    [[nodiscard]] NonceRange last_nonces(std::uint32_t count) const {
        return {static_cast<std::uint32_t>(message.nonce_count() - count), count};
    }
};

/// Returns a header in each layout, with Bitcoin's first. For a function that takes any message, it adds each
/// kind of nonce position, chain and condition.
[[nodiscard]] std::vector<SampleTask> sample_tasks(const PowFunction& function);

}  // namespace ccminer
