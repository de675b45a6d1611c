# Each public header stands alone, without a warning, in every language that may include it.
# run: objcore
# run: objcore-gnustep
pkg-config --exists "$1" || exit 77
. "$SOURCE_DIR/tests/support/flags.bash"
use_module "$1"
# Two things are on purpose: objc_msgSend has no arguments, and a constructor a reserved priority.
strict=(-fsyntax-only -Wall -Wextra -Werror -Wno-incompatible-library-redeclaration)

# A system header never warns, so these copies are ordinary ones.
cp -r "$SOURCE_DIR/include" .
find include -name '*.h' -exec sed -i '/^#pragma GCC system_header/d' {} +
if [ "$1" = objcore ]; then
    folders=(-Iinclude) headers=(include/objc/*.h)
else
    folders=(-Iinclude/gnustep -Iinclude) headers=(include/gnustep/objc/*.h)
fi

for header in "${headers[@]/*\/objc\//objc/}" Block.h Block_private.h; do
    echo "#include <$header>" | tee -a all.h >"$(basename "$header" .h).m"
done
"$OBJC" "${folders[@]}" "${cflags[@]}" "${strict[@]}" ./*.m

cat all.h all.h - >use.c <<'EOF'
SEL selector(void);
SEL selector(void) { return sel_getUid(class_getName(Nil)); }
objc_AssociationPolicy policy = OBJC_ASSOCIATION_COPY;
BOOL yes = YES;
id nothing = nil;
EOF

# compile_all ARGUMENTS
compile_all() {
    for language in c c++; do "$OBJC" "$@" "${strict[@]}" -x $language use.c; done
    if command -v gcc >/dev/null; then
        for standard in c99 c2x; do
            gcc "$@" "${strict[@]}" -Wno-prio-ctor-dtor -std=$standard use.c
        done
    fi
    if command -v g++ >/dev/null; then
        g++ "$@" "${strict[@]}" -Wno-prio-ctor-dtor -x c++ -std=c++23 use.c
    fi
    "$OBJC" "$@" "${cflags[@]}" "${strict[@]}" -x objective-c -std=gnu2x use.c
    "$OBJC" "$@" "${cflags[@]}" "${strict[@]}" -x objective-c++ -std=gnu++2b use.c
    for language in objective-c objective-c++; do
        "$OBJC" "$@" "${cflags[@]}" "${strict[@]}" -x $language use.c -fobjc-arc -O2
        "$OBJC" "$@" "${cflags[@]}" "${strict[@]}" -x $language use.c \
            -DOBJC_OLD_DISPATCH_PROTOTYPES=1
    done
}
compile_all "${folders[@]}"

# As installed, they are silent even about the extensions that they use.
eval "folders=($(pkg-config --cflags-only-I "$1"))"
compile_all "${folders[@]}" -Wpedantic
