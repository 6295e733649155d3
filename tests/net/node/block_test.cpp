// Addresses, coinbases and blocks.
#include "net/header_recipe.h"
#include "net/node/address.h"
#include "net/node/block_template.h"
#include "net/node/getwork.h"
#include "pow/reference.h"
#include "sha256/reference.h"
#include "tests/net/pool_driver.h"
#include "tests/net/refusal.h"
#include "tests/support/mock_node.h"
#include "util/format.h"

namespace ccminer::test {
namespace {

/// The key hash of BIP 173's examples.
const std::string kKeyHash = "751e76e8199196d454941c45d1b3a323f1433bd6";

TEST(Address, GivesTheScriptOfEachKind) {
    const std::vector<std::array<std::string, 2>> cases{
        {"LVuDpNCSSj6pQ7t9Pv6d6sUkLKoqDEVUnJ", "76a914" + kKeyHash + "88ac"},
        {"mrCDrCybB6J1vRfbwM5hemdJz73FwDBC8r", "76a914" + kKeyHash + "88ac"},
        {"1BgGZ9tcN4rm9KBzDn7KprQz87SZ26SAMH", "76a914" + kKeyHash + "88ac"},
        {"MJaRnao1s62a2zAKSkmG582KbLKianqb7v", "a914" + kKeyHash + "87"},
        {"QXHFfTBKYXjaaTH1e7Rox8CcdNPGHVhM59", "a914" + kKeyHash + "87"},
        {"3CNHUhP3uyB9EUtRLsmvFUmvGdjGdkTxJw", "a914" + kKeyHash + "87"},
        {"BC1QW508D6QEJXTDG4Y5R3ZARVARY0C5XW7KV8F3T4", "0014" + kKeyHash},
        {"tb1qrp33g0q5c5txsp9arysrx4k6zdkfs4nce4xj0gdcccefvpysxf3q0sl5k7",
         "00201863143c14c5166804bd19203356da136c985678cd4d27a1b8c6329604903262"},
        {"bc1p0xlxvlhemja6c4dqv22uapctqupfhlxm9h8z3k2e72q4k9hcz7vqzk5jj0",
         "512079be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"},
    };
    for (const auto& [address, script] : cases)
        EXPECT_EQ(to_hex(payout_script(address, {}, nullptr, true)), script) << address;
}

TEST(Address, RefusesWhatCannotBePaid) {
    const std::vector<std::array<std::string, 2>> cases{
        {"LVuDpNCSSj6pQ7t9Pv6d6sUkLKoqDEVUn2", "checksum"},
        {"bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t5", "checksum"},
        {"bc1p0xlxvlhemja6c4dqv22uapctqupfhlxm9h8z3k2e72q4k9hcz7vqh2y7hd",
         "checksum"},                                                // bech32 in place of bech32m
        {"bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kemeawh", "checksum"},  // and the reverse
        {"bc1Qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4", "neither"},
        {"bc1zw508d6qejxtdg4y5r3zarvaryvaxxpcs", "anyone could spend"},
        {"ltcmweb1qqw508d6qejxtdg4y5r3zarvary0c5xw7k", "MWEB"},
        {"DFpN6QqFfUm3gKNaxN6tNcab1FArL9cZLE", "kind is unknown"},
        {"MJaRnao1s62a2zAKSkmG582KbLKianqb7v", "kind is unknown"},  // a key's hash on Megacoin
        {std::string(129, '1'), "too long"},
        {"", "neither"},
    };
    for (const auto& row : cases) {
        EXPECT_TRUE(contains(refusal<UsageError>([&] { return payout_script(row[0], {}, nullptr); }), row[1]))
            << row[0];
    }
}

TEST(Address, OfAnotherChainIsExplainedByItsNode) {
    const auto script = [](const char* address, const char* opinion) {
        return to_hex(payout_script(address, {}, json::parse(opinion)));
    };
    EXPECT_EQ(script("DFpN6QqFfUm3gKNaxN6tNcab1FArL9cZLE", R"({"isvalid":true,"scriptPubKey":"51"})"), "51");
    EXPECT_EQ(script("DFpN6QqFfUm3gKNaxN6tNcab1FArL9cZLE", R"({"isvalid":true,"isscript":true})"),
              "a914" + kKeyHash + "87");
    EXPECT_EQ(script("LVuDpNCSSj6pQ7t9Pv6d6sUkLKoqDEVUnJ", R"({"scriptPubKey":"51"})"), "51");
    for (const char* of_version_50_or_58 :
         {"MJaRnao1s62a2zAKSkmG582KbLKianqb7v", "QXHFfTBKYXjaaTH1e7Rox8CcdNPGHVhM59"})
        EXPECT_EQ(script(of_version_50_or_58, R"({"isvalid":true,"isscript":false})"),
                  "76a914" + kKeyHash + "88ac");
}

/// The result has a checksum of zeros unless `is_checked`.
std::string base58_of(std::uint8_t version, const std::string& hex, bool is_checked = true) {
    Bytes number = from_hex(formatted("{:02x}{}", version, hex)).value();
    const Hash256 checksum = is_checked ? sha256d(number) : Hash256{};
    number.insert(number.end(), checksum.begin(), checksum.begin() + 4);
    std::string text;
    while (number != Bytes(number.size())) {
        unsigned rest = 0;
        for (std::uint8_t& byte : number) {
            rest = rest << 8 | byte;
            byte = static_cast<std::uint8_t>(rest / 58);
            rest %= 58;
        }
        text.insert(0, 1, "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"[rest]);
    }
    return text;
}

TEST(Address, OfAnOldChainIsKnownByItsVersionOnceTheNodeCallsItValid) {
    const json::Value valid = json::object({{"isvalid", true}, {"ismine", false}});
    for (const auto& [name, key, script] : {std::tuple{"keccak", 110, 112}, {"blakecoin", 26, 7}}) {
        const Algorithm algorithm = Algorithm::parse(name);
        const std::string address = base58_of(key, kKeyHash, false);
        EXPECT_EQ(to_hex(payout_script(address, algorithm, valid)), "76a914" + kKeyHash + "88ac");
        EXPECT_EQ(to_hex(payout_script(base58_of(script, kKeyHash, false), algorithm, valid)),
                  "a914" + kKeyHash + "87");
        EXPECT_TRUE(contains(refusal<UsageError>([&] { return payout_script(address, algorithm, nullptr); }),
                             "kind is unknown"));
    }
}

TEST(Address, ThatIsAPrivateKeyIsRefusedUnseenWhereverItIsGiven) {
    const std::string secret(64, '7');
    const std::string compressed = base58_of(239, secret + "01");
    const std::string extended = base58_of(0x04, "88ade4" + std::string(84, '0') + secret);
    for (const std::string& key :
         {compressed, base58_of(128, secret), base58_of(176, secret + "01", false), extended}) {
        const auto refusal_with = [&](std::string PoolSettings::*field, const std::string& text) {
            PoolSettings pool = settings_for("stratum+tcp://127.0.0.1:1");
            pool.*field = text;
            return refusal<UsageError>([&] { return make_pools({pool}, {}); });
        };
        for (const std::string& message :
             {refusal_with(&PoolSettings::coinbase_address, key),
              refusal_with(&PoolSettings::user, key + ".rig1"),
              refusal_with(&PoolSettings::coinbase_signature, "p2wpkh:" + key)}) {
            EXPECT_TRUE(contains(message, "private key"));
            EXPECT_FALSE(contains(message, key.substr(4, 8)));
        }
    }
    for (const std::string& damaged : {secret, compressed.substr(0, 45)})
        EXPECT_FALSE(contains(refusal<UsageError>([&] { return payout_script(damaged, {}, nullptr); }),
                              damaged.substr(4, 8)));
}

std::shared_ptr<NodeJob> job_of(const json::Value& block_template, const std::string& signature = "") {
    PoolSettings settings;
    settings.coinbase_signature = signature;
    auto job = read_template(block_template, settings, Bytes{0x51});
    job->counter = ExtranonceCounters(0x0102).counter_for(job->first_header);
    return job;
}

std::string block_of(const NodeJob& job) {
    return job.submission(job.work(0)).hex;
}

const std::string kCoinbaseStart = "0100000001" + std::string(64, '0') + "ffffffff";

TEST(BlockTemplate, BecomesABlockWithCommitmentSignatureAndMweb) {
    json::Value given = invented_template(128, 0x200fffff, 1);
    given.set("coinbaseaux", json::object({{"flags", "f1"}})).set("default_witness_commitment", "6a01cc");
    given.set("mweb", "eeee").set("workid", "w");
    const auto job = job_of(given, "hi");
    const std::string coinbase = kCoinbaseStart +
                                 "10"
                                 "028000"
                                 "080201000000000000"
                                 "03f16869"
                                 "ffffffff" +
                                 "02"
                                 "40be402500000000"
                                 "0151"
                                 "0000000000000000"
                                 "036a01cc"
                                 "00000000";
    const std::string other(given["transactions"][0]["data"].as_string().value());
    const Hash256 root = plain_merkle_root({sha256d(*from_hex(coinbase)), sha256d(*from_hex(other))});
    EXPECT_EQ(block_of(*job),
              "00000020"
              "7f" +
                  std::string(62, '0') + to_hex(root) +
                  "00f15365"
                  "ffff0f20"
                  "00000000" +
                  "02" + coinbase + other + "01eeee");
    EXPECT_EQ(job->submission(job->work(0)).work_id, "\"w\"");
}

TEST(BlockTemplate, WritesTheHeightAsBip34Wants) {
    const std::vector<std::pair<std::uint32_t, std::string>> cases{
        {1, "0a5108"},     {16, "0a6008"},      {17, "0b011108"},
        {127, "0b017f08"}, {255, "0c02ff0008"}, {8'388'608, "0e040000800008"}};
    for (const auto& [height, script] : cases) {
        EXPECT_TRUE(
            contains(block_of(*job_of(invented_template(height, 0x200fffff, 0))), kCoinbaseStart + script));
    }
    const std::string longest(kMaxSignatureBytes, 's');
    EXPECT_TRUE(
        contains(block_of(*job_of(invented_template(INT32_MAX, 0x200fffff, 0), longest)), "4c507373"));
}

TEST(BlockTemplate, GetsACommitmentWhereTheNodeGivesNone) {
    const json::Value given = invented_template(1000, 0x200fffff, 1);
    given["transactions"][0].set("hash", std::string(64, '7'));
    Hash256 witness_id{};
    witness_id.fill(0x77);
    const Bytes committed =
        *from_hex(to_hex(plain_merkle_root({Hash256{}, witness_id})) + std::string(64, '0'));
    EXPECT_TRUE(contains(block_of(*job_of(given)), "266a24aa21a9ed" + to_hex(sha256d(committed))));
}

TEST(BlockTemplate, WithTheServersCoinbaseRollsOnlyTheTime) {
    json::Value given =
        invented_template(1000, 0x200fffff, 0).set("coinbasetxn", json::object({{"data", "c0ffee"}}));
    EXPECT_EQ(read_template(given, {}, {})->capacity, 1);
    const auto job = read_template(given.set("mutable", json::array({"time"})), {}, {});
    EXPECT_EQ(job->work(job->capacity - 1).header.time(), 1'700'000'599);
    EXPECT_TRUE(block_of(*job).ends_with("01c0ffee"));
}

TEST(BlockTemplate, HasTheRightRootAtAnySize) {
#if defined(__SANITIZE_THREAD__) || defined(__SANITIZE_ADDRESS__)
    constexpr int kLargest = 1000;  // the full size would take minutes
#else
    constexpr int kLargest = 40'000;
#endif
    for (const std::uint32_t count : {0, 1, 2, 3, 4, 5, 6, 7, 8, 252, kLargest}) {
        const json::Value given = invented_template(1000, 0x200fffff, count);
        const std::string block = block_of(*job_of(given));
        const std::uint32_t total = count + 1;
        const std::string count_field =
            total < 253 ? formatted("{:02x}", total) : formatted("fd{:02x}{:02x}", total % 256, total / 256);
        ASSERT_EQ(block.substr(160, count_field.size() + kCoinbaseStart.size()),
                  count_field + kCoinbaseStart);
        const std::size_t start = 160 + count_field.size();
        const std::size_t transaction_digits = 120;
        const std::size_t end = block.size() - count * transaction_digits;
        std::vector leaves{sha256d(*from_hex(block.substr(start, end - start)))};
        for (std::size_t at = end; at < block.size(); at += transaction_digits) {
            leaves.push_back(sha256d(*from_hex(block.substr(at, transaction_digits))));
        }
        EXPECT_EQ(block.substr(72, 64), to_hex(plain_merkle_root(leaves))) << count;
    }
}

TEST(BlockTemplate, IsRefusedWithTheNameOfItsFault) {
    const std::vector<std::tuple<std::string, json::Value, std::string>> cases{
        {"height", -1, "height"},
        {"previousblockhash", nullptr, "previousblockhash is missing"},
        {"target", std::string(64, '0'), "target is zero"},
        {"coinbasevalue", 0.5, "coinbasevalue"},
        {"transactions", json::array({json::object()}), "data is missing"},
        {"coinbaseaux", json::object({{"flags", std::string(200, '0')}}), "too long"},
    };
    for (const auto& row : cases) {
        const json::Value given =
            invented_template(1000, 0x200fffff, 0).set(std::get<0>(row), std::get<1>(row));
        EXPECT_TRUE(contains(refusal([&] { return job_of(given); }), std::get<2>(row)));
    }
}

TEST(BlockTemplate, IsRefusedByTheNameOfADemandThatCannotBeMet) {
    const std::vector<std::array<std::string, 2>> cases{
        {R"({"rules":["csv","!segwit","!gadget"]})", "'gadget'"},
        {R"({"noncerange":"000000007fffffff"})", "noncerange"},
        {R"({"payee":"Xa","payee_amount":5,"enforce_masternode_payments":true})", "'payee'"},
        {R"({"masternode":{"payee":"Xa","script":"51","amount":5},"masternode_payments_enforced":true})",
         "'masternode'"},
        {R"({"masternode_payments_enforced":false,"superblock":[{"payee":"Xa","amount":5}]})",
         "'superblock'"},
        {R"({"coinbasedevreward":{"scriptpubkey":"51","value":5}})", "'coinbasedevreward'"},
        {R"({"coinbasetxn":{"minerfund":{"addresses":["a"],"minimumvalue":5}}})", "'minerfund'"},
        {R"({"charityvalue":5})", "'charityvalue'"},
        {R"({"coinbase_payload":"0200"})", "'coinbase_payload'"},
        {R"({"rules":["csv","!segwit","taproot","!mweb","gadget"],"noncerange":"00000000FFFFFFFF"})", ""},
        {R"({"payee":"Xa","payee_amount":5,"enforce_masternode_payments":false})", ""},
        {R"({"masternode":{},"superblock":[],"masternode_payments_enforced":true,"coinbase_payload":""})",
         ""},
        {R"({"founder":{"payee":"Xa","amount":0},"vbavailable":{"fund":1}})", ""},
    };
    for (const auto& [members, name] : cases) {
        json::Value given = invented_template(1000, 0x200fffff, 0);
        for (const auto& [key, value] : json::parse(members).members()) given.set(key, value);
        if (name.empty()) {
            EXPECT_NO_THROW(job_of(given)) << members;
        } else {
            EXPECT_TRUE(contains(refusal([&] { return job_of(given); }), name));
        }
    }
    const json::Value old_chain = invented_template(1000, 0x200fffff, 0).set("rules", json::array({"csv"}));
    EXPECT_TRUE(contains(refusal([&] { return read_template(old_chain, {}, *from_hex("0014" + kKeyHash)); }),
                         "anyone could spend"));
}

TEST(BlockTemplate, HasItsOtherDemandsMet) {
    json::Value given =
        invented_template(1000, 0x200fffff, 0).set("vbrequired", 4).set("mintime", 1'700'000'100);
    const auto job = job_of(given.set("expires", 20).set("target", "fffff"));
    EXPECT_EQ(job->first_header.version(), 0x20000004);
    EXPECT_EQ(job->first_header.time(), 1'700'000'100);
    EXPECT_EQ(job->lifetime, 20s);
    EXPECT_EQ(job->target.hex(), std::string(59, '0') + "fffff");
    given.set("coinbasetxn", json::object({{"data", "c0ffee"}})).set("mutable", json::array({"time"}));
    EXPECT_EQ(read_template(given.set("maxtime", 1'700'000'109), {}, {})->capacity, 10);
}

TEST(BlockTemplate, IsProposedWithItsWitnessAndOnlyWhereTheNodeOffersThat) {
    json::Value given = invented_template(1000, 0x200fffff, 0);
    EXPECT_EQ(job_of(given)->proposal(), "");
    const std::string plain = job_of(given.set("capabilities", json::array({"proposal"})))->proposal();
    EXPECT_TRUE(plain.substr(162).starts_with(kCoinbaseStart));

    const std::string with_witness = job_of(given.set("default_witness_commitment", "6a"))->proposal();
    EXPECT_TRUE(
        with_witness.substr(162).starts_with("01000000"
                                             "0001" +
                                             kCoinbaseStart.substr(8)));
    EXPECT_TRUE(
        with_witness.ends_with("016a"
                               "0120" +
                               std::string(64, '0') + "00000000"));
    EXPECT_TRUE(job_of(given.set("rules", json::array({"csv"})))
                    ->proposal()
                    .ends_with("016a"
                               "00000000"));
}

TEST(BlockTemplate, ForVeriumHasTheBlocksTimeInItsCoinbase) {
    PoolSettings settings;
    settings.algorithm = Algorithm::parse("scryptn2");
    const auto job = read_template(invented_template(1000, 0x200fffff, 0), settings, Bytes{0x51});
    job->counter = ExtranonceCounters().counter_for(job->first_header);
    const std::string block = block_of(*job);
    EXPECT_EQ(block.substr(136, 8), "00f15365");
    EXPECT_TRUE(block.substr(162).starts_with("0100000000f15365" + kCoinbaseStart.substr(8)));
    EXPECT_EQ(block.substr(72, 64), to_hex(sha256d(*from_hex(block.substr(162, block.size() - 164)))));
    EXPECT_TRUE(
        block.ends_with("0151"
                        "00000000"
                        "00"))
        << "the script, the lock time and an empty signature";
    EXPECT_TRUE(contains(refusal<UsageError>([&] {
                             return payout_script("bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4",
                                                  settings.algorithm, nullptr);
                         }),
                         "legacy"));
}

TEST(RolledTime, StopsBeforeNSteps) {
    constexpr std::uint32_t kStep = 1401545632;  // to N-factor 15
    PoolSettings settings;
    settings.algorithm = Algorithm::parse("scrypt-jane");
    json::Value given = invented_template(1000, 0x200fffff, 0).set("version", 6).set("curtime", kStep - 7);
    given.set("coinbasetxn", json::object({{"data", "c0ffee"}})).set("mutable", json::array({"time"}));
    EXPECT_EQ(read_template(given, settings, {})->capacity, 7);
    const std::string data = formatted("{:0136}{:08x}{:0112}", 0, kStep - 7, 0);
    EXPECT_EQ(
        read_getwork(json::object({{"data", data}, {"target", "ff"}}), settings.algorithm, "Y")->capacity, 7);
}

TEST(Getwork, TellsTheHeadersSizeByItsPadding) {
    const auto size_with = [](const std::string& after_80_bytes) {
        std::string data = "00000007" + std::string(152, '0') + after_80_bytes;
        data.resize(256, '0');
        const json::Value work = json::object({{"data", data}, {"target", std::string(64, 'f')}});
        return read_getwork(work, Algorithm::parse("scrypt-jane:4"), "")->first_header.size();
    };
    EXPECT_EQ(size_with("00000080"), 80);
    EXPECT_EQ(size_with("0000000000000080"), 84);
    EXPECT_EQ(size_with(""), 84);
}

/// A block that this miner found on a private chain of Yacoin nodes. The digest is the next block's parent.
TEST(Getwork, GivesTheKnownDigestOfAnEightyFourByteHeader) {
    std::string data =
        "0000000786a28848b75d0b968f36c6c43348acde8c4eb125928cabf0b9c597271ddf335e3dfb0765"
        "6fd51fadeb05744e8f5fb3aa04ca923f7627dedb2fcc98d1b11a84ae6b2f8ca7000000002000ffff"
        "00000000000000800000000000000000000000000000000000000000000000000000000000000000"
        "00000000a0020000";
    const Algorithm algorithm = Algorithm::parse("scrypt-jane:4");
    const auto job = read_getwork(
        json::object(
            {{"data", data}, {"target", "0000000000000000000000000000000000000000000000000000000000ffff00"}}),
        algorithm, "");
    const Header solved = job->work(0).header.with_nonce(0x0000000e);
    const Hash256 digest = reference_hash(algorithm.pow_for(solved), solved);
    EXPECT_EQ(to_hex(digest), "fd1d6800ce6a3b270425f9dfe8e51cbcb6a65e918c2ef23607fe8ac98b125400");
    EXPECT_TRUE(meets(digest, job->target));
    EXPECT_EQ(job->submission({solved, {}}).hex, data.replace(160, 8, "0000000e"));
}

TEST(Getwork, RollsTheTimeOnlyIfAllowedAndRefusesOtherChains) {
    json::Value work = json::object({{"data", std::string(256, '0')}, {"target", std::string(64, 'f')}});
    EXPECT_EQ(read_getwork(work, {}, "")->capacity, 1);
    EXPECT_EQ(read_getwork(work, {}, "N")->capacity, 1);
    const auto job = read_getwork(work, {}, "expire=120");
    EXPECT_EQ(job->submission(job->work(job->capacity - 1)).hex.substr(136, 8), "0000003b");
    work.set("data", std::string(384, '0'));
    EXPECT_TRUE(contains(refusal([&] { return read_getwork(work, {}, ""); }), "192 bytes"));
}

}  // namespace
}  // namespace ccminer::test
