#!/bin/sh
# Usage: make-deb.sh WORK_FOLDER VERSION OUTPUT_FOLDER
# Makes a Debian package of what `make install` put in WORK_FOLDER/debian/ccminer.
set -eu
umask 022

version=$2
# The project has no address of its own. Whoever publishes the package gives theirs, as for Debian's tools.
maintainer="${DEBFULLNAME:-The ccminer contributors} <${DEBEMAIL:-nobody@ccminer.invalid}>"
output=$(realpath "$3")
sources=$(realpath "$(dirname "$0")/debian")
cd "$1"
root=debian/ccminer
library=$(find $root -type f -name 'libccminer.so.*')

strip --strip-unneeded --remove-section=.comment $root/usr/bin/ccminer "$library"
gzip -9n $root/usr/share/man/man1/ccminer.1
rm $root/usr/share/man/man1/cudaminer.1
ln -s ccminer.1.gz $root/usr/share/man/man1/cudaminer.1.gz

{ echo "Maintainer: $maintainer" && cat "$sources/control"; } >debian/control
cat >debian/changelog <<END
ccminer ($version) unstable; urgency=medium

  * Version $version.

 -- $maintainer  $(date -R -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
END
gzip -9n <debian/changelog >$root/usr/share/doc/ccminer/changelog.gz
cat $root/usr/share/doc/ccminer/LICENSE "$sources/copyright" >$root/usr/share/doc/ccminer/copyright
ln -sf copyright $root/usr/share/doc/ccminer/LICENSE
install -D -m 644 "$sources/lintian-overrides" $root/usr/share/lintian/overrides/ccminer

install -D -m 644 -t $root/DEBIAN "$sources/triggers"
for script in postinst prerm postrm; do install "$sources/service-hook.sh" $root/DEBIAN/$script; done
echo "libccminer 1 ccminer (>= $version)" >$root/DEBIAN/shlibs
(cd $root && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
dpkg-shlibdeps $root/usr/bin/ccminer "$library"
dpkg-gencontrol -P$root
dpkg-deb --root-owner-group --build $root "$output"
