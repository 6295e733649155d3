#include "pow/known_answers.h"

#include <algorithm>

namespace ccminer {
namespace {

/// Block explorers show a hash with its bytes reversed.
Hash256 from_display_order(std::string_view hex) {
    const Bytes bytes = from_hex(hex).value_or(Bytes{});
    Hash256 hash{};
    std::reverse_copy(bytes.begin(), bytes.end(), hash.begin());
    return hash;
}

Header genesis(std::uint32_t version, std::uint32_t time, std::uint32_t bits, std::uint32_t nonce,
               std::string_view merkle_root) {
    std::array<std::uint8_t, Header::kUsualSize> bytes{};
    store_le32(bytes.data(), version);
    std::ranges::copy(from_display_order(merkle_root), &bytes[36]);
    store_le32(&bytes[68], time);
    store_le32(&bytes[72], bits);
    return Header(bytes).with_nonce(nonce);
}

}  // namespace

const KnownAnswer& known_answer(HashFunction function) {
    static const Header blakecoin =
        genesis(112, 1381036817, 0x1e00ffff, 127057407,
                "9e4654d5bb91c723c3dbbaee57761d06ed10ac17f4d8841746aeec7ff8206ddc");
    static const KnownAnswer answers[] = {
        {{HashFunction::scrypt, 1024},
         genesis(1, 1317972665, 0x1e0ffff0, 2084524493,
                 "97ddfbbae6be97fd6cdf3e7ca13232a3afff2353e29badfab7f73011edd4ced9"),
         from_display_order("0000050c34a64b415b6b15b37f2216634b5b1669cb9a2e38d76f7213b0671e00")},
        {{HashFunction::scrypt_jane, 32},
         genesis(1, 1367991220, 0x1e0fffff, 127357,
                 "678b76419ff06676a591d3fa9d57d7f7b26d8021b7cc69dde925f39d4cf2244f"),
         from_display_order("0000060fc90618113cde415ead019a1052a9abc43afcccff38608ff8751353e5")},
        {{HashFunction::keccak256},
         genesis(112, 1390822264, 0x1e00ffff, 11548217,
                 "f8cc3b46c273a488c318dc7d98cc053494af2871e495e17f5c7c246055e46af3"),
         from_display_order("0000002d0f86558a6e737a3a351043ee73906fe077692dfaa3c9328aaca21964")},
        {{HashFunction::blake256_14},
         blakecoin,
         from_display_order("5c079138fa91fe69ca2c05fe7fbb1ef6149cc2c7d936a84081a1df052423199a")},
        {{HashFunction::blake256_8},
         blakecoin,
         from_display_order("000000ba5cae4648b1a2b823f84cc3424e5d96d7234b39c6bb42800b2c7639be")},
    };
    return *std::ranges::find(answers, function,
                              [](const KnownAnswer& answer) { return answer.pow.function; });
}

}  // namespace ccminer
