// Holds each element of a format against all that can be printed right after it, across whatever may be left out. These
// are the follow sets of an LL(1) grammar, found in one pass from the end.
//
// A doubt is a warning, since the format may be read rightly in all the cases that its dialect has a use for.
#include "attr/types.h"
#include "definition/constraint.h"
#include "definition/schema.h"
#include "format/read.h"
#include "format/tokens.h"

#include <string.h>

// For each element of the format, the ways in which it can come next. The last entry is for the format's end.
enum { TOUCHING = 1, SPACED = 2 };
typedef const uint8_t *followers;

typedef struct study {
  const format_compiler *compiler;
  followers *after; // Of each literal that has been passed.
  bool has_warned;
} study;

#define EACH_FOLLOWER(other, state, set)                                                                               \
  for (const format_element *(other) = (state)->compiler->elements; index_of(state, other) < (state)->compiler->count; \
       (other)++)                                                                                                      \
    if ((set)[index_of(state, other)])

static size_t index_of(const study *state, const format_element *element) {
  return (size_t)(element - state->compiler->elements);
}

// Sets

static uint8_t *copy_of(const study *state, followers set) {
  const size_t size = state->compiler->count + 1;
  uint8_t *copy = MICA_NEW(state->compiler->arena, uint8_t, size);
  return set ? memcpy(copy, set, size) : copy;
}

static followers either(const study *state, followers a, followers b) {
  uint8_t *both = copy_of(state, a);
  for (size_t i = 0; i <= state->compiler->count; i++)
    both[i] |= b[i];
  return both;
}

static followers spaced(const study *state, followers set) {
  uint8_t *copy = copy_of(state, NULL);
  for (size_t i = 0; i <= state->compiler->count; i++)
    copy[i] = set[i] ? SPACED : 0;
  return copy;
}

static followers only(const study *state, const format_element *element, bool has_space) {
  uint8_t *set = copy_of(state, NULL);
  set[index_of(state, element)] = has_space ? SPACED : TOUCHING;
  return set;
}

// Warnings

static void describe(mica_diagnostic *warning, const format_element *element) {
  static const char *const NAMES[] = {[ELEMENT_OPERANDS] = "operands",
                                      [ELEMENT_TYPES] = "type(...)",
                                      [ELEMENT_REGIONS] = "regions",
                                      [ELEMENT_SUCCESSORS] = "successors",
                                      [ELEMENT_FUNCTION_TYPE] = "functional-type",
                                      [ELEMENT_ATTR_DICT] = "attr-dict",
                                      [ELEMENT_PROP_DICT] = "prop-dict",
                                      [ELEMENT_AFFINE_EXPRS] = "affine-exprs",
                                      [ELEMENT_AFFINE_APPLY] = "affine-apply",
                                      [ELEMENT_CUSTOM] = "custom",
                                      [ELEMENT_PARAMS] = "params",
                                      [ELEMENT_STRUCT] = "struct"};
  if (element->kind == ELEMENT_LITERAL)
    MICA_APPEND(warning, "`{}`", element->token);
  else if (element->field)
    MICA_APPEND(warning, element->kind == ELEMENT_TYPES ? "type(${})" : "${}", element->field->name);
  else
    MICA_APPEND(warning, "'{}'", NAMES[element->kind]);
}

// Says "`other` `problem` `element` `advice`". One doubt tends to bring others, so only the first is told.
static void warn(study *state, const format_element *other, const char *problem, const format_element *element,
                 const char *advice) {
  if (state->has_warned)
    return;
  state->has_warned = true;
  mica_diagnostic *warning = MICA_DIAGNOSTIC(state->compiler->context, MICA_WARNING, format_loc(state->compiler, false),
                                             "the format of '{}' may not read what it prints: ", state->compiler->name);
  describe(warning, other);
  MICA_APPEND(warning, " {} ", problem);
  describe(warning, element);
  MICA_APPEND(warning, "{}", advice);
  mica_diagnostic_emit(warning);
}

// What is left out

// An attribute whose body opens with `<` is always sought by that, and an enum is always written as a bare case.
static bool can_keep_name(const format_element *element) {
  return element->kind == ELEMENT_ATTR && element->style == STYLE_STRIPPED && element->field->arity != ARITY_MANY &&
         element->schema->kind != SCHEMA_ENUM && !tokens_may_start_with(element, '<');
}

