// `vector.extract` and `vector.insert`, which select a part by its position in the leading dimensions.
#include "movement.h"

#include <mica/rewrite.h>

static bool is_valid_entry(const mica_type *whole, size_t dimension, int64_t entry) {
  return entry >= POISON_INDEX && entry < mica_type_shape(whole)[dimension];
}

// Rules

static bool verify_position(const mica_op *op, const mica_type *whole, const mica_type **part) {
  size_t count;
  const mica_index *position = mica_op_indices(op, "dynamic_position", &count);
  if (count > vector_rank(whole))
    return MICA_OP_ERROR(op, "has a position with {} entries, which is more than the rank of {}", count, whole);
  for (size_t i = 0; i < count; i++)
    if (!position[i].value && !is_valid_entry(whole, i, position[i].constant))
      return MICA_OP_ERROR(op, "has the index {} in dimension {}, which is outside {}", position[i].constant, i, whole);
  *part = vector_part_type(whole, count);
  return true;
}

// As in MLIR, an extraction may give a scalar as a vector with one element, and the reverse.
static bool is_lone_element(const mica_type *vector, const mica_type *scalar) {
  return vector_rank(vector) == 1 && vector_is_unit_dimension(vector, 0) && mica_type_element(vector) == scalar;
}

static bool verify_extract(const mica_op *op) {
  const mica_type *result = mica_op_field_type(op, "result"), *part = NULL;
  return verify_position(op, mica_op_field_type(op, "source"), &part) &&
         (result == part || is_lone_element(result, part) || is_lone_element(part, result) ||
          MICA_OP_ERROR(op, "gives {} at this position, not {}", part, result));
}

static bool verify_insert(const mica_op *op) {
  const mica_type *stored = mica_op_field_type(op, "value"), *part = NULL;
  return verify_position(op, mica_op_field_type(op, "dest"), &part) &&
         (stored == part || MICA_OP_ERROR(op, "takes {} at this position, not {}", part, stored));
}

static bool infer_extract(mica_relation *relation) {
  const mica_type *source = vector_in_relation(relation, "source");
  const size_t entries = mica_elements_count(mica_relation_attr(relation, "static_position"));
  return source && mica_relation_add_result(relation, "result", vector_part_type(source, entries));
}

// Movement

// Finds where the part starts. An entry that is poison or out of bounds makes the whole result poison.
static bool find_start(movement *move, window whole, int64_t **start) {
  mica_range values;
  mica_op_field_range(move->op, "dynamic_position", &values);
  size_t count;
  const mica_index *position = mica_op_indices(move->op, "dynamic_position", &count);
  *start = MICA_SCRATCH(mica_op_context(move->op), int64_t, whole.rank);
  bool is_known = true;
  for (size_t i = 0; i < count; i++) {
    int64_t entry = position[i].value ? 0 : position[i].constant;
    if (position[i].value && move->operands) {
      const mica_datum *given = &move->operands[values.start++];
      entry = given->kind == MICA_DATUM_NUMBER ? mica_int_get(&given->as.number) : POISON_INDEX;
    }
    if (entry < 0 || entry >= whole.sizes[i]) {
      move->origin.operand = MICA_VECTOR_POISON;
      return true;
    }
    is_known &= !position[i].value || move->operands;
    (*start)[i] = entry;
  }
  return is_known;
}

static bool describe_extract(movement *move) {
  const window source = movement_operand(move, "source");
  int64_t *start;
  const bool is_known = find_start(move, source, &start);
  move->origin.elements.offset = window_index(source, start);
  return is_known;
}

static bool describe_insert(movement *move) {
  int64_t *start;
  if (!find_start(move, move->origin.elements, &start))
    return false;
  if (move->origin.operand != MICA_VECTOR_POISON)
    movement_patch(move, start);
  return true;
}

// Folds

// Turns the values of a position that are valid constants into constant entries.
static bool fold_position(const mica_op *op, mica_fold *fold, const mica_type *whole) {
  if (!mica_op_field_count(op, "dynamic_position"))
    return false;
  mica_context *context = mica_op_context(op);
  size_t count, seen = 0, kept = 0;
  int64_t *entries = vector_numbers(context, mica_op_attr(op, "static_position"), &count), constant;
  mica_value **values = mica_op_field_values(op, "dynamic_position", NULL);
  for (size_t i = 0; i < count; i++) {
    if (entries[i] != MICA_DYNAMIC)
      continue;
    if (mica_attr_get_int(mica_fold_field_constant(fold, "dynamic_position", seen), &constant) &&
        is_valid_entry(whole, i, constant))
      entries[i] = constant;
    else
      values[kept++] = values[seen];
    seen++;
  }
  return kept < seen && mica_fold_set_field(fold, "dynamic_position", values, kept) &&
         mica_fold_set_attr(fold, "static_position", mica_attr_int_array(mica_type_int(context, 64), entries, count));
}

