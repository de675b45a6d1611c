// The "FILE...|PROGRAM [-- ARGUMENTS]" that several subcommands take: parse, build, launch.
// Every function here reports bad input by name and exits.
#pragma once

#include "support.h"

// Which build of the runtime a program is launched with.
enum variant { VARIANT_NORMAL, VARIANT_INSPECT, VARIANT_DEBUG };

// An option of the subcommand itself. Exactly one of the destinations is set.
struct program_option {
    const char *name;       // "--class" or "-o"
    bool *flag;             // NAME
    const char **value;     // NAME VALUE, NAME=VALUE or -oVALUE; the last one counts
    struct strings *values; // the same, but all are kept
};

struct program {
    struct strings files;           // sources, objects and libraries, or one program
    struct strings clang_arguments; // the files and the options that are not the subcommand's
    char **arguments;               // those after "--", up to a null
    bool is_source;                 // the files are to be built

    // Set by program_prepare.
    const char *path;
    struct strings environment; // NAME=VALUE settings that select the variant; add your own
};

// `options` ends with {0}, or is null.
struct program program_parse(char **arguments, const struct program_option *options);

// Builds the files, with debug information, unless they are a program already. If they do not
// compile, exits with STATUS_TROUBLE. Any variant but the normal one refuses a program that does
// not load the runtime's shared library.
void program_prepare(struct program *program, enum variant variant);

// Adds a library to the program's LD_PRELOAD.
void program_preload(struct program *program, const char *library);

// Runs it with `environment` added to ours. The result is as process_wait's.
int program_run(const struct program *program);
