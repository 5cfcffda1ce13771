// The state of one reading of bytecode.
//
// A failure is sticky. It is reported once, and from then on numbers read as zero and attributes as NULL, which every
// maker passes on. So a run of calls needs one check, at its end.
//
// Nothing in the file is believed. A count is held against the bytes that are left, so a table takes memory in
// proportion to the file. What a few bytes can ask for again and again, such as a copy of a long string, is paid from
// an allowance.
#ifndef MICA_READ_DECODER_H
#define MICA_READ_DECODER_H

#include "layout.h"

#include "file/file.h"
#include "ir/layout.h"

#include <string.h>

// The bytes that are left of the file, a section or an entry. The source's padding lets a reader look past `end`.
typedef struct stretch {
  const uint8_t *at, *end;
} stretch;

typedef enum entry_state { ENTRY_TEXT, ENTRY_CODED, ENTRY_OPEN, ENTRY_ATTR, ENTRY_LOC } entry_state;

enum { DIALECT_BITS = 21 };

// An attribute or type, which is decoded on first use. A file has about one for each op, so it is kept small.
typedef struct entry {
  union {
    const uint8_t *start;
    const mica_attr *attr;
    mica_loc loc;
  };
  uint64_t state : 3, dialect : DIALECT_BITS;
  uint64_t size : 40; // Once it is decoded, with all that it refers to.
} entry;

typedef struct entry_table {
  entry *entries;
  size_t count;
} entry_table;

typedef struct file_dialect {
  mica_str name;
  bool is_builtin;
} file_dialect;

typedef struct op_name {
  const mica_op_kind *kind; // NULL until it is used.
  const file_dialect *dialect;
  mica_str name;
  bool was_registered; // The writer had its definition, and laid out its properties by that.
  // The record of properties that an op of this name had last, as slots, or NULL. Most have only one.
  const mica_attr *const *last_slots;
  uint64_t last_record;
} op_name;

// The properties of some ops, which may be of several kinds.
typedef struct property_record {
  stretch bytes;
  struct decoded_properties *decoded;
} property_record;

// The order of one value's uses, which waits until they have all been read.
typedef struct use_order {
  mica_value *value;
  stretch bytes;
} use_order;

// Where the region that is being read stands among the decoder's values and blocks. Its own are the last of each.
typedef struct region_scope {
  size_t first_visible; // The first value inside the nearest isolated op, which operands count from.
  size_t next_value, first_block;
} region_scope;

typedef struct decoder {
  stretch in;
  bool has_failed;
  mica_context *context;
  thread_state *thread;
  mica_arena arena;
  mica_capture *capture;
  const mica_source *source;
  bool holds_source; // The context does, for the constants that it has borrowed.
  mica_loc loc;      // Of the file.
  uint64_t version;
  uint64_t allowance;
  layout_cache layouts;

  mica_str *strings;
  file_dialect *dialects;
  property_record *properties;
  size_t string_count, dialect_count, property_count;
  VECTOR(op_name) op_names;
  VECTOR(mica_str) resources;

  entry_table attrs, types;
  size_t depth;           // Of the entries that are open.
  uint64_t weight;        // Of the innermost of those, so far.
  mica_map *coded;        // From a dialect and a code to their schema.
  const entry *last_file; // That a location named, and its number.
  uint32_t last_file_number;

  region_scope scope;
  size_t unclaimed; // Bytes of ops that no region has counted on for a value or a block.
  VECTOR(mica_value *) values;
  VECTOR(mica_block *) blocks;
  VECTOR(void *) parts; // Of the op that is being read.
  VECTOR(use_order) use_orders;
} decoder;

// The twin of `parse_file`.
mica_op *decode_file(mica_context *context, const mica_source *source, bool implies_module);

// Failing: input.c. Each of these is false.

#define DECODE_FAIL(reader, ...) (decoder_fail(reader, MICA_MESSAGE(__VA_ARGS__)), false)
COLD void decoder_fail(decoder *reader, const char *format, const mica_part *arguments, size_t count);
// For an error that a maker or the parser has reported, which gets a note with the offset.
COLD bool decoder_adopt_failure(decoder *reader);
COLD bool refuse_index(decoder *reader, const char *what, uint64_t index, size_t count);

// Bytes and numbers: input.c

// Takes bytes from the allowance. Returns false if the reading has failed.
bool decoder_spend(decoder *reader, uint64_t bytes);
// Uninitialised room in `arena`, or NULL if the reading has failed.
void *decoder_allocate(decoder *reader, mica_arena *arena, size_t count, size_t size);
// Whether the context should point at a constant in the file, which it then keeps.
bool decoder_lends(decoder *reader, mica_str data);

NOINLINE uint64_t take_rare_number(decoder *reader);

