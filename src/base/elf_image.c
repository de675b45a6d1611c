#include "elf_image.h"

#include "fatal.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct elf_image elf_image_from(const struct dl_phdr_info *info) {
    bool is_program = !info->dlpi_name[0];
    return (struct elf_image){
        .bias = info->dlpi_addr,
        .segments = info->dlpi_phdr,
        .segment_count = info->dlpi_phnum,
        .path = is_program ? program_invocation_name : info->dlpi_name,
        .file_name = basename(info->dlpi_name),
        .is_program = is_program,
    };
}

static int take_first(struct dl_phdr_info *info, size_t, void *image) {
    *(struct elf_image *)image = elf_image_from(info);
    return 1;
}

struct elf_image elf_program(void) {
    struct elf_image program = {};
    dl_iterate_phdr(take_first, &program);
    return program;
}

bool elf_contains(const struct elf_image *image, const void *address) {
    for (size_t i = 0; i < image->segment_count; i++) {
        const Elf64_Phdr *segment = &image->segments[i];
        if (segment->p_type == PT_LOAD &&
            (uintptr_t)address - (image->bias + segment->p_vaddr) < segment->p_memsz)
            return true;
    }
    return false;
}

static const Elf64_Phdr *find_header(const struct elf_image *image, uint32_t type) {
    for (size_t i = 0; i < image->segment_count; i++)
        if (image->segments[i].p_type == type) return &image->segments[i];
    return NULL;
}

static void *find_segment(const struct elf_image *image, uint32_t type) {
    const Elf64_Phdr *header = find_header(image, type);
    return header ? (void *)(image->bias + header->p_vaddr) : NULL;
}

// glibc lists an image for dl_iterate_phdr once it is mapped, but for _dl_find_object only once
// dlopen has relocated it and can no longer fail.
const struct link_map *elf_link_map(const struct elf_image *image) {
    struct dl_find_object found;
    return _dl_find_object(find_segment(image, PT_LOAD), &found) == 0 ? found.dlfo_link_map : NULL;
}

bool elf_is_relocated(const struct elf_image *image) {
    return image->is_program || elf_link_map(image);
}

static const Elf64_Dyn *find_entry(const Elf64_Dyn *entry, Elf64_Sxword tag) {
    for (; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag) return entry;
    return NULL;
}

// The dynamic linker adds the bias in place, unless the dynamic section is read-only.
static const void *find_table(const struct elf_image *image, Elf64_Sxword tag) {
    const Elf64_Dyn *entry = find_entry(find_segment(image, PT_DYNAMIC), tag);
    if (!entry) return NULL;
    uintptr_t address = entry->d_un.d_ptr;
    return (const void *)(address < image->bias ? address + image->bias : address);
}

// A static program never gets as far as calling it, and a strong reference makes its link warn.
#pragma weak dlopen

void elf_pin_image(const void *address) {
    struct dl_find_object found;
    if (_dl_find_object((void *)address, &found) != 0) return;
    const struct link_map *map = found.dlfo_link_map;
    if (!map || !map->l_name[0]) return;
    const Elf64_Dyn *flags = find_entry(map->l_ld, DT_FLAGS_1);
    if (flags && (flags->d_un.d_val & DF_1_NODELETE)) return;
    if (!dlopen(map->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE))
        fatal("cannot keep %s loaded: %s", map->l_name, dlerror());
}

static bool enter_note_segment(struct elf_notes *notes) {
    while (notes->next_segment < notes->image->segment_count) {
        const Elf64_Phdr *segment = &notes->image->segments[notes->next_segment++];
        if (segment->p_type != PT_NOTE) continue;
        notes->next = notes->image->bias + segment->p_vaddr;
        notes->end = notes->next + segment->p_memsz;
        return true;
    }
    return false;
}

// Always to 4, whatever the segment says: mold puts 4- and 8-aligned notes in one segment.
static uintptr_t note_padded(uintptr_t size) { return (size + 3) & ~(uintptr_t)3; }

const void *elf_next_note(struct elf_notes *notes, const char *name, uint32_t type) {
    size_t name_size = strlen(name) + 1;
    do {
        while (notes->next + sizeof(Elf64_Nhdr) <= notes->end) {
            const Elf64_Nhdr *note = (const Elf64_Nhdr *)notes->next;
            uintptr_t content = (uintptr_t)(note + 1) + note_padded(note->n_namesz);
            notes->next = content + note_padded(note->n_descsz);
            if (notes->next <= notes->end && note->n_type == type && note->n_namesz == name_size &&
                memcmp(note + 1, name, name_size) == 0)
                return (const void *)content;
        }
    } while (enter_note_segment(notes));
    return NULL;
}

const char *elf_next_needed(const struct elf_image *image, const Elf64_Dyn **cursor) {
    *cursor = find_entry(*cursor ? *cursor + 1 : find_segment(image, PT_DYNAMIC), DT_NEEDED);
    if (!*cursor) return NULL;
    const char *names = find_table(image, DT_STRTAB);
    return basename(names + (*cursor)->d_un.d_val);
}

