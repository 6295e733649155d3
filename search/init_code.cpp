#include "search/init_code.h"

#include "util/error.h"
#include "util/format.h"
#include "util/json.h"
#include "util/pasted_hex.h"
#include "util/text.h"

namespace ccminer {
namespace {

struct CompiledContract {
    std::string name;
    std::string code;
    json::Value abi;
};

/// The creation code, wherever the compiler puts it; never the deployed code, which lies beside it.
std::optional<std::string> creation_code(const json::Value& contract) {
    for (const json::Value& place : {contract["bytecode"], contract["evm"]["bytecode"],
                                     contract["data"]["bytecode"], contract["bin"], contract["object"]}) {
        const json::Value code = place.is_object() ? place["object"] : place;
        if (code.as_string()) return std::string(*code.as_string());
    }
    return std::nullopt;
}

/// A compiler's whole output holds its contracts under "contracts", by name or by file and then name.
void collect_contracts(const std::string& name, const json::Value& value,
                       std::vector<CompiledContract>& found) {
    if (const std::optional<std::string> code = creation_code(value)) {
        found.push_back({printable(name, 60), *code, value["abi"]});
        return;
    }
    for (const json::Member& member : value.members()) collect_contracts(member.key, member.value, found);
}

CompiledContract only_contract_in(std::string_view text) {
    json::Value artifact;
    try {
        artifact = json::parse(text, {.max_depth = 1024});  // An artifact may hold the source's syntax tree.
    } catch (const json::ParseError& error) {
        throw UsageError(formatted("the artifact is not valid JSON ({}, in line {}); compile it again",
                                   error.what(), error.line));
    }
    std::vector<CompiledContract> contracts;
    collect_contracts("", creation_code(artifact) ? artifact : artifact["contracts"], contracts);
    if (contracts.empty()) {
        throw UsageError(
            "the JSON has no \"bytecode\"; give the compiler's artifact of the contract, or hex");
    }
    const auto is_abstract = [](const CompiledContract& one) { return one.code.empty() || one.code == "0x"; };
    if (!std::ranges::all_of(contracts, is_abstract)) std::erase_if(contracts, is_abstract);
    if (contracts.size() > 1) {
        throw UsageError(formatted("the JSON has {} contracts, such as {} and {}; give one's artifact or hex",
                                   contracts.size(), contracts[0].name, contracts[1].name));
    }
    return contracts.front();
}

bool constructor_takes_arguments(const json::Value& abi) {
    return std::ranges::any_of(abi.items(), [](const json::Value& entry) {
        return entry["type"].as_string() == "constructor" && entry["inputs"].size() > 0;
    });
}

Bytes read_linked_code(std::string_view hex) {
    if (hex.find("__") != std::string_view::npos) {
        throw UsageError("the code has placeholders for libraries; link it with their addresses first");
    }
    Bytes code = read_hex(hex);
    if (code.empty())
        throw UsageError("there is no code; an interface or abstract contract cannot be deployed");
    return code;
}

Bytes read_creation_code(std::string_view text, bool has_arguments) {
    if (text.starts_with("\ufeff")) text.remove_prefix(3);
    // EIP-1014 allows empty code, but an empty text is more likely a shell variable that was never set.
    if (trim(text) == "0x") return {};
    if (trim(text).empty()) throw UsageError("it is empty; give the code, or 0x for none at all");
    if (!trim(text).starts_with('{')) return read_linked_code(text);

    const CompiledContract contract = only_contract_in(text);
    // The arguments are part of the init code, so a salt that was found without them would be worthless.
    if (constructor_takes_arguments(contract.abi) && !has_arguments) {
        throw UsageError(
            "the constructor takes arguments, which change the address and are not in the artifact; "
            "give them ABI-encoded, with --constructor-args HEX");
    }
    return read_linked_code(contract.code);
}

}  // namespace

Bytes read_init_code(std::string_view text, ByteView arguments) {
    Bytes code = read_creation_code(text, !arguments.empty());
    code.insert(code.end(), arguments.begin(), arguments.end());
    return code;
}

}  // namespace ccminer
