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

    /// Spares await_seconds() its sleep, from which a thread takes tens of microseconds to wake.
    void busy_wait() {
        while (cudaEventQuery(stop_.get()) == cudaErrorNotReady) continue;
    }

    /// Throws DeviceError if a kernel failed.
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
