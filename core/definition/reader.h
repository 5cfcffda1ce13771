// Reading the strings of a table: the words and punctuation that its little languages share, and how a mistake is told.
#ifndef MICA_DEFINITION_READER_H
#define MICA_DEFINITION_READER_H

#include "definition/constraint.h"
#include "definition/registry.h"

typedef struct table_variable {
  mica_str name;
  const char *bound_text; // Where `.where` states its bound, or NULL.
  bool is_being_read;
  const constraint *variable;
} table_variable;

typedef struct table_reader {
  mica_context *context;
  mica_arena *arena; // The lasting one.
  const mica_dialect *dialect;
  const char *owner;  // The table's name.
  mica_loc loc;       // Of the use that has it compiled.
  const char *member; // Which of its strings is being read: "operands".
  mica_str item;      // The field, variable or trait in that string, if one has been named.
  const char *next;
  uint32_t depth;
  table_variable variables[VARIABLE_LIMIT];
  uint32_t variable_count;
} table_reader;

table_reader reader_create(const definition *entry, mica_loc loc);

// Reads a string, which may be NULL, as items with commas between.
bool reader_list(table_reader *reader, const char *member, const char *text,
                 bool (*read_item)(table_reader *reader, void *state), void *state);
// No fewer than the items in such a string.
size_t reader_most_items(const char *text);

// Each skips white space first. A word is letters, digits and `_.$`; there may be none.
mica_str reader_word(table_reader *reader);
bool reader_peek(table_reader *reader, char wanted);
bool reader_accept(table_reader *reader, char wanted);
// These fail after a diagnostic. `what` is what the word should be: "a name".
bool reader_expect(table_reader *reader, char wanted);
bool reader_need_word(table_reader *reader, const char *what, mica_str *word);
// Reads `(word, ...)` if it is next. The array, which ends with NULL, may be empty.
bool reader_arguments(table_reader *reader, const char *const **arguments, size_t *count);

// Where the reader is, if the dialect can tell, and otherwise where the table is used.
mica_loc reader_loc(const table_reader *reader);
// Reports a mistake in the current string, and returns false.
bool reader_fail(const table_reader *reader, const char *format, const mica_part *arguments, size_t count);
#define MISTAKE(reader, ...) reader_fail(reader, MICA_MESSAGE(__VA_ARGS__))
// The same for a word that names no `what`. `nearest` may be NULL.
bool reader_fail_unknown(const table_reader *reader, const char *what, mica_str word, const char *nearest);

// The languages. Each returns false or NULL after a diagnostic.

// Declares the variables of a `.where` string and reads their bounds.
bool reader_variables(table_reader *reader, const char *where);
const constraint *reader_type_constraint(table_reader *reader);
const constraint *reader_attr_constraint(table_reader *reader);
// The value after the `=` of an attribute field.
const mica_attr *reader_default_value(table_reader *reader, const constraint *wanted);

#endif
