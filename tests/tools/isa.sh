# objcore isa: each layout's fields, tagged pointers, spellings of a word, and refusals.
. "$TEST_DIR/support/checks.sh"

objcore isa --layout x86_64 0x011d800100008005 > out
has out 'packed isa' 'nonpointer +1 ' 'has_assoc +0 ' 'has_cxx_dtor +1 ' '47-52 +magic +0x3b' \
    '^class +0x100008000$' '^retain count +1$'
lacks out 'magic is wrong'
for spelling in 0X011D800100008005 011d800100008005 80361110145892357 $' 0x11d800100008005\r\n' \
    0b100011101100000000000000100000000000000001000000000000101; do
    objcore isa --layout X86_64 "$spelling" | cmp - out
done

objcore isa --layout x86_64 0x80bd800100008003 > out
has out 'has_assoc +1 ' 'weakly_referenced +1 ' 'has_sidetable_rc +1 ' 'count +128, plus'
objcore isa --layout arm64 0x000065a102a4d0e5 > out
has out '36-41 +magic +0x1a' '42 +weakly_referenced +1 ' '45-63 +extra_rc +3 ' '^class +0x102a4d0e0$'
objcore isa --layout arm64e 0x0200ffff12345675 > out
has out '2 +weakly_referenced +1 ' '^class +0xffff12345670 ' '^retain count +2$'
lacks out has_cxx_dtor
objcore isa --layout indexed 0x063c00a9 > out
has out '^class index +42$' '17-20 +magic +0xe' '21 +has_cxx_dtor +1 ' '^retain count +3$'
objcore isa 0x7f0000001000 > out
has out 'raw isa' '^class +0x7f0000001000$'
objcore isa --layout x86_64 0x000021a102a4d0e1 > out
has out 'magic is wrong' 'fits --layout arm64\.'

objcore isa --tagged 0x2a7 > out
has out '^tag +3 \(NSNumber' '^payload +0x2a$'
objcore isa --tagged --key 0x1234567890abcdee $((0x2a7 ^ 0x1234567890abcdee)) > out
has out '^tag +3 ' '^payload +0x2a$'
objcore isa --tagged 0xfffffffffffff0bf > out
has out '^tag +19 ' '\(-1 if signed\)'
objcore isa --tagged --layout arm64 0x8000000000000152 > out
has out '^tag +2 ' '^payload +0x2a$'
objcore isa --tagged --layout arm64e --key 0x100 --permutation 3,1,5,2,0,4,6,7 0x8000000000000052 > out
has out '^tag +3 ' '^payload +0x2a$'
objcore isa --tagged --layout arm64e --key 0x100 0xc000000000000157 > out
has out '^tag +136 ' '^payload +0x2a$'

for word in banana 0x 0x12g '' '1 2' 0x0x1 +1; do
    refuses "'${word/+/\\+}' is not a number" objcore isa "$word"
done
refuses 'does not fit in 64 bits' objcore isa 0x10000000000000000
refuses '32 bits' objcore isa --layout indexed 0x100000001
refuses "unknown layout 'mips'" objcore isa --layout mips 1
refuses 'not a tagged pointer' objcore isa --tagged 0x1000
refuses 'no word' objcore isa
refuses '--key needs a value' objcore isa 1 --key
refuses "unknown option '--bits'" objcore isa --bits 1
refuses 'not an order' objcore isa --tagged --layout arm64 --permutation 0,0 0x8000000000000152
