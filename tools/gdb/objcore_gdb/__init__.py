"""gdb helpers for programs that run on objcore."""
