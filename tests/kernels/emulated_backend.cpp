// The GPU back end's own source, compiled against the emulated runtime.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "gpu/card.cpp"
#include "gpu/gpu_backend.cpp"
#include "gpu/inventory.cpp"
#include "gpu/messages.cpp"
#include "gpu/scan/filter_pipeline.cpp"
#include "gpu/scan/scanner.cpp"
#include "gpu/scan/scrypt_pipeline.cpp"
#include "gpu/self_test.cpp"
#include "gpu/tuning/tuner.cpp"
#include "gpu/tuning/unmet_options.cpp"
#include "kernels/cuda_resources.cpp"
#include "kernels/kernel_interface.cpp"
#include "kernels/registry.cpp"
#include "kernels/texture.cpp"
// NOLINTEND(bugprone-suspicious-include)
