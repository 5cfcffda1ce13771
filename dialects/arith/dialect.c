// The dialect's table, its enums and `arith.constant`. The other ops come from the parts.
#include "parts.h"

#include <mica/print.h>

// Why `arith.constant` cannot hold this value, or NULL if it can.
static const char *constant_fault(const mica_attr *value) {
  const mica_type *type = mica_attr_type(value);
  switch (mica_attr_kind_of(value)) {
  case MICA_ATTR_INTEGER:
    return mica_type_signedness(type) == MICA_SIGNLESS ? NULL : "an integer must be signless";
  case MICA_ATTR_FLOAT:
    return NULL;
  case MICA_ATTR_DENSE:
  case MICA_ATTR_DENSE_STRINGS:
  case MICA_ATTR_DENSE_RESOURCE:
  case MICA_ATTR_SPARSE:
    for (size_t i = 0; mica_type_kind_of(type) == MICA_TYPE_VECTOR && i < mica_type_rank(type); i++)
      if (mica_type_is_scalable(type, i) && !mica_elements_is_splat(value))
        return "the elements of a scalable vector must all be the same";
    return NULL;
  default:
    return "the value must be an integer, a float or elements";
  }
}

static bool verify_constant(const mica_op *op) {
  const char *fault = constant_fault(mica_op_property(op, 0));
  return !fault || MICA_OP_ERROR(op, "cannot make this constant of type {}: {}", type_of(op), fault);
}

static mica_value *materialize(mica_builder *builder, const mica_attr *value, const mica_type *type, void *user_data) {
  (void)user_data;
  if (mica_attr_type(value) != type || constant_fault(value))
    return NULL;
  return MICA_BUILD_VALUE(builder, "arith.constant", MICA_RESULTS(type), MICA_NAMED_ATTRS({"value", value}));
}

// Writes a number so that it ends at `end`, and returns where it starts. Printing names every constant, and `snprintf`
// would cost more than the rest of the op.
static char *prepend_decimal(char *end, int64_t value) {
  uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
  do
    *--end = (char)('0' + magnitude % 10);
  while (magnitude /= 10);
  if (value < 0)
    *--end = '-';
  return end;
}

// The digits of an integer that needs more than 64 bits, in the scratch arena.
static mica_str wide_name(const mica_attr *value) {
  mica_context *context = mica_attr_context(value);
  const mica_str text = mica_attr_text(value, mica_context_scratch(context)); // "DIGITS : iN"
  char *name = MICA_SCRATCH(context, char, text.size + 1), *end = name;
  *end++ = 'c';
  for (size_t i = 0; i < text.size; i++)
    if (text.data[i] != ' ')
      *end++ = (char)(text.data[i] == ':' ? '_' : text.data[i]);
  return (mica_str){name, (size_t)(end - name)};
}

// %cst, %true, %c4 for an index, and %c4_i32.
static void name_constant(mica_printer *printer, const mica_op *op) {
  const mica_attr *value = mica_op_property(op, 0);
  const mica_type *type = type_of(op);
  char buffer[40], *const end = buffer + sizeof buffer, *start = end;
  int64_t number = 0;
  mica_str name;
  if (mica_attr_kind_of(value) != MICA_ATTR_INTEGER) {
    name = MICA_STR("cst");
  } else if (!mica_attr_get_int(value, &number)) {
    name = wide_name(value);
  } else if (mica_type_is_int(type, 1)) {
    name = number ? MICA_STR("true") : MICA_STR("false");
  } else {
    if (mica_type_kind_of(type) == MICA_TYPE_INTEGER) {
      start = prepend_decimal(start, mica_type_width(type));
      *--start = 'i';
      *--start = '_';
    }
    start = prepend_decimal(start, number);
    *--start = 'c';
    name = (mica_str){start, (size_t)(end - start)};
  }
  mica_printer_name_value(printer, mica_op_result(op, 0), name);
}

static const mica_op_def ops[] = {
    {MICA_OP("arith.constant", "A number, or a vector or tensor of them."), .attributes = "value: typed<T>",
     .results = "result: T", .where = "T: any", .traits = "pure, constant", .format = "attr-dict $value",
     .verify = verify_constant, .name_values = name_constant},
    {0},
};

static const mica_enum_def enums[] = {
    {MICA_ENUM("arith.overflow", "Promises that a result does not wrap, read as signed or as unsigned."),
     .cases = "none, nsw = 1, nuw = 2", .separator = ", "},
    {MICA_ENUM("arith.fastmath", "What an optimizer may assume about floats, and how it may depart from IEEE 754."),
     .cases = "none, reassoc = 1, nnan = 2, ninf = 4, nsz = 8, arcp = 16, contract = 32, afn = 64, fast = 127",
     .separator = ","},
    {MICA_ENUM("arith.rounding_mode", "Which way an inexact result goes."),
     .cases = "to_nearest_even, downward, upward, toward_zero, to_nearest_away", .integer_width = 32},
    {MICA_ENUM("arith.cmpi_predicate", "A comparison of integers, read as signed (s) or as unsigned (u)."),
     .cases = "eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge", .integer_width = 64},
    {MICA_ENUM("arith.cmpf_predicate", "A comparison of floats, which a NaN makes false (o) or true (u)."),
     .cases = "false, oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, true", .integer_width = 64},
    {0},
};

static bool initialize(mica_dialect *dialect) {
  mica_context *context = mica_dialect_context(dialect);
  return arith_attach_ranges(context) && arith_attach_shortcuts(context) && arith_attach_affine_forms(context);
}

static const mica_dialect_def table = {
    MICA_DIALECT("arith", "Arithmetic on integers and floats."),
    .parses_in_parallel = true,
    .rewrites_in_parallel = true,
    .description = "Ops work on scalars, and on each element of vectors and tensors. Integers are signless: an op "
                   "says how it reads them. An `index` has 64 bits, unless the data layout gives it fewer.",
    .ops = ops,
    .enums = enums,
    .parts = MICA_DIALECT_PARTS(&arith_integer_part, &arith_division_part, &arith_bitwise_part, &arith_float_part,
                                &arith_integer_cast_part, &arith_float_cast_part, &arith_compare_part,
                                &arith_select_part, &arith_expand_part, &arith_relax_part),
    .initialize = initialize,
    .materialize = materialize,
};

const mica_dialect_def *mica_arith_dialect(void) {
  return &table;
}
