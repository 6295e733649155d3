// PBKDF2 with one iteration, for many passwords at once, on top of a SIMD path's message hash.
#pragma once

#include "cpu/simd/path.h"
#include "util/bytes.h"

namespace ccminer {

struct HmacHash {
    simd::HashMessages hash;
    std::size_t block_bytes;
    std::size_t digest_bytes;
};

/// Keeps its buffers between calls, so that it does not allocate once it is warm.
class BatchPbkdf2 {
public:
    /// The passwords are packed without gaps, and each is longer than a block, as headers are.
    void set_passwords(const HmacHash& hmac, ByteView passwords, std::size_t password_bytes);

    /// Takes a salt for each password. Returns for each the fewest whole digests that hold `key_bytes`.
    /// The view lasts until the next call.
    [[nodiscard]] ByteView derive(ByteView salts, std::size_t key_bytes);

private:
    /// Makes room for `blocks` messages for each password: its key XOR `pad`, then `text_bytes` to be filled
    /// in.
    void start_messages(std::size_t blocks, std::uint8_t pad, std::size_t text_bytes);
    [[nodiscard]] std::uint8_t* text_of(std::size_t message);
    void hash_messages();

    HmacHash hmac_{};
    std::size_t passwords_ = 0;
    Bytes keys_;
    Bytes messages_;
    std::size_t message_bytes_ = 0;
    Bytes digests_;
};

}  // namespace ccminer
