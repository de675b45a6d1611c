// The ELF structures of a loaded image.
#pragma once

#include <link.h>
#include <stdint.h>

struct elf_image {
    uintptr_t bias;
    const Elf64_Phdr *segments;
    size_t segment_count;
    const char *path, *file_name;
    bool is_program;
};

struct elf_image elf_image_from(const struct dl_phdr_info *info);

struct elf_image elf_program(void);

bool elf_contains(const struct elf_image *image, const void *address);

// False while a dlopen is still relocating the image, or may yet fail and unmap it.
bool elf_is_relocated(const struct elf_image *image);

// Keeps dlclose from ever unmapping the image that holds `address`. Takes the dynamic linker's
// lock. Call it only from that image's own constructor: any earlier, it runs constructors out of
// turn.
void elf_pin_image(const void *address);

// A position among an image's notes. Start with only `image` set.
struct elf_notes {
    const struct elf_image *image;
    size_t next_segment;
    uintptr_t next, end;
};

// The content of the next note with that name and type, or null.
const void *elf_next_note(struct elf_notes *notes, const char *name, uint32_t type);

// The dynamic linker's record of the image; null until it is relocated.
const struct link_map *elf_link_map(const struct elf_image *image);

// The file name of the next library that the image needs, or null. Start with a null cursor.
const char *elf_next_needed(const struct elf_image *image, const Elf64_Dyn **cursor);

// Whether an undefined symbol starts with one of the prefixes, which end with a null.
bool elf_imports_prefix(const struct elf_image *image, const char *const *prefixes);

// For x86-64. Points the image's references to each of `names`, which end with a null, from the
// matching one of `originals` to that of `targets`. It changes nothing if it may not write them
// all.
void elf_rebind_imports(const struct elf_image *image, const char *const *names,
                        const void *const *originals, const void *const *targets);

// Section headers are not loaded, so this reads the file. False if that cannot be done.
bool elf_file_has_section(const struct elf_image *image, const char *name);
