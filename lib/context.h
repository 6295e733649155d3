// What a context of the C API does, in the project's own types.
#pragma once

#include <deque>

#include "core/backend.h"
#include "cpu/cpu.h"
#include "gpu/gpu.h"
#include "pow/algorithm.h"
#include "search/search.h"

namespace ccminer {

/// What a scan looks for. The header's nonce is 0.
struct ScanSubject {
    Pow pow;
    Header header;
    Target target;

    bool operator==(const ScanSubject&) const = default;
};

/// How a batch of messages is run.
struct BatchSchedule {
    void* stream = nullptr;   ///< a cudaStream_t
    bool wait = true;         ///< otherwise the work is only queued on the stream
    bool on_threads = false;  ///< on the CPU: otherwise the calling thread works alone
};

/// One device, and its back end for the function that was last used. Whatever takes a stop token throws
/// Interrupted after it.
class Context {
public:
    explicit Context(CpuOptions options = {}) : cpu_options_(std::move(options)) {}
    /// Throws Error if there is no such GPU or the launch config is malformed. Touches no card.
    Context(int gpu_index, std::optional<std::string_view> launch_config);

    /// How many headers to give hash() at a time: enough to fill the device, and so a bound on memory.
    [[nodiscard]] std::size_t headers_per_slice() const { return gpu_ ? 1 << 18 : 1 << 15; }
    /// The headers are all of one size, but may differ in N.
    [[nodiscard]] std::vector<Hash256> hash(const Algorithm& algorithm, std::span<const Header> headers,
                                            const std::stop_token& stop);

    /// Searches a first part of `nonces` and removes it from them. Returns its hits, at most `max_hits`.
    [[nodiscard]] std::vector<std::uint32_t> scan_some(const ScanSubject& subject, NonceRange& nonces,
                                                       std::size_t max_hits, const std::stop_token& stop);

    /// Does nothing if the back end is prepared for that function already.
    Backend& prepare(const Pow& pow, const std::stop_token& stop);
    /// As Search::run, which returns after `stop`.
    void search(const SearchRequest& request, const Search::Listener& listener, const std::stop_token& stop);

    void hash_messages(const MessageBatch& batch, const BatchSchedule& schedule,
                       const std::stop_token& stop) const;

    /// Drops the back end, as must be done after a fault. The next call makes a new one.
    void release() noexcept;

private:
    /// Nonces that the device has searched, but whose hits the caller has not yet had room for.
    struct Searched {
        ScanSubject subject;
        NonceRange nonces;
        std::deque<std::uint32_t> hits;
    };

    Searched search_ahead(const ScanSubject& subject, NonceRange nonces, std::size_t wanted_hits,
                          const std::stop_token& stop);

    CpuOptions cpu_options_;
    std::optional<GpuInfo> gpu_;
    GpuOptions gpu_options_;
    std::shared_ptr<Backend> backend_;
    std::optional<Pow> prepared_;
    BackendSetup setup_;
    std::optional<Searched> searched_;
};

}  // namespace ccminer
