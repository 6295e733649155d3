BUILD ?= build
OPTIMIZE ?= -O2
WARNINGS := -Wall -Wextra -Wshadow -Werror
ALL_CXXFLAGS = -std=c++20 $(OPTIMIZE) $(WARNINGS) -fPIC -fvisibility=hidden -pthread -I. -MMD -MP $(CXXFLAGS)
LIBS = -lcurl -ljansson -pthread -ldl
CCACHE ?= $(shell command -v ccache)
export CCACHE_SLOPPINESS := pch_defines,time_macros
export CCACHE_DEPEND := 1
LINKER := -fuse-ld=lld

# Each folder is one archive. A folder may use only those that uses.FOLDER names.
HASHES := pow salsa keccak blake sha256 core
FOLDERS := cli api miner net cpu gpu kernels json $(HASHES)
uses.core := core
$(foreach f,pow salsa keccak blake sha256,$(eval uses.$f := $(HASHES)))
uses.json := json core
uses.kernels := kernels json $(HASHES)
uses.gpu := gpu $(uses.kernels)
uses.cpu := cpu $(HASHES)
uses.net := net json $(HASHES)
uses.miner := miner json $(HASHES)
uses.api := api $(uses.miner)
uses.cli := $(FOLDERS)

objects = $(patsubst %,$(BUILD)/obj/%.o,$1)
archives = $(patsubst %,$(BUILD)/obj/%.a,$1)
$(foreach f,$(FOLDERS) tests/support,$(eval sources.$f := $(wildcard $f/*.cpp)))

.PHONY: all
all: $(BUILD)/ccminer

include $(wildcard mk/*.mk)

.SECONDEXPANSION:
.SECONDARY:
$(BUILD)/ccminer: $(call objects,ccminer.cpp) $(call archives,$(FOLDERS))
	$(CXX) $(LINKER) $(LDFLAGS) -o $@ $^ $(LIBS)

test_inputs = $(call objects,$(wildcard tests/$1/*.cpp) $(filter %.cpp,$2)) \
	$(call archives,$(filter $(foreach f,$1 $2,$(uses.$f)),$(FOLDERS)))
$(BUILD)/tests/%: $$(call test_inputs,$$*,$$(shell mk/test-needs.sh tests/$$*))
	@mkdir -p $(@D)
	$(CXX) $(LINKER) $(LDFLAGS) -o $@ $(filter %.o %.a,$^) -lgtest_main -lgtest $(LIBS)
$(BUILD)/tests/program: | $(BUILD)/ccminer

test-%: $(BUILD)/tests/%
	CCMINER_PROGRAM=$(BUILD)/ccminer $<

$(BUILD)/obj/%.a: $$(call objects,$$(sources.$$*))
	@mkdir -p $(@D)
	@rm -f $@ && $(AR) rcs $@ $^

PCH_DIR ?= $(BUILD)/pch
pch.tests = $(PCH_DIR)/tests/precompiled.h
$(foreach f,cli api miner net json gpu,$(eval pch.$f = $$(PCH_DIR)/sources/precompiled.h))
pch = $(pch.$(firstword $(subst /, ,$1)))
$(PCH_DIR)/tests/precompiled.h: PCH_FLAGS = -O0 -DCCMINER_FOR_TESTS
$(PCH_DIR)/sources/precompiled.h: PCH_FLAGS = -O2
$(PCH_DIR)/%/precompiled.h: mk/precompiled.h
	@mkdir -p $(@D)
	$(CXX) -std=c++20 -fPIC -fvisibility=hidden -pthread $(PCH_FLAGS) -x c++-header -o $@.gch $<
	@cp $< $@

$(BUILD)/obj/tests/%.cpp.o: OPTIMIZE = -O0 -DCCMINER_FOR_TESTS
$(BUILD)/obj/%.cpp.o: %.cpp | $$(call pch,$$*)
	@mkdir -p $(@D)
	$(CCACHE) $(CXX) $(ALL_CXXFLAGS) $(addprefix -fpch-preprocess -include ,$(call pch,$*)) -c -o $@ $<

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
