#include <thread>

#include "pow/algorithm.h"
#include "pow/known_answers.h"
#include "pow/reference.h"
#include "tests/lib/contexts.h"
#include "tests/support/vectors.h"

namespace ccminer::test {
namespace {

using Nonces = std::vector<std::uint32_t>;

constexpr std::array kAlgorithms{"scrypt:3", "scrypt-jane:4", "keccak", "keccakc",
                                 "blake",    "blakecoin",     "vanilla"};

/// A target that one digest in `period` meets.
Hash256 one_in(int period) {
    Hash256 target;
    target.fill(0xff);
    target.back() = static_cast<std::uint8_t>(256 / period - 1);
    return target;
}

class LibraryPow : public OnDevice {
protected:
    void expect_reference_digests(const char* algorithm, const std::vector<Header>& headers) {
        Bytes packed;
        std::vector<Hash256> expected;
        for (const Header& header : headers) {
            packed.insert(packed.end(), header.bytes().begin(), header.bytes().end());
            expected.push_back(reference_hash(Algorithm::parse(algorithm).pow_for(header), header));
        }
        std::vector<Hash256> digests(headers.size());
        ASSERT_EQ(ccminer_hash_headers(context(), algorithm, packed.data(), headers[0].size(), headers.size(),
                                       reinterpret_cast<std::uint8_t*>(digests.data())),
                  CCMINER_OK)
            << error();
        EXPECT_EQ(digests, expected) << algorithm;
    }

    /// One call of ccminer_scan.
    Nonces scan(const char* algorithm, const Header& header, const std::uint8_t* target,
                ccminer_nonce_range& nonces, std::size_t capacity) {
        Nonces hits(capacity);
        std::size_t count = 0;
        EXPECT_EQ(ccminer_scan(context(), algorithm, header.bytes().data(), header.size(), target, &nonces,
                               hits.data(), capacity, &count),
                  CCMINER_OK)
            << error();
        hits.resize(count);
        return hits;
    }

