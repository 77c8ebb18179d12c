// Keeps every module loaded until the process exits. It is linked only into builds that use AddressSanitizer.
//
// On AMD processors, Mesa 22.3's software driver keeps 128 bytes in a global, and is then unloaded. That would count as
// a leak from a module with no name, which tests/leaks.supp could not excuse.
#include <dlfcn.h>

extern "C" [[gnu::visibility("default")]] int dlclose(void * /*handle*/) noexcept { return 0; }
