#include "search/salts.h"

#include "keccak/reference.h"
#include "search/abi.h"
#include "search/factories.h"
#include "util/error.h"
#include "util/format.h"

namespace ccminer {
namespace {

constexpr std::size_t kSaltInCreate2 = 1 + sizeof(EthAddress);
/// CreateX reads this byte of the salt: 1 binds the salt to the chain, and 0 does not.
constexpr std::size_t kChainFlagAt = sizeof(EthAddress);

/// The caller and the chain that one salt is bound to. Each is empty if the salt is not bound to it.
struct SaltBinding {
    std::optional<EthAddress> caller;
    std::optional<std::uint64_t> chain_id;
};

SaltBinding whole_binding(const Deployment& deployment) {
    return {deployment.caller == EthAddress{} ? std::nullopt : deployment.caller, deployment.chain_id};
}

/// Returns the message whose digest is the address, as EIP-1014 defines it.
Bytes create2_message(const Deployment& deployment, const Hash256& salt) {
    return concatenated({Bytes{0xff}, deployment.deployer, salt, deployment.init_code_hash});
}

/// The proxy makes the contract with plain CREATE, whose message is the RLP of its address and its nonce, 1.
ChainLink create_by_proxy() {
    return {concatenated({Bytes{0xd6, 0x94}, EthAddress{}, Bytes{0x01}}), 2, kAddressInDigest};
}

/// Returns the fixed bytes at the start of every salt that a search tries.
Bytes salt_start(const Deployment& deployment) {
    const EthAddress caller = deployment.caller.value_or(EthAddress{});
    switch (deployment.factory->recipe.start) {
        case SaltRecipe::Start::nothing:
            break;
        case SaltRecipe::Start::caller_if_any:
            return deployment.caller ? concatenated({caller}) : Bytes();
        case SaltRecipe::Start::caller_or_zeros:
            return concatenated({caller});
        case SaltRecipe::Start::createx_guard:
            return concatenated({caller, Bytes{deployment.chain_id.has_value()}});
    }
    return {};
}

Bytes hashed_part(SaltRecipe::Part part, const Deployment& deployment, const SaltBinding& binding,
                  const Hash256& salt) {
    switch (part) {
        case SaltRecipe::Part::none:
            break;
        case SaltRecipe::Part::salt:
            return concatenated({salt});
        case SaltRecipe::Part::caller:
            return binding.caller ? concatenated({*binding.caller}) : Bytes();
        case SaltRecipe::Part::padded_caller:
            return binding.caller ? abi_word(*binding.caller) : Bytes();
        case SaltRecipe::Part::chain_id:
            return binding.chain_id ? abi_word(*binding.chain_id) : Bytes();
        case SaltRecipe::Part::initializer_hash:
            return concatenated({keccak256(deployment.safe->initializer)});
    }
    return {};
}

Puzzle puzzle_with(const Deployment& deployment, const SaltBinding& binding, const Hash256& salt) {
    Puzzle puzzle;
    puzzle.deployment = deployment;
    for (const SaltRecipe::Part part : deployment.factory->recipe.hashed) {
        if (part == SaltRecipe::Part::salt) puzzle.salt = {puzzle.message.size(), salt.size()};
        puzzle.message = concatenated({puzzle.message, hashed_part(part, deployment, binding, salt)});
    }
    if (puzzle.salt) {
        puzzle.chain.push_back({create2_message(deployment, {}), kSaltInCreate2});
    } else {
        puzzle.message = create2_message(deployment, salt);
        puzzle.salt = {kSaltInCreate2, salt.size()};
    }
    if (deployment.is_create3) puzzle.chain.push_back(create_by_proxy());
    const std::size_t fixed = salt_start(deployment).size();
    puzzle.field = {puzzle.salt->at + fixed, salt.size() - fixed};
    return puzzle;
}

bool starts_with_address(const Hash256& salt, const std::optional<EthAddress>& address) {
    return address && std::ranges::equal(ByteView(salt).first(sizeof(EthAddress)), *address);
}

/// Decides what the salt is bound to, as CreateX's _guard() does.
SaltBinding createx_binding(const Deployment& deployment, const Hash256& salt) {
    const bool is_for_anyone = starts_with_address(salt, EthAddress{});
    const std::uint8_t flag = salt[kChainFlagAt];
    if (!is_for_anyone && !starts_with_address(salt, deployment.caller)) {
        if (deployment.caller || flag > 1) return {};
        throw UsageError(
            "CreateX gives this salt one address if the sender is its first 20 bytes, and another if not; "
            "give the sender with --caller");
    }
    if (flag > 1) {
        throw UsageError(
            formatted("CreateX reverts on this salt, since its byte 20 is {:02x}; make that 00 or 01", flag));
    }
    if (flag == 1 && !deployment.chain_id)
        throw UsageError("its byte 20 is 01, so CreateX binds it to the chain; give --chain-id");
    return {is_for_anyone ? std::nullopt : deployment.caller, flag == 1 ? deployment.chain_id : std::nullopt};
}

SaltBinding binding_of(const Deployment& deployment, const Hash256& salt) {
    const Factory& factory = *deployment.factory;
    const bool starts_with_caller = starts_with_address(salt, deployment.caller);
    switch (factory.recipe.start) {
        case SaltRecipe::Start::nothing:
            break;
        case SaltRecipe::Start::caller_if_any:
            if (!deployment.caller || starts_with_caller) break;
            throw UsageError("the salt does not start with the caller; correct --caller, or leave it out");
        case SaltRecipe::Start::caller_or_zeros:
            if (starts_with_caller || starts_with_address(salt, EthAddress{})) break;
            throw UsageError(formatted(
                "{} reverts unless the salt starts with the sender or with 20 zero bytes; {} --caller",
                factory.title, deployment.caller ? "correct" : "give the sender with"));
        case SaltRecipe::Start::createx_guard:
            return createx_binding(deployment, salt);
    }
    return whole_binding(deployment);
}

}  // namespace

Puzzle salt_puzzle(const Deployment& deployment) {
    Hash256 salt{};
    std::ranges::copy(salt_start(deployment), salt.begin());
    return puzzle_with(deployment, whole_binding(deployment), salt);
}

Puzzle salt_puzzle(const Deployment& deployment, const Hash256& salt) {
    return puzzle_with(deployment, binding_of(deployment, salt), salt);
}

}  // namespace ccminer
