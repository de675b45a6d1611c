// How the instrumented runtime hands a report to `objcore leaks` or `objcore layout`.
//
// The tool names a file in an environment variable. The runtime writes the report there, then one
// last byte, the verdict, so a report that was cut short has none.
#pragma once

#define LEAKS_FILE_VARIABLE "OBJCORE_LEAKS_FILE"
#define LAYOUT_FILE_VARIABLE "OBJCORE_LAYOUT_FILE"
#define LAYOUT_CLASSES_VARIABLE "OBJCORE_LAYOUT_CLASSES" // one name a line
#define LAYOUT_AT_EXIT_VARIABLE "OBJCORE_LAYOUT_AT_EXIT"

enum verdict {
    VERDICT_CLEAN = 1,
    VERDICT_LEAKS,
    VERDICT_ERROR, // the report is a message
};
