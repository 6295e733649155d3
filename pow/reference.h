// Every proof of work by its plain reference, which judges the results of all devices.
#pragma once

#include <stop_token>
#include <vector>

#include "core/hit_condition.h"
#include "core/message.h"
#include "core/pow.h"
#include "pow/message_hash.h"

namespace ccminer {

/// Returns the digest. A scrypt needs 128 N bytes of memory for it. Throws Interrupted within 100 ms of
/// `stop`.
[[nodiscard]] Hash256 reference_hash(const Pow& pow, const Message& message,
                                     const std::stop_token& stop = {});

/// Returns the nonces whose digests meet the condition, in ascending order.
[[nodiscard]] std::vector<std::uint32_t> reference_scan(const Pow& pow, const Message& message,
                                                        const HitCondition& condition, NonceRange nonces);

/// Returns the digest of a whole message, which has digest_bytes(hash) bytes.
[[nodiscard]] Bytes reference_digest(MessageHash hash, ByteView message);

}  // namespace ccminer
