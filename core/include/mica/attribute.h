// Attributes: the constant data of the IR.
//
// Attributes are immutable and uniqued in their context, so equal ones are the same pointer. Each is a kind, some
// children and some bytes, which lets generic code walk and rebuild any of them. A type is an attribute too.
//
// A maker that is given NULL for a child returns NULL, so one check covers a nest of calls. Any other failure is
// reported at an unknown location. An accessor that is given NULL or another kind returns NULL, zero, false or an empty
// string.
#ifndef MICA_ATTRIBUTE_H
#define MICA_ATTRIBUTE_H

#include <mica/base.h>
#include <mica/number.h>

typedef enum mica_attr_kind {
  MICA_ATTR_NULL,
  MICA_ATTR_TYPE,
  MICA_ATTR_UNIT,
  MICA_ATTR_INTEGER, // Booleans are integers of type i1.
  MICA_ATTR_FLOAT,
  MICA_ATTR_STRING,
  MICA_ATTR_ARRAY,
  MICA_ATTR_DICTIONARY,
  MICA_ATTR_SYMBOL_REF,
  MICA_ATTR_DENSE_ARRAY,
  MICA_ATTR_DENSE,
  MICA_ATTR_DENSE_STRINGS,
  MICA_ATTR_DENSE_RESOURCE,
  MICA_ATTR_SPARSE,
  MICA_ATTR_AFFINE_EXPR,
  MICA_ATTR_AFFINE_MAP,
  MICA_ATTR_AFFINE_SET,
  MICA_ATTR_STRIDED,
  MICA_ATTR_DISTINCT,
  MICA_ATTR_LOCATION,
  MICA_ATTR_ENUM,    // A case of a dialect's enum.
  MICA_ATTR_DIALECT, // Defined by a dialect's table.
  MICA_ATTR_OPAQUE,  // Of a dialect that is not registered.
} mica_attr_kind;

// How deep types, attributes and locations may nest.
#define MICA_NESTING_LIMIT 1000

// Any attribute

MICA_API mica_attr_kind mica_attr_kind_of(const mica_attr *attr);
MICA_API mica_context *mica_attr_context(const mica_attr *attr);
// The type of a number, of dense or sparse elements, or of any other attribute that has one.
MICA_API const mica_type *mica_attr_type(const mica_attr *attr);

// The elements of an array, the parameters of a dialect's attribute, and so on. An absent optional child is NULL.
MICA_API size_t mica_attr_child_count(const mica_attr *attr);
MICA_API const mica_attr *mica_attr_child(const mica_attr *attr, size_t index);

// Gives the replacement for an attribute, the attribute itself to keep it whole, or NULL to go on into its children.
typedef const mica_attr *(*mica_substitute_fn)(const mica_attr *attr, void *user_data);

// Rebuilds an attribute with parts replaced, asking once for each distinct part. NULL if a rebuilt part is invalid.
MICA_API const mica_attr *mica_attr_substitute(const mica_attr *attr, mica_substitute_fn substitute, void *user_data);

// What an attribute may hold at any depth, itself included.
typedef enum mica_content { MICA_CONTENT_TYPE_VARIABLE = 1, MICA_CONTENT_SYMBOL_REF = 2 } mica_content;

// Takes constant time.
MICA_API bool mica_attr_contains(const mica_attr *attr, mica_content content);

// Simple attributes

MICA_API const mica_attr *mica_attr_unit(mica_context *context);
MICA_API const mica_attr *mica_attr_bool(mica_context *context, bool value);
MICA_API const mica_attr *mica_attr_string(mica_context *context, mica_str text);
MICA_API const mica_attr *mica_attr_typed_string(const mica_type *type, mica_str text);
// The text of a string, with a zero byte after it.
MICA_API mica_str mica_attr_string_value(const mica_attr *attr);

// Numbers. Each maker takes an integer, index or float type as it suits, or a vector or tensor of one with a static
// shape, which gives a splat. For any other type it quietly returns NULL, as a fold wants.

