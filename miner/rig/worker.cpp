#include "miner/rig/worker.h"

#include <new>

#include "util/format.h"

namespace ccminer {

/// All that the thread uses. The thread shares in owning it, since it may outlive the run.
class Worker::Shift {
public:
    Shift(const Device& device, Post post) : make_backend_(device.make_backend), post_(std::move(post)) {}

    void run(const std::stop_token& stop) {
        try {
            work(stop);
        } catch (const Error& error) {
            fail(error.code(), error.what());
        } catch (const std::bad_alloc&) {
            fail(ExitCode::initialisation, "the host is out of memory; free some, or use fewer threads");
        } catch (const std::exception& error) {
            fail(ExitCode::device_fault, error.what());
        }
    }

    [[nodiscard]] const Pulse& pulse() const { return pulse_; }

    [[nodiscard]] std::optional<Error> fault() const {
        const std::lock_guard lock(mutex_);
        return fault_;
    }

private:
    void work(const std::stop_token& stop) {
        std::unique_ptr<Backend> backend;
        while (const std::optional<Order> order = await_order(stop)) {
            announce(DeviceState::preparing, stop);
            if (!backend) backend = make_backend_();
            if (prepare(*backend, *order, stop)) {
                follow(*backend, *order, stop);
            } else {
                backend.reset();
            }
        }
    }

    std::optional<Order> await_order(const std::stop_token& stop) {
        Bell& bell = post_.dispatcher->workers_bell();
        for (std::uint64_t heard = bell.rings(); !stop.stop_requested(); heard = bell.wait(heard, stop)) {
            if (std::optional<Order> order = post_.dispatcher->order()) return order;
            announce(DeviceState::waiting, stop);
        }
        return std::nullopt;
    }

    /// False if the run's end or another function cut it short.
    bool prepare(Backend& backend, const Order& order, const std::stop_token& stop) {
        std::stop_source either;
        const auto interrupt = [&either] { either.request_stop(); };
        const std::stop_callback on_stop(stop, interrupt);
        const std::stop_callback on_new_order(order.superseded, interrupt);
        try {
            const BackendSetup setup = backend.prepare(order.pow, either.get_token());
            if (!stop.stop_requested()) post_.ledger->set_setup(setup);
            return true;
        } catch (const Interrupted&) {
            if (!either.stop_requested()) throw;
            return false;
        }
    }

    void follow(Backend& backend, const Order& order, const std::stop_token& stop) {
        WorkerFeed feed(post_, pulse_, order.pow, stop);
        Bell& bell = post_.dispatcher->workers_bell();
        std::uint64_t heard = bell.rings();
        while (!stop.stop_requested() && !order.superseded.stop_requested()) {
            pulse_.activity = DeviceState::hashing;
            feed.serve(backend);
            announce(DeviceState::waiting, stop);
            heard = bell.wait(heard, stop);
        }
    }

    void announce(DeviceState activity, const std::stop_token& stop) {
        pulse_.activity = activity;
        ++pulse_.calls;
        if (stop.stop_requested()) return;  // Another worker may have the post by now.
        post_.ledger->set_activity(activity);
        post_.dispatcher->supervisor_bell().ring();
    }

    void fail(ExitCode code, const std::string& cause) {
        const std::string& label = post_.ledger->facts().label;
        {
            const std::lock_guard lock(mutex_);
            fault_.emplace(code, cause.starts_with(label) ? cause : formatted("{}: {}", label, cause));
        }
        post_.dispatcher->supervisor_bell().ring();
    }

    const std::function<std::unique_ptr<Backend>()> make_backend_;
    const Post post_;
    Pulse pulse_;
    mutable std::mutex mutex_;
    std::optional<Error> fault_;
};

Worker::Worker(const Device& device, Post post)
    : shift_(std::make_shared<Shift>(device, std::move(post))),
      thread_([shift = shift_](const std::stop_token& stop) { shift->run(stop); }) {}

const Pulse& Worker::pulse() const {
    return shift_->pulse();
}

std::optional<Error> Worker::fault() const {
    return shift_->fault();
}

}  // namespace ccminer
