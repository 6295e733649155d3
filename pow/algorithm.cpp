#include "pow/algorithm.h"

#include <algorithm>
#include <bit>

#include "keccak/reference.h"
#include "sha256/reference.h"
#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr AlgorithmFacts kAlgorithms[] = {
    {.name = "scrypt",
     .summary = "scrypt, N = 1024 or as in scrypt:2048 (Litecoin, Dogecoin)",
     .function = HashFunction::scrypt,
     .coinbase_hash = sha256d,
     .difficulty_factor = 65536,
     .mistaken_for = "check N, as in -a scrypt:N, or try -a scrypt-jane"},
    {.name = "scrypt-jane",
     .summary = "scrypt with ChaCha and Keccak-512, N from the header (Yacoin)",
     .function = HashFunction::scrypt_jane,
     .coinbase_hash = sha256d,
     .difficulty_factor = 65536,
     .chain = &kYacoin,
     .mistaken_for = "check the coin's N-factor, which goes after a colon, as a number or the coin's ticker"},
    {.name = "keccak",
     .summary = "Keccak-256 (Maxcoin)",
     .function = HashFunction::keccak256,
     .coinbase_hash = sha256,
     .difficulty_factor = 128,
     .chain = &kMaxcoin,
     .mistaken_for = "try -a keccakc"},
    {.name = "keccakc",
     .summary = "Keccak-256 with a double SHA-256 coinbase hash",
     .function = HashFunction::keccak256,
     .coinbase_hash = sha256d,
     .difficulty_factor = 256,
     .mistaken_for = "try -a keccak"},
    {.name = "blake",
     .alias = "blake256r14",
     .summary = "BLAKE-256, 14 rounds",
     .function = HashFunction::blake256_14,
     .coinbase_hash = sha256d,
     .difficulty_factor = 1,
     .mistaken_for = "try -a blakecoin, which cudaminer called blake"},
    {.name = "blakecoin",
     .alias = "blake256r8",
     .summary = "BLAKE-256, 8 rounds (Blakecoin)",
     .function = HashFunction::blake256_8,
     .coinbase_hash = sha256,
     .difficulty_factor = 1,
     .chain = &kBlakecoin,
     .mistaken_for = "try -a vanilla or -a blake256r14"},
    {.name = "vanilla",
     .alias = "blake256r8vnl",
     .summary = "BLAKE-256, 8 rounds, with a double SHA-256 coinbase hash",
     .function = HashFunction::blake256_8,
     .coinbase_hash = sha256d,
     .difficulty_factor = 1,
     .mistaken_for = "try -a blakecoin or -a blake256r14"},
    {.name = "sha3t",
     .alias = "sha3-256t",
     .summary = "SHA3-256 three times (Fjarcode)",
     .function = HashFunction::sha3t,
     .coinbase_hash = sha256d,
     .difficulty_factor = 1,
     .mistaken_for = "try -a sha3d"},
    {.name = "sha3d",
     .summary = "SHA3-256 twice, for the coinbase too",
     .function = HashFunction::sha3d,
     .coinbase_hash = [](ByteView coinbase) { return sha3_256(sha3_256(coinbase)); },
     .difficulty_factor = 1,
     .mistaken_for = "try -a sha3t"},
};

constexpr int kLitecoinNFactor = 9;
constexpr int kVeriumNFactor = 19;
/// The names of scrypt with Verium's N, which are the only aliases that carry a parameter.
constexpr std::string_view kScryptSquared[] = {"scryptn2", "scrypt^2", "scrypt2", "scrypt\u00b2"};

std::string suggestion(std::string_view word, std::span<const std::string_view> candidates) {
    const auto nearest = nearest_word(word, candidates);
    return nearest ? formatted("; did you mean '{}'?", *nearest) : ".";
}

const AlgorithmFacts& find_algorithm(std::string_view name) {
    std::vector<std::string_view> spellings;
    std::vector<std::string> names;
    for (const AlgorithmFacts& facts : kAlgorithms) {
        if (name == facts.name || (name == facts.alias && !name.empty())) return facts;
        names.emplace_back(facts.name);
        spellings.push_back(facts.name);
        if (!facts.alias.empty()) spellings.push_back(facts.alias);
    }
    spellings.push_back(kScryptSquared[0]);
    throw UsageError(formatted("unknown algorithm '{}'{} The algorithms are {}", printable(name),
                               suggestion(name, spellings), join(names, ", ")));
}

const JaneCoin& find_jane_coin(std::string_view word) {
    std::vector<std::string_view> spellings;
    std::vector<std::string> tickers;
    for (const JaneCoin& coin : jane_coins()) {
        if (word == to_lower(coin.ticker) || word == to_lower(coin.name)) return coin;
        tickers.emplace_back(coin.ticker);
        spellings.insert(spellings.end(), {coin.ticker, coin.name});
    }
    throw UsageError(formatted(
        "scrypt-jane knows no coin '{}'{} Give an N-factor from 0 to 30, START_TIME,MIN,MAX or one of {}",
        printable(word), suggestion(word, spellings), join(tickers, ", ")));
}

NSchedule parse_jane_schedule(std::string_view text) {
    const auto items = split(text, ',');
    if (items.size() == 3) {
        const auto start = parse_unsigned(items[0]);
        const auto least = parse_unsigned(items[1]);
        const auto most = parse_unsigned(items[2]);
        // MAX may be up to 32 because FreeCoin's command lines say so. No header with a 32-bit time gets that
        // far.
        if (start && least && most && *least <= *most && *least <= kMaxNFactor && *most <= 32) {
            return {*start, static_cast<int>(*least),
                    *most < kMaxNFactor ? static_cast<int>(*most) : kMaxNFactor};
        }
    }
    throw UsageError(
        formatted("'scrypt-jane:{}' is no schedule: give START_TIME,MIN,MAX with N-factors MIN <= MAX <= 30, "
                  "as in scrypt-jane:1367991200,4,30",
                  printable(text)));
}

}  // namespace

