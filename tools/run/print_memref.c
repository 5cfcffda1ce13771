// The odd spacing here is that of MLIR's runner, which people's tests match.
#include "print_memref.h"

#include <mica/core.h>

#include <inttypes.h>
#include <stdio.h>

// An i8 is a character, and an index is unsigned.
static void print_number(const mica_datum *datum, const mica_type *type) {
  const mica_number *number = &datum->as.number;
  if (datum->kind != MICA_DATUM_NUMBER)
    fputs("poison", stdout);
  else if (number->format)
    printf("%g", mica_float_get(number));
  else if (mica_type_is_int(type, 8))
    putchar((unsigned char)mica_int_get(number));
  else if (mica_type_kind_of(type) == MICA_TYPE_INDEX)
    printf("%" PRIu64, mica_int_get_unsigned(number));
  else
    printf("%" PRId64, mica_int_get(number));
}

// An array on its way out.
typedef struct listing {
  const mica_array *array;
  const mica_type *type;
  uint64_t next;
} listing;

// What comes before each item of a dimension but the first.
static void print_separator(const listing *list, size_t dimension, bool is_last) {
  const int inner = (int)(mica_array_rank(list->array) - dimension - 1);
  if (mica_type_kind_of(list->type) == MICA_TYPE_COMPLEX)
    putchar(',');
  else if (mica_type_kind_of(list->type) == MICA_TYPE_VECTOR)
    printf(", %*s", is_last ? inner : 2 * inner, "");
  else
    printf(", %s%*s", inner ? "\n" : "", (int)dimension + 1, "");
}

static bool print_dimension(listing *list, size_t dimension);

static bool print_element(listing *list) {
  const mica_type *type = mica_type_element(list->type);
  mica_datum element;
  if (!mica_array_get(list->array, list->next++, &element))
    return false;
  if (element.kind == MICA_DATUM_ARRAY)
    return print_dimension(&(listing){element.as.array, type, 0}, 0);
  print_number(&element, type);
  return true;
}

static bool print_dimension(listing *list, size_t dimension) {
  const mica_type_kind kind = mica_type_kind_of(list->type);
  const char *brackets = kind == MICA_TYPE_COMPLEX || kind == MICA_TYPE_VECTOR ? "()" : "[]";
  const size_t rank = mica_array_rank(list->array);
  const int64_t size = rank ? mica_array_shape(list->array)[dimension] : 1;
  putchar(brackets[0]);
  for (int64_t i = 0; i < size; i++) {
    if (i)
      print_separator(list, dimension, i + 1 == size);
    if (!(dimension + 1 < rank ? print_dimension(list, dimension + 1) : print_element(list)))
      return false;
  }
  putchar(brackets[1]);
  return true;
}

static void print_heading(mica_array *array, const mica_type *type) {
  const size_t rank = mica_array_rank(array);
  printf("%sMemref base@ = %#" PRIx64 " rank = %zu offset = %" PRId64 " sizes = [",
         mica_type_rank(type) == MICA_UNRANKED ? "Unranked " : "", mica_array_address(array), rank,
         mica_array_offset(array));
  for (size_t i = 0; i < rank; i++)
    printf("%s%" PRId64, i ? ", " : "", mica_array_shape(array)[i]);
  fputs("] strides = [", stdout);
  for (size_t i = 0; i < rank; i++)
    printf("%s%" PRId64, i ? ", " : "", mica_array_stride(array, i));
  putchar(']');
}

void print_memref_shape(mica_array *array, const mica_type *type) {
  print_heading(array, type);
  putchar('\n');
}

bool print_memref(mica_array *array, const mica_type *type) {
  print_heading(array, type);
  puts(" data = ");
  const bool is_whole = print_dimension(&(listing){array, type, 0}, 0);
  putchar('\n');
  return is_whole;
}
