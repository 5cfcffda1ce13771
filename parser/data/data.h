// Reading types, attributes and locations. What returns false or NULL has reported why.
#ifndef MICA_DATA_DATA_H
#define MICA_DATA_DATA_H

#include "attr/types.h"
#include "definition/registry.h"
#include "definition/schema.h"
#include "format/format.h"
#include "lex/parser.h"

// Reads something that may hold more of its kind, one level down. `hint` is passed on.
typedef const mica_attr *(*nested_fn)(mica_parser *parser, const void *hint);
const mica_attr *parse_nested(mica_parser *parser, nested_fn read, const void *hint);
// The same with no hint, for text that ends with `closer` and is likely to come again.
const mica_attr *parse_passage(mica_parser *parser, nested_fn read, char closer);

// A follower reads only the custom syntax of dialects that allow it.
static inline bool may_read_syntax(mica_parser *parser, const mica_dialect *dialect) {
  if (!dialect->in_turn.parses)
    return true;
  parser->last_in_turn = parser->cursor.last_end;
  return require_turn(parser);
}

typedef struct alias {
  const mica_attr *meaning; // NULL if its definition has an error.
  uint64_t weight;          // The bytes that it stands for.
  mica_str definition;      // Its text after the `=`.
} alias;

// Reads the name that starts with `#` or `!` into a key, and returns its end. No number has the top bit, which tells
// those of types apart.
static inline const char *scan_alias(mica_parser *parser, const char *sigil, name_key *key) {
  const char *end = scan_name(parser, sigil + 1, key);
  key->number |= (uint32_t)(*sigil == '!') << 31;
  return end;
}

// NULL if it has no definition so far.
static inline const alias *find_alias(const mica_parser *parser, name_key key) {
  const name_entry *entry = name_find(&parser->aliases, key);
  return entry ? entry->meaning : NULL;
}

// Pushes on `parser->attrs` what is not NULL.
static inline bool push_attr(mica_parser *parser, const void *attr_or_type) {
  if (UNLIKELY(!attr_or_type))
    return false;
  VECTOR_PUSH(parser->context, parser->attrs, attr_or_type);
  return true;
}

// Pops all that was pushed since `base`. The array lasts until the next push.
static inline const void *pop_attrs(mica_parser *parser, size_t base, size_t *count) {
  *count = parser->attrs.count - base;
  parser->attrs.count = base;
  return parser->attrs.items + base;
}

// number.c

typedef enum literal_kind { LITERAL_DECIMAL, LITERAL_HEX, LITERAL_FLOAT, LITERAL_BOOL } literal_kind;

// A number as it is written, before its type is known.
typedef struct literal {
  mica_str text; // Without its sign.
  place where;
  literal_kind kind;
  bool is_negative;
  // If it is small, its value is `magnitude`, and for a float that times ten to the power `exponent`.
  bool is_small;
  int32_t exponent;
  uint64_t magnitude;
} literal;

bool parse_literal(mica_parser *parser, literal *number);
// Its bits as a value of `type`.
bool literal_value(mica_parser *parser, const literal *number, const mica_type *type, mica_number *value);
// The same without a `mica_number`, for the usual literals of up to 64 bits. False, with no error, for any other.
bool literal_word(const literal *number, const mica_type *type, uint64_t *bits);
// A number of `type`. With none, it is of the type that follows it, or else an i64 or f64.
const mica_attr *parse_number_attr(mica_parser *parser, const mica_type *type);
// An integer with no sign, of at most `limit`. `what` names it for the error.
bool parse_count(mica_parser *parser, const char *what, uint64_t limit, uint64_t *count);

// opaque.c

// The end of the `<...>` at the cursor, or the cursor if there is none.
const char *skip_angle_brackets(mica_parser *parser);
// Writes out the aliases in some text at the cursor.
bool expand_aliases(mica_parser *parser, mica_str *text);
// The text with each CR LF as a line feed.
mica_str without_returns(mica_arena *arena, mica_str text);

// type.c

bool is_type_next(const mica_parser *parser);
// Each pushes types on `parser->attrs`: `a, b`, `(a, b)` or `()`, and either one type or that.
bool push_types(mica_parser *parser);
bool push_enclosed_types(mica_parser *parser);
bool push_result_types(mica_parser *parser);
// `(inputs) -> results` or an alias of that, without making the type.
bool push_signature(mica_parser *parser, size_t *input_count);

// attribute.c

bool is_attr_next(const mica_parser *parser);
// Pushes the entries of `{...}` on `parser->entries`.
bool push_entries(mica_parser *parser);
// Pops those since `base` into a dictionary, and refuses a name that is there twice.
const mica_attr *pop_dictionary(mica_parser *parser, size_t base);
const mica_attr *parse_dictionary(mica_parser *parser);
// `key` is its number in the text, plus one.
void define_distinct(mica_parser *parser, const void *key, const mica_attr *distinct);

// elements.c. Each starts at its keyword, and `type` is as for `mica_parse_attr_of_type`.