// How a number below 128 is spelled.
static inline uint8_t one_byte_number(uint8_t number) {
  return (uint8_t)(number << 1 | 1);
}

// A number at `*at`, with no regard for the end: it looks at up to eight bytes, and a longer number is UINT64_MAX.
static ALWAYS_INLINE uint64_t pass_number(const uint8_t **at) {
  uint64_t word;
  memcpy(&word, *at, sizeof word);
  const unsigned size = (unsigned)__builtin_ctzll(word | 128) + 1;
  *at += size;
  return LIKELY(word & 255) ? word << (64 - 8 * size) >> (64 - 7 * size) : UINT64_MAX;
}

// The same where one byte is the rule.
static ALWAYS_INLINE uint64_t pass_small_number(const uint8_t **at) {
  return LIKELY(**at & 1) ? *(*at)++ >> 1 : pass_number(at);
}

static ALWAYS_INLINE uint64_t take_number(decoder *reader) {
  const uint8_t *at = reader->in.at;
  const uint64_t number = pass_small_number(&at);
  if (UNLIKELY(at > reader->in.end || number == UINT64_MAX))
    return take_rare_number(reader);
  reader->in.at = at;
  return number;
}

static inline uint64_t take_flagged(decoder *reader, bool *flag) {
  const uint64_t number = take_number(reader);
  *flag = number & 1;
  return number >> 1;
}

static inline size_t bytes_left(const decoder *reader) {
  return (size_t)(reader->in.end - reader->in.at);
}

COLD uint64_t refuse_size(decoder *reader, uint64_t size);

// `count` if that many things of at least a byte could follow.
static inline size_t checked_count(decoder *reader, uint64_t count) {
  return LIKELY(count <= bytes_left(reader)) ? count : refuse_size(reader, count);
}

static inline size_t take_count(decoder *reader) {
  return checked_count(reader, take_number(reader));
}

static inline uint8_t take_byte(decoder *reader) {
  return checked_count(reader, 1) ? *reader->in.at++ : 0;
}

static inline bool check_index(decoder *reader, const char *what, uint64_t index, size_t count) {
  return LIKELY(index < count) || refuse_index(reader, what, index, count);
}

int64_t take_signed(decoder *reader);
stretch take_stretch(decoder *reader, uint64_t size);
// A size and that many bytes.
mica_str take_blob(decoder *reader);
// An alignment that is a power of two, and the padding up to it.
void take_padding(decoder *reader, uint64_t alignment);
stretch take_section(decoder *reader, uint8_t *id);
// The same for one whose id is known.
stretch take_nested_section(decoder *reader, section_id wanted);
mica_str string_at(decoder *reader, uint64_t index);
mica_str take_string(decoder *reader);
// NULL if the reading has failed.
const file_dialect *take_dialect(decoder *reader);
// Fails unless all of `what` has been read. Returns false if the reading has failed.
bool expect_end(decoder *reader, const char *what);

// References to attributes and types: entries.c

bool decode_entry_tables(decoder *reader, stretch sizes, stretch data);
const mica_attr *attr_at(decoder *reader, uint64_t index);
const mica_attr *take_attr(decoder *reader);
// The same for an attribute of one kind, which `what` names.
const mica_attr *take_attr_of_kind(decoder *reader, mica_attr_kind kind, const char *what);
// A string with no type.
const mica_attr *take_name(decoder *reader);
// A count and that many things, in the scratch arena. NULL if the reading has failed.
const mica_attr **take_list(decoder *reader, const mica_attr *(*take)(decoder *reader), size_t *count);
mica_loc take_loc(decoder *reader);
// Finds a location that needs no other entry to be decoded. It reports nothing.
bool find_loc(decoder *reader, uint64_t index, mica_loc *loc);
const mica_type *decode_type_at(decoder *reader, uint64_t index);

static inline const mica_type *type_at(decoder *reader, uint64_t index) {
  const entry_table *types = &reader->types;
  return LIKELY(index < types->count && types->entries[index].state == ENTRY_ATTR && !reader->depth)
             ? as_type(types->entries[index].attr)
             : decode_type_at(reader, index);
}

static inline const mica_type *take_type(decoder *reader) {
  return type_at(reader, take_number(reader));
}

// What follows the code of an entry. Each returns NULL after a diagnostic.

const mica_attr *decode_builtin_attr(decoder *reader, uint64_t code);           // attributes.c
const mica_attr *decode_elements(decoder *reader, attr_code code);              // elements.c
const mica_type *decode_builtin_type(decoder *reader, uint64_t code);           // types.c
const mica_attr *decode_parameters(decoder *reader, const attr_schema *schema); // fields.c

// Sections

// Fills a detached block with the section of ops, also if that fails.
bool decode_top_level(decoder *reader, mica_block *block);           // regions.c
bool decode_resources(decoder *reader, stretch sizes, stretch data); // resources.c

#endif
