# libmicrohttpd is linked statically, so that a rig needs no package for it. It needs GnuTLS, as libcurl does.
LIBS += -l:libmicrohttpd.a -lgnutls

# The assembler embeds the page, out of sight of the compiler's dependency lists.
$(call objects,api/page.cpp): api/page.html
COMPILED_APART += api/page.cpp

# The tests load this in place of NVIDIA's library.
$(BUILD)/tests/api: | $(BUILD)/tests/fake-nvml.so
$(BUILD)/tests/fake-nvml.so: tests/api/fake_nvml/fake_nvml.cpp
	$(call step,CXX,$<)
	$Q$(CXX) -std=c++20 $(WARNINGS) -fPIC -shared -o $@ $<
