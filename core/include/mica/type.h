// Types. They are attributes, so the conventions of mica/attribute.h hold: equal types are the same pointer.
//
// A type variable may stand wherever a type goes. To ask "is this an integer?", ask mica/lattice.h and not the kind.
#ifndef MICA_TYPE_H
#define MICA_TYPE_H

#include <mica/attribute.h>

typedef enum mica_type_kind {
  MICA_TYPE_NULL,
  MICA_TYPE_INTEGER,
  MICA_TYPE_INDEX,
  MICA_TYPE_FLOAT,
  MICA_TYPE_NONE,
  MICA_TYPE_COMPLEX,
  MICA_TYPE_TUPLE,
  MICA_TYPE_FUNCTION,
  MICA_TYPE_VECTOR,
  MICA_TYPE_TENSOR,
  MICA_TYPE_MEMREF,
  MICA_TYPE_VARIABLE,
  MICA_TYPE_DIALECT, // Defined by a dialect's table.
  MICA_TYPE_OPAQUE,  // Of a dialect that is not registered.
} mica_type_kind;

typedef enum mica_signedness { MICA_SIGNLESS, MICA_SIGNED, MICA_UNSIGNED } mica_signedness;

// A size, stride or offset that is known only at run time.
#define MICA_DYNAMIC INT64_MIN
// The rank of `tensor<*x...>` and `memref<*x...>`.
#define MICA_UNRANKED SIZE_MAX

MICA_API mica_type_kind mica_type_kind_of(const mica_type *type);
MICA_API mica_context *mica_type_context(const mica_type *type);
MICA_API const mica_attr *mica_type_as_attr(const mica_type *type);
// NULL if the attribute is no type.
MICA_API const mica_type *mica_attr_as_type(const mica_attr *attr);

// Scalars

// The signless integer `iWIDTH`.
MICA_API const mica_type *mica_type_int(mica_context *context, uint32_t width);
MICA_API const mica_type *mica_type_integer(mica_context *context, uint32_t width, mica_signedness signedness);
MICA_API const mica_type *mica_type_index(mica_context *context);
MICA_API const mica_type *mica_type_float(mica_context *context, mica_float_format format);
MICA_API const mica_type *mica_type_none(mica_context *context);
MICA_API const mica_type *mica_type_complex(const mica_type *element);

// The bits of an integer or float, and 64 for an index. Zero for any other type, so for a type variable too.
MICA_API uint32_t mica_type_width(const mica_type *type);
MICA_API mica_signedness mica_type_signedness(const mica_type *type);
MICA_API mica_float_format mica_type_float_format(const mica_type *type);
// Whether this is the signless integer of that width.
MICA_API bool mica_type_is_int(const mica_type *type, uint32_t width);

// Tuples and functions

// Its children as an attribute are its members.
MICA_API const mica_type *mica_type_tuple(mica_context *context, const mica_type *const *members, size_t count);
MICA_API const mica_type *mica_type_function(mica_context *context, const mica_type *const *inputs, size_t input_count,
                                             const mica_type *const *results, size_t result_count);
MICA_API size_t mica_type_input_count(const mica_type *function);
MICA_API const mica_type *const *mica_type_inputs(const mica_type *function);
MICA_API size_t mica_type_result_count(const mica_type *function);
MICA_API const mica_type *const *mica_type_results(const mica_type *function);

// Shaped types. `scalable`, `encoding`, `layout` and `memory_space` may be NULL.

MICA_API const mica_type *mica_type_vector(const mica_type *element, const int64_t *shape, size_t rank,
                                           const bool *scalable);
MICA_API const mica_type *mica_type_tensor(const mica_type *element, const int64_t *shape, size_t rank,
                                           const mica_attr *encoding);
MICA_API const mica_type *mica_type_memref(const mica_type *element, const int64_t *shape, size_t rank,
                                           const mica_attr *layout, const mica_attr *memory_space);

// Whether this is a vector, tensor or memref, or a dialect's type whose table names its shape and element.
MICA_API bool mica_type_is_shaped(const mica_type *type);
// The element of a shaped or complex type.
MICA_API const mica_type *mica_type_element(const mica_type *type);
// The element of a shaped type, and any other type itself.
MICA_API const mica_type *mica_type_scalar(const mica_type *type);
// A shaped type with another element. For any other type, the element itself.
MICA_API const mica_type *mica_type_with_scalar(const mica_type *type, const mica_type *element);
// A shaped type with other sizes. A memref's layout and a vector's scalable flags stay only if the rank does. NULL
// after a diagnostic.
MICA_API const mica_type *mica_type_with_shape(const mica_type *type, const int64_t *shape, size_t rank);
// MICA_UNRANKED for a shaped type that has none. The shape has that many sizes, any of which may be MICA_DYNAMIC.
MICA_API size_t mica_type_rank(const mica_type *type);
MICA_API const int64_t *mica_type_shape(const mica_type *type);
MICA_API bool mica_type_is_scalable(const mica_type *vector, size_t dimension);
// The product of a shaped type's sizes, or MICA_DYNAMIC if that is unknown or overflows.
MICA_API int64_t mica_type_element_count(const mica_type *type);
// Whether two types could have the same shape at run time. Two types that are not shaped do.
MICA_API bool mica_type_shapes_agree(const mica_type *a, const mica_type *b);
// The defaults, such as an identity layout and memory space zero, are NULL.
MICA_API const mica_attr *mica_type_encoding(const mica_type *tensor);
MICA_API const mica_attr *mica_type_layout(const mica_type *memref);
MICA_API const mica_attr *mica_type_memory_space(const mica_type *memref);
// Fills in the offset and a stride for each dimension of a ranked memref. False if its layout is not strided.
MICA_API bool mica_type_get_strides(const mica_type *memref, int64_t *strides, int64_t *offset);

// Type variables

// `!builtin.var<"name", bound>`, which stands for any type under the lattice node `bound`. The empty name makes an
// unknown, `!builtin.unknown<bound>`, which stands for a type to be inferred, a different one wherever it occurs.
MICA_API const mica_type *mica_type_variable(mica_context *context, mica_str name, const char *bound);
MICA_API mica_str mica_type_variable_name(const mica_type *variable);
MICA_API const char *mica_type_variable_bound(const mica_type *variable);

// Types of dialects

// The type called `name`, such as "llvm.ptr", with parameters in the table's order; an absent one is NULL.
MICA_API const mica_type *mica_type_get(mica_context *context, const char *name, const mica_attr *const *parameters,
                                        size_t count);
// The table's name for a dialect's type, and "builtin.integer" and the like for the others.
MICA_API const char *mica_type_name(const mica_type *type);
MICA_API bool mica_type_is(const mica_type *type, const char *name);
// The parameter of this name, or NULL if it is absent. A name that the type's table lacks gets one warning.
MICA_API const mica_attr *mica_type_parameter(const mica_type *type, const char *name);

// A recursive type is uniqued by its parameters alone, and gets its body afterwards. Setting a second, different body
// is an error. The body is no child, so generic walks end.
MICA_API bool mica_type_set_body(const mica_type *type, const mica_attr *body);
MICA_API const mica_attr *mica_type_body(const mica_type *type);

// `!dialect<text>`, kept as it was written.
MICA_API const mica_type *mica_type_opaque(mica_context *context, mica_str dialect, mica_str text);

#endif
