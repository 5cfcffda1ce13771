// The builtin types, and lists of types.
#include "data/data.h"

#include "lex/phrase.h"

// Sizes

static bool is_size_next(const mica_parser *parser) {
  return char_is(peek(parser), CHAR_DIGIT) || peek(parser) == '?';
}

// Sizes are always decimal, so that `0xf32` is a zero and an element type.
static bool push_size(mica_parser *parser) {
  const char *end = parser->cursor.at;
  int64_t size = 0;
  if (!is_size_next(parser))
    return fail_expecting(parser, "a size");
  for (; char_is(*end, CHAR_DIGIT); end++)
    if (__builtin_mul_overflow(size, 10, &size) || __builtin_add_overflow(size, *end - '0', &size))
      return FAIL(parser, "a size must be less than 2 to the power 63");
  VECTOR_PUSH(parser->context, parser->sizes, peek(parser) == '?' ? MICA_DYNAMIC : size);
  advance(parser, end + (peek(parser) == '?'));
  return true;
}

static bool push_sizes(mica_parser *parser) {
  while (is_size_next(parser))
    if (!push_size(parser) || !expect(parser, 'x'))
      return false;
  return true;
}

bool mica_parse_dimensions(mica_parser *parser, int64_t **sizes, size_t *count) {
  const size_t base = parser->sizes.count;
  const bool parsed = push_sizes(parser);
  *count = parser->sizes.count - base;
  *sizes =
      memcpy(arena_take(parser->scratch, *count * sizeof **sizes), parser->sizes.items + base, *count * sizeof **sizes);
  parser->sizes.count = base;
  return parsed;
}

// Types with parameters. Each starts inside its angle brackets.

// Pushes the sizes, or sets `rank` to MICA_UNRANKED, and returns the element type.
static const mica_type *parse_shape(mica_parser *parser, size_t *rank) {
  const size_t base = parser->sizes.count;
  const bool is_unranked = accept(parser, '*');
  if (!(is_unranked ? expect(parser, 'x') : push_sizes(parser)))
    return NULL;
  *rank = is_unranked ? MICA_UNRANKED : parser->sizes.count - base;
  return mica_parse_type(parser);
}

static const int64_t *pop_sizes(mica_parser *parser, size_t rank) {
  parser->sizes.count -= rank == MICA_UNRANKED ? 0 : rank;
  return parser->sizes.items + parser->sizes.count;
}

static const mica_type *parse_tensor(mica_parser *parser) {
  size_t rank;
  const mica_type *element = parse_shape(parser, &rank);
  const mica_attr *encoding = NULL;
  if (!element || (accept(parser, ',') && !(encoding = mica_parse_attr(parser))))
    return NULL;
  if (encoding && rank == MICA_UNRANKED)
    return FAIL(parser, "a tensor with no rank cannot have an encoding"), NULL;
  return mica_type_tensor(element, pop_sizes(parser, rank), rank, encoding);
}

static bool parse_memref_part(mica_parser *parser, size_t rank, const mica_attr **layout, const mica_attr **space) {
  const place where = here(parser);
  const mica_attr *part = mica_parse_attr(parser);
  if (!part)
    return false;
  const bool is_layout = part->kind == MICA_ATTR_AFFINE_MAP || part->kind == MICA_ATTR_STRIDED;
  if (*space || (is_layout && *layout))
    return FAIL_AT(parser, where, "a memref has at most one layout, and then at most one memory space");
  *(is_layout ? layout : space) = part;
  return !is_layout || rank != MICA_UNRANKED || FAIL_AT(parser, where, "a memref with no rank cannot have a layout");
}

static const mica_type *parse_memref(mica_parser *parser) {
  size_t rank;
  const mica_type *element = parse_shape(parser, &rank);
  const mica_attr *layout = NULL, *space = NULL;
  if (!element)
    return NULL;
  while (accept(parser, ','))
    if (!parse_memref_part(parser, rank, &layout, &space))
      return NULL;
  return mica_type_memref(element, pop_sizes(parser, rank), rank, layout, space);
}

