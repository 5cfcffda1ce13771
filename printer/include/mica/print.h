// Writing IR and diagnostics as text, and writing print hooks.
#ifndef MICA_PRINT_H
#define MICA_PRINT_H

#include <mica/base.h>
#include <mica/diagnostic.h>
#include <mica/indices.h>

#define MICA_PRINT_OPTIONS .size = sizeof(mica_print_options)

// Wherever options are taken, NULL means the defaults.
typedef struct mica_print_options {
  size_t size;
  bool generic;      // No custom syntax.
  bool local_scope;  // No aliases.
  bool locations;    // `loc(...)` after each op and argument.
  bool verified;     // Known to be valid. Otherwise it is verified first, and printed generically if broken.
  bool stable_ids;   // Name values and blocks by their ids, which last from one dump to the next.
  bool users;        // A comment with the users of each value.
  bool skip_regions; // `{...}` for each region.
  bool color;        // With a terminal's escape codes.
  bool elide;        // Leave out the data of constants with more than `elide_above` elements.
  uint64_t elide_above;
  uint64_t hex_from;             // Constants with this many elements or more are one hexadecimal string; zero for 101.
  uint64_t elide_resources_from; // Leave out the resources whose text has this many bytes or more; zero for none.
  bool unique_ids;               // No two values have the same number, as in the generic form.
  bool location_names;           // A value whose location has a name is called that.
} mica_print_options;

// Each writes one thing, at a cost that follows its own size, and returns false if `write` gave up. Broken IR prints
// too, with its faults marked. Values and blocks that lie outside it are named `%outer0` and `^outer0` on. An op that
// is in no block is a whole file, unless `local_scope` is set: only that has aliases, resources and a last line break.
// No two threads may print the same IR at once, unless `stable_ids` is set and an earlier printing has given the ids.
// Only `mica_write_file` is ever called from other threads, one at a time, so leave its file unlocked.
MICA_API bool mica_op_print(const mica_op *op, const mica_print_options *options, mica_write_fn write, void *user_data);
MICA_API bool mica_block_print(const mica_block *block, const mica_print_options *options, mica_write_fn write,
                               void *user_data);
MICA_API bool mica_region_print(const mica_region *region, const mica_print_options *options, mica_write_fn write,
                                void *user_data);
MICA_API bool mica_value_print(const mica_value *value, const mica_print_options *options, mica_write_fn write,
                               void *user_data);
MICA_API bool mica_type_print(const mica_type *type, mica_write_fn write, void *user_data);
MICA_API bool mica_attr_print(const mica_attr *attr, mica_write_fn write, void *user_data);

// The same as a string in an arena, with a zero byte after it.
MICA_API mica_str mica_op_text(const mica_op *op, const mica_print_options *options, mica_arena *arena);
MICA_API mica_str mica_attr_text(const mica_attr *attr, mica_arena *arena);
MICA_API mica_str mica_type_text(const mica_type *type, mica_arena *arena);

// The same to standard error, for a debugger.
MICA_API void mica_op_dump(const mica_op *op);
MICA_API void mica_block_dump(const mica_block *block);
MICA_API void mica_region_dump(const mica_region *region);
MICA_API void mica_value_dump(const mica_value *value);
MICA_API void mica_type_dump(const mica_type *type);
MICA_API void mica_attr_dump(const mica_attr *attr);

// Graphs

#define MICA_GRAPH_OPTIONS .size = sizeof(mica_graph_options)

typedef struct mica_graph_options {
  size_t size;
  bool no_data_flow;    // No edges from values to their users.
  bool control_flow;    // Dashed edges from each op to the next, and to the blocks that it branches to.
  bool no_attrs;        // No attributes in the labels.
  bool no_types;        // No types of values in the labels.
  uint64_t label_limit; // The most bytes to show of an attribute or type; zero for 40.
} mica_graph_options;

// Writes an op and all inside it in Graphviz's DOT language. Returns false if `write` gave up.
MICA_API bool mica_op_print_graph(const mica_op *op, const mica_graph_options *options, mica_write_fn write,
                                  void *user_data);

// Diagnostics

typedef enum mica_diagnostic_style {
  MICA_STYLE_PLAIN,   // `file:line:column: error: message`, the source line, a caret and the notes.
  MICA_STYLE_COLOR,   // The same with a terminal's escape codes.
  MICA_STYLE_JSON,    // One object on one line.
  MICA_STYLE_MESSAGE, // The message alone, with no line break.
} mica_diagnostic_style;

// Writes a diagnostic. Returns false if `write` gave up.
MICA_API bool mica_diagnostic_print(const mica_diagnostic *diagnostic, mica_diagnostic_style style, mica_write_fn write,
                                    void *user_data);
// A handler that prints to the `FILE *` in its user data, in colour if `mica_file_has_color` says so.
MICA_API void mica_diagnostic_to_file(const mica_diagnostic *diagnostic, void *file);
// Whether a `FILE *` is a terminal and the user has not set NO_COLOR.
MICA_API bool mica_file_has_color(void *file);

