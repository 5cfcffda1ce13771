// Seeded chains of views, with loads and stores through them. The model of a view is a plain list of the cells that it
// shows, so it shares no arithmetic with what it judges: the interpreter, the passes and alias analysis.
#include "fixture.h"

#include <mica/analysis.h>
#include <mica/pass.h>
#include <mica/run.h>

enum { CELLS = 24, MOST_RANK = 4, VIEWS = 10, SEEDS = 300 };

typedef struct view {
  mica_value *value;
  size_t rank;
  int64_t shape[MOST_RANK];
  int64_t cells[CELLS]; // In row-major order.
} view;

typedef struct author {
  mica_context *context;
  mica_builder *builder;
  uint64_t seed;
  view views[VIEWS];
  size_t view_count;
  int64_t memory[CELLS];
  mica_value *sum; // A checksum of all that has been loaded.
  uint64_t expected;
} author;

static int64_t below(author *a, int64_t bound) {
  return (int64_t)random_below(&a->seed, (uint64_t)bound);
}

static int64_t count_of(const view *v) {
  int64_t count = 1;
  for (size_t i = 0; i < v->rank; i++)
    count *= v->shape[i];
  return count;
}

static void unravel(const view *v, int64_t position, int64_t *indices) {
  for (size_t i = v->rank; i--; position /= v->shape[i])
    indices[i] = position % v->shape[i];
}

static int64_t cell_at(const view *v, const int64_t *indices) {
  int64_t position = 0;
  for (size_t i = 0; i < v->rank; i++)
    position = position * v->shape[i] + indices[i];
  return v->cells[position];
}

static mica_value *number(author *a, int64_t n) {
  return mica_builder_index(a->builder, (mica_index){.constant = n});
}

static mica_index entry(author *a, int64_t n) {
  return (mica_index){below(a, 3) ? NULL : number(a, n), n};
}

static const mica_type *type_of(const view *v) {
  return mica_value_type(v->value);
}

static const mica_type *strided(author *a, const int64_t *shape, size_t rank, const int64_t *strides, int64_t offset) {
  return mica_type_memref(mica_type_index(a->context), shape, rank,
                          mica_attr_strided(a->context, offset, strides, rank), NULL);
}

// Each of these turns `to`, which comes as a copy of `from`, into another view of it, or leaves it as it is.

static void cut(author *a, const view *from, view *to) {
  mica_index offsets[MOST_RANK], sizes[MOST_RANK], strides[MOST_RANK];
  bool is_dropped[MOST_RANK];
  for (size_t i = 0; i < from->rank; i++) {
    offsets[i] = entry(a, below(a, 2) ? 0 : below(a, from->shape[i]));
    strides[i] = entry(a, below(a, 3) ? 1 : 2);
    const int64_t room = (from->shape[i] - offsets[i].constant - 1) / strides[i].constant + 1;
    sizes[i] = entry(a, to->shape[i] = below(a, 2) ? room : 1 + below(a, room));
    is_dropped[i] = !sizes[i].value && sizes[i].constant == 1 && below(a, 2);
  }
  for (int64_t position = 0, indices[MOST_RANK]; position < count_of(to); position++) {
    unravel(to, position, indices);
    for (size_t i = 0; i < from->rank; i++)
      indices[i] = offsets[i].constant + indices[i] * strides[i].constant;
    to->cells[position] = cell_at(from, indices);
  }
  to->rank = 0;
  for (size_t i = 0; i < from->rank; i++)
    if (!is_dropped[i])
      to->shape[to->rank++] = sizes[i].constant;
  const mica_slice slice = {from->value, NULL, from->rank, offsets, sizes, strides, is_dropped};
  to->value = MICA_BUILD_VALUE(a->builder, "memref.subview", MICA_FIELDS(MICA_FIELD("source", from->value)),
                               MICA_SLICE_LISTS(slice), MICA_RESULTS(mica_slice_type(&slice)));
}

static void transpose(author *a, const view *from, view *to) {
  size_t order[MOST_RANK] = {0};
  int64_t shape[MOST_RANK], old_strides[MOST_RANK], strides[MOST_RANK], offset;
  const mica_attr *results[MOST_RANK];
  for (size_t i = 0; i < from->rank; i++) {
    const int64_t other = below(a, (int64_t)i + 1);
    order[i] = order[other];
    order[other] = i;
  }
  ck_assert(mica_type_get_strides(type_of(from), old_strides, &offset));
  for (size_t i = 0; i < from->rank; i++) {
    to->shape[i] = from->shape[order[i]];
    shape[i] = mica_type_shape(type_of(from))[order[i]];
    strides[i] = old_strides[order[i]];
    results[i] = mica_affine_leaf(a->context, MICA_AFFINE_DIMENSION, (int64_t)order[i]);
  }
  for (int64_t position = 0, indices[MOST_RANK], old[MOST_RANK]; position < count_of(to); position++) {
    unravel(to, position, indices);
    for (size_t i = 0; i < from->rank; i++)
      old[order[i]] = indices[i];
    to->cells[position] = cell_at(from, old);
  }
  to->value = MICA_BUILD_VALUE(
      a->builder, "memref.transpose", MICA_OPERANDS(from->value),
      MICA_RESULTS(strided(a, shape, from->rank, strides, offset)),
      MICA_NAMED_ATTRS({"permutation", mica_attr_affine_map(a->context, from->rank, 0, results, from->rank)}));
}

