# The manual lists exactly the switches that the runtime has.
echo 'int main(void) { return !objc_getClass("NSObject"); }' >program.m
objcore cc -include objc/runtime.h program.m -o program
names() { grep -oE '\b(OBJC_[A-Z_]+|NSZombieEnabled)\b' | sort -u; }
diff <(OBJC_HELP=YES ./program 2>&1 | names) <(grep '^| ' "$SOURCE_DIR/docs/api.md" | names)
