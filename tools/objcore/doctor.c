// objcore doctor: what this machine gives. The fast paths are as a real program reports them.
#include "command.h"
#include "compiler.h"
#include "config.h"
#include "process.h"
#include "temporary.h"

#include <gnu/libc-version.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

static const char probe_source[] = "#import <objc/NSObject.h>\n"
                                   "int main(void) { return [[NSObject alloc] init] == nil; }\n";

static void report(const char *subject, const char *finding) {
    printf("%-12s %.*s\n", subject, (int)strcspn(finding, "\n"), finding);
}

static void report_machine(void) {
    struct utsname machine;
    uname(&machine);
    report("objcore", format("%s in %s", OBJCORE_VERSION, prefix_path("")));
    report("machine", format("%s, %s %s, glibc %s", machine.machine, machine.sysname,
                             machine.release, gnu_get_libc_version()));
}

static char *ask_compiler(const char *question) {
    struct strings command = compiler_find();
    if (!command.count) return NULL;
    strings_add(&command, question);
    return process_output(command.items);
}

static bool report_compiler(void) {
    const char *version = ask_compiler("--version");
    struct strings compiler = compiler_find();
    bool is_clang = version && strstr(version, "clang");
    if (is_clang)
        report("compiler", format("%s: %s", compiler.items[0], version));
    else if (compiler.count)
        report("compiler", format("%s is not a working clang; correct OBJC", compiler.items[0]));
    else
        report("compiler", "no clang on PATH; install one (apt-get install clang-19)");
    return is_clang;
}

static void report_linkers(void) {
    char *path = ask_compiler("-print-prog-name=ld");
    if (path) path[strcspn(path, "\n")] = '\0';
    const char *version = path ? process_output(STRINGS(path, "--version")) : NULL;
    report("linker", version ? format("%s: %s", path, version) : "none; install binutils");

    const char *const *names = STRINGS("bfd", "gold", "lld", "mold"), *found = "";
    for (; *names; names++)
        if (process_find(format("ld.%s", *names))) found = format("%s%s ", found, *names);
    if (*found) report("-fuse-ld", found);
}

// Its lines are "objc[PID]: SUBJECT: FINDING".
static void report_fast_paths(char *output) {
    for (char *line; (line = strsep(&output, "\n"));) {
        char *subject = strstr(line, "]: ");
        char *finding = subject ? strstr(subject += 3, ": ") : NULL;
        if (!finding) continue;
        *finding = '\0';
        report(subject, finding + 2);
    }
}

static bool report_probe(void) {
    const char *source = temporary_path("probe.m"), *program = temporary_path("probe");
    FILE *file = fopen(source, "w");
    if (!file || fputs(probe_source, file) < 0 || fclose(file) != 0)
        fail("cannot write %s: %m", source);
    if (process_run(compiler_command(STRINGS("-O2", source, "-o", program)).items) != 0) {
        report("programs", "do not build; the compiler's message is above");
        return false;
    }
    setenv("OBJC_PRINT_FAST_PATHS", "YES", 1);
    char *output = process_output(STRINGS(program));
    report("programs", output ? "build and run" : "build, but do not run; their message follows");
    if (output)
        report_fast_paths(output);
    else
        process_run(STRINGS(program));
    return output != NULL;
}

static void report_huge_pages(void) {
    char modes[64], mode[16];
    FILE *file = fopen("/sys/kernel/mm/transparent_hugepage/enabled", "r");
    const char *chosen = file && fgets(modes, sizeof modes, file) ? strchr(modes, '[') : NULL;
    if (file) fclose(file);
    if (!chosen || sscanf(chosen, "[%15[a-z]", mode) != 1)
        report("huge pages", "not listed in /sys");
    else if (strcmp(mode, "never") == 0)
        report("huge pages", "no; large heaps fill more slowly");
    else
        report("huge pages", format("yes (%s)", mode));
}

static void report_extras(void) {
    const char *gdb = process_find("gdb");
    report("gdb", gdb ? gdb : "none; objcore debug needs it");
    report("GNUstep Base", compiler_base_is_built()
                               ? compiler_base_folder()
                               : "not built; --gnustep needs objcore build-base");
}

static int run_doctor(char **arguments) {
    if (*arguments) fail("doctor takes no arguments, but was given '%s'", *arguments);
    report_machine();
    bool healthy = report_compiler();
    if (healthy) {
        report_linkers();
        healthy = report_probe();
    }
    report_huge_pages();
    report_extras();
    return healthy ? 0 : 1;
}

const struct command doctor_command = {
    .name = "doctor",
    .usage = "",
    .summary = "Say which compiler, linker and fast paths this machine gives",
    .details = "Builds and runs a small program to find out. The exit status is 1 if\n"
               "that fails.\n",
    .run = run_doctor,
};
