// A private folder that is removed when the command exits, or when a signal ends it.
#pragma once

// The absolute path of a file there.
char *temporary_path(const char *name);
