// `vector.print`, as calls of the functions that MLIR's runner utilities and `mica run --native` have.
#include "rules.h"

// `argument` may be NULL.
static bool call(const mica_llvm_site *site, const char *name, mica_value *argument) {
  return mica_llvm_call(site, name, &argument, argument != NULL, NULL) != NULL;
}

static bool print_scalar(const mica_llvm_site *site, mica_value *scalar) {
  mica_context *context = mica_op_context(site->op);
  const mica_type *type = mica_type_scalar(mica_value_type(mica_op_field(site->op, "source")));
  const mica_type *wide = mica_type_int(context, 64);
  const uint32_t width = mica_type_width(mica_value_type(scalar));
  if (mica_type_kind_of(type) == MICA_TYPE_FLOAT)
    return call(site, width > 32 ? "printF64" : "printF32",
                convert_elements(site, scalar, mica_type_float(context, width > 32 ? MICA_FLOAT_F64 : MICA_FLOAT_F32)));
  if (width > 64)
    return decline(site, "no function prints integers of more than 64 bits");
  if (width == 1 || mica_type_signedness(type) == MICA_UNSIGNED)
    return call(site, "printU64", width < 64 ? BUILD_TYPED(site, "llvm.zext", wide, scalar) : scalar);
  return call(site, mica_type_kind_of(type) == MICA_TYPE_INDEX ? "printU64" : "printI64",
              convert_elements(site, scalar, wide));
}

// Prints the dimensions from `depth` on, and moves `next` past their elements.
static bool print_part(const mica_llvm_site *site, rows parts, shape sizes, size_t depth, size_t *next) {
  if (depth == sizes.rank) {
    const element scalar = rows_element(parts, (*next)++);
    return print_scalar(site, row_extract(site, scalar.row, (mica_index){.constant = scalar.index}));
  }
  for (int64_t i = 0; i < sizes.sizes[depth]; i++)
    if (!call(site, i ? "printComma" : "printOpen", NULL) || !print_part(site, parts, sizes, depth + 1, next))
      return false;
  return call(site, "printClose", NULL);
}

// A vector with no dimensions is written as one with a single element.
static bool print_value(const mica_llvm_site *site, mica_value *value) {
  const mica_type *type = mica_value_type(value);
  const shape sizes = shape_of(
      mica_type_kind_of(type) == MICA_TYPE_VECTOR && !mica_type_rank(type) ? mica_value_type(site->operands[0]) : type);
  if (sizes.is_scalable)
    return decline(site, "a scalable vector is printed by a loop, which 'convert-vector-to-scf' makes");
  return has_native_elements(site, value) && print_part(site, rows_of(site, value), sizes, 0, &(size_t){0});
}

bool lower_print(mica_llvm_site *site) {
  static const char *const marks[] = {NULL, "printNewline", "printComma", "printOpen", "printClose"};
  const mica_attr *string = mica_op_attr(site->op, "stringLiteral");
  const char *mark = marks[mica_attr_int_value(mica_op_attr(site->op, "punctuation"))];
  if (string && !mica_str_equal(mica_attr_string_value(string), MICA_STR("\n"))) {
    mica_value *text = mica_llvm_string(site, mica_attr_string_value(string));
    return text && call(site, "printString", text);
  }
  mica_value *source = mica_op_field(site->op, "source");
  return (!source || print_value(site, source)) && (!mark || call(site, mark, NULL));
}
