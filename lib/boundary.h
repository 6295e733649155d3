// The boundary of the C API, where arguments are checked and exceptions become statuses.
//
// The API's functions are defined inside the namespace; C linkage makes them those of the header.
#pragma once

#include <mutex>

#include "lib/ccminer.h"
#include "lib/context.h"
#include "util/error.h"
#include "util/format.h"

namespace ccminer {

/// A stop source that can be taken back. Any thread may use it.
class Cancellation {
public:
    void cancel() noexcept;
    void resume() noexcept;
    /// For one call. Throws Interrupted if that is cancelled already.
    [[nodiscard]] std::stop_token token();

private:
    std::mutex mutex_;
    bool cancelled_ = false;
    std::stop_source source_{std::nostopstate};
};

}  // namespace ccminer

struct ccminer_context {
    ccminer::Context state;
    std::unique_ptr<ccminer::GpuMerkleBuilder> gpu_merkle_builder;  ///< null while the context is on the CPU
    ccminer::Cancellation cancellation;
    std::array<char, 1024> last_error{};  ///< fixed, so that running out of memory can be reported too
};

namespace ccminer {

/// Makes the exception that is being handled the context's last error.
ccminer_status report_exception(ccminer_context& context) noexcept;

/// Runs the body of one of the API's functions.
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

/// The same for a body that hashes, and so takes a stop token.
template <class Body>
ccminer_status cancellable(ccminer_context* context, const Body& body) {
    return guarded(context, [&](Context& state) { body(state, context->cancellation.token()); });
}

template <class T>
T* non_null(T* pointer, const char* name) {
    if (pointer == nullptr) throw UsageError(formatted("`{}` must not be NULL", name));
    return pointer;
}

/// An array may be NULL only if it has no bytes.
void check_array(const void* array, std::size_t item_bytes, std::size_t count, const char* name);

}  // namespace ccminer