std::span<const AlgorithmFacts> algorithm_table() {
    return kAlgorithms;
}

Algorithm::Algorithm()
    : facts_(&kAlgorithms[0]),
      chain_(facts_->chain),
      name_(facts_->name),
      schedule_(NSchedule::fixed(kLitecoinNFactor)) {}

Algorithm Algorithm::parse(std::string_view text) {
    std::string lower = to_lower(trim(text));
    if (std::ranges::count(kScryptSquared, lower) > 0) lower = "scrypt:1048576";
    const std::size_t colon = lower.find(':');

    Algorithm algorithm;
    algorithm.facts_ = &find_algorithm(lower.substr(0, colon));
    algorithm.chain_ = algorithm.facts_->chain;
    algorithm.name_ = algorithm.facts_->name;
    const HashFunction function = algorithm.facts_->function;
    if (function == HashFunction::scrypt_jane) algorithm.schedule_ = kYacoinSchedule;
    if (colon == std::string::npos) return algorithm;

    const std::string parameter = lower.substr(colon + 1);
    if (function == HashFunction::scrypt) {
        algorithm.set_scrypt_parameter(parameter);
    } else if (function == HashFunction::scrypt_jane) {
        algorithm.set_jane_parameter(parameter);
    } else {
        throw UsageError(
            formatted("{} takes no parameter; remove ':{}'", algorithm.name_, printable(parameter)));
    }
    return algorithm;
}

std::optional<Algorithm> Algorithm::on_chain(const Chain& chain) const {
    const Algorithm usual = parse(chain.algorithm);
    if (chain_ != &chain && (facts_ != usual.facts_ || schedule_ != usual.schedule_)) return std::nullopt;
    Algorithm result = *this;
    result.chain_ = &chain;
    return result;
}

// cudaminer took N after the colon, and ccminer took the N-factor. The useful ranges of the two do not
// overlap, so both are accepted.
void Algorithm::set_scrypt_parameter(std::string_view parameter) {
    const auto number = parse_unsigned(parameter);
    if (number && *number <= kMaxNFactor) {
        schedule_ = NSchedule::fixed(*number == 0 ? kLitecoinNFactor : static_cast<int>(*number));
    } else if (number && std::has_single_bit(*number) && *number <= std::uint64_t{2} << kMaxNFactor) {
        schedule_ = NSchedule::fixed(std::countr_zero(*number) - 1);
    } else {
        throw UsageError(
            formatted("'scrypt:{}' names no N: give a power of two from 32 to 2^31 (scrypt:2048) "
                      "or an N-factor from 1 to 30 (scrypt:10)",
                      printable(parameter)));
    }
    if (schedule_ == NSchedule::fixed(kVeriumNFactor)) chain_ = &kVerium;
    name_ = pow_for({}).name();
}

void Algorithm::set_jane_parameter(std::string_view parameter) {
    if (const auto number = parse_unsigned(parameter)) {
        if (*number > kMaxNFactor) {
            throw UsageError(
                formatted("'scrypt-jane:{}' is out of range: give an N-factor from 0 to 30; "
                          "N = 2^(factor + 1), so scrypt-jane:14 is N = 32768",
                          *number));
        }
        schedule_ = NSchedule::fixed(static_cast<int>(*number));
        name_ += formatted(":{}", *number);
    } else if (parameter.find(',') != std::string_view::npos) {
        schedule_ = parse_jane_schedule(parameter);
        name_ += formatted(":{},{},{}", schedule_.start, schedule_.least, schedule_.most);
    } else {
        const JaneCoin& coin = find_jane_coin(parameter);
        schedule_ = coin.schedule;
        name_ += formatted(":{}", coin.ticker);
    }
    // Another schedule means one of Yacoin's early copies. A fixed N keeps Yacoin's rules, because its
    // private chains choose their own N.
    if (schedule_ != kYacoinSchedule && schedule_ != NSchedule::fixed(schedule_.least))
        chain_ = &kEarlyYacoinCopy;
}

bool Algorithm::is_past_fork(std::uint32_t version) const {
    return chain_->fork && version >= chain_->fork->version;
}

Pow Algorithm::pow_for(const Header& header) const {
    Pow pow{facts_->function};
    if (!pow.is_scrypt()) return pow;
    const bool frozen = schedule_ == kYacoinSchedule && is_past_fork(header.version());
    pow.n = std::uint32_t{2} << (frozen ? chain_->fork->n_factor : schedule_.n_factor_at(header.time()));
    return pow;
}

HeaderLayout Algorithm::header_layout(std::uint32_t version) const {
    return is_past_fork(version) ? chain_->fork->layout : kBitcoinLayout;
}

Header Algorithm::sample_header(std::uint64_t unix_time) const {
    const std::optional<Chain::Fork>& fork = chain_->fork;
    const bool forked = fork && unix_time >= fork->unix_time &&
                        (schedule_ == kYacoinSchedule || schedule_ == NSchedule::fixed(fork->n_factor));
    const std::uint32_t version = forked ? fork->version : 2;
    Hash256 filler;
    filler.fill(0x55);
    return {
        header_layout(version),
        {.version = version, .parent = filler, .merkle_root = filler, .time = unix_time, .bits = 0x1d00ffff}};
}

}  // namespace ccminer
