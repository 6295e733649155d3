#include "pow/reference.h"

#include <gtest/gtest.h>

#include "pow/algorithm.h"
#include "pow/backend_check.h"
#include "tests/support/vectors.h"
#include "util/error.h"

namespace ccminer::test {
namespace {

bool meets_own_bits(const Header& header, const Hash256& digest) {
    return meets(digest, Target::from_bits(header.bits()).value_or(Target{}));
}

TEST(Reference, GivesTheKnownAnswers) {
    for (const PowFunction& function : pow_functions()) {
        const KnownAnswer answer = known_answer(function.id);
        SCOPED_TRACE(answer.pow.name());
        EXPECT_EQ(answer.pow.function, function.id);
        EXPECT_EQ(to_hex(reference_hash(answer.pow, answer.header)), to_hex(answer.digest));
        const bool is_block =
            function.id != HashFunction::blake256_14 && function.id != HashFunction::sha3_256;
        EXPECT_EQ(meets_own_bits(answer.header, answer.digest), is_block);
    }
}

TEST(Reference, GivesEveryHeaderVector) {
    const auto vectors = header_vectors();
    if (vectors.empty()) GTEST_SKIP() << kNoVectors;
    for (const HeaderVector& vector : vectors) {
        SCOPED_TRACE(vector.label);
        EXPECT_EQ(to_hex(reference_hash(vector.pow, vector.header)), to_hex(vector.digest));
        EXPECT_TRUE(!vector.real || meets_own_bits(vector.header, vector.digest));
    }
}

TEST(Reference, YacoinsBlocksGetTheirNFromTheSchedule) {
    const auto vectors = header_vectors();
    if (vectors.empty()) GTEST_SKIP() << kNoVectors;
    const Algorithm yacoin = Algorithm::parse("scrypt-jane");
    int blocks = 0;
    for (const HeaderVector& vector : vectors) {
        if (vector.label.find("Yacoin") == std::string::npos) continue;
        EXPECT_EQ(yacoin.pow_for(vector.header).n, vector.pow.n) << vector.label;
        EXPECT_EQ(yacoin.header_layout(vector.header.version()).size(), vector.header.size()) << vector.label;
        ++blocks;
    }
    EXPECT_GT(blocks, 0);
}

TEST(Reference, GivesEveryStratumShareAndItsTarget) {
    const auto exchanges = load_vector_file("stratum.json");
    if (!exchanges) GTEST_SKIP() << kNoVectors;
    ASSERT_GT(exchanges->size(), 0U);
    for (const json::Value& exchange : exchanges->items()) {
        const Algorithm algorithm = Algorithm::parse(exchange["algo"].as_string().value_or(""));
        const double difficulty = exchange["set_difficulty_params"][0].as_number().value_or(0);
        const Target target = Target::from_difficulty(difficulty, algorithm.facts().difficulty_factor);
        EXPECT_EQ(target.hex(), exchange["share_target_big_endian"].as_string());
        for (const json::Value& share : exchange["shares"].items()) {
            const Header header = Header::parse(share["header"].as_string().value_or(""));
            const Hash256 digest = reference_hash(algorithm.pow_for(header), header);
            EXPECT_EQ(to_hex(digest), share["digest"].as_string());
            EXPECT_TRUE(meets(digest, target));
            EXPECT_EQ(meets_own_bits(header, digest), share["meets_nbits"].as_bool());
        }
    }
}

TEST(Reference, ScansToTheLastNonce) {
    EXPECT_EQ(reference_scan({HashFunction::keccak256}, {}, Target::easiest(), {0xfffffffe, 2}),
              (std::vector<std::uint32_t>{0xfffffffe, 0xffffffff}));
    const KnownAnswer answer = known_answer(HashFunction::blake256_8);
    EXPECT_EQ(reference_scan(answer.pow, answer.header, Target::from_digest(answer.digest),
                             {answer.header.nonce() - 50, 100}),
              std::vector{answer.header.nonce()});
}

TEST(Reference, NamesEachMessageHash) {
    const auto start = [](MessageHash hash, ByteView message = {}) {
        return to_hex(reference_digest(hash, message)).substr(0, 8);
    };
    EXPECT_EQ(start(MessageHash::keccak256), "c5d24601");
    EXPECT_EQ(start(MessageHash::keccak512), "0eab42de");
    EXPECT_EQ(start(MessageHash::sha3_256), "a7ffc6f8");
    EXPECT_EQ(start(MessageHash::sha3_512), "a69f73cc");
    EXPECT_EQ(start(MessageHash::blake256), "716f6e86");
    EXPECT_EQ(start(MessageHash::blake256_8, known_answer(HashFunction::blake256_8).header.bytes()),
              "be39762c");
}

/// The reference as a back end, with a choice of faults.
class FaultyBackend final : public Backend {
public:
    enum class Fault { none, misses_hits, invents_hits, drops_tasks };

    FaultyBackend(const Pow& pow, Fault fault) : pow_(pow), fault_(fault) {}

    BackendSetup prepare(const Pow& /*pow*/, const std::stop_token& /*stop*/) override { return {}; }
    std::vector<Hash256> hash(std::span<const Header> /*headers*/, const std::stop_token& /*stop*/) override {
        return {};
    }

    void scan(TaskFeed& feed) override {
        while (auto task = feed.next(4)) {
            if (fault_ == Fault::misses_hits) task->condition = {};
            if (fault_ == Fault::invents_hits) task->condition = Target::easiest();
            if (fault_ != Fault::drops_tasks)
                feed.finish(*task, reference_scan(pow_, task->message, task->condition, task->nonces));
        }
    }

private:
    Pow pow_;
    Fault fault_;
};

TEST(BackendCheck, PassesOnlyASoundBackend) {
    using Fault = FaultyBackend::Fault;
    for (const PowFunction& function : pow_functions()) {
        const KnownAnswer answer = known_answer(function.id);
        SCOPED_TRACE(answer.pow.name());
        FaultyBackend sound(answer.pow, Fault::none);
        EXPECT_NO_THROW(check_known_answer(sound, answer));
        for (const Fault fault : {Fault::misses_hits, Fault::invents_hits, Fault::drops_tasks}) {
            FaultyBackend faulty(answer.pow, fault);
            EXPECT_THROW(check_known_answer(faulty, answer), DeviceError);
        }
    }
}

TEST(BackendCheck, TakesAnAnswerAtEitherEndOfTheNonces) {
    const Pow pow{HashFunction::keccak256};
    FaultyBackend backend(pow, FaultyBackend::Fault::none);
    for (const std::uint32_t nonce : {0U, 0xffffffffU}) {
        const Header header = Header().with_nonce(nonce);
        EXPECT_NO_THROW(check_known_answer(backend, {pow, header, reference_hash(pow, header)}));
    }
}

TEST(BackendCheck, StopsWhenAsked) {
    FaultyBackend backend({HashFunction::keccak256}, FaultyBackend::Fault::none);
    std::stop_source source;
    source.request_stop();
    EXPECT_THROW((void)scan_range(backend, {}, {}, {0, kNonceCount}, source.get_token()), Interrupted);
}

}  // namespace
}  // namespace ccminer::test
