# Runs against real servers and long runs, all on loopback. tests/servers/regtest_test.sh is part of `make check`.

LOOPBACK_POOL_SOURCES := tests/servers/loopback_pool_main.cpp \
	$(addprefix tests/support/,loopback_pool.cpp loopback_server.cpp share_judge.cpp)

$(BUILD)/loopback-pool: $(call objects,$(LOOPBACK_POOL_SOURCES)) $(call archives,json $(HASHES))
	$(call step,LINK)
	$Q$(link) -o $@ $^ $(LIBS)
