// Under ulimit -v a program works, may use most of what it is allowed, and is told when that is
// gone.
// runtime: apple gnustep
// requires: native !sanitized
#include "inputs/workload.h"

#include <sys/resource.h>

static void limit_to(long mebibytes) {
    CHECK_EQ(setrlimit(RLIMIT_AS, &(struct rlimit){mebibytes << 20, mebibytes << 20}), 0);
}

static void launch_working(long mebibytes) {
    limit_to(mebibytes);
    relaunch("work");
}

static void launch_filling(long mebibytes) {
    limit_to(mebibytes);
    relaunch("fill");
}

static void limit_while_running(long mebibytes) {
    limit_to(mebibytes);
    for (int i = 0; i < 100000; i++) make([Thing class]);
    run_workload();
}

// Outgrows the slab heap's share of the limit, and goes on in malloc's.
static void fill(void) {
    for (long count = 1; make([Thing class]); count++)
        if (count == 1000000) fputs("a million\n", stderr);
}

int main(int argc, char **argv) {
    if (chosen(argv, "work")) run_workload();
    if (chosen(argv, "fill")) fill();
    if (argc > 1) return 0;

    for (long mebibytes = 24; mebibytes < 100000; mebibytes *= 3) {
        struct ending ending = in_child(launch_working, mebibytes);
        if (ending.status) TEST_FAIL("in %ld MiB: %s", mebibytes, ending.message);
    }
    struct ending ending = in_child(launch_filling, 64);
    CHECK(strstr(ending.message, "a million"));
    CHECK(ran_out_of_memory(&ending));

    // The reserved range alone is then over the limit.
    ending = in_child(limit_while_running, 1024);
    CHECK(!ending.status || ran_out_of_memory(&ending));
}