    const Header sample_ = known_answer(HashFunction::scrypt).header;
};

TEST_P(LibraryPow, HashesBatchesOfBothHeaderSizesLikeTheReference) {
    for (const char* algorithm : kAlgorithms) {
        for (const std::size_t size : {Header::kUsualSize, Header::kLongSize}) {
            std::vector<Header> headers;
            for (std::uint8_t i = 0; i < 37; ++i) headers.emplace_back(Bytes(size, i));
            expect_reference_digests(algorithm, headers);
        }
    }
}

TEST_P(LibraryPow, GivesEachHeaderOfABatchItsOwnN) {
    const Algorithm jane = Algorithm::parse("scrypt-jane");
    const Header genesis = known_answer(HashFunction::scrypt_jane).header;
    const Header later = jane.sample_header(genesis.time() + 2'000'000);
    ASSERT_NE(jane.pow_for(genesis), jane.pow_for(later));
    expect_reference_digests("scrypt-jane", {later, genesis, later.with_nonce(1), genesis.with_nonce(2)});
}

TEST_P(LibraryPow, SolvesGenesisBlocksByTheirOwnBits) {
    for (const HashFunction function : {HashFunction::scrypt, HashFunction::scrypt_jane,
                                        HashFunction::keccak256, HashFunction::blake256_8}) {
        const KnownAnswer block = known_answer(function);
        ccminer_nonce_range nonces{block.header.nonce() - 100, 201};
        EXPECT_EQ(scan(block.pow.name().c_str(), block.header.with_nonce(0), nullptr, nonces, 8),
                  Nonces{block.header.nonce()});
        EXPECT_EQ(nonces.count, 0u);
    }
}

TEST_P(LibraryPow, ReproducesThePublishedHeaders) {
    const std::vector<HeaderVector> vectors = header_vectors(2048);
    if (vectors.empty()) GTEST_SKIP() << kNoVectors;
    for (const HeaderVector& vector : vectors) {
        if (vector.pow == Pow{HashFunction::scrypt, 2}) continue;  // no algorithm name selects it
        Hash256 digest{};
        ASSERT_EQ(ccminer_hash_headers(context(), vector.pow.name().c_str(), vector.header.bytes().data(),
                                       vector.header.size(), 1, digest.data()),
                  CCMINER_OK)
            << error();
        EXPECT_EQ(digest, vector.digest) << vector.label;
    }
}

TEST_P(LibraryPow, LosesNoHitToASmallBufferUpToTheLastNonce) {
    const NonceRange range{UINT32_MAX - 100, 101};
    for (const char* algorithm : kAlgorithms) {
        for (const auto& [period, capacity] : {std::pair{1, 7u}, {4, 1u}, {4, 5u}, {4, 1000u}}) {
            const Hash256 target = one_in(period);
            ccminer_nonce_range nonces{range.first, range.count};
            Nonces found;
            while (nonces.count > 0 && !HasFailure()) {
                const Nonces hits = scan(algorithm, sample_, target.data(), nonces, capacity);
                EXPECT_TRUE(hits.size() == capacity || nonces.count == 0);
                EXPECT_EQ(nonces.first + nonces.count, kNonceCount);
                found.insert(found.end(), hits.begin(), hits.end());
            }
            const Pow pow = Algorithm::parse(algorithm).pow_for(sample_);
            EXPECT_EQ(found, reference_scan(pow, sample_, Target::from_digest(target), range)) << algorithm;
            EXPECT_EQ(scan(algorithm, sample_, target.data(), nonces, capacity), Nonces{});
        }
    }
}

TEST_P(LibraryPow, StopsAtTheLowestHitOfAllNonces) {
    const Hash256 target = one_in(256);
    const Nonces expected =
        reference_scan({HashFunction::keccak256}, sample_, Target::from_digest(target), {0, 4096});
    ccminer_nonce_range nonces{0, kNonceCount};
    EXPECT_EQ(scan("keccak", sample_, target.data(), nonces, 1), Nonces{expected.at(0)});
    EXPECT_EQ(scan("keccak", sample_, target.data(), nonces, 1), Nonces{expected.at(1)});
}

TEST_P(LibraryPow, GivesHitsThatWereLeftOverOnlyToTheScanThatTheyBelongTo) {
    const Pow keccak{HashFunction::keccak256};
    const Header other = known_answer(HashFunction::blake256_8).header;
    const Hash256 easy = one_in(2);
    const Hash256 hard = one_in(16);
    const auto after_one_hit = [&](const Pow& pow, const Header& header, const Hash256& target,
                                   std::uint32_t skip, std::uint64_t count) {
        ccminer_nonce_range nonces{0, 200};
        scan("keccak", sample_, easy.data(), nonces, 1);
        const NonceRange next{static_cast<std::uint32_t>(nonces.first + skip), count};
        nonces = {next.first, next.count};
        EXPECT_EQ(scan(pow.name().c_str(), header, target.data(), nonces, 1000),
                  reference_scan(pow, header, Target::from_digest(target), next));
    };
    after_one_hit(keccak, sample_, easy, 0, 50);
    after_one_hit(keccak, sample_, easy, 0, 400);
    after_one_hit(keccak, sample_, easy, 9, 100);
    after_one_hit(keccak, sample_, hard, 0, 100);
    after_one_hit(keccak, other, easy, 0, 100);
    after_one_hit({HashFunction::blake256_14}, sample_, easy, 0, 100);
}

TEST_P(LibraryPow, HashesMoreHeadersThanOneSlice) {
    const std::size_t count = (GetParam() == "gpu" ? 1 << 18 : 1 << 15) + 3;
    Bytes headers(80 * count);
    for (std::uint32_t i = 0; i < count; ++i) store_le32(&headers[std::size_t{80} * i], i);
    Bytes digests(32 * count);
    Bytes expected(32 * count);
    ASSERT_EQ(ccminer_hash_headers(context(), "blake", headers.data(), 80, count, digests.data()),
              CCMINER_OK);
    ASSERT_EQ(ccminer_hash_messages(context(), CCMINER_BLAKE_256, headers.data(), 80, count, expected.data()),
              CCMINER_OK);
    EXPECT_TRUE(digests == expected);
}

TEST_P(LibraryPow, ChecksAShareInTwoCalls) {
    const auto meets = [&](const std::uint8_t* target) {
        Hash256 digest{};
        int met = -1;
        EXPECT_EQ(ccminer_check_header(context(), "scrypt", sample_.bytes().data(), 80, target, digest.data(),
                                       &met),
                  CCMINER_OK);
        EXPECT_EQ(digest, known_answer(HashFunction::scrypt).digest);
        return met;
    };
    // Litecoin's genesis block has a pool difficulty of 50.7.
    Hash256 target{};
    ASSERT_EQ(ccminer_target_from_difficulty(context(), "scrypt", 50, target.data()), CCMINER_OK);
    EXPECT_EQ(meets(target.data()), 1);
    ASSERT_EQ(ccminer_target_from_difficulty(context(), "scrypt", 51, target.data()), CCMINER_OK);
    EXPECT_EQ(meets(target.data()), 0);
    ASSERT_EQ(ccminer_target_from_bits(context(), 0x1e0ffff0, target.data()), CCMINER_OK);
    EXPECT_EQ(to_hex(target), std::string(54, '0') + "f0ff0f0000");
    EXPECT_EQ(meets(nullptr), 1);
}

TEST_P(LibraryPow, StaysCancelledUntilItIsResumed) {
    const Hash256 impossible{};
    ccminer_nonce_range nonces{0, kNonceCount};
    const auto endless_scan = [&] {
        std::uint32_t hit = 0;
        std::size_t count = 0;
        return ccminer_scan(context(), "scrypt", sample_.bytes().data(), 80, impossible.data(), &nonces, &hit,
                            1, &count);
    };
    std::jthread other([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
        ccminer_cancel(context());
    });
    EXPECT_EQ(endless_scan(), CCMINER_CANCELLED);
    other.join();
    EXPECT_EQ(endless_scan(), CCMINER_CANCELLED);
    EXPECT_EQ(nonces.first + nonces.count, kNonceCount);
    ccminer_resume(context());
    expect_reference_digests("scrypt", {sample_});
}

TEST_P(LibraryPow, HonoursALaunchConfig) {
    if (GetParam() == "cpu") {
        EXPECT_EQ(ccminer_use_gpu(context(), 0, "T8x"), CCMINER_INVALID_ARGUMENT);
        EXPECT_EQ(ccminer_use_gpu(context(), 0, "T8x2,T8x2"), CCMINER_INVALID_ARGUMENT);
    } else {
        ASSERT_EQ(ccminer_use_gpu(context(), 0, "T8x2"), CCMINER_OK) << error();
    }
    expect_reference_digests("scrypt", {sample_});
}

TEST_P(LibraryPow, RunsBesideAnotherContext) {
    const KnownAnswer block = known_answer(HashFunction::keccak256);
    const std::jthread other([&] {
        Hash256 digest{};
        EXPECT_EQ(ccminer_hash_headers(make_context().get(), "keccak", block.header.bytes().data(), 80, 1,
                                       digest.data()),
                  CCMINER_OK);
        EXPECT_EQ(digest, block.digest);
    });
    expect_reference_digests("scrypt", {sample_});
}

INSTANTIATE_TEST_SUITE_P(On, LibraryPow, testing::Values("cpu", "gpu"), device_name);

}  // namespace
}  // namespace ccminer::test
