#pragma once

// Chooses this process's obfuscation, and gives the core the class tables.
void tagged_start(void);
