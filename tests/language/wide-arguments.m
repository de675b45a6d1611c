// Vector arguments of 256 and 512 bits arrive whole on a first send, whichever lane is set and
// whatever the code that runs meanwhile does to the registers; with Foundation, also when relayed.
// runtime: apple gnustep foundation
// requires: x86_64
// object: WIDE -mavx
// object: WIDEST -mavx512f
// run:
// run: GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX512F
#include "test.h"

#include <sys/platform/x86.h>

enum { ARGUMENTS = 8 };
extern long sent[ARGUMENTS][8], received[ARGUMENTS][8];

struct width {
    int lanes;
    void (*send)(id, SEL);
    IMP receive;
};
extern const struct width wide, widest;

// Clang passes these vectors in registers only if the whole file is compiled for their width.
#ifndef MAIN
#ifdef WIDE
#define WIDTH wide
typedef long Vector __attribute__((vector_size(32)));
#else
#define WIDTH widest
typedef long Vector __attribute__((vector_size(64)));
#endif
#define EIGHT Vector a, Vector b, Vector c, Vector d, Vector e, Vector f, Vector g, Vector h

static void receive(id self, SEL _cmd, EIGHT) {
    Vector all[] = {a, b, c, d, e, f, g, h};
    for (int i = 0; i < ARGUMENTS; i++) memcpy(received[i], &all[i], sizeof a);
}

static void send(id object, SEL selector) {
    Vector v[ARGUMENTS];
    for (int i = 0; i < ARGUMENTS; i++) memcpy(&v[i], sent[i], sizeof *v);
    void (*function)(id, SEL, EIGHT) = (void *)objc_msgSend;
    function(object, selector, v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]);
}

const struct width WIDTH = {sizeof(Vector) / sizeof(long), send, (IMP)receive};

#else
long sent[ARGUMENTS][8], received[ARGUMENTS][8];

static void spoil_registers(void) {
    if (CPU_FEATURE_ACTIVE(AVX512F))
        __asm__ volatile(".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
                         "vpternlogq $255, %zmm0, %zmm0, %zmm\\n\n.endr");
    else
        __asm__ volatile(".irp n, 0, 1, 2, 3, 4, 5, 6, 7\nvcmptrueps %ymm0, %ymm0, %ymm\\n\n.endr");
}

// An instance of a class that is yet to be initialized.
static id make_receiver(SEL selector, IMP code) {
    static int count;
    char name[32];
    snprintf(name, sizeof name, "Receiver%d", count++);
    Class cls = objc_allocateClassPair([NSObject class], name, 0);
    class_addMethod(object_getClass(cls), @selector(initialize), (IMP)spoil_registers, "v@:");
    class_addMethod(cls, selector, code, "v@:");
    objc_registerClassPair(cls);
    return class_createInstance(cls, 0);
}

static id target;

@interface Relay : NSObject
@end
@implementation Relay
- (id)forwardingTargetForSelector:(SEL)selector {
    spoil_registers();
    return target;
}
@end

static void check(struct width width, id relay) {
    SEL selector = sel_registerName("take::::::::");
    for (int place = 0; place < ARGUMENTS * width.lanes; place++) {
        memset(sent, 0, sizeof sent);
        memset(received, 0, sizeof received);
        sent[place / width.lanes][place % width.lanes] = 1 + place;
        target = make_receiver(selector, width.receive);
        width.send(relay ? relay : target, selector);
        CHECK(memcmp(sent, received, sizeof sent) == 0);
        object_dispose(target);
    }
}

int main(void) {
    if (!CPU_FEATURE_ACTIVE(AVX)) return 77;
    for (int relays = 0; relays <= has_feature("foundation"); relays++) {
        id relay = relays ? [Relay new] : nil;
        check(wide, relay);
        if (CPU_FEATURE_ACTIVE(AVX512F)) check(widest, relay);
        RELEASE(relay);
    }
}
#endif
