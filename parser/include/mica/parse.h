// Reading MLIR's text, and writing parse hooks. Every call that fails has reported why, with a location.
#ifndef MICA_PARSE_H
#define MICA_PARSE_H

#include <mica/base.h>
#include <mica/number.h>

typedef struct mica_source mica_source;

// Reads a file of text or bytecode into a detached op, which is not verified. Unless the file is one `module`, that is
// made around its ops. The context keeps a source of bytecode that has large constants, and uses those where they lie.
MICA_API mica_op *mica_parse_source(mica_context *context, const mica_source *source);
// The same for bytes in memory, which become a source of the session under `name`.
MICA_API mica_op *mica_parse_text(mica_context *context, mica_str text, const char *name);
// Each reads a whole string.
MICA_API const mica_type *mica_type_from_text(mica_context *context, mica_str text);
MICA_API const mica_attr *mica_attr_from_text(mica_context *context, mica_str text);

// The rest is for hooks. `mica_parse_*` reads something or fails; `mica_parser_*` never reports an error.

MICA_API mica_context *mica_parser_context(const mica_parser *parser);
// The `user_data` of the table whose hook is running.
MICA_API void *mica_parser_user_data(const mica_parser *parser);
// The location of the next token, for a hook's own errors.
MICA_API mica_loc mica_parser_loc(const mica_parser *parser);
// The location of the op that is being read.
MICA_API mica_loc mica_parser_op_loc(const mica_parser *parser);

// Tokens. A `token` is punctuation, such as "(" or "->", or a keyword.

MICA_API bool mica_parse_token(mica_parser *parser, const char *token);
// Takes the token if it is next.
MICA_API bool mica_parser_accept(mica_parser *parser, const char *token);
// Whether it is next. "%", "^", "@", "#", "!" and "\"" stand for any token that starts so.
MICA_API bool mica_parser_peek(const mica_parser *parser, const char *token);
// Takes any keyword that is next, or returns an empty string. It points into the source.
MICA_API mica_str mica_parser_accept_keyword(mica_parser *parser);
// The same for a number, with its minus sign.
MICA_API mica_str mica_parser_accept_number(mica_parser *parser);
MICA_API bool mica_parse_int(mica_parser *parser, int64_t *value);
// An integer, float or boolean literal of this type, with no type after it.
MICA_API const mica_attr *mica_parse_number(mica_parser *parser, const mica_type *type);
// `"text"` or `@name`, as a string attribute.
MICA_API const mica_attr *mica_parse_string(mica_parser *parser);
MICA_API const mica_attr *mica_parse_symbol_name(mica_parser *parser);
// `word` or `"any text"`, likewise.
MICA_API const mica_attr *mica_parse_keyword_or_string(mica_parser *parser);
// For a type's or attribute's hook: all that follows its name, as a string with aliases written out. That is `<...>`,
// or nothing, or the rest of `#dialect<name ...>`.
MICA_API const mica_attr *mica_parse_opaque(mica_parser *parser);

// Types and attributes. Arrays are in the scratch arena.

MICA_API const mica_type *mica_parse_type(mica_parser *parser);
// The same, but a type of this dialect may leave out its `!dialect.`.
MICA_API const mica_type *mica_parse_short_type(mica_parser *parser, const char *dialect);
// For the hook of a recursive type: whether the type is being read inside its own text, where it has no body. If not,
// what the hook reads from now on is inside it.
MICA_API bool mica_parser_is_recurring(mica_parser *parser, const mica_type *type);
// One or more, with commas between.
MICA_API bool mica_parse_types(mica_parser *parser, const mica_type ***types, size_t *count);
// What follows a function type's arrow: one type, or any number in parentheses.
MICA_API bool mica_parse_result_types(mica_parser *parser, const mica_type ***types, size_t *count);
// `4x?x`, the sizes before an element type. There may be none.
MICA_API bool mica_parse_dimensions(mica_parser *parser, int64_t **sizes, size_t *count);
MICA_API const mica_attr *mica_parse_attr(mica_parser *parser);
// An attribute of this type, with no `: type` after it.
MICA_API const mica_attr *mica_parse_attr_of_type(mica_parser *parser, const mica_type *type);
// A case of the named enum, or its flags.
MICA_API const mica_attr *mica_parse_enum(mica_parser *parser, const char *name);

// An op's hook fills the fields of its table by name, in any order. Mica then infers the types that the table implies,
// finds the operands, sets segment sizes and makes the op. Naming a field that the table lacks is an error.

