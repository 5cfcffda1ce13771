// The text of types and attributes that nothing defines. It is kept as it is, and need only have balanced brackets.
#include "data/data.h"

#include "file/file.h"

#include <mica/container.h>

enum { ALIAS_DEPTH_LIMIT = 100 };

static char closer_of(char opener) {
  return (char)(opener == '(' ? ')' : opener + 2);
}

// Goes from `text`, which is inside angle brackets, to just past the one that closes them. Open brackets wait on the
// stack of sizes.
static const char *skip_to_closer(mica_parser *parser, const char *text) {
  const size_t base = parser->sizes.count;
  const place start = here(parser);
  VECTOR_PUSH(parser->context, parser->sizes, '>');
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

const char *skip_angle_brackets(mica_parser *parser) {
  return peek(parser) == '<' ? skip_to_closer(parser, parser->cursor.at + 1) : parser->cursor.at;
}

mica_str without_returns(mica_arena *arena, mica_str text) {
  if (!memchr(text.data, '\r', text.size))
    return text;
  char *const start = arena_take(arena, text.size), *end = start;
  for (size_t i = 0; i < text.size; i++)
    if (text.data[i] != '\r' || text.data[i + 1] != '\n')
      *end++ = text.data[i];
  return str_between(start, end);
}

// Aliases. The printer chooses its own, so text that kept one would lose its meaning.

// The end of the string or name at `text`, or else of its first character.
static const char *end_of_token(const char *text, const char *end) {
  if (*text != '"')
    return *text == '#' || *text == '!' ? skip_name(text + 1) : text + 1;
  do
    text += *text == '\\' ? 2 : 1;
  while (text < end && *text != '"');
  return text < end ? text + 1 : end;
}

static bool append_expanded(mica_parser *parser, mica_buffer *expanded, mica_str text, size_t depth) {
  if (depth > ALIAS_DEPTH_LIMIT || mica_buffer_text(expanded).size > EXPANSION_LIMIT + parser->text.size)
    return FAIL(parser, "the aliases in this text stand for too much to write out");
  for (const char *next = text.data, *end = next + text.size; next < end;) {
    const mica_str token = str_between(next, end_of_token(next, end));
    next += token.size;
    const bool may_be_alias = (*token.data == '#' || *token.data == '!') && *next != '<';
    name_key key;
    const alias *defined = may_be_alias && scan_alias(parser, token.data, &key) ? find_alias(parser, key) : NULL;
    if (!defined || !defined->meaning)
      mica_buffer_append(expanded, token);
    else if (!append_expanded(parser, expanded, defined->definition, depth + 1))
      return false;
  }
  return true;
}

bool expand_aliases(mica_parser *parser, mica_str *text) {
  mica_buffer *expanded = mica_buffer_create(parser->scratch);
  if (!append_expanded(parser, expanded, *text, 0))
    return false;
  if (!mica_str_equal(mica_buffer_text(expanded), *text)) {
    parser->expansion += mica_buffer_text(expanded).size;
    parser->last_alias = text->data;
    *text = mica_buffer_text(expanded);
  }
  return true;
}

const mica_attr *mica_parse_opaque(mica_parser *parser) {
  const bool is_enclosed = parser->cursor.at == parser->enclosed_body;
  const char *start = is_enclosed ? parser->cursor.last_end : parser->cursor.at;
  const char *end = is_enclosed ? skip_to_closer(parser, parser->cursor.at) : skip_angle_brackets(parser);
  if (!end)
    return NULL;
  end -= is_enclosed;
  mica_str text = str_between(start, end);
  if (!expand_aliases(parser, &text))
    return NULL;
  if (end > parser->cursor.at)
    advance(parser, end);
  return mica_attr_string(parser->context, without_returns(parser->scratch, text));
}
