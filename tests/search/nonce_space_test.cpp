#include "search/puzzle.h"

#include <gtest/gtest.h>

#include <set>

#include "tests/support/messages.h"

namespace ccminer::test {
namespace {

Puzzle random_puzzle(std::mt19937& random, std::size_t field_size) {
    Puzzle puzzle;
    puzzle.message = random_bytes(random, field_size + random() % 300);
    puzzle.field = {random() % (puzzle.message.size() - field_size + 1), field_size};
    return puzzle;
}

Bytes field_at(const NonceSpace& space, const Puzzle& puzzle, std::uint64_t position) {
    const Message message = space.message_at(position);
    const ByteView field = puzzle.field.of(message.bytes());
    return {field.begin(), field.end()};
}

/// Walks through the space as a dispatcher does, and counts each value of a field of one or two bytes.
void count_values(const NonceSpace& space, ByteRange field, std::vector<int>& counts) {
    for (std::uint64_t position = 0; position < space.size();) {
        const auto [message, nonces] = space.stretch(position, 1000);
        const std::uint64_t others = load_le(field.of(message.with_nonce(0).bytes()));
        for (std::uint64_t i = 0; i < nonces.count; ++i)
            ++counts.at(others + ((nonces.first + i) << (8 * (message.nonce_at() - field.at))));
        position += nonces.count;
    }
}

TEST(Shards, AreDisjointAndCompleteWhateverTheirSeeds) {
    std::mt19937 random(1);
    const ByteRange across_two_blocks{Message::kBlockSize - 1, 2};
    for (const ByteRange field : {ByteRange{0, 1}, ByteRange{7, 2}, across_two_blocks}) {
        for (const std::uint32_t shards : {1, 3, 7, 300}) {
            const Puzzle puzzle{.message = random_bytes(random, 200), .field = field};
            std::vector<int> counts(1U << (8 * field.size));
            for (std::uint32_t i = 1; i <= shards; ++i)
                count_values(puzzle.space(random(), {i, shards}), field, counts);
            EXPECT_EQ(std::ranges::count(counts, 1), std::ssize(counts)) << field.at << ", " << shards;
        }
    }
}

TEST(Shards, OfAWideFieldAddUpToItAndMeetAtTheirEnds) {
    const Puzzle puzzle{.message = Bytes(40), .field = {8, 6}};
    std::uint64_t total = 0;
    for (std::uint32_t i = 1; i <= 7; ++i) total += puzzle.space(i, {i, 7}).size();
    EXPECT_EQ(total, std::uint64_t{1} << 48);

    // With one shard for every 256 values, neighbours can be listed whole.
    const Puzzle narrower{.message = Bytes(40), .field = {8, 4}};
    std::set<std::uint64_t> values;
    for (const std::uint32_t i : {1000, 1001}) {
        const NonceSpace space = narrower.space(i, {i, 1U << 24});
        for (std::uint64_t p = 0; p < space.size(); ++p) values.insert(load_le(field_at(space, narrower, p)));
    }
    EXPECT_EQ(std::tuple(values.size(), *values.begin(), *values.rbegin()),
              std::tuple(512U, 999U * 256, 1001U * 256 - 1));
}

TEST(NonceSpace, ChangesOnlyTheFieldAndNeverRepeats) {
    std::mt19937 random(2);
    for (int round = 0; round < 300; ++round) {
        const Puzzle puzzle = random_puzzle(random, 1 + random() % 40);
        const NonceSpace space = puzzle.space(random());
        std::set<std::uint64_t> positions = {space.size() - 1};
        for (std::uint64_t p = 1; p != 0 && p < space.size(); p <<= 8) positions.insert({p - 1, p});

        std::set<Bytes> fields;
        for (const std::uint64_t position : positions) {
            Bytes expected = puzzle.message;
            const Bytes field = field_at(space, puzzle, position);
            std::ranges::copy(field, &expected[puzzle.field.at]);
            ASSERT_EQ(to_hex(space.message_at(position).bytes()), to_hex(expected));
            fields.insert(field);
        }
        ASSERT_EQ(fields.size(), positions.size());
    }
}

TEST(NonceSpace, AStretchHoldsTheMessagesOfItsPositions) {
    std::mt19937 random(3);
    for (int round = 0; round < 300; ++round) {
        const NonceSpace space = random_puzzle(random, 1 + random() % 12).space(random());
        const std::uint64_t position = random() % space.size();
        const auto [message, nonces] = space.stretch(position, UINT64_MAX);
        ASSERT_LE(nonces.first + nonces.count, message.nonce_count());
        ASSERT_EQ(message.with_nonce(nonces.first + nonces.count - 1),
                  space.message_at(position + nonces.count - 1));
    }
}

TEST(NonceSpace, TheNonceLiesInTheFieldsLastBlock) {
    const NonceSpace space = Puzzle{.message = Bytes(300), .field = {100, 60}}.space(0);
    EXPECT_GE(space.message_at(0).nonce_at(), Message::kBlockSize);
    EXPECT_EQ(space.message_at(0).nonce_size(), 4U);
}

// State files hold positions, so this order may change only together with their version.
TEST(NonceSpace, ASeedMeansTheSameInEveryRelease) {
    const Puzzle puzzle{.message = Bytes(85), .field = {21, 32}};
    EXPECT_EQ(to_hex(field_at(puzzle.space(1, {2, 3}), puzzle, 5'000'000'000)),
              "b5a7ca18314b1a635b4467cfe8e3bac199a9f8b641c7eb8165fb9c9c99e09a22");
    EXPECT_NE(puzzle.space(1).message_at(0), puzzle.space(2).message_at(0));
}

}  // namespace
}  // namespace ccminer::test
