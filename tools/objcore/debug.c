// objcore debug: a debugger with our helpers, on the library in which nothing is inlined.
#include "command.h"
#include "process.h"
#include "program.h"

#include <stdlib.h>
#include <string.h>

struct session {
    struct strings commands;
    bool batch, lldb;
};

// The library is chosen for the program alone: the debugger's own environment stays as it is.
static struct strings gdb_command(const struct program *program, const struct session *session) {
    const char *gdb = process_find("gdb");
    if (!gdb) fail("gdb is not installed");
    struct strings command = {};
    strings_add_all(&command, STRINGS(gdb, "-q", "-ix", prefix_path("share/objcore/gdb/objcore.py"),
                                      "-iex", "set breakpoint pending on"));
    for (size_t i = 0; i < program->environment.count; i++)
        strings_add_all(
            &command, STRINGS("-ex", format("set environment %s", program->environment.items[i])));
    for (size_t i = 0; i < session->commands.count; i++)
        strings_add_all(&command, STRINGS("-ex", session->commands.items[i]));
    if (session->batch) strings_add(&command, "-batch");
    strings_add(&command, "--args");
    return command;
}

// Debian names it lldb-19 and so on, unless the unversioned package is installed too.
static const char *find_lldb(void) {
    enum { NEWEST = 40, OLDEST = 14 };
    const char *lldb = process_find("lldb");
    for (int version = NEWEST; !lldb && version >= OLDEST; version--)
        lldb = process_find(format("lldb-%d", version));
    if (!lldb) fail("lldb is not installed");
    return lldb;
}

static const char *quoted_for_lldb(const char *text) {
    char *quoted = format("\"%s%s\"", text, text), *end = quoted + 1;
    for (; *text; *end++ = *text++)
        if (strchr("\"\\`", *text)) *end++ = '\\';
    memcpy(end, "\"", 2);
    return quoted;
}

static struct strings lldb_command(const struct program *program, const struct session *session) {
    const char *helper = quoted_for_lldb(prefix_path("share/objcore/lldb/objcore_lldb.py"));
    struct strings command = {};
    strings_add_all(&command,
                    STRINGS(find_lldb(), "-O", format("command script import %s", helper)));
    for (size_t i = 0; i < program->environment.count; i++) {
        const char *variable = quoted_for_lldb(program->environment.items[i]);
        strings_add_all(&command,
                        STRINGS("-o", format("settings append target.env-vars %s", variable)));
    }
    for (size_t i = 0; i < session->commands.count; i++)
        strings_add_all(&command, STRINGS("-o", session->commands.items[i]));
    if (session->batch) strings_add(&command, "--batch");
    strings_add(&command, "--");
    return command;
}

static int debug(char **arguments) {
    struct session session = {};
    const struct program_option options[] = {{"-ex", .values = &session.commands},
                                             {"--ex", .values = &session.commands},
                                             {"--batch", .flag = &session.batch},
                                             {"--lldb", .flag = &session.lldb},
                                             {0}};
    struct program program = program_parse(arguments, options);
    program_prepare(&program, VARIANT_DEBUG);
    struct strings command = (session.lldb ? lldb_command : gdb_command)(&program, &session);
    strings_add(&command, program.path);
    strings_add_all(&command, (const char *const *)program.arguments);
    return process_run(command.items);
}

const struct command debug_command = {
    .name = "debug",
    .usage = "[--gnustep] [--lldb] [-ex COMMAND] [--batch] FILE...|PROGRAM [-- ARGUMENTS]",
    .summary = "Run a program in gdb, with helpers and nothing inlined",
    .details = "Breakpoints on objc_alloc, callAlloc and the rest of the path stop. In gdb, po\n"
               "describes an object, print reads ivars rightly, and `help objc` lists the rest.\n\n"
               "  -ex COMMAND   give the debugger this command first; may be repeated\n"
               "  --batch       leave after those commands\n"
               "  --lldb        use lldb, which gets po\n",
    .run = debug,
};
