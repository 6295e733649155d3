#include "kernels/functions.h"

#include <optional>

#include "keccak/sliced_tables.h"
#include "keccak/sponge.h"
#include "salsa/flavor.h"

namespace ccminer {
namespace {

template <MessageHash Hash, std::uint8_t Padding>
constexpr FilterMethods kKeccakMethods{
    .prepare =
        [](KernelInterface& kernel, const PowFunction& function, const Task& task, cudaStream_t stream) {
            kernel.prepare_keccak256({{Padding, function.hashes}, task.message, task.condition, stream});
        },
    .scan = &KernelInterface::do_keccak256,
    .inspect = [](const KernelInterface& kernel, unsigned warps) { return kernel.inspect_keccak256(warps); },
    .message_hash = Hash,
    .nonces_per_thread = kRunNonces / kRunThreads,
    .widening = 1 << kRunBitsEnd,
};

template <MessageHash Hash, int Rounds>
constexpr FilterMethods kBlakeMethods{
    .prepare =
        [](KernelInterface& kernel, const PowFunction&, const Task& task, cudaStream_t) {
            kernel.prepare_blake256({Rounds, task.message.header(), task.condition.plain_target()});
        },
    .scan = &KernelInterface::do_blake256,
    .inspect = [](const KernelInterface& kernel,
                  unsigned warps) { return kernel.inspect_blake256(Rounds, warps); },
    .message_hash = Hash,
};

struct DeviceFunction {
    HashFunction id;
    /// This is std::nullopt for a scrypt, which uses set_scratchbuf_constants and run_kernel instead.
    std::optional<FilterMethods> methods{};
};

consteval DeviceFunction scrypt_row(HashFunction function) {
    static_cast<void>(scrypt_flavor(function));  // This fails to compile if it has no flavor.
    return {function};
}

constexpr DeviceFunction kDeviceFunctions[] = {
    scrypt_row(HashFunction::scrypt),
    scrypt_row(HashFunction::scrypt_jane),
    {HashFunction::keccak256, kKeccakMethods<MessageHash::keccak256, kKeccakPadding>},
    {HashFunction::blake256_14, kBlakeMethods<MessageHash::blake256, 14>},
    {HashFunction::blake256_8, kBlakeMethods<MessageHash::blake256_8, 8>},
    {HashFunction::sha3_256, kKeccakMethods<MessageHash::sha3_256, kSha3Padding>},
    {HashFunction::sha3d, kKeccakMethods<MessageHash::sha3_256, kSha3Padding>},
    {HashFunction::sha3t, kKeccakMethods<MessageHash::sha3_256, kSha3Padding>},
};
static_assert(lists_every_function(kDeviceFunctions));

}  // namespace

const FilterMethods& filter_methods(HashFunction function) {
    return kDeviceFunctions[static_cast<std::size_t>(function)].methods.value();
}

KernelFit inspect(const KernelInterface& kernel, const Pow& pow, const Geometry& geometry,
                  std::uint32_t gap) {
    return pow.is_scrypt() ? kernel.inspect_romix(pow, geometry, gap)
                           : filter_methods(pow.function).inspect(kernel, geometry.warps);
}

}  // namespace ccminer
