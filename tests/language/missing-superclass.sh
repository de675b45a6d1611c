# A program whose superclass has gone from its library stops with a message that names the class.
# status: 127
# stderr: Vanished
. "$SOURCE_DIR/tests/support/flags.bash"
use_module objcore
flags=("${cflags[@]}" "${libs[@]}" "-Wl,-rpath,$PWD")
interface='#import <objc/NSObject.h>
@interface Vanished : NSObject @end'

echo "$interface @implementation Vanished @end" >library.m
echo "$interface @interface Heir : Vanished @end @implementation Heir @end
int main(void) { return [Heir class] == Nil; }" >program.m
"$OBJC" -shared -fPIC library.m "${flags[@]}" -o libbase.so
"$OBJC" program.m -L. -lbase "${flags[@]}" -o program
./program || exit 1

echo "$interface" >library.m
"$OBJC" -shared -fPIC library.m "${flags[@]}" -o libbase.so
./program