const mica_attr *parse_dense(mica_parser *parser, const void *type);
const mica_attr *parse_sparse(mica_parser *parser, const void *type);
const mica_attr *parse_dense_resource(mica_parser *parser, const void *type);

// raw.c

// Reads one element into its raw bytes.
bool parse_raw_element(mica_parser *parser, const mica_type *element, char *bytes);
// The next quote after a `"0x` at `quote`, or NULL.
const char *find_hex_end(const mica_parser *parser, const char *quote);
// Takes a string of `0x` and pairs of hex digits, and gives the digits, which `decode_hex` checks.
bool parse_hex_digits(mica_parser *parser, mica_str *digits);
bool decode_hex(mica_parser *parser, place where, mica_str digits, char *bytes);
// `array<...>`
const mica_attr *parse_dense_array(mica_parser *parser, const void *unused);
// Values with commas between, perhaps none, and then `close`.
const mica_attr *parse_dense_array_values(mica_parser *parser, const mica_type *element, char close);

// affine.c

// How the dimensions and symbols of an expression are read.
typedef struct affine_leaves {
  const mica_attr *(*parse)(mica_parser *parser, void *state);
  void *state;
} affine_leaves;

// One expression. `leaves` is an `affine_leaves`, or NULL for the names that a map or set has declared.
const mica_attr *parse_affine_sum(mica_parser *parser, const void *leaves);
const mica_attr *parse_affine_map(mica_parser *parser, const void *unused);
const mica_attr *parse_affine_set(mica_parser *parser, const void *unused);

// location.c

// `loc(...)` as an attribute.
const mica_attr *parse_loc_attr(mica_parser *parser, const void *unused);

typedef struct late_alias {
  name_key key;
  const char *sigil;
  place where;
} late_alias;

// The location after an op or argument. It alone may name an alias that is defined further on.
typedef struct trailing_loc {
  mica_loc loc;
  late_alias late; // With no sigil unless it is such a one.
} trailing_loc;

typedef struct late_loc {
  mica_loc *target;
  late_alias late;
} late_loc;

static inline bool is_loc_next(const mica_parser *parser) {
  return peek(parser) == 'l' && is_next(parser, MICA_STR("loc"));
}

bool parse_trailing_loc(mica_parser *parser, trailing_loc *trailing);
// Stores it at `target`, now or in `resolve_late_locs`.
void store_trailing_loc(mica_parser *parser, const trailing_loc *trailing, mica_loc *target);
bool resolve_late_locs(mica_parser *parser);

// dialect.c

// Takes an alias that has a meaning, if one is next, and returns that.
const mica_attr *accept_alias(mica_parser *parser);
// What starts with `!` or `#`: an alias, or a dialect's type or attribute.
const mica_attr *parse_prefixed(mica_parser *parser, const void *type);

// enum.c

// A case, or flags. Unless they are enclosed, a comma after them may belong to what follows.
const mica_attr *parse_cases(mica_parser *parser, const attr_schema *schema, bool is_enclosed);
const mica_attr *parse_angled_cases(mica_parser *parser, const attr_schema *schema);

// style.c

// The attribute of an ELEMENT_ATTR, or one item if that is a list, and whether one is next.
const mica_attr *parse_styled_attr(mica_parser *parser, const format_element *element);
bool is_styled_attr_next(mica_parser *parser, const format_element *element);
// A type in the style of an ELEMENT_TYPES.
const mica_type *parse_stripped_type(mica_parser *parser, const char *name);

// schema.c

// What follows the name of a dialect's type, attribute or enum.
const mica_attr *parse_schema_body(mica_parser *parser, const void *hint);
// The same for an attribute that is followed by its type, unless `type` gives that. If it `is_enclosed`, as in
// `#dialect<name ...>`, the closing bracket comes first.
const mica_attr *parse_typed_body(mica_parser *parser, const attr_schema *schema, bool is_enclosed,
                                  const mica_type *type);
// Whether the next token can start a body, as far as its format tells.
bool is_schema_body_next(mica_parser *parser, const attr_schema *schema);

// A literal that is glued to what follows may be only the start of a token, as `x` is in `4xi8`.
static inline bool is_glued_literal_next(const mica_parser *parser, const format_element *element) {
  return element->is_glued && strncmp(parser->cursor.at, element->token.data, element->token.size) == 0;
}

static inline bool is_literal_next(const mica_parser *parser, const format_element *element) {
  return is_next(parser, element->token) || is_glued_literal_next(parser, element);
}

static inline bool expect_literal(mica_parser *parser, const format_element *element) {
  if (UNLIKELY(!is_literal_next(parser, element)))
    return reclaim_or_fail(parser, element->token);
  advance(parser, parser->cursor.at + element->token.size);
  return true;
}

// The first element of an optional group that is not white space.
static inline const format_element *group_opener(const format_element *group) {
  const format_element *first = group + 1;
  while (first->kind == ELEMENT_SPACE || first->kind == ELEMENT_NEWLINE)
    first++;
  return first;
}

#endif
