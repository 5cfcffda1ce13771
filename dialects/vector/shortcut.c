// Recognising the op that gives a window's elements, and building it.
#include "shortcut.h"

// A window with the shape of the result, on a value that is not poison.
typedef struct question {
  const goal *wanted;
  const mica_type *source, *result;
  window whole, elements;
  const int64_t *start;     // The position in the source of the first element.
  window moved_by_position; // The dimensions that the window has for the goal's position.
  bool depends_on_position;
} question;

struct shortcut_form {
  const char *name;
  // The op that alone may be replaced in this way. Otherwise `canonicalize` would undo the lowering of costly ops.
  const char *only_for;
  // Fills in the entries, for which there is room for one in each dimension of the source.
  bool (*match)(const question *asked, shortcut *found);
  mica_value *(*build)(mica_builder *builder, const shortcut *found, const mica_type *type);
};

static question ask(const goal *wanted, place at) {
  const size_t skipped = wanted->position_count;
  const window all = at.elements;
  question asked = {wanted, .source = mica_value_type(at.value), .result = mica_value_type(wanted->result)};
  asked.whole = window_whole(asked.source, wanted->vscale);
  asked.elements = (window){all.rank - skipped, all.sizes + skipped, all.offset, all.strides + skipped};
  asked.start = window_position(mica_type_context(asked.source), asked.whole, all.offset);
  asked.moved_by_position = (window){skipped, all.sizes, 0, all.strides};
  for (size_t i = 0; i < skipped; i++)
    asked.depends_on_position |= all.strides[i] != 0;
  return asked;
}

static int64_t *entry_constants(mica_context *context, const shortcut *found) {
  int64_t *constants = MICA_SCRATCH(context, int64_t, found->count);
  for (size_t i = 0; i < found->count; i++)
    constants[i] = found->entries[i].constant;
  return constants;
}

// shape_cast and broadcast

static bool match_shape_cast(const question *asked, shortcut *found) {
  (void)found;
  return is_vector_type(asked->source) && is_vector_type(asked->result) && window_is_contiguous(asked->elements) &&
         window_count(asked->elements) == window_count(asked->whole) &&
         vector_scalable_count(asked->source) == vector_scalable_count(asked->result);
}

static bool match_broadcast(const question *asked, shortcut *found) {
  (void)found;
  if (asked->elements.offset || !vector_can_broadcast(asked->source, asked->result))
    return false;
  const size_t added = asked->elements.rank - asked->whole.rank;
  for (size_t i = 0; i < asked->elements.rank; i++)
    if (asked->elements.strides[i] != (i < added ? 0 : asked->whole.strides[i - added]))
      return false;
  return true;
}

static mica_value *build_cast(mica_builder *builder, const shortcut *found, const mica_type *type) {
  return MICA_BUILD_VALUE(builder, found->form->name, MICA_OPERANDS(found->source), MICA_RESULTS(type));
}

// extract

// Puts each value of the goal's position that matters in the entry whose dimension it runs through.
static bool place_values(const question *asked, shortcut *found) {
  const window moved = asked->moved_by_position;
  for (size_t i = 0; i < moved.rank; i++) {
    if (!moved.strides[i])
      continue;
    size_t j = 0;
    while (j < found->count && asked->whole.strides[j] != moved.strides[i])
      j++;
    if (j == found->count || found->entries[j].constant || asked->whole.sizes[j] != moved.sizes[i])
      return false;
    found->entries[j] = asked->wanted->position[i];
  }
  return true;
}

// Whether the window has, in any shape, what a position with `count` entries selects.
static bool match_position(const question *asked, shortcut *found, size_t count) {
  const window part = {asked->whole.rank - count, .sizes = asked->whole.sizes + count};
  if (!is_vector_type(asked->source) || !window_is_contiguous(asked->elements) ||
      window_count(part) != window_count(asked->elements) || asked->elements.offset % window_count(part))
    return false;
  for (found->count = 0; found->count < count; found->count++)
    found->entries[found->count] = (mica_index){.constant = asked->start[found->count]};
  return place_values(asked, found);
}

