// Telling attributes apart, and reading the simple ones.
#include "data/data.h"

#include "lex/mention.h"
#include "lex/passage.h"
#include "lex/phrase.h"

// Depth

typedef struct nested_call {
  mica_parser *parser;
  nested_fn read;
  const void *hint;
  const mica_attr *result;
} nested_call;

static bool run_nested(void *data) {
  nested_call *call = data;
  call->result = call->read(call->parser, call->hint);
  return true;
}

const mica_attr *parse_nested(mica_parser *parser, nested_fn read, const void *hint) {
  nested_call call = {parser, read, hint, NULL};
  if (UNLIKELY(parser->depth > MICA_NESTING_LIMIT))
    return FAIL(parser, "types, attributes and locations nest at most {} deep", MICA_NESTING_LIMIT), NULL;
  parser->depth++;
  mica_descend(run_nested, &call);
  parser->depth--;
  return call.result;
}

const mica_attr *parse_passage(mica_parser *parser, nested_fn read, char closer) {
  passage_search search;
  const mica_attr *known = passage_take(parser, closer, &search);
  return known ? known : passage_keep(parser, &search, parse_nested(parser, read, NULL));
}

// Arrays and dictionaries

static const mica_attr *parse_array(mica_parser *parser, const void *unused) {
  (void)unused;
  const place where = here(parser);
  size_t count, base = parser->attrs.count;
  accept(parser, '[');
  for (bool more = peek(parser) != ']'; more; more = accept(parser, ','))
    if (!push_attr(parser, mica_parse_attr(parser)))
      return NULL;
  const mica_attr *const *elements = pop_attrs(parser, base, &count);
  return expect(parser, ']') ? made(parser, where, mica_attr_array(parser->context, elements, count)) : NULL;
}

// Whether the attribute that has just been read from `start` is a string with no type after it.
static bool was_plain_string(const mica_parser *parser, const char *start) {
  return *start == '"' && parser->cursor.last_end[-1] == '"';
}

static bool parse_entry(mica_parser *parser, named_entry *entry) {
  mica_str name;
  if (!parse_word_or_text(parser, "an attribute's name", &name))
    return false;
  if (!name.size)
    return FAIL_AT(parser, entry->where, "an attribute's name cannot be empty");
  entry->name = mica_attr_string(parser->context, name);
  const char *value = accept(parser, '=') ? parser->cursor.at : NULL;
  entry->value = value ? mica_parse_attr(parser) : mica_attr_unit(parser->context);
  if (is_heard(parser) && entry->value && value && IS_WORD(name, "sym_name") && was_plain_string(parser, value))
    mention_symbol(parser, value, entry->value, true);
  return entry->name && entry->value;
}

static inline uint64_t mark_entry_end(uint64_t bytes) {
  return mark_equal(bytes, ',') | mark_equal(bytes, '}');
}

static bool push_entry(mica_parser *parser) {
  named_entry entry = {.where = here(parser)};
  phrase_search search;
  const phrase *known = phrase_find(parser, mark_entry_end, FEW_PHRASES, &search);
  if (known) {
    entry.name = known->detail;
    entry.value = known->meaning;
    advance(parser, search.last);
  } else if (parse_entry(parser, &entry)) {
    phrase_keep(parser, &search, search.last, entry.value, entry.name);
  } else {
    return false;
  }
  VECTOR_PUSH(parser->context, parser->entries, entry);
  return true;
}

bool push_entries(mica_parser *parser) {
  if (!expect(parser, '{'))
    return false;
  for (bool more = peek(parser) != '}'; more; more = accept(parser, ','))
    if (!push_entry(parser))
      return false;
  return expect(parser, '}');
}

static COLD void refuse_repeated_name(mica_parser *parser, const named_entry *entries) {
  mica_map *seen = mica_map_create(parser->scratch);
  while (!mica_map_set(seen, entries->name, entries))
    entries++;
  FAIL_AT(parser, entries->where, "the attribute '{}' is given twice", attr_str(entries->name));
}

