# Runs against real servers and long runs, all on loopback. tests/servers/regtest_test.sh is part of `make check`.

LOOPBACK_POOL_SOURCES := tests/servers/loopback_pool_main.cpp \
	$(addprefix tests/support/,loopback_pool.cpp loopback_server.cpp share_judge.cpp)

$(BUILD)/loopback-pool: $(call objects,$(LOOPBACK_POOL_SOURCES)) $(call archives,$(uses.pow))
	$(call step,LINK)
	$Q$(link) -o $@ $^ $(LIBS)

LOOPBACK_NODE_SOURCES := tests/servers/loopback_node_main.cpp \
	$(addprefix tests/support/,mock_node.cpp mock_rpc.cpp loopback_server.cpp)

$(BUILD)/loopback-node: $(call objects,$(LOOPBACK_NODE_SOURCES)) $(call archives,$(uses.pow))
	$(call step,LINK)
	$Q$(link) -o $@ $^ $(LIBS)

.PHONY: demo check-pool soak
demo: ## Mine real blocks on a throwaway Litecoin test chain and show the balance
	@mk/packages.sh install build node
	@$(MAKE) $(BUILD)/ccminer
	@CCMINER_PROGRAM=$(BUILD)/ccminer tests/servers/demo.sh

check-pool: $(BUILD)/ccminer ## Mine every algorithm on the third-party pool foundation-stratum
	@mk/packages.sh install node pool
	@tests/servers/foundation/check.sh

soak: $(BUILD)/ccminer $(BUILD)/loopback-pool $(BUILD)/loopback-node ## Mine through 10,000 jobs, 500 disconnects and 2,000 templates, watching memory
	@tests/servers/soak.sh $(BUILD)/loopback-pool $(BUILD)/loopback-node
