// What starts with `!` or `#`: aliases, and the types and attributes of dialects, registered or not.
#include "data/data.h"

#include "lex/mention.h"

// Both `#dialect.body` and `#dialect<body>`.
typedef struct prefixed {
  place where;
  bool is_type;
  mica_str dialect;
  mica_str name; // All that follows the sigil, up to any angle bracket.
} prefixed;

const mica_attr *accept_alias(mica_parser *parser) {
  name_key key;
  const char *sigil = parser->cursor.at, *end = scan_alias(parser, sigil, &key);
  const alias *defined = *end == '<' ? NULL : find_alias(parser, key);
  if (!defined || !defined->meaning)
    return NULL;
  if (is_heard(parser))
    mention_alias(parser, str_between(sigil, end), false);
  parser->expansion += defined->weight;
  parser->last_alias = sigil;
  advance(parser, end);
  return defined->meaning;
}

static const mica_attr *use_alias(mica_parser *parser, mica_str name) {
  const mica_attr *meaning = accept_alias(parser);
  if (meaning)
    return meaning;
  if (is_heard(parser))
    mention_alias(parser, name, false);
  name_key key;
  scan_alias(parser, name.data, &key);
  if (!find_alias(parser, key)) // Otherwise the error in its definition has been reported.
    FAIL(parser, "the alias {} is not defined before this use", name);
  return NULL;
}

// What has no table

static const mica_attr *parse_opaque(mica_parser *parser, const prefixed *head, const mica_type *type,
                                     bool is_registered) {
  if (!is_registered && !mica_context_option(parser->context, MICA_OPTION_ALLOW_UNREGISTERED))
    return FAIL(parser, "the dialect '{}' is not registered; load its plugin, or pass --allow-unregistered-dialect",
                head->dialect),
           NULL;
  parser->cursor.at = head->name.data + head->name.size;
  const char *end = skip_angle_brackets(parser);
  if (!end)
    return NULL;
  const char *start = head->dialect.data + head->dialect.size;
  mica_str text = str_between(start + 1, end - (*start == '<'));
  if (is_registered && !expand_aliases(parser, &text))
    return NULL;
  advance(parser, end);
  text = without_returns(parser->scratch, text);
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

// The name in `#dialect.name` or `#dialect<name`, with its dialect.
static mica_str table_name(mica_parser *parser, const prefixed *head) {
  if (head->name.size > head->dialect.size)
    return head->name;
  const cursor before = parser->cursor;
  take(parser, head->name);
  accept(parser, '<');
  const mica_str mnemonic = peek_word(parser);
  parser->cursor = before;
  const size_t prefix = head->dialect.size + 1;
  char *name = memcpy(arena_take(parser->scratch, prefix + mnemonic.size), head->dialect.data, prefix);
  name[prefix - 1] = '.';
  memcpy(name + prefix, mnemonic.data, mnemonic.size);
  return (mica_str){name, prefix + mnemonic.size};
}

static const mica_attr *parse_registered(mica_parser *parser, const mica_dialect *dialect, const prefixed *head,
                                         const mica_type *type) {
  const mica_str name = table_name(parser, head);
  if (dialect->parts.def.keeps_unknown && !schema_exists(parser->context, head->is_type, name))
    return parse_opaque(parser, head, type, true);
  take(parser, head->name);
  if (head->name.size == head->dialect.size) {
    accept(parser, '<');
    if (!mica_parser_accept_keyword(parser).size)
      return fail_expecting(parser, head->is_type ? "a type's name" : "an attribute's name"), NULL;
    parser->enclosed_body = parser->cursor.at;
  }
  return parse_named(parser, head, name, type);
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
  const mica_dialect *dialect = registry_find_dialect(parser->context, head.dialect);
  return made(parser, head.where,
              dialect ? parse_registered(parser, dialect, &head, type) : parse_opaque(parser, &head, type, false));
}
