// Sizes, members and signatures read from encodings agree with the compiler; bad ones are refused.
// runtime: apple gnustep
// run:
// run: malformed
// stderr: type encoding "{Point=dd" is malformed
// status: abort
#include "test.h"

#include <objc/encoding.h>

#define CHECK_TYPE(...)                                                                            \
    (CHECK_EQ(objc_sizeof_type(@encode(__VA_ARGS__)), sizeof(__VA_ARGS__)),                        \
     CHECK_EQ(objc_alignof_type(@encode(__VA_ARGS__)), _Alignof(__VA_ARGS__)),                     \
     CHECK_EQ(*objc_skip_typespec(@encode(__VA_ARGS__)), 0))

struct Mixed {
    char tag;
    struct {
        short pair[3];
        union {
            int whole;
            long double wide;
        } choice;
    } inner;
    const char *text;
    void (*function)(int);
    bool last;
};

struct Bits {
    unsigned low : 3, middle : 30;
    char after;
    unsigned : 0;
    unsigned high : 1;
};

struct Owner {
    NSObject *object;
    id plain;
    int count;
};

typedef float Vector __attribute__((vector_size(16)));

@interface Sample : NSObject {
    struct Owner owner;
}
@end
@implementation Sample
- (oneway void)take:(struct Mixed)mixed block:(void (^)(int))block vectors:(Vector *)vectors {
}
@end

static void sizes(void) {
    CHECK_TYPE(char), CHECK_TYPE(long), CHECK_TYPE(__int128), CHECK_TYPE(long double);
    CHECK_TYPE(id), CHECK_TYPE(SEL), CHECK_TYPE(void (^)(void)), CHECK_TYPE(const int **);
    CHECK_TYPE(_Complex float), CHECK_TYPE(_Atomic(short)), CHECK_TYPE(int[3][5]);
    CHECK_TYPE(struct Mixed), CHECK_TYPE(struct Bits), CHECK_TYPE(struct Mixed[0]);
    Ivar owner = class_getInstanceVariable([Sample class], "owner");
    CHECK_EQ(objc_sizeof_type(ivar_getTypeEncoding(owner)), sizeof(struct Owner));
    CHECK_EQ(objc_sizeof_type("{?=\"a\"@\"b\"i\"c\"@\"Name\"}"), 24);
    CHECK_EQ(objc_sizeof_type("{function<void (int)>=[3^v]}"), 24);
    CHECK_STR(objc_skip_argspec("@?<v@?@\"Name\">16i"), "i");
    CHECK_EQ(objc_promoted_size("[9c]"), 16);
    CHECK_EQ(objc_get_type_qualifiers("VOr^i"), _F_ONEWAY | _F_BYCOPY | _F_CONST);
}

static void members(void) {
    struct objc_struct_layout layout;
    objc_layout_structure(@encode(struct Mixed), &layout);
    while (objc_layout_structure_next_member(&layout)) {
        unsigned offset, align;
        const char *type;
        objc_layout_structure_get_info(&layout, &offset, &align, &type);
        note("%u/%u%c", offset, align, *objc_skip_type_qualifiers(type) == '{' ? '{' : '.');
    }
    CHECK_NOTES("0/1. 16/16{ 48/8. 56/8. 64/1.");
}

static void signatures(void) {
    Method method = class_getInstanceMethod([Sample class], @selector(take:block:vectors:));
    CHECK_EQ(method_getNumberOfArguments(method), 5);
    char *copied = method_copyReturnType(method);
    CHECK_STR(copied, "Vv");
    free(copied);
    CHECK(!method_copyArgumentType(method, 5) && !method_copyArgumentType(method, -1));
    char buffer[8] = "xxxxxxx";
    method_getArgumentType(method, 2, buffer, 3);
    CHECK_STR(buffer, "{Mixxxx");
    method_getArgumentType(method, 1, buffer, sizeof buffer);
    CHECK_STR(buffer, ":");
}

static void limits(void) {
    static char deep[100000];
    memset(deep, '^', sizeof deep - 2);
    deep[sizeof deep - 2] = 'i';
    CHECK(!objc_measure_type(deep, NULL, NULL));
    CHECK(objc_measure_type(deep + sizeof deep - 257, NULL, NULL));
    const char *bad[] = {"",    "x",    "{a=i)", "[i]",
                         "[2i", "@\"a", "b999",  "[99999999999[99999999i]]"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        CHECK(!objc_measure_type(bad[i], NULL, NULL));
}

int main(int argc, char **argv) {
    if (chosen(argv, "malformed")) objc_sizeof_type("{Point=dd");
    sizes();
    members();
    signatures();
    limits();
}
