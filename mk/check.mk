# Tests. Each folder in tests/ is one GoogleTest program; TEST_SCRIPTS run after them.

TEST_OPTIMIZE := -O0
$(BUILD)/obj/tests/%.o: OPTIMIZE = $(TEST_OPTIMIZE)

TESTS = $(TEST_FOLDERS)
TEST_SCRIPTS += $(wildcard tests/*/*_test.sh)
export CCMINER_PROGRAM = $(BUILD)/ccminer

# A test program links only the helpers and folders that it includes, so that one folder's tests build quickly.
test_inputs = $(call objects,$(call units,tests/$1) $(filter %.cpp,$2)) $(call archives,$(foreach f,$1 $2,$(uses.$f)))
test_needs = $(shell mk/test-needs.sh tests/$1)
test_link = $(link) $(sources.tests/$*) $(LIBS)

$(BUILD)/tests/%: $$(call test_inputs,$$*,$$(call test_needs,$$*)) $$(call changed,$$(test_link))
	$(call step,LINK)
	$Q$(link) -o $@ $(filter %.o %.a,$^) $(TEST_LIBS) -lgtest_main -lgtest $(LIBS) -lssl -lcrypto
	$(call remember,$(test_link))

$(BUILD)/tests/program: | $(BUILD)/ccminer

.PHONY: check test sanitize asan tsan
check: ## Install missing packages, build, and run every test
	@mk/packages.sh install build test node
	@$(MAKE) all test

test: $$(addprefix $(BUILD)/tests/,$$(TESTS)) $$(if $$(TEST_SCRIPTS),all) ## Run every test; install nothing
	@mk/run-tests.sh $(BUILD)/logs $(TESTS:%=$(BUILD)/tests/%) $(TEST_SCRIPTS)

test-%: $(BUILD)/tests/% ## Run the tests of one folder
	$<

# The sanitizers run the host code, but not the emulated card, whose fibers they cannot follow. TSan runs the
# folders that have threads.
ASAN_TESTS = $(filter-out kernels,$(TEST_FOLDERS))
TSAN_TESTS = $(filter util cpu net rig miner search monitor lib program,$(TEST_FOLDERS))
SANITIZED := CUDA=no OPTIMIZE=-O0 TEST_SCRIPTS=
# The vectors with N in the millions would take minutes, and run no code that the others do not.
ASAN_FILTER := -Reference.GivesEveryHeaderVector
# Every SIMD level uses its threads in the same way, so one is enough. The long comparisons of patterns with brute
# force add no other use of threads.
TSAN_FILTER := $(ASAN_FILTER):*AtLevel*/sha:*AtLevel*/avx*:*SaltsAtLevel*:PatternLists.*

sanitize: asan tsan ## Run the host tests under ASan, UBSan and TSan
asan:
	@$(MAKE) test $(SANITIZED) BUILD=$(BUILD)/asan SANITIZE=address,undefined TESTS='$(ASAN_TESTS)' \
		GTEST_FILTER='$(ASAN_FILTER)'
tsan:
	@$(MAKE) test $(SANITIZED) BUILD=$(BUILD)/tsan SANITIZE=thread TESTS='$(TSAN_TESTS)' GTEST_FILTER='$(TSAN_FILTER)'

# Unoptimised code compiles in a fraction of the time, but the hashes would then take longer to run than that saves.
# Each unrolled SIMD path would take minutes to instrument, so they are left as in the ordinary build.
ifneq ($(SANITIZE),)
$(foreach f,pow $(HASHES),$(BUILD)/obj/$f/%.o): EXTRA_CXXFLAGS += -O2
$(call objects,$(wildcard cpu/simd/*.cpp)): SANITIZE_FLAGS =
$(call objects,$(wildcard cpu/simd/*.cpp)): override OPTIMIZE = -O2
endif

# UBSan's checks on every pointer use are slow. ASan's are enough in the tests' own code,
# and in scrypt's reference, where most of the tests' time goes.
ifneq ($(findstring undefined,$(SANITIZE)),)
$(BUILD)/obj/tests/%.o $(BUILD)/obj/salsa/%.o: EXTRA_CXXFLAGS += -fno-sanitize=null,alignment,pointer-overflow
endif
