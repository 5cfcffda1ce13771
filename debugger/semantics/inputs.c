// Seeded inputs. Every other trial has only small numbers, so that loops end and indices are in bounds. The rest mix in
// the edges of each type and random bits, where folds go wrong. In half of the trials all dynamic sizes are the same,
// so that operands agree; in the others they differ, so that one dimension cannot pass for another.
#include "semantics/trial.h"

#include "support/hash.h"

#include <math.h>
#include <stdlib.h>

enum { SMALL_LIMIT = 8, DYNAMIC_SIZE = SMALL_LIMIT, MOST_ELEMENTS = 1 << 16, MOST_NUMBERS = 1 << 22 };

input_source input_source_for(uint64_t seed, uint64_t index) {
  static const sizing turns[] = {SIZING_SAME, SIZING_SAME, SIZING_BY_DIMENSION, SIZING_RANDOM};
  return (input_source){hash_mix(hash_mix(0, seed), index), index % 2 == 0, turns[index / 2 % MICA_COUNT(turns)], 0};
}

static uint64_t draw(input_source *source) {
  return hash_mix(hash_mix(0, ++source->state), 0);
}

typedef enum flavour { FLAVOUR_SMALL, FLAVOUR_NEGATIVE, FLAVOUR_EDGE, FLAVOUR_RANDOM, FLAVOURS } flavour;

static void make_random(input_source *source, uint32_t width, mica_float_format format, mica_number *number) {
  uint64_t words[4];
  for (size_t i = 0; i < MICA_COUNT(words); i++)
    words[i] = draw(source);
  mica_number_set_words(number, width, format, words, MICA_COUNT(words));
}

static void make_integer(flavour kind, uint64_t choice, uint32_t width, mica_number *number) {
  const int64_t small = (int64_t)(choice % SMALL_LIMIT);
  if (kind == FLAVOUR_EDGE)
    (choice & 1 ? mica_int_set_max : mica_int_set_min)(number, width, choice & 2 ? MICA_AS_SIGNED : MICA_AS_UNSIGNED);
  else
    mica_int_set(number, width, kind == FLAVOUR_NEGATIVE ? -1 - small : small);
}

static void make_float(flavour kind, uint64_t choice, mica_float_format format, mica_number *number) {
  static const double edges[] = {0.0, -0.0, INFINITY, -INFINITY, NAN};
  const double small = (double)(choice % SMALL_LIMIT) / 2;
  mica_float_set(number, format,
                 kind == FLAVOUR_EDGE       ? edges[choice % MICA_COUNT(edges)]
                 : kind == FLAVOUR_NEGATIVE ? -small
                                            : small);
}

static bool is_number(const mica_type *type) {
  return mica_type_width(type) != 0;
}

static void make_number(input_source *source, mica_machine *machine, const mica_type *type, mica_datum *datum) {
  const flavour kind = source->is_tame ? FLAVOUR_SMALL : (flavour)(draw(source) % FLAVOURS);
  const mica_float_format format = mica_type_float_format(type);
  mica_number number = {0};
  source->made++;
  if (kind == FLAVOUR_RANDOM)
    make_random(source, mica_type_width(type), format, &number);
  else if (format == MICA_FLOAT_NONE)
    make_integer(kind, draw(source), mica_type_width(type), &number);
  else
    make_float(kind, draw(source), format, &number);
  mica_datum_set_number(datum, machine, &number);
  mica_number_clear(&number);
}

static int64_t choose_size(input_source *source, size_t dimension, int64_t most) {
  const uint64_t less = source->sizing == SIZING_SAME           ? 0
                        : source->sizing == SIZING_BY_DIMENSION ? dimension % (uint64_t)most
                                                                : draw(source) % (uint64_t)(most + 1);
  return most - (int64_t)less;
}

static bool is_open(const mica_type *type, size_t dimension) {
  return mica_type_rank(type) == MICA_UNRANKED || mica_type_shape(type)[dimension] == MICA_DYNAMIC;
}

static bool is_small_enough(const mica_type *type, size_t rank, int64_t dynamic_size) {
  int64_t count = 1;
  for (size_t i = 0; i < rank; i++)
    if (__builtin_mul_overflow(count, is_open(type, i) ? dynamic_size : mica_type_shape(type)[i], &count) ||
        count > MOST_ELEMENTS)
      return false;
  return true;
}

