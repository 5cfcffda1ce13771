// Printing types, attributes and locations. A `print_` function uses an alias if there is one; a `spell_` function
// writes the thing itself.
#ifndef MICA_ATTRS_ATTRS_H
#define MICA_ATTRS_ATTRS_H

#include "format/format.h"
#include "text/printer.h"

// Whether an attribute is followed by its type.
typedef enum typing {
  TYPE_ALWAYS,
  TYPE_UNLESS_DEFAULT, // Not for i64 and f64.
  TYPE_NEVER,
} typing;

void print_uncached_type(mica_printer *printer, const mica_type *type);

// Only for a printer of IR, which has a cache.
static inline void print_type(mica_printer *printer, const mica_type *type) {
  if (!put_cached(&printer->out, printer->cache, type))
    print_uncached_type(printer, type);
}

// A text may depend on what encloses it: a colour, or a recursive type.
static inline bool can_use_cache(const mica_printer *printer) {
  return printer->cache && !printer->paint_depth && !printer->open_attrs;
}

void print_attr(mica_printer *printer, const mica_attr *attr, typing typed);
// `name = value`, or the name alone for a unit.
void print_named_attr(mica_printer *printer, mica_str name, const mica_attr *value);
// `loc(...)`. An op's location may be an alias that is defined after it, and an argument's may not.
void print_op_loc(mica_printer *printer, mica_loc loc);
void print_argument_loc(mica_printer *printer, mica_loc loc);

void spell_type(mica_printer *printer, const mica_type *type);
void spell_attr(mica_printer *printer, const mica_attr *attr, typing typed);
void spell_loc(mica_printer *printer, mica_loc loc);
void spell_strided(output *out, const mica_attr *layout);
// Where an affine expression goes, and who writes its dimensions and symbols. With no hook they are `d0` and `s0` on.
typedef struct affine_spelling {
  output *out;
  void (*spell_variable)(const void *state, bool is_symbol, size_t position);
  const void *state;
} affine_spelling;

void spell_affine_expression(const affine_spelling *spelling, const mica_attr *expression);
// An affine expression, map or set.
void spell_affine(output *out, const mica_attr *attr);
// A type, attribute or enum that a table defines, or one of an unregistered dialect, with no type after it.
void spell_dialect_attr(mica_printer *printer, const mica_attr *attr);
// Dense, sparse and resource elements, with no type after them.
void spell_elements(mica_printer *printer, const mica_attr *attr);
// The elements of a dense array, with commas between.
void spell_array_elements(output *out, const mica_attr *array);
// An integer or float from its raw bytes. Returns false for a float that is spelled by its bits.
bool spell_number(output *out, const mica_type *type, const void *bytes);

// An attribute, or with STYLE_STRIPPED a type, in the style that a format gives it.
void print_styled(mica_printer *printer, const format_element *element, const mica_attr *attr);

// The number that a distinct attribute has in this text.
size_t printer_distinct_number(mica_printer *printer, const mica_attr *distinct);
// Notes that the text names a resource, and writes the section with the blobs of all such.
void printer_use_resource(mica_printer *printer, const mica_attr *name);
void print_resources(mica_printer *printer);

#endif
