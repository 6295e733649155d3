#include "search/salts.h"

#include <algorithm>

#include "util/error.h"
#include "util/log.h"

namespace ccminer {
namespace {

constexpr std::string_view kCreateX = "ba5ed099633d3b313e4d5f7bdc1305d3c28ba5ed";
/// Of the proxy that CREATE3 deploys with CREATE2, in Solady and in CreateX.
constexpr std::string_view kProxyCodeHash =
    "21c35dbe1b344a2488cf3321d6ce542f8e9f305544ff09e4993a62319a497c1f";

constexpr std::size_t kSaltInCreate2 = 1 + sizeof(EthAddress);
/// CreateX reads this byte of the salt: 1 binds the salt to the chain, and 0 does not.
constexpr std::size_t kChainFlagAt = sizeof(EthAddress);

Bytes concatenated(std::initializer_list<ByteView> parts) {
    Bytes whole;
    for (const ByteView part : parts) whole.insert(whole.end(), part.begin(), part.end());
    return whole;
}

/// EIP-1014.
Bytes create2_message(const Deployment& deployment, const Hash256& salt) {
    const Bytes createx = from_hex(kCreateX).value();
    const Bytes proxy = from_hex(kProxyCodeHash).value();
    return concatenated({Bytes{0xff}, deployment.deployer ? ByteView(*deployment.deployer) : createx, salt,
                         deployment.init_code_hash ? ByteView(*deployment.init_code_hash) : proxy});
}

/// What CreateX hashes to get the salt that it gives to CREATE2. Each field is padded to 32 bytes.
Bytes createx_message(const Deployment& deployment, const Hash256& salt) {
    Bytes caller;
    if (deployment.caller) caller = concatenated({Bytes(kAddressInDigest), *deployment.caller});
    Bytes chain_id;
    if (deployment.chain_id) {
        chain_id.resize(32);
        store_le(std::span(chain_id).first(8), *deployment.chain_id);
        std::ranges::reverse(chain_id);
    }
    return concatenated({caller, chain_id, salt});
}

/// The proxy makes the contract with plain CREATE, whose message is the RLP of its address and its nonce, 1.
ChainLink create_by_proxy() {
    return {concatenated({Bytes{0xd6, 0x94}, EthAddress{}, Bytes{0x01}}), 2, kAddressInDigest};
}

/// What every salt of the deployment starts with.
Bytes salt_prefix(const Deployment& deployment) {
    if (deployment.deployer) return deployment.caller ? concatenated({*deployment.caller}) : Bytes();
    const std::uint8_t flag = deployment.chain_id ? 1 : 0;
    return concatenated({deployment.caller.value_or(EthAddress{}), Bytes{flag}});
}

Puzzle puzzle_with(const Deployment& deployment, const Hash256& salt) {
    Puzzle puzzle;
    if (deployment.deployer) {
        puzzle.message = create2_message(deployment, salt);
        puzzle.salt = {kSaltInCreate2, salt.size()};
    } else {
        puzzle.message = createx_message(deployment, salt);
        puzzle.salt = {puzzle.message.size() - salt.size(), salt.size()};
        puzzle.chain.push_back({create2_message(deployment, {}), kSaltInCreate2});
    }
    if (!deployment.init_code_hash) puzzle.chain.push_back(create_by_proxy());
    const std::size_t fixed = salt_prefix(deployment).size();
    puzzle.field = {puzzle.salt->at + fixed, salt.size() - fixed};
    return puzzle;
}

/// CreateX hashes a salt by itself if it starts neither with the sender nor with zeros, whatever its flag.
bool is_unguarded(const Deployment& deployment, const Hash256& salt) {
    const bool starts_with_zeros = std::ranges::equal(ByteView(salt).first(kChainFlagAt), EthAddress{});
    return !deployment.caller && !deployment.chain_id && !starts_with_zeros;
}

}  // namespace

Puzzle salt_puzzle(const Deployment& deployment) {
    if (deployment.deployer && to_hex(*deployment.deployer) == kCreateX) {
        log::warning(
            "This deployer is CreateX, where the salt would give another address; use --createx instead");
    }
    Hash256 salt{};
    std::ranges::copy(salt_prefix(deployment), salt.begin());
    return puzzle_with(deployment, salt);
}

Puzzle salt_puzzle(const Deployment& deployment, const Hash256& salt) {
    const Bytes prefix = salt_prefix(deployment);
    const std::size_t agreeing = std::ranges::mismatch(prefix, salt).in1 - prefix.begin();
    if (agreeing == prefix.size() || is_unguarded(deployment, salt)) return puzzle_with(deployment, salt);
    if (agreeing < kChainFlagAt) {
        throw UsageError(
            deployment.caller
                ? "the salt does not start with the caller; correct --caller, or leave it out"
                : "CreateX binds a salt to the chain only if it starts with 20 zero bytes or with "
                  "the caller; give --caller, or leave out --chain-id");
    }
    if (salt[kChainFlagAt] > 1) {
        throw UsageError(
            formatted("CreateX reverts on this salt, since its byte 20 is {:02x}; make that 00 or 01",
                      salt[kChainFlagAt]));
    }
    throw UsageError(deployment.chain_id
                         ? "its byte 20 is 00, so CreateX does not bind it to a chain; leave out --chain-id"
                         : "its byte 20 is 01, so CreateX binds it to the chain; give --chain-id");
}

}  // namespace ccminer
