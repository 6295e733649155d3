// The filter family: a filter looks at part of every digest, and the few nonces that pass are hashed in full.
#include <algorithm>

#include "cpu/functions.h"
#include "cpu/hasher.h"

namespace ccminer {
namespace {

class FilterHasher final : public Hasher {
public:
    FilterHasher(const simd::Path& path, HashFunction function)
        : path_(path), function_(pow_function(function)), row_(cpu_function(function)) {}

    [[nodiscard]] std::size_t batch_size() const override { return found_.size(); }

    void begin(const Task& task) override { filter_ = row_.make_filter(path_, function_, task); }

    /// Batches end at round numbers, since a filter may work through whole runs of nonces.
    std::span<const std::uint32_t> find_candidates(NonceRange& rest) override {
        const NonceRange nonces = rest.take(found_.size() - rest.first % found_.size());
        const std::span candidates(
            found_.data(), filter_({nonces.first, static_cast<std::uint32_t>(nonces.count), found_.data()}));
        std::ranges::sort(candidates);
        return candidates;
    }

    bool hash(ByteView messages, std::span<Hash256> digests, const KeepGoing& /*keep_going*/) override {
        auto* const out = reinterpret_cast<std::uint8_t*>(digests.data());
        Bytes previous;
        for (unsigned done = 0; done < function_.hashes; ++done) {
            if (done > 0) messages = previous = Bytes(out, out + digests.size_bytes());
            (path_.*row_.hash)({messages.data(), messages.size() / digests.size(), digests.size(), out});
        }
        return true;
    }

private:
    const simd::Path& path_;
    const PowFunction& function_;
    const CpuFunction& row_;
    NonceFilter filter_;
    std::array<std::uint32_t, 8192> found_{};
};

}  // namespace

std::unique_ptr<Hasher> make_filter_hasher(const simd::Path& path, HashFunction function) {
    return std::make_unique<FilterHasher>(path, function);
}

}  // namespace ccminer
