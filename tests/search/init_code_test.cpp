// Creation code from hex and from artifacts, and constructor arguments against their ABI.
#include "search/init_code.h"

#include "tests/support/search_queries.h"

namespace ccminer::test {
namespace {

std::string code_refusal(std::string_view text) {
    return thrown_text<UsageError>([&] { return read_creation_code(text); });
}

/// `inputs` is the JSON of the constructor's parameters.
CreationCode code_taking(std::string_view inputs) {
    return read_creation_code(
        formatted(R"({{"abi": [{{"type": "constructor", "inputs": [{}]}}], "bytecode": "0xc0de"}})", inputs));
}

/// Each word is padded in front, or behind if it ends with a dot.
std::string abi_words(std::string_view words) {
    std::string hex;
    for (const std::string_view word : split(words, ' '))
        hex += word.ends_with('.') ? formatted("{:0<64}", word.substr(0, word.size() - 1))
                                   : formatted("{:0>64}", word);
    return hex;
}

TEST(CreationCode, IsReadFromHexOrFromAnyLayoutOfArtifact) {
    for (
        const std::string_view text : {
            "0x6001c0de",
            "\ufeff6001\r\nC0DE\r\n",
            "\"0x6001c0de\"\n",
            R"({"abi": [], "bytecode": {"object": "0x6001c0de"}, "deployedBytecode": {"object": "0xc0de"}})",
            R"({"deployedBytecode": "0xc0de", "bytecode": "0x6001c0de"})",
            R"({"data": {"deployedBytecode": {"object": "c0de"}, "bytecode": {"object": "6001c0de"}}})",
            R"({"runtimeBytecode": {"bytecode": "0xc0de"}, "deploymentBytecode": {"bytecode": "0x6001c0de"}})",
            R"({"contractTypes": {"A": {"deploymentBytecode": {"bytecode": "0x6001c0de"}}}})",
            R"({"contracts": {"a.sol:I": {"bin": ""}, "a.sol:A": {"bin-runtime": "c0de", "bin": "6001c0de"}}})",
            R"({"contracts": {"src/a b.sol": {"A": {"evm": {"bytecode": {"object": "6001c0de"}}}}}})",
            R"({"output": {"contracts": {"a.sol": {"A": {"evm": {"bytecode": {"object": "6001c0de"}}}}}}})",
            R"({"src/A.vy": {"bytecode_runtime": "0xc0de", "bytecode": "0x6001c0de"}, "version": "0.4.3"})",
            R"({"linkReferences": {}, "object": "6001c0de"})",
        }) {
        EXPECT_EQ(to_hex(read_creation_code(text).bytes), "6001c0de") << text;
    }
    EXPECT_EQ(read_creation_code("0x").bytes, Bytes());
    // The shortest creation code that solc writes, with the start of its deployed code.
    EXPECT_EQ(read_creation_code("6080604052603e80600f5f395ff3fe608060405260043610").bytes.size(), 24U);
}

TEST(CreationCode, ThatWouldGiveAWorthlessSaltIsRefused) {
    const std::pair<std::string, std::string_view> cases[] = {
        {"", "it is empty"},
        {"0x6001c0d", "odd"},
        {"0x6001...c0de", "cut short"},
        {"out/Token.sol/Token.json", "put @ before it"},
        {"token.hex", "put @ before it"},
        {R"([{"type": "constructor"}])", "an ABI without code"},
        {R"({"bytecode": "0x73__$0123$__00"})", "link it"},
        {R"({"bytecode": "0x"})", "abstract contract"},
        {R"({"abi": []})", "no \"bytecode\""},
        {R"({"contracts": {"A": {"bin": "00"}, "B": {"bin": "01"}}})", "2 contracts"},
        {R"({"bytecode": "0x60)", "not valid JSON"},
        {R"({"deployedBytecode": {"object": "0xc0de"}})", "the deployed code will not do"},
        {R"({"runtimeBytecode": {"bytecode": "0xc0de"}})", "the deployed code will not do"},
        {R"({"object": "0xc0de", "immutableReferences": {}})", "the deployed code will not do"},
        {R"({"contracts": {"a": {"A": {"evm": {"deployedBytecode": {"object": "c0de"}}}}}})", "will not do"},
        {"0x608060405234801561000f575f5ffd5b5060043610610029575f3560e01c", "a contract's deployed code"},
        {R"({"_format": "hh-zksolc-artifact-1", "bytecode": "0xc0de"})", "ZKsync"},
        {R"({"bytecode": {"object": "c0de"}, "factoryDependencies": {}})", "ZKsync"},
        {R"({"contracts": {"a.sol:A": {"bin": "c0de", "factory-deps": {}}}})", "ZKsync"},
        {abi_words("0000008003000039. 1 2"), "ZKsync"},
        {R"j({"bytecode": "00", "abi": ["constructor(address owner)"]})j", "human-readable"},
        {R"j({"bytecode": "00", "abi": [{"type": "constructor", "inputs": [{"type": "$(id)"}]}]})j",
         "unknown type"},
    };
    for (const auto& [text, remedy] : cases) EXPECT_TRUE(contains(code_refusal(text), remedy)) << text;
}

TEST(ConstructorArguments, AreKnownFromTheMetadataIfThereIsNoAbi) {
    const std::string metadata =
        R"({"output": {"abi": [{"type": "constructor", "inputs": [{"type": "bool"}]}]}})";
    const CreationCode code =
        read_creation_code(json::object({{"bin", "c0de"}, {"metadata", metadata}}).dump());
    EXPECT_TRUE(
        contains(thrown_text<UsageError>([&] { return init_code_of(code, ""); }), "constructor(bool)"));
}

// The right encodings are those of cast abi-encode.
TEST(ConstructorArguments, MustBeTheEncodingOfTheAbisTypes) {
    struct Case {
        std::string_view inputs;
        std::string_view signature;
        std::string right;
        std::vector<std::string> wrong;
    };
    const std::string address(40, '1');
    const std::string minus_two = std::string(63, 'f') + 'e';
    const Case cases[] = {
        {R"({"type": "address"}, {"type": "uint8"})",
         "(address,uint8)",
         abi_words(address + " 5"),
         {"", address, address + "05", abi_words(address), abi_words(address + " 5 0"),
          abi_words(address + ". 5"), abi_words(address + " 100"), "12345678" + abi_words(address + " 5"),
          "Token", address + " 5"}},
        {R"({"type": "bool"}, {"type": "int16"}, {"type": "bytes4"})",
         "(bool,int16,bytes4)",
         abi_words("1 " + minus_two + " c0dec0de."),
         {abi_words("2 1 c0dec0de."), abi_words("1 fffe c0dec0de."), abi_words("1 1 c0dec0de")}},
        {R"({"type": "string"}, {"type": "bytes"})",
         "(string,bytes)",
         abi_words("40 80 3 544b4e. 0"),
         {abi_words("544b4e. 0"), abi_words("40 80 3 544b4e."), abi_words("40 80 3 544b4e 0"),
          abi_words("40 40 3 544b4e."), abi_words("20 40 80 3 544b4e. 0"),
          abi_words("40 80 ffffffff 544b4e. 0")}},
        {R"({"type": "uint256[2]"}, {"type": "address[][]"})",
         "(uint256[2],address[][])",
         abi_words("1 2 60 2 40 80 1 " + address + " 0"),
         {abi_words("1 2 60 2 40 80 1 " + address), abi_words("1 2 60 ffffffff 40 80 1 " + address + " 0")}},
        {R"({"type": "tuple[2]", "components": [{"type": "uint8"}, {"type": "string"}]})",
         "((uint8,string)[2])",
         abi_words("20 40 c0 1 40 1 61. 2 40 0"),
         {abi_words("40 c0 1 40 1 61. 2 40 0"), abi_words("20 40 c0 100 40 1 61. 2 40 0")}},
    };
    for (const Case& one : cases) {
        const CreationCode code = code_taking(one.inputs);
        EXPECT_EQ(to_hex(init_code_of(code, one.right)), "c0de" + one.right);
        for (const std::string& wrong : one.wrong) {
            EXPECT_TRUE(contains(thrown_text<UsageError>([&] { return init_code_of(code, wrong); }),
                                 formatted("cast abi-encode 'constructor{}'", one.signature)))
                << wrong;
        }
    }
}

TEST(ConstructorArguments, AreCheckedAsFarAsTheAbiIsKnown) {
    const auto refusal = [](std::string_view artifact, const std::string& arguments) {
        return thrown_text<UsageError>([&] { return init_code_of(read_creation_code(artifact), arguments); });
    };
    EXPECT_TRUE(
        contains(refusal(R"({"abi": [], "bytecode": "c0de"})", abi_words("1")), "takes no arguments"));
    EXPECT_TRUE(contains(
        refusal(
            R"({"bin": "c0de", "abi": "[{\"type\": \"constructor\", \"inputs\": [{\"type\": \"bool\"}]}]"})",
            ""),
        "the constructor takes arguments"));
    EXPECT_TRUE(contains(refusal("c0de", std::string(40, '1')), "not ABI-encoded"));
    EXPECT_EQ(to_hex(init_code_of(read_creation_code("c0de"), abi_words("1"))), "c0de" + abi_words("1"));
}

}  // namespace
}  // namespace ccminer::test