// `value` is wrapped or sign-extended to the width.
MICA_API const mica_attr *mica_attr_int(const mica_type *type, int64_t value);
// `value` is rounded to the format.
MICA_API const mica_attr *mica_attr_float(const mica_type *type, double value);
// `number` has the type's width and format.
MICA_API const mica_attr *mica_attr_number(const mica_type *type, const mica_number *number);

// Copies out the value of an integer, a float or a splat of either. Leaves `number` alone if it returns false.
MICA_API bool mica_attr_get_number(const mica_attr *attr, mica_number *number);
// Gets an integer or integer splat that fits, read as signed unless its type is unsigned, so `true` is -1.
MICA_API bool mica_attr_get_int(const mica_attr *attr, int64_t *value);
// Whether an integer or integer splat equals `value` wrapped to its width.
MICA_API bool mica_attr_is_int(const mica_attr *attr, int64_t value);
// The low 64 bits of an integer or an enum's case, extended with its sign unless it is unsigned or an i1.
MICA_API int64_t mica_attr_int_value(const mica_attr *attr);

// Arrays and dictionaries

MICA_API const mica_attr *mica_attr_array(mica_context *context, const mica_attr *const *elements, size_t count);

// `names` are strings, in any order. A NULL value leaves its entry out; of two equal names the later counts.
MICA_API const mica_attr *mica_attr_dictionary(mica_context *context, const mica_attr *const *names,
                                               const mica_attr *const *values, size_t count);
// Entries are in order of name.
MICA_API size_t mica_dictionary_count(const mica_attr *dictionary);
MICA_API const mica_attr *mica_dictionary_name(const mica_attr *dictionary, size_t index);
MICA_API const mica_attr *mica_dictionary_value(const mica_attr *dictionary, size_t index);
// The value of the entry with this name, or NULL.
MICA_API const mica_attr *mica_dictionary_find(const mica_attr *dictionary, mica_str name);
// A dictionary with one entry set, or removed if `value` is NULL. A NULL dictionary counts as empty.
MICA_API const mica_attr *mica_dictionary_with(const mica_attr *dictionary, const mica_attr *name,
                                               const mica_attr *value);

// `@outer::@inner`. Its children are the names, as strings.
MICA_API const mica_attr *mica_attr_symbol_ref(const mica_attr *const *names, size_t count);

// An attribute that equals no other. Its child is `content`.
MICA_API const mica_attr *mica_attr_distinct(const mica_attr *content);

// `strided<[strides], offset: offset>`, where any number may be MICA_DYNAMIC.
MICA_API const mica_attr *mica_attr_strided(mica_context *context, int64_t offset, const int64_t *strides,
                                            size_t count);

// Attributes of dialects

// The attribute called `name`, such as "gpu.object", with parameters in the table's order; an absent one is NULL.
MICA_API const mica_attr *mica_attr_get(mica_context *context, const char *name, const mica_attr *const *parameters,
                                        size_t count);
// A case of the enum called `name`, such as "arith.overflow", or a union of its flags.
MICA_API const mica_attr *mica_attr_enum(mica_context *context, const char *name, uint64_t value);
// One case of it, by its spelling. NULL after a diagnostic if there is no such case.
MICA_API const mica_attr *mica_attr_enum_case(mica_context *context, const char *name, const char *spelling);
// The table's name for a dialect's attribute or enum, and "builtin.integer" and the like for the others.
MICA_API const char *mica_attr_name(const mica_attr *attr);
MICA_API bool mica_attr_is(const mica_attr *attr, const char *name);
// The parameter of this name, or NULL if it is absent. A name that the attribute's table lacks gets one warning.
MICA_API const mica_attr *mica_attr_parameter(const mica_attr *attr, const char *name);
// The name of the parameter that is child `index`, or NULL past the last.
MICA_API const char *mica_attr_parameter_name(const mica_attr *attr, size_t index);
// The same attribute or type but for one parameter, which a NULL `value` leaves out. NULL after a diagnostic.
MICA_API const mica_attr *mica_attr_with_parameter(const mica_attr *attr, const char *name, const mica_attr *value);

// `#dialect<text> : type`, kept as it was written. `type` may be NULL.
MICA_API const mica_attr *mica_attr_opaque(mica_context *context, mica_str dialect, mica_str text,
                                           const mica_type *type);

#endif
