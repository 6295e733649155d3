#include "gpu/messages.h"
#include "gpu/scan/pipeline.h"
#include "kernels/functions.h"

namespace ccminer {
namespace {

/// The time that one launch should take. Two launches are queued at a time, so new work starts within twice
/// this. Shorter launches lower the rate, because of the pauses between them.
constexpr double kFilterSeconds = 0.008;
/// The fewest nonces in a launch, for each multiprocessor in use. When other programs delay the launches,
/// making them ever shorter would not help.
constexpr std::uint64_t kMinNoncesPerMultiprocessor = 1 << 15;
constexpr std::uint64_t kMaxFilterNonces = std::uint64_t{1} << 31;

class FilterPipeline final : public Pipeline {
public:
    explicit FilterPipeline(const PipelineSetup& setup)
        : setup_(setup),
          methods_(filter_methods(setup.pow.function)),
          stride_(methods_.nonces_per_thread * setup.config.geometry.threads()),
          min_nonces_(
              kMinNoncesPerMultiprocessor *
              std::min<std::uint64_t>(setup.config.geometry.blocks,
                                      device_attribute(cudaDevAttrMultiProcessorCount, current_device()))),
          pacer_(min_nonces_),
          candidate_nonces_(make_device_array<std::uint32_t>(setup.settings.hit_capacity)),
          candidates_{&setup.counts->candidates, candidate_nonces_.get(), setup.settings.hit_capacity} {}

    [[nodiscard]] std::uint64_t task_size() const override {
        const std::uint64_t timely = std::max(pacer_.amount_for(kFilterSeconds), min_nonces_);
        // The task is a whole number of strides, less the nonces that the filter may add at the ends of the
        // range. Those would otherwise cost one more stride.
        const std::uint64_t strides = timely / stride_ * stride_;
        const std::uint64_t widening = methods_.widening;
        const std::uint64_t even = strides > widening ? strides - widening : timely;
        const std::uint64_t asked = setup_.settings.hashes_per_launch.value_or(even);
        return std::min({asked, setup_.settings.interactive ? even : asked, kMaxFilterNonces});
    }

    void begin(const Task& task) override {
        methods_.prepare(setup_.kernel, setup_.pow.facts(), task, setup_.stream);
        nonces_ = task.nonces;
        first_candidate_ = task.may_stop_early ? &setup_.counts->first_candidate : nullptr;
    }

    Part queue_part(const NonceList& hits) override {
        // A launch that is short, or may stop early, says little about the speed and is not timed.
        const bool is_whole = nonces_.count >= task_size() / 2 && first_candidate_ == nullptr;
        (setup_.kernel.*methods_.scan)({setup_.config.geometry, setup_.stream}, nonces_,
                                       {candidates_, hits, first_candidate_});
        return {true, is_whole ? &pacer_ : nullptr, nonces_.count};
    }

    std::vector<Hash256> hash(std::span<const Header> headers, const std::stop_token& /*stop*/) override {
        std::vector<Hash256> digests(headers.size());
        if (headers.empty()) return digests;
        Bytes packed;
        for (const Header& header : headers)
            packed.insert(packed.end(), header.bytes().begin(), header.bytes().end());
        std::uint8_t* const out = digests[0].data();
        for (unsigned done = 0; done < setup_.pow.facts().hashes; ++done) {
            if (done > 0) packed.assign(out, out + sizeof(Hash256) * digests.size());
            queue_message_hashes(
                setup_.kernel,
                {methods_.message_hash, packed.data(), packed.size() / headers.size(), headers.size(), out},
                setup_.stream);
            await_stream(setup_.stream);
        }
        return digests;
    }

    std::optional<double> extrapolate_task_seconds(double /*seconds*/,
                                                   const std::stop_token& /*stop*/) override {
        return std::nullopt;
    }

private:
    PipelineSetup setup_;
    const FilterMethods& methods_;
    /// The nonces that the whole grid hashes in one iteration. A multiple of this gives every thread the same
    /// work.
    std::uint64_t stride_;
    std::uint64_t min_nonces_;
    Pacer pacer_;
    DeviceArray<std::uint32_t> candidate_nonces_;
    NonceList candidates_;
    NonceRange nonces_;
    std::uint32_t* first_candidate_ = nullptr;
};

}  // namespace

std::unique_ptr<Pipeline> make_filter_pipeline(const PipelineSetup& setup) {
    return std::make_unique<FilterPipeline>(setup);
}

}  // namespace ccminer
