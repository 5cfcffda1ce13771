// Casts that only hide what a type knows, and which a user may therefore look through.
#include "definition/schema.h"
#include "ir/misuse.h"
#include "shape/numbers.h"

#include <mica/shape.h>

static bool numbers_refine(const int64_t *precise, const int64_t *vague, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (vague[i] != MICA_DYNAMIC && vague[i] != precise[i])
      return false;
  return true;
}

static bool layout_refines(const mica_type *precise, const mica_type *vague) {
  if (mica_type_layout(precise) == mica_type_layout(vague))
    return true;
  const int64_t *known = type_strides(precise), *hidden = type_strides(vague);
  // Having no layout also says that there are no gaps, which dynamic strides cannot.
  return known && hidden && numbers_refine(known, hidden, mica_type_rank(vague) + 1) &&
         (mica_type_layout(vague) || !count_dynamic(hidden, mica_type_rank(vague)));
}

// Whether two shaped types are of one sort, and the same in all but their sizes and layouts.
static bool agree_otherwise(const mica_type *precise, const mica_type *vague) {
  const mica_attr *a = as_attr(precise), *b = as_attr(vague);
  const attr_schema *schema = a->class->schema;
  if (a->class != b->class || a->type_kind == MICA_TYPE_VECTOR) // A vector has no dynamic sizes.
    return a == b;
  for (size_t i = 0; schema && i < a->child_count; i++)
    if (i != schema->shape->index && a->children[i] != b->children[i])
      return false;
  return mica_type_element(precise) == mica_type_element(vague) &&
         mica_type_encoding(precise) == mica_type_encoding(vague) &&
         mica_type_memory_space(precise) == mica_type_memory_space(vague);
}

bool mica_type_refines(const mica_type *precise, const mica_type *vague) {
  return type_has_rank(precise) && type_has_rank(vague) && mica_type_rank(precise) == mica_type_rank(vague) &&
         agree_otherwise(precise, vague) &&
         numbers_refine(mica_type_shape(precise), mica_type_shape(vague), mica_type_rank(vague)) &&
         layout_refines(precise, vague);
}

mica_value *mica_value_before_cast(const mica_value *value) {
  const mica_op *op = USABLE(value) ? value_op(value) : NULL;
  if (!op || !op_has(op, MICA_TRAIT_CAST) || op_operand_count(op) != 1)
    return NULL;
  const mica_shaped_ops_interface *ops = mica_attr_interface(mica_type_as_attr(value->type), MICA_INTERFACE_SHAPED_OPS);
  mica_value *source = op_operand(op, 0);
  // Casts to the same type fold away, and could form a cycle.
  const bool hides = source && source->type != value->type && mica_type_refines(source->type, value->type);
  return hides && ops && mica_op_is(op, ops->cast) ? source : NULL;
}

bool mica_value_retype(mica_value *result, const mica_type *type) {
  if (!USABLE(result) || !type)
    return false;
  mica_op *op = value_op(result);
  if (!op || !op->block)
    return MISUSE(value_context(result), mica_value_loc(result), "was given no result of an op in a block");
  if (type == result->type)
    return true;
  if (result->first_use) {
    mica_builder *builder = mica_builder_before(op);
    mica_builder_set_after(builder, op);
    const mica_type *old = result->type;
    result->type = type; // Only while the cast is built, so that a failure has changed nothing.
    mica_value *cast = mica_builder_cast(builder, result, old);
    result->type = old;
    if (!cast)
      return false;
    mica_value_replace_uses(result, cast);
    mica_op_set_operand(value_op(cast), 0, result);
  }
  mica_value_set_type(result, type);
  return true;
}
