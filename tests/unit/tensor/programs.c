// Seeded chains of tensor ops, which must compute the same after each pass. Every size is right, but each is at random
// a constant entry, a constant value or a value that no pass can know, and each type hides some.
#include "fixture.h"

#include <mica/pass.h>
#include <mica/run.h>

enum { PROGRAMS = 200, STEPS = 10, MOST_RANK = 4, MOST_ELEMENTS = 64 };

typedef struct tensor {
  mica_value *value;
  size_t rank;
  int64_t shape[MOST_RANK];
} tensor;

typedef struct program {
  uint64_t seed;
  mica_builder *builder;
  mica_value *zero; // The function's argument.
} program;

static int64_t below(program *p, int64_t bound) {
  return (int64_t)random_below(&p->seed, (uint64_t)bound);
}

static mica_value *number(program *p, int64_t value) {
  mica_value *constant = mica_builder_index(p->builder, (mica_index){.constant = value});
  return below(p, 2) ? constant : MICA_BUILD_VALUE(p->builder, "arith.addi", MICA_OPERANDS(p->zero, constant));
}

static mica_index entry(program *p, int64_t value) {
  return below(p, 2) ? (mica_index){.constant = value} : (mica_index){number(p, value), MICA_DYNAMIC};
}

static const mica_type *type_with(const program *p, const int64_t *shape, size_t rank) {
  return mica_type_tensor(mica_value_type(p->zero), shape, rank, NULL);
}

static const mica_type *vague_type(program *p, const tensor *t) {
  int64_t shape[MOST_RANK];
  for (size_t i = 0; i < t->rank; i++)
    shape[i] = below(p, 2) ? t->shape[i] : MICA_DYNAMIC;
  return type_with(p, shape, t->rank);
}

static void recast(program *p, tensor *t) {
  t->value = mica_builder_cast(p->builder, t->value, vague_type(p, t));
}

// Gives the op of a value a body that yields `filling`, or else a number that tells its indices.
static void add_body(program *p, const tensor *t, mica_value *filling) {
  mica_op *op = mica_value_op(t->value);
  const mica_type *index = mica_value_type(p->zero), *types[] = {index, index, index, index};
  mica_builder *builder = mica_builder_before(op);
  const mica_block *body = mica_builder_add_block(builder, mica_op_region(op, 0), types, t->rank);
  mica_value *sum = filling ? filling : mica_builder_index(builder, (mica_index){.constant = below(p, 100)});
  for (size_t i = 0; !filling && i < t->rank; i++) {
    sum = MICA_BUILD_VALUE(builder, "arith.muli",
                           MICA_OPERANDS(sum, mica_builder_index(builder, (mica_index){.constant = 8})));
    sum = MICA_BUILD_VALUE(builder, "arith.addi", MICA_OPERANDS(sum, mica_block_argument(body, i)));
  }
  MICA_BUILD(builder, "tensor.yield", MICA_OPERANDS(sum));
}

static void generate(program *p, tensor *t) {
  const mica_type *type = vague_type(p, t);
  mica_value *sizes[MOST_RANK];
  size_t count = 0;
  for (size_t i = 0; i < t->rank; i++)
    if (mica_type_shape(type)[i] == MICA_DYNAMIC)
      sizes[count++] = number(p, t->shape[i]);
  t->value = MICA_BUILD_VALUE(p->builder, "tensor.generate", MICA_FIELDS({"sizes", sizes, count}), MICA_RESULTS(type));
  add_body(p, t, NULL);
}

// Slices

