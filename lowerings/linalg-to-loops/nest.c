// Each loop is made whole, with its terminator, and is filled afterwards. So no loop has to be closed, and the styles
// differ only in the ops that they name.
#include "nest.h"

#include <mica/affine_ops.h>

loop_nest nest_create(mica_builder *builder, loop_style style, const mica_index *sizes, size_t count) {
  for (size_t i = 0; i < count && style == STYLE_AFFINE; i++)
    if (sizes[i].value && !mica_affine_is_valid_symbol(sizes[i].value))
      style = STYLE_SEQUENTIAL;
  return (loop_nest){builder, style, sizes, MICA_SCRATCH(mica_builder_context(builder), mica_value *, count)};
}

// Loops

// A map that gives the bound, and takes its value as a symbol if it has one.
static const mica_attr *bound_map(mica_context *context, mica_index bound) {
  const mica_attr *result = bound.value ? mica_affine_leaf(context, MICA_AFFINE_SYMBOL, 0)
                                        : mica_affine_leaf(context, MICA_AFFINE_CONSTANT, bound.constant);
  return mica_attr_affine_map(context, 0, bound.value != NULL, &result, 1);
}

static mica_op *build_affine_loop(const loop_nest *nest, size_t loop, mica_value *initial) {
  mica_context *context = mica_builder_context(nest->builder);
  const mica_index *size = &nest->sizes[loop];
  const size_t count = initial != NULL;
  return MICA_BUILD(nest->builder, "affine.for",
                    MICA_FIELDS({"upper", &size->value, size->value != NULL}, {"initial", &initial, count}),
                    .result_types = mica_value_types(&initial, count), .result_count = count,
                    MICA_NAMED_ATTRS({"lowerBoundMap", bound_map(context, (mica_index){0})},
                                     {"upperBoundMap", bound_map(context, *size)},
                                     {"step", mica_attr_int(mica_type_index(context), 1)}));
}

// `scf.for` and `scf.parallel` have the same fields.
static mica_op *build_scf_loop(const loop_nest *nest, const char *name, mica_range loops, mica_value *initial) {
  mica_value **lower = MICA_SCRATCH(mica_builder_context(nest->builder), mica_value *, 3 * loops.count),
             **upper = lower + loops.count, **step = upper + loops.count;
  for (size_t i = 0; i < loops.count; i++) {
    upper[i] = mica_builder_index(nest->builder, nest->sizes[loops.start + i]);
    lower[i] = mica_builder_index(nest->builder, (mica_index){.constant = 0});
    step[i] = mica_builder_index(nest->builder, (mica_index){.constant = 1});
  }
  const size_t count = initial != NULL;
  return MICA_BUILD(nest->builder, name,
                    MICA_FIELDS({"lower", lower, loops.count}, {"upper", upper, loops.count},
                                {"step", step, loops.count}, {"initial", &initial, count}),
                    .result_types = mica_value_types(&initial, count), .result_count = count);
}

// Returns the argument that carries `initial`, if there is one.
static mica_value *enter_body(const loop_nest *nest, const mica_op *op, mica_range loops, const char *terminator,
                              mica_value *initial) {
  mica_builder *builder = nest->builder;
  const mica_loc loc = mica_builder_loc(builder);
  mica_block *body = mica_builder_add_block(builder, mica_op_region(op, 0), NULL, 0);
  for (size_t i = loops.start; i < loops.start + loops.count; i++)
    nest->counters[i] = mica_block_append_argument(body, mica_type_index(mica_builder_context(builder)), loc);
  mica_value *carried = initial ? mica_block_append_argument(body, mica_value_type(initial), loc) : NULL;
  mica_builder_set_before(builder, MICA_BUILD(builder, terminator, .operands = &carried, .operand_count = !!carried));
  return carried;
}

mica_value *nest_enter_carrying(const loop_nest *nest, size_t loop, mica_value *initial) {
  const mica_range one = {loop, 1};
  return nest->style == STYLE_AFFINE
             ? enter_body(nest, build_affine_loop(nest, loop, initial), one, "affine.yield", initial)
             : enter_body(nest, build_scf_loop(nest, "scf.for", one, initial), one, "scf.yield", initial);
}

mica_value *nest_yield(const loop_nest *nest, mica_value *next) {
  mica_op *terminator = mica_builder_next_op(nest->builder), *loop = mica_op_parent(terminator);
  mica_op_set_operand(terminator, 0, next);
  mica_builder_set_after(nest->builder, loop);
  return mica_op_result(loop, 0);
}

// Neighbours that are both parallel share an op.
void nest_enter(const loop_nest *nest, mica_range loops, const bool *is_reduction) {
  for (size_t loop = loops.start, end = loops.start + loops.count; loop < end;) {
    mica_range parallel = {loop, 0};
    for (; nest->style == STYLE_PARALLEL && loop < end && !(is_reduction && is_reduction[loop]); loop++)
      parallel.count++;
    if (parallel.count)
      enter_body(nest, build_scf_loop(nest, "scf.parallel", parallel, NULL), parallel, "scf.reduce", NULL);
    else
      nest_enter_carrying(nest, loop++, NULL);
  }
}

// Accesses

// A store if there is an element, and otherwise a load.
static mica_op *build_access(const loop_nest *nest, mica_value *element, mica_value *buffer,
                             mica_value *const *indices) {
  static const char *const names[2][2] = {{"memref.load", "memref.store"}, {"affine.load", "affine.store"}};
  const bool is_affine = nest->style == STYLE_AFFINE, is_store = element != NULL;
  const size_t rank = mica_type_rank(mica_value_type(buffer));
  const mica_named_values fields[] = {{"memref", &buffer, 1}, {"indices", indices, rank}, {"value", &element, 1}};
  return MICA_BUILD(
      nest->builder, names[is_affine][is_store], .fields = fields, .field_count = MICA_COUNT(fields) - !is_store,
      MICA_NAMED_ATTRS({"map", is_affine ? mica_affine_identity(mica_builder_context(nest->builder), rank) : NULL}));
}

mica_value *nest_load(const loop_nest *nest, mica_value *buffer, mica_value *const *indices) {
  return mica_op_result(build_access(nest, NULL, buffer, indices), 0);
}

void nest_store(const loop_nest *nest, mica_value *element, mica_value *buffer, mica_value *const *indices) {
  build_access(nest, element, buffer, indices);
}
