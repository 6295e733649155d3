#include "miner/search/scan.h"

#include <future>

#include "miner/rechecker.h"
#include "miner/rig/rig.h"
#include "miner/search/scan_dispatcher.h"
#include "util/log.h"
#include "util/text.h"

namespace ccminer {
namespace {

constexpr Seconds kProgressInterval{0.25};

RigSettings rig_settings_for(const ScanRequest& request) {
    RigSettings settings;
    settings.watchdog = request.watchdog;
    settings.tick = kProgressInterval;
    return settings;
}

/// As many hits as keep a thread busy for some hundredths of a second, or one.
std::size_t hits_for_a_thread(const Pow& pow) {
    return std::max(1U, (1U << 17) / std::max(pow.n, 16U));
}

/// The number of hits before the first wrong one.
std::size_t count_confirmed(std::span<const Hit> hits, const std::stop_token& stop) {
    const auto is_wrong = [&](const Hit& hit) { return !confirm(hit, stop); };
    return static_cast<std::size_t>(std::ranges::find_if(hits, is_wrong) - hits.begin());
}

class Scan {
public:
    Scan(std::vector<Device> devices, const ScanRequest& request,
         const std::function<void(std::uint32_t)>& on_hit, std::stop_token stop)
        : request_(request),
          on_hit_(on_hit),
          stop_(std::move(stop)),
          range_(std::make_shared<ScanDispatcher>(request)),
          rig_(std::move(devices), range_, rig_settings_for(request), OnFault::end_run),
          threads_(recheck_threads(request.pow)),
          batch_size_(request.first_only ? 1 : threads_ * hits_for_a_thread(request.pow)) {}

    void run() {
        rig_.run(stop_, [this] {
            while (!is_done()) {
                rig_.supervise(stop_);
                if (stop_.stop_requested()) throw Interrupted();
                for (const ScanDispatcher::Piece& piece : range_->take_finished()) collect(piece);
                deliver_batch();
            }
        });
    }

private:
    [[nodiscard]] bool has_first() const { return request_.first_only && delivered_ > 0; }
    [[nodiscard]] bool is_done() const { return has_first() || searched_ == request_.nonces.count; }

    void collect(const ScanDispatcher::Piece& piece) {
        if (std::ranges::adjacent_find(piece.hits, std::greater_equal{}) != piece.hits.end()) {
            throw DeviceError(
                formatted("{}: its hits are out of order; try --self-test", label(*piece.assigned)));
        }
        for (const std::uint32_t nonce : piece.hits) {
            if (has_first()) return;
            batch_.push_back({piece.assigned, nonce});
            if (batch_.size() == batch_size_) deliver_batch();
        }
        searched_ += piece.assigned->task.nonces.count;
    }

    void deliver_batch() {
        if (stop_.stop_requested()) throw Interrupted();
        std::vector<std::span<const Hit>> parts;
        std::vector<std::future<std::size_t>> confirmed;
        const std::size_t part_size = hits_for_a_thread(request_.pow);
        for (std::span<const Hit> rest = batch_; !rest.empty(); rest = rest.subspan(parts.back().size())) {
            parts.push_back(rest.first(std::min(part_size, rest.size())));
            const auto policy = parts.size() == 1 ? std::launch::deferred : std::launch::async;
            confirmed.push_back(std::async(policy, count_confirmed, parts.back(), stop_));
        }
        for (std::size_t i = 0; i < parts.size(); ++i) deliver(parts[i], confirmed[i].get());
        batch_.clear();
        show_progress();
    }

    void deliver(std::span<const Hit> hits, std::size_t confirmed) {
        for (const Hit& hit : hits.first(confirmed)) on_hit_(hit.nonce);
        delivered_ += confirmed;
        if (confirmed == hits.size()) return;
        throw DeviceError(formatted("{}: nonce {} does not validate on CPU; try --self-test",
                                    label(*hits[confirmed].assigned), hits[confirmed].nonce));
    }

    void show_progress() {
        const double rate = rig_.rate();
        if (steady_now() < next_progress_ || rate <= 0) return;
        next_progress_ = steady_now() + kProgressInterval;
        const auto all = static_cast<double>(request_.nonces.count);
        const auto searched = static_cast<double>(searched_);
        log::progress("Scanned {:.1f}% at {}, {} found, {:.0f} s left", 100 * searched / all, rate_text(rate),
                      delivered_, (all - searched) / rate);
    }

    [[nodiscard]] const std::string& label(const AssignedTask& assigned) const {
        return rig_.counters(assigned.device).facts().label;
    }

    const ScanRequest& request_;
    const std::function<void(std::uint32_t)>& on_hit_;
    const std::stop_token stop_;
    const std::shared_ptr<ScanDispatcher> range_;
    Rig rig_;
    const unsigned threads_;
    const std::size_t batch_size_;

    std::vector<Hit> batch_;
    std::uint64_t searched_ = 0;
    std::uint64_t delivered_ = 0;
    Instant next_progress_;
};

}  // namespace

void scan_nonces(std::vector<Device> devices, const ScanRequest& request,
                 const std::function<void(std::uint32_t)>& on_hit, const std::stop_token& stop) {
    for (Device& device : devices) device.read_sensors = nullptr;
    if (request.nonces.count > 0) Scan(std::move(devices), request, on_hit, stop).run();
}

}  // namespace ccminer
