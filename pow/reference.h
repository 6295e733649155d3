// The judge: every proof of work by its plain reference.
#pragma once

#include <stop_token>
#include <vector>

#include "core/hit_test.h"
#include "core/message.h"
#include "core/pow.h"
#include "pow/message_hash.h"

namespace ccminer {

/// Needs 128 N bytes for a scrypt. Throws Interrupted within 100 ms of `stop`.
[[nodiscard]] Hash256 reference_hash(const Pow& pow, const Message& message,
                                     const std::stop_token& stop = {});

/// The nonces whose digests meet the test, ascending.
[[nodiscard]] std::vector<std::uint32_t> reference_scan(const Pow& pow, const Message& message,
                                                        const HitTest& test, NonceRange nonces);

/// digest_bytes(hash) bytes.
[[nodiscard]] Bytes reference_digest(MessageHash hash, ByteView message);

}  // namespace ccminer
