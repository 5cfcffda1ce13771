// The state of one reading, and the steps through its text.
//
// There are no token objects. The cursor always rests on the first byte of the next token, so most decisions test one
// byte, and whoever knows what should come next reads it. Zero bytes follow the text, so no scan checks for its end.
#ifndef MICA_LEX_PARSER_H
#define MICA_LEX_PARSER_H

#include "attr/location.h"
#include "ir/tags.h"
#include "lex/names.h"
#include "lex/scan.h"
#include "support/float_mode.h"

#include <mica/parse.h>
#include <mica/reading.h>

#include <string.h>

// A position in the file. It becomes a `mica_loc` only if it is needed.
typedef struct place {
  uint32_t line, column;
} place;

// Copy it to come back to a point later.
typedef struct cursor {
  const char *at;       // The next token.
  const char *last_end; // Just after the token before.
  const char *line_start;
  uint32_t line;
} cursor;

// The `<>` that was last read as the end of a type or attribute that needs none.
typedef struct empty_brackets {
  cursor before;
  const char *after;
} empty_brackets;

typedef struct named_entry {
  const mica_attr *name, *value;
  place where;
} named_entry;

// Stacks start with this much room, so that even an empty part of one has an address.
enum { FIRST_STACK_SIZE = 32 };

struct mica_parser {
  cursor cursor;
  mica_context *context;
  thread_state *thread;
  mica_arena *scratch;
  mica_arena arena; // Lasts as long as the reading.
  mica_capture *capture;
  mica_reading_options options;
  float_mode host_mode; // The whole reading is in Mica's.

  mica_str text;
  const mica_source *source; // NULL for a lone type or attribute.
  const char *released;      // The pages before this have been given back.
  const mica_attr *file;
  uint32_t file_number;
  struct phrase *phrases; // See lex/phrase.h.
  size_t phrase_mask, phrase_misses;
  struct passage *passages; // See lex/passage.h. NULL in a short text.

  // Types and attributes. Nested lists share these stacks.
  uint32_t depth;
  VECTOR(const mica_attr *) attrs;
  VECTOR(named_entry) entries;
  VECTOR(int64_t) sizes;
  word_table *words;              // The long stems of names.
  name_table aliases;             // Each means an `alias`.
  uint64_t expansion;             // The bytes that the aliases used so far stand for.
  const char *last_alias;         // Where one was last used, or a listener heard of a symbol.
  const char *last_in_turn;       // Where the syntax of a dialect that parses in turn was last read, or NULL.
  const char *enclosed_body;      // What follows the name in the latest `#dialect<name ...>`.
  const mica_attr *last_loc_name; // Most locations are in the same file as the one before.
  empty_brackets skipped;
  name_table affine_names;
  mica_map *distincts;
  struct open_type *open_types; // One for each hook that is running, innermost first.
  void *user_data;

  // Ops
  struct op_draft *draft; // The innermost op that is being read.
  mica_str default_dialect;
  VECTOR(struct op_part) parts;
  VECTOR(struct result_group) results;
  name_table values, early_uses, blocks;
  tagger tags;              // A named value's is the length of its group of results.
  mica_arena early_arena;   // Holds what `early_uses` lead to.
  size_t early_use_count;   // How many still wait for their values.
  size_t first_block;       // The first of `blocks` that belongs to the innermost region.
  VECTOR(place) block_uses; // Where each of `blocks` was first named.
  VECTOR(struct late_loc) late_locs;
  mica_region abandoned;        // See op/abandon.c.
  struct kept_recipe **recipes; // See op/assemble.c.

  // Reading in parallel. See op/stretch.c.
  struct crew *crew;         // The parsers that follow this one, once there are any.
  const mica_parser *leader; // The parser that this one follows, or NULL.
  size_t setback_bytes;      // The size of a stretch, summed over the rounds that fell short.
  struct epilogue *epilogue; // See file/epilogue.h.
  mica_list *new_distincts;  // The keys that a follower has added to `distincts`, if it may add any.
  bool lists_inner_names;
  VECTOR(name_key) inner_names; // Of the values in regions that have ended.