bool elf_imports_prefix(const struct elf_image *image, const char *const *prefixes) {
    // Word 1 of a GNU hash table counts the symbols that it leaves out, which are the undefined
    // ones; of a System V table, all symbols.
    const uint32_t *hash = find_table(image, DT_GNU_HASH);
    if (!hash) hash = find_table(image, DT_HASH);
    const Elf64_Sym *symbols = find_table(image, DT_SYMTAB);
    const char *names = find_table(image, DT_STRTAB);
    if (!hash || !symbols || !names) return false;
    for (uint32_t i = 1; i < hash[1]; i++) {
        const char *name = names + symbols[i].st_name;
        for (const char *const *prefix = prefixes; *prefix; prefix++)
            if (symbols[i].st_shndx == SHN_UNDEF && name[0] == (*prefix)[0] &&
                strncmp(name, *prefix, strlen(*prefix)) == 0)
                return true;
    }
    return false;
}

// The same whole pages that the dynamic linker protects.
static bool protect_relro(const struct elf_image *image, int protection) {
    const Elf64_Phdr *relro = find_header(image, PT_GNU_RELRO);
    if (!relro) return true;
    uintptr_t mask = -(uintptr_t)getpagesize(), start = (image->bias + relro->p_vaddr) & mask;
    uintptr_t end = (image->bias + relro->p_vaddr + relro->p_memsz) & mask;
    return mprotect((void *)start, end - start, protection) == 0;
}

// Pointers in data change too, so that they still equal what the code takes for the address.
// Relaxed: a thread that is calling through a slot may reach either target.
static void rebind_in(const struct elf_image *image, Elf64_Sxword table_tag, Elf64_Sxword size_tag,
                      const char *const *names, const void *const *originals,
                      const void *const *targets) {
    const Elf64_Rela *table = find_table(image, table_tag);
    const Elf64_Dyn *size = find_entry(find_segment(image, PT_DYNAMIC), size_tag);
    const Elf64_Sym *symbols = find_table(image, DT_SYMTAB);
    const char *strings = find_table(image, DT_STRTAB);
    // Relative relocations name no symbol. They come first, and are nearly all that there are.
    const Elf64_Dyn *relative = find_entry(find_segment(image, PT_DYNAMIC), DT_RELACOUNT);
    size_t first = relative && table_tag == DT_RELA ? relative->d_un.d_val : 0;
    for (size_t i = first; table && size && i < size->d_un.d_val / sizeof *table; i++) {
        uint32_t type = ELF64_R_TYPE(table[i].r_info);
        if (type != R_X86_64_JUMP_SLOT && type != R_X86_64_GLOB_DAT && type != R_X86_64_64)
            continue;
        const char *name = strings + symbols[ELF64_R_SYM(table[i].r_info)].st_name;
        const void **slot = (const void **)(image->bias + table[i].r_offset);
        for (size_t n = 0; names[n]; n++)
            if (*name == *names[n] && strcmp(name, names[n]) == 0 &&
                (type != R_X86_64_64 || *slot == originals[n]))
                __atomic_store_n(slot, targets[n], __ATOMIC_RELAXED);
    }
}

void elf_rebind_imports(const struct elf_image *image, const char *const *names,
                        const void *const *originals, const void *const *targets) {
    if (find_entry(find_segment(image, PT_DYNAMIC), DT_TEXTREL) ||
        !protect_relro(image, PROT_READ | PROT_WRITE))
        return;
    rebind_in(image, DT_JMPREL, DT_PLTRELSZ, names, originals, targets);
    rebind_in(image, DT_RELA, DT_RELASZ, names, originals, targets);
    protect_relro(image, PROT_READ);
}

static bool read_at(int file, uint64_t offset, void *buffer, size_t size) {
    return pread(file, buffer, size, (off_t)offset) == (ssize_t)size;
}

static bool has_section(int file, const char *name) {
    Elf64_Ehdr header;
    Elf64_Shdr names, section;
    char candidate[32];
    size_t size = strlen(name) + 1;
    if (size > sizeof candidate || !read_at(file, 0, &header, sizeof header) ||
        !read_at(file, header.e_shoff + header.e_shstrndx * sizeof names, &names, sizeof names))
        return false;
    for (size_t i = 0; i < header.e_shnum; i++)
        if (read_at(file, header.e_shoff + i * sizeof section, &section, sizeof section) &&
            read_at(file, names.sh_offset + section.sh_name, candidate, size) &&
            memcmp(candidate, name, size) == 0)
            return true;
    return false;
}

bool elf_file_has_section(const struct elf_image *image, const char *name) {
    int saved_errno = errno;
    int file = open(image->is_program ? "/proc/self/exe" : image->path, O_RDONLY | O_CLOEXEC);
    bool found = file >= 0 && has_section(file, name);
    if (file >= 0) close(file);
    errno = saved_errno;
    return found;
}
