// Inputs for hash tests.
#pragma once

#include <random>

#include "util/bytes.h"

namespace ccminer::test {

inline Bytes bytes_of(std::string_view text) {
    return {text.begin(), text.end()};
}

inline Bytes random_bytes(std::mt19937& random, std::size_t size) {
    Bytes bytes(size);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
    return bytes;
}

/// One digest that stands for every message length from 0 to 300. With Python's hashlib:
///     h(b''.join(h(bytes(i % 251 for i in range(n))).digest() for n in range(301))).hexdigest()
template <class Hash>
std::string digest_of_every_length(Hash hash) {
    Bytes message;
    Bytes digests;
    for (int length = 0; length <= 300; ++length) {
        for (const std::uint8_t byte : hash(message)) digests.push_back(byte);
        message.push_back(static_cast<std::uint8_t>(length % 251));
    }
    return to_hex(hash(digests));
}

}  // namespace ccminer::test
