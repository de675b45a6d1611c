// A thread is stopped by a signal, whose frame puts its registers on its stack. The preloaded
// module keeps that signal out of full sets. A thread that blocks it all the same is not stopped;
// the kernel still tells us its stack pointer if it is asleep.
#include "inspect/roots.h"

#include "base/compiler.h"
#include "inspect/always/scratch.h"
#include "inspect/peek.h"
#include "inspect/preload/preload.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unwind.h>

enum {
    EXTENTS_MAX = 1 << 20,
    STOP_SECONDS = 10,
    PAGE = 4096,
    // Far enough from a thread's descriptor to be no part of its static thread-local block.
    STATIC_TLS_REACH = 1 << 26,
    TICKS_PER_SECOND = 5000,
    ROUNDS_MAX = 8,
    MAPS_BYTES = 1 << 28,
    RED_ZONE = 128,
};

// The registers that a call preserves, by their DWARF numbers.
#if defined(__aarch64__)
static const int preserved[] = {19, 20, 21, 22, 23, 24, 25, 26, 27, 28};
#else
static const int preserved[] = {3, 6, 12, 13, 14, 15};
#endif

struct extent {
    uintptr_t start, size;
};

struct extents {
    struct extent *items;
    size_t count;
};

static struct extents roots, stacks;
static struct extents thread_locals; // relative to pthread_self()
static uintptr_t registers[COUNT_OF(preserved)];
static size_t descriptor_size;
static struct extent libc_data;
static void (*thread_callback)(void);
static sem_t stopped;
static _Atomic bool searching;
static _Atomic pid_t awaited;

static void add(struct extents *extents, uintptr_t start, uintptr_t size) {
    if (!extents->items) extents->items = scratch_array(EXTENTS_MAX, sizeof *extents->items);
    if (extents->count < EXTENTS_MAX)
        extents->items[extents->count++] = (struct extent){start, size};
}

static bool holds(const struct dl_phdr_info *image, uintptr_t address) {
    for (const ElfW(Phdr) *s = image->dlpi_phdr; s < image->dlpi_phdr + image->dlpi_phnum; s++)
        if (s->p_type == PT_LOAD && address - image->dlpi_addr - s->p_vaddr < s->p_memsz)
            return true;
    return false;
}

static int add_image(struct dl_phdr_info *image, size_t, void *) {
    if (holds(image, (uintptr_t)&roots) || holds(image, (uintptr_t)&objcore_preload)) return 0;
    for (const ElfW(Phdr) *s = image->dlpi_phdr; s < image->dlpi_phdr + image->dlpi_phnum; s++) {
        if (s->p_type == PT_LOAD && s->p_flags & PF_W) {
            struct extent data = {image->dlpi_addr + s->p_vaddr, s->p_memsz};
            add(&roots, data.start, data.size);
            if (strstr(image->dlpi_name, "/libc.so")) libc_data = data;
        }
        if (s->p_type != PT_TLS || !image->dlpi_tls_data) continue;
        add(&roots, (uintptr_t)image->dlpi_tls_data, s->p_memsz);
        intptr_t offset = (intptr_t)((uintptr_t)image->dlpi_tls_data - pthread_self());
        if (labs(offset) < STATIC_TLS_REACH) add(&thread_locals, (uintptr_t)offset, s->p_memsz);
    }
    return 0;
}

// The descriptor holds pthread_setspecific's values, and ends the stack of all but the main thread.
static void add_this_thread(uintptr_t stack_pointer) {
    uintptr_t descriptor = pthread_self();
    add(&roots, descriptor, descriptor_size);
    add(&stacks, stack_pointer, descriptor > stack_pointer ? descriptor - stack_pointer : SIZE_MAX);
    for (size_t i = 0; i < thread_locals.count; i++)
        add(&roots, descriptor + thread_locals.items[i].start, thread_locals.items[i].size);
    thread_callback();
}

static void stop_here(int) {
    pid_t self = gettid();
    if (!atomic_compare_exchange_strong(&awaited, &self, 0)) return; // given up on
    int saved = errno;
    add_this_thread((uintptr_t)__builtin_frame_address(0));
    sem_post(&stopped);
    // Lingering usually lets the process end before this thread finds its sleep cut short.
    do nanosleep(&(struct timespec){.tv_nsec = 500000000}, NULL);
    while (searching);
    errno = saved;
}

// Reads a small file of /proc without malloc. Empty if the thread has gone.
static const char *read_task_file(pid_t thread, const char *name) {
    static char text[PAGE];
    snprintf(text, sizeof text, "/proc/self/task/%d/%s", thread, name);
    int file = open(text, O_RDONLY | O_CLOEXEC);
    ssize_t length = file < 0 ? 0 : read(file, text, sizeof text - 1);
    if (file >= 0) close(file);
    text[length > 0 ? length : 0] = '\0';
    return text;
}

static bool takes_signal(pid_t thread) {
    const char *status = read_task_file(thread, "status"), *mask = strstr(status, "SigBlk:");
    return mask && !strstr(status, "State:\tZ") &&
           !(strtoull(mask + strlen("SigBlk:"), NULL, 16) >> (STOP_SIGNAL - 1) & 1);
}

