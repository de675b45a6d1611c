#import "case.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

@implementation Item
- (long)value {
    return value;
}
@end

enum { MOST_CASES = 128 };

static struct {
    const char *name, *unit;
    long usual_size;
    double (*run)(long);
} cases[MOST_CASES];
static int case_count;

void case_register(const char *name, const char *unit, long usual_size, double (*run)(long)) {
    CHECK(case_count < MOST_CASES);
    cases[case_count++] = (__typeof__(*cases)){name, unit, usual_size, run};
}

void case_fail(const char *name, const char *condition) {
    fprintf(stderr, "%s: wrong result: %s\n", name, condition);
    exit(1);
}

double now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e9 + now.tv_nsec;
}

double resident_megabytes(void) {
    long size, resident;
    FILE *statm = fopen("/proc/self/statm", "r");
    CHECK(statm && fscanf(statm, "%ld %ld", &size, &resident) == 2);
    fclose(statm);
    return (double)resident * sysconf(_SC_PAGESIZE) / (1 << 20);
}

static void *park(void *unused) {
    for (;;) pause();
    return unused;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        for (int i = 0; i < case_count; i++) printf("%s %s\n", cases[i].name, cases[i].unit);
        return 0;
    }
    pthread_t parked; // nearly every real program has a second thread
    CHECK(pthread_create(&parked, NULL, park, NULL) == 0);
    for (int i = 0; i < case_count; i++) {
        if (strcmp(cases[i].name, argv[1]) != 0) continue;
        @autoreleasepool {
            printf("%s %.2f\n", argv[1], cases[i].run(cases[i].usual_size * atol(argv[2])));
        }
        return 0;
    }
    fprintf(stderr, "no case is named %s\n", argv[1]);
    return 1;
}
