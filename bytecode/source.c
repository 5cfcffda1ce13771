// The public calls that read a file. They stand above both of its forms, and tell those apart by the first bytes.
#include "read/decoder.h"

#include <mica/container.h>
#include <mica/parse.h>
#include <mica/reading.h>

mica_op *mica_parse_source_with(mica_context *context, const mica_source *source, const mica_reading_options *options) {
  if (!source)
    return NULL;
  const bool is_bytecode = strncmp(source->text.data, MICA_BYTECODE_MAGIC, strlen(MICA_BYTECODE_MAGIC)) == 0;
  mica_reading_options wanted;
  mica_table_read(&wanted, sizeof wanted, options);
  return is_bytecode ? decode_file(context, source, !wanted.no_implicit_module) : parse_file(context, source, &wanted);
}

mica_op *mica_parse_source(mica_context *context, const mica_source *source) {
  return mica_parse_source_with(context, source, NULL);
}

mica_op *mica_parse_text(mica_context *context, mica_str text, const char *name) {
  return mica_parse_source(context, mica_session_add_source(context->session, name, text, 1));
}
