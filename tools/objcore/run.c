// objcore run: builds a program and runs it on the ordinary library.
#include "command.h"
#include "program.h"

static int run_program(char **arguments) {
    struct program program = program_parse(arguments, NULL);
    program_prepare(&program, VARIANT_NORMAL);
    return program_run(&program);
}

const struct command run_command = {
    .name = "run",
    .usage = "[--gnustep] [CLANG OPTIONS] FILE... [-- ARGUMENTS]",
    .summary = "Build a program in a temporary folder and run it",
    .details = "The files are built as by objcore cc. The exit status is the\n"
               "program's, or 128 plus the signal that killed it.\n\n"
               "  --gnustep       build on GNUstep Base instead of Foundation\n"
               "  -fno-objc-arc   count references by hand\n"
               "  -O2             optimise; any other option of clang's works too\n",
    .run = run_program,
};
