#include "lib/context.h"

#include <algorithm>
#include <map>
#include <utility>

#include "cpu/messages.h"
#include "pow/backend_check.h"
#include "pow/reference.h"
#include "util/error.h"
#include "util/format.h"

namespace ccminer {
namespace {

/// About the most hits that one step of a scan holds in memory.
constexpr std::uint64_t kHitsPerStep = 1 << 20;

GpuInfo gpu_with_index(int index) {
    const GpuInventory inventory = find_gpus();
    if (inventory.gpus.empty()) throw Error(ExitCode::no_device, inventory.why_none);
    const auto gpu = std::find_if(inventory.gpus.begin(), inventory.gpus.end(),
                                  [&](const GpuInfo& info) { return info.index == index; });
    if (gpu == inventory.gpus.end()) {
        throw Error(ExitCode::no_device,
                    formatted("there is no GPU {}; the last is GPU {}", index, inventory.gpus.back().index));
    }
    return *gpu;
}

GpuOptions options_for(std::optional<std::string_view> launch_config) {
    GpuOptions options;
    options.autotune = launch_config == "auto";
    if (!launch_config) return options;
    const std::vector<LaunchRequest> requests = parse_launch_list(*launch_config);
    if (requests.size() != 1) throw UsageError("a context has one GPU; give one launch config, not a list");
    options.launch = requests.front();
    return options;
}

/// As many nonces as should give the wanted hits, but no fewer than keep the device busy.
std::uint64_t step_size(const Target& target, std::uint64_t wanted_hits, std::uint64_t hashes_per_launch) {
    const double expected =
        target.expected_hashes() * static_cast<double>(std::min(wanted_hits, kHitsPerStep));
    const auto nonces = static_cast<std::uint64_t>(std::clamp(expected, 1.0, double{kNonceCount}));
    return std::max(nonces, std::min(hashes_per_launch, kHitsPerStep));
}

}  // namespace

Context::Context(int gpu_index, std::optional<std::string_view> launch_config)
    : gpu_options_(options_for(launch_config)) {
    gpu_ = gpu_with_index(gpu_index);
}

std::vector<Hash256> Context::hash(const Algorithm& algorithm, std::span<const Header> headers,
                                   const std::stop_token& stop) {
    std::map<std::uint32_t, std::vector<std::size_t>> positions_by_n;
    for (std::size_t i = 0; i < headers.size(); ++i)
        positions_by_n[algorithm.pow_for(headers[i]).n].push_back(i);

    std::vector<Hash256> digests(headers.size());
    for (const auto& [n, positions] : positions_by_n) {
        std::vector<Header> group;
        group.reserve(positions.size());
        for (const std::size_t position : positions) group.push_back(headers[position]);
        const std::vector<Hash256> results =
            prepare(algorithm.pow_for(group.front()), stop).hash(group, stop);
        for (std::size_t i = 0; i < positions.size(); ++i) digests[positions[i]] = results.at(i);
    }
    return digests;
}

std::vector<std::uint32_t> Context::scan_some(const ScanSubject& subject, NonceRange& nonces,
                                              std::size_t max_hits, const std::stop_token& stop) {
    // Taken out, so that nothing of it is left if this throws.
    std::optional<Searched> searched = std::exchange(searched_, std::nullopt);
    if (!searched || searched->subject != subject || searched->nonces.first != nonces.first)
        searched = search_ahead(subject, nonces, max_hits, stop);

    std::vector<std::uint32_t> hits;
    std::uint64_t done = std::min(nonces.count, searched->nonces.count);
    for (std::deque<std::uint32_t>& found = searched->hits; !found.empty(); found.pop_front()) {
        const std::uint32_t nonce = found.front();
        if (hits.size() == max_hits) done = std::min<std::uint64_t>(done, nonce - nonces.first);
        if (nonce - nonces.first >= done) break;
        if (stop.stop_requested()) throw Interrupted();
        if (!meets(reference_hash(subject.pow, subject.header.with_nonce(nonce), stop), subject.target)) {
            throw DeviceError(formatted(
                "the device found nonce {}, which does not meet the target; check its clocks and cooling",
                nonce));
        }
        hits.push_back(nonce);
    }

    nonces.take(done);
    searched->nonces.take(done);
    if (searched->nonces.count > 0) searched_ = std::move(searched);
    return hits;
}

Context::Searched Context::search_ahead(const ScanSubject& subject, NonceRange nonces,
                                        std::size_t wanted_hits, const std::stop_token& stop) {
    Backend& backend = prepare(subject.pow, stop);
    const NonceRange step = nonces.take(step_size(subject.target, wanted_hits, setup_.hashes_per_launch));
    const ScannedPart part = scan_until(backend, {subject.header, subject.target, step}, wanted_hits, stop);
    return {subject, part.nonces, {part.hits.begin(), part.hits.end()}};
}

void Context::search(const SearchRequest& request, const Search::Listener& listener,
                     const std::stop_token& stop) {
    prepare(request.pow, stop);
    Search({prepared_device(gpu_ ? formatted("GPU #{}", gpu_->index) : "CPU", backend_)}, request)
        .run(listener, stop);
    if (backend_.use_count() > 1) release();  // a thread hangs in it
}

void Context::hash_messages(const MessageBatch& batch, const BatchSchedule& schedule,
                            const std::stop_token& stop) const {
    if (batch.count == 0) return;
    if (gpu_) {
        hash_messages_on_gpu(*gpu_, batch, schedule.stream, schedule.wait, stop);
    } else if (schedule.stream == nullptr) {
        hash_messages_on_cpu(batch, schedule.on_threads ? cpu_options_.threads : 1, stop);
    } else {
        throw UsageError("a stream was given, but the context is on the CPU; call ccminer_use_gpu first");
    }
}

void Context::release() noexcept {
    prepared_.reset();
    backend_.reset();
}

Backend& Context::prepare(const Pow& pow, const std::stop_token& stop) {
    if (!backend_) backend_ = gpu_ ? make_gpu_backend(*gpu_, gpu_options_) : make_cpu_backend(cpu_options_);
    if (prepared_ != pow) {
        prepared_.reset();
        setup_ = backend_->prepare(pow, stop);
        prepared_ = pow;
    }
    return *backend_;
}

}  // namespace ccminer
