#include "inspect/edges.h"

#include "base/address_map.h"
#include "base/image_path.h"
#include "base/memory.h"
#include "inspect/always/scratch.h"
#include "inspect/classes.h"
#include "inspect/types.h"

#include <Block_private.h>
#include <string.h>

enum { WORD = sizeof(uintptr_t) };

struct ivar_search {
    size_t offset;
    Ivar found;
    Class owner;
};

static void match_ivar(Class owner, Ivar ivar, size_t offset, void *context) {
    struct ivar_search *search = context;
    if (search->offset - offset < ivar->size)
        *search = (struct ivar_search){search->offset, ivar, owner};
}

Ivar edges_ivar(Class cls, uint32_t word, Class *owner) {
    struct ivar_search search = {.offset = (size_t)word * WORD};
    classes_each_ivar(cls, match_ivar, &search);
    *owner = search.owner;
    return search.found;
}

// Pointers and aggregates may lead to objects that they own, as a C++ container does.
static void mark_owning_words(Class owner, Ivar ivar, size_t offset, void *context) {
    const char *type = ivar->type ? ivar->type : "";
    enum ownership ownership = classes_ownership(owner, ivar, offset);
    bool owns = types_holds_objects(type)
                    ? ownership == OWNERSHIP_STRONG || ownership == OWNERSHIP_UNKNOWN
                    : strchr("^{([", type[0]) != NULL;
    if (owns) memset((bool *)context + offset / WORD, true, ivar->size / WORD);
}

// Foundation's other classes keep plain data there, such as an NSValue's unretained pointer.
static bool extra_bytes_own(Class cls) {
    return classes_is_collection(cls) || classes_is_users(cls) || !image_path(cls);
}

static bool object_owns(Class cls, size_t word) {
    static struct address_map *owning_words;
    size_t word_count = round_up(class_rw(cls)->instance_size, WORD) / WORD;
    bool *words = (bool *)address_map_get(owning_words, cls);
    if (!words) {
        words = memory_zeroed(word_count + 1); // the last stands for all of the extra bytes
        words[word_count] = extra_bytes_own(cls);
        classes_each_ivar(cls, mark_owning_words, words);
        address_map_set(&owning_words, cls, (uintptr_t)words);
    }
    return words[word < word_count ? word : word_count];
}

bool edges_is_block(const struct node *node) {
    return graph_class(node) == (Class)_NSConcreteMallocBlock;
}

// An extended layout is three counts in a small number (strong, __block and weak words, in that
// order), or else a string of bytes that each hold a kind and a count less one.
static bool layout_owns(const uint8_t *layout, size_t offset) {
    enum { PLAIN_BYTES = 1, STRONG = 3, BYREF = 4, INLINE_LIMIT = 0x1000 };
    uintptr_t counts = (uintptr_t)layout;
    if (counts < INLINE_LIMIT) return offset / WORD < (counts >> 8) + (counts >> 4 & 15);
    for (; *layout; layout++) {
        size_t kind = *layout >> 4,
               length = ((*layout & 15) + 1UL) * (kind == PLAIN_BYTES ? 1 : WORD);
        if (offset < length) return kind == STRONG || kind == BYREF;
        offset -= length;
    }
    return false;
}

static bool block_owns(const struct Block_layout *block, size_t word) {
    size_t offset = word * WORD;
    if (!(block->flags & BLOCK_HAS_COPY_DISPOSE)) return false;
    if (offset < sizeof *block || offset >= block->descriptor->size) return false;
    // The layout says nothing of what captured C++ objects own.
    if (!(block->flags & BLOCK_HAS_EXTENDED_LAYOUT) || block->flags & BLOCK_HAS_CTOR) return true;
    const struct Block_descriptor_2 *helpers = (const void *)(block->descriptor + 1);
    const struct Block_descriptor_3 *tail = (const void *)(helpers + 1);
    // The GNUstep ABI sets the flag, but gives no layout.
    return !tail->layout || layout_owns((const uint8_t *)tail->layout, offset - sizeof *block);
}

static bool byref_owns(const struct Block_byref *variable, size_t word) {
    enum { LAYOUT_SHIFT = 28, LAYOUT_UNRETAINED = 5 };
    return word * WORD >= sizeof *variable && variable->flags & BLOCK_BYREF_HAS_COPY_DISPOSE &&
           (uint32_t)variable->flags >> LAYOUT_SHIFT != LAYOUT_UNRETAINED;
}

static bool owns(const struct node *node, size_t word) {
    if (node->kind == SHADOW_BUFFER) return true;
    if (node->kind == SHADOW_BYREF) return byref_owns((const void *)node->start, word);
    if (edges_is_block(node)) return block_owns((const void *)node->start, word);
    return word && graph_class(node) && object_owns(graph_class(node), word);
}

// A pointer into the middle of an object, as from a std::string to itself, holds no count.
static uint32_t leaked_referent(uintptr_t word, uintptr_t location) {
    uint32_t to = graph_referent(word, location);
    if (to == NO_NODE || graph.reached[to]) return NO_NODE;
    return graph.nodes[to].kind == SHADOW_BUFFER || graph.nodes[to].start == word ? to : NO_NODE;
}

static size_t add_edges(const struct node *node, struct edge *items) {
    size_t count = 0;
    const uintptr_t *words = (const uintptr_t *)node->start;
    for (size_t word = 0; word < node->size / WORD && word < EDGE_ASSOCIATION; word++) {
        uint32_t to = leaked_referent(words[word], (uintptr_t)&words[word]);
        if (to != NO_NODE && owns(node, word)) items[count++] = (struct edge){to, (uint32_t)word};
    }
    const struct associated *end = graph.associations + graph.association_count;
    for (const struct associated *each = graph_associations_from(node->start);
         each < end && each->owner == node->start; each++) {
        uint32_t to = each->is_strong ? leaked_referent(each->value, 0) : NO_NODE;
        if (to != NO_NODE) items[count++] = (struct edge){to, EDGE_ASSOCIATION};
    }
    return count;
}

// A malloc block that no leaked object leads to is not ours to read: its owner may be running.
static bool *select_nodes(size_t *word_count) {
    bool *selected = scratch_array(graph.count, sizeof *selected);
    for (uint32_t i = 0; i < graph.count; i++) {
        selected[i] = !graph.reached[i] && graph.nodes[i].kind != SHADOW_BUFFER;
        if (selected[i]) graph.pending[graph.pending_count++] = i;
    }
    while (graph.pending_count) {
        const struct node *node = &graph.nodes[graph.pending[--graph.pending_count]];
        *word_count += node->size / WORD;
        for (const uintptr_t *at = (void *)node->start, *end = at + node->size / WORD; at < end;
             at++) {
            uint32_t to = leaked_referent(*at, (uintptr_t)at);
            if (to == NO_NODE || selected[to]) continue;
            selected[to] = true;
            graph.pending[graph.pending_count++] = to;
        }
    }
    return selected;
}

struct edges edges_find(void) {
    size_t most = graph.association_count;
    const bool *selected = select_nodes(&most);
    struct edges edges = {scratch_array(most, sizeof *edges.items),
                          scratch_array(graph.count + 1UL, sizeof *edges.first)};
    for (uint32_t i = 0; i < graph.count; i++)
        edges.first[i + 1] =
            edges.first[i] +
            (selected[i] ? add_edges(&graph.nodes[i], edges.items + edges.first[i]) : 0);
    return edges;
}
