// White space, strings, the tokens that hooks ask for, and the errors that say what was expected.
#include "context/missing.h"
#include "lex/mention.h"

#define IN(c, first, last) ((c) >= (first) && (c) <= (last))
#define IS_DIGIT(c) IN(c, '0', '9')
#define IS_LETTER(c) (IN((c) | 32, 'a', 'z') || (c) == '_')
#define IS_IN_WORD(c) (IS_DIGIT(c) || IS_LETTER(c) || (c) == '$' || (c) == '.')
#define CLASSES(c)                                                                                                     \
  (IS_DIGIT(c) * CHAR_DIGIT | IS_LETTER(c) * CHAR_LETTER | IS_IN_WORD(c) * CHAR_WORD |                                 \
   (IS_IN_WORD(c) || (c) == '-') * CHAR_NAME | (IS_DIGIT(c) || IN((c) | 32, 'a', 'f')) * CHAR_HEX |                    \
   ((IS_IN_WORD(c) && !IS_DIGIT(c)) || (c) == '-') * CHAR_STEM)
#define CLASSES_4(c) CLASSES(c), CLASSES((c) + 1), CLASSES((c) + 2), CLASSES((c) + 3)
#define CLASSES_16(c) CLASSES_4(c), CLASSES_4((c) + 4), CLASSES_4((c) + 8), CLASSES_4((c) + 12)
#define CLASSES_64(c) CLASSES_16(c), CLASSES_16((c) + 16), CLASSES_16((c) + 32), CLASSES_16((c) + 48)

const uint8_t char_classes[256] = {CLASSES_64(0), CLASSES_64(64)};

static const char *skip_comment(const mica_parser *parser, const char *text) {
  for (text += strcspn(text, "\n\r"); !*text && text < parser->text.data + parser->text.size;)
    text += 1 + strcspn(text + 1, "\n\r");
  return text;
}

const char *skip_space(mica_parser *parser, const char *text) {
  cursor *position = &parser->cursor;
  if (LIKELY(*text == '\n')) {
    position->line++;
    position->line_start = ++text;
  }
  for (;;) {
    for (uint64_t others = 0; !others; text += others ? __builtin_ctzll(others) / 8 : 8)
      others = load_word(text) ^ EACH_BYTE(' ');
    if (LIKELY(*text > '/' || *text == '%'))
      return text;
    if (*text == '\n') {
      position->line++;
      position->line_start = ++text;
    } else if (*text == '\t' || *text == '\r' || (!*text && text < parser->text.data + parser->text.size)) {
      text++;
    } else if (text[0] == '/' && text[1] == '/') {
      text = skip_comment(parser, text);
    } else {
      return text;
    }
  }
}

// Errors

enum { LONGEST_QUOTED = 40 };

// Says what is there instead.
static bool finish_expectation(const mica_parser *parser, mica_diagnostic *diagnostic) {
  const char *start = parser->cursor.at;
  const uint8_t first = (uint8_t)*start;
  if (is_at_end(parser)) {
    MICA_APPEND(diagnostic, ", but the text ends");
  } else if (first == '\x1B') {
    MICA_APPEND(diagnostic, ", but found a terminal's colour code; save the text without colour");
  } else if (first < ' ' || first > '~') {
    const char digits[] = {"0123456789ABCDEF"[first >> 4], "0123456789ABCDEF"[first & 15], 0};
    MICA_APPEND(diagnostic, ", but found {} (byte 0x{})",
                first > 0x7F ? "a character that is not ASCII" : "a control character", (const char *)digits);
  } else if (first == '"') {
    MICA_APPEND(diagnostic, ", but found a string");
  } else {
    const bool goes_on = char_is(*start, CHAR_NAME) || strchr("%^@#!", first);
    mica_str found = str_between(start, goes_on ? skip_class(start + 1, CHAR_NAME) : start + 1);
    found.size = first == '-' && start[1] == '>' ? 2 : found.size < LONGEST_QUOTED ? found.size : LONGEST_QUOTED;
    MICA_APPEND(diagnostic, ", but found '{}'", found);
  }
  return mica_diagnostic_emit(diagnostic);
}

static mica_loc loc_after_last(const mica_parser *parser) {
  const char *end = parser->cursor.last_end, *start = parser->cursor.line_start;
  uint32_t line = parser->cursor.line;
  if (end == parser->text.data)
    return mica_parser_loc(parser);
  for (; start > end; line--) {
    const char *line_break = memrchr(parser->text.data, '\n', (size_t)(start - 1 - parser->text.data));
    start = line_break ? line_break + 1 : parser->text.data;
  }
  return loc_of(parser, (place){line, (uint32_t)(end - start) + 1});
}

bool fail_expecting(mica_parser *parser, const char *what) {
  return finish_expectation(parser,
                            MICA_DIAGNOSTIC(parser->context, MICA_ERROR, loc_after_last(parser), "expected {}", what));
}

// Another word in the place of a keyword is a wrong token, and not a missing one.
bool fail_expecting_token(mica_parser *parser, mica_str token) {
  const bool is_wrong = char_is(*token.data, CHAR_LETTER) && token.size > 1 && char_is(peek(parser), CHAR_WORD);
  const mica_loc loc = is_wrong ? mica_parser_loc(parser) : loc_after_last(parser);
  return finish_expectation(parser, MICA_DIAGNOSTIC(parser->context, MICA_ERROR, loc, "expected '{}'", token));
}

