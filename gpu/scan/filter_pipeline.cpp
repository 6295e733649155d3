#include <numeric>

#include "blake/device.h"
#include "gpu/messages.h"
#include "gpu/scan/pipeline.h"
#include "keccak/device.h"
#include "keccak/sponge.h"

namespace ccminer {
namespace {

/// Two launches are queued at a time, so new work starts within twice this. Shorter ones lose to the gaps
/// between them.
constexpr double kFilterSeconds = 0.008;
/// For each multiprocessor in use. When other programs delay the launches, making them ever shorter would not
/// help.
constexpr std::uint64_t kMinNoncesEach = 1 << 15;
constexpr std::uint64_t kMaxFilterNonces = std::uint64_t{1} << 31;

class FilterPipeline final : public Pipeline {
public:
    explicit FilterPipeline(const PipelineSetup& setup)
        : setup_(setup),
          stride_((is_keccak() ? kRunNoncesEach : 1) * setup.config.geometry.threads()),
          min_nonces_(
              kMinNoncesEach *
              std::min<std::uint64_t>(setup.config.geometry.blocks,
                                      device_attribute(cudaDevAttrMultiProcessorCount, current_device()))),
          pacer_(min_nonces_),
          candidate_nonces_(make_device_array<std::uint32_t>(setup.settings.hit_capacity)),
          candidates_{setup.candidate_count, candidate_nonces_.get(), setup.settings.hit_capacity} {}

    [[nodiscard]] std::uint64_t task_size() const override {
        const std::uint64_t timely = std::max(pacer_.amount_for(kFilterSeconds), min_nonces_);
        // A range that starts within a run must not spill into one more stride.
        const std::uint64_t spare = is_keccak() ? kRunNonces : 0;
        const std::uint64_t even = timely < stride_ ? timely : timely / stride_ * stride_ - spare;
        const std::uint64_t asked = setup_.settings.hashes_per_launch.value_or(even);
        return std::min({asked, setup_.settings.interactive ? even : asked, kMaxFilterNonces});
    }

    void begin(const Task& task) override { task_ = task; }

    Part queue_part(const NonceList& hits) override {
        const bool is_whole = task_.nonces.count >= task_size() / 2;
        if (task_.message.header().size() == Header::kUsualSize) {
            queue_filter();
        } else {
            queue_every_nonce();
        }
        ConfirmArgs args{scan_args(task_.message.header(), task_.test.plain_target(), task_.nonces),
                         candidates_, kKeccakPadding};
        args.scan.found = hits;
        launch_kernel(is_keccak() ? keccak_confirm() : blake_confirm(blake_rounds(setup_.pow.function)),
                      {{kConfirmBlocks, 2}, setup_.stream}, args);
        return {true, is_whole ? &pacer_ : nullptr, task_.nonces.count};
    }

    std::vector<Hash256> hash(std::span<const Header> headers, const std::stop_token& /*stop*/) override {
        Bytes packed;
        for (const Header& header : headers)
            packed.insert(packed.end(), header.bytes().begin(), header.bytes().end());
        std::vector<Hash256> digests(headers.size());
        if (headers.empty()) return digests;
        const MessageHash function = is_keccak() ? MessageHash::keccak256
                                     : setup_.pow.function == HashFunction::blake256_8
                                         ? MessageHash::blake256_8
                                         : MessageHash::blake256;
        queue_message_hashes({function, packed.data(), headers[0].size(), headers.size(), digests[0].data()},
                             setup_.stream);
        await_stream(setup_.stream);
        return digests;
    }

    std::optional<double> extrapolate_task_seconds(double /*seconds*/,
                                                   const std::stop_token& /*stop*/) override {
        return std::nullopt;
    }

private:
    static constexpr std::uint32_t kConfirmBlocks = 64;

    [[nodiscard]] bool is_keccak() const { return setup_.pow.function == HashFunction::keccak256; }

    void queue_filter() {
        const Launch launch{setup_.config.geometry, setup_.stream};
        if (is_keccak()) {
            setup_.kernel.prepare_keccak256(task_.message.header(), task_.test.plain_target());
            setup_.kernel.do_keccak256(launch, task_.nonces, candidates_);
        } else {
            setup_.kernel.prepare_blake256(task_.message.header(), task_.test.plain_target(),
                                           blake_rounds(setup_.pow.function));
            setup_.kernel.do_blake256(launch, task_.nonces, candidates_);
        }
    }

    /// No chain pairs these functions with 84-byte headers, so they have no filter: every nonce is a
    /// candidate.
    void queue_every_nonce() {
        const auto count = static_cast<std::uint32_t>(task_.nonces.count);
        std::vector<std::uint32_t> nonces(std::min(count, candidates_.capacity));
        std::iota(nonces.begin(), nonces.end(), task_.nonces.first);
        copy_async(candidates_.count, &count, sizeof count, setup_.stream);
        copy_async(candidates_.nonces, nonces.data(), nonces.size() * sizeof count, setup_.stream);
        await_stream(setup_.stream);
    }

    PipelineSetup setup_;
    /// Whole strides of the grid give every thread the same work.
    std::uint64_t stride_;
    std::uint64_t min_nonces_;
    Pacer pacer_;
    DeviceArray<std::uint32_t> candidate_nonces_;
    NonceList candidates_;
    Task task_;
};

}  // namespace

std::unique_ptr<Pipeline> make_filter_pipeline(const PipelineSetup& setup) {
    return std::make_unique<FilterPipeline>(setup);
}

}  // namespace ccminer