// After an op's end comes the next op, whose name may be in quotes.
static bool may_take_follower(const study *state, const format_element *sought, followers instead) {
  EACH_FOLLOWER(other, state, instead) {
    if (tokens_may_be_mistaken(sought, other))
      return true;
  }
  return state->compiler->kind && instead[state->compiler->count] && tokens_may_start_with(sought, '"');
}

static void check_absence(study *state, format_element *sought, followers instead) {
  if (can_keep_name(sought) && may_take_follower(state, sought, instead))
    sought->keeps_name = true;
  EACH_FOLLOWER(other, state, instead) {
    if (tokens_may_be_mistaken(sought, other))
      warn(state, other, "can be taken for", sought,
           " where that is left out; start one of them with a keyword of its own");
  }
}

// `anchor` is that of the branch that the element is in, and so is there.
static bool may_be_empty(const format_element *element, const format_element *anchor) {
  if (element->kind == ELEMENT_ATTR_DICT || element->kind == ELEMENT_PROP_DICT)
    return true;
  if (element == anchor || (anchor && element->field && element->field == anchor->field))
    return false;
  if (!element->field)
    return shows_whole_role(element);
  return element->field->arity != ARITY_ONE && element->style != STYLE_DIMENSIONS;
}

// What runs together

static bool is_bare_number(const format_element *element) {
  return element->kind == ELEMENT_ATTR && element->style == STYLE_WITHOUT_TYPE && type_is_number(element->type);
}

// Whether it is a type or attribute in full that may be a dialect's, to whose name angle brackets would belong.
static bool may_end_in_name(const format_element *element) {
  if ((element->kind != ELEMENT_ATTR && element->kind != ELEMENT_TYPES) || element->style != STYLE_FULL)
    return false;
  return !element->field || constraint_is_unbounded(element->kind == ELEMENT_ATTR ? constraint_of_item(element->field)
                                                                                  : element->field->constraint);
}

static bool runs_into(const format_element *element, const format_element *other) {
  if (tokens_may_end_in_word(element) && tokens_may_start_with_word(other))
    return true;
  if (is_bare_number(element))
    return tokens_may_start_with(other, '0') || is_literal(other, "...");
  return (is_literal(element, "/") && is_literal(other, "/")) || (may_end_in_name(element) && is_literal(other, "<"));
}

// Whether the element's last token must be cut short, because the lexer would take `other` into it.
static bool must_stop_early(const format_element *element, const format_element *other) {
  if (element->kind != ELEMENT_LITERAL)
    return other->kind == ELEMENT_LITERAL && *other->token.data == 'x' && is_bare_number(element);
  if (is_letter(*element->token.data))
    return other->kind == ELEMENT_CUSTOM || tokens_may_start_with_word(other);
  return is_literal(element, "-") && is_literal(other, ">");
}

static void check_touching(study *state, format_element *element, followers rest) {
  EACH_FOLLOWER(other, state, rest) {
    if (!(rest[index_of(state, other)] & TOUCHING))
      continue;
    element->is_glued |= must_stop_early(element, other);
    if (runs_into(element, other))
      warn(state, other, "can run together with", element, "; put ` ` between them");
  }
}

// What goes on

static bool is_list(const format_element *element) {
  if (element->field)
    return element->field->arity >= ARITY_MANY;
  return shows_whole_role(element) || element->kind == ELEMENT_STRUCT;
}

// The mark that stands between the element's items or flags, or zero if it has only one.
static char separator_of(const format_element *element) {
  if (is_list(element))
    return ',';
  const char *text =
      element->kind == ELEMENT_ATTR && element->style == STYLE_ENUM_CASE && !element->schema->quotes_flags
          ? element->schema->separator
          : NULL;
  return text ? text[strspn(text, " ")] : '\0';
}

// The parser gives a comma back if no item of a list parameter, or no flag, follows it.
static bool takes_as_its_own(const study *state, const format_element *element, const format_element *separator) {
  if (element->kind != ELEMENT_ATTR || !is_literal(separator, ","))
    return true;
  EACH_FOLLOWER(other, state, state->after[index_of(state, separator)]) {
    if (tokens_may_be_mistaken(element, other))
      return true;
  }
  return false;
}

// A string that is written in full may have a type.
static bool may_take_type(const format_element *element) {
  if (element->kind != ELEMENT_ATTR || element->style != STYLE_FULL)
    return false;
  const constraint *wanted = constraint_of_item(element->field);
  const attr_sort sort = constraint_summarize(wanted).sort;
  return sort == SORT_STRING || sort == SORT_KEYWORD || (sort == SORT_OTHER && constraint_is_unbounded(wanted));
}

