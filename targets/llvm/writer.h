// What the parts of the LLVM writer share.
#ifndef MICA_LLVM_WRITER_H
#define MICA_LLVM_WRITER_H

#include <mica/core.h>

typedef struct writer {
  mica_context *context;
  const mica_op *module;
  mica_symbols *symbols;
  mica_buffer *out;
  mica_buffer *trailer; // What follows the functions: declarations and strings that they turn out to need.
  mica_map *lowerings;  // By op kind.
  mica_map *declared;   // By name, as a string attribute.
  mica_map *numbers;    // Of the current function's values and blocks, from one.
  size_t string_count, temporary_count;
  const mica_op *op; // The one being written.
  bool has_failed;
} writer;

// How one op is written: by a function, or else by a pattern for `write_pattern`.
typedef struct lowering {
  const char *op;
  const char *pattern;
  void (*write)(writer *w, const mica_op *op);
} lowering;

// clang-format off
#define PATTERN(name, text_) {.op = (name), .pattern = (text_)}
#define WRITER(name, function) {.op = (name), .write = (function)}
// clang-format on

// Each ends with {0}.
extern const lowering arithmetic_lowerings[], control_lowerings[], memory_lowerings[];

// Reports the first thing that cannot be written, at the current op.
#define REFUSE(w, ...) ((void)((w)->has_failed || ((w)->has_failed = !MICA_OP_ERROR((w)->op, __VA_ARGS__))))

// Pieces of text, in the scratch arena.
__attribute__((format(printf, 2, 3))) const char *text(const writer *w, const char *format, ...);
const char *type_text(writer *w, const mica_type *type);
const char *number_text(writer *w, const mica_type *type, const mica_number *number);
// A value's name, or the constant that it is. The second has its type in front.
const char *value_text(writer *w, const mica_value *value);
const char *typed_text(writer *w, const mica_value *value);
const char *symbol_text(writer *w, const mica_op *symbol);
// The symbol that an attribute of the current op refers to.
const char *reference_text(writer *w, const mica_attr *reference);
// Bytes with the escapes that they need between quotes.
const char *escaped_text(const writer *w, mica_str bytes);
size_t number_of(const writer *w, const void *value_or_block);

// Writes one instruction.
#define WRITE_LINE(w, ...) mica_buffer_printf((w)->out, "  %s\n", text(w, __VA_ARGS__))
// Writes text as it is.
void put(const writer *w, const char *piece);
// Writes an instruction for each part of a pattern between semicolons, where these stand for parts of the op:
//
//     $0 $1 $2  its operands         $t  the type of its first operand    $o  its overflow flags
//     $r $s     its results          $u  the type of its first result     $x  sext, trunc or bitcast, as the widths
//     need $n        the width of $t      $w  an integer twice as wide as $t   $z  the same with zext
void write_pattern(writer *w, const mica_op *op, const char *pattern);
// Adds a line to the trailer, unless one has been added for this name or the module has a public symbol of that name.
void declare(writer *w, const char *name, const char *line);

void write_function(writer *w, const mica_op *function);
void write_global(writer *w, const mica_op *global);
// Whether an op is stack memory that can be set aside once, as its function starts.
bool is_fixed_alloca(const mica_op *op);

#endif