const mica_attr *pop_dictionary(mica_parser *parser, size_t base) {
  const size_t count = parser->entries.count - base;
  const named_entry *entries = parser->entries.items + base;
  parser->entries.count = base;
  VECTOR_RESERVE(parser->context, parser->attrs, 2 * count);
  const mica_attr **names = parser->attrs.items + parser->attrs.count, **values = names + count;
  for (size_t i = 0; i < count; i++) {
    names[i] = entries[i].name;
    values[i] = entries[i].value;
  }
  const mica_attr *dictionary = mica_attr_dictionary(parser->context, names, values, count);
  if (dictionary && dictionary->child_count != 2 * count)
    return refuse_repeated_name(parser, entries), NULL;
  return made(parser, count ? entries->where : here(parser), dictionary);
}

const mica_attr *parse_dictionary(mica_parser *parser) {
  const size_t base = parser->entries.count;
  return push_entries(parser) ? pop_dictionary(parser, base) : NULL;
}

static const mica_attr *parse_nested_dictionary(mica_parser *parser, const void *unused) {
  (void)unused;
  return parse_dictionary(parser);
}

// Strings and symbols

static const mica_attr *parse_typed_string(mica_parser *parser, const mica_type *type) {
  mica_str text;
  if (!parse_text(parser, &text) || (!type && accept(parser, ':') && !(type = mica_parse_type(parser))))
    return NULL;
  return type && type_kind(type) != MICA_TYPE_NONE ? mica_attr_typed_string(type, text)
                                                   : mica_attr_string(parser->context, text);
}

// One colon alone belongs to whatever follows the reference.
static bool accept_double_colon(mica_parser *parser) {
  const cursor before = parser->cursor;
  if (accept(parser, ':') && !accept(parser, ':'))
    parser->cursor = before;
  return parser->cursor.at != before.at;
}

static const mica_attr *parse_symbol_ref(mica_parser *parser) {
  size_t count, base = parser->attrs.count;
  do {
    if (!push_attr(parser, mica_parse_symbol_name(parser)))
      return NULL;
  } while (accept_double_colon(parser));
  const mica_attr *const *names = pop_attrs(parser, base, &count);
  return mica_attr_symbol_ref(names, count);
}

// Attributes that start with a keyword

static const mica_attr *parse_unit(mica_parser *parser, const void *unused) {
  (void)unused;
  mica_parser_accept_keyword(parser);
  return mica_attr_unit(parser->context);
}

static const mica_attr *parse_bool(mica_parser *parser, const void *unused) {
  (void)unused;
  return mica_attr_bool(parser->context, *mica_parser_accept_keyword(parser).data == 't');
}

static bool parse_stride(mica_parser *parser, int64_t *stride) {
  const place where = here(parser);
  *stride = MICA_DYNAMIC;
  return accept(parser, '?') ||
         (mica_parse_int(parser, stride) &&
          (*stride != MICA_DYNAMIC || FAIL_AT(parser, where, "this is too large for a stride or an offset")));
}

static const mica_attr *parse_strided(mica_parser *parser, const void *unused) {
  (void)unused;
  const place where = here(parser);
  const size_t base = parser->sizes.count;
  int64_t stride, offset = 0;
  mica_parser_accept_keyword(parser);
  if (!expect(parser, '<') || !expect(parser, '['))
    return NULL;
  for (bool more = peek(parser) != ']'; more; more = accept(parser, ',')) {
    if (!parse_stride(parser, &stride))
      return NULL;
    VECTOR_PUSH(parser->context, parser->sizes, stride);
  }
  if (!expect(parser, ']') ||
      (accept(parser, ',') &&
       !(expect_token(parser, MICA_STR("offset")) && expect(parser, ':') && parse_stride(parser, &offset))) ||
      !expect(parser, '>'))
    return NULL;
  const size_t count = parser->sizes.count - base;
  parser->sizes.count = base;
  return made(parser, where, mica_attr_strided(parser->context, offset, parser->sizes.items + base, count));
}

