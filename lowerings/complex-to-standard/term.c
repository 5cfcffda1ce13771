// Making terms, and building their ops with operands from left to right.
#include "term.h"

enum { MOST_OPERANDS = 3 };

struct term {
  const char *op;
  const mica_type *type;
  term *operands[MOST_OPERANDS];
  mica_named_attr attr;
  mica_value *value; // Once it is built.
};

static term *make(term made) {
  term *kept = MICA_SCRATCH(mica_type_context(made.type), term, 1);
  *kept = made;
  return kept;
}

term *term_of(mica_value *value) {
  return make((term){.type = mica_value_type(value), .value = value});
}

term *term_apply(const char *op, term *a, term *b, term *c) {
  return make((term){op, (c ? c : b ? b : a)->type, .operands = {a, b, c}});
}

term *term_cast(const char *op, term *a, const mica_type *type) {
  return a->type == type ? a : make((term){op, type, .operands = {a}});
}

term *term_constant(const term *like, double value) {
  return make((term){"arith.constant", like->type, .attr = {"value", mica_attr_float(like->type, value)}});
}

term *term_compare(const char *predicate, term *a, term *b) {
  mica_context *context = mica_type_context(a->type);
  return make((term){"arith.cmpf", mica_type_int(context, 1), .operands = {a, b},
                     .attr = {"predicate", mica_attr_enum_case(context, "arith.cmpf_predicate", predicate)}});
}

term *term_join(complex_term z) {
  return make((term){"complex.create", mica_type_complex(z.re->type), .operands = {z.re, z.im}});
}

complex_term term_split(term *whole) {
  const mica_type *part = mica_type_element(whole->type);
  return (complex_term){term_cast("complex.re", whole, part), term_cast("complex.im", whole, part)};
}

const mica_type *term_type(const term *a) {
  return a->type;
}

// Flags on an op that only takes a number apart would say nothing.
static bool takes_flags(const mica_op *op) {
  return mica_op_attr(op, "fastmath") && !mica_op_is(op, "complex.re") && !mica_op_is(op, "complex.im");
}

mica_value *term_build(mica_builder *builder, term *root, const mica_attr *fastmath) {
  if (root->value)
    return root->value;
  mica_value *operands[MOST_OPERANDS];
  size_t count = 0;
  for (; count < MOST_OPERANDS && root->operands[count]; count++)
    operands[count] = term_build(builder, root->operands[count], fastmath);
  mica_op *op = MICA_BUILD(builder, root->op, .operands = operands, .operand_count = count, MICA_RESULTS(root->type),
                           .attrs = &root->attr, .attr_count = root->attr.name != NULL);
  if (!op)
    return NULL;
  if (takes_flags(op))
    mica_op_set_attr(op, "fastmath", fastmath);
  return root->value = mica_op_result(op, 0);
}