  // After an error. See op/recover.c.
  const char *region_end; // Just after the latest region.
  uint32_t failure_count;
  bool lacks_values; // An op has failed whose results any later one may use.
};

// Sets up a parser with no cursor and no thread, and frees what it holds.
void parser_open(mica_parser *parser, mica_context *context, const mica_attr *file, mica_str text);
void parser_close(mica_parser *parser);
// Has the calling thread do the parser's work from now on.
void parser_take_over(mica_parser *parser);

// Characters

enum { CHAR_DIGIT = 1, CHAR_LETTER = 2, CHAR_WORD = 4, CHAR_NAME = 8, CHAR_HEX = 16, CHAR_STEM = 32 };

extern const uint8_t char_classes[256];

static inline bool char_is(char character, uint8_t classes) {
  return char_classes[(uint8_t)character] & classes;
}

static inline const char *skip_class(const char *text, uint8_t classes) {
  while (char_is(*text, classes))
    text++;
  return text;
}

static inline uint32_t hex_value(char digit) {
  return (uint32_t)((digit & 15) + 9 * (digit >> 6 & 1));
}

static inline mica_str str_between(const char *start, const char *end) {
  return (mica_str){start, (size_t)(end - start)};
}

// Whether a string is this literal.
#define IS_WORD(word, literal)                                                                                         \
  ((word).size == sizeof(literal) - 1 && !memcmp((word).data, literal, sizeof(literal) - 1))

// Moving on

// Passes white space and comments, counting lines. As in MLIR, a zero byte is white space.
const char *skip_space(mica_parser *parser, const char *text);

// Takes the token that ends at `end`.
static inline void advance(mica_parser *parser, const char *end) {
  parser->cursor.last_end = end;
  end += *end == ' ';
  parser->cursor.at = UNLIKELY((uint8_t)*end <= ' ' || *end == '/') ? skip_space(parser, end) : end;
}

static inline char peek(const mica_parser *parser) {
  return *parser->cursor.at;
}

static inline bool is_at_end(const mica_parser *parser) {
  return parser->cursor.at == parser->text.data + parser->text.size;
}

static inline bool accept(mica_parser *parser, char punctuation) {
  if (peek(parser) != punctuation)
    return false;
  advance(parser, parser->cursor.at + 1);
  return true;
}

// Now and then gives back the pages of a file that lie behind the cursor.
static inline void release_passed_text(mica_parser *parser) {
  enum { RELEASE_STEP = 256 << 10 };
  if (UNLIKELY(parser->cursor.at - parser->released > RELEASE_STEP)) {
    source_release(parser->source, parser->released, parser->cursor.at);
    parser->released = parser->cursor.at;
  }
}

// The keyword that is next, or an empty string.
static inline mica_str peek_word(const mica_parser *parser) {
  const char *start = parser->cursor.at;
  return str_between(start, char_is(*start, CHAR_LETTER) ? skip_class(start + 1, CHAR_WORD) : start);
}

static inline void take(mica_parser *parser, mica_str token) {
  advance(parser, token.data + token.size);
}

// Whether this keyword or punctuation is next.
static inline bool is_next(const mica_parser *parser, mica_str token) {
  const char *text = parser->cursor.at;
  if (*text != *token.data)
    return false;
  for (size_t i = 1; i < token.size; i++)
    if (text[i] != token.data[i])
      return false;
  if (char_is(*text, CHAR_LETTER))
    return !char_is(text[token.size], CHAR_WORD);
  return *text != '-' || text[token.size] != '>';
}

static inline bool accept_token(mica_parser *parser, mica_str token) {
  if (!is_next(parser, token))
    return false;
  advance(parser, parser->cursor.at + token.size);
  return true;
}

