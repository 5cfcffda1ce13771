// The kinds of combining two elements, as LLVM's ops.
#include "combining.h"

#include <math.h>
#include <mica/arith.h>

typedef struct combiner {
  const char *pair, *row; // The op that combines two values, and the one that reduces a row.
  bool takes_start;       // The latter has an accumulator, and keeps to the order unless its flags free it.
} combiner;

#define REDUCE(name) "llvm.intr.vector.reduce." name

static const struct {
  combiner on_integers, on_floats;
  double neutral_float;
} kinds[] = {
    [MICA_COMBINE_ADD] = {{"llvm.add", REDUCE("add"), false}, {"llvm.fadd", REDUCE("fadd"), true}, -0.0},
    [MICA_COMBINE_MUL] = {{"llvm.mul", REDUCE("mul"), false}, {"llvm.fmul", REDUCE("fmul"), true}, 1},
    [MICA_COMBINE_MINUI] = {.on_integers = {"llvm.intr.umin", REDUCE("umin"), false}},
    [MICA_COMBINE_MINSI] = {.on_integers = {"llvm.intr.smin", REDUCE("smin"), false}},
    [MICA_COMBINE_MAXUI] = {.on_integers = {"llvm.intr.umax", REDUCE("umax"), false}},
    [MICA_COMBINE_MAXSI] = {.on_integers = {"llvm.intr.smax", REDUCE("smax"), false}},
    [MICA_COMBINE_AND] = {.on_integers = {"llvm.and", REDUCE("and"), false}},
    [MICA_COMBINE_OR] = {.on_integers = {"llvm.or", REDUCE("or"), false}},
    [MICA_COMBINE_XOR] = {.on_integers = {"llvm.xor", REDUCE("xor"), false}},
    [MICA_COMBINE_MINNUMF] = {.on_floats = {"llvm.intr.minnum", REDUCE("fmin"), false}, NAN},
    [MICA_COMBINE_MAXNUMF] = {.on_floats = {"llvm.intr.maxnum", REDUCE("fmax"), false}, NAN},
    [MICA_COMBINE_MINIMUMF] = {.on_floats = {"llvm.intr.minimum", REDUCE("fminimum"), false}, INFINITY},
    [MICA_COMBINE_MAXIMUMF] = {.on_floats = {"llvm.intr.maximum", REDUCE("fmaximum"), false}, -INFINITY},
};

static mica_vector_kind kind_of(const mica_llvm_site *site) {
  return (mica_vector_kind)mica_attr_int_value(mica_op_attr(site->op, "kind"));
}

static bool is_float(const mica_type *type) {
  return mica_type_kind_of(mica_type_scalar(type)) == MICA_TYPE_FLOAT;
}

static const combiner *find_combiner(mica_vector_kind kind, const mica_type *type) {
  return is_float(type) ? &kinds[kind].on_floats : &kinds[kind].on_integers;
}

// Conversions

mica_value *convert_elements(const mica_llvm_site *site, mica_value *value, const mica_type *scalar) {
  const mica_type *from = mica_value_type(value), *to = mica_type_with_scalar(from, scalar);
  const uint32_t before = mica_type_width(mica_type_scalar(from)), after = mica_type_width(scalar);
  if (from == to)
    return value;
  if (is_float(from) != is_float(to))
    return BUILD_TYPED(site, is_float(to) ? "llvm.sitofp" : "llvm.fptosi", to, value);
  if (!is_float(to))
    return BUILD_TYPED(site, before < after ? "llvm.sext" : "llvm.trunc", to, value);
  if (before != after)
    return BUILD_TYPED(site, before < after ? "llvm.fpext" : "llvm.fptrunc", to, value);
  const mica_type *both = mica_type_float(mica_type_context(to), MICA_FLOAT_F32); // It holds `f16` and `bf16`.
  return convert_elements(site, convert_elements(site, value, both), scalar);
}