// The rest is for hooks. An op's hook writes what follows its name, with its own spaces.

// Text as it is.
MICA_API void mica_print_text(mica_printer *printer, const char *text);
MICA_API void mica_print_str(mica_printer *printer, mica_str text);
MICA_API void mica_print_int(mica_printer *printer, int64_t value);
// A line break, and the op's indentation with `extra` more levels.
MICA_API void mica_print_newline(mica_printer *printer, size_t extra);
// `"text"` and `@name`, with the escapes and quotes that they need.
MICA_API void mica_print_string(mica_printer *printer, mica_str text);
MICA_API void mica_print_symbol_name(mica_printer *printer, mica_str name);
// `word`, or `"any text"` if that is no single keyword.
MICA_API void mica_print_keyword_or_string(mica_printer *printer, mica_str text);

MICA_API void mica_print_type(mica_printer *printer, const mica_type *type);
// The same, but a dialect's type leaves out its `!dialect.`.
MICA_API void mica_print_short_type(mica_printer *printer, const mica_type *type);
// With commas between.
MICA_API void mica_print_types(mica_printer *printer, const mica_type *const *types, size_t count);
// What follows a function type's arrow: one type, or any number in parentheses.
MICA_API void mica_print_result_types(mica_printer *printer, const mica_type *const *types, size_t count);
// `4x?x`, the sizes before an element type.
MICA_API void mica_print_dimensions(mica_printer *printer, const int64_t *sizes, size_t count);
MICA_API void mica_print_attr(mica_printer *printer, const mica_attr *attr);
MICA_API void mica_print_attr_without_type(mica_printer *printer, const mica_attr *attr);
// A case of the named enum, or its flags.
MICA_API void mica_print_enum(mica_printer *printer, const char *name, uint64_t value);

MICA_API void mica_print_value(mica_printer *printer, const mica_value *value);
// Values, or their types, with commas between.
MICA_API void mica_print_values(mica_printer *printer, mica_value *const *values, size_t count);
MICA_API void mica_print_value_types(mica_printer *printer, mica_value *const *values, size_t count);
// ` -> type` or ` -> (types)` for the results of an op, or nothing if it has none.
MICA_API void mica_print_arrow_types(mica_printer *printer, const mica_op *op);
// ` loc(...)` for an argument, if locations are being printed.
MICA_API void mica_print_argument_loc(mica_printer *printer, const mica_value *argument);
MICA_API void mica_print_successor(mica_printer *printer, const mica_block *block);
// What `mica_print_value` would write after the `%`, in the scratch arena. It is not for a `name_values` hook.
MICA_API mica_str mica_printer_value_name(mica_printer *printer, const mica_value *value);

// `%i, 0, %n`
MICA_API void mica_print_indices(mica_printer *printer, const mica_index *indices, size_t count);
// Each writes what its twin in mica/parse.h reads. `operands` are the map's inputs, dimensions first.
MICA_API void mica_print_affine_exprs(mica_printer *printer, const mica_attr *map, mica_value *const *operands,
                                      size_t count);
MICA_API void mica_print_affine_bounds(mica_printer *printer, const mica_attr *map, mica_value *const *operands,
                                       size_t count, const char *keyword, const mica_attr *groups);
MICA_API void mica_print_affine_operands(mica_printer *printer, const mica_attr *map_or_set,
                                         mica_value *const *operands, size_t count);

// ` {name = value, ...}`, or with `keyword` ` attributes {...}`, for the op's properties and discardable attributes. It
// leaves out segment sizes and the names in `elided`, which is NULL or ends with NULL, and prints nothing if none is
// left.
MICA_API void mica_print_attr_dict(mica_printer *printer, const mica_op *op, const char *const *elided, bool keyword);

typedef enum mica_region_style {
  MICA_REGION_WHOLE = 0,
  MICA_REGION_NO_ARGUMENTS = 1,  // The op's syntax has shown the entry block's arguments.
  MICA_REGION_NO_TERMINATOR = 2, // The entry block's terminator is implicit.
  MICA_REGION_INDENTED = 4,      // It opens on a line that is one level deeper than the op.
} mica_region_style;

// `{...}`. `style` is a union of `mica_region_style`s.
MICA_API void mica_print_region(mica_printer *printer, const mica_region *region, uint32_t style);

// The whole syntax of an op with the `function` trait, to use as its hook.
MICA_API void mica_print_function(mica_printer *printer, const mica_op *op);
// Its part `(%a: type {attrs}) -> (type {attrs})`, for a function type and the op's `arg_attrs` and `res_attrs`. With
// no results there is no arrow. Arguments are named if the op has a body.
MICA_API void mica_print_signature(mica_printer *printer, const mica_op *op, const mica_type *type, bool is_variadic);

// For the hook of a recursive type: whether the type is being printed inside its own text, where it must leave out its
// body.
MICA_API bool mica_printer_is_recurring(const mica_printer *printer);

// For a `name_values` hook. The name is copied, made legal and given a suffix if it is taken.
MICA_API void mica_printer_name_value(mica_printer *printer, const mica_value *value, mica_str name);

#endif
