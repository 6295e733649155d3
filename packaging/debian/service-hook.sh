#!/bin/sh
# The package's postinst, prerm and postrm. It never enables the service, and restarts only one that is running.
set -eu

[ -d /run/systemd/system ] || exit 0
case ${DPKG_MAINTSCRIPT_NAME-}:$1 in
postinst:configure) systemctl daemon-reload && systemctl try-restart ccminer.service ;;
prerm:remove) systemctl disable --now ccminer.service ;;
postrm:remove) systemctl daemon-reload ;;
esac || true
