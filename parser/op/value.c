// The names of values. A name lasts to the end of its region, and may be used before it is defined: such a use stays
// empty, and waits on a list under that name.
#include "op/op.h"

#include "ir/links.h"
#include "lex/mention.h"
#include "op/recover.h"

#include <mica/lattice.h>

#include <stdlib.h>

// The `#1` of `%name#1`, which may be absent.
static NOINLINE bool parse_result_index(mica_parser *parser, uint32_t *index) {
  uint64_t number = 0;
  if (peek(parser) == '#' && char_is(parser->cursor.at[1], CHAR_DIGIT)) {
    parser->cursor.at++;
    if (!parse_count(parser, "a result's number", INT32_MAX, &number))
      return false;
  }
  *index = (uint32_t)number;
  return true;
}

static COLD bool refuse_index(mica_parser *parser, place where, const char *text, uint32_t index, uint32_t count) {
  return FAIL_AT(parser, where, "{} has no result #{}, since it names only {}", name_at(text), index, count);
}

static NOINLINE bool select_result(mica_parser *parser, value_use *operand) {
  uint32_t index;
  if (!parse_result_index(parser, &index))
    return false;
  if (operand->value && index >= value_tag(&parser->tags, operand->value))
    return refuse_index(parser, operand->where, operand->text, index, value_tag(&parser->tags, operand->value));
  operand->value = operand->value ? operand->value - index : NULL;
  return true;
}

bool read_operand(mica_parser *parser, uint32_t field_index) {
  result_group name;
  if (!parse_value_name(parser, &name))
    return false;
  const name_entry *entry = name_find(&parser->values, name.key);
  value_use *operand = &add_part(parser, PART_OPERAND, field_index)->operand;
  *operand = (value_use){entry ? entry->meaning : NULL, name.text, name.where};
  if (is_heard(parser))
    mention_value(parser, name.text, operand->value, false);
  return LIKELY(peek(parser) != '#') || select_result(parser, operand);
}

bool read_operands(mica_parser *parser, uint32_t field_index) {
  for (bool more = peek(parser) == '%'; more; more = accept(parser, ','))
    if (!read_operand(parser, field_index))
      return false;
  return true;
}

bool types_agree(const mica_type *a, const mica_type *b) {
  return a == b || ((as_attr(a)->contents | as_attr(b)->contents) & CONTENT_UNKNOWN && mica_type_meet(a, b));
}

// Reports an error at `where` with a note at `other`.
static COLD bool refuse_types(mica_parser *parser, place where, const char *text, const char *verb,
                              const mica_type *type, mica_loc other, const char *other_verb,
                              const mica_type *other_type) {
  mica_diagnostic *error =
      MICA_DIAGNOSTIC(parser->context, MICA_ERROR, loc_of(parser, where), "{} is {} as {} here, but was {} as {}",
                      name_at(text), verb, type, other_verb, other_type);
  MICA_ADD_NOTE(error, other, "it was {} here", other_verb);
  return mica_diagnostic_emit(error);
}

name_key read_use_again(mica_parser *parser, const value_use *operand, uint32_t *index) {
  const cursor resume = parser->cursor;
  result_group name = {0};
  parser->cursor.at = operand->text;
  parse_value_name(parser, &name);
  parse_result_index(parser, index);
  parser->cursor = resume;
  return name.key;
}

NOINLINE bool link_unusual_operand(mica_parser *parser, mica_use *use, const value_use *operand,
                                   const mica_type *type) {
  if (operand->value && types_agree(operand->value->type, type))
    return use_link(use, operand->value), true;
  if (operand->value)
    return refuse_types(parser, operand->where, operand->text, "used", type, mica_value_loc(operand->value), "defined",
                        operand->value->type);
  early_use *early = arena_take(&parser->early_arena, sizeof *early);
  *early = (early_use){NULL, use, type, operand->text, operand->where, 0};
  const name_key key = read_use_again(parser, operand, &early->index);
  name_entry *entry = name_find(&parser->early_uses, key);
  entry = entry ? entry : name_push(parser->context, &parser->early_uses, key, NULL);
  const early_use *earlier = early->earlier = entry->meaning;
  entry->meaning = early;
  parser->early_use_count++;
  return !earlier || earlier->index != early->index || types_agree(earlier->type, type) ||
         refuse_types(parser, early->where, early->text, "used", type, loc_of(parser, earlier->where), "used",
                      earlier->type);
}

static NOINLINE bool link_early_uses(mica_parser *parser, const result_group *name, mica_value *first) {
  name_entry *entry = name_find(&parser->early_uses, name->key);
  if (!entry)
    return true;
  const early_use *early = entry->meaning;
  entry->meaning = NULL;
  for (; early; early = early->earlier, parser->early_use_count--) {
    if (is_heard(parser))
      mention_value(parser, early->text, first, false);
    if (early->index >= name->count)
      return refuse_index(parser, early->where, early->text, early->index, name->count);
    mica_value *value = first - early->index;
    if (!types_agree(value->type, early->type))
      return refuse_types(parser, name->where, name->text, "defined", value->type, loc_of(parser, early->where), "used",
                          early->type);
    use_link(early->use, value);
  }
  return true;
}

static COLD bool refuse_second_definition(mica_parser *parser, const result_group *name, const mica_value *first) {
  mica_diagnostic *error = MICA_DIAGNOSTIC(parser->context, MICA_ERROR, loc_of(parser, name->where),
                                           "{} is defined twice", name_at(name->text));
  MICA_ADD_NOTE(error, mica_value_loc(first), "it was first defined here");
  return mica_diagnostic_emit(error);
}

bool define_values(mica_parser *parser, const result_group *name, mica_value *first) {
  const name_entry *taken = name_find(&parser->values, name->key);
  if (UNLIKELY(taken))
    return refuse_second_definition(parser, name, taken->meaning);
  value_set_tag(&parser->tags, first, name->count);
  name_push(parser->context, &parser->values, name->key, first);
  if (is_heard(parser))
    mention_value(parser, name->text, first, true);
  return LIKELY(!parser->early_use_count) || link_early_uses(parser, name, first);
}

void forget_early_uses(mica_parser *parser, const char *start) {
  for (size_t i = 0; i < parser->early_uses.count; i++) {
    name_entry *entry = &parser->early_uses.entries[i];
    for (early_use *early; (early = entry->meaning) && early->text >= start; parser->early_use_count--)
      entry->meaning = early->earlier;
  }
}

static int compare_places(const void *first, const void *second) {
  const early_use *a = *(const early_use *const *)first, *b = *(const early_use *const *)second;
  return (a->text > b->text) - (a->text < b->text);
}

bool check_early_uses(mica_parser *parser) {
  mica_list *uses = mica_list_create(&parser->arena);
  for (size_t i = 0; i < parser->early_uses.count; i++)
    for (const early_use *early = parser->early_uses.entries[i].meaning; early; early = early->earlier)
      mica_list_push(uses, early);
  const size_t count = mica_list_count(uses);
  if (count)
    qsort(mica_list_items(uses), count, sizeof(void *), compare_places);
  const early_use *last = NULL;
  for (size_t i = 0; i < count; i++) {
    const early_use *early = mica_list_at(uses, i);
    if (last && last->where.line == early->where.line && mica_str_equal(name_at(last->text), name_at(early->text)))
      continue;
    if (last && !has_room_for_error(parser))
      break;
    FAIL_AT(parser, early->where, "{} is not defined where this use can see it", name_at(early->text));
    last = early;
  }
  return !count;
}
