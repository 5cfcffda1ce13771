// The numbers on which programs are tried, and the ways to combine them. Each list starts with its simplest, so that
// the first input to show a fault is also the easiest to read.
#include "check/checker.h"

#include "support/hash.h"

#include <math.h>

enum { TINY_WIDTH = 4, MOST_CONSTANTS = 4, SEEDED_NUMBERS = 24 };

static void add_once(mica_list *numbers, const mica_attr *attr) {
  for (size_t i = 0; i < mica_list_count(numbers); i++)
    if (mica_list_at(numbers, i) == attr)
      return;
  mica_list_push(numbers, attr);
}

static void add_number(mica_list *numbers, const mica_type *type, mica_number *number) {
  add_once(numbers, mica_attr_number(type, number));
  mica_number_clear(number);
}

static void add_bits(mica_list *numbers, const mica_type *type, uint64_t bits) {
  mica_number number = {0};
  mica_number_set_words(&number, mica_type_width(type), mica_type_float_format(type), (const uint64_t[]){bits, bits},
                        2);
  add_number(numbers, type, &number);
}

static void add_integer_edges(mica_list *numbers, const mica_type *type) {
  const uint32_t width = mica_type_width(type);
  const int64_t plain[] = {0, 1, -1, 2, -2, 3, -3, 4, 7, (int64_t)width - 1, width};
  mica_number number = {0};
  for (size_t i = 0; i < MICA_COUNT(plain); i++) {
    mica_int_set(&number, width, plain[i]);
    add_number(numbers, type, &number);
  }
  // The ends of the type, and of one half as wide, where products and casts overflow.
  for (uint32_t part = width; part && part >= width / 2; part /= 2) {
    mica_int_set_max(&number, part, MICA_AS_SIGNED);
    mica_int_resize(&number, &number, width, MICA_AS_SIGNED);
    add_number(numbers, type, &number);
    mica_int_set_min(&number, part, MICA_AS_SIGNED);
    mica_int_resize(&number, &number, width, part == width ? MICA_AS_SIGNED : MICA_AS_UNSIGNED);
    add_number(numbers, type, &number);
  }
}

static void add_float_edges(mica_list *numbers, const mica_type *type) {
  static const double plain[] = {0.0, -0.0, 1, -1, 2, 0.5, -1.5, 3, 0.1, INFINITY, -INFINITY, NAN};
  const mica_float_format format = mica_type_float_format(type);
  mica_number number = {0};
  for (size_t i = 0; i < MICA_COUNT(plain); i++) {
    mica_float_set(&number, format, plain[i]);
    add_number(numbers, type, &number);
  }
  mica_float_set_largest(&number, format);
  add_number(numbers, type, &number);
  mica_number_set_words(&number, mica_type_width(type), format, (const uint64_t[]){1}, 1); // The least above zero.
  add_number(numbers, type, &number);
}

static void add_seeded(const checker *check, mica_list *numbers, const mica_type *type, size_t count) {
  for (size_t i = 0; i < count; i++)
    add_bits(numbers, type, hash_mix(hash_mix(check->options.seed + i, mica_type_width(type)), 0));
}

const mica_list *numbers_of(checker *check, const mica_type *type, bool wants_all) {
  mica_list *numbers = mica_map_get(check->numbers[wants_all], type);
  if (numbers)
    return numbers;
  mica_map_set(check->numbers[wants_all], type, numbers = mica_list_create(check->arena));
  (mica_type_float_format(type) == MICA_FLOAT_NONE ? add_integer_edges : add_float_edges)(numbers, type);
  const uint32_t width = mica_type_width(type);
  if (width > (wants_all ? SMALL_WIDTH : TINY_WIDTH))
    add_seeded(check, numbers, type, 1);
  else
    for (uint64_t bits = 0; bits >> width == 0; bits++)
      add_bits(numbers, type, bits);
  return numbers;
}

// Inputs

// The first few that are numbers.
static mica_list *constants_in(checker *check, const mica_op *function) {
  mica_list *constants = mica_list_create(check->work);
  MICA_EACH_NESTED_OP (op, function) {
    const mica_attr *constant = mica_op_result_count(op) ? mica_value_constant(mica_op_result(op, 0)) : NULL;
    if (mica_type_width(mica_attr_type(constant)) && mica_list_count(constants) < MOST_CONSTANTS)
      add_once(constants, constant);
  }
  return constants;
}

// A comparison goes wrong beside its constant, or beside what another constant is added to or taken from to give that.
static void add_integers_near(mica_list *numbers, const mica_type *type, const mica_list *constants) {
  int64_t value, other;
  for (size_t i = 0; i < mica_list_count(constants); i++) {
    if (!mica_attr_get_int(mica_list_at(constants, i), &value))
      continue;
    for (int step = -1; step <= 1; step++)
      add_once(numbers, mica_attr_int(type, (int64_t)((uint64_t)value + (uint64_t)step)));
    for (size_t j = 0; j < mica_list_count(constants); j++)
      if (j != i && mica_attr_get_int(mica_list_at(constants, j), &other)) {
        add_once(numbers, mica_attr_int(type, (int64_t)((uint64_t)value - (uint64_t)other)));
        add_once(numbers, mica_attr_int(type, (int64_t)((uint64_t)value + (uint64_t)other)));
      }
  }
}

static void add_floats_near(mica_list *numbers, const mica_type *type, const mica_list *constants) {
  for (size_t i = 0; i < mica_list_count(constants); i++) {
    mica_number number = {0};
    if (mica_attr_get_number(mica_list_at(constants, i), &number) && number.format != MICA_FLOAT_NONE) {
      add_once(numbers, mica_attr_float(type, mica_float_get(&number)));
      add_once(numbers, mica_attr_float(type, -mica_float_get(&number)));
    }
    mica_number_clear(&number);
  }
}

// A lone argument leaves room for more ordinary numbers, which show a fault in rounding where edges do not.
const mica_list *inputs_for(checker *check, const mica_op *function, const mica_type *type, bool wants_all) {
  mica_list *inputs = mica_list_create(check->work);
  const mica_list *numbers = numbers_of(check, type, wants_all);
  for (size_t i = 0; i < mica_list_count(numbers); i++)
    mica_list_push(inputs, mica_list_at(numbers, i));
  if (mica_type_width(type) > (wants_all ? SMALL_WIDTH : TINY_WIDTH)) {
    const bool is_float = mica_type_float_format(type) != MICA_FLOAT_NONE;
    (is_float ? add_floats_near : add_integers_near)(inputs, type, constants_in(check, function));
    if (mica_type_input_count(mica_op_function_type(function)) == 1)
      add_seeded(check, inputs, type, SEEDED_NUMBERS);
  }
  mica_list_push(inputs, NULL);
  return inputs;
}

// Grids

grid grid_create(const mica_list *const *choices, size_t width, size_t limit) {
  size_t count = 1;
  for (size_t i = 0; i < width && count <= limit; i++)
    count *= mica_list_count(choices[i]);
  return (grid){choices, width, count <= limit ? count : limit, count <= limit};
}

const void *grid_at(const grid *ways, size_t row, size_t column) {
  size_t place = ways->is_whole || !row ? row : hash_mix(hash_mix(hash_mix(0, row), column), 0);
  for (size_t i = column + 1; ways->is_whole && i < ways->width; i++)
    place /= mica_list_count(ways->choices[i]);
  return mica_list_at(ways->choices[column], place % mica_list_count(ways->choices[column]));
}
