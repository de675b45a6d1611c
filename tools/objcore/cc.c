// objcore cc: becomes clang, with our flags around the user's.
#include "command.h"
#include "compiler.h"

#include <unistd.h>

static int run_cc(char **arguments) {
    struct strings command = compiler_command((const char *const *)arguments);
    execvp(command.items[0], (char *const *)command.items);
    fail("cannot run the compiler %s: %m", command.items[0]);
}

const struct command cc_command = {
    .name = "cc",
    .usage = "[--gnustep] [CLANG ARGUMENTS]",
    .summary = "Run clang with the flags, libraries and rpath for objcore",
    .details = "Sources get Foundation and ARC. Static archives that hold Objective-C\n"
               "are linked whole, so that no category is lost.\n\n"
               "  --gnustep       build on GNUstep Base instead of Foundation\n"
               "  -fno-objc-arc   count references by hand\n",
    .run = run_cc,
};
