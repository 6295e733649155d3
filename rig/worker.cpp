#include "rig/worker.h"

#include "util/format.h"
#include "util/out_of_memory.h"

namespace ccminer {

/// Everything that the thread uses. The thread is one of its owners, since a thread that hangs may outlive
/// the run.
class Worker::WorkerState {
public:
    WorkerState(const Device& device, WorkerContext context)
        : make_backend_(device.make_backend), context_(std::move(context)) {}

    void run(const std::stop_token& stop) {
        try {
            work(stop);
        } catch (const DeviceLost& error) {
            fail(error.code(), error.what(), true);
        } catch (const Error& error) {
            fail(error.code(), error.what());
        } catch (const std::bad_alloc&) {
            fail(ExitCode::initialisation, OutOfMemory().what());
        } catch (const std::exception& error) {
            fail(ExitCode::device_fault, failure_text(error));
        }
    }

    [[nodiscard]] const Heartbeat& heartbeat() const { return heartbeat_; }

    [[nodiscard]] std::optional<Fault> fault() const {
        const std::lock_guard lock(mutex_);
        return fault_;
    }

private:
    void work(const std::stop_token& stop) {
        std::unique_ptr<Backend> backend;
        while (const std::optional<PowRequest> pow_request = await_request(stop)) {
            announce(DeviceState::preparing, stop);
            preparing_ = pow_request->pow;
            if (!backend) backend = make_backend_();
            if (prepare(*backend, *pow_request, stop)) {
                preparing_.reset();
                follow(*backend, *pow_request, stop);
            } else {
                backend.reset();
            }
        }
    }

    std::optional<PowRequest> await_request(const std::stop_token& stop) {
        EventCount& events = context_.dispatcher->worker_events();
        for (std::uint64_t seen = events.count(); !stop.stop_requested(); seen = events.wait(seen, stop)) {
            if (std::optional<PowRequest> pow_request = context_.dispatcher->pow_request())
                return pow_request;
            announce(DeviceState::waiting, stop);
        }
        return std::nullopt;
    }

    /// Returns false if the end of the run, or a request for another function, cut the preparation short.
    bool prepare(Backend& backend, const PowRequest& pow_request, const std::stop_token& stop) {
        std::stop_source either;
        const auto interrupt = [&either] { either.request_stop(); };
        const std::stop_callback on_stop(stop, interrupt);
        const std::stop_callback on_new_request(pow_request.superseded, interrupt);
        try {
            backend.expect_clean_jobs(pow_request.pace);
            const BackendSetup setup = backend.prepare(pow_request.pow, either.get_token());
            if (!stop.stop_requested()) context_.counters->set_setup(setup);
            return true;
        } catch (const Interrupted&) {
            if (!either.stop_requested()) throw;
            return false;
        }
    }

    void follow(Backend& backend, const PowRequest& pow_request, const std::stop_token& stop) {
        WorkerFeed feed(context_, heartbeat_, backend, pow_request.pow, stop);
        EventCount& events = context_.dispatcher->worker_events();
        std::uint64_t seen = events.count();
        while (!stop.stop_requested() && !pow_request.superseded.stop_requested()) {
            heartbeat_.activity = DeviceState::hashing;
            feed.serve();
            if (feed.wants_retuning()) return;
            announce(DeviceState::waiting, stop);
            seen = events.wait(seen, stop);
        }
    }

    void announce(DeviceState activity, const std::stop_token& stop) {
        heartbeat_.activity = activity;
        ++heartbeat_.calls;
        if (stop.stop_requested()) return;  // Another worker may have the device by now.
        context_.counters->set_activity(activity);
        context_.dispatcher->supervisor_events().notify();
    }

    void fail(ExitCode code, const std::string& cause, bool is_device_lost = false) {
        const std::string& label = context_.counters->facts().label;
        {
            const std::lock_guard lock(mutex_);
            const Error error(code, cause.starts_with(label) ? cause : formatted("{}: {}", label, cause));
            fault_ = {error, is_device_lost, preparing_};
        }
        context_.dispatcher->supervisor_events().notify();
    }

    const std::function<std::unique_ptr<Backend>()> make_backend_;
    const WorkerContext context_;
    Heartbeat heartbeat_;
    std::optional<Pow> preparing_;
    mutable std::mutex mutex_;
    std::optional<Fault> fault_;
};

Worker::Worker(const Device& device, WorkerContext context)
    : state_(std::make_shared<WorkerState>(device, std::move(context))),
      thread_([state = state_](const std::stop_token& stop) { state->run(stop); }) {}

const Heartbeat& Worker::heartbeat() const {
    return state_->heartbeat();
}

std::optional<Fault> Worker::fault() const {
    return state_->fault();
}

}  // namespace ccminer
