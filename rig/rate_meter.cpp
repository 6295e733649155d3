#include "rig/rate_meter.h"

namespace ccminer {
namespace {

constexpr double kMinTasksInWindow = 4;
constexpr double kMarksInWindow = 32;

}  // namespace

RateMeter::Lane RateMeter::begin(Instant now) {
    if (lanes_.empty()) latest_ = {now, hashes_};
    if (free_lanes_.empty()) {
        // Not from now: the lane would be credited with the whole of a task that is nearly done.
        lanes_.push_back({now, {latest_}});
        return lanes_.size() - 1;
    }
    const Lane lane = free_lanes_.back();
    free_lanes_.pop_back();
    lanes_[lane].began = now;
    return lane;
}

void RateMeter::end(Lane lane, std::uint64_t hashes, Instant now) {
    free_lanes_.push_back(lane);
    hashes_ += hashes;
    latest_ = {now, hashes_};
    if (hashes > 0) task_time_ = now - lanes_[lane].began;

    const Seconds window = std::max(window_, kMinTasksInWindow * task_time_);
    std::deque<Mark>& marks = lanes_[lane].marks;
    while (marks.size() > 1 && now - marks[1].time >= window) marks.pop_front();
    const Mark from = marks.front();
    if (now > from.time) rate_ = static_cast<double>(hashes_ - from.hashes) / (now - from.time).count();
    if (now - marks.back().time >= window / kMarksInWindow) marks.push_back(latest_);
}

}  // namespace ccminer
