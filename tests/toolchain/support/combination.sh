#!/bin/bash
# Builds one program of several images with pkg-config's flags, runs it, and checks its output.
#   combination.sh COMPILER LINKER MODE [TARGET]
set -euo pipefail
inputs=$(realpath "$(dirname "$0")/../inputs")
compiler=$1 linker=$2 mode=$3 target=${4-}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

common=(-O2 -Wall -Werror -Wno-incomplete-implementation ${target:+"--target=$target"})
# For LTO, lld must be as new as the compiler.
version=$("$compiler" -dumpversion | cut -d. -f1)
if [ "$linker" = lld ] && command -v "ld.lld-$version" >/dev/null; then linker=lld-$version; fi
link=("-fuse-ld=$linker") program=() query=() memory=-fobjc-arc
case $mode in
pie | relocatable) ;;
no-pie) program=(-no-pie) ;;
static | static-pie) program=("-$mode") query=(--static) ;;
stripped) link+=(-s) ;;
gc) common+=(-ffunction-sections -fdata-sections) link+=('-Wl,--gc-sections,--as-needed') ;;
lto) common+=(-flto) link+=('-Wl,--gc-sections') ;;
thin-lto) common+=(-flto=thin) ;;
*) echo "unknown mode $mode" >&2 && exit 2 ;;
esac

# Older LLVM leaves a pass that ARC code needs out of LTO, and only lld can be told to run it.
if [[ $mode == *lto && $version -lt 22 ]]; then
    if [[ $linker == lld* ]]; then
        link+=(-Xlinker '--lto-newpm-passes=lto<O2>,function(objc-arc-contract)')
    else
        memory=-fno-objc-arc
    fi
fi

# shellcheck source=tests/support/flags.bash
. "$inputs/../../support/flags.bash"
use_module objcore "${query[@]}"
compile() { "$compiler" "${common[@]}" "${cflags[@]}" $memory -c "$@"; }
link() { "$compiler" "${common[@]}" "${link[@]}" "$@" "${libs[@]}"; }

position=-fPIE
[ "$mode" != no-pie ] || position=-fno-pic
compile -fPIC "$inputs/library.m" "$inputs/plugin.m"
compile $position "$inputs/category.m" -DMETHOD=fromObject -o object.o
compile $position "$inputs/category.m" -DMETHOD=fromArchive -o member.o
ar rcS libmember.a member.o
objects=(main.o object.o)
archive=('-Wl,--whole-archive' libmember.a '-Wl,--no-whole-archive')

if [[ $mode == static* ]]; then
    compile $position "$inputs/main.m"
    link "${program[@]}" "${objects[@]}" library.o "${archive[@]}" -o program
else
    compile $position "$inputs/main.m" -DPLUGIN='"./plugin.so"'
    if [ "$mode" = relocatable ]; then
        "$compiler" "${common[@]}" "${link[@]}" -r -nostdlib "${objects[@]}" -o merged.o
        objects=(merged.o)
    fi
    link -shared library.o -o libshapes.so
    link -shared plugin.o -L. -lshapes -o plugin.so
    link "${program[@]}" "${objects[@]}" "${archive[@]}" -L. -lshapes -o program
fi

expected='library load
library constructor sees circle
-[Shape(fromObject) fromObject]
-[Shape(fromArchive) fromArchive]
FoundByName
one protocol 1
forwarding 1
global block 1 7
caught circle'
[[ $mode == static* ]] || expected+=$'\nplugin load\nsquare, plugin category'
LD_LIBRARY_PATH=.:$libdir ${target:+"qemu-${target%%-*}"} ./program >actual
diff - actual <<<"$expected"
