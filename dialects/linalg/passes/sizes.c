// `resolve-shaped-type-result-dims`: has each `dim` ask the values that a result was made from, so that the result is
// not kept for its size alone. The interfaces of mica/shape.h trace a size that is stated somewhere. One that has to be
// computed is built once, just before the op whose result has it.
#include "passes/nest.h"

#include <mica/bounds.h>

typedef struct resolver {
  mica_arena *arena;
  mica_map *computed; // By result: a value, or NULL, for each dimension.
} resolver;

typedef struct question {
  const resolver *self;
  mica_size size;
  mica_value **answer;
} question;

static bool compute(void *data);

static const mica_size_sum_interface *size_sum_of(const mica_op *op) {
  return op ? mica_op_interface(op, mica_interface_get(mica_op_context(op), "mica.size_sum")) : NULL;
}

// Whether an op's sizes are sums or products of those of its operands.
static bool computes_sizes(const mica_op *op) {
  const mica_regrouping_interface *pair = mica_op_interface(op, MICA_INTERFACE_REGROUPING);
  return (pair && mica_op_is(op, pair->collapse)) || size_sum_of(op);
}

static mica_value *resolve(const resolver *self, mica_builder *builder, mica_value *value, size_t dimension) {
  mica_size size;
  if (!mica_value_find_size(value, dimension, &size) || !size.source || !computes_sizes(mica_value_op(size.source)))
    return mica_builder_index(builder, mica_builder_size(builder, value, dimension));
  mica_value **known = mica_map_get(self->computed, size.source);
  if (!known) {
    known = MICA_NEW(self->arena, mica_value *, mica_type_rank(mica_value_type(size.source)));
    mica_map_set(self->computed, size.source, known);
  }
  if (!known[size.dimension]) {
    // In a graph region the question may come up again meanwhile.
    known[size.dimension] = size.source;
    mica_descend(compute, &(question){self, size, &known[size.dimension]});
  }
  return known[size.dimension] == size.source ? NULL : known[size.dimension];
}

static mica_value *combine(mica_builder *builder, const char *name, mica_value *a, mica_value *b) {
  return MICA_BUILD_OR_FOLD(builder, name, MICA_OPERANDS(a, b));
}

static mica_value *build_product(const resolver *self, mica_op *collapse, size_t dimension) {
  mica_builder *builder = mica_builder_before(collapse);
  mica_value *source = mica_op_field(collapse, "source");
  const mica_range group = mica_groups_read(mica_op_attr(collapse, "reassociation"))[dimension];
  mica_value *product = resolve(self, builder, source, group.start);
  for (size_t i = 1; i < group.count; i++)
    product = combine(builder, "arith.muli", product, resolve(self, builder, source, group.start + i));
  return product;
}

static mica_value *build_sum(const resolver *self, const mica_value *result, size_t dimension) {
  const mica_size_sum_interface *sums = size_sum_of(mica_value_op(result));
  mica_builder *builder = mica_builder_before(mica_value_op(result));
  mica_value *sum = NULL;
  mica_size addend = {0};
  for (size_t i = 0; sums->addend(result, dimension, i, &addend); i++) {
    mica_value *term = addend.source ? resolve(self, builder, addend.source, addend.dimension)
                                     : mica_builder_index(builder, addend.index);
    sum = i ? combine(builder, "arith.addi", sum, term) : term;
  }
  return sum;
}

static bool compute(void *data) {
  const question *asked = data;
  mica_op *op = mica_value_op(asked->size.source);
  mica_value *size = size_sum_of(op) ? build_sum(asked->self, asked->size.source, asked->size.dimension)
                                     : build_product(asked->self, op, asked->size.dimension);
  *asked->answer = size ? size : *asked->answer;
  return true;
}

static bool asks_size(const mica_op *op) {
  return mica_op_is(op, "tensor.dim") || mica_op_is(op, "memref.dim");
}

// The op stays until all are done, since it may be among the answers that are kept.
static void replace_size(const resolver *self, mica_op *op) {
  mica_value *source = mica_op_field(op, "source");
  int64_t dimension;
  mica_size size;
  if (!mica_attr_get_int(mica_value_constant(mica_op_field(op, "index")), &dimension) ||
      !mica_value_find_size(source, (size_t)dimension, &size) ||
      (size.source == source && !computes_sizes(mica_value_op(source))) || !mica_rewrite_begin(op, "resolve-size"))
    return;
  mica_value *resolved = resolve(self, mica_builder_before(op), source, (size_t)dimension);
  if (resolved && mica_value_op(resolved) != op) {
    MICA_REMARK_AT(op, MICA_REMARK_PASSED, "is answered without the value that it measures");
    mica_value_replace_uses(mica_op_result(op, 0), resolved);
  }
  mica_rewrite_end(mica_op_context(op));
}

bool run_size_resolution(mica_op *root, mica_pass *pass) {
  (void)pass;
  mica_arena *scratch = mica_context_scratch(mica_op_context(root));
  const resolver self = {scratch, mica_map_create(scratch)};
  const mica_list *ops = gather_ops(root, asks_size);
  for (size_t i = 0; i < mica_list_count(ops); i++)
    replace_size(&self, mica_list_at(ops, i));
  return tidy_up(root);
}
