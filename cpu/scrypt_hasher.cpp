// scrypt and scrypt-jane: PBKDF2, then ROMix in slices short enough to be abandoned, then PBKDF2.
#include <algorithm>
#include <cstring>
#include <numeric>

#include "cpu/functions.h"
#include "cpu/hasher.h"
#include "cpu/pbkdf2.h"
#include "cpu/scratchpad.h"

namespace ccminer {
namespace {

class ScryptHasher final : public Hasher {
public:
    ScryptHasher(const HmacHash& hmac, std::uint32_t n, const ScryptPlan& plan)
        : hmac_(hmac),
          n_(n),
          gap_(std::min(plan.gap, n)),
          shapes_(plan.shapes),
          states_(shapes_.back().hashes()),
          scratchpad_(row_count()) {}

    [[nodiscard]] std::size_t batch_size() const override { return states_.size(); }

    [[nodiscard]] std::size_t scratchpad_bytes() const override { return row_count() * sizeof(simd::Row); }

    void touch_scratchpad(const KeepGoing& keep_going) override {
        constexpr std::size_t kRowsPerPage = 4096 / sizeof(simd::Row);
        for (std::size_t row = 0; row < row_count() && keep_going(); row += kRowsPerPage)
            scratchpad_.rows()[row].words[0] = 0;
    }

    void begin(const Task& /*task*/) override {}

    /// No part of a scrypt can be skipped, so every nonce is a candidate.
    std::span<const std::uint32_t> find_candidates(NonceRange& rest) override {
        const NonceRange nonces = rest.take(batch_size());
        nonces_.resize(nonces.count);
        std::iota(nonces_.begin(), nonces_.end(), nonces.first);
        return nonces_;
    }

    bool hash(ByteView headers, std::span<Hash256> digests, const KeepGoing& keep_going) override {
        const std::size_t count = digests.size();
        pbkdf2_.set_passwords(hmac_, headers, headers.size() / count);
        const ByteView blocks = pbkdf2_.derive(headers, sizeof(simd::Row));
        std::memcpy(states_.data(), blocks.data(), blocks.size());

        // Spare hashes of the shape mix whatever their states last held.
        const RomixShape& shape = *std::ranges::lower_bound(shapes_, count, {}, &RomixShape::hashes);
        if (!run_loop(shape.romix.fill, shape.teams, keep_going) ||
            !run_loop(shape.romix.mix, shape.teams, keep_going))
            return false;

        const ByteView keys =
            pbkdf2_.derive({reinterpret_cast<const std::uint8_t*>(states_.data()), count * sizeof(simd::Row)},
                           sizeof(Hash256));
        for (std::size_t i = 0; i < count; ++i)
            std::memcpy(digests[i].data(), &keys[i * hmac_.digest_bytes], sizeof(Hash256));
        return true;
    }

private:
    [[nodiscard]] std::size_t row_count() const { return states_.size() * (n_ / gap_); }

    bool run_loop(void (*loop)(const simd::RomixSlice&), std::size_t teams, const KeepGoing& keep_going) {
        constexpr std::uint32_t kStepsPerSlice = 2048;
        for (std::uint32_t begin = 0; begin < n_; begin += kStepsPerSlice) {
            if (!keep_going()) return false;
            loop({states_.data(), scratchpad_.rows(), teams, n_, gap_, begin,
                  std::min(begin + kStepsPerSlice, n_)});
        }
        return true;
    }

    HmacHash hmac_;
    std::uint32_t n_;
    std::uint32_t gap_;
    std::vector<RomixShape> shapes_;
    std::vector<simd::Row> states_;
    CpuScratchpad scratchpad_;
    BatchPbkdf2 pbkdf2_;
    std::vector<std::uint32_t> nonces_;
};

}  // namespace

std::unique_ptr<Hasher> make_scrypt_hasher(const simd::Path& path, const Pow& pow, const ScryptPlan& plan) {
    const CpuFunction& row = cpu_function(pow.function);
    const HmacHash hmac{path.*row.hash, row.hmac_block_bytes, row.hmac_digest_bytes};
    return std::make_unique<ScryptHasher>(hmac, pow.n, plan);
}

}  // namespace ccminer