static mica_slice choose_slice(program *p, const tensor *whole, tensor *part) {
  mica_index *lists = MICA_SCRATCH(mica_builder_context(p->builder), mica_index, 3 * MOST_RANK);
  mica_slice slice = {whole->value,
                      NULL,
                      whole->rank,
                      lists,
                      lists + MOST_RANK,
                      lists + 2 * MOST_RANK,
                      MICA_SCRATCH(mica_builder_context(p->builder), bool, MOST_RANK)};
  part->rank = 0;
  for (size_t i = 0; i < whole->rank; i++) {
    const int64_t offset = below(p, 2) * below(p, whole->shape[i]), stride = 1 + !below(p, 4);
    const int64_t room = (whole->shape[i] - offset + stride - 1) / stride,
                  size = below(p, 2) ? room : 1 + below(p, room);
    slice.offsets[i] = entry(p, offset);
    slice.strides[i] = entry(p, stride);
    slice.is_dropped[i] = size == 1 && below(p, 2);
    slice.sizes[i] = slice.is_dropped[i] ? (mica_index){.constant = 1} : entry(p, size);
    if (!slice.is_dropped[i])
      part->shape[part->rank++] = size;
  }
  return slice;
}

static mica_value *extract(const program *p, const mica_slice *slice) {
  return MICA_BUILD_VALUE(p->builder, "tensor.extract_slice", MICA_FIELDS(MICA_FIELD("source", slice->whole)),
                          MICA_SLICE_LISTS(*slice), MICA_RESULTS(mica_slice_type(slice)));
}

static void take_slice(program *p, tensor *t) {
  const tensor whole = *t;
  const mica_slice slice = choose_slice(p, &whole, t);
  t->value = extract(p, &slice);
}

static mica_value *insert(const program *p, const char *name, const mica_slice *slice, mica_value *dest) {
  const mica_op *op =
      MICA_BUILD(p->builder, name, MICA_FIELDS(MICA_FIELD("source", slice->part), MICA_FIELD("dest", dest)),
                 MICA_SLICE_LISTS(*slice));
  return mica_op_result_count(op) ? mica_op_result(op, 0) : NULL;
}

static mica_value *insert_in_parallel(program *p, const mica_slice *slice) {
  const mica_type *types[] = {mica_value_type(p->zero), mica_value_type(slice->whole)};
  const mica_index turns = entry(p, 1);
  mica_op *loop =
      MICA_BUILD(p->builder, "scf.forall", MICA_FIELDS(MICA_FIELD("initial", slice->whole)), MICA_RESULTS(types[1]),
                 MICA_INDEX_LISTS(MICA_INDICES("lower", {0}), MICA_INDICES("upper", turns),
                                  MICA_INDICES("step", {.constant = 1})));
  const mica_block *body = mica_builder_add_block(p->builder, mica_op_region(loop, 0), types, 2);
  mica_builder_add_block(p->builder, mica_op_region(MICA_BUILD(p->builder, "scf.forall.in_parallel"), 0), NULL, 0);
  insert(p, "tensor.parallel_insert_slice", slice, mica_block_argument(body, 1));
  mica_builder_set_after(p->builder, loop);
  return mica_op_result(loop, 0);
}

// Puts in a new part, or the one that is there already, and perhaps does so twice or reads it back.
static void put_slice(program *p, tensor *t) {
  tensor part;
  mica_slice slice = choose_slice(p, t, &part);
  for (int64_t times = 1 + below(p, 2); times-- > 0;) {
    generate(p, &part);
    slice.part = below(p, 4) ? mica_builder_cast(p->builder, part.value, mica_slice_type(&slice)) : extract(p, &slice);
    slice.whole = t->value =
        below(p, 3) ? insert(p, "tensor.insert_slice", &slice, t->value) : insert_in_parallel(p, &slice);
  }
  if (!below(p, 4)) {
    *t = part;
    t->value = extract(p, &slice);
  }
}

// Regroupings

// The groups in which only `dimension` of a collapsed shape stands for two.
static const mica_attr *pair_at(const program *p, size_t dimension, size_t rank) {
  mica_range groups[MOST_RANK];
  for (size_t i = 0; i < rank; i++)
    groups[i] = (mica_range){i + (i > dimension), 1 + (i == dimension)};
  return mica_attr_groups(mica_builder_context(p->builder), groups, rank);
}

