// Instantiates every hash for one instruction set, which is a struct with:
//   kVectorBytes, kRegisters, kHasByteShuffle, kHasRotate
//   template <class Core> using Teams = RomixTable<...>
#pragma once

#include "cpu/simd/blake_filter.h"
#include "cpu/simd/keccak_filter.h"
#include "cpu/simd/messages.h"
#include "cpu/simd/romix.h"

namespace ccminer::simd {

template <class Isa>
constexpr Path make_path() {
    return {
        .salsa = Isa::template Teams<SalsaCore>::kChoices,
        .chacha = Isa::template Teams<ChaChaCore>::kChoices,
        .filter_keccak = filter_keccak<Isa>,
        .filter_blake256 = filter_blake<Isa, 14>,
        .filter_blake256_8 = filter_blake<Isa, 8>,
        .sha256 = hash_messages<Sha256Scheme<Isa>>,
        .keccak256 = hash_by_sponge<Isa, 32, kKeccakPadding>,
        .keccak512 = hash_by_sponge<Isa, 64, kKeccakPadding>,
        .sha3_256 = hash_by_sponge<Isa, 32, kSha3Padding>,
        .sha3_512 = hash_by_sponge<Isa, 64, kSha3Padding>,
        .blake256 = hash_messages<BlakeScheme<Isa, 14>>,
        .blake256_8 = hash_messages<BlakeScheme<Isa, 8>>,
    };
}

}  // namespace ccminer::simd
