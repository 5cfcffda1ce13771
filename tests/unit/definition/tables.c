#include "tables.h"

#include <stdio.h>

static bool is_wide(const mica_attr *attr, void *user_data) {
  (void)user_data;
  return mica_type_width(mica_attr_as_type(attr)) >= 64;
}

static const mica_attr_def types[] = {
    {MICA_TYPE("t.box", "A box."), .parameters = "element: type<number | !t.box>"},
    {MICA_TYPE("t.token", "A token.")},
    {0},
};
static const mica_enum_def enums[] = {
    {MICA_ENUM("t.colour", "A colour."), .cases = "red, green = 5, blue", .integer_width = 8},
    {MICA_ENUM("t.flags", "Flags."), .cases = "none, a = 1, b = 2, c = 4, d = 0x10, ab = 3", .separator = "|"},
    {0},
};
static const mica_predicate_def predicates[] = {{MICA_PREDICATE("wide", "64 bits or more"), .holds = is_wide}, {0}};

mica_dialect *t_dialect(mica_context *context) {
  static const mica_dialect_def def = {MICA_DIALECT("t", "Tests."), .types = types, .enums = enums,
                                       .predicates = predicates};
  return mica_dialect_register(context, &def);
}

mica_dialect *add_op(mica_context *context, mica_op_def def) {
  mica_op_def *ops = MICA_NEW(mica_context_arena(context), mica_op_def, 2);
  *ops = def;
  ck_assert(mica_dialect_extend(t_dialect(context), &(mica_dialect_def){MICA_DIALECT_PART, .ops = ops}));
  return t_dialect(context);
}

const char *verdict(mica_context *context, const char *name, const char *rest, const char *operands,
                    const char *results) {
  char text[1024], values[256] = "";
  snprintf(text, sizeof text, "(%s) -> ()", operands);
  const size_t count = mica_type_input_count(mica_type_from_text(context, mica_str_from(text)));
  for (size_t i = 0; i < count; i++)
    snprintf(values + strlen(values), sizeof values - strlen(values), "%s%%v#%zu", i ? ", " : "", i);
  snprintf(text, sizeof text, "%%v:%zu = \"u.values\"() : () -> (%s%si1)\n\"%s\"(%s) %s : (%s) -> (%s)", count + 1,
           operands, count ? ", " : "", name, values, rest, operands, results);
  const mica_op *module = mica_parse_text(context, mica_str_from(text), "test.mlir");
  const bool is_valid = module && mica_op_verify(module);
  const char *diagnostics = take_diagnostics(context);
  ck_assert_int_eq(is_valid, !*diagnostics);
  return diagnostics;
}
