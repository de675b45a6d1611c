# A program of several images works in each way of linking. scripts/toolchains tries many more.
# requires: !sanitized
for combination in "bfd no-pie" "bfd static" "gold relocatable" "lld gc" "lld thin-lto"; do
    read -r linker mode <<<"$combination"
    "$TEST_DIR/support/combination.sh" "$OBJC" "$linker" "$mode"
done
