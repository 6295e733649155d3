// The one place that states the version. The build reads it from here, for the library and the packages.
#pragma once

namespace ccminer {

inline constexpr const char* kVersion = "1.1.0";

}  // namespace ccminer
