#include "near/lent/lend.h"

#include "base/elf_image.h"
#include "base/image_path.h"
#include "base/options.h"
#include "cpu.h"
#include "near/connection.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/rseq.h>

// A branch is near if it stays within one aligned block of this size.
#define NEAR_BLOCK ((uintptr_t)1 << 37)

// A static link has nothing to lend, and a strong reference would make it warn.
#pragma weak dlopen

// Nothing tells dlopen where to map a library, but the kernel fills the highest gap that fits. So
// all the space from the goal up to the heap's range is taken meanwhile, which costs no memory. The
// goal is halfway to the end of the program's block: as random as the program, and clear of brk.
static void *open_near(const char *path, uintptr_t program) {
    uintptr_t goal = program + (NEAR_BLOCK - program % NEAR_BLOCK) / 2;
    if ((uintptr_t)range.pages < goal + NEAR_BLOCK) return NULL;
    size_t size = (uintptr_t)range.pages - goal;
    void *filler = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (filler == MAP_FAILED) return NULL;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    munmap(filler, size);
    if (!library) dlerror(); // it is not the program's error
    return library;
}

static void *open_beside_this_library(uintptr_t program) {
    const char *own = image_path(open_near);
    if (!own) return NULL;
    static const char file_name[] = "libobjc-near.so";
    size_t folder_length = basename(own) - own;
    char path[folder_length + sizeof file_name];
    memcpy(mempcpy(path, own, folder_length), file_name, sizeof file_name);
    return open_near(path, program);
}

static void lend(const struct elf_image *program, const void *image) {
#define NAME_OF(name) #name,
    static const char *const names[] = {NEAR_ENTRIES(NAME_OF) NULL};
#define ORIGINAL(name) (const void *)name##_code,
    static const void *const originals[] = {NEAR_ENTRIES(ORIGINAL)};
    void *library = open_beside_this_library((uintptr_t)image);
    // A copy from another build does not connect, and its table is not ours.
    if (library && near_has_connected)
        elf_rebind_imports(program, names, originals, dlsym(library, "objcore_near_entries"));
}

void near_lend_to(const void *image) {
    // Opening the copy is a tenth of a small program's launch.
    if (!cpu_minds_far_branches() && !options.force_near_calls && !CHECKING) return;
    struct elf_image program = elf_program();
    // An emulator, which has no rseq, may keep a record of every page that is reserved.
    if (!__rseq_size || !elf_contains(&program, image) || elf_contains(&program, open_near) ||
        near_objection())
        return;
    int saved_errno = errno;
    lend(&program, image);
    errno = saved_errno;
}
