// Prints how it was built and what it was given; its status is its argument count.
#import <Foundation/Foundation.h>
#include <signal.h>

int main(int argc, char **argv) {
    printf("arc %d\n", __has_feature(objc_arc));
    for (int i = 1; i < argc; i++) printf("[%s]\n", @(argv[i]).UTF8String);
    if (getenv("DIE")) raise(SIGUSR1);
    return argc - 1;
}
