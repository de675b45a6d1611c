// Fast enumeration, direct methods, subscripts and class properties, with no Foundation.
// arc: both
// run:
// run: mutated
// status: abort
// stderr: mutat
#include "test.h"

typedef struct {
    unsigned long state;
    __unsafe_unretained id *items;
    unsigned long *mutations;
    unsigned long extra[5];
} NSFastEnumerationState;

@interface Row : NSObject {
  @public
    __unsafe_unretained id items[3];
    unsigned long mutations;
}
@property(class, readonly) int capacity;
@property(nonatomic, direct) int weight;
@end
@implementation Row
+ (void)initialize {
    note("initialize");
}
+ (int)capacity {
    return 3;
}
+ (int)directly __attribute__((objc_direct)) {
    note("direct");
    return 4;
}
- (id)objectAtIndexedSubscript:(NSUInteger)index {
    return items[index];
}
- (void)setObject:(id)object atIndexedSubscript:(NSUInteger)index {
    items[index] = object;
    mutations++;
}
- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(__unsafe_unretained id *)buffer
                                    count:(NSUInteger)length {
    state->items = items;
    state->mutations = &mutations;
    return state->state++ ? 0 : 3;
}
@end

static void mutation_handler(id collection) { note("mutated:%s", object_getClassName(collection)); }

int main(int argc, char **argv) {
    CHECK([Row directly] == 4 && Row.capacity == 3);
    CHECK_NOTES("initialize direct");
    Row *row = [Row new], *none = nil;
    row.weight = none.weight + 5;
    CHECK(row.weight == 5 && ![row respondsToSelector:sel_registerName("weight")]);

    row[0] = row[2] = [NSObject class];
    row[1] = [Row class];
    for (Class item in row) note("%s", class_getName(item));
    CHECK_NOTES("NSObject Row NSObject");
    if (!chosen(argv, "mutated")) objc_setEnumerationMutationHandler(mutation_handler);
    for (Class item in row)
        if (item == [Row class]) row[0] = item;
    CHECK_NOTES("mutated:Row");
    RELEASE(row);
}
