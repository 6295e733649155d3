#include "search/artifact.h"

#include <fnmatch.h>

#include <algorithm>

#include "util/error.h"
#include "util/format.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Each path is the keys that lead to a value, with spaces between them. A * is any text.
struct ArtifactLayout {
    std::string_view contract;       ///< from the top of the file
    std::string_view creation_code;  ///< from the contract, beside whose "abi" it stands
};

/// The deployed code lies close to each of these places, so nothing is looked for anywhere else.
constexpr ArtifactLayout kArtifactLayouts[] = {
    {"", "bytecode object"},                             // Foundry
    {"", "bytecode"},                                    // Hardhat, Truffle and Brownie
    {"", "data bytecode object"},                        // Remix
    {"", "deploymentBytecode bytecode"},                 // Ape's contract type
    {"contractTypes *", "deploymentBytecode bytecode"},  // Ape's manifest
    {"contracts * *", "evm bytecode object"},            // the standard JSON of solc and Vyper
    {"output contracts * *", "evm bytecode object"},     // a build-info file, which holds the same
    {"", "evm bytecode object"},                         // one contract out of it
    {"", "object"},                                      // and that contract's "bytecode" alone
    {"contracts *", "bin"},                              // solc --combined-json
    {"", "bin"},                                         // one contract out of it
    {"contracts *", "bytecode"},                         // hardhat-deploy's export
    {"*.vy", "bytecode"},                                // vyper -f combined_json
};

/// Only the compilers for ZKsync's virtual machine, and their descendants, write these.
constexpr std::string_view kZkSyncKeys[] = {"factoryDeps", "factoryDependencies", "factory-deps",
                                            "factory_deps", "zk_version"};

/// Returns all values at the end of the path, each with its last key.
std::vector<json::Member> values_at(const json::Value& top, std::string_view path) {
    std::vector<json::Member> reached = {{"", top}};
    if (path.empty()) return reached;
    for (const std::string_view pattern : split(path, ' ')) {
        std::vector<json::Member> next;
        for (const json::Member& parent : reached) {
            std::ranges::copy_if(parent.value.members(), std::back_inserter(next),
                                 [&](const json::Member& one) {
                                     return fnmatch(std::string(pattern).c_str(), one.key.c_str(), 0) == 0;
                                 });
        }
        reached = std::move(next);
    }
    return reached;
}

json::Value parse_artifact_json(std::string_view text) {
    try {
        return json::parse(text, {.max_depth = 1024});  // An artifact may hold the source's syntax tree.
    } catch (const json::ParseError& error) {
        throw UsageError(formatted("the artifact is not valid JSON ({}, in line {}); compile it again",
                                   error.what(), error.line));
    }
}

void check_virtual_machine(const json::Value& object) {
    const bool has_key =
        std::ranges::any_of(kZkSyncKeys, [&](std::string_view key) { return object.contains(key); });
    if (has_key || object["_format"].as_string().value_or("").starts_with("hh-zk")) refuse_zksync_code();
}

/// solc writes its metadata, and before 0.8 its ABI, as JSON inside a string.
json::Value unquoted(const json::Value& value) {
    return value.as_string() ? parse_artifact_json(*value.as_string()) : value;
}

json::Value abi_of(const json::Value& contract) {
    if (contract.contains("abi") || contract["metadata"] == "") return unquoted(contract["abi"]);
    return unquoted(contract["metadata"])["output"]["abi"];
}

std::vector<CompiledContract> contracts_in(const json::Value& artifact, const ArtifactLayout& layout) {
    std::vector<CompiledContract> contracts;
    for (const auto& [name, contract] : values_at(artifact, layout.contract)) {
        // The object of the deployed code has the same keys as that of the creation code, and this one more.
        if (contract.contains("immutableReferences")) continue;
        for (const json::Member& code : values_at(contract, layout.creation_code)) {
            if (!code.value.as_string()) continue;
            check_virtual_machine(contract);
            contracts.push_back(
                {printable(name, 60), std::string(*code.value.as_string()), abi_of(contract)});
        }
    }
    return contracts;
}

bool is_abstract(const CompiledContract& contract) {
    return contract.creation_code.empty() || contract.creation_code == "0x";
}

}  // namespace

CompiledContract read_artifact(std::string_view text) {
    const json::Value artifact = parse_artifact_json(text);
    check_virtual_machine(artifact);
    for (const ArtifactLayout& layout : kArtifactLayouts) {
        std::vector<CompiledContract> contracts = contracts_in(artifact, layout);
        if (contracts.empty()) continue;
        std::erase_if(contracts, is_abstract);
        if (contracts.size() == 1) return contracts.front();
        if (contracts.empty())
            throw UsageError("there is no code; an interface or abstract contract cannot be deployed");
        throw UsageError(formatted("the JSON has {} contracts, such as {} and {}; give one's artifact or hex",
                                   contracts.size(), contracts[0].name, contracts[1].name));
    }
    throw UsageError(
        "the JSON has no \"bytecode\", which is the creation code; the deployed code will not do. Give the "
        "compiler's whole artifact of the contract, or hex");
}

void refuse_zksync_code() {
    throw UsageError(
        "this was compiled for ZKsync's virtual machine, which derives addresses by another formula, so no "
        "salt from here would work there; for an EVM chain, compile with solc or vyper");
}

}  // namespace ccminer
