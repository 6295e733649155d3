# Device code, and the host code that needs the CUDA runtime.
CUDA ?= no
sources.kernels := kernels/kernel_table.cpp kernels/launch_config.cpp
sources.gpu := gpu/absent/no_cuda.cpp
