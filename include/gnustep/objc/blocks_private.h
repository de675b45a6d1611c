// The name that GNUstep programs use for <Block_private.h>.
#include <Block_private.h>
