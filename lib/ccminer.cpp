// The C API's contexts and fixed texts.
#include "lib/ccminer.h"

#include <new>

#include "core/version.h"
#include "lib/boundary.h"

namespace ccminer {
extern "C" {
#pragma GCC visibility push(default)

const char* ccminer_version() {
    return kVersion;
}

const char* ccminer_status_text(ccminer_status status) {
    switch (status) {
        case CCMINER_OK:
            return "success";
        case CCMINER_INVALID_ARGUMENT:
            return "invalid argument";
        case CCMINER_NO_DEVICE:
            return "no such device";
        case CCMINER_SETUP_FAILED:
            return "set-up failed";
        case CCMINER_DEVICE_FAULT:
            return "device fault";
        case CCMINER_INTERNAL_ERROR:
            return "internal error";
        case CCMINER_CANCELLED:
            return "cancelled";
    }
    return "unknown status";
}

ccminer_context* ccminer_create() {
    try {
        return new ccminer_context;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

void ccminer_destroy(ccminer_context* context) {
    delete context;
}

const char* ccminer_last_error(const ccminer_context* context) {
    return context != nullptr ? context->last_error.data() : "`context` must not be NULL";
}

ccminer_status ccminer_use_cpu(ccminer_context* context, unsigned threads) {
    return guarded(context, [&](Context& state) {
        constexpr unsigned kMaxThreads = 4096;
        if (threads > kMaxThreads) {
            throw UsageError(formatted("`threads` must be from 1 to {}, or 0 for every core, not {}",
                                       kMaxThreads, static_cast<int>(threads)));
        }
        CpuOptions options;
        options.threads = threads;
        state = Context(options);
    });
}

ccminer_status ccminer_use_gpu(ccminer_context* context, int index, const char* launch_config) {
    return guarded(context, [&](Context& state) {
        state = launch_config != nullptr ? Context(index, launch_config) : Context(index, std::nullopt);
    });
}

int ccminer_gpu_count() {
    try {
        return static_cast<int>(find_gpus().gpus.size());
    } catch (const std::exception&) {
        return 0;  // a caller who needs the reason gets it from ccminer_use_gpu
    }
}

void ccminer_cancel(ccminer_context* context) {
    if (context != nullptr) context->cancellation.cancel();
}

void ccminer_resume(ccminer_context* context) {
    if (context != nullptr) context->cancellation.resume();
}

#pragma GCC visibility pop
}  // extern "C"
}  // namespace ccminer