bool reclaim_or_fail(mica_parser *parser, mica_str token) {
  if (parser->cursor.at != parser->skipped.after || !mica_str_is(token, "<"))
    return fail_expecting_token(parser, token);
  parser->cursor = parser->skipped.before;
  return accept(parser, '<');
}

bool fail_wanting(mica_parser *parser, const char *what) {
  const mica_loc loc = is_at_end(parser) ? loc_after_last(parser) : mica_parser_loc(parser);
  return finish_expectation(parser, MICA_DIAGNOSTIC(parser->context, MICA_ERROR, loc, "expected {}", what));
}

// Strings

static place place_on_line(const mica_parser *parser, const char *text) {
  return (place){parser->cursor.line, (uint32_t)(text - parser->cursor.line_start) + 1};
}

// The length of the escape whose backslash is at `text`, or zero if it is none.
static size_t escape_size(const char *text) {
  if (text[1] == '"' || text[1] == '\\' || text[1] == 'n' || text[1] == 't')
    return 2;
  return char_is(text[1], CHAR_HEX) && char_is(text[2], CHAR_HEX) ? 3 : 0;
}

const char *skip_string(mica_parser *parser, const char *quote) {
  const char *end = parser->text.data + parser->text.size;
  for (const char *text = quote + 1;;) {
    text += strcspn(text, "\"\\\n\v\f");
    if (*text == '"')
      return text + 1;
    const size_t step = *text == '\\' ? escape_size(text) : *text == 0 && text != end;
    if (!step && *text == '\\')
      FAIL_AT(parser, place_on_line(parser, text), "a backslash must be followed by \", \\, n, t or two hex digits");
    else if (!step)
      FAIL_AT(parser, place_on_line(parser, quote), "this string is not closed on its line");
    if (!step)
      return NULL;
    text += step;
  }
}

static mica_str unescape(mica_arena *arena, mica_str escaped) {
  char *const start = arena_take(arena, escaped.size), *out = start;
  for (const char *text = escaped.data; text < escaped.data + escaped.size;) {
    const size_t size = *text == '\\' ? escape_size(text) : 1;
    if (size == 3)
      *out++ = (char)(hex_value(text[1]) << 4 | hex_value(text[2]));
    else
      *out++ = (char)(size == 1 ? *text : text[1] == 'n' ? '\n' : text[1] == 't' ? '\t' : text[1]);
    text += size;
  }
  return str_between(start, out);
}

bool parse_text(mica_parser *parser, mica_str *text) {
  const char *quote = parser->cursor.at, *end = quote + 1;
  if (*quote != '"')
    return fail_expecting(parser, "a string");
  for (size_t plain = 8; plain == 8; end += plain) {
    const uint64_t bytes = load_word(end);
    plain = first_mark(mark_equal(bytes, '"') | mark_equal(bytes, '\\') | mark_below(bytes, ' '));
  }
  if (LIKELY(*end == '"'))
    *text = str_between(quote + 1, end++);
  else if ((end = skip_string(parser, quote)))
    *text = unescape(parser->scratch, str_between(quote + 1, end - 1));
  else
    return false;
  advance(parser, end);
  return true;
}

bool parse_word_or_text(mica_parser *parser, const char *what, mica_str *text) {
  if (peek(parser) == '"')
    return parse_text(parser, text);
  *text = mica_parser_accept_keyword(parser);
  return text->size || (char_is(peek(parser), CHAR_DIGIT) ? fail_wanting : fail_expecting)(parser, what);
}

// For hooks

mica_context *mica_parser_context(const mica_parser *parser) {
  return parser->context;
}

void *mica_parser_user_data(const mica_parser *parser) {
  return parser->user_data;
}

mica_loc mica_parser_loc(const mica_parser *parser) {
  return loc_of(parser, here(parser));
}

bool mica_parse_token(mica_parser *parser, const char *token) {
  if (!GIVEN(mica_parser_context(parser), token))
    return false;
  const mica_str wanted = {token, strlen(token)};
  return accept_token(parser, wanted) || reclaim_or_fail(parser, wanted);
}

bool mica_parser_accept(mica_parser *parser, const char *token) {
  if (!GIVEN(mica_parser_context(parser), token))
    return false;
  return peek(parser) == *token && accept_token(parser, (mica_str){token, strlen(token)});
}

bool mica_parser_peek(const mica_parser *parser, const char *token) {
  if (!GIVEN(mica_parser_context(parser), token))
    return false;
  return peek(parser) == *token && is_next(parser, (mica_str){token, strlen(token)});
}

mica_str mica_parser_accept_keyword(mica_parser *parser) {
  const mica_str keyword = peek_word(parser);
  if (keyword.size)
    take(parser, keyword);
  return keyword;
}

const mica_attr *mica_parse_string(mica_parser *parser) {
  mica_str text;
  return parse_text(parser, &text) ? mica_attr_string(parser->context, text) : NULL;
}

const mica_attr *mica_parse_symbol_name(mica_parser *parser) {
  const char *sigil = parser->cursor.at;
  if (*sigil != '@' || (sigil[1] != '"' && !char_is(sigil[1], CHAR_LETTER))) {
    fail_wanting(parser, "a symbol such as @name or @\"any text\"");
    return NULL;
  }
  parser->cursor.at++;
  const mica_attr *name = sigil[1] == '"' ? mica_parse_string(parser)
                                          : mica_attr_string(parser->context, mica_parser_accept_keyword(parser));
  if (is_heard(parser) && name)
    mention_symbol(parser, sigil, name, false);
  return name;
}
