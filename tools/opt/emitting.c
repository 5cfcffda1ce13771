// Bytecode as the output of `mica opt`. What would stop it is found before the input is parsed.
#include "emitting.h"

#include <mica/bytecode.h>

#include <err.h>
#include <inttypes.h>
#include <unistd.h>

const flag emitting_flags[] = {
    {"emit-bytecode", FLAG_SWITCH(emitting, is_bytecode), NULL, "Write MLIR's bytecode, and not text"},
    {"emit-bytecode-version", FLAG_NUMBER(emitting, version), "N", "Write that version of it; by default the latest"},
    {"elide-resource-data-from-bytecode", FLAG_SWITCH(emitting, elides_resources), NULL,
     "Leave out the data of resources"},
    {0},
};

bool emitting_check(const emitting *settings, FILE *file, bool has_parts) {
  const bool has_version = settings->version != UINT64_MAX;
  if (has_version && !settings->is_bytecode)
    warnx("error: --emit-bytecode-version needs --emit-bytecode");
  else if (has_version && settings->version > MICA_BYTECODE_VERSION)
    warnx("error: bytecode has the versions 0 to %d, and no version %" PRIu64, MICA_BYTECODE_VERSION,
          settings->version);
  else if (settings->is_bytecode && has_parts)
    warnx("error: bytecode holds one op, so it cannot hold the parts of --split-input-file");
  else if (settings->is_bytecode && isatty(fileno(file)))
    warnx("error: bytecode is not written to a terminal; name a file with -o, or redirect the output");
  else
    return true;
  return false;
}

bool emitting_write(const emitting *settings, const mica_op *root, FILE *file) {
  const mica_bytecode_options options = {MICA_BYTECODE_OPTIONS, .has_version = settings->version != UINT64_MAX,
                                         .version = settings->version, .elide_resources = settings->elides_resources};
  return mica_op_write_bytecode(root, &options, mica_write_file, file);
}
