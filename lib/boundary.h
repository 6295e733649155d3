// The boundary of the C API, where arguments are checked and exceptions become statuses.
//
// The API's functions are defined inside the namespace. They have C linkage, so they are still the functions
// that lib/ccminer.h declares.
#pragma once

#include <mutex>

#include "lib/ccminer.h"
#include "lib/context.h"
#include "util/error.h"
#include "util/format.h"

namespace ccminer {

/// Like a std::stop_source, except that a request to stop can be withdrawn. Any thread may use it.
class Cancellation {
public:
    void cancel() noexcept;
    void resume() noexcept;
    /// Returns the stop token for one call. Throws Interrupted if the context is cancelled already.
    [[nodiscard]] std::stop_token token();

private:
    std::mutex mutex_;
    bool cancelled_ = false;
    std::stop_source source_{std::nostopstate};
};

}  // namespace ccminer

struct ccminer_context {
    ccminer::Context state;
    ccminer::Cancellation cancellation;
    std::array<char, 1024> last_error{};  ///< of a fixed size, so that even a lack of memory can be reported
};

namespace ccminer {

/// Stores the text of the exception that is being handled as the context's last error, and returns its
/// status.
ccminer_status report_exception(ccminer_context& context) noexcept;

/// Runs the body of one of the API's functions, and turns whatever it throws into a status.
template <class Body>
ccminer_status guarded(ccminer_context* context, const Body& body) {
    if (context == nullptr) return CCMINER_INVALID_ARGUMENT;
    try {
        body(context->state);
        context->last_error[0] = '\0';
        return CCMINER_OK;
    } catch (const std::exception&) {
        return report_exception(*context);
    }
}

/// Does the same for a body that hashes, which gets a stop token as well.
template <class Body>
ccminer_status cancellable(ccminer_context* context, const Body& body) {
    return guarded(context, [&](Context& state) { body(state, context->cancellation.token()); });
}

template <class T>
T* non_null(T* pointer, const char* name) {
    if (pointer == nullptr) throw UsageError(formatted("`{}` must not be NULL", name));
    return pointer;
}

/// Throws UsageError if an array is NULL although it has bytes, or if no memory could be as large as it is.
void check_array(const void* array, std::size_t item_bytes, std::size_t count, const char* name);

}  // namespace ccminer
