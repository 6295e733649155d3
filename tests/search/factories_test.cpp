// Each factory's recipe, by known answers, and the deployments for which no salt could be trusted.
#include "search/factories.h"

#include "keccak/reference.h"
#include "pow/reference.h"
#include "search/safe.h"
#include "tests/support/search_queries.h"
#include "tests/support/vectors.h"

namespace ccminer::test {
namespace {

// Made-up inputs. The addresses that go with them are those that the real contracts gave on anvil.
const std::string kCaller(40, '3');
const std::string kAnyone(40, '0');
const std::string kStranger(40, '4');
const std::string kOwnFactory = std::string(32, '0') + "deadbeef";
const std::string kCreate2WithCode = "create2 --init-code 0x61c0de6000526002601ef3";
const std::string kCreateX = "0xba5Ed099633D3B313e4D5F7bdc1305d3c28ba5Ed";

std::string salt_option(const std::string& start = kCaller, std::string_view flag = "00") {
    return formatted(" --salt {}{}0102030405060708090a0b", start, flag);
}

TEST(Factories, GiveTheirKnownAnswersByNameAndByAddress) {
    for (const Factory& factory : factories()) {
        SCOPED_TRACE(factory.name);
        if (factory.commands.first() == SearchKind::safe) {
            EXPECT_EQ(address_of("safe --owner " + kCaller + salt_option()), factory.known_answer);
            continue;
        }
        const std::string line =
            (factory.commands.first() == SearchKind::create2 ? kCreate2WithCode : "create3") + " --caller " +
            kCaller + salt_option();
        const std::string name = formatted(" --factory {}", factory.name);
        const std::string deployer =
            " --deployer " + (factory.addresses.empty() ? kOwnFactory : to_hex(factory.addresses[0]));
        EXPECT_EQ(address_of(line + name + deployer), factory.known_answer);
        if (factory.addresses.empty()) continue;
        EXPECT_EQ(address_of(line + name), factory.known_answer);
        EXPECT_EQ(address_of(line + deployer), factory.known_answer);
    }
}

TEST(Factories, CreateXGuardsASaltAsTheRealOneDoes) {
    const std::tuple<std::string, std::string_view, std::string_view> cases[] = {
        {kCaller, "00", "0xAEff176aDD1A1ed1e0239f756Bb6b3878fD1082F"},
        {kCaller, "01", "0xee58029E2BFe69cBc39DfCf17F3e2F889d6c1198"},
        {kAnyone, "00", "0x690b81ab59c8A5b7289048b6A467a4355B639De1"},
        {kAnyone, "01", "0x437Cc8A62ab9b60BdbF1E41313740bD09F731ECb"},
        {kStranger, "00", "0x09637829606cb15a8A6f6dBFE2248F2dB38c8891"},
        {kStranger, "01", "0x19f4DA9d6332Af65f6CCBc9f3e5CF75292C7744D"},
        {kStranger, "02", "0xaCD0167745B7A6CA26F5EbBbC5cC05B1040f9AA2"},
    };
    for (const auto& [start, flag, address] : cases)
        EXPECT_EQ(
            address_of("create3 --createx --chain-id 0x2105 --caller " + kCaller + salt_option(start, flag)),
            address);
    EXPECT_EQ(address_of("create3 --createx" + salt_option(kAnyone)), std::get<2>(cases[2]));
    EXPECT_EQ(address_of("create3 --createx" + salt_option(kStranger, "02")), std::get<2>(cases[6]));
}

TEST(Factories, ASearchKeepsTheStartThatTheFactoryReads) {
    const std::tuple<std::string, std::string, std::size_t> cases[] = {
        {kCreate2WithCode, "", 1},
        {kCreate2WithCode + " --caller " + kCaller, kCaller, 1},
        {kCreate2WithCode + " --factory immutable", kAnyone, 1},
        {kCreate2WithCode + " --createx", kAnyone + "00", 2},
        {"create3 --createx --chain-id 1 --caller " + kAnyone, kAnyone + "01", 3},
        {"create3 --deployer " + kCreateX + " --caller " + kCaller, kCaller + "00", 3},
        {"create3 --factory zefram --caller " + kCaller, "", 3},
        {"safe --chain-id 1 --owner " + kCaller, "", 2},
    };
    for (const auto& [line, start, hashes] : cases) {
        const Puzzle puzzle = read_puzzle(query_of(line));
        const Message message = puzzle.space(1).message_at(0);
        const std::string salt = to_hex(puzzle.salt->of(message.bytes()));
        EXPECT_TRUE(salt.starts_with(start)) << line;
        EXPECT_EQ(2 * puzzle.field.size, salt.size() - start.size()) << line;
        EXPECT_EQ(1 + puzzle.chain.size(), hashes) << line;
        EXPECT_EQ(address_of(line + " --salt " + salt),
                  eip55_text(address_in(reference_hash(puzzle.pow, message))));
    }
}

TEST(Factories, RefuseWhatWouldGiveAnotherAddress) {
    const std::string zefram = "0x9fBB3DF7C40Da2e5A0dE984fFE2CCB7C47cd0ABf";
    const std::string caller = " --caller " + kCaller;
    const std::pair<std::string, std::string_view> cases[] = {
        {"create3", "--deployer ADDRESS, or --createx"},
        {"create3 --deployer 0x4e59b44847b379578588920cA78FbF26c0B4956C", "only with CREATE2"},
        {"create3 --factory zephram", "expected one of plain, immutable, createx, zefram"},
        {"create3 --deployer " + zefram, "--caller ADDRESS"},
        {"create3 --factory lifi --caller " + kAnyone, "--caller ADDRESS"},
        {"create3 --factory sender-padded" + caller, "give --deployer"},
        {"create3 --factory immutable", "ccminer create2"},
        {kCreate2WithCode + " --deployer " + zefram + caller, "ccminer create3"},
        {kCreate2WithCode + " --deployer 0x4e1DCf7AD4e460CfD30791CCC4F9c8a4f820ec67", "ccminer safe"},
        {kCreate2WithCode + " --factory plain --deployer " + kCreateX, "leave out --factory"},
        {kCreate2WithCode + " --createx --deployer " + kOwnFactory, "--factory createx"},
        {kCreate2WithCode + " --createx --factory plain", "leave out --factory"},
        {kCreate2WithCode + " --createx --caller " + kCreateX, "never its own sender"},
        {kCreate2WithCode + " --chain-id 1", "leave out --chain-id"},
        {"create3 --createx", "anyone can put any code at its address"},
        {"create3 --createx --chain-id 1", "--caller 0x0000000000000000000000000000000000000000"},
        {"create3 --factory zefram --proxy-code-hash " + std::string(64, 'a') + caller, "has another proxy"},
        {"create3 --createx" + caller + salt_option(kCaller, "02"), "CreateX reverts"},
        {"create3 --createx" + salt_option(kAnyone, "02"), "CreateX reverts"},
        {"create3 --createx" + salt_option(kAnyone, "01"), "give --chain-id"},
        {"create3 --createx" + salt_option(), "give the sender with --caller"},
        {kCreate2WithCode + caller + salt_option(kStranger), "correct --caller"},
        {kCreate2WithCode + " --factory immutable" + salt_option(), "0age's factory reverts"},
    };
    for (const auto& [line, remedy] : cases) EXPECT_TRUE(contains(puzzle_refusal(line), remedy)) << line;
}

TEST(Safes, HaveTheCallDataThatCastEncodes) {
    const std::string line = "safe --owner " + kCaller + salt_option();
    const Puzzle puzzle = read_puzzle(query_of(line));
    const Bytes call_data = safe_call_data(*puzzle.deployment, puzzle.salt->of(puzzle.message));
    EXPECT_EQ(to_hex(keccak256(call_data)),
              "b565d8c7cf8a090544d4d944a9610e1856ccd84ab68e11c0519d8ca14ac6c183");
    EXPECT_EQ(address_of(line + " --chain-id 8453"), "0xac22C07fd098c6e05177829f522d90D15C080058");
    EXPECT_EQ(
        address_of("safe --initializer " + to_hex(puzzle.deployment->safe->initializer) + salt_option()),
        address_of(line));
}

TEST(Safes, ThatWouldRevertAreRefused) {
    const std::string two = formatted("safe --owner {}, {}", kCaller, kStranger);
    const std::string setup =
        to_hex(read_puzzle(query_of(two + " --threshold 2")).deployment->safe->initializer);
    const std::pair<std::string, std::string_view> cases[] = {
        {"safe", "either --owner and --threshold, or --initializer"},
        {two + " --initializer " + setup, "either --owner"},
        {two, "--threshold N"},
        {two + " --threshold 3", "the number of owners, which is 2"},
        {two + " --threshold 0", "make it from 1"},
        {two + " --threshold 1 --owner " + kCaller, "is there twice"},
        {"safe --owner " + kAnyone, "refuses 0x0000"},
        {formatted("safe --owner {:040}", 1), "refuses 0x0000"},
        {"safe --owner alice.eth", "ENS name"},
        {two + " --threshold 1 --safe-version 1.4", "1.3.0, 1.4.1, 1.5.0"},
        {two + " --threshold 1 --safe-version 1.3.0 --chain-id 1", "binds no salt to a chain"},
        {"safe --initializer 0x", "no call of setup()"},
        {"safe --initializer " + setup.substr(8), "no call of setup()"},
        {"safe --initializer 1688f0b9" + setup, "the call of the factory"},
        {"safe --initializer " + setup.substr(0, setup.size() - 64), "cut short"},
        {"safe --initializer " + replace_all(setup, kStranger, kCaller), "is there twice"},
    };
    for (const auto& [line, remedy] : cases) EXPECT_TRUE(contains(puzzle_refusal(line), remedy)) << line;
}

TEST(PublishedSalts, GiveTheirAddresses) {
    const std::optional<json::Value> file = load_vector_file("salts.json");
    if (!file) GTEST_SKIP() << kNoVectors;
    int checked = 0;
    const auto check = [&](const json::Value& vector, const std::string& line, std::string_view keys) {
        std::string options;
        for (const std::string_view key : split(keys, ' '))
            options += formatted(" --{} {}", key, *vector[key].as_string());
        EXPECT_EQ(to_lower(address_of(line + options)), to_lower(*vector["address"].as_string()))
            << line << options;
        ++checked;
    };
    for (const json::Value& vector : (*file)["sender_packed"].items())
        check(vector, "create3 --factory zefram", "deployer caller salt");
    for (const json::Value& vector : (*file)["clone"].items())
        check(vector, formatted("create2 --clone {}", *vector["implementation"].as_string()),
              "deployer salt");
    for (const json::Value& vector : (*file)["safe"].items()) {
        std::string line = "safe --threshold " + vector["threshold"].dump();
        for (const json::Value& owner : vector["owners"].items())
            line += formatted(" --owner {}", *owner.as_string());
        check(vector, line, "salt");
        check(vector, "safe", "initializer salt");
    }
    EXPECT_GE(checked, 7);
    for (const auto& [name, bits] : (*file)["hook_flags"].members()) {
        EXPECT_EQ(
            read_goal(query_of("create2 --hook-flags " + name)).condition,
            read_goal(query_of(formatted("create2 --mask 3fff --value {}", *bits.as_string()))).condition);
    }
}

}  // namespace
}  // namespace ccminer::test
