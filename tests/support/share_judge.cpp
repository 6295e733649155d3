#include "tests/support/share_judge.h"

#include <algorithm>
#include <cmath>

#include "keccak/reference.h"
#include "pow/reference.h"
#include "sha256/reference.h"
#include "util/format.h"

namespace ccminer::test {
namespace {

Bytes bytes_from_hex(const std::string& hex) {
    return from_hex(hex).value();
}

std::string invented_hash(std::string_view kind, std::uint64_t number) {
    const std::string seed = formatted("{} {}", kind, number);
    return to_hex(sha256(Bytes(seed.begin(), seed.end())));
}

/// Reverses the bytes in each group of eight hex digits.
std::string words_reversed(const std::string& hex) {
    std::string result;
    for (std::size_t word = 0; word < hex.size(); word += 8) {
        for (std::size_t byte = 4; byte-- > 0;) result += hex.substr(word + 2 * byte, 2);
    }
    return result;
}

double usual_factor(std::string_view name) {
    if (name.starts_with("scrypt")) return 65536;
    if (name.starts_with("keccak")) return name == "keccak" ? 128 : 256;
    return 1;
}

Hash256 usual_coinbase_hash(std::string_view name, ByteView coinbase) {
    if (name == "sha3d") return sha3_256(sha3_256(coinbase));
    return name == "keccak" || name == "blakecoin" ? sha256(coinbase) : sha256(sha256(coinbase));
}

}  // namespace

JudgedJob JudgedJob::invent(std::uint64_t number, std::uint32_t height, std::uint32_t bits) {
    JudgedJob job;
    job.id = formatted("{:x}", number);
    job.previous_hash = invented_hash("block", height);
    job.coinbase_start = "0100000001" + std::string(64, '0') + "ffffffff2003" +
                         words_reversed(formatted("{:08x}", height)).substr(0, 6) + "08";
    job.coinbase_end =
        "ffffffff0100f2052a010000001976a914" + invented_hash("payee", number).substr(0, 40) + "88ac00000000";
    for (std::uint64_t i = 0; i < number % 4; ++i)
        job.branches.push_back(invented_hash("branch", 4 * number + i));
    job.version = "00000002";
    job.bits = formatted("{:08x}", bits);
    job.time = formatted("{:08x}", 1'700'000'000 + number);
    return job;
}

json::Value JudgedJob::notify_params(bool clean) const {
    json::Value list = json::array();
    for (const std::string& branch : branches) list.push(branch);
    return json::array({id, previous_hash, coinbase_start, coinbase_end, list, version, bits, time, clean});
}

ShareJudge::ShareJudge(std::string_view algorithm, std::optional<double> factor)
    : algorithm_(Algorithm::parse(algorithm)),
      factor_(factor.value_or(usual_factor(algorithm_.facts().name))) {}

Hash256 ShareJudge::digest(const JudgedJob& job, const std::string& extranonces,
                           const std::string& nonce) const {
    const Bytes coinbase = bytes_from_hex(job.coinbase_start + extranonces + job.coinbase_end);
    std::string root = to_hex(usual_coinbase_hash(algorithm_.facts().name, coinbase));
    for (const std::string& branch : job.branches)
        root = to_hex(sha256(sha256(bytes_from_hex(root + branch))));
    const Header header = Header::parse(words_reversed(job.version + job.previous_hash) + root +
                                        words_reversed(job.time + job.bits + nonce));
    return reference_hash(algorithm_.pow_for(header), header);
}

bool ShareJudge::is_enough(const Hash256& digest, double difficulty) const {
    long double value = 0;
    for (auto byte = digest.rbegin(); byte != digest.rend(); ++byte) value = value * 256 + *byte;
    return value * difficulty <= std::ldexp(65535.0L * factor_, 208);
}

double ShareJudge::expected_hashes(double difficulty) const {
    return std::max(1.0, difficulty * 0x1p48 / (65535 * factor_));
}

}  // namespace ccminer::test
