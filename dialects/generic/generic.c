// The generic dialect's table and `!generic.apply`.
#include "parts.h"

#include <mica/pass.h>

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

static const mica_dialect_def table = {
    MICA_DIALECT("generic", "Functions and structs with type parameters."),
    .parses_in_parallel = true,
    .rewrites_in_parallel = true,
    .depends = "func",
    .types = types,
    .predicates = predicates,
    .passes = passes,
    .parts = MICA_DIALECT_PARTS(&generic_function_part, &generic_literal_part, &generic_struct_part),
};

const mica_dialect_def *mica_generic_dialect(void) {
  return &table;
}
