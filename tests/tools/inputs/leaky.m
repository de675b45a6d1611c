// Each argument is one way to leak, or to look as if leaking.
#include "test.h"
#include <signal.h>

@interface Node : NSObject {
  @public
    id next, other;
    __weak id weak;
    __unsafe_unretained id unretained;
    void (^handler)(void);
}
@end

@implementation Node
@end

// As GNUstep Base's does, this loses an object.
@interface Defaults : NSObject
@end

@implementation Defaults
+ (void)standardUserDefaults {
    (void)(__bridge_retained void *)[Node new];
}
@end

@interface Child : Node
@end

@implementation Child
@end

@interface Large : Node {
    char bytes[100000];
}
@end

@implementation Large
@end

static Node *global;
static __weak Node *weak_global;
static __thread void *volatile thread_local_object;
void **c_table;
static char key;

static void *owned(void) { return (__bridge_retained void *)[Node new]; }

static void *hold_and_sleep(void *ready) {
    thread_local_object = owned();
    __attribute__((objc_precise_lifetime)) Node *local = [Node new];
    pthread_barrier_wait(ready);
    sleep(1000);
    puts("woken");
    return NULL;
}

static void *churn(void *ready) {
    void **table = malloc(8);
    table[0] = owned();
    pthread_barrier_wait(ready);
    for (size_t turn = 0;; turn++) {
        [Node new]->next = [Child new];
        void **moved = realloc(table, turn % 2 ? 8 : 50000);
        table = moved;
    }
}

static void *hold_and_spin(void *ready) {
    __attribute__((objc_precise_lifetime)) Node *local = [Node new];
    for (int i = 0; i < 5; i++) {
        __autoreleasing id pooled = [Node new];
        (void)pooled;
    }
    pthread_barrier_wait(ready);
    for (;;) __asm__ volatile("");
}

static void *take_signals(void *all) {
    int number;
    while (sigwait(all, &number) == 0) _exit(3);
    return NULL;
}

// As a server does: every signal is blocked, and one thread waits for them.
static void block_signals(void) {
    static sigset_t all;
    static pthread_barrier_t ready;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    pthread_barrier_init(&ready, NULL, 2);
    start_thread(take_signals, &all);
    start_thread(hold_and_spin, &ready);
    pthread_barrier_wait(&ready);
}

static void keep_in_every_way(void) {
    [Defaults standardUserDefaults];
    global = [Node new];
    global->next = [Large new];
    global->other = global;
    Node *captured = [Node new];
    __block Node *shared = [Node new];
    global->handler = ^{
        shared = captured;
    };
    objc_setAssociatedObject(global, &key, [Node new], OBJC_ASSOCIATION_RETAIN);
    objc_setAssociatedObject([Node class], &key, [Node new], OBJC_ASSOCIATION_RETAIN);
    Node *in_method = [Node new];
    class_addMethod([Node class], sel_registerName("held"), imp_implementationWithBlock(^(id self) {
                        return in_method;
                    }),
                    "@@:");
    c_table = realloc(malloc(8), 4096);
    c_table[100] = owned();
    c_table += 50;
    thread_local_object = owned();
    pthread_key_t specific;
    pthread_key_create(&specific, NULL);
    pthread_setspecific(specific, owned());
    __autoreleasing id pooled = [Node new];
    (void)pooled;

    static pthread_barrier_t ready;
    pthread_barrier_init(&ready, NULL, 3);
    start_thread(hold_and_sleep, &ready);
    start_thread(churn, &ready);
    pthread_barrier_wait(&ready);
    void *volatile local = owned();
    exit(!local);
}

static void make_cycles(void) {
    for (int i = 0; i < 3; i++) {
        Node *parent = [Node new];  // parent
        Child *child = [Child new]; // child
        parent->next = child;
        child->other = parent;
        weak_global = parent;
    }
    Node *capturing = [Node new];
    capturing->handler = ^{ // block
        (void)capturing;
    };
    __block Child *shared = [Child new];
    shared->handler = ^{
        (void)shared;
    };
    Large *large = [Large new]; // large
    objc_setAssociatedObject(large, &key, large, OBJC_ASSOCIATION_RETAIN);
}

static void leak_without_cycle(void) {
    [Defaults standardUserDefaults];
    Node *parent = (__bridge Node *)owned();
    Child *child = parent->next = [Child new];
    child->weak = child->unretained = parent;
    __weak Node *weak = parent;
    child->handler = ^{
        (void)weak;
    };
}

static Node *chain(long length, bool closed) {
    Node *last = [Node new], *head = last;
    while (--length) {
        Node *node = [Node new];
        node->next = head;
        head = node;
    }
    if (closed) last->next = head;
    return head;
}

int main(int argc, char **argv) {
    if (chosen(argv, "clean")) chain(100, false);
    if (chosen(argv, "kept")) keep_in_every_way();
    if (chosen(argv, "blocked")) block_signals();
    if (chosen(argv, "cycles")) make_cycles();
    if (chosen(argv, "plain")) leak_without_cycle();
    if (chosen(argv, "ring")) chain(atol(argv[2]), true);
    if (chosen(argv, "live")) global = chain(atol(argv[2]), false);
    if (chosen(argv, "killed")) raise(SIGKILL);
    if (chosen(argv, "quit")) _exit(0);
    return chosen(argv, "fails");
}
