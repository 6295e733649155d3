#include "gpu/scan/pipeline.h"
#include "gpu/scan/stream_timer.h"
#include "gpu/tuning/footprint.h"
#include "salsa/device.h"
#include "util/error.h"

namespace ccminer {
namespace {

/// Two parts are queued at a time, so new work and Ctrl-C cut in within twice this. Each part ends with the
/// lanes of a staggered kernel waiting for the slowest, so shorter ones cost speed.
constexpr double kSliceSeconds = 0.25;
constexpr double kInteractiveSliceSeconds = 0.012;

/// One of ROMix's two phases.
struct Phase {
    Pacer pacer{1};
    std::uint32_t done = 0;
};

class ScryptPipeline final : public Pipeline {
public:
    explicit ScryptPipeline(const PipelineSetup& setup)
        : setup_(setup),
          pbkdf2_(pbkdf2_kernels(setup.pow.function)),
          capacity_(scrypt_hashes(setup.config)),
          scratchpad_bytes_(capacity_ * scratchpad_bytes_per_hash(setup.pow, setup.config.lookup_gap)),
          scratchpad_(make_device_array<std::byte>(divide_up(scratchpad_bytes_, kTextureRowBytes) *
                                                   kTextureRowBytes)),
          rows_(make_device_array<Row>(capacity_)),
          keyed_states_(make_device_array<std::uint32_t>(capacity_ * keyed_state_words(setup.pow.function))) {
        // Lanes past the end of a ragged task mix whatever is here.
        check_cuda(cudaMemsetAsync(rows_.get(), 0, capacity_ * sizeof(Row), setup.stream),
                   "clearing the rows");
        bind_texture();
    }

    [[nodiscard]] std::uint64_t task_size() const override {
        return std::min(capacity_, setup_.settings.hashes_per_launch.value_or(capacity_));
    }

    void begin(const Task& task) override {
        begin(Pbkdf2Args{scan_args(task.message.header(), task.test.plain_target(), task.nonces),
                         {},
                         {},
                         nullptr,
                         nullptr});
    }

    Part queue_part(const NonceList& hits) override {
        const std::uint32_t n = setup_.pow.n;
        if (fill_.done == 0) queue_pbkdf2(pbkdf2_.expand);

        double seconds = setup_.settings.interactive ? kInteractiveSliceSeconds : kSliceSeconds;
        const StepRange fill = advance(fill_, seconds);
        seconds -= fill_.pacer.seconds_for(fill.end - fill.begin);
        // The phases share a part only once the speed of each is known.
        const bool may_share = !setup_.settings.batch_size && read_.pacer.seconds_for(1) > 0;
        const StepRange read =
            fill.begin == n || (fill.end == n && may_share) ? advance(read_, seconds) : StepRange{};
        queue_romix(fill, read);

        if (read.end == n) {
            args_.scan.found = hits;
            queue_pbkdf2(pbkdf2_.finish);
        }
        if (read.begin == read.end) return {false, &fill_.pacer, fill.end - fill.begin};
        if (fill.begin == fill.end) return {read.end == n, &read_.pacer, read.end - read.begin};
        return {read.end == n};
    }

    std::vector<Hash256> hash(std::span<const Header> headers, const std::stop_token& stop) override {
        std::vector<Hash256> digests(headers.size());
        const std::size_t most = std::min<std::size_t>(headers.size(), task_size());
        if (most == 0) return digests;
        const auto device_headers = make_device_array<HeaderWords>(most);
        const auto device_digests = make_device_array<std::uint32_t>(8 * most);
        for (std::size_t first = 0; first < headers.size(); first += most) {
            std::vector<HeaderWords> words;
            for (const Header& header : headers.subspan(first, std::min(most, headers.size() - first))) {
                words.push_back(words_of(header));
            }
            copy_async(device_headers.get(), words.data(), words.size() * sizeof(HeaderWords), setup_.stream);
            begin(Pbkdf2Args{
                scan_args({}, {}, {0, words.size()}), {}, {}, device_headers.get(), device_digests.get()});
            for (Part part{false}; !part.is_last;) {
                const double seconds = time(stop, [&] { part = queue_part({}); });
                if (part.pacer != nullptr) part.pacer->observe(part.amount, seconds);
            }
            copy_async(&digests[first], device_digests.get(), words.size() * sizeof(Hash256), setup_.stream);
            await_stream(setup_.stream);
        }
        return digests;
    }

