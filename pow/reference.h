// The judge: every proof of work by its plain reference.
#pragma once

#include <stop_token>
#include <vector>

#include "core/header.h"
#include "core/pow.h"
#include "core/target.h"
#include "pow/message_hash.h"

namespace ccminer {

/// Needs 128 N bytes for a scrypt. Throws Interrupted within 100 ms of `stop`.
[[nodiscard]] Hash256 reference_hash(const Pow& pow, const Header& header, const std::stop_token& stop = {});

/// The nonces whose digests meet the target, ascending.
[[nodiscard]] std::vector<std::uint32_t> reference_scan(const Pow& pow, const Header& header,
                                                        const Target& target, NonceRange nonces);

/// digest_bytes(hash) bytes.
[[nodiscard]] Bytes reference_digest(MessageHash hash, ByteView message);

}  // namespace ccminer