static const mica_attr *find_distinct(const mica_parser *parser, const void *key) {
  const mica_attr *own = parser->distincts ? mica_map_get(parser->distincts, key) : NULL;
  return own || !parser->leader ? own : find_distinct(parser->leader, key);
}

void define_distinct(mica_parser *parser, const void *key, const mica_attr *distinct) {
  if (!parser->distincts)
    parser->distincts = mica_map_create(&parser->arena);
  mica_map_set(parser->distincts, key, distinct);
  if (parser->new_distincts)
    mica_list_push(parser->new_distincts, key);
}

// Within one file, equal numbers mean the same attribute.
static const mica_attr *parse_distinct(mica_parser *parser, const void *type) {
  const place where = here(parser);
  uint64_t number;
  mica_parser_accept_keyword(parser);
  if (!expect(parser, '[') || !parse_count(parser, "a distinct attribute's number", UINT64_MAX - 1, &number) ||
      !expect(parser, ']') || !expect(parser, '<'))
    return NULL;
  const mica_attr *content =
      peek(parser) == '>' ? mica_attr_unit(parser->context) : mica_parse_attr_of_type(parser, type);
  if (!content || !expect(parser, '>'))
    return NULL;
  const void *key = (const void *)(uintptr_t)(number + 1);
  const mica_attr *distinct = find_distinct(parser, key);
  if (distinct && distinct->children[0] != content)
    return FAIL_AT(parser, where, "distinct[{}] was first given as {}", number, distinct->children[0]), NULL;
  if (distinct || !(parser->new_distincts || require_turn(parser)))
    return distinct;
  if ((distinct = made(parser, where, mica_attr_distinct(content))))
    define_distinct(parser, key, distinct);
  return distinct;
}

static nested_fn find_keyword(mica_str keyword) {
  static const struct {
    mica_str keyword;
    nested_fn read;
  } syntaxes[] = {
      {{"array", 5}, parse_dense_array},
      {{"dense", 5}, parse_dense},
      {{"true", 4}, parse_bool},
      {{"false", 5}, parse_bool},
      {{"loc", 3}, parse_loc_attr},
      {{"unit", 4}, parse_unit},
      {{"affine_map", 10}, parse_affine_map},
      {{"affine_set", 10}, parse_affine_set},
      {{"strided", 7}, parse_strided},
      {{"sparse", 6}, parse_sparse},
      {{"distinct", 8}, parse_distinct},
      {{"dense_resource", 14}, parse_dense_resource},
  };
  for (size_t i = 0; i < MICA_COUNT(syntaxes); i++)
    if (*keyword.data == *syntaxes[i].keyword.data && mica_str_equal(keyword, syntaxes[i].keyword))
      return syntaxes[i].read;
  return NULL;
}

// Any attribute

bool is_attr_next(const mica_parser *parser) {
  const char first = peek(parser);
  return char_is(first, CHAR_DIGIT) || (first && strchr("\"[{@#", first)) || is_next(parser, MICA_STR("-")) ||
         find_keyword(peek_word(parser)) || is_type_next(parser);
}

const mica_attr *mica_parse_attr_of_type(mica_parser *parser, const mica_type *type) {
  if (char_is(peek(parser), CHAR_DIGIT) || peek(parser) == '-')
    return parse_number_attr(parser, type);
  switch (peek(parser)) {
  case '"':
    return parse_typed_string(parser, type);
  case '@':
    return parse_symbol_ref(parser);
  case '[':
    return parse_passage(parser, parse_array, ']');
  case '{':
    return parse_passage(parser, parse_nested_dictionary, '}');
  case '#': {
    const mica_attr *meaning = accept_alias(parser);
    return meaning ? meaning : parse_nested(parser, parse_prefixed, type);
  }
  default:
    break;
  }
  const nested_fn read = find_keyword(peek_word(parser));
  if (read)
    return parse_nested(parser, read, type);
  if (is_type_next(parser))
    return as_attr(mica_parse_type(parser));
  return fail_expecting(parser, "an attribute"), NULL;
}

const mica_attr *mica_parse_attr(mica_parser *parser) {
  return mica_parse_attr_of_type(parser, NULL);
}
