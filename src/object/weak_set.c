// Most variables are added and later zeroed, or removed soon after they were added. Neither needs
// an index, so one is built only when an older variable leaves a long list.
#include "object/weak_set.h"

#include "base/address_map.h"
#include "base/memory.h"

enum { SMALLEST_CAPACITY = 4, LONGEST_SCAN = CHECKING ? 1 : 32 };

static struct weak_list *resized(struct weak_list *list, size_t capacity) {
    list = memory_resize(list, sizeof *list + capacity * sizeof *list->variables);
    list->capacity = capacity;
    return list;
}

static void index_entry(struct weak_list *list, size_t index) {
    address_map_set(&list->positions, (void *)~list->variables[index], index + 1);
}

SLOW uintptr_t weak_list_add(uintptr_t set, id *variable) {
    struct weak_list *list = (struct weak_list *)set;
    if (!set || weak_set_is_single(set)) {
        list = resized(NULL, SMALLEST_CAPACITY);
        list->positions = NULL;
        list->variables[0] = set;
        list->count = set != 0;
    } else if (list->count == list->capacity) {
        list = resized(list, 2 * list->capacity);
    }
    list->variables[list->count++] = ~(uintptr_t)variable;
    if (list->positions) index_entry(list, list->count - 1);
    return (uintptr_t)list;
}

// Returns the variable's index + 1, or 0, and takes it out of the index if there is one.
static size_t take_position(struct weak_list *list, id *variable) {
    if (!list->positions) {
        size_t last_scanned = list->count > LONGEST_SCAN ? list->count - LONGEST_SCAN : 0;
        for (size_t position = list->count; position > last_scanned; position--)
            if (list->variables[position - 1] == ~(uintptr_t)variable) return position;
        for (size_t i = 0; last_scanned && i < list->count; i++) index_entry(list, i);
    }
    return address_map_set(&list->positions, variable, 0);
}

SLOW bool weak_list_remove(uintptr_t *set, id *variable) {
    struct weak_list *list = weak_set_is_single(*set) ? NULL : (struct weak_list *)*set;
    size_t position = list ? take_position(list, variable) : 0;
    if (!position) return false;
    list->variables[position - 1] = list->variables[--list->count];
    if (list->positions && position <= list->count) index_entry(list, position - 1);

    if (!list->count) {
        weak_list_free(list);
        list = NULL;
    } else if (list->count < list->capacity / 8) {
        list = resized(list, list->capacity / 4);
    }
    *set = (uintptr_t)list;
    return true;
}

void weak_list_free(struct weak_list *list) {
    free(list->positions);
    free(list);
}