// The insertion that gives a field of `op`, if its position is the same as the op's.
static const mica_op *insertion_at_same_position(const mica_op *op, const char *field) {
  const mica_op *insertion = mica_value_op(mica_op_field(op, field));
  if (!mica_op_is(insertion, "vector.insert") ||
      mica_op_attr(insertion, "static_position") != mica_op_attr(op, "static_position"))
    return NULL;
  for (size_t i = 0; i < mica_op_field_count(op, "dynamic_position"); i++)
    if (mica_op_field_at(op, "dynamic_position", i) != mica_op_field_at(insertion, "dynamic_position", i))
      return NULL;
  return insertion;
}

static bool fold_extract(const mica_op *op, mica_fold *fold) {
  const mica_op *insertion = insertion_at_same_position(op, "source");
  if (insertion && mica_op_field_type(insertion, "value") == mica_op_field_type(op, "result"))
    return mica_fold_to_value(fold, mica_op_field(insertion, "value"));
  return fold_position(op, fold, mica_op_field_type(op, "source")) || movement_fold(op, fold);
}

static bool fold_insert(const mica_op *op, mica_fold *fold) {
  const mica_op *overwritten = insertion_at_same_position(op, "dest");
  return fold_position(op, fold, mica_op_field_type(op, "dest")) || movement_fold(op, fold) ||
         (overwritten && mica_fold_set_field(fold, "dest", (mica_value *[]){mica_op_field(overwritten, "dest")}, 1));
}

// Patterns

static bool is_overwritten_next(const mica_value *vector) {
  return mica_value_has_one_use(vector) && mica_op_is(mica_use_op(mica_value_first_use(vector)), "vector.insert");
}

// The number of the element that an op inserts as a scalar, or -1 if it does anything else.
static int64_t inserted_index(const mica_op *op) {
  movement move = {op, .vscale = 1};
  return mica_op_is(op, "vector.insert") && !is_vector_type(mica_op_field_type(op, "value")) &&
                 movement_describe(&move) && move.patch_start
             ? window_index(move.origin.elements, move.patch_start)
             : -1;
}

// Insertions of scalars, each used only by the next, that fill a vector are a `vector.from_elements`.
static bool gather_insertions(mica_op *op, mica_rewriter *rewriter) {
  const mica_type *type = mica_op_field_type(op, "result");
  if (vector_scalable_count(type) || is_overwritten_next(mica_op_result(op, 0)))
    return false;
  MICA_VECTOR(const mica_op *) *chain = mica_vector_create(mica_context_scratch(mica_op_context(op)));
  for (const mica_op *link = op; inserted_index(link) >= 0;) {
    MICA_VECTOR_PUSH(chain, link);
    mica_value *earlier = mica_op_field(link, "dest");
    if (!mica_value_has_one_use(earlier) || (link = mica_value_op(earlier)) == op || !link)
      break;
  }
  const size_t count = (size_t)mica_type_element_count(type);
  if (chain->count < count)
    return mica_rewriter_decline(rewriter, "too few scalars are inserted to fill the vector");
  mica_value **elements = MICA_SCRATCH(mica_op_context(op), mica_value *, count);
  for (size_t i = chain->count; i-- > 0;)
    elements[inserted_index(chain->items[i])] = mica_op_field(chain->items[i], "value");
  for (size_t i = 0; i < count; i++)
    if (!elements[i])
      return mica_rewriter_decline(rewriter, "an element is never inserted");
  return mica_op_replace_by(op, MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), "vector.from_elements",
                                                 .operands = elements, .operand_count = count, MICA_RESULTS(type)));
}

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("gather-vector-insertions", "vector.insert"), .rewrite = gather_insertions},
    {0},
};

#define OUT_OF_BOUNDS "The result is poison if an index is out of bounds. Of such constants, only -1 is allowed."

static const mica_op_def ops[] = {
    {MICA_OP("vector.extract", "The element or the smaller vector at a position."), .description = OUT_OF_BOUNDS,
     .operands = "source: vector, dynamic_position[static_position]: index", .results = "result: any",
     .format = "$source `[` $dynamic_position `]` attr-dict `:` type($result) `from` type($source)",
     .verify = verify_extract, .infer_results = infer_extract, MOVES(describe_extract, fold_extract)},
    {MICA_OP("vector.insert", "A vector with another element or smaller vector at a position."),
     .description = OUT_OF_BOUNDS, .operands = "value: any, dest: V, dynamic_position[static_position]: index",
     .results = "result: V", .where = "V: vector",
     .format = "$value `,` $dest ` ` `[` $dynamic_position `]` attr-dict `:` type($value) `into` type($dest)",
     .verify = verify_insert, MOVES(describe_insert, fold_insert)},
    {0},
};

const mica_dialect_def vector_position_part = {MICA_DIALECT_PART, .ops = ops, .patterns = patterns};