static bool await_stop(pid_t thread) {
    for (int tick = 0; tick < STOP_SECONDS * TICKS_PER_SECOND && awaited; tick++) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TICKS_PER_SECOND}, NULL);
        if (awaited && tick % 100 == 99 && !takes_signal(thread)) break;
    }
    if (atomic_exchange(&awaited, 0)) return false;
    while (sem_wait(&stopped) != 0) continue;
    return true;
}

static void stop_thread(pid_t thread) {
    if (takes_signal(thread)) {
        awaited = thread;
        tgkill(getpid(), thread, STOP_SIGNAL);
        if (await_stop(thread)) return;
    }
    // The line ends with the stack pointer and the program counter.
    const char *line = read_task_file(thread, "syscall"), *last = strrchr(line, ' ');
    const char *field = last ? memrchr(line, ' ', (size_t)(last - line)) : NULL;
    if (field) add(&stacks, strtoull(field, NULL, 16) - RED_ZONE, SIZE_MAX);
}

// Returns whether it met a thread for the first time; that one may have started others.
static bool stop_listed_threads(struct extents *met) {
    bool any = false;
    int folder = open("/proc/self/task", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    alignas(struct dirent64) char entries[PAGE];
    for (ssize_t length; (length = getdents64(folder, entries, sizeof entries)) > 0;) {
        for (char *at = entries; at < entries + length; at += ((struct dirent64 *)at)->d_reclen) {
            pid_t thread = (pid_t)strtol(((struct dirent64 *)at)->d_name, NULL, 10);
            size_t i = 0;
            while (i < met->count && met->items[i].start != (uintptr_t)thread) i++;
            if (!thread || thread == gettid() || i < met->count) continue;
            add(met, (uintptr_t)thread, 0);
            stop_thread(thread);
            any = true;
        }
    }
    close(folder);
    return any;
}

struct exit_search {
    uintptr_t exit, stack_pointer;
    bool at_caller;
};

// Below the caller of exit lie only the leavings of finished calls, which would hide leaks.
static _Unwind_Reason_Code find_caller_of_exit(struct _Unwind_Context *context, void *argument) {
    struct exit_search *search = argument;
    if (!search->at_caller) {
        search->at_caller = _Unwind_GetRegionStart(context) == search->exit;
        return _URC_NO_REASON;
    }
    search->stack_pointer = _Unwind_GetCFA(context);
    for (size_t i = 0; i < COUNT_OF(preserved); i++)
        registers[i] = _Unwind_GetGR(context, preserved[i]);
    return _URC_NORMAL_STOP;
}

// Cuts each stack off at the end of its mapping.
static void bound_stacks(void) {
    char *maps = scratch_array(MAPS_BYTES, 1);
    int file = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
    size_t used = 0;
    for (ssize_t length; (length = read(file, maps + used, MAPS_BYTES - used)) > 0;) used += length;
    close(file);
    for (char *line = maps; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        uintptr_t start = strtoull(line, &line, 16), end = strtoull(line + 1, &line, 16);
        for (struct extent *stack = stacks.items; stack < stacks.items + stacks.count; stack++) {
            if (stack->start < start || stack->start >= end) continue;
            uintptr_t room = end - stack->start;
            add(&roots, stack->start, stack->size < room ? stack->size : room);
        }
    }
}

void roots_prepare(void (*on_each_thread)(void)) {
    thread_callback = on_each_thread;
    dl_iterate_phdr(add_image, NULL);
    const uint32_t *size = dlsym(RTLD_DEFAULT, "_thread_db_sizeof_pthread");
    descriptor_size = size ? *size : PAGE;
    struct exit_search search = {(uintptr_t)dlsym(RTLD_NEXT, "exit"),
                                 (uintptr_t)__builtin_frame_address(0), false};
    _Unwind_Backtrace(find_caller_of_exit, &search);
    add(&roots, (uintptr_t)registers, sizeof registers);
    add_this_thread(search.stack_pointer);
}

void roots_stop(void) {
    searching = true;
    sem_init(&stopped, 0, 0);
    struct sigaction action = {.sa_handler = stop_here, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(STOP_SIGNAL, &action, NULL);
    struct extents met = {};
    for (int round = 0; round < ROUNDS_MAX && stop_listed_threads(&met); round++) continue;
    bound_stacks();
}

void roots_visit(root_visitor *visit) {
    static uintptr_t words[PAGE / sizeof(uintptr_t)];
    for (const struct extent *root = roots.items; root < roots.items + roots.count; root++) {
        uintptr_t at = (root->start + sizeof at - 1) & -sizeof at, end = root->start + root->size;
        for (uintptr_t next; at < end; at = next) {
            next = (at | (PAGE - 1)) + 1;
            size_t size = (next < end ? next : end) - at;
            if (peek(words, at, size)) visit(words, size / sizeof at, at);
        }
    }
}

void roots_resume(void) { searching = false; }

bool roots_is_in_libc(uintptr_t address) { return address - libc_data.start < libc_data.size; }
