#include "gpu/scan/pipeline.h"
#include "gpu/scan/stream_timer.h"
#include "gpu/tuning/footprint.h"
#include "kernels/texture.h"
#include "salsa/device.h"
#include "util/error.h"

namespace ccminer {
namespace {

/// The time that one part should take. Two parts are queued at a time, so new work and Ctrl-C take effect
/// within twice this. Shorter parts lower the rate, since each ends with most warps of a staggered kernel
/// waiting for the slowest.
constexpr double kSliceSeconds = 0.25;
/// Parts are shorter with --host-memory, since after Ctrl-C that memory also takes time to release.
constexpr double kHostSliceSeconds = 0.08;
constexpr double kInteractiveSliceSeconds = 0.012;

/// A range of ROMix steps that all take about the same time: filling the card's rows, filling the host's
/// rows, or reading.
struct Phase {
    StepRange steps;
    bool reads = false;
    Pacer pacer{1};
    std::uint32_t next = 0;  ///< the first step that is not queued yet

    [[nodiscard]] bool is_queued() const { return next == steps.end; }
};

std::vector<Phase> phases_of(std::uint32_t n, std::uint32_t host_steps) {
    std::vector<Phase> phases{{{0, n - host_steps}}, {{n - host_steps, n}}, {{0, n}, true}};
    std::erase_if(phases, [](const Phase& phase) { return phase.steps.size() == 0; });
    return phases;
}

class ScryptPipeline final : public Pipeline {
public:
    ScryptPipeline(const PipelineSetup& setup, const std::stop_token& stop)
        : setup_(setup),
          pbkdf2_(pbkdf2_kernels(setup.pow.function)),
          capacity_(scrypt_hashes(setup.config)),
          footprint_(setup.pow, setup.config),
          scratchpad_bytes_(capacity_ * footprint_.scratchpad_bytes),
          scratchpad_(make_device_array<std::byte>(divide_up(scratchpad_bytes_, kTextureRowBytes) *
                                                   kTextureRowBytes)),
          rows_(make_device_array<Row>(capacity_)),
          keyed_states_(make_device_array<std::uint32_t>(capacity_ * keyed_state_words(setup.pow.function))),
          phases_(phases_of(setup.pow.n, footprint_.host_steps)) {
        // In a task that does not fill its last warp, the spare threads mix whatever these rows hold.
        check_cuda(cudaMemsetAsync(rows_.get(), 0, capacity_ * sizeof(Row), setup.stream),
                   "clearing the rows");
        pin_host_part(stop);
        bind_texture();
    }

    ~ScryptPipeline() override {
        if (setup_.settings.texture == TextureMode::linear) setup_.kernel.unbindtexture_1D();
        if (setup_.settings.texture == TextureMode::pitched) setup_.kernel.unbindtexture_2D();
    }

    ScryptPipeline(const ScryptPipeline&) = delete;
    ScryptPipeline& operator=(const ScryptPipeline&) = delete;

    [[nodiscard]] std::uint64_t task_size() const override {
        return std::min(capacity_, setup_.settings.hashes_per_launch.value_or(capacity_));
    }

    void begin(const Task& task) override {
        begin(Pbkdf2Args{scan_args(task.condition.plain_target(), task.nonces),
                         words_of(task.message.header()),
                         {},
                         {},
                         nullptr,
                         nullptr});
    }

    Part queue_part(const NonceList& hits) override {
        if (phases_.front().next == 0) queue_pbkdf2(pbkdf2_.expand);

        auto phase = std::ranges::find_if_not(phases_, &Phase::is_queued);
        Part part{false, &phase->pacer, queue_steps(*phase, slice_seconds())};
        // If time is left in the part, it goes on with the next phase, provided that its speed is known. A
        // part with two phases cannot be used to time either.
        double seconds_left = slice_seconds() - phase->pacer.seconds_for(part.amount);
        while (phase->is_queued() && ++phase != phases_.end() && !setup_.settings.batch_size &&
               phase->pacer.seconds_for(1) > 0) {
            seconds_left -= phase->pacer.seconds_for(queue_steps(*phase, seconds_left));
            part.pacer = nullptr;
        }

        part.is_last = phases_.back().is_queued();
        if (part.is_last) {
            args_.scan.found = hits;
            queue_pbkdf2(pbkdf2_.finish);
        }
        return part;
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
                scan_args({}, {0, words.size()}), {}, {}, {}, device_headers.get(), device_digests.get()});
            for (Part part{false}; !part.is_last;) {
                const double seconds = time(stop, [&] { part = queue_part({}); });
                if (part.pacer != nullptr) part.pacer->observe(part.amount, seconds);
            }
            copy_async(&digests[first], device_digests.get(), words.size() * sizeof(Hash256), setup_.stream);
            await_stream(setup_.stream);
        }
        return digests;
    }

    /// This runs the read phase over a scratchpad that is mostly unwritten, which takes as long as over a
    /// full one.
    std::optional<double> extrapolate_task_seconds(double seconds, const std::stop_token& stop) override {
        begin(Task{{}, {}, {0, task_size()}});
        queue_pbkdf2(pbkdf2_.expand);
        seconds = std::min(seconds, slice_seconds());
        double total = 0;
        for (Phase& phase : phases_) {
            // The pacer lengthens the slice each time, until it takes about `seconds` or cannot grow.
            for (bool is_long_enough = false; !is_long_enough;) {
                phase.next = phase.steps.begin;
                std::uint32_t steps = 0;
                const double took = time(stop, [&] { steps = queue_steps(phase, seconds); });
                phase.pacer.observe(steps, took);
                is_long_enough = took > 0.7 * seconds || phase.is_queued() ||
                                 steps == setup_.settings.batch_size ||
                                 phase.pacer.amount_for(seconds) <= steps;
            }
            total += phase.pacer.seconds_for(phase.steps.size());
        }
        return total;
    }

