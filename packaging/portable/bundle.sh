#!/usr/bin/env bash
# Usage: bundle.sh TOOLCHAIN PROGRAM FOLDER
# Puts PROGRAM into FOLDER with the libraries that it loads from the conda environment TOOLCHAIN, and with the
# licences of those and of the packages that are compiled into it.
set -euo pipefail

toolchain=$1 program=$2 folder=$3
PATH=$toolchain/bin:$PATH
compiled_in=(cuda-cudart-static_linux-64 fmt utfcpp libstdcxx-devel_linux-64 libgcc-devel_linux-64)

# Usage: bundle FILE COPY LIBRARY_PATH
# An RPATH, unlike the newer RUNPATH, comes before LD_LIBRARY_PATH, which HiveOS sets to libraries of its own.
bundle() {
    install -D "$1" "$2"
    x86_64-conda-linux-gnu-strip --strip-unneeded "$2"
    patchelf --force-rpath --set-rpath "$3" "$2"
}

# Prints conda's record of each package that has one of these names, or that holds a library of that name.
records_of() {
    jq -c '$ARGS.positional as $names | select(any(.name, (.files[] | ltrimstr("lib/")); IN($names[])))' \
        "$toolchain"/conda-meta/*.json --args "$@"
}

mapfile -t libraries < <(ldd "$program" | grep -F "=> $toolchain/" | awk '{ print $1 }')
bundle "$program" "$folder/ccminer" "\$ORIGIN/lib"
for library in "${libraries[@]}"; do bundle "$toolchain/lib/$library" "$folder/lib/$library" "\$ORIGIN"; done

mkdir -p "$folder/licenses"
cat >"$folder/licenses/README.txt" <<'END'
ccminer's own licence is ../LICENSE. This download also holds code from the packages below, as conda-forge builds
them. Each one's source is at the address given, and its build recipe at https://github.com/conda-forge. All that are
under the LGPL are shared libraries in ../lib, which you may replace.

END
records_of "${compiled_in[@]}" "${libraries[@]}" | while read -r record; do
    name=$(jq -r .name <<<"$record")
    info=$(jq -r .extracted_package_dir <<<"$record")/info
    jq -r --slurpfile about "$info/about.json" '"\(.name) \(.version): \(.license); \($about[0].home)"' \
        <<<"$record" >>"$folder/licenses/README.txt"
    copy=$folder/licenses/$name
    case $name in
    utfcpp) mkdir "$copy" && sed '/^\*\//q' "$toolchain/include/utf8.h" >"$copy/LICENSE" ;;
    libstdcxx* | libgcc*) cp -rL "$toolchain/share/licenses/gcc" "$copy" ;;
    *) cp -rL "$info/licenses" "$copy" ;;
    esac
done
