# libccminer. The number in its soname changes only when programs linked to an older one would break.

SONAME := libccminer.so.1
LIBRARY := libccminer.so.$(VERSION)
library_libs = $(filter-out -lcurl,$(LIBS))

all: $(BUILD)/libccminer.so

$(BUILD)/$(LIBRARY): $$(call objects,$$(call units,lib)) lib/exports.map \
		$(call archives,$(uses.lib)) $$(call changed,$$(link) $$(library_libs))
	$(call step,LINK)
	$Q$(link) -shared -Wl,-soname,$(SONAME),--version-script=lib/exports.map,-z,defs,-z,nodelete \
		-o $@ $(filter %.o %.a,$^) $(library_libs)
	$(call remember,$(link) $(library_libs))

$(BUILD)/libccminer.so: $(BUILD)/$(LIBRARY)
	@ln -sf $(LIBRARY) $(BUILD)/$(SONAME) && ln -sf $(SONAME) $@

# Its tests call the shared library as a user's program would, with a CUDA runtime of their own.
$(BUILD)/tests/lib: $(BUILD)/libccminer.so
$(BUILD)/tests/lib: private TEST_LIBS = -L$(BUILD) -lccminer '-Wl,-rpath,$$ORIGIN/..'
$(BUILD)/obj/tests/lib/%.o: EXTRA_CXXFLAGS += $(if $(filter yes,$(CUDA)),-DCCMINER_WITH_CUDA -idirafter $(CUDA_INCLUDE))

# What find_package(ccminer) reads.
cmakedir = $(libdir)/cmake/ccminer
CMAKE_FILES := ccminer-config.cmake ccminer-config-version.cmake

.PHONY: install-cmake uninstall-cmake
install: install-cmake
install-cmake:
	install -d '$(DESTDIR)$(cmakedir)'
	umask 022 && for file in $(CMAKE_FILES); do $(fill_in) -e 's|@SONAME@|$(SONAME)|' \
		-e "s|@includedir_from_libdir@|$$(realpath -ms --relative-to='$(libdir)' '$(includedir)')|" \
		lib/$$file.in >'$(DESTDIR)$(cmakedir)'/$$file || exit; done

uninstall: uninstall-cmake
uninstall-cmake:
	rm -rf '$(DESTDIR)$(cmakedir)'
