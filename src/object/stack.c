#include "object/stack.h"

#include "arch/send.h"
#include "base/fatal.h"
#include "base/thread.h"

#include <errno.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum { PIECE_BYTES = 4 << 20, GUARD_BYTES = 64 << 10, NO_FLOOR = 1 };

thread_local uintptr_t stack_floor;

// Its value is the thread's spare piece: work that hovers at the margin must not map one each time.
static pthread_key_t spare_key;

static void unmap_piece(void *piece) { munmap(piece, PIECE_BYTES); }

void stack_start(void) { spare_key = thread_exit_key(unmap_piece); }

// For the first thread, pthread_getattr_np would read /proc. The program's name tops its stack.
static uintptr_t find_floor(void) {
    uintptr_t top = getauxval(AT_EXECFN), here = (uintptr_t)__builtin_frame_address(0);
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < top && top - here < limit.rlim_cur)
        return top - limit.rlim_cur;

    pthread_attr_t attributes;
    void *floor = NULL;
    size_t size;
    int error = pthread_getattr_np(pthread_self(), &attributes);
    if (error == ENOMEM) fatal("out of memory while finding a thread's stack");
    if (error) return NO_FLOOR;
    pthread_attr_getstack(&attributes, &floor, &size);
    pthread_attr_destroy(&attributes);
    return floor ? (uintptr_t)floor : NO_FLOOR;
}

static char *take_piece(void) {
    char *piece = pthread_getspecific(spare_key);
    if (piece) {
        pthread_setspecific(spare_key, NULL);
        return piece;
    }
    piece = mmap(NULL, PIECE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK,
                 -1, 0);
    if (piece == MAP_FAILED) fatal("out of memory: a long chain of deallocs needs more stack");
    mprotect(piece, GUARD_BYTES, PROT_NONE);
    return piece;
}

struct visit {
    char *piece;
    uintptr_t earlier_floor;
};

static void end_visit(struct visit *visit) {
    stack_floor = visit->earlier_floor;
    if (pthread_getspecific(spare_key) || pthread_setspecific(spare_key, visit->piece) != 0)
        unmap_piece(visit->piece);
}

SLOW void stack_call_with_room(void (*function)(void *), void *argument) {
    if (!stack_floor) {
        stack_floor = find_floor();
        if (!stack_may_be_low()) return function(argument);
    }
    CLEANUP(end_visit) struct visit visit = {take_piece(), stack_floor};
    stack_floor = (uintptr_t)visit.piece + GUARD_BYTES;
    call_on_stack(argument, function, visit.piece + PIECE_BYTES);
}
