// Builders: an insertion point and a location for new ops.
#include "ir/make.h"

#include "context/missing.h"
#include "ir/misuse.h"
#include "support/table.h"

struct mica_builder {
  mica_context *context;
  mica_block *block;
  mica_op *before;
  mica_loc loc;
};

mica_builder *mica_builder_create(mica_arena *arena) {
  mica_builder *builder = arena_take(arena, sizeof *builder);
  *builder = (mica_builder){.context = arena->context};
  return builder;
}

mica_builder *mica_builder_before(mica_op *op) {
  if (!USABLE(op) && !op)
    return NULL;
  mica_builder *builder = mica_builder_create(mica_context_scratch(op_context(op)));
  *builder = (mica_builder){op_context(op), op->block, op->block ? op : NULL, op->loc};
  return builder;
}

mica_context *mica_builder_context(const mica_builder *builder) {
  return USABLE(builder) ? builder->context : NULL;
}

void mica_builder_set_point(mica_builder *builder, mica_block *block, mica_op *before) {
  if (!USABLE(builder) || (block && !USABLE(block)) || (before && !USABLE(before)))
    return;
  builder->block = block;
  builder->before = before;
}

void mica_builder_set_before(mica_builder *builder, mica_op *op) {
  if (USABLE(builder) && USABLE(op))
    mica_builder_set_point(builder, op->block, op);
}

void mica_builder_set_after(mica_builder *builder, mica_op *op) {
  if (USABLE(builder) && USABLE(op))
    mica_builder_set_point(builder, op->block, op->next);
}

mica_block *mica_builder_block(const mica_builder *builder) {
  return USABLE(builder) ? builder->block : NULL;
}

mica_op *mica_builder_next_op(const mica_builder *builder) {
  return USABLE(builder) ? builder->before : NULL;
}

void mica_builder_set_loc(mica_builder *builder, mica_loc loc) {
  if (USABLE(builder))
    builder->loc = loc;
}

mica_loc mica_builder_loc(const mica_builder *builder) {
  return USABLE(builder) ? builder->loc : MICA_LOC_UNKNOWN;
}

mica_op *mica_builder_insert(mica_builder *builder, mica_op *op) {
  if (!USABLE(builder) || (op && !USABLE(op)))
    return NULL;
  if (op && builder->block)
    mica_op_insert(op, builder->block, builder->before);
  return op;
}

mica_op *mica_builder_build(mica_builder *builder, const mica_op_spec *spec) {
  mica_op_spec whole;
  if (!USABLE(builder) || !USABLE(spec))
    return NULL;
  if (UNLIKELY(spec->size < sizeof whole)) {
    table_read(&whole, sizeof whole, spec);
    spec = &whole;
  }
  return mica_builder_insert(builder, op_make(context_thread(builder->context), spec, builder->loc));
}

mica_value *mica_builder_build_value(mica_builder *builder, const mica_op_spec *spec) {
  const mica_op *op = USABLE(builder) ? mica_builder_build(builder, spec) : NULL;
  if (op && !op_result_count(op))
    return MISUSE(op_context(op), op->loc, "made an op '{}' that has no result; use mica_builder_build",
                  op->kind->name),
           NULL;
  return op ? op_result(op, 0) : NULL;
}

mica_value *mica_builder_build_or_fold(mica_builder *builder, const mica_op_spec *spec) {
  mica_value *result = USABLE(builder) ? mica_builder_build_value(builder, spec) : NULL;
  mica_op *op = result ? value_op(result) : NULL;
  if (!op || op_result_count(op) != 1)
    return result;
  mica_folded folded;
  mica_fold_status status;
  do
    status = mica_op_fold(op, &folded);
  while (status == MICA_FOLDED_IN_PLACE);
  if (status == MICA_FOLDED && folded.constant)
    folded.value = mica_builder_constant(builder, op->kind->dialect, folded.constant, result->type);
  if (status != MICA_FOLDED || !folded.value)
    return result;
  mica_op_erase(op);
  return folded.value;
}

mica_block *mica_builder_add_block(mica_builder *builder, mica_region *region, const mica_type *const *types,
                                   size_t count) {
  if (!USABLE(builder) || !USABLE(region) || !GIVEN_ARRAY(mica_builder_context(builder), types, count))
    return NULL;
  mica_block *block = mica_block_create(builder->context, NULL, NULL, 0);
  for (size_t i = 0; i < count; i++)
    mica_block_append_argument(block, types[i], builder->loc);
  mica_block_insert(block, region, NULL);
  mica_builder_set_point(builder, block, NULL);
  return block;
}

static mica_value *materialize(mica_builder *builder, const mica_dialect *dialect, const mica_attr *value,
                               const mica_type *type) {
  const mica_dialect_def *def = mica_dialect_part(dialect, 0);
  return def->materialize ? def->materialize(builder, value, type, def->user_data) : NULL;
}

mica_value *mica_builder_constant(mica_builder *builder, const mica_dialect *dialect, const mica_attr *value,
                                  const mica_type *type) {
  type = type ? type : mica_attr_type(value);
  if (!USABLE(builder) || !value || !type)
    return NULL;
  mica_value *constant = dialect ? materialize(builder, dialect, value, type) : NULL;
  for (const mica_dialect *other = mica_dialect_first(builder->context); other && !constant;
       other = mica_dialect_next(other))
    constant = other == dialect ? NULL : materialize(builder, other, value, type);
  return constant;
}
