// Near calls: an x86-64 program runs its own copy of the hottest entry points.
//
// The kernel maps a program far from its libraries, and processors take longer over a far branch:
// on Zen 3 a call and return cost 7.3 cycles instead of 4.3. So the program calls NAME_near, which
// is linked into it (linked/, and <objc/objc-calls.h>) or loaded beside it (lent/). That copy is
// compiled from the library's own sources (see base/entry.h) and from program/. It reaches the
// library's data and slow paths through the lists below.
//
// None of this is ABI. A copy connects only to a library built from the same sources by the same
// compiler; until then, and with any other library, each NAME_near just jumps to NAME.
#pragma once

#include "abi.h"

// clang-format off
#define NEAR_ENTRIES(X) ABI_NEAR_ENTRIES(X) \
    X(objc_msgSend) X(objc_msgSend_stret) \
    X(objc_alloc) X(objc_alloc_init) X(class_createInstance) X(object_dispose) \
    X(objc_retain) X(objc_release) X(objc_storeStrong) X(objc_loadWeakRetained) \
    X(objc_autorelease) X(objc_autoreleasePoolPop) \
    X(objc_autoreleaseReturnValue) X(objc_retainAutoreleaseReturnValue) \
    X(objc_retainAutoreleasedReturnValue) \
    X(objc_getProperty) X(objc_setProperty_atomic) X(objc_setProperty_nonatomic) \
    X(objc_setProperty_atomic_copy) X(objc_setProperty_nonatomic_copy) \
    X(objc_sync_enter) X(objc_sync_exit)

#ifdef OBJCORE_CHECKING
#define NEAR_CHECKING_FUNCTIONS(X) X(lock_check_acquire) X(lock_check_release)
#else
#define NEAR_CHECKING_FUNCTIONS(X)
#endif

#define NEAR_FUNCTIONS(X) ABI_NEAR_FUNCTIONS(X) NEAR_CHECKING_FUNCTIONS(X) \
    X(fatal) X(lock_wait) X(stripe_unlock_and_call) X(stripe_wait_for_pins) \
    X(bias_revoke) X(heap_free_elsewhere) X(heap_relist) X(heap_try_allocate_from_system) \
    X(class_initialize_slowly) X(class_realize_slowly) X(_class_createInstanceFromZone) \
    X(state_discard) X(state_from_table) X(state_update) X(stack_call_with_room) \
    X(pool_grow) X(pool_shrink) X(sync_enter_slowly) X(sync_exit_slowly) \
    X(association_release_all) X(weak_load_under_lock) X(weak_zero_references)

// These do not change after the start, so the program keeps copies.
#define NEAR_CONSTANTS(X) \
    X(range) X(barrier_is_ready) X(bias_settings) X(selectors) \
    X(tagged_classes) X(tagged_extended_classes) X(tagged_extended_index)

#define NEAR_VARIABLES(X) \
    X(hooks) X(lock_users) X(bias_entries) X(freed_class) \
    X(property_stripes) X(sync_buckets) X(weak_cell_chunks)

#define NEAR_THREAD_VARIABLES(X) X(thread_heap) X(bias_thread_token) X(pool_stack) X(stack_floor)
// clang-format on

#ifdef OBJCORE_NEAR
// This file comes first there, so these names declare pointers, and each use follows one.
#define hooks (*hooks)
#define lock_users (*lock_users)
#define bias_entries (*bias_entries)
#define freed_class (*freed_class)
#define property_stripes (*property_stripes)
#define sync_buckets (*sync_buckets)
#define weak_cell_chunks (*weak_cell_chunks)
#define thread_heap (*thread_heap)
#define bias_thread_token (*bias_thread_token)
#define pool_stack (*pool_stack)
#define stack_floor (*stack_floor)
#endif
