// The messages and tests that every self-test and start-up check tries, so that each layout is covered
// everywhere.
#pragma once

#include <vector>

#include "core/hit_test.h"
#include "core/message.h"
#include "core/pow.h"

namespace ccminer {

struct SampleTask {
    std::string name;  ///< "a header of 84 bytes"
    Message message;
    HitTest test;  ///< met by one digest in a few

    /// Ragged, and up to the last nonce.
    [[nodiscard]] NonceRange last_nonces(std::uint32_t count) const {
        return {static_cast<std::uint32_t>(message.nonce_count() - count), count};
    }
};

/// A header in each layout, Bitcoin's first. For a function that takes any message, also each kind of nonce
/// position, chain and test.
[[nodiscard]] std::vector<SampleTask> sample_tasks(const PowFunction& function);

}  // namespace ccminer
