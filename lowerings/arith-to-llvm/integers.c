// The integer ops that take LLVM more than one instruction, or a choice of one.
#include "hooks.h"

static mica_value *build_int(const mica_llvm_site *site, int64_t value) {
  return mica_llvm_int(site->builder, site->types[0], value);
}

// Division

// The remainder of the least integer by -1 is zero, where LLVM's is undefined and processors trap.
mica_value *arith_llvm_signed_remainder(mica_llvm_site *site) {
  mica_value **divisor = &site->operands[1];
  int64_t known;
  if (!mica_attr_get_int(mica_value_constant(*divisor), &known) || known == -1) {
    mica_value *is_minus_one = mica_llvm_compare(site->builder, "eq", *divisor, build_int(site, -1));
    site->operands[0] = build_select(site, is_minus_one, build_int(site, 0), site->operands[0]);
  }
  return build_binary(site, "llvm.srem", site->operands[0], *divisor);
}

// The quotient takes one `step` if it is not exact. A signed one does so only if `side` holds between the product of
// the signs and zero.
static mica_value *build_rounded_quotient(const mica_llvm_site *site, const char *side, const char *step) {
  mica_value *a = site->operands[0], *b = site->operands[1];
  mica_value *quotient = build_binary(site, side ? "llvm.sdiv" : "llvm.udiv", a, b);
  mica_value *moves = mica_llvm_compare(site->builder, "ne", a, build_binary(site, "llvm.mul", quotient, b));
  if (side) {
    mica_value *signs = build_binary(site, "llvm.xor", a, b);
    moves = build_binary(site, "llvm.and", moves, mica_llvm_compare(site->builder, side, signs, build_int(site, 0)));
  }
  return build_select(site, moves, build_binary(site, step, quotient, build_int(site, 1)), quotient);
}

mica_value *arith_llvm_signed_ceiling(mica_llvm_site *site) {
  return build_rounded_quotient(site, "sge", "llvm.add");
}

mica_value *arith_llvm_unsigned_ceiling(mica_llvm_site *site) {
  return build_rounded_quotient(site, NULL, "llvm.add");
}

mica_value *arith_llvm_signed_floor(mica_llvm_site *site) {
  return build_rounded_quotient(site, "slt", "llvm.sub");
}

// Ops with two results

bool arith_llvm_add_with_carry(mica_llvm_site *site) {
  mica_value *both =
      MICA_BUILD_VALUE(site->builder, "llvm.intr.uadd.with.overflow", .operands = site->operands, .operand_count = 2,
                       MICA_RESULTS(mica_llvm_type_struct(mica_op_context(site->op), site->types, 2, false)));
  for (int64_t i = 0; i < 2; i++)
    site->results[i] = mica_llvm_extract(site->builder, both, &i, 1);
  return both != NULL;
}

bool arith_llvm_wide_product(mica_llvm_site *site) {
  const mica_type *type = site->types[0];
  const uint32_t width = mica_type_width(mica_type_scalar(type));
  const mica_type *wide = mica_type_with_scalar(type, mica_type_int(mica_op_context(site->op), 2 * width));
  mica_value *a = build_cast(site, site->user_data, site->operands[0], wide);
  mica_value *product = build_binary(site, "llvm.mul", a, build_cast(site, site->user_data, site->operands[1], wide));
  site->results[0] = build_cast(site, "llvm.trunc", product, type);
  mica_value *high = build_binary(site, "llvm.lshr", product, mica_llvm_int(site->builder, wide, width));
  site->results[1] = build_cast(site, "llvm.trunc", high, type);
  return product != NULL;
}

// Casts

mica_value *arith_llvm_bitcast(mica_llvm_site *site) {
  return mica_value_type(site->operands[0]) == site->types[0]
             ? site->operands[0]
             : build_cast(site, "llvm.bitcast", site->operands[0], site->types[0]);
}

static uint32_t element_width(const mica_llvm_site *site, const mica_value *value) {
  return mica_type_width(mica_llvm_convert_type(site, mica_type_scalar(mica_value_type(value))));
}

mica_value *arith_llvm_resize(mica_llvm_site *site) {
  const mica_value *result = mica_op_result(site->op, 0);
  const uint32_t from = element_width(site, mica_op_operand(site->op, 0)), to = element_width(site, result);
  if (from == to)
    return site->operands[0];
  if (mica_type_kind_of(mica_value_type(result)) == MICA_TYPE_MEMREF) {
    mica_rewriter_decline(site->rewriter, "the elements of a buffer cannot change their size in place");
    return NULL;
  }
  return build_cast(site, from < to ? site->user_data : "llvm.trunc", site->operands[0], site->types[0]);
}
