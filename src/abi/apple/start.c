// The start object, linked into every image: it registers objects that were compiled without
// <objc/objc-image.h>. It is C so that the compiler marks it for IBT and SHSTK, or BTI and PAC.
#define OBJC_IMAGE_START
#include <objc/objc-image.h>
