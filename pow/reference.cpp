#include "pow/reference.h"

#include "blake/reference.h"
#include "keccak/reference.h"
#include "salsa/reference.h"

namespace ccminer {

Hash256 reference_hash(const Pow& pow, const Header& header, const std::stop_token& stop) {
    const ByteView bytes = header.bytes();
    switch (pow.function) {
        case HashFunction::scrypt:
            return scrypt(ScryptFlavor::classic, bytes, bytes, pow.n, stop);
        case HashFunction::scrypt_jane:
            return scrypt(ScryptFlavor::jane, bytes, bytes, pow.n, stop);
        case HashFunction::keccak256:
            return keccak256(bytes);
        case HashFunction::blake256_14:
            return blake256(bytes, 14);
        case HashFunction::blake256_8:
            return blake256(bytes, 8);
    }
    __builtin_unreachable();
}

std::vector<std::uint32_t> reference_scan(const Pow& pow, const Header& header, const Target& target,
                                          NonceRange nonces) {
    std::vector<std::uint32_t> hits;
    while (nonces.count > 0) {
        const std::uint32_t nonce = nonces.take(1).first;
        if (meets(reference_hash(pow, header.with_nonce(nonce)), target)) hits.push_back(nonce);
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
