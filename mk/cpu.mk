# Each SIMD path is one file, compiled for its instruction set and chosen at run time. On other
# architectures the x86 files are empty.
ifneq ($(filter x86_64-%,$(shell $(CXX) -dumpmachine 2>/dev/null)),)
$(call objects,cpu/simd/avx2.cpp): EXTRA_CXXFLAGS += -mavx2 -mbmi -mbmi2
$(call objects,cpu/simd/avx512.cpp): EXTRA_CXXFLAGS += -mavx512f -mavx512vl -mavx512bw -mbmi -mbmi2
$(call objects,cpu/simd/sha_extensions.cpp): EXTRA_CXXFLAGS += -msha -msse4.1
# What CCM_SCHEDULED says, for the whole file: with 32 registers it suits Keccak too.
$(call objects,cpu/simd/avx512.cpp): EXTRA_CXXFLAGS += $(if $(findstring clang,$(CXX)),,-fschedule-insns -fsched-pressure)
endif
