// What differs between chains beyond their proof of work. docs/chains.md says how far each was tested.
#pragma once

#include <optional>
#include <string_view>

#include "core/header.h"
#include "util/instant.h"

namespace ccminer {

/// The defaults are those of Bitcoin and Litecoin.
struct Chain {
    /// The usual time between blocks; zero if unknown.
    Seconds block_spacing{};

    /// The node signs each block with a key of its wallet. So the wallet must be unlocked, and no block can
    /// be built from a template.
    bool node_signs_blocks = false;
    /// Each getwork fetch may free or change the block that earlier work points into, and a solution of that
    /// work then crashes the node. The node does take any time that a solution has.
    bool fetch_voids_earlier_work = false;
    /// A transaction has four bytes of time after its version.
    bool transactions_have_time = false;
    /// Otherwise nothing can spend a payment to a bech32 address, whatever the node says of it.
    bool has_segwit = true;

    /// The first byte of Base58 addresses, for nodes that explain only those of their own wallet.
    struct AddressVersions {
        std::uint8_t key_hash;
        std::uint8_t script_hash;
    };
    std::optional<AddressVersions> address_versions{};

    /// From this header version on, headers have another layout, and the chain's N no longer grows.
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
    .block_spacing = Seconds{60},
    .node_signs_blocks = true,
    .fetch_voids_earlier_work = true,
    // At height 1,890,000.
    .fork = Chain::Fork{.version = 7, .unix_time = 1620621594, .layout = kYacoinLayout, .n_factor = 21},
};

/// The scrypt-jane chains that were copied from Yacoin long before its fork.
inline constexpr Chain kEarlyYacoinCopy{.node_signs_blocks = true};

/// Its spacing varies with the difficulty; this is the figure that its node assumes.
inline constexpr Chain kVerium{
    .block_spacing = Seconds{300},
    .fetch_voids_earlier_work = true,
    .transactions_have_time = true,
    .has_segwit = false,
};

inline constexpr Chain kMaxcoin{.address_versions =
                                    Chain::AddressVersions{.key_hash = 110, .script_hash = 112}};
inline constexpr Chain kBlakecoin{.address_versions =
                                      Chain::AddressVersions{.key_hash = 26, .script_hash = 7}};

}  // namespace ccminer
