// The generic dialect's table, with `!generic.apply` and the predicate for primitive types.
#include "parts.h"

#include <mica/pass.h>

static bool has_primitive_parts(const mica_attr *attr) {
  for (size_t i = 0; i < mica_attr_child_count(attr); i++) {
    const mica_attr *child = mica_attr_child(attr, i);
    if (mica_attr_as_type(child) ? !mica_type_is_primitive(mica_attr_as_type(child))
                                 : mica_attr_kind_of(child) == MICA_ATTR_ARRAY && !has_primitive_parts(child))
      return false;
  }
  return true;
}

bool mica_type_is_primitive(const mica_type *type) {
  const mica_attr *attr = mica_type_as_attr(type);
  switch (mica_type_kind_of(type)) {
  case MICA_TYPE_INTEGER:
  case MICA_TYPE_INDEX:
  case MICA_TYPE_FLOAT:
    return true;
  case MICA_TYPE_COMPLEX:
  case MICA_TYPE_VECTOR:
  case MICA_TYPE_TUPLE:
    return has_primitive_parts(attr);
  case MICA_TYPE_DIALECT: {
    const mica_primitive_interface *primitive =
        mica_attr_interface(attr, mica_interface_get(mica_type_context(type), "primitive"));
    return primitive && (primitive->is_primitive ? primitive->is_primitive(type) : has_primitive_parts(attr));
  }
  default:
    return false;
  }
}

static bool admits_primitive(const mica_attr *attr, void *user_data) {
  (void)user_data;
  return mica_type_is_primitive(mica_attr_as_type(attr));
}

static const mica_attr *parse_application(mica_parser *parser) {
  const mica_loc loc = mica_parser_loc(parser);
  const mica_type **types;
  size_t count;
  if (!mica_parse_token(parser, "<") || !mica_parse_types(parser, &types, &count) || !mica_parse_token(parser, ">"))
    return NULL;
  return mica_type_as_attr(mica_generic_apply(types[0], types + 1, count - 1, loc));
}

// Only a program could ask for one, since the text of an application is read as its result.
static bool refuse_application(const mica_attr *attr, mica_loc loc) {
  return MICA_ERROR_AT(mica_attr_context(attr), loc, "'generic.apply' is only syntax; call mica_generic_apply");
}

static bool run_instantiate(mica_op *op, mica_pass *pass) {
  (void)pass;
  return mica_generic_instantiate(op);
}

static const mica_attr_def types[] = {
    {
        MICA_TYPE("generic.apply", "Reads as a type with its variables replaced."),
        .description = "`!generic.apply<!Pair, f32>` is `!Pair` with `f32` for the first variable that occurs in it.",
        .parse = parse_application,
        .print = generic_print_list,
        .verify = refuse_application,
    },
    {0},
};

static const mica_predicate_def predicates[] = {
    {MICA_PREDICATE("primitive", "a primitive type"), .holds = admits_primitive},
    {0},
};

static const mica_pass_def passes[] = {
    {
        MICA_PASS("instantiate", "Replaces generic functions by a checked instance for each way they are called."),
        .anchor = "builtin.module",
        .run = run_instantiate,
    },
    {0},
};

static bool initialize(mica_dialect *dialect) {
  return mica_dialect_extend(dialect, &generic_function_part) && mica_dialect_extend(dialect, &generic_literal_part) &&
         mica_dialect_extend(dialect, &generic_struct_part);
}

const mica_dialect_def *mica_generic_dialect(void) {
  static const mica_dialect_def dialect = {
      MICA_DIALECT("generic", "Functions and structs with type parameters."),
      .depends = "func",
      .types = types,
      .predicates = predicates,
      .passes = passes,
      .initialize = initialize,
  };
  return &dialect;
}
