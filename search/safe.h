// Safe multisigs: the releases of their contracts, and the calls that set one up.
#pragma once

#include "search/query.h"

namespace ccminer {

/// The canonical addresses of one release.
struct SafeVersion {
    struct Singleton {
        EthAddress address;
        Hash256 init_code_hash;  ///< of a proxy that points to it
    };

    std::string_view name;
    EthAddress factory;
    Singleton singleton;
    Singleton l2_singleton;
    EthAddress fallback_handler;
    /// SafeToL2Setup, which changes a new Safe over to the L2 singleton on every chain but Ethereum's own.
    std::optional<EthAddress> to_l2_setup;
    bool has_chain_specific_salts = true;
};

/// The first is the default.
inline constexpr SafeVersion kSafeVersions[] = {
    {.name = "1.4.1",
     .factory = hex_constant("0x4e1DCf7AD4e460CfD30791CCC4F9c8a4f820ec67"),
     .singleton = {hex_constant("0x41675C099F32341bf84BFc5382aF534df5C7461a"),
                   hex_constant("0x76733d705f71b79841c0ee960a0ca880f779cde7ef446c989e6d23efc0a4adfb")},
     .l2_singleton = {hex_constant("0x29fcB43b46531BcA003ddC8FCB67FFE91900C762"),
                      hex_constant("0xe298282cefe913ab5d282047161268a8222e4bd4ed106300c547894bbefd31ee")},
     .fallback_handler = hex_constant("0xfd0732Dc9E303f09fCEf3a7388Ad10A83459Ec99"),
     .to_l2_setup = hex_constant("0xBD89A1CE4DDe368FFAB0eC35506eEcE0b1fFdc54")},
    {.name = "1.3.0",
     .factory = hex_constant("0xa6B71E26C5e0845f74c812102Ca7114b6a896AB2"),
     .singleton = {hex_constant("0xd9Db270c1B5E3Bd161E8c8503c55cEABeE709552"),
                   hex_constant("0x56e3081a3d1bb38ed4eed1a39f7729c3cc77c7825794c15bbf326f3047fd779c")},
     .l2_singleton = {hex_constant("0x3E5c63644E683549055b9Be8653de26E0B4CD36E"),
                      hex_constant("0xcaf2dc2f91b804b2fcf1ed3a965a1ff4404b840b80c124277b00a43b4634b2ce")},
     .fallback_handler = hex_constant("0xf48f2B2d2a534e402487b3ee7C18c33Aec0Fe5e4"),
     .to_l2_setup = std::nullopt,
     .has_chain_specific_salts = false},
    {.name = "1.5.0",
     .factory = hex_constant("0x14F2982D601c9458F93bd70B218933A6f8165e7b"),
     .singleton = {hex_constant("0xFf51A5898e281Db6DfC7855790607438dF2ca44b"),
                   hex_constant("0x9dd695a8d96e2c0f6ede304e13cc2efe754fa353b7389a23340c9317113bc975")},
     .l2_singleton = {hex_constant("0xEdd160fEBBD92E350D4D398fb636302fccd67C7e"),
                      hex_constant("0xc00f8ed2d8e1bacf9a81836a956d9be01fbb50416bce76c09d18859e6bb6d223")},
     .fallback_handler = hex_constant("0x3EfCBb83A4A7AfcB4F68D501E2c2203a38be77f4"),
     .to_l2_setup = hex_constant("0x900C7589200010D6C6eCaaE5B06EBe653bc2D82a")},
};

/// Throws UsageError for a Safe that its contracts would refuse to set up.
[[nodiscard]] Deployment read_safe_deployment(const SearchQuery& query,
                                              std::optional<std::uint64_t> chain_id);

/// Returns the call data that makes the factory create the Safe with this salt.
[[nodiscard]] Bytes safe_call_data(const Deployment& deployment, ByteView salt);

}  // namespace ccminer
