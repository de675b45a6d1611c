// Without membarrier or rseq at launch, counts are atomic. A filter that takes membarrier away
// later stops the program, with advice, when an object first passes between threads. Threads that
// share only locks go on.
// runtime: apple gnustep
// requires: x86_64 native !system-heap !OBJC_DISABLE_BIASED_COUNTS=YES
#include "inputs/workload.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

static void deny(long call) {
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, filter}))
        _exit(77);
}

static void *count_often(void *object) {
    for (int i = 0; i < 100000; i++) objc_release(objc_retain(object));
    return NULL;
}

static void share_an_object(void) {
    id object = make([Thing class]);
    pthread_t thread = start_thread(count_often, object);
    count_often(object);
    join_thread(thread);
    CHECK_EQ([object retainCount], 1);
    run_workload();
}

static long guarded_count;

static void *work_alone(void *unused) {
    Thing *thing = make([Thing class]);
    @autoreleasepool {
        use_side_data(thing);
    }
    [thing release];
    for (int i = 0; i < 200; i++) {
        CHECK_EQ(objc_sync_enter((id)&guarded_count), 0);
        long before = guarded_count;
        usleep(100);
        guarded_count = before + 1;
        CHECK_EQ(objc_sync_exit((id)&guarded_count), 0);
    }
    return unused;
}

static void share_only_locks(long call) {
    deny(call);
    pthread_t thread = start_thread(work_alone, NULL);
    work_alone(NULL);
    join_thread(thread);
    CHECK_EQ(guarded_count, 400);
}

static void launch_denied(long call) {
    deny(call);
    setenv("OBJC_PRINT_FAST_PATHS", "YES", 1);
    relaunch("share");
}

static void deny_later(long call) {
    deny(call);
    share_an_object();
}

static void launch_as_advised(long unused) {
    setenv("OBJC_DISABLE_BIASED_COUNTS", "YES", 1);
    relaunch("deny");
}

static void check_works(struct ending ending, const char *words) {
    if (ending.status || !strstr(ending.message, words))
        TEST_FAIL("status %#x, wanting \"%s\": %s", ending.status, words, ending.message);
}

int main(int argc, char **argv) {
    if (chosen(argv, "share")) share_an_object();
    if (chosen(argv, "deny")) deny_later(SYS_membarrier);
    if (argc > 1) return 0;

    struct ending ending = in_child(launch_denied, SYS_reboot);
    if (WEXITSTATUS(ending.status) == 77 || strstr(ending.message, "counts: atomic")) {
        puts("this machine has no seccomp, rseq or membarrier");
        return 77;
    }
    check_works(ending, "counts: biased");
    check_works(in_child(launch_denied, SYS_membarrier), "counts: atomic (no membarrier)");
    check_works(in_child(launch_denied, SYS_rseq), "counts: atomic (no rseq)");

    check_works(in_child(share_only_locks, SYS_membarrier), "");
    ending = in_child(deny_later, SYS_membarrier);
    CHECK(stopped_with(&ending, "set OBJC_DISABLE_BIASED_COUNTS=YES"));
    check_works(in_child(launch_as_advised, 0), "");
}
