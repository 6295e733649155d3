# libFuzzer targets: tests/fuzz/NAME_fuzz.cpp, starting from tests/fuzz/seeds/NAME. They need clang.

FUZZERS := $(patsubst tests/fuzz/%_fuzz.cpp,%,$(wildcard tests/fuzz/*_fuzz.cpp))
# The fixed seed makes every run try the same inputs in the same order. For a long one: FUZZ_FLAGS=-max_total_time=600
FUZZ_FLAGS ?= -seed=1 -runs=100000 -max_total_time=6 -max_len=2048

.PHONY: fuzz run-fuzzers
fuzz: ## Fuzz each parser briefly under ASan and UBSan
	@mk/packages.sh install fuzz
	@$(MAKE) run-fuzzers BUILD=$(BUILD)/fuzz CXX=clang++ CUDA=no OPTIMIZE=-O1 \
		SANITIZE=fuzzer-no-link,address,undefined

run-fuzzers: $(FUZZERS:%=run-fuzzer-%)

$(BUILD)/%-fuzzer: $(call objects,tests/fuzz/%_fuzz.cpp tests/fuzz/entry.cpp) $(call archives,net $(uses.kernels))
	$(call step,LINK)
	$Q$(link) -fsanitize=fuzzer -o $@ $^ $(LIBS)

# What a run finds goes to the build folder, so the seeds stay as they are.
run-fuzzer-%: $(BUILD)/%-fuzzer
	@rm -rf $(BUILD)/corpus/$* && mkdir -p $(BUILD)/corpus/$*
	$Q$< $(FUZZ_FLAGS) -timeout=60 -artifact_prefix=$(BUILD)/$*- $(BUILD)/corpus/$* tests/fuzz/seeds/$* \
		>$(BUILD)/$*.log 2>&1 || { tail -n 60 $(BUILD)/$*.log; exit 1; }
	@printf '%-14s %s\n' $* "$$(tail -n 1 $(BUILD)/$*.log)"
