// Error messages for a lack of memory, which tell the user what to do about it.
#pragma once

#include <new>
#include <system_error>

namespace ccminer {

struct OutOfMemory : std::bad_alloc {
    [[nodiscard]] const char* what() const noexcept override {
        return "the host is out of memory; free some, or raise the limit of `ulimit -v` or of the container";
    }
};

/// Returns the text to show for an exception. That is usually its what(). But when a thread cannot
/// start, std::thread says only "Resource temporarily unavailable", and this explains it.
[[nodiscard]] inline const char* failure_text(const std::exception& failure) {
    const auto* error = dynamic_cast<const std::system_error*>(&failure);
    if (error == nullptr || error->code() != std::errc::resource_unavailable_try_again) return failure.what();
    return "a thread cannot start, for lack of memory or of processes; raise the limit of `ulimit -v`, of "
           "`ulimit -u` or of the container";
}

}  // namespace ccminer
