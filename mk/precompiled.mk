# The precompiled header, for the folders whose compile time is mostly the standard library's and GoogleTest's.
# Only for GCC, which falls back on the header's text where an object's flags differ; clang would refuse.

export CCACHE_SLOPPINESS := pch_defines,time_macros
export CCACHE_DEPEND := 1

ifneq ($(findstring Free Software Foundation,$(shell $(CXX) --version 2>/dev/null)),)
PCH_DIR ?= $(BUILD)/obj/precompiled
precompile := $(CXX) $(BASE_CXXFLAGS) $(OPTIMIZE) $(CXXFLAGS) -x c++-header
pch_dir := $(PCH_DIR)/$(firstword $(shell echo '$(subst ',,$(precompile))' | cksum))

precompiled_kind = $(if $(filter $(BUILD)/obj/tests/%,$@),tests,$(if \
	$(filter $(foreach f,cli monitor miner search rig net gpu lib,$(BUILD)/obj/$f/%),$@),sources))
precompiled = $(patsubst %,$(pch_dir)/%/precompiled.h,$(precompiled_kind))
precompiled_flags = $(addprefix -fpch-preprocess -include ,$(precompiled))

$(pch_dir)/%/precompiled.h: mk/precompiled.h
	$(call step,PCH,$*)
	$Q$(precompile) $(if $(filter tests,$*),$(TEST_OPTIMIZE) -DCCMINER_FOR_TESTS) -o $@.$$$$ $< && mv $@.$$$$ $@.gch
	@cp $< $@
endif
