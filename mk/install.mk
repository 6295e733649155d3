# Installation and packages.

completiondir = $(datarootdir)/bash-completion/completions
unitdir = $(prefix)/lib/systemd/system
fill_in = sed -e 's|@VERSION@|$(VERSION)|' $(foreach v,prefix bindir libdir includedir docdir,-e 's|@$v@|$($v)|g')

MANUAL = README.txt CHANGELOG.md LICENSE $(wildcard docs/*.* examples/*.* examples/*/*.*)

.PHONY: install install-manual uninstall dist deb check-packages
install: all install-manual ## Install under prefix (/usr/local), inside DESTDIR if given
	install -d $(foreach d,$(bindir) $(libdir)/pkgconfig $(includedir) $(mandir)/man1 $(completiondir) \
		$(unitdir),'$(DESTDIR)$d')
	install -m 755 $(BUILD)/ccminer '$(DESTDIR)$(bindir)'
	ln -sf ccminer '$(DESTDIR)$(bindir)/cudaminer'
	install -m 644 $(BUILD)/$(LIBRARY) '$(DESTDIR)$(libdir)'
	ln -sf $(LIBRARY) '$(DESTDIR)$(libdir)/$(SONAME)'
	ln -sf $(SONAME) '$(DESTDIR)$(libdir)/libccminer.so'
	install -m 644 lib/ccminer.h '$(DESTDIR)$(includedir)'
	umask 022 && $(fill_in) lib/ccminer.pc.in >'$(DESTDIR)$(libdir)/pkgconfig/ccminer.pc'
	umask 022 && $(BUILD)/ccminer --print-man >'$(DESTDIR)$(mandir)/man1/ccminer.1'
	ln -sf ccminer.1 '$(DESTDIR)$(mandir)/man1/cudaminer.1'
	umask 022 && $(BUILD)/ccminer --print-completion >'$(DESTDIR)$(completiondir)/ccminer'
	ln -sf ccminer '$(DESTDIR)$(completiondir)/cudaminer'
	umask 022 && $(fill_in) packaging/ccminer.service.in >'$(DESTDIR)$(unitdir)/ccminer.service'
	@$(refresh_loader)

install-manual:
	packaging/install-manual.sh '$(DESTDIR)$(docdir)' $(MANUAL)
	install -m 644 packaging/ccminer.conf '$(DESTDIR)$(docdir)'

uninstall: ## Remove what `make install` put there
	rm -f $(foreach f,$(foreach name,ccminer cudaminer,$(bindir)/$(name) $(mandir)/man1/$(name).1 \
		$(completiondir)/$(name)) $(addprefix $(libdir)/,$(LIBRARY) $(SONAME) libccminer.so pkgconfig/ccminer.pc) \
		$(includedir)/ccminer.h $(unitdir)/ccminer.service $(addprefix $(docdir)/,ccminer.conf $(MANUAL)),'$(DESTDIR)$f')
	[ ! -d '$(DESTDIR)$(docdir)' ] || find '$(DESTDIR)$(docdir)' -type d -empty -delete
	@$(refresh_loader)

# The loader finds a library in a system folder only through its cache.
refresh_loader = $(if $(DESTDIR),:,[ "$$(id -u)" != 0 ] || PATH="$$PATH:/sbin" ldconfig)

dist: configure ## Pack the last commit, with configure, into build/ccminer-VERSION.tar.gz
	@mkdir -p $(BUILD)
	git archive --prefix=ccminer-$(VERSION)/ --add-file=configure -o $(BUILD)/ccminer-$(VERSION).tar.gz HEAD

deb: all ## Make a Debian package of this build, in build/
	@mk/packages.sh require deb
	rm -rf $(BUILD)/deb
	@$(MAKE) -s install DESTDIR=$(BUILD)/deb/debian/ccminer prefix=/usr exec_prefix=/usr bindir=/usr/bin \
		libdir=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH) includedir=/usr/include \
		datarootdir=/usr/share mandir=/usr/share/man
	packaging/make-deb.sh $(BUILD)/deb $(VERSION) $(BUILD)

check-packages: ## Build and run the tarball, a clone and the Debian package outside this folder
	@mk/packages.sh install build deb ship
	packaging/check-packages.sh tarball clone deb
