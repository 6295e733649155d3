#include "kernels/publish.h"

#include "device/warp.cuh"

namespace ccminer {

__global__ void publish(const PublishArgs args) {
    if (thread_index() != 0) return;
    *args.host_copy = *args.counts;
    *args.counts = {};
}

KernelEntry<PublishArgs> publish_kernel() {
    return {publish};
}

}  // namespace ccminer