// `%name`, added to an operand field.
MICA_API bool mica_parse_operand(mica_parser *parser, const char *field);
// Any number of them, with commas between. In a field of groups (`name**`) they are one group. `count` may be NULL.
MICA_API bool mica_parse_operands(mica_parser *parser, const char *field, size_t *count);
// Adds the types of the next values of an operand or result field.
MICA_API void mica_parser_add_types(mica_parser *parser, const char *field, const mica_type *const *types,
                                    size_t count);
// `-> type` or `-> (types)` if that is next, added likewise.
MICA_API bool mica_parse_arrow_types(mica_parser *parser, const char *field);
// The types that have been added to such a field so far, then NULL, in the scratch arena. `count` may be NULL.
MICA_API const mica_type **mica_parser_types(mica_parser *parser, const char *field, size_t *count);
// The location of an operand that has been added to a field. Unknown if there is none, or its value is yet to come.
MICA_API mica_loc mica_parser_operand_loc(mica_parser *parser, const char *field, size_t index);
// Sets a property or discardable attribute, or gets one that has been set.
MICA_API void mica_parser_set_attr(mica_parser *parser, const char *name, const mica_attr *value);
MICA_API const mica_attr *mica_parser_attr(const mica_parser *parser, const char *name);
// `{name = value, ...}` if it is next. With `keyword`, `attributes {...}` if that is next.
MICA_API bool mica_parse_attr_dict(mica_parser *parser, bool keyword);
// `^name`, added to a successor field.
MICA_API bool mica_parse_successor(mica_parser *parser, const char *field);

// `%i, 0, %n`, all the entries of an index list (mica/indices.h). There may be none. `count` may be NULL.
MICA_API bool mica_parse_indices(mica_parser *parser, const char *field, size_t *count);

// Each of these three adds the inputs of an affine map to an operand field, dimensions first.

// `%i + symbol(%n) * 2, 0`: any number of expressions over values, as the results of a map.
MICA_API const mica_attr *mica_parse_affine_exprs(mica_parser *parser, const char *field);
// `%i, max(0, %j - 1)`: any number of bounds, each an expression or several after `keyword`. The map has them all, and
// `groups` gets how many each bound has, as a dense tensor of i32.
MICA_API const mica_attr *mica_parse_affine_bounds(mica_parser *parser, const char *field, const char *keyword,
                                                   const mica_attr **groups);
// `(%i, %j)[%n]`, one for each dimension and symbol of a map or set. Quietly false if that is NULL.
MICA_API bool mica_parse_affine_operands(mica_parser *parser, const char *field, const mica_attr *map_or_set);

// An argument of the entry block of the next region that is read.
typedef struct mica_argument mica_argument;

// `%name` alone. It needs a type before its region is read.
MICA_API mica_argument *mica_parse_argument(mica_parser *parser);
MICA_API void mica_argument_set_type(mica_argument *argument, const mica_type *type);
// `loc(...)` if it is next, as the argument's location. With a NULL argument it is read and dropped.
MICA_API bool mica_parse_argument_loc(mica_parser *parser, mica_argument *argument);
// `{...}`, added to a region field. An implicit terminator is added if it is missing. A field that is not variadic and
// is never read is an empty region, or an empty block if it is a `block` that needs no terminator.
MICA_API bool mica_parse_region(mica_parser *parser, const char *field);
// Adds a region that is not in the text, with one block that has arguments of these types. Returns a builder that is in
// that block and has the op's location, or NULL if the field or a type is wrong. The hook builds the terminator too.
// The region has no parent until the hook has returned.
MICA_API mica_builder *mica_parser_build_region(mica_parser *parser, const char *field, const mica_type *const *types,
                                                size_t count);

// Names as they are written, without the `%` or a result's number. They point into the source.

MICA_API mica_str mica_argument_name(const mica_argument *argument);
// Of the operands that a field has so far, then an empty one, in the scratch arena. `count` may be NULL.
MICA_API mica_str *mica_parser_operand_names(mica_parser *parser, const char *field, size_t *count);
// How many results the text names before the op, and the name of one, which is empty if it has none.
MICA_API size_t mica_parser_result_count(const mica_parser *parser);
MICA_API mica_str mica_parser_result_name(const mica_parser *parser, size_t index);

// The whole syntax of an op with the `function` trait, to use as its hook.
MICA_API bool mica_parse_function(mica_parser *parser);
// Its part `(%a: type {attrs}) -> (type {attrs})`, as a function type. The dictionaries go to `arg_attrs` and
// `res_attrs`. Only an op with a region names arguments. Unless `is_variadic` is NULL, the inputs may end with `...`.
MICA_API const mica_type *mica_parse_signature(mica_parser *parser, bool *is_variadic);

#endif