// Each size goes on the stack after a flag that says whether it is scalable.
static const mica_type *parse_vector(mica_parser *parser) {
  size_t rank = 0;
  for (; is_size_next(parser) || peek(parser) == '['; rank++) {
    const bool is_scalable = accept(parser, '[');
    VECTOR_PUSH(parser->context, parser->sizes, is_scalable);
    if (!push_size(parser) || (is_scalable && !expect(parser, ']')) || !expect(parser, 'x'))
      return NULL;
  }
  const mica_type *element = mica_parse_type(parser);
  const int64_t *pairs = pop_sizes(parser, 2 * rank);
  int64_t *sizes = arena_take(parser->scratch, rank * sizeof *sizes);
  bool *scalable = arena_take(parser->scratch, rank);
  for (size_t i = 0; i < rank; i++) {
    scalable[i] = pairs[2 * i];
    sizes[i] = pairs[2 * i + 1];
  }
  return element ? mica_type_vector(element, sizes, rank, scalable) : NULL;
}

static const mica_type *parse_complex(mica_parser *parser) {
  return mica_type_complex(mica_parse_type(parser));
}

static const mica_type *parse_tuple(mica_parser *parser) {
  size_t count, base = parser->attrs.count;
  if (peek(parser) != '>' && !push_types(parser))
    return NULL;
  const mica_type *const *members = pop_attrs(parser, base, &count);
  return mica_type_tuple(parser->context, members, count);
}

typedef struct type_syntax {
  mica_str keyword;
  const mica_type *(*parse)(mica_parser *parser);
} type_syntax;

static const type_syntax *find_syntax(mica_str keyword) {
  static const type_syntax syntaxes[] = {{{"tensor", 6}, parse_tensor},
                                         {{"memref", 6}, parse_memref},
                                         {{"vector", 6}, parse_vector},
                                         {{"complex", 7}, parse_complex},
                                         {{"tuple", 5}, parse_tuple}};
  for (size_t i = 0; i < MICA_COUNT(syntaxes); i++)
    if (mica_str_equal(keyword, syntaxes[i].keyword))
      return &syntaxes[i];
  return NULL;
}

static const mica_attr *parse_parametric(mica_parser *parser, const void *hint) {
  const type_syntax *syntax = hint;
  const place where = here(parser);
  advance(parser, parser->cursor.at + syntax->keyword.size);
  const mica_type *type = expect(parser, '<') ? made(parser, where, syntax->parse(parser)) : NULL;
  return type && expect(parser, '>') ? as_attr(type) : NULL;
}

static const mica_attr *parse_function_type(mica_parser *parser, const void *unused) {
  (void)unused;
  const place where = here(parser);
  size_t inputs, count, base = parser->attrs.count;
  if (!push_signature(parser, &inputs))
    return NULL;
  const mica_type *const *types = pop_attrs(parser, base, &count);
  return made(parser, where, mica_type_function(parser->context, types, inputs, types + inputs, count - inputs));
}

// Scalars

// The digits of `iN`, `siN` or `uiN`, or NULL if the keyword is none of those.
static const char *find_width(mica_str keyword) {
  const char *letter = keyword.data + (*keyword.data == 's' || *keyword.data == 'u');
  const char *end = keyword.data + keyword.size;
  return *letter == 'i' && letter + 1 < end && skip_class(letter + 1, CHAR_DIGIT) == end ? letter + 1 : NULL;
}

static const mica_type *integer_type(mica_parser *parser, mica_str keyword, const char *digit) {
  uint32_t width = 0;
  for (; char_is(*digit, CHAR_DIGIT) && width <= MICA_INT_MAX_WIDTH; digit++)
    width = width * 10 + (uint32_t)(*digit - '0');
  if (width > MICA_INT_MAX_WIDTH)
    return FAIL(parser, "an integer has at most {} bits", MICA_INT_MAX_WIDTH), NULL;
  const char first = *keyword.data;
  take(parser, keyword);
  return mica_type_integer(parser->context, width,
                           first == 'i'   ? MICA_SIGNLESS
                           : first == 's' ? MICA_SIGNED
                                          : MICA_UNSIGNED);
}

static const mica_type *find_scalar(mica_context *context, mica_str keyword) {
  if (IS_WORD(keyword, "index"))
    return mica_type_index(context);
  if (IS_WORD(keyword, "none"))
    return mica_type_none(context);
  const mica_float_format found = mica_float_format_find(keyword);
  return found ? mica_type_float(context, found) : NULL;
}

// Any type

bool is_type_next(const mica_parser *parser) {
  const mica_str keyword = peek_word(parser);
  if (!keyword.size)
    return peek(parser) == '(' || peek(parser) == '!';
  return find_width(keyword) || find_syntax(keyword) || find_scalar(parser->context, keyword);
}

