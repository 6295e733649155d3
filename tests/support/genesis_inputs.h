// What Litecoin's chain parameters say of its first block.
#pragma once

namespace ccminer::test {

constexpr const char* kLitecoinHeadline =
    "NY Times 05/Oct/2011 Steve Jobs, Apple\u2019s Visionary, Dies at 56";
constexpr const char* kLitecoinPublicKey =
    "040184710fa689ad5023690c80f3a49c8f13f8d45b8c857fbcbc8bc4a8e4d3eb4b"
    "10f4d4604fa08dce601aaf0f470216fe1b51850b4acf21b179c45070ac7b03a9";
constexpr const char* kLitecoinMerkleRoot =
    "97ddfbbae6be97fd6cdf3e7ca13232a3afff2353e29badfab7f73011edd4ced9";

}  // namespace ccminer::test