static bool match_extract(const question *asked, shortcut *found) {
  const size_t count = asked->whole.rank - asked->elements.rank;
  return asked->whole.rank >= asked->elements.rank && match_position(asked, found, count) &&
         vector_part_type(asked->source, count) == asked->result;
}

static bool match_reshaped_extract(const question *asked, shortcut *found) {
  for (size_t count = asked->whole.rank; count-- > 1;)
    if (match_position(asked, found, count))
      return !vector_scalable_count(vector_part_type(asked->source, count));
  return false;
}

static mica_value *build_extract(mica_builder *builder, const shortcut *found, const mica_type *type) {
  mica_value *part = MICA_BUILD_VALUE(builder, "vector.extract", MICA_FIELDS(MICA_FIELD("source", found->source)),
                                      MICA_INDEX_LISTS({"dynamic_position", found->entries, found->count}));
  return mica_value_type(part) == type
             ? part
             : MICA_BUILD_VALUE(builder, "vector.shape_cast", MICA_OPERANDS(part), MICA_RESULTS(type));
}

// transpose

static bool match_transpose(const question *asked, shortcut *found) {
  const size_t rank = found->count = asked->whole.rank;
  if (!rank || asked->elements.rank != rank)
    return false;
  bool *is_taken = MICA_SCRATCH(mica_type_context(asked->source), bool, rank);
  for (size_t i = 0; i < rank; i++) {
    size_t j = 0;
    while (j < rank && (is_taken[j] || asked->whole.strides[j] != asked->elements.strides[i] ||
                        !vector_same_dimension(asked->source, j, asked->result, i)))
      j++;
    if (j == rank)
      return false;
    is_taken[j] = true;
    found->entries[i] = (mica_index){.constant = (int64_t)j};
  }
  return true;
}

static mica_value *build_transpose(mica_builder *builder, const shortcut *found, const mica_type *type) {
  mica_context *context = mica_builder_context(builder);
  const mica_attr *order =
      mica_attr_int_array(mica_type_int(context, 64), entry_constants(context, found), found->count);
  return MICA_BUILD_VALUE(builder, "vector.transpose", MICA_OPERANDS(found->source), MICA_RESULTS(type),
                          MICA_NAMED_ATTRS({"permutation", order}));
}

// extract_strided_slice

static bool match_slice(const question *asked, shortcut *found) {
  const window whole = asked->whole, slice = asked->elements;
  if (slice.rank != whole.rank)
    return false;
  for (found->count = 0; found->count < whole.rank; found->count++) {
    const size_t i = found->count;
    const bool is_scalable = mica_type_is_scalable(asked->source, i) || mica_type_is_scalable(asked->result, i);
    if ((slice.sizes[i] > 1 && slice.strides[i] != whole.strides[i]) ||
        asked->start[i] + slice.sizes[i] > whole.sizes[i] ||
        (is_scalable && !vector_same_dimension(asked->source, i, asked->result, i)))
      return false;
    found->entries[i] = (mica_index){.constant = asked->start[i]};
  }
  return true;
}

// With no numbers, an array of ones.
static const mica_attr *integer_array(mica_context *context, const int64_t *numbers, size_t count) {
  const mica_attr **elements = MICA_SCRATCH(context, const mica_attr *, count);
  for (size_t i = 0; i < count; i++)
    elements[i] = mica_attr_int(mica_type_int(context, 64), numbers ? numbers[i] : 1);
  return mica_attr_array(context, elements, count);
}

