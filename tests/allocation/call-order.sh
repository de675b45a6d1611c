# A4 to A6, A40: the functions in which a debugger stops on the way to a new object.
# requires: gdb !sanitized
debug=$OBJCORE_PREFIX/lib/objcore/debug
[ -e "$debug/libobjcore.so.1" ] || { echo "the debug library was not built" && exit 77; }
. "$SOURCE_DIR/tests/support/flags.bash"
use_module objcore
"$OBJC" -g "$TEST_DIR/inputs/first-use.m" "${cflags[@]}" "${libs[@]}" -o first-use
gdb -nx -batch -ex "set environment LD_LIBRARY_PATH $debug" -x "$TEST_DIR/inputs/stops.gdb" \
    ./first-use | sed -n 's/^@//p'

# expect: first: objc_alloc > callAlloc > objc_msgSend > +[NSObject initialize] > +[NSObject initialize] > +[NSObject alloc] > _objc_rootAlloc > callAlloc > _objc_rootAllocWithZone > _class_createInstanceFromZone > initInstanceIsa
# expect: second: objc_alloc > callAlloc > _objc_rootAllocWithZone > _class_createInstanceFromZone > initInstanceIsa
# expect: NSObject: objc_alloc > callAlloc > _objc_rootAllocWithZone > _class_createInstanceFromZone > initInstanceIsa
# expect: inside +initialize: objc_alloc > callAlloc > objc_msgSend > +[NSObject alloc] > _objc_rootAlloc > callAlloc > objc_msgSend > +[NSObject allocWithZone:] > _objc_rootAllocWithZone > _class_createInstanceFromZone > initInstanceIsa
