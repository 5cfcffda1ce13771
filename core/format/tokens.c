// The first and last tokens of elements. The parser looks for more than the printer writes: for an optional integer
// type it takes any type. So a set of first tokens is worked out for one side or the other.
#include "format/tokens.h"

#include "attr/types.h"
#include "definition/constraint.h"
#include "definition/index_list.h"
#include "definition/schema.h"
#include "format/read.h"

enum { BOOL_WORDS = 1, TYPE_WORDS = 2, ATTR_WORDS = 4, OTHER_WORDS = 8, ALL_WORDS = 15 };

typedef struct token_set {
  const char *marks;        // First characters, where '0' stands for any digit.
  uint32_t words;           // Whole classes of them.
  mica_str literal;         // One more token, if it is not empty.
  const attr_schema *cases; // The cases of this enum too.
} token_set;

typedef enum side { SOUGHT, PRINTED } side;

static bool is_among(mica_str word, const char *const *words, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (mica_str_is(word, words[i]))
      return true;
  return false;
}

// The word has a zero after it.
static uint32_t class_of(mica_str word) {
  static const char *const types[] = {"index", "none", "complex", "tuple", "vector", "tensor", "memref"};
  static const char *const attrs[] = {"affine_map", "affine_set", "array",  "dense",   "dense_resource",
                                      "distinct",   "loc",        "sparse", "strided", "unit"};
  const char *width = word.data + (*word.data == 's' || *word.data == 'u');
  const bool is_integer = *width == 'i' && width[1] && !width[1 + strspn(width + 1, "0123456789")];
  if (is_integer || mica_float_format_find(word) || is_among(word, types, MICA_COUNT(types)))
    return TYPE_WORDS;
  if (mica_str_is(word, "true") || mica_str_is(word, "false"))
    return BOOL_WORDS;
  return is_among(word, attrs, MICA_COUNT(attrs)) ? ATTR_WORDS : OTHER_WORDS;
}

// First tokens

static token_set first_of_type(const constraint *wanted, side whose) {
  const bool is_any = whose == SOUGHT || !wanted || constraint_is_unbounded(wanted);
  if (!is_any && constraint_summarize(wanted).schema)
    return (token_set){.marks = "!"};
  return (token_set){.marks = is_any ? "(!" : "", .words = TYPE_WORDS};
}

static token_set first_of_full(const constraint *wanted, side whose) {
  const constraint_summary summary = constraint_summarize(wanted);
  switch (summary.sort) {
  case SORT_STRING:
  case SORT_KEYWORD:
    return (token_set){.marks = "\""};
  case SORT_SYMBOL_NAME:
  case SORT_SYMBOL_REF:
    return (token_set){.marks = "@"};
  case SORT_TYPE:
    return first_of_type(wanted, whose);
  case SORT_NUMBER:
    if (whose == PRINTED && summary.type)
      return mica_type_is_int(summary.type, 1) ? (token_set){.marks = "", .words = BOOL_WORDS}
                                               : (token_set){.marks = "0-"};
    return (token_set){.marks = "0-", .words = BOOL_WORDS};
  case SORT_ARRAY:
    return (token_set){.marks = "["};
  case SORT_DICTIONARY:
    return (token_set){.marks = "{"};
  default:
    if (whose == PRINTED && !constraint_is_unbounded(wanted))
      return summary.schema ? (token_set){.marks = "#"} : (token_set){.marks = "", .words = ATTR_WORDS};
    return (token_set){.marks = "0-\"[@#(!", .words = BOOL_WORDS | TYPE_WORDS | ATTR_WORDS};
  }
}

const format_element *format_opener(const attr_schema *schema) {
  if (!schema->format)
    return NULL;
  const format_element *first = schema->format->elements;
  while (first < schema->format->end && first->kind != ELEMENT_LITERAL && first->kind != ELEMENT_ATTR &&
         first->kind != ELEMENT_STRUCT && first->kind != ELEMENT_CUSTOM)
    first++;
  // One that starts with another that is stripped may start with itself.
  return first < schema->format->end && first->style != STYLE_STRIPPED ? first : NULL;
}

static token_set first_of(const format_element *element, side whose);

static token_set first_of_stripped(const attr_schema *schema, side whose) {
  const format_element *opener = format_opener(schema);
  const token_set first = opener ? first_of(opener, whose) : (token_set){.marks = ""};
  return opener && !mica_str_is(first.literal, "<") ? first : (token_set){.marks = "<"};
}

