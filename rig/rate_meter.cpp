#include "rig/rate_meter.h"

namespace ccminer {
namespace {

constexpr double kMinTasksInWindow = 4;
constexpr double kMarksInWindow = 32;

}  // namespace

RateMeter::Slot RateMeter::begin(Instant now) {
    if (slots_.empty()) latest_ = {now, hashes_};
    if (free_slots_.empty()) {
        // A new slot counts from the latest end. If it counted from now, it would be credited with the whole
        // of another task that is nearly done.
        slots_.push_back({now, {latest_}});
        return slots_.size() - 1;
    }
    const Slot slot = free_slots_.back();
    free_slots_.pop_back();
    slots_[slot].began = now;
    return slot;
}

void RateMeter::end(Slot slot, std::uint64_t hashes, Instant now) {
    free_slots_.push_back(slot);
    hashes_ += hashes;
    latest_ = {now, hashes_};
    if (hashes > 0) task_time_ = now - slots_[slot].began;

    const Seconds window = std::max(window_, kMinTasksInWindow * task_time_);
    std::deque<Mark>& marks = slots_[slot].marks;
    while (marks.size() > 1 && now - marks[1].time >= window) marks.pop_front();
    const Mark from = marks.front();
    if (now > from.time) rate_ = static_cast<double>(hashes_ - from.hashes) / (now - from.time).count();
    if (now - marks.back().time >= window / kMarksInWindow) marks.push_back(latest_);
}

}  // namespace ccminer
