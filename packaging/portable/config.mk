# This takes the place of configure's config.mk in a build with the conda environment in TOOLCHAIN.

CXX = $(TOOLCHAIN)/bin/x86_64-conda-linux-gnu-g++
AR = $(TOOLCHAIN)/bin/x86_64-conda-linux-gnu-ar
CCACHE := $(shell command -v ccache)
CPPFLAGS = -isystem $(TOOLCHAIN)/include
CXXFLAGS = -ffile-prefix-map=$(TOOLCHAIN)=toolchain
LDFLAGS = -L$(TOOLCHAIN)/lib -Wl,-rpath,$(TOOLCHAIN)/lib -static-libstdc++ -static-libgcc
MICROHTTPD = -lmicrohttpd

CUDA = yes
NVCC = $(TOOLCHAIN)/bin/nvcc
CUDA_INCLUDE = $(TOOLCHAIN)/targets/x86_64-linux/include
CUDA_LIBDIR = $(TOOLCHAIN)/targets/x86_64-linux/lib

# g++ 12.4 sees an overflow in fmt 9 that cannot happen.
$(BUILD)/obj/util/format.cpp.o: EXTRA_CXXFLAGS += -Wno-array-bounds -Wno-stringop-overflow
