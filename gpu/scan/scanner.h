// A back end with one fixed launch config. Mining, tuning and the self-test all scan through it.
#pragma once

#include <array>

#include "gpu/scan/pipeline.h"
#include "gpu/scan/stream_timer.h"

namespace ccminer {

/// Keeps two parts of its tasks queued on one stream. The card then works on one while the host reads the
/// results of the other, and the host sleeps in between. It uses the current card, and does not check the
/// config against that card's limits.
class Scanner final : public Backend {
public:
    Scanner(const LaunchConfig& config, const ScanSettings& settings);
    ~Scanner() override;
    Scanner(const Scanner&) = delete;
    Scanner& operator=(const Scanner&) = delete;

    /// Allocates the memory, but neither tunes nor checks a known answer.
    BackendSetup prepare(const Pow& pow, const std::stop_token& stop) override;
    void scan(TaskFeed& feed) override;
    std::vector<Hash256> hash(std::span<const Header> headers, const std::stop_token& stop) override;

    [[nodiscard]] Pipeline& pipeline() { return *pipeline_; }

private:
    /// A queued part, and the list for its task's hits.
    struct Slot {
        StreamTimer timer;
        Task task;
        std::uint64_t task_number = 0;
        Part part;
        PinnedArray<ScanCounts> counts = make_pinned_array<ScanCounts>(1);
        PinnedArray<std::uint32_t> hits;
    };

    struct Outcome {
        std::vector<Task> overflowed;
        bool feed_is_empty = false;
    };

    /// Runs until the feed is empty or a task has more hits than its list holds, and leaves nothing queued.
    Outcome run(TaskFeed& feed);
    void queue_part(Slot& slot);
    /// Passes the slot's task and its hits to the feed, with fewer nonces if the scan stopped early. Returns
    /// false instead if there were more hits than the list holds.
    [[nodiscard]] bool hand_over_hits(Slot& slot, TaskFeed& feed) const;
    void rescan_in_pieces(const Task& task, TaskFeed& feed);

    LaunchConfig config_;
    ScanSettings settings_;
    Stream stream_ = make_stream();
    DeviceArray<ScanCounts> counts_ = make_device_array<ScanCounts>(1);
    std::array<Slot, 2> slots_;
    std::unique_ptr<KernelInterface> kernel_;
    std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace ccminer