// The groups in which one dimension and the next stand together.
static const mica_attr *pair_at(author *a, size_t pair, size_t count) {
  mica_range groups[MOST_RANK];
  for (size_t i = 0; i < count; i++)
    groups[i] = (mica_range){i + (i > pair), i == pair ? 2 : 1};
  return mica_attr_groups(a->context, groups, count);
}

static bool is_evenly_spaced(const view *v, size_t pair) {
  int64_t inner = 1;
  for (size_t i = pair + 2; i < v->rank; i++)
    inner *= v->shape[i];
  for (int64_t i = 2; i < v->shape[pair] * v->shape[pair + 1]; i++)
    if (v->cells[i * inner] - v->cells[0] != i * (v->cells[inner] - v->cells[0]))
      return false;
  return true;
}

static void collapse(author *a, const view *from, view *to) {
  if (from->rank < 2)
    return;
  const size_t pair = (size_t)below(a, (int64_t)from->rank - 1);
  const mica_attr *groups = pair_at(a, pair, from->rank - 1);
  const mica_type *type = mica_groups_collapse_type(groups, type_of(from));
  if (!type || !is_evenly_spaced(from, pair))
    return;
  to->rank--;
  for (size_t i = pair; i < to->rank; i++)
    to->shape[i] = from->shape[i + 1] * (i == pair ? from->shape[i] : 1);
  to->value = MICA_BUILD_VALUE(a->builder, "memref.collapse_shape", MICA_OPERANDS(from->value), MICA_RESULTS(type),
                               MICA_NAMED_ATTRS({"reassociation", groups}));
}

static void expand(author *a, const view *from, view *to) {
  if (!from->rank || from->rank == MOST_RANK)
    return;
  const size_t pair = (size_t)below(a, (int64_t)from->rank);
  int64_t inner = 1 + below(a, from->shape[pair]), shape[MOST_RANK];
  mica_index sizes[MOST_RANK];
  while (from->shape[pair] % inner)
    inner--;
  to->rank++;
  for (size_t i = 0; i < to->rank; i++) {
    const size_t old = i - (i > pair);
    to->shape[i] = old != pair ? from->shape[old] : i == pair ? from->shape[old] / inner : inner;
    const bool is_dynamic = mica_type_shape(type_of(from))[old] == MICA_DYNAMIC && i != pair + 1;
    sizes[i] = (mica_index){is_dynamic ? number(a, to->shape[i]) : NULL, to->shape[i]};
    shape[i] = is_dynamic ? MICA_DYNAMIC : to->shape[i];
  }
  const mica_attr *groups = pair_at(a, pair, from->rank);
  to->value = MICA_BUILD_VALUE(a->builder, "memref.expand_shape", MICA_FIELDS(MICA_FIELD("source", from->value)),
                               MICA_INDEX_LISTS({"output_shape", sizes, to->rank}),
                               MICA_RESULTS(mica_groups_expand_type(groups, type_of(from), shape, to->rank)),
                               MICA_NAMED_ATTRS({"reassociation", groups}));
}

static void forget(author *a, const view *from, view *to) {
  static const int64_t unknown[MOST_RANK] = {MICA_DYNAMIC, MICA_DYNAMIC, MICA_DYNAMIC, MICA_DYNAMIC};
  to->value = mica_builder_cast(a->builder, from->value, strided(a, unknown, from->rank, unknown, MICA_DYNAMIC));
}

static void reinterpret(author *a, const view *from, view *to) {
  const int64_t stride = below(a, 7) - 3, offset = 9 + below(a, 6);
  *to = (view){.rank = 1, .shape = {1 + below(a, 4)}};
  for (int64_t i = 0; i < *to->shape; i++)
    to->cells[i] = offset + i * stride;
  const mica_index start = entry(a, offset), size = entry(a, *to->shape), step = entry(a, stride);
  const int64_t unknown = MICA_DYNAMIC;
  to->value = MICA_BUILD_VALUE(a->builder, "memref.reinterpret_cast", MICA_FIELDS(MICA_FIELD("source", from->value)),
                               MICA_INDEX_LISTS({"offsets", &start, 1}, {"sizes", &size, 1}, {"strides", &step, 1}),
                               MICA_RESULTS(strided(a, size.value ? &unknown : to->shape, 1,
                                                    step.value ? &unknown : &stride, start.value ? unknown : offset)));
}

// The program

static void observe(author *a, mica_value *value, int64_t expected) {
  a->sum = MICA_BUILD_VALUE(a->builder, "arith.muli", MICA_OPERANDS(a->sum, number(a, 31)));
  a->sum = MICA_BUILD_VALUE(a->builder, "arith.addi", MICA_OPERANDS(a->sum, value));
  a->expected = a->expected * 31 + (uint64_t)expected;
}

