// The report of `objcore layout`.
#pragma once

// Does nothing unless the tool launched this program.
void layout_start(void);
void layout_at_exit(void);