// The end of the name that follows a sigil such as `%`. It is `text` itself if there is none.
static inline const char *skip_name(const char *text) {
  return skip_class(text, char_is(*text, CHAR_DIGIT) ? CHAR_DIGIT : CHAR_NAME);
}

static inline mica_str name_at(const char *sigil) {
  return str_between(sigil, skip_name(sigil + 1));
}

// Reads such a name into a key, and returns its end. Nearly all are a few letters and then a few digits.
static ALWAYS_INLINE const char *scan_name(mica_parser *parser, const char *start, name_key *key) {
  const char *digits = start;
  uint64_t stem = 0;
  uint32_t number;
  for (; char_is(*digits, CHAR_STEM); digits++)
    stem = stem << 8 | (uint8_t)*digits;
  const size_t count = scan_decimal(digits, &number);
  if (LIKELY(!char_is(digits[count], CHAR_NAME) && (*digits != '0' || count == 1))) {
    const bool is_packed = digits - start <= LONGEST_PACKED_STEM;
    *key = (name_key){LIKELY(is_packed) ? stem : name_long_stem(parser->words, str_between(start, digits)),
                      number + (count != 0)};
    return digits + count;
  }
  const char *end = skip_name(start);
  *key = name_key_of(parser->words, str_between(start, end));
  return end;
}

// Takes a string. Its text is in the source or, if it has escapes, in the scratch arena.
bool parse_text(mica_parser *parser, mica_str *text);
// Finds the end of the string that opens at `quote`, or returns NULL after a diagnostic.
const char *skip_string(mica_parser *parser, const char *quote);
// Takes a keyword or a string. `what` names it for the error.
bool parse_word_or_text(mica_parser *parser, const char *what, mica_str *text);

// Places and errors

static inline place here(const mica_parser *parser) {
  return (place){parser->cursor.line, (uint32_t)(parser->cursor.at - parser->cursor.line_start) + 1};
}

static inline mica_loc loc_of(const mica_parser *parser, place where) {
  return loc_in_file(parser->file, parser->file_number, where.line, where.column);
}

// Each reports an error, and is false.
#define FAIL_AT(parser, where, ...) MICA_ERROR_AT((parser)->context, loc_of(parser, where), __VA_ARGS__)
#define FAIL(parser, ...) FAIL_AT(parser, here(parser), __VA_ARGS__)
// "expected `what`", just after the last good token.
COLD bool fail_expecting(mica_parser *parser, const char *what);
COLD bool fail_expecting_token(mica_parser *parser, mica_str token);
// The same at the next token, which is there but is of the wrong sort.
COLD bool fail_wanting(mica_parser *parser, const char *what);
// For a token of a dialect's syntax that is not next. If it is a `<` that the name before it took, as in `!d.unit<>`,
// it is read anew. Otherwise this fails.
COLD bool reclaim_or_fail(mica_parser *parser, mica_str token);

static inline bool expect(mica_parser *parser, char punctuation) {
  return LIKELY(accept(parser, punctuation)) || fail_expecting_token(parser, (mica_str){(char[]){punctuation}, 1});
}

static inline bool expect_token(mica_parser *parser, mica_str token) {
  return LIKELY(accept_token(parser, token)) || fail_expecting_token(parser, token);
}

// For text whose meaning depends on all before it. A follower fails, and leaves that text to its leader.
static inline bool require_turn(mica_parser *parser) {
  return LIKELY(!parser->leader) || FAIL(parser, "this must be read in its turn");
}

// Passes on what a maker returned. Makers know no location, so if this one refused, its reason is put at `where`.
static inline const void *made(mica_parser *parser, place where, const void *attr_or_type) {
  if (UNLIKELY(!attr_or_type))
    mica_capture_locate(parser->capture, loc_of(parser, where));
  return attr_or_type;
}

#endif
