#include "rig/watchdog.h"

#include <utility>

#include "util/log.h"

namespace ccminer {
namespace {

/// A thread that has reported its fault only has to return, so it counts as stuck after this long.
constexpr Seconds kTimeToReturn{5};

Error needs_new_process(const Error& cause) {
    return {ExitCode::watchdog, formatted("{}; only a new process can recover it", cause.what())};
}

}  // namespace

Watchdog::Watchdog(Device device, WorkerContext context, const WatchdogSettings& settings, OnFault policy)
    : device_(std::move(device)), context_(std::move(context)), settings_(settings), policy_(policy) {
    start_worker();
}

void Watchdog::look(Seconds watched) {
    if (dismissed_ && dismissed_->thread().has_ended()) dismissed_.reset();
    if (unfit_for_) revive_for_another_function();
    if (disabled_by_) return;
    if (!worker_) {
        if (steady_now() >= start_time_) start_worker();
    } else if (const std::optional<Error> wrong = find_wrong_results()) {
        if (policy_ == OnFault::end_run) throw Error(*wrong);
        dismiss_worker();
        disable(*wrong);
    } else if (const std::optional<Fault> fault = worker_->fault()) {
        if (policy_ == OnFault::end_run) throw Error(fault->error);
        handle_fault(*fault);
    } else if (const std::optional<Error> hang = find_hang(watched)) {
        if (policy_ == OnFault::end_run) throw Error(*hang);
        handle_hang(*hang);
    }
}

std::vector<ExpendableThread*> Watchdog::threads() const {
    std::vector<ExpendableThread*> threads;
    if (worker_) threads.push_back(&worker_->thread());
    if (dismissed_) threads.push_back(&dismissed_->thread());
    return threads;
}

Seconds Watchdog::Standstill::observe(std::uint64_t new_count, Seconds watched) {
    time = std::exchange(count, new_count) == new_count ? time + watched : Seconds{0};
    return time;
}

void Watchdog::start_worker() {
    silence_ = no_progress_ = {};
    start_time_ = steady_now();
    context_.counters->end_outage();
    worker_ = std::make_unique<Worker>(device_, context_);
}

std::optional<Error> Watchdog::find_wrong_results() const {
    if (context_.counters->hardware_errors_in_a_row() < settings_.max_hardware_errors) return std::nullopt;
    return Error(ExitCode::device_fault,
                 formatted("{}: {} hardware errors in a row; check its clocks, power and cooling",
                           device_.facts.label, settings_.max_hardware_errors));
}

std::optional<Error> Watchdog::find_hang(Seconds watched) {
    const Heartbeat& heartbeat = worker_->heartbeat();
    const DeviceState activity = heartbeat.activity;
    if (activity != DeviceState::hashing) no_progress_ = {};
    if (activity == DeviceState::waiting) return std::nullopt;

    const auto hang = [&](std::string_view symptom, Seconds limit) {
        return Error(ExitCode::watchdog,
                     formatted("{} hangs: {} for {:g} s", device_.facts.label, symptom, limit.count()));
    };
    const Seconds silence = silence_.observe(heartbeat.calls, watched);
    if (activity == DeviceState::preparing) {
        if (silence > settings_.prepare_limit) return hang("it has been starting", settings_.prepare_limit);
    } else if (silence > settings_.stall_limit) {
        return hang("no sign of life", settings_.stall_limit);
    } else if (no_progress_.observe(heartbeat.ended_tasks, watched) > settings_.task_limit) {
        return hang("no progress", settings_.task_limit);
    }
    return std::nullopt;
}

void Watchdog::revive_for_another_function() {
    const std::optional<PowRequest> request = context_.dispatcher->pow_request();
    if (!request || request->pow == unfit_for_) return;
    unfit_for_.reset();
    disabled_by_.reset();
    restarts_ = 0;
    log::notice("{}: trying again, with {}", device_.facts.label, request->pow.name());
}

void Watchdog::handle_fault(const Fault& fault) {
    if (dismissed_) throw needs_new_process(fault.error);
    worker_->thread().wait_until(steady_now() + kTimeToReturn);
    worker_.reset();
    if (fault.is_device_lost) return handle_loss(fault.error);
    // A device that has never worked is not restarted. Its cause, such as a bad launch config, would stop it
    // again.
    const bool has_worked = context_.counters->snapshot().setup.has_value();
    if (has_worked && may_restart()) return schedule_restart(fault.error);
    unfit_for_ = fault.while_preparing;
    disable(fault.error);
}

void Watchdog::handle_loss(const Error& loss) {
    if (settings_.supervised) throw needs_new_process(loss);
    disable({loss.code(), formatted("{}; a restart of ccminer would bring the card back", loss.what())});
}

void Watchdog::handle_hang(const Error& hang) {
    if (dismissed_ || !may_restart()) throw needs_new_process(hang);
    dismiss_worker();
    schedule_restart(hang);
}

bool Watchdog::may_restart() {
    if (steady_now() - start_time_ > settings_.healthy_spell) restarts_ = 0;
    return restarts_ < settings_.max_restarts;
}

void Watchdog::schedule_restart(const Error& cause) {
    ++restarts_;
    start_time_ = steady_now() + settings_.restart_pause;
    context_.counters->begin_outage(DeviceState::restarting, cause.what());
    log::error("{}", cause.what());
    log::warning("{}: restarting, attempt {} of {}", device_.facts.label, restarts_, settings_.max_restarts);
}

void Watchdog::disable(const Error& cause) {
    disabled_by_ = cause;
    context_.counters->begin_outage(DeviceState::disabled, cause.what());
    log::error("{}", cause.what());
    log::warning("{}: disabled", device_.facts.label);
}

void Watchdog::dismiss_worker() {
    worker_->thread().request_stop();
    dismissed_ = std::move(worker_);
}

}  // namespace ccminer
