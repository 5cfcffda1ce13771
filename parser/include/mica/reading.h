// Reading a file with options: going on past errors, and hearing where names stand, as an editor needs to.
#ifndef MICA_READING_H
#define MICA_READING_H

#include <mica/context.h>

// Each says which members of a mention are set, beyond `text`.
typedef enum mica_mention_kind {
  // `%name`. `value` is the first of the `count` that it stands for, or NULL if that is not known.
  MICA_MENTION_VALUE,
  // `^name`, with `block`.
  MICA_MENTION_BLOCK,
  // `@name`, with the string `symbol`. Whether that defines it is for its op to say. Only the string of an entry
  // `sym_name = "name"` is mentioned as a definition.
  MICA_MENTION_SYMBOL,
  // `#name` or `!name`.
  MICA_MENTION_ALIAS,
  // An op's name, with `op_kind`. What is inside the op follows, and then always a MICA_MENTION_OP.
  MICA_MENTION_OP_NAME,
  // A whole op, from the names of its results. `op` is NULL if it has an error, and otherwise has yet to get its `loc`.
  MICA_MENTION_OP,
  // A whole region, from its brace, after all that is in it.
  MICA_MENTION_REGION,
} mica_mention_kind;

// A stretch of the text, and what it means. Later releases may add fields at the end.
//
// The same stretch may be mentioned again, and then the later one holds: a value that is used early is known once it is
// defined, and some text is read anew after an error. Names inside the text of a type or attribute that has no table
// are not mentioned. Look at the IR but do not change it, since it is half made; it goes if the reading fails.
typedef struct mica_mention {
  mica_mention_kind kind;
  bool is_definition;
  mica_str text; // It points into the source.
  const mica_value *value;
  size_t count;
  const mica_block *block;
  const mica_attr *symbol;
  const mica_op_kind *op_kind;
  mica_op *op;
} mica_mention;

#define MICA_READING_OPTIONS .size = sizeof(mica_reading_options)

typedef struct mica_reading_options {
  size_t size;
  bool no_implicit_module; // The file holds one op of any kind, and no module is made around it.
  // After an error, reading goes on at the next op until this many have been reported, and fails in the end. Of the
  // errors in the syntax of one function, only the first is reported.
  size_t error_limit;
  void (*listener)(const mica_mention *mention, void *user_data); // Optional.
  void *user_data;
} mica_reading_options;

// Reads a file as `mica_parse_source` does, which is what NULL options mean. Bytecode has no mentions, and stops at its
// first error.
MICA_API mica_op *mica_parse_source_with(mica_context *context, const mica_source *source,
                                         const mica_reading_options *options);

#endif
