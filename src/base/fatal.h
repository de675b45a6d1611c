// Messages to standard error, each one line that starts "objc[pid]: ". They allocate nothing.
#pragma once

__attribute__((format(printf, 1, 2), cold)) void warn(const char *format, ...);

// Prints, then aborts.
[[noreturn]] __attribute__((format(printf, 1, 2), cold)) void fatal(const char *format, ...);
