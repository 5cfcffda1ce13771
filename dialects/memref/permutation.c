// The syntax `(i, j) -> (j, i)` of `memref.transpose`: an affine map without its `affine_map<>`.
#include "ops.h"

#include <mica/parse.h>
#include <mica/print.h>

// Reads `(i, j)`. The first list gives each name the next dimension, and the second looks them up.
static bool parse_dimensions(mica_parser *parser, mica_string_map *names, mica_list *found) {
  mica_context *context = mica_parser_context(parser);
  if (!mica_parse_token(parser, "("))
    return false;
  for (bool is_first = true; !mica_parser_accept(parser, ")"); is_first = false) {
    if (!is_first && !mica_parse_token(parser, ","))
      return false;
    const mica_loc loc = mica_parser_loc(parser);
    const mica_str name = mica_parser_accept_keyword(parser);
    const mica_attr *known = mica_string_map_get(names, name);
    if (!name.size || (found ? !known : known != NULL))
      return MICA_ERROR_AT(context, loc, "expected the name of a {} dimension", found ? "listed" : "new");
    if (found)
      mica_list_push(found, known);
    else
      mica_string_map_set(names, name,
                          mica_affine_leaf(context, MICA_AFFINE_DIMENSION, (int64_t)mica_string_map_count(names)));
  }
  return true;
}

bool memref_parse_permutation(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)user_data;
  mica_context *context = mica_parser_context(parser);
  mica_string_map *names = mica_string_map_create(mica_context_scratch(context));
  mica_list *results = mica_list_create(mica_context_scratch(context));
  if (!parse_dimensions(parser, names, NULL) || !mica_parse_token(parser, "->") ||
      !parse_dimensions(parser, names, results))
    return false;
  mica_parser_set_attr(parser, fields[0],
                       mica_attr_affine_map(context, mica_string_map_count(names), 0, mica_list_items(results),
                                            mica_list_count(results)));
  return true;
}

void memref_print_permutation(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)user_data;
  const mica_str text = mica_attr_text(mica_op_attr(op, fields[0]), mica_context_scratch(mica_op_context(op)));
  const size_t opening = MICA_STR("affine_map<").size;
  mica_print_str(printer, (mica_str){text.data + opening, text.size - opening - 1});
}
