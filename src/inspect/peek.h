// Reading memory that may have been unmapped.
#pragma once

#include <errno.h>
#include <stdint.h>
#include <sys/uio.h>
#include <unistd.h>

static inline bool peek(void *copy, uintptr_t address, size_t size) {
    int saved = errno;
    struct iovec to = {copy, size}, from = {(void *)address, size};
    bool copied = process_vm_readv(getpid(), &to, 1, &from, 1, 0) == (ssize_t)size;
    errno = saved;
    return copied;
}
