// The number of threads in a warp, for host and device code.
#pragma once

namespace ccminer {

constexpr unsigned kWarpSize = 32;

}  // namespace ccminer
