# objcore debug: breakpoints on the allocation path, and the helpers for gdb and lldb.
# requires: gdb
# timeout: 300
. "$TEST_DIR/support/checks.sh"

line() { line_of "$TEST_DIR/inputs/debugged.m" "$1"; }

for abi in $(abis); do
    build "$abi" debugged
    objcore debug ./debugged > out 2>&1 <<SESSION
set width 0
break _class_createInstanceFromZone
break initIsa
break debugged.m:$(line send)
run
continue
backtrace
disable 1 2
continue
print any
print *dog
print dog->weight
print/x dog->friend->legs + dog -> large
print dog->place.y + dog->small
print dog->legs = 4
print \$ivar(any, "weight")
print dog->nothing
print [dog bark:dog->legs + 1] + (int)[any bark:[dog bark:0]]
print sizeof(dog->place) + ((Animal *)any)->legs + (&total)[0] * 0 + 1.5
po [[Dog alloc] init]
po dog.description
enable 1
po any
po dog->friend
po Dog
po (id)0
po (id)8
disable 1
objc class any
objc ivars any
objc step
print legs * 10
print _cmd
finish
advance $(line again)
objc cache any
break objc_msgSend
continue
backtrace
objc step
SESSION
    in_order out 'Breakpoint 1, _class_createInstanceFromZone \(cls=0x[0-9a-f]+ Dog' \
        'Breakpoint 2.*initIsa' '#[0-9]+ .* in main ' '= \(Dog \*\) 0x' \
        '= Dog = \{legs = 4, friend = \(Animal \*\) 0x[0-9a-f]+, weight = 12.5, small = -2, large = 200' \
        '= 12.5$' '= 0xca$' '= 7$' '= 4$' '= 12.5$' 'no member named nothing' '= 17$' '= 9.5$' \
        'a good dog$' '<Words: 0x' 'a good dog$' \
        '<Animal: 0x[0-9a-f]+>$' 'Dog$' 'nil$' 'Cannot access memory' 'Dog : Animal : NSObject$' \
        '\+24 +weight = 12.5' '// bark$' '= 40$' '= @selector\(bark:\)' \
        'Dog, instance methods: [1-9]' '-bark: -> 0x.*Dog' '#0 +objc_msgSend' '#1 .* in main ' '// bark$'
    lacks out 'Python Exception' Traceback

    objcore debug ./debugged > out 2>&1 <<SESSION
break debugged.m:$(line send)
run
print [dog spanOf:2, 10, 20]
print dog[1]->legs
print [dog respondsToSelector:@selector(bark:)] == YES
print dog->friend->friend && dog->friend->friend->legs
set var dog->small = 3
print dog->small + dog->large
print dog.description = nil
po dog->legs
po any
po [Faulty new]
po any
watch dog->friend->friend->legs
watch dog.description
watch dog->large if dog->legs == 1
continue
delete
watch -l dog->legs
continue
delete
break debugged.m:$(line bark) if legs == 4
continue
print legs
condition \$bpnum self->legs == 7 && weight > 12
continue
print legs + weight
SESSION
    in_order out '= \{start = 4, length = 30, spare = 0\}$' '= 2$' '= 1$' '= 0$' '= 203$' \
        'send its setter' '\) 4$' 'a good dog$' SIGABRT 'a good dog$' 'watched is nil' \
        'description is a message' 'Hardware watchpoint' 'New value = 101$' 'Hardware watchpoint' \
        'New value = 2$' '// bark$' '= 4$' '// bark$' '= 19.5$'
    lacks out 'Python Exception' Traceback 'double free'
done

build apple debugged
objcore debug --batch -ex 'break objc_alloc_init' -ex 'break callAlloc' -ex run -ex continue \
    -ex delete -ex 'break dispatch_miss' -ex continue -ex backtrace ./debugged > out 2>&1
in_order out 'Breakpoint 1, objc_alloc_init' 'Breakpoint 2.*callAlloc' '#1 .*objc_msgSend' \
    '#[0-9]+ .*callAlloc' '#[0-9]+ .* in main '

objcore debug --batch -ex "break debugged.m:$(line again)" -ex run -ex step -ex 'print times' \
    ./debugged > out 2>&1
in_order out '// bark$' '= 2$'

# At the prompt, unlike with -ex, a step returns before the program has stopped.
steps_into_method() {
    printf '%s\n' "break debugged.m:$(line again)" run "$1" 'print times' finish 'print 40 + 2' |
        objcore debug ./debugged > out 2>&1
    in_order out '// bark$' '= 2$' ' main ' '= 42$'
    lacks out Traceback 'is running'
}
build apple debugged -O1
steps_into_method 'objc step'
build apple debugged
steps_into_method step

# The ordinary library has no debug information. Once installed, it brings the helpers with it.
scripts=$OBJCORE_PREFIX/share/gdb/auto-load
loading=(-iex "add-auto-load-safe-path $scripts" -iex "add-auto-load-scripts-directory $scripts")
[ -d "$scripts" ] || loading=(-ix "$OBJCORE_PREFIX/share/objcore/gdb/objcore.py")
gdb -q -batch "${loading[@]}" \
    -ex "break debugged.m:$(line send)" -ex run -ex 'po any' -ex 'print dog->weight' \
    -ex 'objc step' ./debugged > out 2>&1
in_order out '^a good dog$' '= 12.5$' '// bark$'

if command -v lldb-19 > /dev/null; then
    objcore debug --lldb --batch -ex 'settings set target.disable-aslr false' \
        -ex "breakpoint set -f debugged.m -l $(line bark)" -ex run -ex 'po self' -ex 'po friend' \
        -ex up -ex 'po any' -ex 'po dog->friend' -ex 'po Dog' \
        -ex 'po [[Dog new] description]' -ex 'po dog.description' -ex 'po dog->legs' ./debugged \
        > out 2>&1 || true # lldb's batch ends at the error
    in_order out '^a good dog$' '^<Animal: 0x' '^a good dog$' '^<Animal: 0x' '^Dog$' \
        '^<Words: 0x' '^<Words: 0x' 'legs is not an object'
fi
refuses 'true is not linked' objcore debug /bin/true
