// The proofs of work that are Keccak-256 or SHA3-256, once or several times over.
#pragma once

#include "core/pow.h"
#include "keccak/reference.h"

namespace ccminer {

inline constexpr std::string_view kMaxcoinGenesis =
    "700000000000000000000000000000000000000000000000000000000000000000000000f36ae455"
    "60247c5c7fe195e47128af943405cc987ddc18c388a473c2463bccf87843e652ffff001e3936b000";

inline constexpr PowFunction kKeccak256{
    .id = HashFunction::keccak256,
    .name = "keccak",
    .family = Family::filter,
    .reference = [](ByteView message, std::uint32_t, const std::stop_token&) { return keccak256(message); },
    // Maxcoin's first block.
    .known_answer = {.header = kMaxcoinGenesis,
                     .digest = "6419a2ac8a32c9a3fa2d6977e06f9073ee4310353a7a736e8a55860f2d000000"},
    .takes_any_message = true,
};

/// No chain uses this function, so it has no `-a`. It serves searches.
inline constexpr PowFunction kSha3{
    .id = HashFunction::sha3_256,
    .name = "sha3-256",
    .family = Family::filter,
    .reference = [](ByteView message, std::uint32_t, const std::stop_token&) { return sha3_256(message); },
    // The digest is that of Python's hashlib for Maxcoin's first header.
    .known_answer = {.header = kMaxcoinGenesis,
                     .digest = "b51ecef61e1b62ba217bedc0b7d783d79ce16041b73ffb8f2812e85fa32573f8"},
    .takes_any_message = true,
};

inline constexpr PowFunction kSha3d{
    .id = HashFunction::sha3d,
    .name = "sha3d",
    .family = Family::filter,
    .reference = [](ByteView message, std::uint32_t,
                    const std::stop_token&) { return sha3_256(sha3_256(message)); },
    // Kylacoin's first block.
    .known_answer = {.header =
                         "01000000000000000000000000000000000000000000000000000000000000000000000068f3d868"
                         "384905c132289d20d21e29a111247bc66b3bfb0e226c20eceacf6ccf24cbfe61ffff001d2e18c623",
                     .digest = "c9b76493eb76b44f2f094f106a28bce96eb04d8a09edf0b9a0c5dd9100000000"},
    .hashes = 2,
    .takes_any_message = true,
};

inline constexpr PowFunction kSha3t{
    .id = HashFunction::sha3t,
    .name = "sha3t",
    .family = Family::filter,
    .reference = [](ByteView message, std::uint32_t,
                    const std::stop_token&) { return sha3_256(sha3_256(sha3_256(message))); },
    // Bitcoin III's block 64,000.
    .known_answer = {.header =
                         "00100020d205b884704611704b309257c244df50499766d82ca7675bf523000000000000116c7d2c"
                         "1f50f4971848439f3e36d86c81dc043dbf470ade6495598f489eed136866bb6a05db421a6538df44",
                     .digest = "ee8eb9dfe549eb23706a801294121de989d33dbbbc6ab3627d06000000000000"},
    .hashes = 3,
    .takes_any_message = true,
};

}  // namespace ccminer
