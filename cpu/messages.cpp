#include "cpu/cpu.h"
#include "cpu/levels.h"

namespace ccminer {

simd::HashMessages SimdLevel::message_hash(MessageHash hash) const {
    switch (hash) {
        case MessageHash::keccak256:
            return path.keccak256;
        case MessageHash::keccak512:
            return path.keccak512;
        case MessageHash::sha3_256:
            return path.sha3_256;
        case MessageHash::sha3_512:
            return path.sha3_512;
        case MessageHash::blake256:
            return path.blake256;
        case MessageHash::blake256_8:
            return path.blake256_8;
    }
    __builtin_unreachable();
}

void hash_messages_on_cpu(const MessageBatch& batch) {
    static const SimdLevel& fastest = select_simd_level("");
    fastest.message_hash(batch.hash)({batch.messages, batch.message_bytes, batch.count, batch.digests});
}

}  // namespace ccminer
