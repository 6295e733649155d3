// What a context of the C API does, in the project's own types.
#pragma once

#include "core/backend.h"
#include "cpu/cpu.h"
#include "gpu/gpu.h"
#include "pow/algorithm.h"

namespace ccminer {

/// One device, and its back end for the function that was last used.
class Context {
public:
    explicit Context(CpuOptions options = {}) : cpu_options_(std::move(options)) {}
    /// Throws Error if there is no such GPU or the launch config is malformed. Touches no card.
    Context(int gpu_index, std::optional<std::string_view> launch_config);

    /// The headers are all of one size, but may differ in N.
    [[nodiscard]] std::vector<Hash256> hash(const Algorithm& algorithm, std::span<const Header> headers);

    /// Searches a first part of `nonces` and removes it from them. Returns its hits, at most `max_hits`.
    [[nodiscard]] std::vector<std::uint32_t> scan_some(const Pow& pow, const Header& header,
                                                       const Target& target, NonceRange& nonces,
                                                       std::size_t max_hits);

    void hash_messages(const MessageBatch& batch, void* stream, bool wait) const;

    /// Drops the back end, as must be done after a fault. The next call makes a new one.
    void release() noexcept;

private:
    Backend& prepared_for(const Pow& pow);

    CpuOptions cpu_options_;
    std::optional<GpuInfo> gpu_;
    GpuOptions gpu_options_;
    std::unique_ptr<Backend> backend_;
    std::optional<Pow> prepared_;
    BackendSetup setup_;
};

}  // namespace ccminer
