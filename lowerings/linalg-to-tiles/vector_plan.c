// Chooses the shape of the vectors for a structured op, and checks that they would compute what it does.
#include "vector_plan.h"

#include <mica/vector.h>

#define DECLINE(s, ...) MICA_REMARK_AT((s)->op, MICA_REMARK_MISSED, "is not vectorized, since " __VA_ARGS__)

// Shapes

static vector_shape new_shape(const space *s) {
  mica_context *context = mica_op_context(s->op);
  return (vector_shape){0, MICA_SCRATCH(context, size_t, s->loop_count), MICA_SCRATCH(context, int64_t, s->loop_count)};
}

static void add_dimension(vector_shape *shape, size_t loop, int64_t size) {
  shape->loops[shape->rank] = loop;
  shape->sizes[shape->rank++] = size;
}

// The independent loops come in the order of the first init's dimensions, so that its rows are the vector's.
static vector_shape choose_shape(const space *s, const int64_t *sizes) {
  const size_t init = s->structure->input_count;
  bool *is_taken = MICA_SCRATCH(mica_op_context(s->op), bool, s->loop_count);
  vector_shape shape = new_shape(s);
  for (size_t place = 0, dimension = 0; place < s->loop_count; place++) {
    size_t loop = place;
    while (s->loops[place].kind == LOOP_INDEPENDENT && !(space_find_loop(s, init, dimension++, &loop) &&
                                                         s->loops[loop].kind == LOOP_INDEPENDENT && !is_taken[loop]))
      continue;
    is_taken[loop] = true;
    if (s->loops[loop].size != 1)
      add_dimension(&shape, loop, sizes[loop]);
  }
  return shape;
}

vector_shape shape_in_operand(const space *s, const vector_shape *whole, size_t operand) {
  vector_shape shape = new_shape(s);
  for (size_t i = 0; i < whole->rank; i++)
    if (space_uses(s, operand, whole->loops[i]))
      add_dimension(&shape, whole->loops[i], whole->sizes[i]);
  return shape;
}

bool is_full(const space *s, const vector_shape *shape, size_t dimension) {
  return s->loops[shape->loops[dimension]].size == shape->sizes[dimension];
}

// A greater bound on a dynamic size, such as that of an integer type, says little of how long the loop is.
enum { LOOSEST_BOUND = 1024 };

int64_t *usual_vector_sizes(const space *s) {
  int64_t *sizes = MICA_SCRATCH(mica_op_context(s->op), int64_t, s->loop_count);
  for (size_t loop = 0; loop < s->loop_count; loop++)
    if ((sizes[loop] = space_bound(s, loop)) <= 0 ||
        (s->loops[loop].size == MICA_DYNAMIC && sizes[loop] > LOOSEST_BOUND))
      return NULL;
  // LLVM takes apart a row whose length is no power of two, so masking some elements off is cheaper.
  const vector_shape shape = choose_shape(s, sizes);
  int64_t *row = shape.rank && space_is_speculatable(s) ? &sizes[shape.loops[shape.rank - 1]] : NULL;
  while (row && *row < INT32_MAX && *row & (*row - 1))
    *row += *row & -*row;
  return sizes;
}

// Whether it is allowed

static bool are_numbers(mica_value *const *values, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!mica_type_width(mica_value_type(values[i])))
      return false;
  return true;
}

static bool works_on_vectors(const mica_op *op) {
  return mica_op_has_trait(op, MICA_TRAIT_CONSTANT) || mica_op_is(op, "linalg.index") ||
         (mica_op_has_trait(op, MICA_TRAIT_ELEMENTWISE) && !mica_op_region_count(op) &&
          are_numbers(mica_op_operands(op), mica_op_operand_count(op)) &&
          are_numbers(mica_op_results(op), mica_op_result_count(op)));
}

bool may_vectorize_body(const space *s) {
  if (!s->structure || s->hazard)
    return DECLINE(s, "{}", s->hazard ? s->hazard : "it is not structured");
  for (size_t i = 0; i < s->operand_count; i++) {
    // A buffer gives other numbers more room than a vector does.
    const mica_type *element = mica_value_type(mica_block_argument(s->structure->body, i));
    const uint32_t width = mica_type_width(element);
    if (width < 8 || width & (width - 1))
      return DECLINE(s, "its elements of type {} do not fill 1, 2, 4 or more bytes", element);
    if (!has_zero(element))
      return DECLINE(s, "its elements of type {} are not signless", element);
  }
  MICA_EACH_OP (op, s->structure->body)
    if (mica_op_next(op) && !works_on_vectors(op))
      return DECLINE(s, "the '{}' in its body does not work on vectors", mica_op_name(op));
  return true;
}

