// The public calls that read a file. They stand above both of its forms, and tell those apart by the first bytes.
#include "read/decoder.h"

#include <mica/parse.h>

static mica_op *read_either_form(mica_context *context, const mica_source *source, bool implies_module) {
  if (!source)
    return NULL;
  const bool is_bytecode = strncmp(source->text.data, MICA_BYTECODE_MAGIC, strlen(MICA_BYTECODE_MAGIC)) == 0;
  return (is_bytecode ? decode_file : parse_file)(context, source, implies_module);
}

mica_op *mica_parse_source(mica_context *context, const mica_source *source) {
  return read_either_form(context, source, true);
}

mica_op *mica_parse_source_op(mica_context *context, const mica_source *source) {
  return read_either_form(context, source, false);
}

mica_op *mica_parse_text(mica_context *context, mica_str text, const char *name) {
  return mica_parse_source(context, mica_session_add_source(context->session, name, text, 1));
}
