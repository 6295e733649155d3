// Every SIMD level against the reference.
#include "cpu/levels.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "cpu/cpu.h"
#include "cpu/functions.h"
#include "cpu/hasher.h"
#include "pow/backend_check.h"
#include "pow/reference.h"
#include "sha256/reference.h"
#include "tests/support/messages.h"
#include "tests/support/tasks.h"
#include "tests/support/vectors.h"

namespace ccminer::test {
namespace {

class AtLevel : public testing::TestWithParam<std::size_t> {
protected:
    void SetUp() override {
        if (!level_.usable) GTEST_SKIP() << "this processor lacks " << level_.name;
    }

    std::unique_ptr<Backend> prepared(const Pow& pow, unsigned threads) {
        auto backend = make_cpu_backend({threads, std::string(level_.name)});
        EXPECT_TRUE(backend->prepare(pow, {}).launch_config.starts_with(std::string(level_.name) + " x "));
        return backend;
    }

    /// The buffers have no slack, so that a sanitizer sees any access past their ends, and start at odd
    /// addresses.
    void expect_digests(simd::HashMessages hash, const std::function<Bytes(ByteView)>& reference) {
        const std::size_t digest_size = reference({}).size();
        for (std::size_t size = 0; size <= 280; ++size) {
            const std::size_t count = size % 7 == 0 ? size / 7 : 1 + size % 3;
            const Bytes messages = random_bytes(random_, 1 + count * size);
            Bytes digests(1 + count * digest_size);
            hash({messages.data() + 1, size, count, digests.data() + 1});
            Bytes expected(1);
            for (std::size_t i = 0; i < count; ++i) {
                std::ranges::copy(reference(ByteView(messages).subspan(1 + i * size, size)),
                                  std::back_inserter(expected));
            }
            ASSERT_EQ(digests, expected) << count << " messages of " << size << " bytes";
        }
    }

