#include "lib/context.h"

#include <algorithm>
#include <map>
#include <utility>

#include "cpu/messages.h"
#include "util/error.h"
#include "util/format.h"

namespace ccminer {
namespace {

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

Context::Scan::Scan(const ScanSubject& what, std::uint64_t from)
    : subject(what),
      first(from),
      search({what.pow,
              NonceSpace(what.header, {static_cast<std::uint32_t>(from), what.end - from}),
              {what.target}}) {}

std::optional<std::uint32_t> Context::next_hit(const ScanSubject& subject, ccminer_nonce_range& nonces,
                                               std::size_t hits_wanted, const std::stop_token& stop) {
    if (!scan_ || scan_->subject != subject || scan_->rest().first != nonces.first)
        scan_ = std::make_unique<Scan>(subject, nonces.first);
    try {
        const std::optional<SearchResult> hit =
            scan_->search.next(prepare(subject.pow, stop), hits_wanted, stop);
        nonces = scan_->rest();
        return hit ? std::optional(hit->message.nonce()) : std::nullopt;
    } catch (...) {
        nonces = scan_->rest();
        throw;
    }
}

void Context::hash_messages(const MessageBatch& batch, const BatchSchedule& schedule,
                            const std::stop_token& stop) {
    if (batch.count == 0) return;
    if (gpu_) {
        gpu_hasher().hash(batch, schedule.stream, schedule.wait, stop);
    } else if (schedule.stream == nullptr) {
        hash_messages_on_cpu(batch, cpu_options_.threads, stop);
    } else {
        throw UsageError("a stream was given, but the context is on the CPU; call ccminer_use_gpu first");
    }
}

std::unique_ptr<MerkleTree> Context::build_tree(const MerkleRequest& request, void* stream,
                                                const std::stop_token& stop) {
    if (gpu_) return gpu_hasher().build_tree(request, stream, stop);
    return build_merkle_tree_on_host(
        request, [&](const MessageBatch& batch) { hash_messages(batch, {stream}, stop); }, stop);
}

GpuHasher& Context::gpu_hasher() {
    if (!gpu_hasher_) gpu_hasher_ = make_gpu_hasher(gpu_.value(), gpu_options_.launch.letter);
    return *gpu_hasher_;
}

void Context::release() noexcept {
    gpu_hasher_.reset();
    prepared_.reset();
    backend_.reset();
}

Backend& Context::prepare(const Pow& pow, const std::stop_token& stop) {
    if (!backend_) backend_ = gpu_ ? make_gpu_backend(*gpu_, gpu_options_) : make_cpu_backend(cpu_options_);
    if (prepared_ != pow) {
        prepared_.reset();
        backend_->prepare(pow, stop);
        prepared_ = pow;
    }
    return *backend_;
}

}  // namespace ccminer
