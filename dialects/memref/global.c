// The rules and syntax of globals. A global's contents are elements of the tensor type that matches its memref type:
//
//     memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]>
#include "ops.h"

#include <mica/parse.h>
#include <mica/print.h>

static const mica_type *type_of(const mica_op *global) {
  return mica_attr_as_type(mica_op_attr(global, "type"));
}

static const mica_type *as_tensor(const mica_type *type) {
  return mica_type_tensor(mica_type_element(type), mica_type_shape(type), mica_type_rank(type), NULL);
}

static bool is_elements(const mica_attr *attr) {
  const mica_attr_kind kind = mica_attr_kind_of(attr);
  return kind == MICA_ATTR_DENSE || kind == MICA_ATTR_DENSE_STRINGS || kind == MICA_ATTR_DENSE_RESOURCE ||
         kind == MICA_ATTR_SPARSE;
}

bool memref_verify_global(const mica_op *op) {
  const mica_attr *contents = mica_op_attr(op, "initial_value");
  if (!contents || mica_attr_kind_of(contents) == MICA_ATTR_UNIT)
    return true;
  if (!is_elements(contents))
    return MICA_OP_ERROR(op, "needs elements or `uninitialized` as its contents, not {}", contents);
  return as_tensor(mica_attr_type(contents)) == as_tensor(type_of(op)) ||
         MICA_OP_ERROR(op, "has type {}, but contents of type {}", type_of(op), mica_attr_type(contents));
}

bool memref_verify_get_global(const mica_op *op, mica_symbols *symbols) {
  const mica_attr *name = mica_op_attr(op, "name");
  const mica_op *global = mica_symbols_resolve(symbols, op, name);
  if (!mica_op_is(global, "memref.global"))
    return MICA_OP_ERROR(op, "refers to {}, which is {}", name, global ? "no 'memref.global'" : "not declared");
  const mica_type *type = mica_value_type(mica_op_result(op, 0));
  return type == type_of(global) || MICA_OP_ERROR(op, "has type {}, but {} has type {}", type, name, type_of(global));
}

static bool has_static_shape(const mica_type *type) {
  return has_rank(type) && !memref_count_dynamic(mica_type_shape(type), mica_type_rank(type));
}

bool memref_parse_contents(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)user_data;
  mica_context *context = mica_parser_context(parser);
  const mica_loc loc = mica_parser_loc(parser);
  const mica_type *type = mica_parse_type(parser);
  if (!has_static_shape(type))
    return type && MICA_ERROR_AT(context, loc, "expected a memref type with a static shape, not {}", type);
  mica_parser_set_attr(parser, fields[0], mica_type_as_attr(type));
  if (!mica_parser_accept(parser, "="))
    return true;
  if (mica_parser_accept(parser, "uninitialized")) {
    mica_parser_set_attr(parser, fields[1], mica_attr_unit(context));
    return true;
  }
  const mica_type *tensor = as_tensor(type);
  const mica_attr *contents = tensor ? mica_parse_attr_of_type(parser, tensor) : NULL;
  mica_parser_set_attr(parser, fields[1], contents);
  return contents != NULL;
}

void memref_print_contents(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)user_data;
  const mica_attr *contents = mica_op_attr(op, fields[1]);
  mica_print_type(printer, type_of(op));
  if (!contents)
    return;
  mica_print_text(printer, " = ");
  if (mica_attr_kind_of(contents) == MICA_ATTR_UNIT)
    mica_print_text(printer, "uninitialized");
  else
    mica_print_attr_without_type(printer, contents);
}