bool has_native_elements(const mica_llvm_site *site, const mica_value *value) {
  const mica_type *type = mica_type_scalar(mica_value_type(value));
  return is_float(type) == is_float(mica_llvm_convert_type(site, type)) ||
         decline(site, "LLVM cannot compute with floats of this format");
}

// Combining

static bool may_reassociate(const mica_llvm_site *site) {
  return mica_llvm_option(site->pass, "reassociate-fp-reductions") ||
         mica_attr_int_value(mica_op_attr(site->op, "fastmath")) & MICA_FASTMATH_REASSOC;
}

bool combining_is_ordered(const mica_llvm_site *site, const mica_type *type) {
  return find_combiner(kind_of(site), type)->takes_start && !may_reassociate(site);
}

bool combining_adds_floats(const mica_llvm_site *site, const mica_type *type) {
  return kind_of(site) == MICA_COMBINE_ADD && is_float(type);
}

// A mask puts the neutral element among the terms, and the flags may promise that there is no NaN or infinity.
static mica_value *with_flags(const mica_llvm_site *site, mica_value *value) {
  const bool may_break_promise = masking_operand(site, "mask") && !isfinite(kinds[kind_of(site)].neutral_float);
  return may_break_promise ? value : mica_llvm_carry_flags(site, value);
}

mica_value *combine(const mica_llvm_site *site, mica_value *so_far, mica_value *term) {
  if (!so_far)
    return term;
  return with_flags(site, BUILD(site, find_combiner(kind_of(site), mica_value_type(term))->pair, so_far, term));
}

mica_value *multiply(const mica_llvm_site *site, mica_value *a, mica_value *b) {
  return with_flags(site, BUILD(site, find_combiner(MICA_COMBINE_MUL, mica_value_type(a))->pair, a, b));
}

mica_value *combining_neutral(const mica_llvm_site *site, const mica_type *type) {
  const mica_vector_kind kind = kind_of(site);
  const mica_sign sign = kind == MICA_COMBINE_MINSI || kind == MICA_COMBINE_MAXSI ? MICA_AS_SIGNED : MICA_AS_UNSIGNED;
  const uint32_t width = mica_type_width(mica_type_scalar(type));
  mica_number number = {0};
  if (is_float(type))
    mica_float_set(&number, mica_type_float_format(mica_type_scalar(type)), kinds[kind].neutral_float);
  else if (kind == MICA_COMBINE_AND || kind == MICA_COMBINE_MINSI || kind == MICA_COMBINE_MINUI)
    mica_int_set_max(&number, width, sign);
  else if (kind == MICA_COMBINE_MUL)
    mica_int_set(&number, width, 1);
  else
    mica_int_set_min(&number, width, sign);
  const mica_attr *value = mica_attr_number(type, &number);
  mica_number_clear(&number);
  return MICA_BUILD_VALUE(site->builder, "llvm.mlir.constant", MICA_RESULTS(type), MICA_NAMED_ATTRS({"value", value}));
}

static void allow_reassociation(mica_op *op) {
  mica_context *context = mica_op_context(op);
  const int64_t flags = mica_attr_int_value(mica_op_attr(op, "fastmathFlags")) |
                        mica_attr_int_value(mica_attr_enum_case(context, "llvm.fastmath", "reassoc"));
  mica_op_set_attr(op, "fastmathFlags", mica_attr_enum(context, "llvm.fastmath", (uint64_t)flags));
}

mica_value *combine_row(const mica_llvm_site *site, mica_value *so_far, mica_value *row) {
  const mica_type *scalar = mica_type_element(mica_value_type(row));
  const combiner *how = find_combiner(kind_of(site), scalar);
  if (!how->takes_start)
    return combine(site, so_far, with_flags(site, BUILD_TYPED(site, how->row, scalar, row)));
  mica_value *start = so_far ? so_far : combining_neutral(site, scalar);
  mica_value *total = with_flags(site, BUILD_TYPED(site, how->row, scalar, start, row));
  if (may_reassociate(site))
    allow_reassociation(mica_value_op(total));
  return total;
}
