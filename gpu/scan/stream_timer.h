// Times what is queued on a stream, and lets the host sleep until it is done.
#pragma once

#include "kernels/cuda_resources.h"

namespace ccminer {

class StreamTimer {
public:
    void start(cudaStream_t stream) {
        check_cuda(cudaEventRecord(start_.get(), stream), "recording an event");
    }
    void stop(cudaStream_t stream) { check_cuda(cudaEventRecord(stop_.get(), stream), "recording an event"); }

    /// Spins until the stream reaches stop(). await_seconds() then need not sleep, and waking from that sleep
    /// would take tens of microseconds.
    void busy_wait() {
        while (cudaEventQuery(stop_.get()) == cudaErrorNotReady) continue;
    }

    /// Sleeps until the stream reaches stop(), and returns the time since start(). Throws DeviceError if a
    /// kernel failed.
    double await_seconds() {
        check_cuda(cudaEventSynchronize(stop_.get()), "running a kernel");
        float milliseconds = 0;
        check_cuda(cudaEventElapsedTime(&milliseconds, start_.get(), stop_.get()), "timing a kernel");
        return milliseconds / 1000.0;
    }

private:
    Event start_ = make_event();
    Event stop_ = make_event();
};

}  // namespace ccminer
