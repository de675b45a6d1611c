# Python, with threads already running, opens the runtime, builds a class and sends to it.
# requires: !sanitized
# run: objcore libobjcore.so.1
# run: objcore-gnustep libobjc.so.4.6
import ctypes
import shlex
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from ctypes import CFUNCTYPE, c_char_p, c_long, c_size_t, c_void_p

THREADS, ROUNDS = 4, 500
module, library = sys.argv[1:]
if subprocess.run(["pkg-config", "--exists", module]).returncode:
    sys.exit(77)
quoted = subprocess.check_output(["pkg-config", "--variable=libdir", module], text=True)
(libdir,) = shlex.split(quoted)

pool = ThreadPoolExecutor(THREADS)
together = threading.Barrier(THREADS)
list(pool.map(lambda _: together.wait(), range(THREADS)))
runtime = ctypes.CDLL(f"{libdir}/{library}")


def function(name, result, *arguments):
    return CFUNCTYPE(result, *arguments)((name, runtime))


selector = function("sel_registerName", c_void_p, c_char_p)
add_method = function("class_addMethod", ctypes.c_bool, c_void_p, c_void_p, c_void_p, c_char_p)
send = function("objc_msgSend", c_long, c_void_p, c_void_p, c_long)
retain = function("objc_retain", c_void_p, c_void_p)
release = function("objc_release", None, c_void_p)
dispose = function("object_dispose", c_void_p, c_void_p)
create = function("class_createInstance", c_void_p, c_void_p, c_size_t)
deaths = []

# The GNUstep ABI has no NSObject; a root class asks for the runtime's counts with a marker.
root = function("objc_getClass", c_void_p, c_char_p)(b"NSObject")
cls = function("objc_allocateClassPair", c_void_p, c_void_p, c_char_p, c_size_t)(root, b"Twice", 0)
methods = {
    b"twice:": lambda self, _, number: 2 * number,
    b"dealloc": lambda self, *_: deaths.append(dispose(self)) or 0,
    b"_ARCCompliantRetainRelease": lambda *_: 0,
}
imps = {name: CFUNCTYPE(c_long, c_void_p, c_void_p, c_long)(body) for name, body in methods.items()}
for name, imp in imps.items():
    assert add_method(cls, selector(name), ctypes.cast(imp, c_void_p), b"q@:q")
function("objc_registerClassPair", None, c_void_p)(cls)


def make():
    return send(cls, selector(b"new"), 0) if root else create(cls, 0)


def work(shared):
    together.wait()
    for number in range(ROUNDS):
        for receiver in (make(), retain(shared)):
            assert send(receiver, selector(b"twice:"), number) == 2 * number
            release(receiver)


shared = make()
list(pool.map(work, [shared] * THREADS))
pool.shutdown()
assert len(deaths) == THREADS * ROUNDS
release(shared)
assert len(deaths) == THREADS * ROUNDS + 1
