// Writing MLIR's bytecode. The calls of mica/parse.h that read a file read bytecode too. docs/bytecode.md says how an
// op's table gives the layout of its properties.
#ifndef MICA_BYTECODE_H
#define MICA_BYTECODE_H

#include <mica/interfaces.h>

// The bytes that bytecode starts with.
#define MICA_BYTECODE_MAGIC "ML\xEFR"
// The latest version of the format. All earlier ones are read and written too.
#define MICA_BYTECODE_VERSION 6

#define MICA_BYTECODE_OPTIONS .size = sizeof(mica_bytecode_options)

typedef struct mica_bytecode_options {
  size_t size;
  bool has_version; // Write `version`, and not the latest.
  uint64_t version;
  bool elide_resources; // Name the resources, but leave out their data.
} mica_bytecode_options;

// Writes an op that has no results, and uses no value or block from outside. `options` may be NULL. Returns false if
// `write` gave up, or after a diagnostic, in which case nothing has been written.
MICA_API bool mica_op_write_bytecode(const mica_op *op, const mica_bytecode_options *options, mica_write_fn write,
                                     void *user_data);

// A dialect's type or attribute is stored as its text, unless its table lists this interface. Then it is stored as a
// code and its parameters.

#define MICA_IMPLEMENT_BYTECODE MICA_IMPLEMENT(mica_bytecode_interface, "mica.bytecode")

typedef struct mica_bytecode_interface {
  MICA_INTERFACE_HEADER;
  uint64_t code; // Tells it from the other types, or the other attributes, of its dialect.
  // How many of the parameters are stored; zero for all. An instance that sets a later one is stored as text.
  size_t parameter_count;
} mica_bytecode_interface;

#endif
