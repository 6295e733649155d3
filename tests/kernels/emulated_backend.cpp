// The GPU back end's own source, compiled against the emulated runtime.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "gpu/card.cpp"
#include "gpu/gpu_backend.cpp"
#include "gpu/hasher.cpp"
#include "gpu/host_streamer.cpp"
#include "gpu/inventory.cpp"
#include "gpu/merkle.cpp"
#include "gpu/messages.cpp"
#include "gpu/scan/filter_pipeline.cpp"
#include "gpu/scan/scanner.cpp"
#include "gpu/scan/scrypt_pipeline.cpp"
#include "gpu/self_test.cpp"
#include "gpu/self_test_batches.cpp"
#include "gpu/tuning/tuner.cpp"
#include "gpu/tuning/unmet_options.cpp"
#include "kernels/batches.cpp"
#include "kernels/blake_scan.cpp"
#include "kernels/cuda_resources.cpp"
#include "kernels/functions.cpp"
#include "kernels/host_memory.cpp"
#include "kernels/keccak_scan.cpp"
#include "kernels/kernel_interface.cpp"
#include "kernels/launcher.cpp"
#include "kernels/texture.cpp"

// The back end gets its kernels from counting_kernel_test.cpp, which can put a subclass of its own around
// them.
#define make_kernel make_real_kernel  // NOLINT(readability-identifier-naming)
#include "kernels/registry.cpp"
#undef make_kernel
// NOLINTEND(bugprone-suspicious-include)
