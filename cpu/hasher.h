// One thread's means to compute a proof of work.
#pragma once

#include <functional>
#include <memory>

#include "core/backend.h"
#include "cpu/scrypt_plan.h"

namespace ccminer {

/// Asked every few milliseconds; `false` abandons the work.
using KeepGoing = std::function<bool()>;

class Hasher {
public:
    virtual ~Hasher() = default;

    /// How many nonces or messages a call takes at most.
    [[nodiscard]] virtual std::size_t batch_size() const = 0;
    [[nodiscard]] virtual std::size_t scratchpad_bytes() const { return 0; }
    /// Has the system provide the scratchpad's pages now, and not during the first hash.
    virtual void touch_scratchpad(const KeepGoing& /*keep_going*/) {}
    virtual void begin(const Task& task) = 0;
    /// Takes a batch from the front of that task's nonces, and returns at least its hits, ascending. They are
    /// valid until the next call.
    [[nodiscard]] virtual std::span<const std::uint32_t> find_candidates(NonceRange& rest) = 0;
    /// `messages` are of one size and packed without gaps, one for each digest. Returns false if it was
    /// abandoned.
    [[nodiscard]] virtual bool hash(ByteView messages, std::span<Hash256> digests,
                                    const KeepGoing& keep_going) = 0;
};

/// For a function of the filter family.
[[nodiscard]] std::unique_ptr<Hasher> make_filter_hasher(const simd::Path& path, HashFunction function);

/// Throws Error if it cannot have its scratchpad.
[[nodiscard]] std::unique_ptr<Hasher> make_scrypt_hasher(const simd::Path& path, const Pow& pow,
                                                         const ScryptPlan& plan);

}  // namespace ccminer
