#include "tests/support/fakes.h"

#include <algorithm>

#include "pow/reference.h"
#include "util/event_count.h"

namespace ccminer::test {
namespace {

class FakeBackend final : public Backend {
public:
    explicit FakeBackend(std::shared_ptr<FakeCard> card) : card_(std::move(card)) { ++card_->backends; }

    BackendSetup prepare(const Pow& pow, const std::stop_token& stop) override {
        ++card_->prepares;
        if (card_->on_prepare) card_->on_prepare(pow, stop);
        pow_ = pow;
        return {"fake " + pow.name(), 1, card_->nonces_per_task, 4096};
    }

    void scan(TaskFeed& feed) override {
        while (const std::optional<Task> task = feed.next(card_->nonces_per_task)) {
            ++card_->tasks;
            std::vector<std::uint32_t> hits =
                reference_scan(pow_, task->message, task->condition, task->nonces);
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
            if (card_->on_task) card_->on_task(feed, *task, hits);
            if (feed.is_wanted(*task)) feed.finish(*task, hits);
        }
    }

    std::vector<Hash256> hash(std::span<const Header>, const std::stop_token&) override {
        throw std::logic_error("the miner only scans");
    }

private:
    std::shared_ptr<FakeCard> card_;
    Pow pow_;
};

}  // namespace

bool eventually(const std::function<bool()>& condition) {
    for (const Instant end = steady_now() + Seconds{60}; steady_now() < end;) {
        if (condition()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return false;
}

RigSettings brisk_rig() {
    RigSettings settings;
    settings.tick = settings.watchdog.restart_pause = Seconds{0.01};
    return settings;
}

void FakeCard::release() {
    released = true;
    released.notify_all();
}

Device fake_device(int index, const std::shared_ptr<FakeCard>& card) {
    Device device;
    device.facts.label = formatted("GPU #{}", index);
    device.facts.name = "Fake card";
    device.make_backend = [card] { return std::make_unique<FakeBackend>(card); };
    device.read_sensors = [card] {
        SensorReading reading;
        reading.celsius = card->celsius.load();
        reading.watts = 200;
        return reading;
    };
    return device;
}

void lie(TaskFeed&, const Task& task, std::vector<std::uint32_t>& hits) {
    std::uint32_t nonce = task.nonces.first;
    while (std::ranges::binary_search(hits, nonce)) ++nonce;
    hits = {nonce};
}

std::optional<Work> FakeJob::claim_work() const {
    const std::uint32_t serial = claimed_++;
    if (serial >= headers) return std::nullopt;
    Bytes header(Header::kUsualSize);
    std::ranges::copy(id, header.begin() + 4);
    store_le32(&header[36], serial);
    return Work{Header(header), Bytes(header.begin() + 36, header.begin() + 40)};
}

std::shared_ptr<FakeJob> fake_job(const std::string& id) {
    auto job = std::make_shared<FakeJob>();
    job->id = id;
    job->algorithm = "blakecoin";
    job->pow = kQuickPow;
    job->target = Target::from_expected_hashes(256);
    job->network_target = Target::from_difficulty(1e6, 1);
    job->difficulty = job->target.difficulty();
    job->height = 100;
    return job;
}

void FakeSource::run(WorkListener& listener, const std::stop_token& stop) {
    listener_ = &listener;
    while (!stop.stop_requested()) {
        if (gives_up) throw Error(ExitCode::pool_retries, "no pool answers");
        sleep_until(steady_now() + Seconds{0.01}, stop);
    }
}

void FakeSource::submit(const Share& share) {
    {
        const std::lock_guard lock(mutex_);
        shares_.push_back(share);
    }
    listener().on_verdict(share, {outcome, "as told", std::chrono::milliseconds(7)});
}

std::vector<PoolStatus> FakeSource::status() const {
    PoolStatus pool;
    pool.name = "fake";
    pool.algorithm = "blakecoin";
    pool.active = true;
    pool.network_rate = network_rate.load();
    if (!backup_algorithm) return {pool};
    PoolStatus backup;
    backup.algorithm = *backup_algorithm;
    return {pool, backup};
}

WorkListener& FakeSource::listener() {
    if (!eventually([&] { return listener_ != nullptr; })) throw std::logic_error("the source was never run");
    return *listener_;
}

std::vector<Share> FakeSource::shares() const {
    const std::lock_guard lock(mutex_);
    return shares_;
}

LogLines::LogLines()
    : former_(log::set_sink([this](log::Level, std::string_view line) {
          const std::lock_guard lock(mutex_);
          lines_.emplace_back(line);
      })) {}

std::vector<std::string> LogLines::all() const {
    const std::lock_guard lock(mutex_);
    return lines_;
}

bool LogLines::has(std::string_view fragment) const {
    const std::lock_guard lock(mutex_);
    return std::ranges::any_of(lines_,
                               [&](const std::string& line) { return line.find(fragment) != line.npos; });
}

Error error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error;
    }
    return {ExitCode::ok, "nothing was thrown"};
}

bool mentions(const Error& error, std::string_view fragment) {
    return std::string_view(error.what()).find(fragment) != std::string_view::npos;
}

}  // namespace ccminer::test
