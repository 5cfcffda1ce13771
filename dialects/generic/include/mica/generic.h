// The `generic` dialect: functions and structs with type parameters, for the ops and types of any dialect.
//
//     !T = !builtin.var<"T", float>
//     generic.func @square<!T>(%x: !T) -> !T {
//       %0 = arith.mulf %x, %x : !T
//       generic.return %0 : !T
//     }
//     %y = generic.call @square(%x) : (f32) -> f32
//
// docs/generics.md tells the rest.
#ifndef MICA_GENERIC_H
#define MICA_GENERIC_H

#include <mica/dialect.h>
#include <mica/interfaces.h>

// The dialect's table, for `mica_dialect_register`.
MICA_API const mica_dialect_def *mica_generic_dialect(void);

// Inside `root`, makes a private `func.func` of each generic function for each list of type arguments that it is called
// with, verifies it, and erases the generic functions. Returns false after a diagnostic, with the IR as it was.
MICA_API bool mica_generic_instantiate(mica_op *root);

// A type with its variables, in the order in which they first occur, replaced by `arguments`. NULL after a diagnostic
// at `loc` if the count differs, an argument is outside its bound, or the result is no valid type.
MICA_API const mica_type *mica_generic_apply(const mica_type *type, const mica_type *const *arguments, size_t count,
                                             mica_loc loc);

// Structs. One is its name, its type arguments and its fields, all of which are in the type.

// `name` and `field_names` are strings. A variable in a field must occur in `arguments`. NULL after a diagnostic.
MICA_API const mica_type *mica_struct_type(const mica_attr *name, const mica_type *const *arguments,
                                           size_t argument_count, const mica_attr *const *field_names,
                                           const mica_type *const *field_types, size_t field_count);
// These give zero, an empty string or NULL for any other type and past the last field.
MICA_API mica_str mica_struct_name(const mica_type *type);
MICA_API size_t mica_struct_field_count(const mica_type *type);
MICA_API mica_str mica_struct_field_name(const mica_type *type, size_t index);
MICA_API const mica_type *mica_struct_field_type(const mica_type *type, size_t index);

// Primitive types are plain data, with nothing that refers to anything else.

#define MICA_IMPLEMENT_PRIMITIVE MICA_IMPLEMENT(mica_primitive_interface, "primitive")

typedef struct mica_primitive_interface {
  MICA_INTERFACE_HEADER;
  // Optional. With none, a type is primitive if all the types among its parameters are.
  bool (*is_primitive)(const mica_type *type);
  void *user_data;
} mica_primitive_interface;

// Integers, indices and floats are primitive, and so is a vector, complex number or tuple of what is. A dialect's type
// is if it has the interface and that says so. Nothing else is, not even a type variable. Tables ask with `@primitive`.
MICA_API bool mica_type_is_primitive(const mica_type *type);

#endif
