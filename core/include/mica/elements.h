// Attributes that hold many elements. mica/attribute.h gives the conventions.
//
// Raw data has each element in whole little-endian bytes, so an i1 takes one byte and an index eight. A complex number
// is its real part and then its imaginary part.
#ifndef MICA_ELEMENTS_H
#define MICA_ELEMENTS_H

#include <mica/attribute.h>

// `dense<...>` of a shaped type with a static shape, from the raw data of all elements or of one to repeat. The data
// goes to the constant pool, and only one element is kept if all are equal.
MICA_API const mica_attr *mica_attr_dense(const mica_type *type, mica_str data);
// The same for elements that are not numbers. `strings` has all elements, or one to repeat.
MICA_API const mica_attr *mica_attr_dense_strings(const mica_type *type, const mica_attr *const *strings, size_t count);
// `array<element: ...>`, from raw data.
MICA_API const mica_attr *mica_attr_dense_array(const mica_type *element, mica_str data);
// `array<iN: ...>`, with each value wrapped to the width.
MICA_API const mica_attr *mica_attr_int_array(const mica_type *element, const int64_t *values, size_t count);
// `sparse<indices, values>`, both of which are dense. Its children are the three arguments.
MICA_API const mica_attr *mica_attr_sparse(const mica_type *type, const mica_attr *indices, const mica_attr *values);

// These read dense elements and dense arrays.

MICA_API const mica_type *mica_elements_type(const mica_attr *elements);
MICA_API uint64_t mica_elements_count(const mica_attr *elements);
MICA_API bool mica_elements_is_splat(const mica_attr *elements);
// The raw data, which for a splat is one element.
MICA_API mica_str mica_elements_data(const mica_attr *elements);
// Copies out one integer or float. Returns false if there is no such element.
MICA_API bool mica_elements_get_number(const mica_attr *elements, uint64_t index, mica_number *number);
// The same as an attribute, or NULL.
MICA_API const mica_attr *mica_elements_attr(const mica_attr *elements, uint64_t index);
// One integer, as `mica_attr_int_value` reads it.
MICA_API int64_t mica_elements_int(const mica_attr *elements, uint64_t index);

// Resources are named blobs that text carries in a section of its own.

// `dense_resource<name>`. The blob may be set before or after, or never.
MICA_API const mica_attr *mica_attr_dense_resource(const mica_type *type, mica_str name);
MICA_API mica_str mica_resource_name(const mica_attr *dense_resource);
// Sets a blob, whose bytes go to the constant pool. Returns false after a diagnostic.
MICA_API bool mica_resource_set(mica_context *context, mica_str name, mica_str data, uint32_t alignment);
// The blob's bytes, with NULL `data` if it is not set. `alignment` may be NULL.
MICA_API mica_str mica_resource_get(mica_context *context, mica_str name, uint32_t *alignment);

#endif