// NULL if the array would be too large to fill on every trial.
static const int64_t *choose_shape(input_source *source, const mica_type *type, size_t rank) {
  int64_t most = DYNAMIC_SIZE;
  while (most && !is_small_enough(type, rank, most))
    most /= 2;
  int64_t *shape = most ? MICA_SCRATCH(mica_type_context(type), int64_t, rank + 1) : NULL;
  for (size_t i = 0; shape && i < rank; i++)
    shape[i] = is_open(type, i) ? choose_size(source, i, most) : mica_type_shape(type)[i];
  return shape;
}

// The dynamic offset and strides of a strided layout. Elements never overlap, but may have gaps between them. NULL
// leaves the choice to the machine.
static const int64_t *choose_symbols(input_source *source, const mica_type *type, const int64_t *shape, size_t rank) {
  enum { GAPS = 3 };
  if (mica_attr_kind_of(mica_type_layout(type)) != MICA_ATTR_STRIDED)
    return NULL;
  int64_t *strides = MICA_SCRATCH(mica_type_context(type), int64_t, 2 * rank + 1), *symbols = strides + 2 * rank + 1;
  int64_t offset, reach = 1;
  mica_type_get_strides(type, strides, &offset);
  for (size_t i = 0; i < rank; i++) {
    if (shape[i] > MOST_ELEMENTS || (strides[i] != MICA_DYNAMIC && llabs(strides[i]) > MOST_NUMBERS))
      return NULL;
    reach += strides[i] != MICA_DYNAMIC && shape[i] ? (shape[i] - 1) * llabs(strides[i]) : 0;
  }
  for (size_t i = rank; i--;)
    if (strides[i] == MICA_DYNAMIC) {
      *--symbols = reach + (int64_t)(draw(source) % GAPS);
      reach += shape[i] && reach < MOST_NUMBERS ? (shape[i] - 1) * *symbols : 0;
    }
  if (offset == MICA_DYNAMIC)
    *--symbols = (int64_t)(draw(source) % SMALL_LIMIT);
  return reach < MOST_NUMBERS ? symbols : NULL;
}

// NULL if the machine has stopped.
static mica_array *make_array(input_source *source, mica_machine *machine, const mica_type *type) {
  enum { RANKS = 4 };
  const mica_type_kind kind = mica_type_kind_of(type);
  const mica_type *element = mica_type_element(type);
  if (kind == MICA_TYPE_COMPLEX)
    return mica_array_create(machine, element, (const int64_t[]){2}, 1, MICA_STORAGE_VALUE);
  const size_t rank = mica_type_rank(type) == MICA_UNRANKED ? draw(source) % RANKS : mica_type_rank(type);
  const bool is_array =
      mica_type_is_shaped(type) && kind != MICA_TYPE_DIALECT && mica_type_kind_of(element) != MICA_TYPE_MEMREF;
  const int64_t *shape = is_array && source->made < MOST_NUMBERS ? choose_shape(source, type, rank) : NULL;
  if (!shape) {
    MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "no value of type {} can be made up", type);
    return NULL;
  }
  return kind == MICA_TYPE_MEMREF ? mica_array_allocate(machine, type, shape, rank,
                                                        choose_symbols(source, type, shape, rank), MICA_STORAGE_HEAP)
                                  : mica_array_create(machine, element, shape, rank, MICA_STORAGE_VALUE);
}

mica_array *input_memory(mica_array *array) {
  return mica_array_count(mica_array_base(array)) <= MOST_ELEMENTS ? mica_array_base(array) : array;
}

bool input_make(input_source *source, mica_machine *machine, const mica_type *type, mica_datum *datum) {
  if (is_number(type)) {
    make_number(source, machine, type, datum);
    return true;
  }
  mica_array *array = make_array(source, machine, type), *memory = array ? input_memory(array) : NULL;
  for (uint64_t i = 0; memory && i < mica_array_count(memory); i++)
    if (!input_make(source, machine, mica_type_element(type), datum) || !mica_array_set(memory, i, datum))
      return false;
  *datum = (mica_datum){MICA_DATUM_ARRAY, .as.array = array};
  return array != NULL;
}
