// The objcore command: picks a subcommand, or prints help.
#include "command.h"
#include "config.h"
#include "support.h"

#include <stdio.h>
#include <string.h>

static const struct command *const commands[] = {
    &cc_command,    &run_command,   &trace_command,      &layout_command, &isa_command,
    &leaks_command, &debug_command, &build_base_command, &doctor_command,
};

static void print_help(FILE *stream) {
    fputs("usage: objcore COMMAND [ARGUMENTS]\n\n"
          "Builds, runs and inspects Objective-C programs.\n\n",
          stream);
    for (size_t i = 0; i < COUNT(commands); i++)
        fprintf(stream, "  %-11s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n  objcore COMMAND --help    that command's arguments\n"
          "  objcore --version\n\n"
          "The compiler is $OBJC, or else the newest clang on PATH.\n"
          "OBJC_HELP=YES makes any program list the runtime's switches.\n",
          stream);
}

static int print_command_help(const struct command *command) {
    printf("usage: objcore %s%s%s\n\n%s\n\n%s", command->name, *command->usage ? " " : "",
           command->usage, command->summary, command->details);
    return 0;
}

static const struct command *find_command(const char *name) {
    for (size_t i = 0; i < COUNT(commands); i++)
        if (strcmp(commands[i]->name, name) == 0) return commands[i];
    fail("unknown command '%s'; objcore --help lists the commands", name);
}

static bool asks_for_help(const char *argument) {
    return is_one_of(argument, STRINGS("--help", "-h"));
}

// After its first argument, those of cc are clang's, and those after "--" are the program's.
static bool wants_help_with(const struct command *command, char **arguments) {
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++) {
        if (asks_for_help(*arguments)) return true;
        if (command == &cc_command) break;
    }
    return false;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return STATUS_TROUBLE;
    }
    if (asks_for_help(argv[1]) || strcmp(argv[1], "help") == 0) {
        if (argv[2]) return print_command_help(find_command(argv[2]));
        print_help(stdout);
        return 0;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("objcore " OBJCORE_VERSION);
        return 0;
    }
    const struct command *command = find_command(argv[1]);
    return wants_help_with(command, argv + 2) ? print_command_help(command)
                                              : command->run(argv + 2);
}