const mica_attr *permutation_map(const space *s, const vector_shape *shape, size_t operand) {
  mica_context *context = mica_op_context(s->op);
  const mica_attr **results = MICA_SCRATCH(context, const mica_attr *, shape->rank);
  bool *is_taken = MICA_SCRATCH(context, bool, space_rank(s, operand));
  for (size_t i = 0; i < shape->rank; i++) {
    for (size_t dimension = 0; dimension < space_rank(s, operand); dimension++) {
      const int64_t stride = space_stride(s, operand, dimension, shape->loops[i]);
      if (stride && (stride != 1 || results[i] || is_taken[dimension] ||
                     (space_is_init(s, operand) && !space_find_loop(s, operand, dimension, &(size_t){0}))))
        return NULL;
      is_taken[dimension] |= stride != 0;
      results[i] = stride ? mica_affine_leaf(context, MICA_AFFINE_DIMENSION, (int64_t)dimension) : results[i];
    }
    results[i] = results[i] ? results[i] : mica_affine_leaf(context, MICA_AFFINE_CONSTANT, 0);
  }
  return mica_attr_affine_map(context, space_rank(s, operand), 0, results, shape->rank);
}

const mica_attr *kind_of_combiner(const mica_op *combiner) {
  static const struct {
    const char *op;
    mica_vector_kind kind;
  } kinds[] = {
      {"arith.addi", MICA_COMBINE_ADD},          {"arith.addf", MICA_COMBINE_ADD},
      {"arith.muli", MICA_COMBINE_MUL},          {"arith.mulf", MICA_COMBINE_MUL},
      {"arith.minui", MICA_COMBINE_MINUI},       {"arith.maxui", MICA_COMBINE_MAXUI},
      {"arith.minsi", MICA_COMBINE_MINSI},       {"arith.maxsi", MICA_COMBINE_MAXSI},
      {"arith.minnumf", MICA_COMBINE_MINNUMF},   {"arith.maxnumf", MICA_COMBINE_MAXNUMF},
      {"arith.minimumf", MICA_COMBINE_MINIMUMF}, {"arith.maximumf", MICA_COMBINE_MAXIMUMF},
      {"arith.andi", MICA_COMBINE_AND},          {"arith.ori", MICA_COMBINE_OR},
      {"arith.xori", MICA_COMBINE_XOR},
  };
  for (size_t i = 0; i < MICA_COUNT(kinds); i++)
    if (mica_op_is(combiner, kinds[i].op))
      return mica_attr_enum(mica_op_context(combiner), "vector.kind", kinds[i].kind);
  return NULL;
}

bool is_reduced(const space *s, const vector_shape *shape, size_t operand) {
  return space_is_init(s, operand) && shape_in_operand(s, shape, operand).rank < shape->rank;
}

static bool suits(const space *s, const vector_shape *shape) {
  for (size_t i = 0; i < shape->rank; i++) {
    const int64_t bound = space_bound(s, shape->loops[i]);
    if (bound == MICA_DYNAMIC || bound > shape->sizes[i] || shape->sizes[i] <= 0)
      return DECLINE(s, "loop {} may be longer than {}", shape->loops[i], shape->sizes[i]);
    if (!is_full(s, shape, i) && !space_is_speculatable(s))
      return DECLINE(s, "its body may fail on the elements that are masked off");
    if (s->may_read_own_writes && s->loops[shape->loops[i]].kind != LOOP_INDEPENDENT)
      return DECLINE(s, MAY_READ_OWN_WRITES);
  }
  for (size_t i = 0; i < s->operand_count; i++) {
    if (!permutation_map(s, shape, i))
      return DECLINE(s, "the loops do not each run through one dimension of operand {}, element by element", i);
    if (is_reduced(s, shape, i) && !kind_of_combiner(space_combiner(s, i)))
      return DECLINE(s, "operand {} is not reduced by one op that `vector` knows", i);
  }
  return true;
}

bool plan_vectors(const space *s, const int64_t *sizes, vector_shape *shape) {
  if (!may_vectorize_body(s))
    return false;
  if (!sizes && !(sizes = usual_vector_sizes(s)))
    return DECLINE(s, "one of its loops has no constant bound");
  *shape = choose_shape(s, sizes);
  return suits(s, shape);
}