static void check_going_on(study *state, format_element *element, followers rest) {
  const char separator[] = {separator_of(element), '\0'};
  element->is_closed = !rest[state->compiler->count];
  EACH_FOLLOWER(other, state, rest) {
    element->is_closed &= !is_literal(other, ",") && other->kind != ELEMENT_CUSTOM;
    if ((is_literal(other, separator) && takes_as_its_own(state, element, other)) ||
        (is_literal(other, ":") && may_take_type(element)))
      warn(state, other, "can be read as part of", element, "; put brackets around that");
  }
}

// The pass. Each function returns what can come first, from its elements on.

static followers study_sequence(study *state, format_element *element, const format_element *end,
                                const format_element *anchor, followers rest);

static followers study_leaf(study *state, format_element *element, const format_element *anchor, followers rest) {
  const bool has_space =
      element->kind == ELEMENT_LITERAL
          ? element->text.size > element->token.size
          : element->space_before || element->kind == ELEMENT_ATTR_DICT || element->kind == ELEMENT_PROP_DICT;
  state->after[index_of(state, element)] = rest;
  check_touching(state, element, rest);
  check_going_on(state, element, rest);
  if (!may_be_empty(element, anchor))
    return only(state, element, has_space);
  check_absence(state, element, rest);
  return either(state, only(state, element, has_space), rest);
}

// A comma stands between any two members, and a later one moves up when an earlier one is left out.
static followers study_params(study *state, format_element *list, followers rest) {
  uint8_t *later = copy_of(state, NULL);
  bool may_end = true;
  for (format_element *member = list + list->length - 1; member > list; member--) {
    if (may_be_empty(member, NULL) || separator_of(member) == ',')
      check_absence(state, member, later);
    if (may_end) {
      check_touching(state, member, rest);
      check_going_on(state, member, rest);
    }
    member->is_closed &= member + 1 == element_next(list);
    may_end &= may_be_empty(member, NULL) || member->field->default_value;
    if (!may_be_empty(member, NULL))
      memset(later, 0, state->compiler->count);
    later[index_of(state, member)] = list->space_before ? SPACED : TOUCHING;
  }
  return may_end ? either(state, later, rest) : later;
}

static followers study_optional(study *state, format_element *group, followers rest) {
  format_element *middle = group + 1 + group->then_length;
  const followers then = study_sequence(state, group + 1, middle, group->is_inverted ? NULL : group->anchor, rest);
  const followers otherwise =
      study_sequence(state, middle, element_next(group), group->is_inverted ? group->anchor : NULL, rest);
  format_element *opener = group + 1;
  while (is_blank(opener))
    opener++;
  check_absence(state, opener, otherwise);
  return either(state, then, otherwise);
}

// A clause is printed only if something in it is there, so one that holds a single field has it.
static const format_element *sole_field(const format_element *clause) {
  const format_element *found = NULL;
  for (const format_element *inner = clause + 1; inner < element_next(clause); inner++) {
    if (inner->field && found && inner->field != found->field)
      return NULL;
    found = inner->field && !found ? inner : found;
  }
  return found;
}

static followers study_clauses(study *state, format_element *clause, const format_element *end, followers rest) {
  if (clause == end)
    return rest;
  const followers later = study_clauses(state, clause + clause->length, end, rest);
  check_absence(state, clause + 1, rest);
  return either(state, study_sequence(state, clause + 1, element_next(clause), sole_field(clause), later), later);
}

static followers study_sequence(study *state, format_element *element, const format_element *end,
                                const format_element *anchor, followers rest) {
  if (element == end)
    return rest;
  rest = study_sequence(state, element + element->length, end, anchor, rest);
  switch (element->kind) {
  case ELEMENT_SPACE:
  case ELEMENT_UNIT:
    return element->space_before ? spaced(state, rest) : rest;
  case ELEMENT_NEWLINE:
    return spaced(state, rest);
  case ELEMENT_OPTIONAL:
    return study_optional(state, element, rest);
  case ELEMENT_OILIST:
    return study_clauses(state, element + 1, element_next(element), rest);
  case ELEMENT_PARAMS:
    return study_params(state, element, rest);
  default:
    return study_leaf(state, element, anchor, rest);
  }
}

void format_study_neighbours(const format_compiler *compiler) {
  study state = {.compiler = compiler, .after = MICA_NEW(compiler->arena, followers, compiler->count)};
  const format_element *end = compiler->elements + compiler->count;
  study_sequence(&state, compiler->elements, end, NULL, only(&state, end, true));
}
