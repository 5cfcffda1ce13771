// Constraints on a number that a type or attribute has, such as `rank(1, 2)` or `value(0..)`. Each is compiled to a
// predicate.
#include "definition/constraint_syntax.h"

#include <mica/elements.h>

#include <stdlib.h>
#include <string.h>

// Each returns false if the attribute has no such number.
typedef bool (*measure_fn)(const mica_attr *attr, int64_t *number);

static bool measure_rank(const mica_attr *attr, int64_t *number) {
  const mica_type *type = mica_attr_as_type(attr);
  const size_t rank = mica_type_is_shaped(type) ? mica_type_rank(type) : MICA_UNRANKED;
  *number = (int64_t)rank;
  return rank != MICA_UNRANKED;
}

static bool measure_count(const mica_attr *attr, int64_t *number) {
  const mica_type *type = mica_attr_as_type(attr);
  if (attr->kind == MICA_ATTR_ARRAY)
    *number = (int64_t)attr->child_count;
  else if (attr->kind == MICA_ATTR_DENSE_ARRAY || attr->kind == MICA_ATTR_DENSE)
    *number = (int64_t)mica_elements_count(attr);
  else
    *number = mica_type_is_shaped(type) ? mica_type_element_count(type) : -1;
  return *number >= 0;
}

static bool measure_value(const mica_attr *attr, int64_t *number) {
  return attr->kind == MICA_ATTR_INTEGER && mica_attr_get_int(attr, number);
}

static const struct measure {
  const char *word;
  measure_fn measure;
} measures[] = {{"rank", measure_rank}, {"count", measure_count}, {"value", measure_value}};

typedef struct range {
  int64_t least, most;
} range;

typedef struct measured {
  mica_predicate_def predicate;
  measure_fn measure;
  range *ranges;
  size_t count;
} measured;

static bool is_in_range(const mica_attr *attr, void *user_data) {
  const measured *wanted = user_data;
  int64_t number;
  if (!wanted->measure(attr, &number))
    return false;
  for (size_t i = 0; i < wanted->count; i++)
    if (number >= wanted->ranges[i].least && number <= wanted->ranges[i].most)
      return true;
  return false;
}

static bool accept_number(table_reader *reader, int64_t *number) {
  char *end;
  const int64_t value = strtoll(reader->next, &end, 10);
  const bool is_there = end != reader->next;
  *number = is_there ? value : *number;
  reader->next = end;
  return is_there;
}

// `2`, `1..4`, `1..` or `..4`.
static bool read_range(table_reader *reader, range *read) {
  *read = (range){INT64_MIN, INT64_MAX};
  bool has_number = accept_number(reader, &read->least);
  if (reader_peek(reader, '.') && reader->next[1] == '.') {
    reader->next += strlen("..");
    has_number |= accept_number(reader, &read->most);
  } else {
    read->most = read->least;
  }
  return (has_number && read->least <= read->most) ||
         MISTAKE(reader, "expected a number, or a range such as 1..4 or 1..");
}

static const struct measure *find_measure(mica_str word) {
  for (size_t i = 0; i < MICA_COUNT(measures); i++)
    if (mica_str_is(word, measures[i].word))
      return &measures[i];
  return NULL;
}

bool syntax_opens_measure(table_reader *reader, mica_str word) {
  return find_measure(word) && reader_accept(reader, '(');
}

constraint *syntax_measure(table_reader *reader, mica_str word) {
  measured *wanted = MICA_NEW(reader->arena, measured, 1);
  *wanted = (measured){.predicate = {MICA_PREDICATE(NULL, NULL), .holds = is_in_range, .user_data = wanted},
                       .measure = find_measure(word)->measure,
                       .ranges = MICA_NEW(reader->arena, range, reader_most_items(reader->next))};
  do {
    if (!read_range(reader, &wanted->ranges[wanted->count++]))
      return NULL;
  } while (reader_accept(reader, ','));
  constraint *made = syntax_node(reader, FORM_PREDICATE, NULL, NULL);
  made->predicate = &wanted->predicate;
  return reader_expect(reader, ')') ? made : NULL;
}
