// The subcommands of objcore. Each is defined in a file of its own and listed in main.c.
#pragma once

struct command {
    const char *name;
    const char *usage;            // what follows the name
    const char *summary;          // one short line
    const char *details;          // the rest of `objcore NAME --help`, ending in a newline
    int (*run)(char **arguments); // those after the name, up to a null; returns the exit status
};

extern const struct command cc_command, run_command, trace_command, layout_command, isa_command,
    leaks_command, debug_command, build_base_command, doctor_command;
