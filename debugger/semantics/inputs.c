// Seeded inputs. Every other trial has only small numbers, so that loops end and indices are in bounds. The rest mix in
// the edges of each type and random bits, where folds go wrong.
#include "semantics/trial.h"

#include "support/hash.h"

#include <math.h>

enum { SMALL_LIMIT = 8, DYNAMIC_SIZE = SMALL_LIMIT, MOST_ELEMENTS = 1 << 16 };

input_source input_source_for(uint64_t seed, uint64_t index) {
  return (input_source){hash_mix(hash_mix(0, seed), index), index % 2 == 0, 0};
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

// NULL if the array would be too large to fill on every trial.
static const int64_t *choose_shape(const mica_type *type) {
  int64_t *shape = MICA_SCRATCH(mica_type_context(type), int64_t, mica_type_rank(type) + 1), count = 1;
  for (size_t i = 0; i < mica_type_rank(type); i++) {
    shape[i] = mica_type_shape(type)[i] == MICA_DYNAMIC ? DYNAMIC_SIZE : mica_type_shape(type)[i];
    if (__builtin_mul_overflow(count, shape[i], &count) || count > MOST_ELEMENTS)
      return NULL;
  }
  return shape;
}

bool input_make(input_source *source, mica_machine *machine, const mica_type *type, mica_datum *datum) {
  if (is_number(type)) {
    make_number(source, machine, type, datum);
    return true;
  }
  const mica_type *element = mica_type_element(type);
  const bool is_array = mica_type_is_shaped(type) && mica_type_kind_of(type) != MICA_TYPE_DIALECT &&
                        mica_type_rank(type) != MICA_UNRANKED && is_number(element);
  const int64_t *shape = is_array ? choose_shape(type) : NULL;
  if (!shape)
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNSUPPORTED, "no value of type {} can be made up", type);
  const mica_storage storage = mica_type_kind_of(type) == MICA_TYPE_MEMREF ? MICA_STORAGE_HEAP : MICA_STORAGE_VALUE;
  mica_array *array = mica_array_create(machine, element, shape, mica_type_rank(type), storage);
  for (uint64_t i = 0; array && i < mica_array_count(array); i++) {
    make_number(source, machine, element, datum);
    mica_array_set(array, i, datum);
  }
  *datum = (mica_datum){MICA_DATUM_ARRAY, .as.array = array};
  return array != NULL;
}
