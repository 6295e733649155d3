// Functions and tasks for tests that compare a back end with the reference.
#pragma once

#include <random>

#include "core/backend.h"
#include "tests/support/messages.h"

namespace ccminer::test {

/// Returns every hash function. The scrypt functions get an N of 2 or 16, so that they are quick.
inline std::vector<Pow> small_pows() {
    std::vector<Pow> pows;
    for (const PowFunction& function : pow_functions())
        pows.push_back({function.id, function.family == Family::romix ? 2U << pows.size() % 2 * 3 : 0});
    return pows;
}

inline HitCondition random_condition(std::mt19937& random) {
    HitCondition condition(Target::from_expected_hashes(1 + random() % 4));
    condition.order = random() % 2 == 0 ? ByteOrder::big_endian : ByteOrder::little_endian;
    condition.ignored_bytes = random() % 3 == 0 ? random() % 20 : 0;
    condition.min_zero_bytes = random() % 4 == 0 ? 1 : 0;
    std::ranges::copy(random_bytes(random, sizeof(Hash256)), condition.pattern.value.begin());
    for (unsigned bits = random() % 3; bits > 0; --bits)
        condition.pattern.mask[random() % 32] |= 1 << random() % 8;
    return condition;
}

inline ChainLink random_link(std::mt19937& random) {
    ChainLink link{{}, 0, random() % 32};
    link.digest_at = random() % (ChainLink::kDigestRoom - link.digest_size() + 1);
    link.bytes = random_bytes(random, link.digest_at + link.digest_size() + random() % 120);
    return link;
}

/// Returns a task whose message has a random length of up to three Keccak blocks, a random nonce position and
/// width, and a random chain. Its range starts at a random nonce and has at most `max_nonces` nonces.
inline Task random_task(std::mt19937& random, std::uint32_t max_nonces) {
    const std::size_t size = 1 + random() % (random() % 2 == 0 ? 135 : 400);
    const std::size_t at = random() % size;
    const std::size_t width = std::min<std::size_t>(
        {1 + random() % 8, 4, size - at, Message::kBlockSize - at % Message::kBlockSize});
    std::vector<ChainLink> chain(random() % 2 == 0 ? 0 : 1 + random() % 2);
    std::ranges::generate(chain, [&] { return random_link(random); });
    const Message message(random_bytes(random, size), at, width, chain);
    const auto first = static_cast<std::uint32_t>(random() % message.nonce_count());
    const std::uint64_t count =
        std::min<std::uint64_t>(1 + random() % max_nonces, message.nonce_count() - first);
    return {message, random_condition(random), {first, count}};
}

}  // namespace ccminer::test
