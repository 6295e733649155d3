// What a context of the C API does, in the project's own types.
#pragma once

#include "core/backend.h"
#include "cpu/cpu.h"
#include "gpu/gpu.h"
#include "lib/ccminer.h"
#include "pow/algorithm.h"
#include "search/resumable_search.h"

namespace ccminer {

/// What a scan looks for, and where its range ends. The header's nonce is 0.
struct ScanSubject {
    Pow pow;
    Header header;
    Target target;
    std::uint64_t end = 0;

    bool operator==(const ScanSubject&) const = default;
};

/// How a batch of messages is run.
struct BatchSchedule {
    void* stream = nullptr;  ///< a cudaStream_t
    bool wait = true;        ///< otherwise the work is only queued on the stream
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

    /// Returns the first hit among `nonces`, or std::nullopt if there is none. What has been searched is
    /// taken out of `nonces`, also if this throws. A call that goes on from there finds the hits that the
    /// device has found ahead.
    [[nodiscard]] std::optional<std::uint32_t> next_hit(const ScanSubject& subject,
                                                        ccminer_nonce_range& nonces, std::size_t hits_wanted,
                                                        const std::stop_token& stop);

    /// Does nothing if the back end is prepared for that function already.
    Backend& prepare(const Pow& pow, const std::stop_token& stop);

    void hash_messages(const MessageBatch& batch, const BatchSchedule& schedule, const std::stop_token& stop);
    [[nodiscard]] std::unique_ptr<MerkleTree> build_tree(const MerkleRequest& request, void* stream,
                                                         const std::stop_token& stop);

    /// Drops what it holds on the device, as must be done after a fault. The next call sets the device up
    /// again.
    void release() noexcept;

private:
    struct Scan {
        Scan(const ScanSubject& what, std::uint64_t from);

        [[nodiscard]] ccminer_nonce_range rest() const {
            const std::uint64_t next = first + search.progress().searched;
            return {next, subject.end - next};
        }

        ScanSubject subject;
        std::uint64_t first;
        ResumableSearch search;
    };

    [[nodiscard]] GpuHasher& gpu_hasher();

    CpuOptions cpu_options_;
    std::optional<GpuInfo> gpu_;
    GpuOptions gpu_options_;
    std::shared_ptr<Backend> backend_;
    std::optional<Pow> prepared_;
    std::unique_ptr<GpuHasher> gpu_hasher_;
    std::unique_ptr<Scan> scan_;  ///< the latest
};

}  // namespace ccminer
