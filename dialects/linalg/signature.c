// A row's indexing maps. They depend on the op's rank, strides and dilations, so they are read from the signature
// whenever they are asked for. `mica_op_structure` asks once for all ops that agree in those.
#include "notation.h"

#include <stdlib.h>
#include <string.h>

typedef struct map_reader {
  mica_context *context;
  const mica_op *op;
  signature outline;
  const char *text;
  const mica_attr *scales[2]; // The op's strides and dilations, or NULL.
  size_t window_count;        // How many sums the present operand has had.
} map_reader;

static const char *const scale_names[] = {"strides", "dilations"};

static const mica_attr *times(const mica_attr *term, int64_t factor) {
  return term ? mica_affine_binary(MICA_AFFINE_MUL, term,
                                   mica_affine_leaf(mica_attr_context(term), MICA_AFFINE_CONSTANT, factor))
              : NULL;
}

// `i`, `2 * i` or `2`. NULL if it is none of these.
static const mica_attr *read_term(map_reader *reader) {
  const mica_str number = notation_accept_number(&reader->text);
  const int64_t factor = number.size ? strtoll(number.data, NULL, 10) : 1;
  if (number.size && !notation_accept(&reader->text, "*"))
    return mica_affine_leaf(reader->context, MICA_AFFINE_CONSTANT, factor);
  const char *after = reader->text;
  const size_t loop = notation_find(reader->outline.loops, reader->outline.loop_count, notation_accept_word(&after));
  if (!reader->outline.loops || loop == reader->outline.loop_count)
    return NULL;
  reader->text = after;
  const mica_attr *dimension = mica_affine_leaf(reader->context, MICA_AFFINE_DIMENSION, (int64_t)loop);
  return number.size ? times(dimension, factor) : dimension;
}

static const mica_attr *scaled(const map_reader *reader, const mica_attr *term, size_t position) {
  const mica_attr *scales = position < MICA_COUNT(reader->scales) ? reader->scales[position] : NULL;
  return scales && reader->window_count < mica_elements_count(scales)
             ? times(term, mica_elements_int(scales, reader->window_count))
             : term;
}

static const mica_attr *read_index(map_reader *reader) {
  const mica_attr *sum = read_term(reader);
  size_t terms = 1;
  for (; sum && notation_accept(&reader->text, "+"); terms++) {
    const mica_attr *term = scaled(reader, read_term(reader), terms);
    sum = term ? mica_affine_binary(MICA_AFFINE_ADD, terms == 1 ? scaled(reader, sum, 0) : sum, term) : NULL;
  }
  reader->window_count += terms > 1;
  return sum;
}

static const mica_attr *read_map(map_reader *reader, size_t loop_count) {
  const mica_attr **indices = MICA_SCRATCH(reader->context, const mica_attr *, strcspn(reader->text, "]"));
  size_t rank = 0;
  for (; !notation_accept(&reader->text, "]"); rank++)
    if ((rank && !notation_accept(&reader->text, ",")) || !(indices[rank] = read_index(reader)))
      return NULL;
  return mica_attr_affine_map(reader->context, loop_count, 0, indices, rank);
}

static bool check_scales(const map_reader *reader) {
  for (size_t i = 0; i < MICA_COUNT(scale_names); i++) {
    const mica_attr *scales = reader->scales[i];
    if (scales && reader->window_count &&
        (mica_type_rank(mica_attr_type(scales)) != 1 || mica_elements_count(scales) != reader->window_count))
      return MICA_OP_ERROR(reader->op, "needs a list of {} {}, but has {}", reader->window_count, scale_names[i],
                           scales);
  }
  return true;
}

// An operand without indices has one for each loop, unless it has no dimensions.
static const mica_attr *whole_map(const mica_op *op, size_t operand, size_t loop_count) {
  const size_t rank = indexed_rank(mica_value_type(mica_op_operand(op, operand)));
  return mica_affine_minor_identity(mica_op_context(op), loop_count, rank ? loop_count : 0);
}

static bool has_operands_of(const mica_op *op, const signature *outline) {
  const size_t inputs = mica_op_field_count(op, "inputs"), outputs = mica_op_field_count(op, "outputs");
  return (inputs == outline->input_count && inputs + outputs == outline->operand_count) ||
         MICA_OP_ERROR(op, "takes {} inputs and {} outputs, but has {} and {}", outline->input_count,
                       outline->operand_count - outline->input_count, inputs, outputs);
}

// An attribute of this name that is in the op's table, or NULL.
static const mica_attr *find_property(const mica_op *op, const char *name) {
  return mica_dictionary_find(mica_op_discardable(op), mica_str_from(name)) ? NULL : mica_op_attr(op, name);
}

const mica_attr *linalg_signature_maps(mica_context *context, const mica_linalg_row *row, const mica_op *op) {
  const mica_loc loc = op ? mica_op_loc(op) : MICA_LOC_UNKNOWN;
  map_reader reader = {.context = context, .op = op};
  const signature *outline = &reader.outline;
  if (!signature_read(context, loc, row->signature, &reader.outline) || (op && !has_operands_of(op, outline)))
    return NULL;
  for (size_t i = 0; op && i < MICA_COUNT(scale_names); i++)
    reader.scales[i] = find_property(op, scale_names[i]);
  const size_t loop_count = outline->loops ? outline->loop_count : indexed_rank(mica_op_field_type(op, "outputs"));
  const mica_attr **maps = MICA_SCRATCH(context, const mica_attr *, outline->operand_count);
  for (size_t i = 0; i < outline->operand_count; i++) {
    reader.text = outline->indices[i];
    reader.window_count = 0;
    maps[i] = reader.text ? read_map(&reader, loop_count) : whole_map(op, i, loop_count);
    if (!maps[i])
      return notation_refuse(context, loc, row->signature, reader.text, "a sum of loops and numbers"), NULL;
    if (!check_scales(&reader))
      return NULL;
  }
  return mica_attr_array(context, maps, outline->operand_count);
}

const mica_attr *mica_linalg_indexing_maps(const mica_op *op) {
  const mica_attr *given = find_property(op, "indexing_maps");
  return given ? given : linalg_signature_maps(mica_op_context(op), mica_op_user_data(op), op);
}
