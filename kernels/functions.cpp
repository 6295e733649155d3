#include "kernels/functions.h"

#include <stdexcept>

#include "keccak/sponge.h"
#include "salsa/flavor.h"

namespace ccminer {
namespace {

struct DeviceFunction {
    HashFunction id;
    /// Null for a scrypt, whose kernels follow from its flavor.
    std::unique_ptr<DeviceFilter> (*make_filter)(const PowFunction& function) = nullptr;
};

consteval DeviceFunction scrypt_row(HashFunction function) {
    static_cast<void>(scrypt_flavor(function));  // which does not compile if it has none
    return {function};
}

template <MessageHash Hash, std::uint8_t Padding>
std::unique_ptr<DeviceFilter> keccak(const PowFunction& function) {
    return make_keccak_filter(Hash, Padding, function.hashes);
}

template <MessageHash Hash, int Rounds>
std::unique_ptr<DeviceFilter> blake(const PowFunction& /*function*/) {
    return make_blake_filter(Hash, Rounds);
}

constexpr DeviceFunction kDeviceFunctions[] = {
    scrypt_row(HashFunction::scrypt),
    scrypt_row(HashFunction::scrypt_jane),
    {HashFunction::keccak256, keccak<MessageHash::keccak256, kKeccakPadding>},
    {HashFunction::blake256_14, blake<MessageHash::blake256, 14>},
    {HashFunction::blake256_8, blake<MessageHash::blake256_8, 8>},
    {HashFunction::sha3_256, keccak<MessageHash::sha3_256, kSha3Padding>},
    {HashFunction::sha3d, keccak<MessageHash::sha3_256, kSha3Padding>},
    {HashFunction::sha3t, keccak<MessageHash::sha3_256, kSha3Padding>},
};
static_assert(lists_every_function(kDeviceFunctions));

}  // namespace

std::unique_ptr<DeviceFilter> make_device_filter(HashFunction function) {
    const auto make = kDeviceFunctions[static_cast<std::size_t>(function)].make_filter;
    if (make == nullptr) throw std::logic_error("a scrypt has no filter");
    return make(pow_function(function));
}

}  // namespace ccminer
