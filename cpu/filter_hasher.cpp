// Keccak and BLAKE: a filter looks at the top word of every digest, and the few that pass are hashed in full.
#include "cpu/hasher.h"

namespace ccminer {
namespace {

class FilterHasher final : public Hasher {
public:
    FilterHasher(simd::FilterNonces filter, simd::HashMessages full) : filter_(filter), full_(full) {}

    [[nodiscard]] std::size_t batch_size() const override { return found_.size(); }

    void find_candidates(const Header& header, const Target& target, NonceRange nonces,
                         std::vector<std::uint32_t>& candidates) override {
        const std::size_t count =
            filter_({header.bytes().data(), header.size(), nonces.first,
                     static_cast<std::uint32_t>(nonces.count), target.words[7], found_.data()});
        candidates.insert(candidates.end(), found_.data(), found_.data() + count);
    }

    bool hash(ByteView headers, std::span<Hash256> digests, const KeepGoing& /*keep_going*/) override {
        full_({headers.data(), headers.size() / digests.size(), digests.size(),
               reinterpret_cast<std::uint8_t*>(digests.data())});
        return true;
    }

private:
    simd::FilterNonces filter_;
    simd::HashMessages full_;
    std::array<std::uint32_t, 8192> found_{};
};

}  // namespace

std::unique_ptr<Hasher> make_filter_hasher(const simd::Path& path, HashFunction function) {
    if (function == HashFunction::keccak256)
        return std::make_unique<FilterHasher>(path.filter_keccak256, path.keccak256);
    if (function == HashFunction::blake256_14)
        return std::make_unique<FilterHasher>(path.filter_blake256, path.blake256);
    return std::make_unique<FilterHasher>(path.filter_blake256_8, path.blake256_8);
}

}  // namespace ccminer
