// Shortens the calls that the compiler makes to the runtime, in optimised code for x86-64.
#ifndef _OBJC_CALLS_H
#define _OBJC_CALLS_H
#pragma GCC system_header

#if defined(__OBJC__) && defined(__x86_64__) && defined(__OPTIMIZE__)

// Near calls, under Apple's ABI. Code for a program, as opposed to a shared library, calls copies
// of the hottest entry points, which the linker takes from libobjcore-near.a. They do just what the
// library's do. -DOBJC_NO_NEAR_CALLS turns this off.
#if defined(__NEXT_RUNTIME__) && (defined(__PIE__) || !defined(__PIC__)) &&                        \
    !defined(OBJC_NO_NEAR_CALLS)
__asm__(".set objc_msgSendSuper2, objc_msgSendSuper2_near\n"
        ".set objc_msgSend, objc_msgSend_near\n"
        ".set objc_msgSend_stret, objc_msgSend_stret_near\n"
        ".set objc_alloc, objc_alloc_near\n"
        ".set objc_alloc_init, objc_alloc_init_near\n"
        ".set class_createInstance, class_createInstance_near\n"
        ".set object_dispose, object_dispose_near\n"
        ".set objc_retain, objc_retain_near\n"
        ".set objc_release, objc_release_near\n"
        ".set objc_storeStrong, objc_storeStrong_near\n"
        ".set objc_loadWeakRetained, objc_loadWeakRetained_near\n"
        ".set objc_autorelease, objc_autorelease_near\n"
        ".set objc_autoreleasePoolPop, objc_autoreleasePoolPop_near\n"
        ".set objc_autoreleaseReturnValue, objc_autoreleaseReturnValue_near\n"
        ".set objc_retainAutoreleaseReturnValue, objc_retainAutoreleaseReturnValue_near\n"
        ".set objc_retainAutoreleasedReturnValue, objc_retainAutoreleasedReturnValue_near\n"
        ".set objc_getProperty, objc_getProperty_near\n"
        ".set objc_setProperty_atomic, objc_setProperty_atomic_near\n"
        ".set objc_setProperty_nonatomic, objc_setProperty_nonatomic_near\n"
        ".set objc_setProperty_atomic_copy, objc_setProperty_atomic_copy_near\n"
        ".set objc_setProperty_nonatomic_copy, objc_setProperty_nonatomic_copy_near\n"
        ".set objc_sync_enter, objc_sync_enter_near\n"
        ".set objc_sync_exit, objc_sync_exit_near\n");
#endif

// Clang honours -fno-plt only for functions that the source declares, so most of its own calls go
// through the PLT all the same, at the cost of a jump each. It reuses a declaration that it has
// already emitted, which is what this provides. Each has a name of our own, so that programs remain
// free to declare the real one.
#define _OBJC_CALL(result, name, ...)                                                              \
    {                                                                                              \
        extern result _objc_call_##name(__VA_ARGS__) __asm__("objc_" #name);                       \
        __asm__("" : : "X"(_objc_call_##name));                                                    \
    }

#pragma GCC visibility push(default)
__attribute__((used)) static void _objc_declare_calls(void) {
    _OBJC_CALL(void *, alloc, void *)
    _OBJC_CALL(void *, alloc_init, void *)
#ifdef __NEXT_RUNTIME__
    _OBJC_CALL(void *, msgSendSuper2, void *, void *, ...)
#else
    _OBJC_CALL(void *, msgSend, void *, void *, ...)
    _OBJC_CALL(void *, msg_lookup_super, void *, void *)
#endif
    _OBJC_CALL(void *, autorelease, void *)
    _OBJC_CALL(void *, autoreleaseReturnValue, void *)
    _OBJC_CALL(void *, retainAutoreleaseReturnValue, void *)
    _OBJC_CALL(void, storeStrong, void **, void *)
    _OBJC_CALL(void *, autoreleasePoolPush, void)
    _OBJC_CALL(void, autoreleasePoolPop, void *)
    _OBJC_CALL(void *, initWeak, void **, void *)
    _OBJC_CALL(void *, storeWeak, void **, void *)
    _OBJC_CALL(void *, loadWeakRetained, void **)
    _OBJC_CALL(void, destroyWeak, void **)
    _OBJC_CALL(void *, getProperty, void *, void *, long, signed char)
    _OBJC_CALL(void, setProperty_atomic, void *, void *, void *, long)
    _OBJC_CALL(int, sync_enter, void *)
    _OBJC_CALL(int, sync_exit, void *)
}
#pragma GCC visibility pop
#undef _OBJC_CALL
#endif

#endif
