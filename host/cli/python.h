// Handing over to the Python package.
#ifndef VN_CLI_PYTHON_H
#define VN_CLI_PYTHON_H

#include "voxnav.h"

// Replaces this process by `python -m MODULE WORDS...`, and so returns only a failure. `words` ends with NULL. The
// interpreter is $VOXNAV_PYTHON, or else the build's; the package is in the folder `python` beside the command.
vn_status vn_become_python(const char *module, const char *const *words, vn_error *error);

#endif
