#include <set>
#include <thread>

#include "keccak/reference.h"
#include "tests/lib/contexts.h"

namespace ccminer::test {
namespace {

using OwnedSearch = std::unique_ptr<ccminer_search, decltype(&ccminer_search_destroy)>;

class LibrarySearch : public OnDevice {
protected:
    OwnedSearch create(const char* command, const std::vector<ccminer_option>& options) {
        ccminer_search* search = nullptr;
        status_ = ccminer_search_create(context(), command, options.data(), options.size(), &search);
        return {search, &ccminer_search_destroy};
    }

    const ccminer_result* next(const OwnedSearch& search) {
        const ccminer_result* result = nullptr;
        status_ = ccminer_search_next(context(), search.get(), &result);
        return result;
    }

    OwnedSearch create_endless(const char* seconds) {
        return create("search", {{"message", "c0ffee0000000000000000"},
                                 {"nonce-bytes", "3:8"},
                                 {"zero-bits", "200"},
                                 {"time-limit", seconds}});
    }

    ccminer_status status_ = CCMINER_OK;
};

TEST_P(LibrarySearch, GivesEveryResultOnceThoughItIsCancelledOnTheWay) {
    std::multiset<Bytes> expected;
    Bytes message{0xc0, 0, 0, 0xee};
    for (unsigned nonce = 0; nonce < 1 << 16; ++nonce) {
        message[1] = static_cast<std::uint8_t>(nonce);
        message[2] = static_cast<std::uint8_t>(nonce >> 8);
        if (keccak256(message)[0] == 0) expected.insert(message);
    }

    const OwnedSearch search =
        create("search", {{"message", "0xc00000ee"}, {"nonce-bytes", "1:2"}, {"zero-bits", "8"}});
    std::multiset<Bytes> found;
    while (const ccminer_result* result = next(search)) {
        message.assign(result->message, result->message + result->message_size);
        found.insert(message);
        EXPECT_EQ(to_hex(ByteView(result->digest, 32)), to_hex(keccak256(message)));
        EXPECT_EQ(Bytes(result->nonce, result->nonce + result->nonce_size), (Bytes{message[1], message[2]}));
        EXPECT_TRUE(result->salt == nullptr && result->address == nullptr);

        ccminer_cancel(context());
        EXPECT_EQ(next(search), nullptr);
        EXPECT_EQ(status_, CCMINER_CANCELLED);
        ccminer_resume(context());
    }
    EXPECT_EQ(status_, CCMINER_OK) << error();
    EXPECT_EQ(found, expected);
    EXPECT_EQ(ccminer_search_hashes(search.get()), 1U << 16);
}

TEST_P(LibrarySearch, SwitchesToANewChallengeWhenAnotherThreadCancels) {
    const OwnedSearch stale = create_endless("1000");
    const std::jthread other([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        ccminer_cancel(context());
    });
    EXPECT_EQ(next(stale), nullptr);
    EXPECT_EQ(status_, CCMINER_CANCELLED);
    ccminer_resume(context());

    const OwnedSearch fresh = create("create2", {{"init-code", "00"}, {"ends-with", "123"}});
    const ccminer_result* result = next(fresh);
    ASSERT_NE(result, nullptr) << error();
    EXPECT_TRUE(std::string_view(result->address).ends_with("123"));
}

TEST_P(LibrarySearch, EndsAtItsTimeLimit) {
    const OwnedSearch search = create_endless("0.05");
    EXPECT_EQ(next(search), nullptr);
    EXPECT_EQ(status_, CCMINER_OK) << error();
    EXPECT_STREQ(ccminer_search_ending(search.get()), "the time limit ran out");
    const std::uint64_t hashes = ccminer_search_hashes(search.get());
    EXPECT_EQ(next(search), nullptr);
    EXPECT_EQ(ccminer_search_hashes(search.get()), hashes);
}

TEST_P(LibrarySearch, GivesTheSameResultsWhenItPausesBetweenThem) {
    const OwnedSearch endless = create_endless("1000");
    const ccminer_result* result = nullptr;
    EXPECT_EQ(ccminer_search_next_within(context(), endless.get(), 0.01, &result), CCMINER_OK) << error();
    EXPECT_EQ(result, nullptr);
    EXPECT_EQ(ccminer_search_ending(endless.get()), nullptr);
    EXPECT_EQ(ccminer_search_next_within(context(), endless.get(), 0, &result), CCMINER_INVALID_ARGUMENT);

    const std::vector<ccminer_option> options{{"init-code", "00"}, {"zero-bits", "16"}, {"seed", "1"}};
    const OwnedSearch whole = create("create2", options);
    const OwnedSearch paused = create("create2", options);
    for (int found = 0; found < 4;) {
        ASSERT_EQ(ccminer_search_next_within(context(), paused.get(), 0.001, &result), CCMINER_OK) << error();
        if (result == nullptr) continue;
        EXPECT_STREQ(result->address, next(whole)->address);
        ++found;
    }
}

TEST_P(LibrarySearch, GivesTheAddressOfASalt) {
    const std::string salt = std::string(56, '0') + "cafebabe";  // EIP-1014's example 4
    const OwnedSearch search = create("create2", {{"deployer", "0x00000000000000000000000000000000deadbeef"},
                                                  {"init-code", "0xdeadbeef"},
                                                  {"salt", salt.c_str()}});
    const ccminer_result* result = next(search);
    ASSERT_NE(result, nullptr) << error();
    EXPECT_STREQ(result->address, "0x60f3f640a8508fC6a86d45DF051962668E1e8AC7");
    EXPECT_EQ(to_hex(ByteView(result->salt, 32)), salt);
    EXPECT_EQ(next(search), nullptr);
}

TEST_P(LibrarySearch, SaysWhatASaltIsFor) {
    const std::string first(40, '3');
    const std::string second(40, '4');
    const OwnedSearch search = create("safe", {{"owner", first.c_str()},
                                               {"owner", second.c_str()},
                                               {"threshold", "2"},
                                               {"chain-id", "10"},
                                               {"ends-with", "1,2"},
                                               {"best", "leading-zeros"}});
    EXPECT_EQ(ccminer_search_ending(search.get()), nullptr);
    const ccminer_result* result = next(search);
    ASSERT_NE(result, nullptr) << error();
    EXPECT_STREQ(result->factory, "safe");
    EXPECT_STREQ(result->deployer, "0x4e1DCf7AD4e460CfD30791CCC4F9c8a4f820ec67");
    EXPECT_EQ(to_hex(ByteView(result->init_code_hash, 4)), "76733d70");
    EXPECT_EQ(std::tuple(result->caller, *result->chain_id), std::tuple(nullptr, 10U));
    EXPECT_EQ(result->score, std::string_view(result->address + 2).find_first_not_of('0'));
    const std::string call_data = to_hex(ByteView(result->call_data, result->call_data_size));
    EXPECT_TRUE(call_data.starts_with("ec9e80bb") && call_data.find(second) != call_data.npos);
}

TEST_P(LibrarySearch, NamesWhatIsWrongWithItsOptions) {
    const auto expect_refused = [&](const char* command, const std::vector<ccminer_option>& options,
                                    std::string_view words) {
        EXPECT_EQ(create(command, options), nullptr);
        EXPECT_EQ(status_, CCMINER_INVALID_ARGUMENT);
        EXPECT_NE(error().find(words), std::string::npos) << error();
    };
    expect_refused("create", {}, "use search, create2, create3 or safe");
    expect_refused("create3", {{"init-code", "00"}},
                   "no option 'init-code'; its options are factory, deployer");
    expect_refused("create3", {{"createx", "no"}}, "takes no value");
    expect_refused("create3", {{"deployer", nullptr}}, "needs a value");
    expect_refused("create3", {{"seed", "1"}, {"seed", "2"}}, "twice");
    expect_refused("create2", {{"init-code", "00"}, {"time-limit", "0"}}, "--time-limit");
    expect_refused("create3", {{"count", "2"}}, "one result each time that you ask");
    expect_refused("create3", {{"deployer", "0xba5Ed099633D3B313e4D5F7bdc1305d3c28ba5Ed"}}, "--caller");
    expect_refused("create2", {{"init-code", "00"}}, "say what to look for");
    expect_refused("create3", {{nullptr, nullptr}}, "`name`");
    EXPECT_EQ(next({nullptr, &ccminer_search_destroy}), nullptr);
    EXPECT_EQ(status_, CCMINER_INVALID_ARGUMENT);
}

INSTANTIATE_TEST_SUITE_P(On, LibrarySearch, testing::Values("cpu", "gpu"), device_name);

}  // namespace
}  // namespace ccminer::test
