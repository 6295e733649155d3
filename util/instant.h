// Durations and points in time. They hold seconds as a double, so that any limit that a user types can be
// added to one without overflow.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace ccminer {

using Seconds = std::chrono::duration<double>;
using Instant = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

[[nodiscard]] inline Instant steady_now() {
    return std::chrono::steady_clock::now();
}

[[nodiscard]] inline std::int64_t unix_now() {
    return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}

/// Returns the time until `deadline`, clamped to between zero and a day, for use as the timeout of a wait.
[[nodiscard]] inline std::chrono::microseconds time_until(Instant deadline) {
    const Seconds left = std::clamp<Seconds>(deadline - steady_now(), Seconds{0}, std::chrono::days{1});
    return std::chrono::ceil<std::chrono::microseconds>(left);
}

}  // namespace ccminer