static token_set first_of_attr(const format_element *element, side whose) {
  switch (element->style) {
  case STYLE_SYMBOL_NAME:
    return (token_set){.marks = "@"};
  case STYLE_KEYWORD:
    return (token_set){.marks = "\"", .words = ALL_WORDS};
  case STYLE_DIMENSIONS:
    return (token_set){.marks = "0?"};
  case STYLE_ENUM_CASE:
    return (token_set){.marks = whose == SOUGHT ? "\"" : "", .cases = element->schema};
  case STYLE_ENUM_ANGLED:
    return (token_set){.marks = "<"};
  case STYLE_STRIPPED:
    if (element->keeps_name)
      return (token_set){.marks = element->schema->kind == SCHEMA_TYPE ? "!" : "#"};
    return first_of_stripped(element->schema, whose);
  case STYLE_DENSE_ARRAY:
    return (token_set){.marks = "["};
  default:
    return first_of_full(constraint_of_item(element->field), whose);
  }
}

static token_set first_of(const format_element *element, side whose) {
  if (element->field && element->field->arity == ARITY_GROUPS)
    return (token_set){.marks = "("};
  switch (element->kind) {
  case ELEMENT_LITERAL:
    return (token_set){.marks = "", .literal = element->token};
  case ELEMENT_OPERANDS:
    return (token_set){.marks = is_index_list(element->field) ? "%0-" : "%"};
  case ELEMENT_TYPES:
    return element->style == STYLE_STRIPPED ? first_of_stripped(element->schema, whose)
                                            : first_of_type(element->field ? element->field->constraint : NULL, whose);
  case ELEMENT_FUNCTION_TYPE:
    return (token_set){.marks = "("};
  case ELEMENT_REGIONS:
    return (token_set){.marks = "{"};
  case ELEMENT_SUCCESSORS:
    return (token_set){.marks = "^"};
  case ELEMENT_ATTR:
    return first_of_attr(element, whose);
  case ELEMENT_ATTR_DICT:
    return element->has_keyword ? (token_set){.marks = "", .literal = MICA_STR("attributes")}
                                : (token_set){.marks = "{"};
  case ELEMENT_PROP_DICT:
    return (token_set){.marks = "<"};
  case ELEMENT_STRUCT:
    return (token_set){.marks = "", .words = whose == SOUGHT ? ALL_WORDS : OTHER_WORDS};
  default:
    return (token_set){.marks = ""};
  }
}

static bool has_token(token_set set, mica_str token) {
  if (!token.size || mica_str_equal(set.literal, token))
    return token.size;
  if (!is_letter(*token.data))
    return token.size == 1 && strchr(set.marks, *token.data);
  return (set.words && set.words & class_of(token)) || (set.cases && enum_find_case(set.cases, token));
}

// Whether a set has one of the tokens that another lists one by one.
static bool has_listed_token(token_set set, token_set other) {
  for (size_t i = 0; other.cases && i < other.cases->case_count; i++)
    if (has_token(set, other.cases->cases[i].name))
      return true;
  return has_token(set, other.literal);
}

bool tokens_may_be_mistaken(const format_element *sought, const format_element *printed) {
  if (sought->kind == ELEMENT_LITERAL && sought->is_glued && printed->kind == ELEMENT_LITERAL)
    return strncmp(printed->token.data, sought->token.data, sought->token.size) == 0;
  const token_set a = first_of(sought, SOUGHT), b = first_of(printed, PRINTED);
  return strpbrk(a.marks, b.marks) || a.words & b.words || has_listed_token(a, b) || has_listed_token(b, a);
}

bool tokens_may_start_with(const format_element *element, char mark) {
  return has_token(first_of(element, PRINTED), (mica_str){&mark, 1});
}

bool tokens_may_start_with_word(const format_element *element) {
  const token_set first = first_of(element, PRINTED);
  return first.words || first.cases || strchr(first.marks, '0') ||
         (first.literal.size && is_letter(*first.literal.data));
}

// Last tokens

bool tokens_may_end_in_word(const format_element *element) {
  if (element->kind != ELEMENT_ATTR)
    return element->kind == ELEMENT_OPERANDS || element->kind == ELEMENT_SUCCESSORS ||
           element->kind == ELEMENT_FUNCTION_TYPE || (element->kind == ELEMENT_TYPES && element->style == STYLE_FULL);
  const attr_sort sort = constraint_summarize(constraint_of_item(element->field)).sort;
  if (element->style == STYLE_FULL)
    return sort != SORT_ARRAY && sort != SORT_DICTIONARY && sort != SORT_DENSE_ARRAY;
  if (element->style == STYLE_WITHOUT_TYPE)
    return mica_type_is_int(element->type, 1);
  return element->style == STYLE_SYMBOL_NAME || element->style == STYLE_KEYWORD || element->style == STYLE_ENUM_CASE;
}
