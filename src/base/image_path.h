// Names for the images of the process.
#pragma once

// The path of the program or library that holds an address, or null. It stays valid while that
// image is loaded. Unlike dladdr, this takes no lock of the dynamic linker.
const char *image_path(const void *address);
