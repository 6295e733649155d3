// The proofs of work that are BLAKE-256.
#pragma once

#include "blake/reference.h"
#include "core/pow.h"

namespace ccminer {

inline constexpr std::string_view kBlakecoinGenesis =
    "700000000000000000000000000000000000000000000000000000000000000000000000dc6d20f8"
    "7fecae461784d8f417ac10ed061d7657eebadbc323c791bbd554469e11f35052ffff001effbd9207";

inline constexpr PowFunction kBlake256{
    .id = HashFunction::blake256_14,
    .name = "blake",
    .family = Family::filter,
    .reference = [](ByteView message, std::uint32_t,
                    const std::stop_token&) { return blake256(message, 14); },
    // No real block is at hand for 14 rounds, so this is Blakecoin's first header.
    .known_answer = {.header = kBlakecoinGenesis,
                     .digest = "9a19232405dfa18140a836d9c7c29c14f61ebb7ffe052cca69fe91fa3891075c"},
};

inline constexpr PowFunction kBlake256Of8Rounds{
    .id = HashFunction::blake256_8,
    .name = "blakecoin",
    .family = Family::filter,
    .reference = [](ByteView message, std::uint32_t, const std::stop_token&) { return blake256(message, 8); },
    // Blakecoin's first block.
    .known_answer = {.header = kBlakecoinGenesis,
                     .digest = "be39762c0b8042bbc6394b23d7965d4e42c34cf823b8a2b14846ae5cba000000"},
};

}  // namespace ccminer
