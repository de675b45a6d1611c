// The C++ runtime, which carries our exceptions so that both languages can catch either kind.
//
// Loading one costs more than launching a small program, so nothing links it: we use the one that
// the process has, and otherwise load libstdc++ at the first throw. The records below are those of
// the Itanium C++ ABI, which libstdc++ and libc++abi share but for what precedes `cxx_exception`.
#pragma once

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <unwind.h>

struct cxx_type {
    const void *vtable; // points at `cxx_type_vtable.destroy`
    const char *name;
};

// Says whether a handler for `type` takes the exception, and if so stores what it receives.
typedef bool cxx_matcher(const struct cxx_type *type, const struct cxx_type *thrown, void **value);

// The virtual functions of std::type_info. libc++abi has only the matcher, in the same slot.
struct cxx_type_vtable {
    ptrdiff_t offset_to_top;
    const void *_Atomic own_type;
    bool (*destroy)(void), (*delete)(void), (*is_pointer)(void), (*is_function)(void);
    cxx_matcher *matches;
    bool (*upcast)(void);
};

// We deny being a pointer: libc++abi never asks, so the matcher must dereference in any case.
bool cxx_answer_no(void);
#define CXX_TYPE_VTABLE(matcher)                                                                   \
    {0, NULL, cxx_answer_no, cxx_answer_no, cxx_answer_no, cxx_answer_no, matcher, cxx_answer_no}

// What precedes every thrown value.
struct cxx_exception {
    const struct cxx_type *type;
    void (*destructor)(void *);
    void (*unexpected_handler)(void), (*terminate_handler)(void);
    void *next_caught;
    int handler_count; // negative while it is being rethrown
    int handler_switch_value;
    const void *action_record, *language_data, *catch_temp, *adjusted_value;
    struct _Unwind_Exception unwind;
};

struct cxx_thread_state {
    char *caught;
    unsigned uncaught_count;
};

typedef void (*cxx_terminate_handler)(void);

// X(field, symbol, result, parameters)
#define CXX_FUNCTIONS(X)                                                                           \
    X(allocate, __cxa_allocate_exception, void *, (size_t))                                        \
    X(throw, __cxa_throw, void, (void *, const struct cxx_type *, void (*)(void *)))               \
    X(rethrow, __cxa_rethrow, void, (void))                                                        \
    X(begin_catch, __cxa_begin_catch, void *, (void *))                                            \
    X(end_catch, __cxa_end_catch, void, (void))                                                    \
    X(thread_state, __cxa_get_globals, struct cxx_thread_state *, (void))                          \
    X(terminate, _ZSt9terminatev, void, (void))                                                    \
    X(set_terminate, _ZSt13set_terminatePFvvE, cxx_terminate_handler, (cxx_terminate_handler))     \
    X(personality, __gxx_personality_v0, _Unwind_Reason_Code,                                      \
      (int, _Unwind_Action, uint64_t, struct _Unwind_Exception *, struct _Unwind_Context *))

struct cxx_runtime {
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define CXX_FIELD(field, symbol, result, parameters) result(*field) parameters;
    CXX_FUNCTIONS(CXX_FIELD)
#undef CXX_FIELD
    const void *type_of_types; // typeid(std::type_info)
    size_t header_prefix;      // bytes of this runtime's own before `cxx_exception`
};

// Finds or loads the runtime, or ends the process. Takes the dynamic linker's lock and no other.
struct cxx_runtime cxx_find_runtime(void);

// Whether a C++ runtime made this exception, and so gave it a `cxx_exception`.
bool cxx_is_native(const struct _Unwind_Exception *unwind);

static inline struct cxx_exception *cxx_header(struct _Unwind_Exception *unwind) {
    return (struct cxx_exception *)(unwind + 1) - 1;
}

// The header of a native exception's value, which std::rethrow_exception leaves elsewhere.
struct cxx_exception *cxx_primary_header(struct _Unwind_Exception *unwind);

// The exception of this thread's innermost running handler, or NULL.
struct _Unwind_Exception *cxx_caught(const struct cxx_runtime *runtime);
