# `make help` lists the targets, and docs/building.md the variables. This file says what the folders are and
# how they are compiled; each file in mk/ adds one subject.

BUILD ?= build
VERSION := $(shell sed -n 's/.*kVersion = "\(.*\)";/\1/p' core/version.h)

MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL)$(filter %clean,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell nproc)
endif

.PHONY: all run help clean distclean FORCE
all: $(BUILD)/ccminer ## Build the program and the library for every card; install nothing

# These goals work before configure has run; some install what it needs and then call make again.
UNCONFIGURED := run check demo dist format help clean distclean portable check-portable ptx check-ptx
CONFIG := config.mk
ifneq ($(filter-out $(UNCONFIGURED),$(or $(MAKECMDGOALS),all)),)
include $(CONFIG)
endif

# ---- Folders. Each is one archive, and may use only those that uses.FOLDER names.

HASHES := salsa keccak blake sha256
uses.util := util
uses.core := core util
# device/ holds only headers, which the hashes' kernels share, so it has no archive.
uses.device := device util
uses.sha256 := sha256 $(uses.device)
uses.keccak := keccak device $(uses.core)
uses.blake := blake sha256 device $(uses.core)
uses.salsa := salsa keccak sha256 device $(uses.core)
uses.pow := pow $(HASHES) $(uses.core)
$(foreach f,cpu net rig,$(eval uses.$f := $f $(uses.pow)))
uses.kernels := kernels device $(uses.pow)
uses.gpu := gpu $(uses.kernels)
$(foreach f,miner search,$(eval uses.$f := $f $(uses.rig)))
uses.monitor := monitor $(uses.miner)
FOLDERS := cli monitor miner search rig net cpu gpu kernels $(uses.pow)
uses.cli := $(FOLDERS)
uses.lib := lib search rig cpu $(uses.gpu)

TEST_FOLDERS := $(sort $(foreach f,$(wildcard tests/*/*_test.cpp tests/*/*/*_test.cpp),$(word 2,$(subst /, ,$f))))
$(foreach f,$(FOLDERS) lib tests/support $(TEST_FOLDERS:%=tests/%),$(eval sources.$f := $(wildcard $f/*.cpp $f/*/*.cpp)))

# A folder is compiled as one translation unit, which halves the first build. So names that are local to a file must
# still be unique in their folder. Sources that need flags or macros of their own are compiled apart.
COMPILED_APART := util/format.cpp $(wildcard cpu/simd/*.cpp)
united = $(filter-out $(COMPILED_APART),$(filter %.cpp,$(sources.$1)))
units = $(if $(call united,$1),$1/unity.cpp) $(filter-out $(call united,$1),$(sources.$1))

objects = $(patsubst %,$(BUILD)/obj/%.o,$1)
# In the order of FOLDERS, which is the one that the linker needs.
archives = $(patsubst %,$(BUILD)/obj/%.a,$(filter $1,$(FOLDERS)))

# ---- Flags

OPTIMIZE ?= -O2
WARNINGS = -Wall -Wextra -Wshadow $(if $(filter yes,$(WERROR)),-Werror)
SANITIZE_FLAGS = $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -g1)
BASE_CXXFLAGS = -std=c++20 -fPIC -fvisibility=hidden -pthread $(SANITIZE_FLAGS) $(CPPFLAGS)
ALL_CXXFLAGS = $(BASE_CXXFLAGS) $(OPTIMIZE) $(WARNINGS) -I. -MMD -MP $(EXTRA_CXXFLAGS) $(CXXFLAGS)
LIBS = -lcurl -ljansson -pthread -ldl

compile = $(CXX) $(ALL_CXXFLAGS) $(precompiled_flags)
link = $(CXX) $(LINKER) $(SANITIZE_FLAGS) -Wl,--as-needed $(LDFLAGS)

# A step prints one short line, or with V=1 its command.
Q = $(if $(V),,@)
step = @mkdir -p $(@D) $(BUILD)/obj$(if $(V),,; printf '  %-5s %s\n' $1 $(or $2,$@))

# A file is stale once the command that made it changes. A rule lists $$(call changed,COMMAND) among its
# prerequisites and ends with $(call remember,COMMAND).
record = $(BUILD)/obj/.$(subst /,-,$(@:$(BUILD)/%=%)).made
same = $(and $(findstring $1,$2),$(findstring $2,$1))
changed = $(if $(call same,.$(strip $1),.$(strip $(file <$(record)))),,FORCE)
remember = @printf '%s' '$(subst ','\'',$1)' >$(record)

.SECONDEXPANSION:
.SECONDARY:
.DELETE_ON_ERROR:

include $(sort $(wildcard mk/*.mk))

# ---- Rules

configure: configure.ac core/version.h
	@command -v autoconf >/dev/null || mk/packages.sh require build
	autoconf --force

config.mk: configure mk/config.mk.in
	@command -v $(firstword $(CXX)) >/dev/null || mk/packages.sh require build
	@if [ -x config.status ]; then ./config.status --recheck && ./config.status; else ./configure; fi

$(BUILD)/ccminer: $(call objects,ccminer.cpp) $(call archives,$(FOLDERS)) $$(call changed,$$(link) $$(LIBS))
	$(call step,LINK)
	$Q$(link) -o $@ $(filter %.o %.a,$^) $(LIBS)
	$(call remember,$(link) $(LIBS))

ifeq ($(CUDA),no)
all:
	@echo "This build mines on the CPU only: $(or $(WHY_NO_CUDA),CUDA=no was given)."
	@echo "For GPUs, install CUDA 12 or later (https://developer.nvidia.com/cuda-downloads), then: ./configure && make"
endif

$(BUILD)/obj/%.a: $$(call objects,$$(call units,$$*)) $$(call changed,$$(call units,$$*))
	@mkdir -p $(@D) && rm -f $@
	$Q$(AR) rcs $@ $(filter %.o,$^)
	$(call remember,$(call units,$*))

define compile_object
$(call step,CXX,$(@:$(BUILD)/obj/%.o=%))
$Q$(CCACHE) $(compile) -c -o $@ $<
$(call remember,$(compile))
endef

$(BUILD)/obj/%.cpp.o: %.cpp $$(call changed,$$(compile)) | $$(precompiled)
	$(compile_object)

$(BUILD)/obj/%/unity.cpp.o: WARNINGS += $(if $(findstring clang,$(CXX)),,-Wno-subobject-linkage)
$(BUILD)/obj/%/unity.cpp.o: $(BUILD)/obj/%/unity.cpp $$(call changed,$$(compile)) | $$(precompiled)
	$(compile_object)

# Writes a file that includes the given ones.
define write_includes
@mkdir -p $(@D)
@printf '#include "%s"  // NOLINT\n' $1 >$@
$(call remember,$1)
endef

$(BUILD)/obj/%/unity.cpp: $$(call changed,$$(call united,$$*))
	$(call write_includes,$(call united,$*))

run: ## Install missing packages, build for this machine's cards, and benchmark briefly
	@mk/packages.sh install build
	@$(MAKE) all
	@mk/benchmark-each.sh $(BUILD)/ccminer

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9%-]+:.*## / { sub("%", "FOLDER", $$1); printf "  make %-16s %s\n", $$1, $$2 }' \
		Makefile mk/*.mk

clean: ## Remove what was built
	rm -rf $(BUILD)

distclean: clean ## Also forget the configuration
	rm -rf config.mk config.log config.status autom4te.cache

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
