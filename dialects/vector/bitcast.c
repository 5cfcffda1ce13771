// `vector.bitcast`. The bits of a vector are those of its elements in order, each from its lowest bit on.
#include "evaluate.h"

// Folding takes time in the number of bits.
enum { MOST_FOLDED_BITS = 1 << 16 };

static uint32_t width_of(const mica_op *op, const char *field) {
  return mica_value_width(mica_op_field(op, field));
}

// That of a type variable is not known yet, and that of a pointer is the target's.
static bool has_open_width(const mica_type *type) {
  const mica_type_kind kind = mica_type_kind_of(mica_type_element(type));
  return kind == MICA_TYPE_VARIABLE || kind == MICA_TYPE_DIALECT;
}

// Whether both widths are known, so that elements can be cut up.
static bool has_known_bits(const mica_op *op) {
  return width_of(op, "source") && width_of(op, "result");
}

static bool verify_bitcast(const mica_op *op) {
  const mica_type *source = mica_op_field_type(op, "source"), *result = mica_op_field_type(op, "result");
  const size_t rank = vector_rank(source);
  bool agrees = rank == vector_rank(result) && vector_scalable_count(source) == vector_scalable_count(result);
  for (size_t i = 0; agrees && i + 1 < rank; i++)
    agrees = vector_same_dimension(source, i, result, i);
  if (!agrees)
    return MICA_OP_ERROR(op, "may change only the last size, but casts {} to {}", source, result);
  if (has_open_width(source) || has_open_width(result))
    return true;
  const uint64_t before = (rank ? (uint64_t)mica_type_shape(source)[rank - 1] : 1) * width_of(op, "source");
  const uint64_t after = (rank ? (uint64_t)mica_type_shape(result)[rank - 1] : 1) * width_of(op, "result");
  return before == after || MICA_OP_ERROR(op, "casts {} bits in the last dimension to {}", before, after);
}

// Reads the elements of a source, and cuts them into those of the result.
typedef struct recutter {
  uint32_t source_width, result_width;
  const mica_type *element; // Of the result.
  // Returns NULL for poison.
  const mica_number *(*read)(struct recutter *cut, uint64_t index);
  const void *source;
  mica_number last_read;
  uint64_t *words; // Room for one element of the result.
} recutter;

static recutter recutter_create(const mica_op *op, const mica_number *(*read)(recutter *, uint64_t),
                                const void *source) {
  const uint32_t width = width_of(op, "result");
  return (recutter){width_of(op, "source"),
                    width,
                    mica_type_element(mica_op_field_type(op, "result")),
                    read,
                    source,
                    .words = MICA_SCRATCH(mica_op_context(op), uint64_t, width / 64 + 1)};
}

// Returns false if any bit of the element is poison.
static bool recut(recutter *cut, uint64_t index, mica_number *result) {
  const mica_number *piece = NULL;
  for (uint64_t i = 0, bit = index * cut->result_width; i < cut->result_width; i++, bit++) {
    const uint64_t within = bit % cut->source_width;
    if ((!piece || !within) && !(piece = cut->read(cut, bit / cut->source_width)))
      return false;
    const uint64_t value = mica_number_words(piece)[within / 64] >> within % 64 & 1;
    cut->words[i / 64] = (i % 64 ? cut->words[i / 64] : 0) | value << i % 64;
  }
  mica_number_set_words(result, cut->result_width, mica_type_float_format(cut->element), cut->words,
                        cut->result_width / 64 + 1);
  if (cut->result_width != mica_type_width(cut->element)) // A narrow index.
    mica_int_resize(result, result, mica_type_width(cut->element), MICA_AS_SIGNED);
  return true;
}

static const mica_number *read_array(recutter *cut, uint64_t index) {
  mica_datum element;
  if (!mica_array_get(cut->source, index, &element) || element.kind != MICA_DATUM_NUMBER)
    return NULL;
  mica_number_copy(&cut->last_read, &element.as.number);
  return &cut->last_read;
}

