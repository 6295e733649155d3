# Benchmarks. Their results go to $(BUILD)/bench.

.PHONY: bench bench-sweep bench-useful
ifeq ($(CUDA),yes)
CEILINGS := $(BUILD)/ceilings
$(CEILINGS): $(call objects,bench/ceilings.cu) $(call archives,$(uses.gpu))
	$(call step,LINK)
	$Q$(link) -o $@ $^ $(LIBS)
endif

bench: $(BUILD)/ccminer $(BUILD)/loopback-pool $(CEILINGS) ## Measure the card's ceilings, every kernel, the CPU and the searches, and draw the charts (about 15 minutes)
	python3 -B bench/bench.py $(BUILD) $(BENCH_PARTS)

ifeq ($(CUDA),yes)
.PHONY: count-rounds
count-rounds: $$(call objects,keccak/$$(device_unit)) ## Count the bit-sliced Keccak round's instructions for every card; needs cuobjdump but no GPU
	python3 -B bench/sliced_loop.py $<
endif

bench-sweep: $(BUILD)/ccminer ## Compare autotune's pick with an exhaustive sweep
	python3 -B bench/sweep.py $(BUILD) $(SWEEP_ALGOS)

bench-useful: $(BUILD)/ccminer $(BUILD)/loopback-pool ## Measure the hashes that a card finishes at Yacoin's N between clean jobs (seven minutes)
	python3 -B bench/useful_work.py $(BUILD) $(USEFUL_POOLS)
