// Index lists: integers and operands, with commas between.
#include "op/op.h"

#include "context/missing.h"
#include "definition/index_list.h"

#include <mica/elements.h>

bool is_index_next(const mica_parser *parser) {
  return peek(parser) == '%' || char_is(parser->cursor.at[peek(parser) == '-'], CHAR_DIGIT);
}

// Pushes its element on the stack of sizes.
static bool read_index(mica_parser *parser, const field *list) {
  const mica_op_kind *kind = parser->draft->kind;
  const place where = here(parser);
  if (!is_index_next(parser))
    return fail_expecting(parser, "an integer or a value such as %name");
  if (peek(parser) == '%') {
    VECTOR_PUSH(parser->context, parser->sizes, index_list_mark(list));
    return read_operand(parser, list->index);
  }
  int64_t constant;
  if (!mica_parse_int(parser, &constant))
    return false;
  VECTOR_PUSH(parser->context, parser->sizes, constant);
  return index_fits(index_list_mark(list), constant) ||
         FAIL_AT(parser, where, "'{}' cannot hold this constant in '{}'", kind->name, list->name);
}

bool read_indices(mica_parser *parser, const field *list) {
  const size_t base = parser->sizes.count;
  for (bool more = is_index_next(parser); more; more = accept(parser, ','))
    if (!read_index(parser, list))
      return false;
  const size_t count = parser->sizes.count - base;
  parser->draft->properties[list->entries] = index_list_attr(list, count ? parser->sizes.items + base : NULL, count);
  parser->sizes.count = base;
  return true;
}

bool mica_parse_indices(mica_parser *parser, const char *name, size_t *count) {
  if (!GIVEN(mica_parser_context(parser), name))
    return false;
  const field *list = require_field(parser, FIELD_OPERAND, name);
  if (list && !is_index_list(list))
    return DRAFT_FAIL(parser, "has a parse hook that reads '{}' as an index list; declare it as '{}[]'", name, name);
  if (!list || !read_indices(parser, list))
    return false;
  if (count)
    *count = mica_elements_count(parser->draft->properties[list->entries]);
  return true;
}
