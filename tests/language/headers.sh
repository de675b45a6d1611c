# Each public header stands alone, without a warning, in every language that may include it.
read -ra flags <<<"$(pkg-config --cflags objcore)"
read -r include _ <<<"$(pkg-config --cflags-only-I objcore)"
strict=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror)

for header in "$SOURCE_DIR"/include/objc/*.h "$SOURCE_DIR/include/Block.h"; do
    name=${header#"$SOURCE_DIR/include/"}
    echo "#include <$name>" >>all.h
    printf '#include <%s>\nint unused;\n' "$name" >"$(basename "$name" .h).m"
done
"$OBJC" "${flags[@]}" "${strict[@]}" ./*.m

cat - all.h >use.c <<<"/* Every header, twice. */"
cat all.h - >>use.c <<'EOF'
SEL selector(void);
SEL selector(void) { return sel_getUid(class_getName(Nil)); }
objc_AssociationPolicy policy = OBJC_ASSOCIATION_COPY;
BOOL yes = YES;
id nothing = nil;
EOF
for language in c c++; do
    "$OBJC" "$include" "${strict[@]}" -x $language use.c
done
if command -v gcc >/dev/null; then gcc "$include" "${strict[@]}" -std=c99 use.c; fi
for language in objective-c objective-c++; do
    "$OBJC" "${flags[@]}" "${strict[@]}" -x $language use.c -fobjc-arc -O2
    "$OBJC" "${flags[@]}" "${strict[@]}" -x $language use.c -DOBJC_OLD_DISPATCH_PROTOTYPES=1
done
echo clean # expect: clean
