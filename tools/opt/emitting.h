// The flags that have `mica opt` write bytecode in place of text.
#ifndef MICA_TOOLS_EMITTING_H
#define MICA_TOOLS_EMITTING_H

#include "driver/flags.h"

#include <stdio.h>

typedef struct emitting {
  bool is_bytecode, elides_resources;
  uint64_t version; // UINT64_MAX unless it is given.
} emitting;

extern const flag emitting_flags[];
#define EMITTING_DEFAULTS                                                                                              \
  { .version = UINT64_MAX }
#define EMITTING_FLAGS(settings)                                                                                       \
  { "Bytecode", emitting_flags, settings }

// Each returns false once the user has been told why.

// Whether the flags make sense, for an output to `file` that has one part or more.
bool emitting_check(const emitting *settings, FILE *file, bool has_parts);
bool emitting_write(const emitting *settings, const mica_op *root, FILE *file);

#endif
