// IR of any dialect as plain lines, with all left out that may differ between two printings of the same ops.
//
// An op has one line, and one more from each brace that closes one of its regions. Comments and locations are gone,
// aliases are spelled out, and of each value's or block's name only the `%` or `^` is left.
#ifndef MICA_DIFF_LISTING_H
#define MICA_DIFF_LISTING_H

#include "support/vector.h"

#include <mica/base.h>

#define NO_INDEX UINT32_MAX

// A longer string, such as the data of a constant, is listed as its start and a digest.
enum { LONGEST_STRING = 1024 };

typedef enum line_kind { LINE_OP, LINE_LABEL, LINE_CLOSER } line_kind;

typedef enum mention_role {
  MENTION_USE,
  MENTION_RESULT,   // Of an op; or a block, or an argument in its label. All of the region sees it.
  MENTION_ARGUMENT, // Of a region, in its op's own syntax.
} mention_role;

// A place where a value or block is named.
typedef struct mention {
  uint64_t name;  // A hash.
  size_t offset;  // In the listing's text, just after the `%` or `^`.
  uint32_t id;    // The digits in the name, until a match gives it the id that it has in a history.
  uint32_t value; // Its index in an outline.
  mention_role role;
} mention;

typedef struct listed_line {
  size_t start, size; // In the listing's text.
  uint64_t shape;     // A hash of that, whatever its spaces.
  uint64_t name;      // A hash of the op's name without its dialect, which printers often leave out.
  uint64_t symbol;    // A hash of the first symbol, or zero.
  size_t symbol_start, symbol_size;
  mica_loc loc;
  uint32_t first_mention, mention_count;
  uint32_t depth; // How many regions are around it.
  line_kind kind;
  bool may_define_symbol; // The symbol stands where an op's own would.
} listed_line;

// Zero but for the first two fields, it is empty.
typedef struct listing {
  mica_context *context;
  bool keeps_strings; // Whatever their size, so that the text can be parsed.
  VECTOR(char) text;
  VECTOR(listed_line) lines;
  VECTOR(mention) mentions;
} listing;

void listing_clear(listing *list);
void listing_free(listing *list);

// Replaces the lines by those of `text`. If `file` is not NULL, ops without a location get their place in that file.
void listing_read(listing *list, mica_str text, const char *file);
// Adds a line that was listed before, and has been given names since.
void listing_add(listing *list, mica_str text, line_kind kind, uint32_t depth, mica_loc loc);

// The index after the last line of the op that starts at `first`.
size_t listing_op_end(const listing *list, size_t first);
// Drops all lines but that op's.
void listing_keep_op(listing *list, size_t first);
// Puts a module around the lines, unless they are one.
void listing_wrap(listing *list);

// The whole name of a line's op, without quotes.
mica_str listing_op_name(const listing *list, const listed_line *line);
// Whether the first op is one.
bool listing_is_module(const listing *list);
uint64_t hash_op_name(mica_str name);
// A symbol is given without its `@`, in quotes or not.
uint64_t hash_symbol(mica_str symbol);

#endif