static mica_value *build_slice(mica_builder *builder, const shortcut *found, const mica_type *type) {
  mica_context *context = mica_builder_context(builder);
  return MICA_BUILD_VALUE(
      builder, "vector.extract_strided_slice", MICA_OPERANDS(found->source), MICA_RESULTS(type),
      MICA_NAMED_ATTRS({"offsets", integer_array(context, entry_constants(context, found), found->count)},
                       {"sizes", integer_array(context, mica_type_shape(type), found->count)},
                       {"strides", integer_array(context, NULL, found->count)}));
}

// from_elements

static mica_value *build_from_elements(mica_builder *builder, const shortcut *found, const mica_type *type) {
  mica_value **elements = MICA_SCRATCH(mica_builder_context(builder), mica_value *, found->count);
  for (size_t i = 0; i < found->count; i++)
    elements[i] = found->entries[i].value;
  return MICA_BUILD_VALUE(builder, "vector.from_elements", .operands = elements, .operand_count = found->count,
                          MICA_RESULTS(type));
}

bool shortcut_find_elements(const goal *wanted, place at, shortcut *found) {
  static const shortcut_form form = {.build = build_from_elements};
  const mica_op *source = mica_value_op(at.value);
  if (!mica_op_is(source, "vector.from_elements"))
    return false;
  const question asked = ask(wanted, at);
  const int64_t count = window_count(asked.elements);
  if (asked.depends_on_position || vector_scalable_count(asked.result) || count > window_count(asked.whole))
    return false;
  *found = (shortcut){&form, at.value, .entries = MICA_SCRATCH(mica_op_context(source), mica_index, (size_t)count)};
  int64_t *position = window_position(mica_op_context(source), asked.elements, 0);
  do
    found->entries[found->count++].value =
        mica_op_field_at(source, "elements", (size_t)window_index(asked.elements, position));
  while (window_advance(asked.elements, position));
  return true;
}

// Choosing

static const shortcut_form forms[] = {
    {"vector.shape_cast", NULL, match_shape_cast, build_cast},
    {"vector.broadcast", NULL, match_broadcast, build_cast},
    {"vector.extract", NULL, match_extract, build_extract},
    {"vector.extract", "vector.from_elements", match_reshaped_extract, build_extract},
    {"vector.transpose", "vector.transpose", match_transpose, build_transpose},
    {"vector.extract_strided_slice", "vector.extract_strided_slice", match_slice, build_slice},
};

bool shortcut_find_existing(const goal *wanted, place at, shortcut *found) {
  if (at.value && mica_value_type(at.value) != mica_value_type(wanted->result))
    return false;
  if (at.value) {
    const question asked = ask(wanted, at);
    if (asked.depends_on_position || !window_is_contiguous(asked.elements))
      return false;
  }
  *found = (shortcut){.source = at.value};
  return true;
}

// The first form that fits is taken, unless one fits that keeps the kind of op.
bool shortcut_find_op(const goal *wanted, place at, shortcut *found) {
  const mica_op *op = mica_value_op(wanted->result);
  const question asked = ask(wanted, at);
  bool is_found = false;
  for (const shortcut_form *form = forms; form < forms + MICA_COUNT(forms); form++) {
    if ((is_found && !mica_op_is(op, form->name)) || (form->only_for && !mica_op_is(op, form->only_for)) ||
        (asked.depends_on_position && form->match != match_extract))
      continue;
    shortcut tried = {form, at.value, .entries = MICA_SCRATCH(mica_op_context(op), mica_index, asked.whole.rank)};
    if (form->match(&asked, &tried)) {
      *found = tried;
      is_found = true;
    }
  }
  return is_found;
}

bool shortcut_equal(const shortcut *a, const shortcut *b) {
  if (a->form != b->form || a->source != b->source || a->count != b->count)
    return false;
  for (size_t i = 0; i < a->count; i++)
    if (a->entries[i].value != b->entries[i].value || a->entries[i].constant != b->entries[i].constant)
      return false;
  return true;
}

mica_value *shortcut_build(mica_builder *builder, const shortcut *found, const mica_type *type) {
  return found->form->build(builder, found, type);
}
