#include "lib/boundary.h"

#include <cstdio>
#include <new>

namespace ccminer {
namespace {

ccminer_status status_of(ExitCode code) {
    switch (code) {
        case ExitCode::usage:
            return CCMINER_INVALID_ARGUMENT;
        case ExitCode::no_device:
            return CCMINER_NO_DEVICE;
        case ExitCode::initialisation:
            return CCMINER_SETUP_FAILED;
        case ExitCode::device_fault:
            return CCMINER_DEVICE_FAULT;
        default:
            return CCMINER_INTERNAL_ERROR;
    }
}

ccminer_status fail(ccminer_context& context, ccminer_status status, const char* message) {
    std::snprintf(context.last_error.data(), context.last_error.size(), "%s", message);
    const bool device_is_sound =
        status == CCMINER_INVALID_ARGUMENT || status == CCMINER_NO_DEVICE || status == CCMINER_CANCELLED;
    if (!device_is_sound) context.state.release();
    return status;
}

}  // namespace

void Cancellation::cancel() noexcept {
    const std::lock_guard lock(mutex_);
    cancelled_ = true;
    source_.request_stop();
}

void Cancellation::resume() noexcept {
    const std::lock_guard lock(mutex_);
    cancelled_ = false;
}

std::stop_token Cancellation::token() {
    const std::lock_guard lock(mutex_);
    if (cancelled_) throw Interrupted();
    if (!source_.stop_possible() || source_.stop_requested()) source_ = std::stop_source();
    return source_.get_token();
}

ccminer_status report_exception(ccminer_context& context) noexcept {
    try {
        throw;
    } catch (const Interrupted&) {
        return fail(context, CCMINER_CANCELLED, "the call was cancelled");
    } catch (const Error& error) {
        return fail(context, status_of(error.code()), error.what());
    } catch (const std::bad_alloc&) {
        return fail(context, CCMINER_SETUP_FAILED,
                    "out of memory; use a smaller batch, N or number of threads");
    } catch (const std::exception& error) {
        return fail(context, CCMINER_INTERNAL_ERROR, error.what());
    }
}

void check_array(const void* array, std::size_t item_bytes, std::size_t count, const char* name) {
    if (item_bytes == 0 || count == 0) return;
    non_null(array, name);
    if (count > PTRDIFF_MAX / item_bytes) {
        throw UsageError(formatted("`{}` cannot hold {} items of {} bytes", name, count, item_bytes));
    }
}

}  // namespace ccminer
