# These builds take their compilers and libraries from conda-forge, and nothing from this machine or from configure.
# `portable` makes the download for rigs. `ptx` makes the program for older cards, in a form that a newer card can run.

TOOLCHAIN := $(abspath $(BUILD)/toolchain)
# HiveOS expects an archive's folder to have the archive's name, up to the last hyphen.
PORTABLE_NAME := ccminer-$(VERSION)-linux
PORTABLE_FOLDER := $(BUILD)/portable/$(PORTABLE_NAME)
PORTABLE_ARCHIVE := $(BUILD)/$(PORTABLE_NAME)-x86_64.tar.gz
PTX_ARCHS := 61 75 86

build_with_toolchain = $(MAKE) CONFIG=packaging/portable/config.mk TOOLCHAIN=$(TOOLCHAIN) BUILD=$(BUILD)/portable \
	$(BUILD)/portable/ccminer

# conda writes the environment's path into its libraries, which look there for settings and plug-ins. On a rig, any user
# might be able to create the builder's path. So the libraries are given /opt/ccminer, which only root can create.
$(TOOLCHAIN)/conda-meta/history: packaging/portable/toolchain.yml
	@command -v micromamba >/dev/null || { echo "This needs micromamba: https://mamba.readthedocs.io"; exit 1; }
	rm -rf $(TOOLCHAIN)
	micromamba create --quiet --yes --override-channels --file $< --prefix $(TOOLCHAIN) --relocate-prefix /opt/ccminer
	ln -s . $(TOOLCHAIN)/include/utf8cpp # the folder that distributions give utfcpp

.PHONY: portable check-portable ptx check-ptx
portable: override bindir = /opt/ccminer
portable: override docdir = /opt/ccminer
portable: $(TOOLCHAIN)/conda-meta/history ## Make the download for rigs, which needs only glibc and the driver
	+@$(build_with_toolchain)
	$Qrm -rf $(PORTABLE_FOLDER)
	$Qpackaging/portable/bundle.sh $(TOOLCHAIN) $(BUILD)/portable/ccminer $(PORTABLE_FOLDER)
	$Qpackaging/install-manual.sh $(PORTABLE_FOLDER) $(MANUAL)
	$Qln -s ccminer $(PORTABLE_FOLDER)/cudaminer
	$Qcp packaging/ccminer.conf packaging/rig/* $(PORTABLE_FOLDER)
	$Qcp packaging/ccminer.service.in $(PORTABLE_FOLDER)/ccminer.service
	$Q$(fill_in) -i $(addprefix $(PORTABLE_FOLDER)/,ccminer.service h-manifest.conf mmp-external.conf)
	$(call step,TAR,$(PORTABLE_ARCHIVE))
	$Qtar -czf $(PORTABLE_ARCHIVE) --owner=0 --group=0 --mode=u+w,go=rX --sort=name -C $(BUILD)/portable $(PORTABLE_NAME)

check-portable: portable ## Mine with that download, and with the Dockerfile's steps, in bare roots
	@mk/packages.sh install build test ship
	@$(MAKE) $(BUILD)/loopback-pool
	tests/packaging/bare_root.sh $(PORTABLE_ARCHIVE) $(TOOLCHAIN)/x86_64-conda-linux-gnu/sysroot
	tests/packaging/dockerfile.sh

# These builds differ from the portable one only in their device code, so all take turns in one folder.
ptx: $(TOOLCHAIN)/conda-meta/history | $(filter %portable,$(MAKECMDGOALS))
	@mkdir -p $(BUILD)/ptx
	+@for arch in $(PTX_ARCHS); do \
		$(build_with_toolchain) CUDA_ARCHS=$$arch-virtual && \
		cp $(BUILD)/portable/ccminer $(BUILD)/ptx/ccminer-$$arch || exit; \
	done

check-ptx: ptx ## Run the self-test of the 6.1, 7.5 and 8.6 builds, through their PTX, on this machine's card
	@for arch in $(PTX_ARCHS); do \
		echo "== PTX for $$arch" && $(BUILD)/ptx/ccminer-$$arch --self-test -d 0 || exit; \
	done
