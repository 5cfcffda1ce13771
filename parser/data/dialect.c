// What starts with `!` or `#`: aliases, and the types and attributes of dialects, registered or not.
#include "data/data.h"

// Both `#dialect.body` and `#dialect<body>`.
typedef struct prefixed {
  place where;
  bool is_type;
  mica_str dialect;
  mica_str name; // All that follows the sigil, up to any angle bracket.
} prefixed;

static const mica_attr *use_alias(mica_parser *parser, mica_str name) {
  const word *alias = word_get(&parser->words, name);
  if (!alias->meaning)
    return FAIL(parser, "the alias {} is not defined before this use", name), NULL;
  parser->expansion += alias->weight;
  parser->last_alias = name.data;
  take(parser, name);
  return alias->meaning;
}

// Dialects that are not registered. Their text is kept as it is, and need only have balanced brackets.

static char closer_of(char opener) {
  return (char)(opener == '(' ? ')' : opener + 2);
}

// Passes what the `<` at the cursor opens, and returns its end. Open brackets wait on the stack of sizes.
static const char *skip_brackets(mica_parser *parser) {
  const size_t base = parser->sizes.count;
  const place start = here(parser);
  const char *text = parser->cursor.at;
  do {
    text += strcspn(text, "<>[](){}\"\n");
    if (*text == '"') {
      if (!(text = skip_string(parser, text)))
        return NULL;
    } else if (*text == '\n') {
      parser->cursor.line++;
      parser->cursor.line_start = ++text;
    } else if (*text && strchr("<[({", *text)) {
      VECTOR_PUSH(parser->context, parser->sizes, (unsigned char)closer_of(*text++));
    } else if (*text == '>' && text[-1] == '-') {
      text++;
    } else if (*text == VECTOR_LAST(parser->sizes)) {
      parser->sizes.count--;
      text++;
    } else {
      const char closer[] = {(char)VECTOR_LAST(parser->sizes), 0};
      return FAIL_AT(parser, start, "the brackets that open here lack a '{}'", (const char *)closer), NULL;
    }
  } while (parser->sizes.count > base);
  return text;
}

static mica_str without_returns(mica_arena *arena, mica_str text) {
  if (!memchr(text.data, '\r', text.size))
    return text;
  char *const start = arena_take(arena, text.size), *end = start;
  for (size_t i = 0; i < text.size; i++)
    if (text.data[i] != '\r' || text.data[i + 1] != '\n')
      *end++ = text.data[i];
  return str_between(start, end);
}

static const mica_attr *parse_opaque(mica_parser *parser, const prefixed *head, const mica_type *type) {
  if (!mica_context_option(parser->context, MICA_OPTION_ALLOW_UNREGISTERED))
    return FAIL(parser, "the dialect '{}' is not registered; load its plugin, or pass --allow-unregistered-dialect",
                head->dialect),
           NULL;
  const char *end = parser->cursor.at = head->name.data + head->name.size;
  if (*end == '<' && !(end = skip_brackets(parser)))
    return NULL;
  advance(parser, end);
  const char *start = head->dialect.data + head->dialect.size;
  const mica_str text = without_returns(parser->scratch, str_between(start + 1, end - (*start == '<')));
  if (head->is_type)
    return as_attr(mica_type_opaque(parser->context, head->dialect, text));
  if (accept(parser, ':') && !(type = mica_parse_type(parser)))
    return NULL;
  return mica_attr_opaque(parser->context, head->dialect, text,
                          type && type_kind(type) != MICA_TYPE_NONE ? type : NULL);
}

// Registered dialects

static const mica_attr *parse_type_variable(mica_parser *parser, bool has_name) {
  mica_str name = MICA_STR(""), bound;
  if (!expect(parser, '<') || (has_name && !(parse_text(parser, &name) && expect(parser, ','))) ||
      !parse_word_or_text(parser, "a node of the type lattice", &bound) || !expect(parser, '>'))
    return NULL;
  return as_attr(mica_type_variable(parser->context, name, mica_arena_copy(parser->scratch, bound).data));
}

// A name that needs nothing after it may still have `<>`.
static void skip_empty_brackets(mica_parser *parser) {
  const cursor before = parser->cursor;
  if (before.at == before.last_end && accept(parser, '<') && accept(parser, '>'))
    parser->skipped = (empty_brackets){before, parser->cursor.at};
  else
    parser->cursor = before;
}

static const mica_attr *parse_body(mica_parser *parser, const attr_schema *schema) {
  const char *const start = parser->cursor.at;
  const mica_attr *attr = parse_schema_body(parser, schema);
  if (attr && parser->cursor.at == start)
    skip_empty_brackets(parser);
  return attr;
}

// Reads all that follows the name, with the bracket that closes `#dialect<name ...>`.
static const mica_attr *parse_named(mica_parser *parser, const prefixed *head, mica_str name, const mica_type *type) {
  const bool is_enclosed = head->name.size == head->dialect.size;
  const mica_attr *attr;
  if (head->is_type && (IS_WORD(name, "builtin.var") || IS_WORD(name, "builtin.unknown"))) {
    attr = parse_type_variable(parser, IS_WORD(name, "builtin.var"));
  } else {
    const attr_schema *schema = schema_get(parser->context, head->is_type, name, loc_of(parser, head->where));
    if (schema && schema_has_trailing_type(schema))
      return parse_typed_body(parser, schema, is_enclosed, type);
    attr = schema ? parse_body(parser, schema) : NULL;
  }
  return attr && (!is_enclosed || expect(parser, '>')) ? attr : NULL;
}

static const mica_attr *parse_registered(mica_parser *parser, const prefixed *head, const mica_type *type) {
  take(parser, head->name);
  if (head->name.size > head->dialect.size)
    return parse_named(parser, head, head->name, type);
  accept(parser, '<');
  const mica_str mnemonic = mica_parser_accept_keyword(parser);
  if (!mnemonic.size)
    return fail_expecting(parser, head->is_type ? "a type's name" : "an attribute's name"), NULL;
  const size_t prefix = head->dialect.size + 1;
  char *name = memcpy(arena_take(parser->scratch, prefix + mnemonic.size), head->dialect.data, prefix);
  name[prefix - 1] = '.';
  memcpy(name + prefix, mnemonic.data, mnemonic.size);
  return parse_named(parser, head, (mica_str){name, prefix + mnemonic.size}, type);
}

const mica_attr *parse_prefixed(mica_parser *parser, const void *type) {
  const char *sigil = parser->cursor.at, *end = skip_name(sigil + 1);
  const char *dot = memchr(sigil, '.', (size_t)(end - sigil));
  const prefixed head = {here(parser), *sigil == '!', str_between(sigil + 1, dot ? dot : end),
                         str_between(sigil + 1, end)};
  if (!head.name.size)
    return FAIL(parser, "expected a name after '{}'", str_between(sigil, end)), NULL;
  if (!dot && *end != '<')
    return use_alias(parser, str_between(sigil, end));
  if (!char_is(sigil[1], CHAR_LETTER) || memchr(head.dialect.data, '-', head.dialect.size))
    return FAIL(parser, "'{}' cannot be the name of a dialect", head.dialect), NULL;
  const bool is_registered = registry_find_dialect(parser->context, head.dialect) != NULL;
  return made(parser, head.where,
              is_registered ? parse_registered(parser, &head, type) : parse_opaque(parser, &head, type));
}
