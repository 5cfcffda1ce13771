// The type lattice: a tree of nodes that classify types. Op constraints and the bounds of type variables name its
// nodes.
//
//     any
//       number
//         fixed                  integers and index
//           integer
//             integer.signless   with the leaves i1, i8, i16, i32, i64, i128
//             integer.signed     si8 ...
//             integer.unsigned   ui8 ...
//           index
//         float                  f16, bf16, f32, f64 and every other format
//       complex, tuple, function, none
//       shaped
//         vector, memref
//         tensor                 tensor.f32, tensor.i64 ...
#ifndef MICA_LATTICE_H
#define MICA_LATTICE_H

#include <mica/base.h>
#include <mica/diagnostic.h>

#define MICA_NODE(id_, parent_) .size = sizeof(mica_node_def), .id = (id_), .parent = (parent_)

// A node is its table, and its identity is the table's address.
typedef struct mica_node_def {
  size_t size;
  const char *id;         // Dotted: "tensor.f32".
  const char *parent;     // An id. Nodes may come in any order.
  bool concrete;          // A leaf. Otherwise it is an abstract bound, and has no C name or hash.
  const char *c_name;     // The C type that bindings use for it.
  uint64_t hash;          // Stands for a leaf on the wire. It is not zero, and never changes.
  const char *denotation; // ONNX's, if it has one.
} mica_node_def;

// NULL if there is no such node.
MICA_API const mica_node_def *mica_node_find(mica_context *context, const char *id);
MICA_API const mica_node_def *mica_node_find_hash(mica_context *context, uint64_t hash);
MICA_API bool mica_node_is_concrete(const mica_node_def *node);
MICA_API bool mica_node_is_abstract(const mica_node_def *node);
// Whether `node` is `bound` or is under it. Takes constant time.
MICA_API bool mica_node_is_subtype(mica_context *context, const mica_node_def *node, const mica_node_def *bound);
// The nearest node that both are subtypes of.
MICA_API const mica_node_def *mica_node_common_bound(mica_context *context, const mica_node_def *a,
                                                     const mica_node_def *b);
// The one type that a node admits, such as `i1`, or NULL if it admits several.
MICA_API const mica_type *mica_node_type(mica_context *context, const mica_node_def *node);

// A type's leaf, or the nearest bound if it has none. For a type variable, its bound.
MICA_API const mica_node_def *mica_type_node(const mica_type *type);
// Whether a type's node is under the node with this id. False for a NULL type.
MICA_API bool mica_type_is_a(const mica_type *type, const char *id);

// Relations tie together the types of an op's operands and results. They verify ops, give builders and parsers result
// types, and let the solver narrow unknown types in both directions. These calls are for an op's `relate` hook, which
// returns false if the relation cannot hold. The op may not exist yet.

typedef struct mica_relation mica_relation;

MICA_API mica_context *mica_relation_context(const mica_relation *relation);
MICA_API void *mica_relation_user_data(const mica_relation *relation);
MICA_API const mica_attr *mica_relation_attr(const mica_relation *relation, const char *name);
// How many values an operand or result field has.
MICA_API size_t mica_relation_count(const mica_relation *relation, const char *field);
// What is known of the type of one value of a field. It may be an unknown or hold some.
MICA_API const mica_type *mica_relation_type(const mica_relation *relation, const char *field, size_t index);
// Narrows that by `type`. Returns false if the two clash.
MICA_API bool mica_relation_narrow(mica_relation *relation, const char *field, size_t index, const mica_type *type);
// Only for an `infer_results` hook: adds a result to a field. Returns false if `type` is NULL or the field is wrong.
MICA_API bool mica_relation_add_result(mica_relation *relation, const char *field, const mica_type *type);
// Says why the relation cannot hold, in a message as in mica/diagnostic.h that follows the op's name. Returns false.
MICA_API bool mica_relation_refuse(mica_relation *relation, const char *format, const mica_part *arguments,
                                   size_t count);
#define MICA_RELATION_ERROR(relation, ...) mica_relation_refuse(relation, MICA_MESSAGE(__VA_ARGS__))

// The most general type that is both, or NULL if they clash. Unknowns, dynamic sizes and missing ranks give way.
MICA_API const mica_type *mica_type_meet(const mica_type *a, const mica_type *b);

// Narrows the types of all values inside `root` to a fixed point. Returns false, with the IR as it was, after reporting
// a relation that fails or a type that stays unknown.
MICA_API bool mica_op_infer_types(mica_op *root);

#endif
