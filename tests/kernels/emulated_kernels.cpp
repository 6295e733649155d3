// The kernels' own source, compiled for the host.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "blake/device.cu"
#include "blake/messages.cu"
#include "keccak/device.cu"
#include "keccak/messages.cu"
#include "kernels/publish.cu"
#include "salsa/device.cu"

// The build lists the files in kernels/variants/ here.
#include "all_variants.h"
// NOLINTEND(bugprone-suspicious-include)
