// The implementation of a context of the C API (lib/ccminer.h), in the project's own C++ types.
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
    bool wait = true;        ///< If false, the call returns once the work is queued on the stream.
};

/// One device, and its back end for the hash function that was last used. Each method that takes a stop token
/// throws Interrupted once a stop is requested.
class Context {
public:
    explicit Context(CpuOptions options = {}) : cpu_options_(std::move(options)) {}
    /// Throws Error if there is no such GPU or the launch config is malformed. The card is not set up until a
    /// later call needs it.
    Context(int gpu_index, std::optional<std::string_view> launch_config);

    /// Returns how many headers to give hash() at a time. That is enough to keep the device busy, and limits
    /// the memory that is used.
    [[nodiscard]] std::size_t headers_per_slice() const { return gpu_ ? 1 << 18 : 1 << 15; }
    /// Returns the digests of the headers. They must all have one size, but may differ in scrypt's N.
    [[nodiscard]] std::vector<Hash256> hash(const Algorithm& algorithm, std::span<const Header> headers,
                                            const std::stop_token& stop);

    /// Returns the first hit among `nonces`, or std::nullopt if there is none. The searched nonces are
    /// removed from `nonces`, even if this throws. The device may already have found later hits. They are
    /// kept for the next call, if it has the same subject and goes on where this one ended. `hits_wanted` is
    /// how many hits the caller still expects to ask for, including this one.
    [[nodiscard]] std::optional<std::uint32_t> next_hit(const ScanSubject& subject,
                                                        ccminer_nonce_range& nonces, std::size_t hits_wanted,
                                                        const std::stop_token& stop);

    /// Returns the back end, prepared for this hash function. It is not prepared again if the function is the
    /// same as before.
    Backend& prepare(const Pow& pow, const std::stop_token& stop);

    void hash_messages(const MessageBatch& batch, const BatchSchedule& schedule, const std::stop_token& stop);
    [[nodiscard]] std::unique_ptr<MerkleTree> build_tree(const MerkleRequest& request, void* stream,
                                                         const std::stop_token& stop);

    /// Frees what the context holds on the device. Call it after a fault. The next call sets the device up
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
    std::unique_ptr<Scan> scan_;  ///< the latest scan, which next_hit() may continue
};

}  // namespace ccminer