    /// The read phase runs over a scratchpad that is mostly unwritten, which takes as long as over a full
    /// one.
    std::optional<double> extrapolate_task_seconds(double seconds, const std::stop_token& stop) override {
        begin(Task{{}, {}, {0, task_size()}});
        queue_pbkdf2(pbkdf2_.expand);
        seconds = std::min(seconds, setup_.settings.interactive ? kInteractiveSliceSeconds : kSliceSeconds);
        for (Phase* phase : {&fill_, &read_}) {
            for (bool is_long_enough = false; !is_long_enough;) {
                phase->done = 0;
                const StepRange steps = advance(*phase, seconds);
                const double took =
                    time(stop, [&] { phase == &fill_ ? queue_romix(steps, {}) : queue_romix({}, steps); });
                phase->pacer.observe(steps.end, took);
                is_long_enough = took > 0.7 * seconds || steps.end == setup_.pow.n ||
                                 steps.end == setup_.settings.batch_size ||
                                 phase->pacer.amount_for(seconds) <= steps.end;
            }
        }
        return fill_.pacer.seconds_for(setup_.pow.n) + read_.pacer.seconds_for(setup_.pow.n);
    }

private:
    static constexpr std::uint64_t kFirstSteps = 256;

    void bind_texture() {
        const TextureMode mode = setup_.settings.texture;
        if (mode == TextureMode::off) return;
        const bool bound = mode == TextureMode::linear
                               ? setup_.kernel.bindtexture_1D(scratchpad_.get(), scratchpad_bytes_)
                               : setup_.kernel.bindtexture_2D(scratchpad_.get(), scratchpad_bytes_);
        if (!bound) throw DeviceError("the scratchpad cannot be read through a texture; use -C 0");
    }

    void begin(const Pbkdf2Args& args) {
        // A task of another size has another speed.
        if (args.scan.nonce_count != args_.scan.nonce_count) {
            fill_.pacer = Pacer(kFirstSteps);
            read_.pacer = Pacer(divide_up(kFirstSteps, setup_.config.lookup_gap));
        }
        args_ = args;
        args_.rows = rows_.get();
        args_.keyed_states = keyed_states_.get();
        fill_.done = read_.done = 0;

        const std::uint64_t per_warp = hashes_per_warp(setup_.config.letter);
        const std::uint64_t in_use = divide_up(args.scan.nonce_count, per_warp) * per_warp;
        const std::uint32_t narrowest = narrowest_gap(setup_.pow, scratchpad_bytes_ / in_use);
        const bool narrows = setup_.settings.gap_may_narrow && in_use < capacity_;
        setup_.kernel.set_scratchbuf_constants(setup_.pow, narrows ? narrowest : setup_.config.lookup_gap,
                                               scratchpad_.get());
    }

    StepRange advance(Phase& phase, double seconds) const {
        const std::uint64_t wanted = std::min<std::uint64_t>(phase.pacer.amount_for(seconds),
                                                             setup_.settings.batch_size.value_or(UINT32_MAX));
        const std::uint32_t begin = phase.done;
        phase.done += static_cast<std::uint32_t>(std::min<std::uint64_t>(wanted, setup_.pow.n - begin));
        return {begin, phase.done};
    }

    void queue_pbkdf2(const KernelEntry<Pbkdf2Args>& entry) const {
        launch_kernel(entry, {geometry_for(args_.scan.nonce_count, kPbkdf2Warps), setup_.stream}, args_);
    }

    void queue_romix(StepRange fill, StepRange read) const {
        setup_.kernel.run_kernel({setup_.config.geometry, setup_.stream},
                                 {rows_.get(), args_.scan.nonce_count, fill, read});
    }

    template <class Queue>
    double time(const std::stop_token& stop, const Queue& queue) {
        if (stop.stop_requested()) throw Interrupted();
        timer_.start(setup_.stream);
        queue();
        timer_.stop(setup_.stream);
        return timer_.await_seconds();
    }

    PipelineSetup setup_;
    Pbkdf2Kernels pbkdf2_;
    std::uint64_t capacity_;
    std::uint64_t scratchpad_bytes_;
    DeviceArray<std::byte> scratchpad_;
    DeviceArray<Row> rows_;
    DeviceArray<std::uint32_t> keyed_states_;
    StreamTimer timer_;

    Pbkdf2Args args_{};
    Phase fill_;
    Phase read_;
};

}  // namespace

std::unique_ptr<Pipeline> make_scrypt_pipeline(const PipelineSetup& setup) {
    return std::make_unique<ScryptPipeline>(setup);
}

}  // namespace ccminer
