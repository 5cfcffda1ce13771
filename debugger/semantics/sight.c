// Copies of data that outlive their machine, to compare and to show.
#include "semantics/trial.h"

#include <inttypes.h>
#include <limits.h>

enum { DEEPEST = 4, MOST_SHOWN = 8 };

sight *sight_create_group(mica_arena *arena, mica_str opening, const char *closing) {
  sight *group = MICA_NEW(arena, sight, 1);
  *group = (sight){mica_list_create(arena), .opening = opening, .closing = closing};
  return group;
}

static const sight *see(const mica_datum *datum, mica_arena *arena, int depth);

// As in `<2x3>[`, so that arrays of different shapes differ. With one dimension, the elements tell the shape.
static mica_str opening_of(const mica_array *array, mica_arena *arena) {
  if (mica_array_rank(array) == 1)
    return MICA_STR("[");
  mica_buffer *opening = mica_buffer_create(arena);
  mica_buffer_append(opening, MICA_STR("<"));
  for (size_t i = 0; i < mica_array_rank(array); i++)
    mica_buffer_printf(opening, "%s%" PRId64, i ? "x" : "", mica_array_shape(array)[i]);
  mica_buffer_append(opening, MICA_STR(">["));
  return mica_buffer_text(opening);
}

// A view whose elements overlap can be far larger than its memory, so only its start is seen.
static uint64_t count_to_see(const mica_array *array) {
  enum { MOST_REPEATED = 1 << 16 };
  const uint64_t count = mica_array_count(array),
                 most = mica_array_count(mica_array_base((mica_array *)array)) + MOST_REPEATED;
  return count < most ? count : most;
}

// Memory may hold itself, hence the limit on depth.
static const sight *see_array(const mica_array *array, mica_arena *arena, int depth) {
  sight *group = sight_create_group(arena, opening_of(array, arena), "]");
  mica_datum element;
  for (uint64_t i = 0, count = count_to_see(array); depth < DEEPEST && i < count; i++) {
    if (!mica_array_get(array, i, &element)) {
      group = sight_create_group(arena, MICA_STR("freed"), "");
      group->is_freed = true;
      return group;
    }
    mica_list_push(group->parts, see(&element, arena, depth + 1));
  }
  return group;
}

static void clear_number(void *number) {
  mica_number_clear(number);
}

static const sight *see(const mica_datum *datum, mica_arena *arena, int depth) {
  if (datum->kind == MICA_DATUM_ARRAY)
    return see_array(datum->as.array, arena, depth);
  sight *seen = MICA_NEW(arena, sight, 1);
  seen->datum = *datum;
  if (datum->kind == MICA_DATUM_NUMBER && datum->as.number.width > CHAR_BIT * sizeof datum->as.number.bits.words) {
    seen->datum.as.number = (mica_number){0};
    mica_number_copy(&seen->datum.as.number, &datum->as.number);
    mica_arena_defer(arena, clear_number, &seen->datum.as.number);
  }
  return seen;
}

void sight_add(sight *group, const mica_datum *datum, mica_arena *arena) {
  mica_list_push(group->parts, see(datum, arena, 0));
}

static const sight *see_all(mica_str opening, const mica_datum *data, size_t count, mica_arena *arena) {
  sight *group = sight_create_group(arena, opening, ")");
  for (size_t i = 0; i < count; i++)
    sight_add(group, &data[i], arena);
  return group;
}

const sight *sight_of_call(const mica_op *function, const mica_datum *arguments, mica_arena *arena) {
  mica_buffer *opening = mica_buffer_create(arena);
  const mica_str name = mica_attr_string_value(mica_symbol_name(function));
  mica_buffer_printf(opening, "@%.*s(", (int)name.size, name.data);
  return see_all(mica_buffer_text(opening), arguments, mica_type_input_count(mica_op_function_type(function)), arena);
}

const sight *sight_of_results(const mica_op *function, const mica_datum *results, mica_arena *arena) {
  return see_all(MICA_STR("("), results, mica_type_result_count(mica_op_function_type(function)), arena);
}

static size_t part_count(const sight *seen) {
  return seen && seen->parts ? mica_list_count(seen->parts) : 0;
}

static bool is_nan(const mica_number *number) {
  return number->format != MICA_FLOAT_NONE && mica_float_classify(number) == MICA_CLASS_NAN;
}

static bool is_same_datum(const mica_datum *a, const mica_datum *b) {
  if (a->kind != b->kind || a->kind == MICA_DATUM_ATTR)
    return a->kind == b->kind && a->as.attr == b->as.attr;
  return mica_number_equal(&a->as.number, &b->as.number) || (is_nan(&a->as.number) && is_nan(&b->as.number));
}

// A vector whose elements are all poison is the same as one that is poison as a whole.
static bool is_all_poison(const sight *seen) {
  for (size_t i = 0; i < part_count(seen); i++)
    if (!is_all_poison(mica_list_at(seen->parts, i)))
      return false;
  return seen->parts ? part_count(seen) > 0 : seen->datum.kind == MICA_DATUM_POISON;
}

bool sight_is_refined_by(const sight *before, const sight *after) {
  if (before->is_freed)
    return true;
  if (!before->parts)
    return before->datum.kind == MICA_DATUM_POISON || is_same_datum(&before->datum, &after->datum);
  if (!after->parts)
    return is_all_poison(before);
  if (!mica_str_equal(before->opening, after->opening) || part_count(before) != part_count(after))
    return false;
  for (size_t i = 0; i < part_count(before); i++)
    if (!sight_is_refined_by(mica_list_at(before->parts, i), mica_list_at(after->parts, i)))
      return false;
  return true;
}

static const sight *part_at(const sight *seen, size_t index) {
  return index < part_count(seen) ? mica_list_at(seen->parts, index) : NULL;
}

static size_t first_difference(const sight *a, const sight *b) {
  size_t index = 0;
  while (part_at(a, index) && part_at(b, index) && sight_is_refined_by(part_at(a, index), part_at(b, index)) &&
         sight_is_refined_by(part_at(b, index), part_at(a, index)))
    index++;
  return index < part_count(a) || index < part_count(b) ? index : 0;
}

void sight_write(const sight *seen, const sight *other, mica_buffer *words) {
  if (!seen->parts) {
    mica_datum_print(&seen->datum, mica_write_buffer, words);
    return;
  }
  mica_buffer_append(words, seen->opening);
  const size_t difference = first_difference(seen, other), count = part_count(seen);
  const size_t start = difference < MOST_SHOWN ? 0 : difference - 1;
  mica_buffer_append(words, mica_str_from(start ? "..., " : ""));
  for (size_t i = start; i < count && i < start + MOST_SHOWN; i++) {
    mica_buffer_append(words, mica_str_from(i > start ? ", " : ""));
    sight_write(part_at(seen, i), part_at(other, i), words);
  }
  mica_buffer_append(words, mica_str_from(start + MOST_SHOWN < count ? ", ..." : ""));
  mica_buffer_append(words, mica_str_from(seen->closing));
}
