# libmicrohttpd is linked statically, so that a rig needs no package for it. It needs GnuTLS, as libcurl does.
MICROHTTPD ?= -l:libmicrohttpd.a
LIBS += $(MICROHTTPD) -lgnutls

# The assembler embeds the page, out of sight of the compiler's dependency lists and of ccache.
$(call objects,monitor/http/page.cpp): $(addprefix monitor/http/page.,html css js)
$(call objects,monitor/http/page.cpp): export CCACHE_DISABLE = 1
COMPILED_APART += monitor/http/page.cpp

# The tests load this in place of NVIDIA's library.
sources.tests/monitor := $(filter-out %/fake_nvml.cpp,$(sources.tests/monitor))
$(BUILD)/tests/monitor: | $(BUILD)/tests/fake-nvml.so
$(BUILD)/tests/fake-nvml.so: tests/monitor/sensors/fake_nvml.cpp
	$(call step,CXX,$<)
	$Q$(CXX) -std=c++20 $(WARNINGS) -fPIC -shared -o $@ $<
