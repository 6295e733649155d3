// The rules in which chains differ beyond their proof of work. docs/chains.md says which were tried on a real
// node.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/header.h"
#include "util/instant.h"

namespace ccminer {

/// The defaults are those of Bitcoin and Litecoin.
struct Chain {
    /// These four members are set only for the chains in kNamedChains, which --coin chooses from.
    std::string_view name{};
    std::string_view ticker{};
    std::string_view algorithm{};  ///< as -a spells it
    std::uint16_t node_port = 0;   ///< for RPC, on the main network
    /// The hashes of the genesis blocks of its mainnet, testnet and regtest. They identify a node's chain.
    std::array<std::string_view, 3> genesis_hashes{};

    /// The usual time between blocks; zero if unknown.
    Seconds block_spacing{};

    /// The node signs each block with a key of its wallet. So the wallet must be unlocked, and no block can
    /// be built from a template.
    bool node_signs_blocks = false;
    /// Each getwork fetch may free or change the block that earlier work belongs to, and a solution of that
    /// work then crashes the node. Such a node accepts a solution with a later time, so the miner makes new
    /// work by increasing the header's time instead of fetching again.
    bool fetch_voids_earlier_work = false;
    /// False if the node's getwork is missing or unsafe, so that only templates are used.
    bool has_usable_getwork = true;
    /// A transaction has four bytes of time after its version.
    bool transactions_have_time = false;
    /// The transactions of a block are followed by a signature, which is empty in a mined block.
    bool blocks_have_signature = false;
    /// A block's hash is its proof-of-work digest, and not the double SHA-256 of its header.
    bool block_hash_is_digest = false;
    /// Without segwit, the owner of a bech32 address cannot spend a payment to it, even if the node calls the
    /// address valid.
    bool has_segwit = true;

    /// The first byte of the chain's Base58 addresses. It is needed where validateaddress gives details only
    /// for the addresses of the node's own wallet.
    struct AddressVersions {
        std::uint8_t key_hash;
        std::uint8_t script_hash;
    };
    std::optional<AddressVersions> address_versions{};

    /// A hard fork. From header version `version` on, headers have this `layout`, and the N-factor stays at
    /// `n_factor` instead of growing with time.
    struct Fork {
        std::uint32_t version;
        std::uint64_t unix_time;
        HeaderLayout layout;
        int n_factor;
    };
    std::optional<Fork> fork{};
};

inline constexpr Chain kOrdinaryChain{};

inline constexpr Chain kYacoin{
    .name = "Yacoin",
    .ticker = "YAC",
    .algorithm = "scrypt-jane",
    .node_port = 7687,
    .genesis_hashes = {"0000060fc90618113cde415ead019a1052a9abc43afcccff38608ff8751353e5",
                       "1ddf335eb9c59727928cabf08c4eb1253348acde8f36c6c4b75d0b9686a28848"},
    .block_spacing = Seconds{60},
    .node_signs_blocks = true,
    .fetch_voids_earlier_work = true,
    .transactions_have_time = true,  // in version 1, which a genesis block has; version 2 has eight bytes
    .block_hash_is_digest = true,
    // The fork was at height 1,890,000.
    .fork = Chain::Fork{.version = 7, .unix_time = 1620621594, .layout = kYacoinLayout, .n_factor = 21},
};

/// The scrypt-jane chains that were copied from Yacoin long before its fork.
inline constexpr Chain kEarlyYacoinCopy{
    .node_signs_blocks = true, .transactions_have_time = true, .block_hash_is_digest = true};

inline constexpr Chain kVerium{
    .name = "Verium",
    .ticker = "VRM",
    .algorithm = "scryptn2",
    .node_port = 33987,
    .genesis_hashes = {"8232c0cf3bd7e05546e3d7aaaaf89fed8bc97c4df1a8c95e9249e13a2734932b"},
    // The spacing varies with the difficulty; this is the figure that the node assumes.
    .block_spacing = Seconds{300},
    // Version 1.3 has no getwork. Version 2.0 gives getwork on an unsynced chain, and a late solution can
    // crash it.
    .has_usable_getwork = false,
    .transactions_have_time = true,
    // Version 1.3 cannot decode a block without the signature, and 2.0 ignores it.
    .blocks_have_signature = true,
    .has_segwit = false,
};

inline constexpr Chain kLitecoin{
    .name = "Litecoin",
    .ticker = "LTC",
    .algorithm = "scrypt",
    .node_port = 9332,
    .genesis_hashes = {"12a765e31ffd4059bada1e25190f6e98c99d9714d334efa41a195a7e7e04bfe2",
                       "4966625a4b2851d9fdee139e56211a0d88575f59ed816ff5e6a63deb4e3e29a0",
                       "530827f38f93b43ed12af0b3ad25a288dc02ed74d6d7857862df51fc56c416f9"},
    .block_spacing = Seconds{150},
    .address_versions = Chain::AddressVersions{.key_hash = 48, .script_hash = 50},
};

inline constexpr Chain kDogecoin{
    .name = "Dogecoin",
    .ticker = "DOGE",
    .algorithm = "scrypt",
    .node_port = 22555,
    .genesis_hashes = {"1a91e3dace36e2be3bf030a65679fe821aa1d6ef92e7c9902eb318182c355691",
                       "bb0a78264637406b6360aad926284d544d7049f45189db5664f3c4d07350559e",
                       "3d2160a3b5dc4a9d62e7e66a295f70313ac808440ef7400d6c0772171ce973a5"},
    .block_spacing = Seconds{60},
    .has_segwit = false,
    .address_versions = Chain::AddressVersions{.key_hash = 30, .script_hash = 22},
};

inline constexpr Chain kFjarcode{
    .name = "Fjarcode",
    .ticker = "FJAR",
    .algorithm = "sha3t",
    .node_port = 28442,
    .genesis_hashes = {"00000000e7b81419d4934b9f9bad6aa432b3eb853b70c8db1f36addb6605ddac",
                       "4f5fcc6dc0eeb697862152f1127bd8683db681a5dcedf185cc6f8bb6519f1527"},
    .has_segwit = false,
};

inline constexpr Chain kMaxcoin{
    .block_hash_is_digest = true,
    .address_versions = Chain::AddressVersions{.key_hash = 110, .script_hash = 112},
};

inline constexpr Chain kBlakecoin{
    .block_hash_is_digest = true,
    .address_versions = Chain::AddressVersions{.key_hash = 26, .script_hash = 7},
};

inline constexpr const Chain* kNamedChains[] = {&kYacoin, &kVerium, &kLitecoin, &kDogecoin, &kFjarcode};

/// Returns the named chain that has this name or ticker, in any letter case, or null.
[[nodiscard]] const Chain* find_chain(std::string_view word);
/// Returns the named chain that starts with this block, or null.
[[nodiscard]] const Chain* chain_with_genesis(std::string_view hash);

}  // namespace ccminer
