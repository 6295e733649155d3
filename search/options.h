// The options of a search: one list for the program, the C library and the Python package.
#pragma once

#include <initializer_list>
#include <string_view>

namespace ccminer {

enum class SearchKind { message, create2, create3, safe };

/// The command of each SearchKind.
inline constexpr std::string_view kSearchCommands[] = {"search", "create2", "create3", "safe"};

[[nodiscard]] constexpr std::string_view command_name(SearchKind kind) {
    return kSearchCommands[static_cast<unsigned>(kind)];
}

class SearchKinds {
public:
    constexpr SearchKinds(std::initializer_list<SearchKind> kinds) : first_(*kinds.begin()) {
        for (const SearchKind kind : kinds) bits_ |= bit_of(kind);
    }

    [[nodiscard]] constexpr bool contains(SearchKind kind) const { return (bits_ & bit_of(kind)) != 0; }
    [[nodiscard]] constexpr SearchKind first() const { return first_; }

private:
    static constexpr unsigned bit_of(SearchKind kind) { return 1U << static_cast<unsigned>(kind); }

    SearchKind first_;
    unsigned bits_ = 0;
};

/// Options that the same commands take, and that --help lists together.
struct SearchOptionGroup {
    std::string_view title;
    SearchKinds commands;
    bool states_goal = false;
};

struct SearchOption {
    const SearchOptionGroup* group;
    std::string_view name;
    /// What --help calls the value; empty for a switch. It also tells the Python package how to write one.
    std::string_view value;
    std::string_view help;

    /// Whether the value is a list with commas.
    [[nodiscard]] constexpr bool is_list() const { return value.ends_with("..."); }
    /// Whether the items of the list may also be given one at a time, each after the option.
    [[nodiscard]] constexpr bool may_repeat() const { return is_list() && !value.ends_with(",..."); }
};

inline constexpr SearchKinds kSaltSearches{SearchKind::create2, SearchKind::create3, SearchKind::safe};
inline constexpr SearchKinds kAllSearches{SearchKind::message, SearchKind::create2, SearchKind::create3,
                                          SearchKind::safe};

inline constexpr SearchOptionGroup kMessageGroup{"Message", {SearchKind::message}};
inline constexpr SearchOptionGroup kContractGroup{"Contract", {SearchKind::create2}};
inline constexpr SearchOptionGroup kFactoryGroup{"Factory", {SearchKind::create2, SearchKind::create3}};
inline constexpr SearchOptionGroup kProxyGroup{"Proxy", {SearchKind::create3}};
inline constexpr SearchOptionGroup kSafeGroup{"Safe", {SearchKind::safe}};
inline constexpr SearchOptionGroup kSaltGroup{"Salt", kSaltSearches};
inline constexpr SearchOptionGroup kConditionGroup{"Conditions, which must all hold", kAllSearches, true};
inline constexpr SearchOptionGroup kAddressGroup{"Conditions on an address", kSaltSearches, true};
inline constexpr SearchOptionGroup kOrderGroup{"Order", kAllSearches};
/// Only the library takes these. The program has the miner's --time-limit instead.
inline constexpr SearchOptionGroup kLibraryGroup{"Library", kAllSearches};

/// The rows of a group stand together.
inline constexpr SearchOption kSearchOptions[] = {
    {&kMessageGroup, "message", "HEX",
     "What is hashed with Keccak-256, up to 4 KiB, with room for the nonce."},
    {&kMessageGroup, "nonce-bytes", "OFFSET:LENGTH", "The bytes that may change, counted from 0."},
    {&kMessageGroup, "sha3", "", "Hash with FIPS 202's SHA3-256, whose padding differs."},

    {&kContractGroup, "init-code", "HEX|@FILE",
     "The creation code. A file holds hex or a compiler's JSON artifact."},
    {&kContractGroup, "constructor-args", "HEX|@FILE",
     "The arguments as cast abi-encode prints them, if the code does not already end with them."},
    {&kContractGroup, "init-code-hash", "HEX", "In place of the code and its arguments: their Keccak-256."},
    {&kContractGroup, "clone", "ADDRESS", "In place of the code: an ERC-1167 clone of this implementation."},

    {&kFactoryGroup, "factory", "NAME",
     "How the factory treats the salt: plain (the default), createx or sender-padded. create2 also has "
     "immutable, and create3 has zefram and lifi."},
    {&kFactoryGroup, "deployer", "ADDRESS",
     "The factory's address. A known one picks its --factory. For create2 the default is Foundry's, "
     "0x4e59...956C."},
    {&kFactoryGroup, "createx", "", "The factory is CreateX, at its own address."},
    {&kFactoryGroup, "caller", "ADDRESS",
     "Who will call the factory. Most factories then give the address to nobody else."},

    {&kProxyGroup, "proxy-code-hash", "HEX",
     "The Keccak-256 of the proxy's init code, if the factory does not use Solady's."},

    {&kSafeGroup, "owner", "ADDRESS...",
     "The owners, with spaces or commas between them. It may be repeated."},
    {&kSafeGroup, "threshold", "N", "How many of the owners must sign."},
    {&kSafeGroup, "initializer", "HEX|@FILE", "In place of those two: the whole call of setup()."},
    {&kSafeGroup, "safe-version", "1.3.0|1.4.1|1.5.0", "The release of Safe's contracts (default 1.4.1)."},
    {&kSafeGroup, "l2", "", "Take the L2 singleton on every chain."},

    {&kSaltGroup, "chain-id", "N", "With CreateX or Safe, bind the salt to this chain."},
    {&kSaltGroup, "salt", "SALT", "In place of a condition: print this salt's address."},

    {&kConditionGroup, "starts-with", "HEX,...", "These first digits, or any of a list."},
    {&kConditionGroup, "ends-with", "HEX,...", "These last digits, or any of a list."},
    {&kConditionGroup, "contains", "HEX,...", "These digits anywhere, or any of a list."},
    {&kConditionGroup, "matching", "PATTERN,...", "All the digits, with X for any; or any of a list."},
    {&kConditionGroup, "zero-bits", "N", "So many leading zero bits."},
    {&kConditionGroup, "zero-bytes", "N", "At least so many zero bytes, anywhere."},
    {&kConditionGroup, "target", "0xHEX", "At most this big-endian number."},
    {&kConditionGroup, "mask", "0xHEX",
     "These bits must be as in --value. A short mask stands for the last digits."},
    {&kConditionGroup, "value", "0xHEX", "The bits under --mask."},
    {&kConditionGroup, "best", "leading-zeros|zero-bytes",
     "Print each new record in leading zero digits or in zero bytes."},

    {&kAddressGroup, "hook-flags", "FLAG,...",
     "Exactly these permissions of a Uniswap v4 hook, such as beforeSwap,afterSwap."},
    {&kAddressGroup, "case-sensitive", "", "The letters must also match in EIP-55's mixed case."},

    {&kOrderGroup, "seed", "N", "Fixes where the search starts, and so its results (default random)."},
    {&kOrderGroup, "shard", "I/N", "Search only part I, from 1, of N disjoint parts."},

    {&kLibraryGroup, "time-limit", "SECONDS", "End after searching this long."},
};

}  // namespace ccminer
