// Scans of one fixed range, for start-up checks and tests.
#pragma once

#include "core/backend.h"
#include "pow/known_answers.h"

namespace ccminer {

/// Every hit in the range, ascending and not rechecked. Throws Interrupted after `stop`, and DeviceError if
/// the back end returns with nonces left unfinished.
[[nodiscard]] std::vector<std::uint32_t> scan_range(Backend& backend, const Message& message,
                                                    const HitTest& test, NonceRange nonces,
                                                    const std::stop_token& stop = {});

/// Scans a few nonces around the answer's, on a back end prepared for `answer.pow`, with its digest as the
/// target. Throws DeviceError unless the hits are that nonce and whichever neighbours the reference adds.
/// Then does the like for each other layout that the function takes, with the reference's digest as the
/// answer.
void check_known_answer(Backend& backend, const KnownAnswer& answer, const std::stop_token& stop = {});

}  // namespace ccminer
