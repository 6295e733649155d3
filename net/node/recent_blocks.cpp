#include "net/node/recent_blocks.h"

#include <utility>

#include "net/fields.h"
#include "net/header_recipe.h"
#include "pow/reference.h"
#include "util/error.h"

namespace ccminer {
namespace {

/// On a chain with five algorithms, the chance that this many blocks in a row lack a given one is 1 in
/// 40,000.
constexpr std::size_t kMaxRecentBlocks = 48;
/// The time limit for checking one algorithm. At a large N, each header takes a good part of a second.
constexpr Seconds kLongestHashing{3};
constexpr std::uint32_t kLargestCheckedN = 1U << 22;

/// These are odds against a run of headers meeting their targets by chance. kCertainOdds proves the
/// algorithm. kStrongOdds is enough to accept it if the run starts at the tip, even though an older header
/// misses.
constexpr double kCertainOdds = 0x1p20;
constexpr double kStrongOdds = 0x1p10;
/// The odds that another algorithm needs to be suggested. With less, one of the many that are tried would
/// often fit by chance.
constexpr double kOddsForAdvice = 0x1p7;

/// Builds a header from the fields of getblock, for a node that does not give its bytes. Throws PoolError.
Header header_from_fields(const json::Value& block) {
    const json::Value parent = block["previousblockhash"];
    return {kBitcoinLayout,
            {.version = static_cast<std::uint32_t>(read_count(block["version"], "version", UINT32_MAX)),
             .parent = parent.is_null() ? Hash256{} : read_reversed_hash(parent, "previousblockhash"),
             .merkle_root = read_reversed_hash(block["merkleroot"], "merkleroot"),
             .time = read_count(block["time"], "time", UINT32_MAX),
             .bits = static_cast<std::uint32_t>(read_hex_number(block["bits"], "bits", 4)),
             .nonce = static_cast<std::uint32_t>(read_count(block["nonce"], "nonce", UINT32_MAX))}};
}

/// A merge-mined block has its proof in another chain's header, and a staked block has none.
bool has_own_proof(const Header& header) {
    constexpr std::uint32_t kMergedMiningBit = 0x100;
    return (header.version() & kMergedMiningBit) == 0 && header.nonce() != 0 &&
           Target::from_bits(header.bits());
}

/// Returns the values of -a to try. It leaves out scrypt-jane and any N above Verium's, which would take too
/// long.
std::vector<std::string> candidate_algorithms() {
    std::vector<std::string> names;
    for (const AlgorithmFacts& facts : algorithm_table()) {
        if (facts.function != HashFunction::scrypt_jane) names.emplace_back(facts.name);
    }
    for (std::uint32_t n = 2048; n < 1U << 20; n *= 2) names.push_back(Pow{HashFunction::scrypt, n}.name());
    names.emplace_back(kVerium.algorithm);
    return names;
}

}  // namespace

RecentBlocks::Fit RecentBlocks::fit_of(const Algorithm& algorithm) {
    const Instant deadline = steady_now() + kLongestHashing;
    bool has_missed = false;
    double odds = 1;  // the odds of the headers since the last miss
    for (std::size_t depth = 0; (depth == 0 || steady_now() < deadline) && has_block_at(depth); ++depth) {
        const double proof = proof_at(depth, algorithm);
        if (proof == 0 && !has_missed && odds >= kStrongOdds) return Fit::not_disproven;
        has_missed |= proof == 0;
        odds = proof == 0 ? 1 : odds * proof;
        if (odds >= kCertainOdds) return Fit::proven;
    }
    return has_missed ? Fit::wrong : Fit::not_disproven;
}

std::optional<std::string> RecentBlocks::find_algorithm() {
    for (const std::string& name : candidate_algorithms()) {
        const Algorithm candidate = Algorithm::parse(name);
        double odds = 1;
        for (std::size_t depth = 0; odds > 0 && odds < kCertainOdds && has_block_at(depth); ++depth)
            odds *= proof_at(depth, candidate);
        if (odds >= kOddsForAdvice) return name;
    }
    return std::nullopt;
}

bool RecentBlocks::has_block_at(std::size_t depth) {
    while (depth >= blocks_.size() && !next_hash_.empty() && asked_++ < kMaxRecentBlocks) {
        const std::string hash = std::exchange(next_hash_, "");
        const std::optional<Header> header = ask_for_header(hash);
        if (!header) break;
        const Hash256 parent = header->fields().parent;
        if (parent != Hash256{}) next_hash_ = reversed_hex(parent);
        // A genesis block need not have been mined as the later ones are.
        const bool is_earlier_genesis = next_hash_.empty() && asked_ > 1;
        if (has_own_proof(*header) && !is_earlier_genesis) blocks_.push_back({hash, *header});
    }
    return depth < blocks_.size();
}

std::optional<Header> RecentBlocks::ask_for_header(const std::string& hash) {
    try {
        const json::Value answer = facts_.try_ask("getblockheader", json::array({hash, false}));
        if (!answer.as_string())
            return header_from_fields(answer.is_object() ? answer
                                                         : facts_.try_ask("getblock", json::array({hash})));
        const Bytes bytes = read_hex(answer, "the header");
        if (bytes.size() == kBitcoinLayout.size()) return Header(bytes);
    } catch (const PoolError&) {  // NOLINT(bugprone-empty-catch): an answer that cannot be read is no answer
    }
    return std::nullopt;
}

double RecentBlocks::proof_at(std::size_t depth, const Algorithm& algorithm) {
    const Block& block = blocks_[depth];
    const Header header(assembled_header_layout(algorithm, block.header.version()), block.header.fields());
    const Pow pow = algorithm.pow_for(header);
    if (pow.n > kLargestCheckedN) return 1;
    try {
        const Hash256 digest = reference_hash(pow, header, stop_);
        has_digests_for_hashes_ |= reversed_hex(digest) == block.hash;
        const Target target = Target::from_bits(header.bits()).value_or(Target{});
        return meets(digest, target) ? target.expected_hashes() : 0;
    } catch (const Error& error) {
        if (error.code() != ExitCode::initialisation) throw;
        return 1;
    }
}

}  // namespace ccminer
