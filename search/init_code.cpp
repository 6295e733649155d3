#include "search/init_code.h"

#include <unistd.h>

#include <algorithm>

#include "search/artifact.h"
#include "util/error.h"
#include "util/format.h"
#include "util/pasted_hex.h"
#include "util/text.h"

namespace ccminer {
namespace {

/// Solidity's deployed code starts by asking whether the call has four bytes for a selector. Its creation
/// code never asks, and copies the deployed code before any of that code appears.
bool is_deployed_solidity(ByteView code) {
    constexpr std::uint8_t kPush1 = 0x60;
    constexpr auto kSelectorCheck = hex_constant("0x60043610");  // PUSH1 4, CALLDATASIZE, LT
    constexpr std::uint8_t kCodeCopy = 0x39;
    const ByteView opening = code.first(std::min<std::size_t>(code.size(), 32));
    const auto copy = std::ranges::find(opening, kCodeCopy);
    return code[0] == kPush1 &&
           std::search(opening.begin(), copy, kSelectorCheck.begin(), kSelectorCheck.end()) != copy;
}

/// ZKsync's code is an odd number of words, and starts with a small number. The EVM would stop at once on it.
bool is_zksync_code(ByteView code) {
    return code.size() % (2 * kAbiWordSize) == kAbiWordSize && code[0] == 0 && code[2] == 0 &&
           std::ranges::count(code.first(8), 0) < 8;
}

Bytes read_linked_code(std::string_view hex) {
    if (hex.find("__") != std::string_view::npos) {
        throw UsageError("the code has placeholders for libraries; link it with their addresses first");
    }
    Bytes code = read_hex(hex);
    if (code.empty()) throw UsageError("it is empty; give the code, or 0x for none at all");
    if (is_zksync_code(code)) refuse_zksync_code();
    if (is_deployed_solidity(code)) {
        throw UsageError(
            "this is a contract's deployed code, which cannot be deployed again; give its creation code, "
            "which compilers call \"bytecode\"");
    }
    return code;
}

/// A whole file's text has line breaks, and hex that was cut short has dots in a row.
bool looks_like_file_name(std::string_view text) {
    const auto has = [&](std::string_view part) { return text.find(part) != text.npos; };
    if (has("\n") || text.find_first_not_of("0123456789abcdefABCDEF") == text.npos) return false;
    return has("/") || (has(".") && !has("..")) || access(std::string(text).c_str(), F_OK) == 0;
}

AbiType constructor_parameters(const json::Value& abi) {
    for (const json::Value& entry : abi.items()) {
        if (entry.as_string().value_or("").starts_with("constructor")) {
            throw UsageError(
                "the ABI is in ethers' human-readable form, so the constructor's arguments cannot be "
                "checked; give the compiler's own artifact, or the code as hex");
        }
        if (entry["type"].as_string() == "constructor") return AbiType::of_parameters(entry["inputs"]);
    }
    return AbiType::of_parameters({});
}

Bytes read_arguments(const CreationCode& code, std::string_view text) {
    Bytes arguments = read_hex(text);
    if (arguments.size() % kAbiWordSize != 0) {
        throw UsageError(formatted("its {} bytes are no whole words of 32, so {}", arguments.size(),
                                   arguments.size() % kAbiWordSize == 4 ? "a selector may be in front"
                                                                        : "they are not ABI-encoded"));
    }
    if (!code.parameters) return arguments;
    // The arguments are part of the init code, so a salt that was found without them would be worthless.
    if (arguments.empty() && !code.parameters->parts.empty())
        throw UsageError(
            "the constructor takes arguments, which change the address and are not in the artifact");
    check_abi_encoding(*code.parameters, arguments);
    return arguments;
}

}  // namespace

CreationCode read_creation_code(std::string_view text) {
    if (text.starts_with("\ufeff")) text.remove_prefix(3);
    text = trim(text);
    // EIP-1014 allows empty code, but an empty text is more likely a shell variable that was never set.
    if (text == "0x") return {};
    if (text.starts_with('{')) {
        const CompiledContract contract = read_artifact(text);
        CreationCode code{read_linked_code(contract.creation_code)};
        if (contract.abi.is_array()) code.parameters = constructor_parameters(contract.abi);
        return code;
    }
    if (text.starts_with('['))
        throw UsageError("this is an ABI without code; give the compiler's whole artifact");
    if (looks_like_file_name(text)) {
        throw UsageError(
            "this looks like the name of a file; on the command line put @ before it, in Python give a Path, "
            "and in C give the file's text");
    }
    return {read_linked_code(text)};
}

Bytes init_code_of(const CreationCode& code, std::string_view arguments) {
    try {
        return concatenated({code.bytes, read_arguments(code, arguments)});
    } catch (const UsageError& error) {
        if (code.parameters && code.parameters->parts.empty())
            throw UsageError(
                "the artifact's constructor takes no arguments, so cast abi-encode gives none; leave the "
                "option out");
        throw UsageError(
            formatted("{}; give --constructor-args \"$(cast abi-encode 'constructor{}' VALUE...)\"",
                      error.what(), code.parameters ? code.parameters->name : "(TYPE,...)"));
    }
}

Bytes clone_init_code(const EthAddress& implementation) {
    constexpr auto kBefore = hex_constant("0x3d602d80600a3d3981f3363d3d373d3d3d363d73");
    constexpr auto kAfter = hex_constant("0x5af43d82803e903d91602b57fd5bf3");
    return concatenated({kBefore, implementation, kAfter});
}

}  // namespace ccminer
