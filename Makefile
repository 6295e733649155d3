BUILD ?= build
OPTIMIZE ?= -O2
WARNINGS := -Wall -Wextra -Wshadow -Werror
ALL_CXXFLAGS = -std=c++20 $(OPTIMIZE) $(WARNINGS) -fPIC -fvisibility=hidden -pthread -I. -MMD -MP $(CXXFLAGS)
LIBS = -lcurl -ljansson -pthread -ldl

# Each folder is one archive. A folder may use only those that uses.FOLDER names.
HASHES := pow salsa keccak blake sha256 core
FOLDERS := cli api miner net cpu gpu kernels $(HASHES)
uses.core := core
$(foreach f,pow salsa keccak blake sha256,$(eval uses.$f := $(HASHES)))
uses.kernels := kernels $(HASHES)
uses.gpu := gpu $(uses.kernels)
uses.cpu := cpu $(HASHES)
uses.net := net $(HASHES)
uses.miner := miner $(HASHES)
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
	$(CXX) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/tests/%: $$(call objects,$$(wildcard tests/%/*.cpp)) $$(call archives,tests/support $$(uses.$$*))
	@mkdir -p $(@D)
	$(CXX) $(LDFLAGS) -o $@ $^ -lgtest_main -lgtest $(LIBS)

$(BUILD)/obj/%.a: $$(call objects,$$(sources.$$*))
	@mkdir -p $(@D)
	@rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/obj/tests/%.cpp.o: OPTIMIZE = -O0
$(BUILD)/obj/%.cpp.o: %.cpp
	@mkdir -p $(@D)
	$(CXX) $(ALL_CXXFLAGS) -c -o $@ $<

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
