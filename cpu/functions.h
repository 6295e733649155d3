// What each hash function runs on a processor.
#pragma once

#include <functional>

#include "core/backend.h"
#include "cpu/simd/path.h"

namespace ccminer {

/// A filter that is set up for one task.
using NonceFilter = std::function<std::size_t(simd::NonceBatch nonces)>;

struct CpuFunction {
    HashFunction id;
    /// The function as a hash of whole messages, to be repeated PowFunction::hashes times; or a scrypt's hash
    /// for its HMAC.
    simd::HashMessages simd::Path::*hash;

    /// For the filter family. Throws UsageError if the function cannot take the task.
    NonceFilter (*make_filter)(const simd::Path& path, const PowFunction& function,
                               const Task& task) = nullptr;

    // For the ROMix family.
    simd::RomixChoices simd::Path::*romix = nullptr;
    std::size_t hmac_block_bytes = 0;
    std::size_t hmac_digest_bytes = 0;
};

[[nodiscard]] const CpuFunction& cpu_function(HashFunction function);

}  // namespace ccminer