    const SimdLevel& level_ = simd_levels()[GetParam()];
    std::mt19937 random_{7};
};

TEST_P(AtLevel, HashesMessagesOfEveryLength) {
    using enum MessageHash;
    for (const MessageHash hash : {keccak256, keccak512, sha3_256, sha3_512, blake256, blake256_8}) {
        SCOPED_TRACE(static_cast<int>(hash));
        expect_digests(level_.message_hash(hash),
                       [&](ByteView message) { return reference_digest(hash, message); });
    }
    expect_digests(level_.path.sha256, [](ByteView message) {
        const Hash256 digest = sha256(message);
        return Bytes(digest.begin(), digest.end());
    });
}

// Both take more than one slice, and the second is written past the caches.
TEST_P(AtLevel, RunsEveryRomixShapeAndGap) {
    for (const Pow pow : {Pow{HashFunction::scrypt, 4096}, Pow{HashFunction::scrypt_jane, 32768}}) {
        const auto shapes = romix_shapes(level_.path.*cpu_function(pow.function).romix);
        ASSERT_EQ(shapes.front().hashes(), 1U);
        const Bytes headers = random_bytes(random_, 80 * shapes.back().hashes());
        std::vector<Hash256> expected;
        for (const RomixShape& shape : shapes) {
            ASSERT_GT(shape.hashes(), expected.size());
            while (expected.size() < shape.hashes()) {
                expected.push_back(
                    reference_hash(pow, Header(ByteView(headers).subspan(80 * expected.size(), 80))));
            }
            for (const std::uint32_t gap : {1, 2, 8}) {
                const auto hasher = make_scrypt_hasher(level_.path, pow, {1, {shape}, gap});
                EXPECT_EQ(hasher->scratchpad_bytes(), shape.hashes() * pow.n * kScryptRowBytes / gap);
                std::vector<Hash256> digests(shape.hashes());
                ASSERT_TRUE(
                    hasher->hash(ByteView(headers).first(80 * shape.hashes()), digests, [] { return true; }));
                EXPECT_EQ(digests, expected)
                    << pow.name() << ", " << shape.teams << " x " << shape.romix.team_size << ", gap " << gap;
            }
        }
    }
}

// The larger N takes more than one slice.
TEST_P(AtLevel, RunsTheTeamForScratchpadsInTheCache) {
    const simd::Romix* const romix = level_.path.salsa.in_cache;
    ASSERT_EQ(romix != nullptr, level_.name.starts_with("avx2"));
    if (romix == nullptr) return;
    for (const std::uint32_t n : {2, 1024, 4096}) {
        const Pow pow{HashFunction::scrypt, n};
        const Bytes headers = random_bytes(random_, 80 * romix->team_size);
        std::vector<Hash256> digests(romix->team_size);
        ASSERT_TRUE(make_scrypt_hasher(level_.path, pow, {1, {{*romix, 1}}})->hash(headers, digests, [] {
            return true;
        }));
        for (std::size_t i = 0; i < digests.size(); ++i)
            EXPECT_EQ(digests[i], reference_hash(pow, Header(ByteView(headers).subspan(80 * i, 80))))
                << n << ", " << i;
    }
}

TEST_P(AtLevel, ScansAsTheReferenceDoes) {
    for (const Pow& pow : small_pows()) {
        const auto backend = prepared(pow, 2);
        for (const std::size_t size : {80, 84}) {
            const Header header(random_bytes(random_, size));
            const std::uint32_t many = pow.is_scrypt() ? 150 : 9000;  // more than a batch
            for (const NonceRange nonces :
                 {NonceRange{0, 1}, {0xffffffff, 1}, {0x7ffffff9, 19}, {0 - many - 1, many + 1}}) {
                for (const double hashes : {1.0, 1.5, 40.0}) {
                    const Target target = Target::from_expected_hashes(hashes);
                    ASSERT_EQ(scan_range(*backend, header, target, nonces),
                              reference_scan(pow, header, target, nonces))
                        << pow.name() << ", " << size << " bytes, from " << nonces.first << ", one in "
                        << hashes;
                }
            }
        }
    }
}

TEST_P(AtLevel, SearchesAnyMessageAsTheReferenceDoes) {
    for (const Pow& pow : small_pows()) {
        if (!pow.facts().takes_any_message) continue;
        const auto backend = prepared(pow, 1);
        for (int i = 0; i < 60; ++i) {
            const Task task = random_task(random_, 200);
            ASSERT_EQ(scan_range(*backend, task.message, task.condition, task.nonces),
                      reference_scan(pow, task.message, task.condition, task.nonces))
                << pow.name() << ", case " << i;
        }
    }
}

TEST_P(AtLevel, ComparesAllOfTheTarget) {
    for (const Pow& pow : small_pows()) {
        const auto backend = prepared(pow, 1);
        const Header header(random_bytes(random_, 80));
        Target target = Target::from_digest(reference_hash(pow, header));
        EXPECT_EQ(scan_range(*backend, header, target, {header.nonce(), 1}).size(), 1U) << pow.name();
        --target.words[0];
        EXPECT_EQ(scan_range(*backend, header, target, {header.nonce(), 1}).size(), 0U) << pow.name();
    }
}

TEST_P(AtLevel, HashesRaggedBatchesOfHeaders) {
    for (const Pow& pow : small_pows()) {
        const auto backend = prepared(pow, 3);
        for (const std::size_t count : {0, 1, 2, 5, 11, 67}) {
            std::vector<Header> headers;
            std::vector<Hash256> expected;
            while (headers.size() < count) {
                headers.emplace_back(random_bytes(random_, count % 2 == 0 ? 80 : 84));
                expected.push_back(reference_hash(pow, headers.back()));
            }
            EXPECT_EQ(backend->hash(headers, {}), expected) << pow.name() << ", " << count;
        }
    }
}

TEST_P(AtLevel, FindsThePublishedNonces) {
    const auto vectors = header_vectors(32768);
    if (vectors.empty()) GTEST_SKIP() << kNoVectors;
    for (const HeaderVector& vector : vectors) {
        const auto backend = prepared(vector.pow, 1);
        EXPECT_EQ(backend->hash({&vector.header, 1}, {}), std::vector{vector.digest}) << vector.label;
        const std::uint32_t nonce = vector.header.nonce();
        EXPECT_EQ(scan_range(*backend, vector.header, Target::from_digest(vector.digest),
                             {nonce == 0 ? 0 : nonce - 1, 2}),
                  std::vector{nonce})
            << vector.label;
    }
}

INSTANTIATE_TEST_SUITE_P(Cpu, AtLevel, testing::Range<std::size_t>(0, simd_levels().size()),
                         [](const auto& level) {
                             std::string name(simd_levels()[level.param].name);
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

}  // namespace
}  // namespace ccminer::test