static void collapse(program *p, tensor *t) {
  if (t->rank < 2)
    return;
  const size_t first = (size_t)below(p, (int64_t)--t->rank);
  const mica_attr *groups = pair_at(p, first, t->rank);
  t->shape[first] *= t->shape[first + 1];
  memmove(t->shape + first + 1, t->shape + first + 2, (t->rank - first - 1) * sizeof *t->shape);
  t->value = MICA_BUILD_VALUE(p->builder, "tensor.collapse_shape", MICA_OPERANDS(t->value),
                              MICA_NAMED_ATTRS({"reassociation", groups}),
                              MICA_RESULTS(mica_groups_collapse_type(groups, mica_value_type(t->value))));
}

static void expand(program *p, tensor *t) {
  if (!t->rank || t->rank == MOST_RANK)
    return;
  const size_t first = (size_t)below(p, (int64_t)t->rank);
  const mica_attr *groups = pair_at(p, first, t->rank);
  int64_t factor = 1 + below(p, t->shape[first]);
  while (t->shape[first] % factor)
    factor--;
  memmove(t->shape + first + 1, t->shape + first, (t->rank++ - first) * sizeof *t->shape);
  t->shape[first] = factor;
  t->shape[first + 1] /= factor;
  const mica_type *type = vague_type(p, t);
  mica_index sizes[MOST_RANK];
  for (size_t i = 0; i < t->rank; i++)
    sizes[i] = (mica_index){mica_type_shape(type)[i] == MICA_DYNAMIC ? number(p, t->shape[i]) : NULL, t->shape[i]};
  mica_value *source = mica_builder_cast(p->builder, t->value, mica_groups_collapse_type(groups, type));
  t->value = MICA_BUILD_VALUE(p->builder, "tensor.expand_shape", MICA_FIELDS(MICA_FIELD("source", source)),
                              MICA_INDEX_LISTS({"output_shape", sizes, t->rank}),
                              MICA_NAMED_ATTRS({"reassociation", groups}), MICA_RESULTS(type));
}

// Growing, and elements

static void pad(program *p, tensor *t) {
  mica_index ends[2][MOST_RANK];
  for (size_t i = 0; i < t->rank; i++)
    for (size_t end = 0; end < 2; end++) {
      const int64_t added = !below(p, 3);
      ends[end][i] = entry(p, added);
      t->shape[i] += added;
    }
  t->value = MICA_BUILD_VALUE(p->builder, "tensor.pad", MICA_FIELDS(MICA_FIELD("source", t->value)),
                              MICA_INDEX_LISTS({"low", ends[0], t->rank}, {"high", ends[1], t->rank}),
                              MICA_RESULTS(type_with(p, t->shape, t->rank)));
  add_body(p, t, below(p, 4) ? p->zero : NULL);
}

static void concatenate(program *p, tensor *t) {
  if (!t->rank)
    return;
  const int64_t along = below(p, (int64_t)t->rank);
  tensor other = *t;
  generate(p, &other);
  t->shape[along] *= 2;
  t->value = MICA_BUILD_VALUE(
      p->builder, "tensor.concat", MICA_OPERANDS(t->value, other.value), MICA_RESULTS(vague_type(p, t)),
      MICA_NAMED_ATTRS({"dim", mica_attr_int(mica_type_int(mica_builder_context(p->builder), 64), along)}));
}

// Overwrites an element with a size or another element.
static void move_element(program *p, tensor *t) {
  mica_value *from[MOST_RANK], *to[MOST_RANK];
  for (size_t i = 0; i < t->rank; i++) {
    from[i] = number(p, below(p, t->shape[i]));
    to[i] = number(p, below(p, t->shape[i]));
  }
  mica_value *element =
      t->rank && below(p, 2)
          ? MICA_BUILD_VALUE(p->builder, "tensor.dim", MICA_OPERANDS(t->value, number(p, below(p, (int64_t)t->rank))))
          : MICA_BUILD_VALUE(p->builder, "tensor.extract",
                             MICA_FIELDS(MICA_FIELD("tensor", t->value), {"indices", from, t->rank}));
  t->value = MICA_BUILD_VALUE(
      p->builder, "tensor.insert",
      MICA_FIELDS(MICA_FIELD("scalar", element), MICA_FIELD("tensor", t->value), {"indices", to, t->rank}));
}

