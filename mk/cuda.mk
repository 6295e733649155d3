# Device code, and the host code that needs the CUDA runtime.

WITHOUT_CUDA.kernels := kernels/kernel_table.cpp kernels/launch_config.cpp
WITHOUT_CUDA.gpu := $(patsubst %,gpu/tuning/%.cpp,card_capacity large_n_policy planner config_search tuning_cache)
DEVICE_SOURCES := $(wildcard $(FOLDERS:%=%/*.cu) $(FOLDERS:%=%/*/*.cu))

# The given files and every header of the project that they reach, under any #if.
included_by = $(wildcard $(shell sed -n 's/^. *include "\(.*\)".*/\1/p' $1 </dev/null))
with_headers = $(if $1,$(call with_headers,$(filter-out $1 $2,$(sort $(call included_by,$1))),$1 $2),$(sort $2))
DEVICE_CODE := $(call with_headers,$(DEVICE_SOURCES))

# Names the kernels in the tuning cache's keys, so that changed kernels are tuned again.
KERNEL_BUILD := $(firstword $(shell cat $(DEVICE_CODE) | cksum))
kernel_build_flag = -DCCMINER_KERNEL_BUILD='"$(KERNEL_BUILD)"'

# tests/kernels compiles all of these for the host, against an emulation of a card. Its fibers switch stacks in
# a way that fortified builds and sanitizers take for a fault, so it runs under neither.
# It links the sources that need no CUDA from the archives, so those must not share an object with the others.
COMPILED_APART += $(WITHOUT_CUDA.kernels) $(WITHOUT_CUDA.gpu) gpu/absent/no_cuda.cpp
$(BUILD)/obj/tests/kernels/%.o: EXTRA_CXXFLAGS += -iquote tests/kernels/emulation -Itests/kernels/emulation \
	-iquote $(BUILD)/obj/emulation $(kernel_build_flag) -U_FORTIFY_SOURCE -Og
$(call objects,tests/kernels/unity.cpp): $(BUILD)/obj/emulation/device_sources.h

$(BUILD)/obj/emulation/device_sources.h: $$(call changed,$(DEVICE_SOURCES))
	$(call write_includes,$(DEVICE_SOURCES))

# What may travel to another machine serves every card. Any other goal builds for the cards in this one, which is
# several times quicker. The choice is exported, so the makes that a goal starts keep to it.
EVERY_CARD_GOALS := all install deb python portable count-rounds check-packages check-portable
CUDA_ARCHS ?= $(if $(filter $(EVERY_CARD_GOALS),$(or $(MAKECMDGOALS),all)),all,native)
export CUDA_ARCHS

ifneq ($(CUDA),yes)
sources.kernels := $(WITHOUT_CUDA.kernels)
sources.gpu := $(WITHOUT_CUDA.gpu) gpu/absent/no_cuda.cpp
else
sources.gpu := $(filter-out gpu/absent/%,$(sources.gpu))
LIBS += $(CUDA_LIBDIR)/libcudart_static.a -lrt
$(BUILD)/obj/kernels/%.cpp.o $(BUILD)/obj/gpu/%.cpp.o: EXTRA_CXXFLAGS += -idirafter $(CUDA_INCLUDE)
$(call objects,gpu/unity.cpp): EXTRA_CXXFLAGS += $(kernel_build_flag)

# Each gets machine code. The last one's PTX is added, which the driver compiles for cards newer than the build. As in
# CMake, an architecture written 86-virtual gets its PTX and no machine code.
archs := $(shell mk/cuda-archs.sh '$(NVCC)' '$(CUDA_ARCHS)')
gencode = -gencode arch=compute_$1,code=$2_$1
code_flags = $(foreach a,$(filter-out %-virtual,$(archs)),$(call gencode,$a,sm)) \
	$(foreach a,$(patsubst %-virtual,%,$(sort $(filter %-virtual,$(archs)) $(lastword $(archs)))),$(call gencode,$a,compute))
nvcc_command = $(NVCC) -ccbin $(CXX) -std=c++20 -O2 -I. -MMD -MP --threads 0 -Wno-deprecated-gpu-targets \
	-Xcompiler -fPIC,-fvisibility=hidden,-Wall,-Wextra $(if $(filter yes,$(WERROR)),-Werror all-warnings) \
	$(code_flags) $(NVCCFLAGS)

# A folder's device code is one unit too. Its object is named after the architectures, so that `make run` and
# `make install` do not undo each other's work.
device_sources_in = $(filter $1/%,$(DEVICE_SOURCES))
device_unit := unity.$(subst $() ,_,$(archs)).cu
sources.kernels += $(foreach f,$(FOLDERS),$(if $(call device_sources_in,$f),$f/$(device_unit)))

$(BUILD)/obj/%/unity.cu: $$(call changed,$$(call device_sources_in,$$*))
	$(call write_includes,$(call device_sources_in,$*))

define compile_for_cards
$(call step,NVCC,'$(@:$(BUILD)/obj/%.o=%)')
$Q$(CCACHE) $(nvcc_command) -c -o $@ $<
$(call remember,$(nvcc_command))
endef

$(BUILD)/obj/%/$(device_unit).o: $(BUILD)/obj/%/unity.cu $$(call changed,$$(nvcc_command))
	$(compile_for_cards)
$(BUILD)/obj/%.cu.o: %.cu $$(call changed,$$(nvcc_command))
	$(compile_for_cards)
endif

.PHONY: cuda12
cuda12: ## Build for Maxwell, Pascal and Volta cards with the CUDA 12 toolkit in CUDA12=DIR
	@test -x "$(CUDA12)/bin/nvcc" || { echo "Give a CUDA 12 toolkit's directory: make cuda12 CUDA12=DIR"; exit 1; }
	$(MAKE) BUILD=$(BUILD)/cuda12 CUDA=yes CUDA_ARCHS="50 60 70" NVCC=$(CUDA12)/bin/nvcc \
		CUDA_INCLUDE=$(dir $(call in_cuda12,include/cuda_runtime.h)) \
		CUDA_LIBDIR=$(dir $(call in_cuda12,lib*/libcudart_static.a)) all
in_cuda12 = $(firstword $(wildcard $(CUDA12)/targets/*/$1 $(CUDA12)/$1))

# tests/gpu/card_test.sh mines against it.
test: $$(if $$(TEST_SCRIPTS),$(BUILD)/loopback-pool)
