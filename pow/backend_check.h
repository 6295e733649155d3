// Scans of one fixed range, for start-up checks and tests.
#pragma once

#include "core/backend.h"
#include "pow/known_answers.h"

namespace ccminer {

/// Returns every hit in the range, in ascending order and not rechecked. Throws Interrupted after `stop`, and
/// DeviceError if the back end returns with nonces left unfinished.
[[nodiscard]] std::vector<std::uint32_t> scan_range(Backend& backend, const Message& message,
                                                    const HitCondition& condition, NonceRange nonces,
                                                    const std::stop_token& stop = {});

/// Checks a back end that is prepared for `answer.pow`. It scans a few nonces around the answer's, with the
/// answer's digest as the target, and then does the same for each of sample_tasks(). Throws DeviceError
/// unless the hits are exactly those of the reference.
void check_known_answer(Backend& backend, const KnownAnswer& answer, const std::stop_token& stop = {});

}  // namespace ccminer
