// Seeds and state files rely on the order that is laid down here: a change to it needs a new state version.
#include "rig/nonce_space.h"

#include <unistd.h>

#include <algorithm>
#include <random>
#include <system_error>
#include <tuple>

namespace ccminer {
namespace {

/// The counter takes no more of a field than this, so that its range fits a Counter. The seed fills the rest.
constexpr std::size_t kMaxCounterBytes = 15;

/// The part of the field that the back ends count through. More bytes make longer tasks, a later block leaves
/// less to hash for each nonce, and an aligned word lies within one of Keccak's lanes.
ByteRange fastest_window(ByteRange field) {
    const auto merit = [](ByteRange window) {
        const bool is_in_one_lane = window.at % 8 + window.size <= 8;
        return std::tuple(window.size, window.at / Message::kBlockSize, is_in_one_lane, window.at % 4 == 0);
    };
    ByteRange best;
    for (std::size_t at = field.at; at < field.end(); ++at) {
        const std::size_t to_block_end = Message::kBlockSize - at % Message::kBlockSize;
        const ByteRange window{at, std::min<std::size_t>({4, field.end() - at, to_block_end})};
        if (merit(window) >= merit(best)) best = window;
    }
    return best;
}

}  // namespace

NonceSpace::NonceSpace(Message message, NonceRange nonces)
    : message_(std::move(message)), lowest_(nonces.first), size_(nonces.count) {}

NonceSpace::NonceSpace(Message message, ByteRange carry, std::uint64_t size)
    : message_(std::move(message)), size_(size) {
    for (std::size_t at = carry.at; at < carry.end(); ++at) higher_digits_.push_back(at);
    lowest_ = Counter{load_le(carry.of(message_.bytes()))} * message_.nonce_count() + message_.nonce();
}

NonceSpace::NonceSpace(Bytes bytes, ByteRange field, std::vector<ChainLink> chain, std::uint64_t seed,
                       Shard shard) {
    std::mt19937_64 random(seed);  // The standard fixes its output, so a seed means the same everywhere.
    const ByteRange window = fastest_window(field);
    for (std::size_t at = field.end(); at-- > field.at;) {
        bytes[at] = static_cast<std::uint8_t>(random());
        const bool is_in_window = at >= window.at && at < window.end();
        if (!is_in_window && window.size + higher_digits_.size() < kMaxCounterBytes)
            higher_digits_.push_back(at);
    }
    message_ = Message(std::move(bytes), window.at, window.size, std::move(chain));

    const Counter all = Counter{1} << (8 * (window.size + higher_digits_.size()));
    const auto end_of = [&](std::uint32_t shards) {
        return all / shard.count * shards + std::min<Counter>(all % shard.count, shards);
    };
    lowest_ = end_of(shard.index - 1);
    size_ = end_of(shard.index) - lowest_;
    const Counter high = random();
    if (size_ > 0) start_ = (high << 64 | random()) % size_;
}

std::uint64_t NonceSpace::size() const {
    return static_cast<std::uint64_t>(std::min<Counter>(size_, UINT64_MAX));
}

NonceSpace::Stretch NonceSpace::stretch(std::uint64_t position, std::uint64_t max_nonces) const {
    const Counter step = (start_ + position) % size_;
    const Counter counter = lowest_ + step;
    const auto first = static_cast<std::uint32_t>(counter % message_.nonce_count());
    const auto count = static_cast<std::uint64_t>(
        std::min<Counter>({max_nonces, message_.nonce_count() - first, size_ - step, size() - position}));

    Bytes bytes(message_.bytes().begin(), message_.bytes().end());
    Counter higher = counter / message_.nonce_count();
    for (const std::size_t at : higher_digits_) {
        bytes[at] = static_cast<std::uint8_t>(higher);
        higher >>= 8;
    }
    std::vector<ChainLink> chain(message_.chain().begin(), message_.chain().end());
    return {Message(std::move(bytes), message_.nonce_at(), message_.nonce_size(), std::move(chain)),
            {first, count}};
}

Message NonceSpace::message_at(std::uint64_t position) const {
    const Stretch one = stretch(position, 1);
    return one.message.with_nonce(one.nonces.first);
}

// std::random_device asks the processor for its features, which takes tens of microseconds in a virtual
// machine. That would be a large part of a short search.
std::uint64_t random_seed() {
    std::uint64_t seed = 0;
    if (getentropy(&seed, sizeof seed) != 0)
        throw std::system_error(errno, std::generic_category(), "getentropy");
    return seed;
}

}  // namespace ccminer
