"""Loads objcore's helpers into gdb: `source` this file. `help objc` then lists the commands."""

import os
import sys

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))

import objcore_gdb.commands  # noqa: E402, F401