static void touch(author *a, const view *v, int64_t position, bool stores) {
  int64_t indices[MOST_RANK], *cell = &a->memory[v->cells[position]];
  mica_value *operands[2 + MOST_RANK] = {NULL, v->value};
  unravel(v, position, indices);
  for (size_t i = 0; i < v->rank; i++)
    operands[2 + i] = number(a, indices[i]);
  if (stores) {
    operands[0] = number(a, *cell = below(a, 1000));
    MICA_BUILD(a->builder, "memref.store", .operands = operands, .operand_count = 2 + v->rank);
  } else {
    observe(a, MICA_BUILD_VALUE(a->builder, "memref.load", .operands = operands + 1, .operand_count = 1 + v->rank),
            *cell);
  }
}

static void add_view(author *a) {
  static void (*const makers[])(author *, const view *, view *) = {cut,      cut,    transpose, collapse,
                                                                   collapse, expand, forget,    reinterpret};
  const view *from = &a->views[below(a, 2) ? (int64_t)a->view_count - 1 : below(a, (int64_t)a->view_count)];
  view *to = &a->views[a->view_count++];
  *to = *from;
  makers[below(a, MICA_COUNT(makers))](a, from, to);
  ck_assert_msg(to->value != NULL, "%s", take_diagnostics(a->context));
  for (size_t i = 0; i < to->rank; i++)
    observe(a, MICA_BUILD_VALUE(a->builder, "memref.dim", MICA_OPERANDS(to->value, number(a, (int64_t)i))),
            to->shape[i]);
  for (int i = 0; i < 4; i++) {
    const view *v = i % 2 ? to : &a->views[below(a, (int64_t)a->view_count)];
    touch(a, v, below(a, count_of(v)), !below(a, 3));
  }
}

static mica_op *write_program(author *a) {
  mica_op *module = parse(a->context, "func.func @main() -> index {\n"
                                      "  %m = memref.alloc() : memref<2x3x4xindex>\n"
                                      "  %zero = arith.constant 0 : index\n"
                                      "  return %zero : index\n"
                                      "}");
  mica_op *end = find(module, "func.return");
  a->builder = mica_builder_before(end);
  a->sum = mica_op_operand(end, 0);
  a->views[a->view_count++] = (view){mica_op_result(find(module, "memref.alloc"), 0), 3, {2, 3, 4}, {0}};
  for (int64_t i = 0; i < CELLS; i++) {
    a->views->cells[i] = i;
    touch(a, a->views, i, true);
  }
  while (a->view_count < VIEWS)
    add_view(a);
  mica_op_set_operand(end, 0, a->sum);
  ck_assert_msg(mica_op_verify(module), "%.2000s", take_diagnostics(a->context));
  return module;
}

static void check_result(const author *a, mica_op *module, uint64_t seed, const char *stage) {
  mica_machine *machine = mica_machine_create(a->context, NULL);
  mica_datum result = {0};
  mica_machine_call(machine, find(module, "func.func"), NULL, &result);
  ck_assert_msg(result.kind == MICA_DATUM_NUMBER && (uint64_t)mica_int_get(&result.as.number) == a->expected,
                "seed %llu is wrong after %s: %.2000s", (unsigned long long)seed, stage, take_diagnostics(a->context));
  mica_machine_destroy(machine);
}

TEST_IN_CONTEXT(random_views_show_the_same_cells_before_and_after_each_pass) {
  static const char *const passes[] = {"cse", "sccp", "canonicalize", "mem2reg", "O2"};
  for (uint64_t seed = 1; seed <= SEEDS; seed++) {
    author a = {.context = context, .seed = seed};
    mica_op *module = write_program(&a);
    check_result(&a, module, seed, "no pass");
    for (size_t i = 0; i < MICA_COUNT(passes); i++) {
      ck_assert_msg(mica_op_run_passes(module, passes[i]), "%.2000s", take_diagnostics(context));
      check_result(&a, module, seed, passes[i]);
    }
    mica_op_erase(module);
  }
}

static uint32_t cell_set(const view *v) {
  uint32_t set = 0;
  for (int64_t i = 0; i < count_of(v); i++)
    set |= 1U << v->cells[i];
  return set;
}

TEST_IN_CONTEXT(random_views_that_are_said_not_to_alias_share_no_cell) {
  size_t apart = 0;
  for (uint64_t seed = 1; seed <= SEEDS; seed++) {
    author a = {.context = context, .seed = seed};
    mica_op *module = write_program(&a);
    for (const view *left = a.views; left < a.views + VIEWS; left++)
      for (const view *right = a.views; right < left; right++)
        if (mica_value_alias(left->value, right->value) == MICA_NO_ALIAS) {
          ck_assert_msg(!(cell_set(left) & cell_set(right)), "seed %llu", (unsigned long long)seed);
          apart++;
        }
    mica_op_erase(module);
  }
  ck_assert_uint_gt(apart, SEEDS);
}
