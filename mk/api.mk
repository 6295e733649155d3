# libmicrohttpd is linked statically, so that a rig needs no package for it. It needs GnuTLS, as libcurl does.
LIBS += -l:libmicrohttpd.a -lgnutls

# The assembler embeds the page, out of sight of the compiler's dependency lists.
$(call objects,api/page.cpp): api/page.html
COMPILED_APART += api/page.cpp