private:
    /// About how many mixes the first slice of a phase has, before its speed is known.
    static constexpr std::uint64_t kFirstSteps = 256;

    [[nodiscard]] double slice_seconds() const {
        if (setup_.settings.interactive) return kInteractiveSliceSeconds;
        return host_part_.steps != 0 ? kHostSliceSeconds : kSliceSeconds;
    }

    void pin_host_part(const std::stop_token& stop) {
        const std::uint64_t bytes = capacity_ * footprint_.host_bytes;
        if (bytes == 0) return;
        HostMemory* const lent = setup_.settings.host_memory;
        HostMemory& memory = lent != nullptr ? *lent : own_host_memory_.emplace(bytes);
        host_part_ = {memory.pin(bytes, stop), footprint_.host_steps, footprint_.host_gap};
    }

    void bind_texture() {
        const TextureMode mode = setup_.settings.texture;
        if (mode == TextureMode::off) return;
        const bool bound = mode == TextureMode::linear
                               ? setup_.kernel.bindtexture_1D(scratchpad_.get(), scratchpad_bytes_)
                               : setup_.kernel.bindtexture_2D(scratchpad_.get(), scratchpad_bytes_);
        if (!bound) throw DeviceError("the scratchpad cannot be read through a texture; use -C 0");
    }

    void begin(const Pbkdf2Args& args) {
        for (Phase& phase : phases_) {
            phase.next = phase.steps.begin;
            // A task of another size has another speed.
            if (args.scan.nonce_count != args_.scan.nonce_count)
                phase.pacer = Pacer(divide_up(kFirstSteps, phase.reads ? setup_.config.lookup_gap : 1));
        }
        args_ = args;
        args_.rows = rows_.get();
        args_.keyed_states = keyed_states_.get();
        setup_.kernel.set_scratchbuf_constants(setup_.pow, gap_for(args.scan.nonce_count), scratchpad_.get(),
                                               host_part_);
    }

    /// Returns the lookup gap for a task of that size. Warps without work leave their scratchpads to the
    /// others.
    [[nodiscard]] std::uint32_t gap_for(std::uint32_t hashes) const {
        const std::uint64_t per_warp = hashes_per_warp(setup_.config.letter);
        const std::uint64_t in_use = divide_up(hashes, per_warp) * per_warp;
        if (!setup_.settings.gap_may_narrow || in_use == capacity_) return setup_.config.lookup_gap;
        return narrowest_gap(setup_.pow.n - host_part_.steps, scratchpad_bytes_ / in_use);
    }

    /// Queues as many of the phase's next steps as take about `seconds`, and returns their number.
    std::uint32_t queue_steps(Phase& phase, double seconds) const {
        const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(
            {phase.pacer.amount_for(seconds), setup_.settings.batch_size.value_or(UINT32_MAX),
             phase.steps.end - phase.next}));
        RomixSlice slice{rows_.get(), args_.scan.nonce_count};
        (phase.reads ? slice.read : slice.fill) = {phase.next, phase.next + count};
        setup_.kernel.run_kernel({setup_.config.geometry, setup_.stream}, slice);
        phase.next += count;
        return count;
    }

    void queue_pbkdf2(const KernelEntry<Pbkdf2Args>& entry) const {
        launch_kernel(entry, {geometry_for(args_.scan.nonce_count, kPbkdf2Warps), setup_.stream}, args_);
    }

    /// Calls `queue`, waits for what it queued, and returns how many seconds the card took for that.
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
    Footprint footprint_;
    std::uint64_t scratchpad_bytes_;
    DeviceArray<std::byte> scratchpad_;
    DeviceArray<Row> rows_;
    DeviceArray<std::uint32_t> keyed_states_;
    std::optional<HostMemory> own_host_memory_;
    HostPart host_part_;
    StreamTimer timer_;

    Pbkdf2Args args_{};
    std::vector<Phase> phases_;
};

}  // namespace

std::unique_ptr<Pipeline> make_scrypt_pipeline(const PipelineSetup& setup, const std::stop_token& stop) {
    return std::make_unique<ScryptPipeline>(setup, stop);
}

}  // namespace ccminer