// Programs

static int64_t element_count(const tensor *t) {
  int64_t count = 1;
  for (size_t i = 0; i < t->rank; i++)
    count *= t->shape[i];
  return count;
}

static mica_op *make_program(mica_context *context, uint64_t seed) {
  static void (*const steps[])(program * p, tensor * t) = {
      take_slice, recast, recast, put_slice, collapse, collapse, expand, expand, move_element, pad, concatenate};
  mica_op *module =
      parse_unverified(context, "func.func @f(%zero: index) -> (tensor<*xindex>, tensor<*xindex>) { return }");
  mica_op *exit = find(module, "func.return");
  program p = {.seed = seed, .builder = mica_builder_before(exit), .zero = mica_block_argument(mica_op_block(exit), 0)};
  tensor t = {.rank = 2, .shape = {2 + below(&p, 3), 1 + below(&p, 6)}}, kept;
  generate(&p, &t);
  for (int64_t i = 0, kept_step = below(&p, STEPS); i < STEPS; i++) {
    kept = i == 0 || i == kept_step ? t : kept;
    steps[element_count(&t) > MOST_ELEMENTS ? 0 : below(&p, MICA_COUNT(steps))](&p, &t);
  }
  const mica_type *unranked = mica_type_results(mica_op_function_type(mica_op_parent(exit)))[0];
  mica_value *results[] = {mica_builder_cast(p.builder, t.value, unranked),
                           mica_builder_cast(p.builder, kept.value, unranked)};
  mica_op_splice_operands(exit, 0, 0, results, 2);
  ck_assert_msg(mica_op_verify(module), "%s", take_diagnostics(context));
  return module;
}

static const char *results_of(mica_context *context, mica_op *module) {
  mica_machine *machine = mica_machine_create(context, NULL);
  mica_datum zero = {.kind = MICA_DATUM_NUMBER}, results[2];
  mica_int_set(&zero.as.number, 64, 0);
  ck_assert_msg(mica_machine_call(machine, find(module, "func.func"), &zero, results) == MICA_RUN_FINISHED, "%.1000s",
                take_diagnostics(context));
  mica_buffer *text = mica_buffer_create(mica_context_scratch(context));
  for (size_t i = 0; i < MICA_COUNT(results); i++)
    mica_datum_print(&results[i], mica_write_buffer, text);
  mica_machine_destroy(machine);
  return mica_buffer_text(text).data;
}

static void check_programs(mica_context *context, const char *passes) {
  for (uint64_t seed = 1; seed <= PROGRAMS; seed++) {
    mica_op *module = make_program(context, seed);
    const char *before = results_of(context, module);
    ck_assert_msg(!strstr(before, "poison"), "seed %d gives poison", (int)seed);
    ck_assert_msg(mica_op_run_passes(module, passes), "seed %d: %.1000s", (int)seed, take_diagnostics(context));
    ck_assert_msg(!strcmp(before, results_of(context, module)), "seed %d gives something else", (int)seed);
    mica_op_erase(module);
  }
}

TEST_WITH_OPTION(folds_and_patterns_keep_the_meaning_of_tensors, MICA_OPTION_CHECK_HANDLES, 1) {
  check_programs(context, "canonicalize");
}

TEST_IN_CONTEXT(other_passes_keep_the_meaning_of_tensors) {
  check_programs(context,
                 "sccp, cse, loop-invariant-code-motion, int-range-optimizations, remove-dead-values, canonicalize");
}

TEST_IN_CONTEXT(lowered_foralls_build_the_same_tensors) {
  check_programs(context, "convert-scf-to-cf");
}

TEST_IN_CONTEXT(the_tables_have_no_mistakes) {
  static const char *const names[] = {"tensor", "bufferization", "scf"};
  for (size_t i = 0; i < MICA_COUNT(names); i++)
    ck_assert_msg(mica_dialect_check(mica_dialect_find(context, names[i])), "%s", take_diagnostics(context));
}
