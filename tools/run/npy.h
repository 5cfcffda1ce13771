// NumPy's `.npy` files, each of which holds one array.
#ifndef MICA_TOOLS_NPY_H
#define MICA_TOOLS_NPY_H

#include <mica/run.h>

#include <stdio.h>

// Whether NumPy has a dtype for elements of this type.
bool npy_can_hold(const mica_type *element);

// The array in a file, as dense elements of a tensor of `element`, which NumPy must be able to hold. NULL after telling
// the user why.
const mica_attr *npy_read(const char *path, const mica_type *element);

// Writes a value of type `type`: a number, a complex number or a shaped type of those. Returns false after telling the
// user why `name` cannot be saved. A failed write is left in the stream's error flag.
bool npy_write(FILE *file, const char *name, const mica_datum *value, const mica_type *type);

#endif