static bool evaluate_bitcast(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                             mica_datum *results) {
  if (!has_known_bits(op))
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "casts elements that have no known bits");
  if (!vector_datum_create(&results[0], machine, mica_op_field_type(op, "result")))
    return false;
  if (operands[0].kind != MICA_DATUM_ARRAY)
    return true;
  recutter cut = recutter_create(op, read_array, operands[0].as.array);
  mica_number number = {0};
  mica_datum element;
  for (uint64_t i = 0; i < mica_array_count(results[0].as.array); i++)
    if (recut(&cut, i, &number)) {
      mica_datum_set_number(&element, machine, &number);
      mica_array_set(results[0].as.array, i, &element);
    }
  mica_number_clear(&number);
  mica_number_clear(&cut.last_read);
  return true;
}

static const mica_number *read_constant(recutter *cut, uint64_t index) {
  mica_elements_get_number(cut->source, mica_elements_is_splat(cut->source) ? 0 : index, &cut->last_read);
  return &cut->last_read;
}

// The elements that a splat gives repeat after as many as it has bits. If those are all the same, the result is a
// splat.
static const mica_attr *recut_constant(const mica_op *op, const mica_attr *constant, bool as_splat) {
  const mica_type *type = mica_op_field_type(op, "result");
  const uint64_t count = as_splat ? width_of(op, "source") : (uint64_t)mica_type_element_count(type);
  if (count > MOST_FOLDED_BITS / width_of(op, "result") ||
      (as_splat ? !mica_elements_is_splat(constant) : vector_scalable_count(type) > 0))
    return NULL;
  recutter cut = recutter_create(op, read_constant, constant);
  const size_t size = (mica_type_width(cut.element) + 7U) / 8;
  char *data = MICA_SCRATCH(mica_op_context(op), char, (count * size));
  mica_number number = {0};
  for (uint64_t i = 0; i < count; i++) {
    recut(&cut, i, &number);
    mica_number_store(&number, data + i * size);
  }
  mica_number_clear(&number);
  mica_number_clear(&cut.last_read);
  if (as_splat && !mica_str_equal((mica_str){data, (count - 1) * size}, (mica_str){data + size, (count - 1) * size}))
    return NULL;
  return mica_attr_dense(type, (mica_str){data, as_splat ? size : count * size});
}

static bool fold_bitcast(const mica_op *op, mica_fold *fold) {
  mica_value *source = mica_op_field(op, "source");
  const mica_attr *constant = mica_fold_constant(fold, 0);
  if (mica_value_type(source) == mica_op_field_type(op, "result"))
    return mica_fold_to_value(fold, source);
  if (mica_attr_is_poison(constant))
    return mica_fold_to_constant(fold, constant);
  if (mica_attr_kind_of(constant) == MICA_ATTR_DENSE && has_known_bits(op))
    return mica_fold_to_constant(fold, recut_constant(op, constant, true)) ||
           mica_fold_to_constant(fold, recut_constant(op, constant, false));
  if (!mica_op_is(mica_value_op(source), "vector.bitcast"))
    return false;
  mica_value *original = mica_op_field(mica_value_op(source), "source");
  if (mica_value_type(original) == mica_op_field_type(op, "result"))
    return mica_fold_to_value(fold, original);
  // A chain shortens from its start, so that a cycle in a graph region is never followed.
  return !mica_op_is(mica_value_op(original), "vector.bitcast") && mica_fold_set_operand(fold, 0, original);
}

static const mica_evaluation_interface evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_bitcast};

static const mica_op_def ops[] = {
    {MICA_OP("vector.bitcast", "The same bits as elements of another type, with another last size."),
     .description = "Earlier elements hold the lower bits. An element is poison if any of its bits comes from one.",
     .operands = "source: vector", .results = "result: vector", .traits = "pure",
     .format = "$source attr-dict `:` type($source) `to` type($result)", .verify = verify_bitcast, .fold = fold_bitcast,
     .interfaces = MICA_INTERFACES(&evaluation)},
    {0},
};

const mica_dialect_def vector_bitcast_part = {MICA_DIALECT_PART, .ops = ops};
