// One thread's means to compute a proof of work.
#pragma once

#include <functional>
#include <memory>

#include "core/header.h"
#include "core/pow.h"
#include "core/target.h"
#include "cpu/scrypt_plan.h"

namespace ccminer {

/// Asked every few milliseconds; `false` abandons the work.
using KeepGoing = std::function<bool()>;

class Hasher {
public:
    virtual ~Hasher() = default;

    /// How many headers or nonces the next two calls take at most.
    [[nodiscard]] virtual std::size_t batch_size() const = 0;
    /// Appends, ascending, at least the nonces that meet the target.
    virtual void find_candidates(const Header& header, const Target& target, NonceRange nonces,
                                 std::vector<std::uint32_t>& candidates) = 0;
    /// `headers` are packed without gaps, one for each digest. Returns false if it was abandoned.
    [[nodiscard]] virtual bool hash(ByteView headers, std::span<Hash256> digests,
                                    const KeepGoing& keep_going) = 0;
};

/// For Keccak and BLAKE.
[[nodiscard]] std::unique_ptr<Hasher> make_filter_hasher(const simd::Path& path, HashFunction function);

/// Throws Error if it cannot have its scratchpad.
[[nodiscard]] std::unique_ptr<Hasher> make_scrypt_hasher(const simd::Path& path, const Pow& pow,
                                                         const std::vector<RomixShape>& shapes);

}  // namespace ccminer
