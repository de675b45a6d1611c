// Makes -fno-plt apply to the calls that the compiler makes to the runtime.
//
// Clang honours that flag only for functions that the source declares, so most of its own calls go
// through the PLT all the same, at the cost of a jump each. It reuses a declaration that it has
// already emitted, which is what this provides. Without -fno-plt it changes nothing.
#ifndef _OBJC_CALLS_H
#define _OBJC_CALLS_H
#pragma GCC system_header

#if defined(__OBJC__) && defined(__x86_64__) && defined(__OPTIMIZE__)
// Each is declared under a name of our own, so that programs remain free to declare the real one.
#define _OBJC_CALL(result, name, ...)                                                              \
    {                                                                                              \
        extern result _objc_call_##name(__VA_ARGS__) __asm__("objc_" #name);                       \
        __asm__("" : : "X"(_objc_call_##name));                                                    \
    }

#pragma GCC visibility push(default)
__attribute__((used)) static void _objc_declare_calls(void) {
    _OBJC_CALL(void *, alloc, void *)
    _OBJC_CALL(void *, alloc_init, void *)
    _OBJC_CALL(void *, msgSendSuper2, void *, void *, ...)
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
