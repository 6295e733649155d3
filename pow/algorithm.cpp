#include "pow/algorithm.h"

#include <bit>

#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr AlgorithmFacts kAlgorithms[] = {
    {"scrypt", "", "scrypt, N = 1024 or as in scrypt:2048 (Litecoin, Dogecoin)", HashFunction::scrypt,
     CoinbaseHash::sha256d, 65536},
    {"scrypt-jane", "", "scrypt with ChaCha and Keccak-512, N from the header (Yacoin)",
     HashFunction::scrypt_jane, CoinbaseHash::sha256d, 65536},
    {"keccak", "", "Keccak-256 (Maxcoin)", HashFunction::keccak256, CoinbaseHash::sha256, 128},
    {"keccakc", "", "Keccak-256 with a double SHA-256 coinbase hash", HashFunction::keccak256,
     CoinbaseHash::sha256d, 256},
    {"blake", "blake256r14", "BLAKE-256, 14 rounds", HashFunction::blake256_14, CoinbaseHash::sha256d, 1},
    {"blakecoin", "blake256r8", "BLAKE-256, 8 rounds (Blakecoin)", HashFunction::blake256_8,
     CoinbaseHash::sha256, 1},
    {"vanilla", "blake256r8vnl", "BLAKE-256, 8 rounds, with a double SHA-256 coinbase hash",
     HashFunction::blake256_8, CoinbaseHash::sha256d, 1},
};

constexpr int kLitecoinNFactor = 9;

// Yacoin's fork at height 1,890,000 widened the header's time and froze N.
constexpr std::uint32_t kYacoinForkVersion = 7;
constexpr int kYacoinForkNFactor = 21;
constexpr std::uint64_t kYacoinForkTime = 1620621594;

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
        // FreeCoin's command lines say 32, which no header of 32-bit time reaches.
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
    : facts_(&kAlgorithms[0]), name_(facts_->name), schedule_(NSchedule::fixed(kLitecoinNFactor)) {}

Algorithm Algorithm::parse(std::string_view text) {
    std::string lower = to_lower(trim(text));
    if (lower == "scryptn2") lower = "scrypt:1048576";  // the one alias that carries a parameter
    const std::size_t colon = lower.find(':');

    Algorithm algorithm;
    algorithm.facts_ = &find_algorithm(lower.substr(0, colon));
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

// cudaminer wrote N here and ccminer the N-factor. Their useful ranges do not overlap.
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
}

Pow Algorithm::pow_for(const Header& header) const {
    Pow pow{facts_->function};
    if (!pow.is_scrypt()) return pow;
    const bool frozen = schedule_ == kYacoinSchedule && header.version() >= kYacoinForkVersion;
    pow.n = std::uint32_t{2} << (frozen ? kYacoinForkNFactor : schedule_.n_factor_at(header.time()));
    return pow;
}

std::size_t Algorithm::header_size(std::uint32_t version) const {
    const bool may_be_yacoin =
        facts_->function == HashFunction::scrypt_jane &&
        (schedule_ == kYacoinSchedule || schedule_ == NSchedule::fixed(schedule_.least));
    return may_be_yacoin && version >= kYacoinForkVersion ? Header::kLongSize : Header::kUsualSize;
}

Header Algorithm::sample_header(std::uint64_t unix_time) const {
    const bool forked = facts_->function == HashFunction::scrypt_jane && unix_time >= kYacoinForkTime &&
                        (schedule_ == kYacoinSchedule || schedule_ == NSchedule::fixed(kYacoinForkNFactor));
    const std::uint32_t version = forked ? kYacoinForkVersion : 2;
    Hash256 filler;
    filler.fill(0x55);
    return {
        forked ? kYacoinLayout : kBitcoinLayout,
        {.version = version, .parent = filler, .merkle_root = filler, .time = unix_time, .bits = 0x1d00ffff}};
}

}  // namespace ccminer