static NOINLINE const mica_type *parse_any_type(mica_parser *parser) {
  if (peek(parser) == '!')
    return as_type(parse_passage(parser, parse_prefixed, *skip_name(parser->cursor.at + 1) == '<' ? '>' : 0));
  if (peek(parser) == '(')
    return as_type(parse_nested(parser, parse_function_type, NULL));
  const mica_str keyword = peek_word(parser);
  const char *width = find_width(keyword);
  if (width)
    return integer_type(parser, keyword, width);
  const type_syntax *syntax = keyword.size >= strlen("tuple") ? find_syntax(keyword) : NULL;
  if (syntax)
    return as_type(parse_nested(parser, parse_parametric, syntax));
  const mica_type *scalar = find_scalar(parser->context, keyword);
  if (scalar)
    take(parser, keyword);
  else
    fail_expecting(parser, "a type");
  return scalar;
}

static inline uint64_t mark_closing_angle(uint64_t bytes) {
  return mark_equal(bytes, '>');
}

static NOINLINE const mica_type *parse_shaped_type(mica_parser *parser) {
  phrase_search search;
  const phrase *known = phrase_find(parser, mark_closing_angle, MANY_PHRASES, &search);
  if (known) {
    advance(parser, search.last + 1);
    return known->meaning;
  }
  const mica_type *type = parse_any_type(parser);
  if (type && search.last)
    phrase_keep(parser, &search, search.last + 1, type, NULL);
  return type;
}

// The commonest types are told by their first bytes.
const mica_type *mica_parse_type(mica_parser *parser) {
  const char *text = parser->cursor.at;
  if (*text == 't' || *text == 'm' || *text == 'v')
    return parse_shaped_type(parser);
  if (*text != 'i' || !char_is(text[1], CHAR_DIGIT))
    return parse_any_type(parser);
  const size_t digits = char_is(text[2], CHAR_DIGIT) ? 2 : 1;
  if (char_is(text[1 + digits], CHAR_WORD))
    return parse_any_type(parser);
  advance(parser, text + 1 + digits);
  return mica_type_int(parser->context, (uint32_t)((digits == 2 ? 10 * (text[1] - '0') : 0) + text[digits] - '0'));
}

// Lists

bool push_types(mica_parser *parser) {
  do {
    if (!push_attr(parser, mica_parse_type(parser)))
      return false;
  } while (accept(parser, ','));
  return true;
}

bool push_enclosed_types(mica_parser *parser) {
  return expect(parser, '(') && (peek(parser) == ')' || push_types(parser)) && expect(parser, ')');
}

bool push_result_types(mica_parser *parser) {
  return peek(parser) == '(' ? push_enclosed_types(parser) : push_attr(parser, mica_parse_type(parser));
}

static bool push_named_signature(mica_parser *parser, size_t *input_count) {
  const place where = here(parser);
  const mica_type *type = mica_parse_type(parser);
  if (!type || type_kind(type) != MICA_TYPE_FUNCTION)
    return type && FAIL_AT(parser, where, "expected a function type, but found {}", type);
  for (size_t i = 0; i < as_attr(type)->child_count; i++)
    push_attr(parser, as_attr(type)->children[i]);
  *input_count = mica_type_input_count(type);
  return true;
}

bool push_signature(mica_parser *parser, size_t *input_count) {
  const size_t base = parser->attrs.count;
  if (peek(parser) != '(')
    return push_named_signature(parser, input_count);
  if (!push_enclosed_types(parser))
    return false;
  *input_count = parser->attrs.count - base;
  return expect_token(parser, MICA_STR("->")) && push_result_types(parser);
}

static bool parse_into_scratch(mica_parser *parser, bool (*push)(mica_parser *), const mica_type ***types,
                               size_t *count) {
  const size_t base = parser->attrs.count;
  const bool parsed = push(parser);
  const void *found = pop_attrs(parser, base, count);
  *types = memcpy(arena_take(parser->scratch, *count * sizeof **types), found, *count * sizeof **types);
  return parsed;
}

bool mica_parse_types(mica_parser *parser, const mica_type ***types, size_t *count) {
  return parse_into_scratch(parser, push_types, types, count);
}

bool mica_parse_result_types(mica_parser *parser, const mica_type ***types, size_t *count) {
  return parse_into_scratch(parser, push_result_types, types, count);
}
