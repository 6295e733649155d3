#include "search/safe.h"

#include "search/abi.h"
#include "search/factories.h"
#include "util/pasted_hex.h"
#include "util/text.h"

namespace ccminer {
namespace {

// The selectors of the functions that they are named after.
constexpr auto kSetup = hex_constant("0xb63e800d");
constexpr auto kSetupToL2 = hex_constant("0xfe51f643");
constexpr auto kCreateProxyWithNonce = hex_constant("0x1688f0b9");
constexpr auto kCreateChainSpecificProxyWithNonce = hex_constant("0xec9e80bb");

/// A Safe marks the ends of its list of owners with this.
constexpr EthAddress kSentinelOwner = hex_constant("0x0000000000000000000000000000000000000001");

const SafeVersion* read_safe_version(std::string_view text) {
    std::string_view name = trim(text);
    if (name.starts_with('v')) name.remove_prefix(1);
    std::vector<std::string> names;
    for (const SafeVersion& version : kSafeVersions) {
        if (version.name == name) return &version;
        names.emplace_back(version.name);
    }
    std::ranges::sort(names);
    throw UsageError(formatted("expected one of {}, not '{}'", join(names, ", "), printable(text, 80)));
}

std::vector<EthAddress> read_owners(std::string_view list) {
    std::vector<EthAddress> owners;
    for (const std::string_view item : read_items(list)) owners.push_back(read_eth_address(item));
    return owners;
}

std::uint64_t read_threshold(std::string_view text) {
    if (const std::optional<std::uint64_t> threshold = parse_unsigned(trim(text))) return *threshold;
    throw UsageError(formatted("expected a whole number from 1, not '{}'", printable(text, 80)));
}

void check_owners(std::span<const EthAddress> owners, std::uint64_t threshold) {
    for (const EthAddress& owner : owners) {
        if (owner == EthAddress{} || owner == kSentinelOwner)
            throw UsageError(formatted("a Safe refuses {} as an owner; leave it out", eip55_text(owner)));
        if (std::ranges::count(owners, owner) > 1)
            throw UsageError(formatted("the owner {} is there twice; give it once", eip55_text(owner)));
    }
    if (threshold < 1 || threshold > owners.size()) {
        throw UsageError(formatted("the threshold is {}; make it from 1 to the number of owners, which is {}",
                                   threshold, owners.size()));
    }
}

/// setup(owners, threshold, to, data, fallbackHandler, paymentToken, payment, paymentReceiver)
Bytes initializer_for(const SearchQuery& query, const SafeVersion& version) {
    const std::vector<EthAddress> owners = *query.read("owner", read_owners);
    const std::optional<std::uint64_t> threshold = query.read("threshold", read_threshold);
    if (!threshold && owners.size() > 1)
        throw UsageError("say how many owners must sign, with --threshold N");
    check_owners(owners, threshold.value_or(1));

    Bytes owner_list = abi_word(owners.size());
    for (const EthAddress& owner : owners) owner_list = concatenated({owner_list, abi_word(owner)});
    const std::optional<EthAddress> to = query["l2"] ? std::nullopt : version.to_l2_setup;
    const Bytes data = to ? concatenated({kSetupToL2, abi_word(version.l2_singleton.address)}) : Bytes();
    constexpr std::size_t kHeadSize = 8 * kAbiWordSize;
    return concatenated({kSetup, abi_word(kHeadSize), abi_word(threshold.value_or(1)),
                         abi_word(to.value_or(EthAddress{})), abi_word(kHeadSize + owner_list.size()),
                         abi_word(version.fallback_handler), Bytes(3 * kAbiWordSize), owner_list,
                         abi_bytes(data)});
}

/// Checks the owners and the threshold. Solidity also decodes arguments that are not in the standard order,
/// so this follows their offsets.
void check_setup_arguments(ByteView arguments) {
    const AbiWords words(arguments);
    const std::size_t owners_at = words.number_at(0);
    std::vector<EthAddress> owners;
    for (std::size_t i = 1; i <= words.number_at(owners_at); ++i)
        owners.push_back(address_in(words.at(owners_at + i * kAbiWordSize)));
    const std::size_t data_at = words.number_at(3 * kAbiWordSize);
    words.require(data_at + kAbiWordSize + words.number_at(data_at));
    check_owners(owners, words.number_at(kAbiWordSize));
}

Bytes read_initializer(std::string_view text) {
    Bytes initializer = read_hex(text);
    const auto calls = [&](ByteView selector) {
        return std::ranges::mismatch(selector, initializer).in1 == selector.end();
    };
    if (calls(kCreateProxyWithNonce) || calls(kCreateChainSpecificProxyWithNonce)) {
        throw UsageError(
            "this is the call of the factory; give only its second argument, which starts with b63e800d");
    }
    if (!calls(kSetup)) {
        throw UsageError(
            "this is no call of setup(), so the Safe would have no owners and anyone could take it; give the "
            "whole call, which starts with b63e800d");
    }
    check_setup_arguments(ByteView(initializer).subspan(kSetup.size()));
    return initializer;
}

}  // namespace

Deployment read_safe_deployment(const SearchQuery& query, std::optional<std::uint64_t> chain_id) {
    const SafeVersion& version = *query.read("safe-version", read_safe_version).value_or(kSafeVersions);
    if (chain_id && !version.has_chain_specific_salts) {
        throw UsageError(formatted(
            "Safe {} binds no salt to a chain; leave out --chain-id, or take a later --safe-version",
            version.name));
    }
    if (query["initializer"] ? query["owner"] || query["threshold"] : !query["owner"]) {
        throw UsageError(
            "the address depends on the Safe's setup; give either --owner and --threshold, or --initializer");
    }
    const SafeVersion::Singleton& singleton = query["l2"] ? version.l2_singleton : version.singleton;
    Bytes initializer =
        query["owner"] ? initializer_for(query, version) : *query.read("initializer", read_initializer);
    return {.factory = find_factory("safe"),
            .deployer = version.factory,
            .init_code_hash = singleton.init_code_hash,
            .chain_id = chain_id,
            .safe = SafeSetup{singleton.address, std::move(initializer)}};
}

// Both functions take (singleton, initializer, saltNonce).
Bytes safe_call_data(const Deployment& deployment, ByteView salt) {
    return concatenated({deployment.chain_id ? kCreateChainSpecificProxyWithNonce : kCreateProxyWithNonce,
                         abi_word(deployment.safe->singleton), abi_word(3 * kAbiWordSize), salt,
                         abi_bytes(deployment.safe->initializer)});
}

}  // namespace ccminer
