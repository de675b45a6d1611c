# The tables and lists, under ASan and UBSan where the compiler has them, against plain arrays.
# requires: !sanitized clang19+
sanitize=("-fsanitize=address,undefined" -fno-sanitize-recover=all)
echo 'int main(void) {}' | "$OBJC" "${sanitize[@]}" -xc - -o probe || sanitize=()
for table in address_map dense_list name_table; do
    "$OBJC" -std=gnu23 -O1 -g "${sanitize[@]}" -D_GNU_SOURCE -I"$SOURCE_DIR"/{src,tests/support} \
        -I"$SOURCE_DIR/include" "$TEST_DIR/inputs/$table.c" \
        "$SOURCE_DIR"/src/base/{$table,memory,fatal}.c -o "$table"
    "./$table"
done
