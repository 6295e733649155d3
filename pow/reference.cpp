#include "pow/reference.h"

#include "blake/reference.h"
#include "keccak/reference.h"

namespace ccminer {

Hash256 reference_hash(const Pow& pow, const Message& message, const std::stop_token& stop) {
    const auto reference = pow.facts().reference;
    Hash256 digest = reference(message.bytes(), pow.n, stop);
    for (const ChainLink& link : message.chain()) digest = reference(link.with_digest(digest), pow.n, stop);
    return digest;
}

std::vector<std::uint32_t> reference_scan(const Pow& pow, const Message& message,
                                          const HitCondition& condition, NonceRange nonces) {
    std::vector<std::uint32_t> hits;
    while (nonces.count > 0) {
        const std::uint32_t nonce = nonces.take(1).first;
        if (meets(reference_hash(pow, message.with_nonce(nonce)), condition)) hits.push_back(nonce);
    }
    return hits;
}

Bytes reference_digest(MessageHash hash, ByteView message) {
    const auto bytes = [](ByteView digest) { return Bytes(digest.begin(), digest.end()); };
    switch (hash) {
        case MessageHash::keccak256:
            return bytes(keccak256(message));
        case MessageHash::keccak512:
            return bytes(keccak512(message));
        case MessageHash::sha3_256:
            return bytes(sha3_256(message));
        case MessageHash::sha3_512:
            return bytes(sha3_512(message));
        case MessageHash::blake256:
            return bytes(blake256(message, 14));
        case MessageHash::blake256_8:
            return bytes(blake256(message, 8));
    }
    __builtin_unreachable();
}

}  // namespace ccminer
