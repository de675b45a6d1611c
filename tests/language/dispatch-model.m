// Seeded random changes to a class tree, with every send checked against a plain model.
// runtime: apple gnustep
// run: 1
// run: 2
// run: 3
#include "test.h"

enum { CLASSES = 40, SELECTORS = 150, STEPS = 30000 };

// clang-format off
#define RETURNING(n) static int returning##n(id self, SEL selector) { return n; }
RETURNING(1) RETURNING(2) RETURNING(3) RETURNING(4) RETURNING(5)
static const IMP code[] = {NULL, (IMP)returning1, (IMP)returning2, (IMP)returning3,
                           (IMP)returning4, (IMP)returning5};
// clang-format on

static struct {
    Class cls;
    id instance;
    int parent;
    int own[2][SELECTORS]; // by side (instance, class): an index into `code`
} model[CLASSES];
static SEL selectors[SELECTORS];
static uint64_t seed;

static Class side_of(int index, int side) {
    return side ? object_getClass(model[index].cls) : model[index].cls;
}

static int *lookup(int index, int side, int selector) {
    for (; index >= 0; index = model[index].parent)
        if (model[index].own[side][selector]) return &model[index].own[side][selector];
    return NULL;
}

static void build(void) {
    char name[32];
    for (int i = 0; i < SELECTORS; i++) {
        snprintf(name, sizeof name, "method%d", i);
        selectors[i] = sel_registerName(name);
    }
    for (int i = 0; i < CLASSES; i++) {
        snprintf(name, sizeof name, "Class%d", i);
        int parent = model[i].parent = i ? (int)random_below(&seed, i) : -1;
        model[i].cls = objc_allocateClassPair(i ? model[parent].cls : [NSObject class], name, 0);
        objc_registerClassPair(model[i].cls);
        model[i].instance = [model[i].cls new];
    }
}

static void exchange(int index, int side, int selector) {
    int other = (int)random_below(&seed, CLASSES), with = (int)random_below(&seed, SELECTORS);
    int *first = lookup(index, side, selector), *second = lookup(other, side, with);
    if (!first || !second) return;
    method_exchangeImplementations(
        class_getInstanceMethod(side_of(index, side), selectors[selector]),
        class_getInstanceMethod(side_of(other, side), selectors[with]));
    int kept = *first;
    *first = *second;
    *second = kept;
}

static void change(int index, int side, int selector) {
    int *own = &model[index].own[side][selector], value = 1 + (int)random_below(&seed, 5);
    Class cls = side_of(index, side);
    switch (random_below(&seed, 4)) {
    case 0:
        CHECK_EQ(class_addMethod(cls, selectors[selector], code[value], "i@:"), !*own);
        if (!*own) *own = value;
        break;
    case 1:
        CHECK(class_replaceMethod(cls, selectors[selector], code[value], "i@:") == code[*own]);
        *own = value;
        break;
    case 2: exchange(index, side, selector); break;
    default:
        if (index == 0 || selector > 10) break;
        model[index].parent = (int)random_below(&seed, index);
        class_setSuperclass(model[index].cls, model[model[index].parent].cls);
    }
}

static void check(int index, int side, int selector) {
    int *expected = lookup(index, side, selector);
    CHECK_EQ(class_respondsToSelector(side_of(index, side), selectors[selector]), expected != NULL);
    id receiver = side ? (id)model[index].cls : model[index].instance;
    if (expected)
        CHECK_EQ(((int (*)(id, SEL))objc_msgSend)(receiver, selectors[selector]), *expected);
}

int main(int argc, char **argv) {
    seed = strtoul(argv[1], NULL, 10);
    build();
    for (int step = 0; step < STEPS; step++) {
        int index = (int)random_below(&seed, CLASSES), side = (int)random_below(&seed, 2);
        int selector = (int)random_below(&seed, SELECTORS);
        if (step % 8 == 0) change(index, side, selector);
        for (int i = 0; i < CLASSES; i += 1 + step % 8) check(i, side, selector);
    }
}
