// The ops that are affine functions or conditions of indices, as the dependence analysis asks (mica/dependence.h).
#include "parts.h"

#include <mica/data_layout.h>
#include <mica/dependence.h>

static bool is_index(const mica_value *value) {
  return mica_type_kind_of(mica_value_type(value)) == MICA_TYPE_INDEX;
}

static const mica_attr *leaf(const mica_op *op, mica_affine_kind kind, int64_t value) {
  return mica_affine_leaf(mica_op_context(op), kind, value);
}

// The operand at `first` less the other.
static const mica_attr *difference(const mica_op *op, int64_t first) {
  return mica_affine_binary(
      MICA_AFFINE_ADD, leaf(op, MICA_AFFINE_SYMBOL, first),
      mica_affine_binary(MICA_AFFINE_MUL, leaf(op, MICA_AFFINE_SYMBOL, 1 - first), leaf(op, MICA_AFFINE_CONSTANT, -1)));
}

static bool apply(const mica_op *op, const mica_attr *const *results, size_t count, mica_applied_map *map) {
  *map = (mica_applied_map){mica_attr_affine_map(mica_op_context(op), 0, mica_op_operand_count(op), results, count),
                            mica_op_operands(op)};
  return is_index(mica_op_result(op, 0));
}

static bool binary_result(const mica_op *op, mica_applied_map *map) {
  const mica_affine_interface *table = mica_op_interface(op, mica_interface_get(mica_op_context(op), "mica.affine"));
  const mica_attr *result = mica_affine_binary((mica_affine_kind)(uintptr_t)table->user_data,
                                               leaf(op, MICA_AFFINE_SYMBOL, 0), leaf(op, MICA_AFFINE_SYMBOL, 1));
  return apply(op, &result, 1, map);
}

// A factor this large is no stride. It is meant to wrap, as that of a hash is.
static bool product_result(const mica_op *op, mica_applied_map *map) {
  enum { LARGEST_STRIDE = 1 << 24 };
  for (size_t i = 0; i < mica_op_operand_count(op); i++) {
    const int64_t factor = mica_attr_int_value(mica_value_constant(mica_op_operand(op, i)));
    if (factor > LARGEST_STRIDE || factor < -LARGEST_STRIDE)
      return false;
  }
  return binary_result(op, map);
}

static bool difference_result(const mica_op *op, mica_applied_map *map) {
  return apply(op, (const mica_attr *[]){difference(op, 0)}, 1, map);
}

// For a choice between two operands, and for a cast that keeps the value of its one.
static bool operand_result(const mica_op *op, mica_applied_map *map) {
  const mica_attr *operands[] = {leaf(op, MICA_AFFINE_SYMBOL, 0), leaf(op, MICA_AFFINE_SYMBOL, 1)};
  return apply(op, operands, mica_op_operand_count(op), map) &&
         mica_value_width(mica_op_operand(op, 0)) <= mica_value_width(mica_op_result(op, 0));
}

static bool comparison_set(const mica_op *op, mica_applied_map *set) {
  const arith_comparison comparison = arith_comparison_of(op);
  const bool is_equality = comparison.orders == MICA_ORDER_EQUAL;
  if (!is_index(mica_op_operand(op, 0)) || comparison.orders == (MICA_ORDER_LESS | MICA_ORDER_GREATER) ||
      (!is_equality && comparison.sign != MICA_AS_SIGNED))
    return false;
  const mica_attr *side =
      mica_affine_binary(MICA_AFFINE_ADD, difference(op, (comparison.orders & MICA_ORDER_LESS) != 0),
                         leaf(op, MICA_AFFINE_CONSTANT, comparison.orders & MICA_ORDER_EQUAL ? 0 : -1));
  *set =
      (mica_applied_map){mica_attr_affine_set(mica_op_context(op), 0, 2, &side, &is_equality, 1), mica_op_operands(op)};
  return true;
}

#define BINARY_FORM(kind)                                                                                              \
  { MICA_IMPLEMENT_AFFINE, .result = binary_result, .user_data = (void *)(kind) }

bool arith_attach_affine_forms(mica_context *context) {
  static const struct {
    const char *op;
    mica_affine_interface table;
  } forms[] = {
      {"arith.addi", BINARY_FORM(MICA_AFFINE_ADD)},
      {"arith.muli", {MICA_IMPLEMENT_AFFINE, .result = product_result, .user_data = (void *)MICA_AFFINE_MUL}},
      {"arith.floordivsi", BINARY_FORM(MICA_AFFINE_FLOOR_DIV)},
      {"arith.ceildivsi", BINARY_FORM(MICA_AFFINE_CEIL_DIV)},
      {"arith.subi", {MICA_IMPLEMENT_AFFINE, .result = difference_result}},
      {"arith.minsi", {MICA_IMPLEMENT_AFFINE, .result = operand_result}},
      {"arith.maxsi", {MICA_IMPLEMENT_AFFINE, .result = operand_result, .takes_greatest = true}},
      {"arith.index_cast", {MICA_IMPLEMENT_AFFINE, .result = operand_result}},
      {"arith.cmpi", {MICA_IMPLEMENT_AFFINE, .condition = comparison_set}},
  };
  for (size_t i = 0; i < MICA_COUNT(forms); i++)
    if (!mica_interface_attach(context, forms[i].op, &forms[i].table))
      return false;
  return true;
}
