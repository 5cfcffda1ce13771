// What the files of the generic dialect share.
#ifndef MICA_GENERIC_PARTS_H
#define MICA_GENERIC_PARTS_H

#include <mica/core.h>
#include <mica/generic.h>
#include <mica/parse.h>
#include <mica/print.h>

// variables.c. Lists of parameters and of arguments are arrays of types.

// Adds to `found` the named type variables in an attribute, which may be NULL, in order of first occurrence.
void generic_find_variables(const mica_attr *attr, mica_list *found);
// A named variable in `attr` that is not among `parameters`, or NULL. Either may be NULL.
const mica_attr *generic_stray_variable(const mica_attr *attr, const mica_attr *parameters);
// The same for the results, block arguments and attributes of an op.
const mica_attr *generic_stray_variable_of_op(const mica_op *op, const mica_attr *parameters);
// Whether there is an argument for each parameter, within its bound. Reports at `loc` if not.
bool generic_check_arguments(const mica_attr *parameters, const mica_attr *arguments, mica_loc loc);
// NULL after a diagnostic at `loc` if the result is not valid.
const mica_attr *generic_substitute(const mica_attr *attr, const mica_attr *parameters, const mica_attr *arguments,
                                    mica_loc loc);
// The arguments that make `pattern` look like `actual`, in the scratch arena, with NULL for those that stay open.
const mica_attr **generic_match(const mica_attr *parameters, const mica_attr *pattern, const mica_attr *actual);
// `name<arguments>` for a person to read, cut short if it is long. It is in the scratch arena.
mica_str generic_spell(mica_str name, const mica_attr *arguments);

// `<type, ...>` as an array.
const mica_attr *generic_parse_list(mica_parser *parser);
void generic_print_list(mica_printer *printer, const mica_attr *types);

// function.c

extern const mica_dialect_def generic_function_part;
// The generic function that a call names, and in `arguments` its stated or inferred type arguments. NULL after a
// diagnostic if the call does not fit it.
mica_op *generic_resolve_call(const mica_op *call, mica_symbols *symbols, const mica_attr **arguments);

// literal.c

extern const mica_dialect_def generic_literal_part;
// Replaces a literal whose type is known by a constant. Returns false after a diagnostic.
bool generic_lower_literal(mica_op *literal);

// struct.c

extern const mica_dialect_def generic_struct_part;

#endif
