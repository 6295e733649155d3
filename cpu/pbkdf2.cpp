#include "cpu/pbkdf2.h"

#include <cstring>

namespace ccminer {

void BatchPbkdf2::set_passwords(const HmacHash& hmac, ByteView passwords, std::size_t password_bytes) {
    hmac_ = hmac;
    passwords_ = passwords.size() / password_bytes;
    keys_.resize(passwords_ * hmac_.digest_bytes);
    hmac_.hash({passwords.data(), password_bytes, passwords_, keys_.data()});
}

ByteView BatchPbkdf2::derive(ByteView salts, std::size_t key_bytes) {
    const std::size_t salt_bytes = salts.size() / passwords_;
    const std::size_t blocks = (key_bytes + hmac_.digest_bytes - 1) / hmac_.digest_bytes;

    start_messages(blocks, 0x36, salt_bytes + 4);
    for (std::size_t i = 0; i < passwords_ * blocks; ++i) {
        std::memcpy(text_of(i), &salts[i / blocks * salt_bytes], salt_bytes);
        store_be32(text_of(i) + salt_bytes, static_cast<std::uint32_t>(i % blocks + 1));
    }
    hash_messages();

    start_messages(blocks, 0x5c, hmac_.digest_bytes);
    for (std::size_t i = 0; i < passwords_ * blocks; ++i) {
        std::memcpy(text_of(i), &digests_[i * hmac_.digest_bytes], hmac_.digest_bytes);
    }
    hash_messages();
    return digests_;
}

void BatchPbkdf2::start_messages(std::size_t blocks, std::uint8_t pad, std::size_t text_bytes) {
    message_bytes_ = hmac_.block_bytes + text_bytes;
    messages_.assign(passwords_ * blocks * message_bytes_, pad);
    const std::uint64_t pad_word = pad * std::uint64_t{0x0101010101010101};
    const std::size_t key_bytes = hmac_.digest_bytes;
    for (std::size_t i = 0; i < passwords_ * blocks; ++i) {
        const std::uint8_t* const key = &keys_[i / blocks * key_bytes];
        std::uint8_t* const message = &messages_[i * message_bytes_];
        for (std::size_t at = 0; at < key_bytes; at += 8) {
            std::uint64_t word = 0;
            std::memcpy(&word, key + at, 8);
            word ^= pad_word;
            std::memcpy(message + at, &word, 8);
        }
    }
}

std::uint8_t* BatchPbkdf2::text_of(std::size_t message) {
    return &messages_[message * message_bytes_ + hmac_.block_bytes];
}

void BatchPbkdf2::hash_messages() {
    const std::size_t count = messages_.size() / message_bytes_;
    digests_.resize(count * hmac_.digest_bytes);
    hmac_.hash({messages_.data(), message_bytes_, count, digests_.data()});
}

}  // namespace ccminer
