// What the files of the `linalg` dialect share. Every structured op in it has the operand fields `inputs` and
// `outputs`.
#ifndef MICA_LINALG_OPS_H
#define MICA_LINALG_OPS_H

#include <mica/core.h>
#include <mica/linalg.h>
#include <mica/rewrite.h>
#include <mica/run.h>

#define RANKED_TENSOR "tensor & @ranked"
#define RANKED "(tensor | memref) & @ranked"
#define ANY_STRUCTURED "@mica.structured" // As the root of a pattern.

// The members of a table that all structured ops share.
#define STRUCTURED(interface)                                                                                          \
  .results = "results*: " RANKED_TENSOR, .regions = "body: block", .interfaces = MICA_INTERFACES(&(interface)),        \
  .verify_regions = mica_structured_verify, .infer_results = mica_linalg_infer_results

// The bodies of products and convolutions. In the second, `a0` and `b0` are the zero points of quantized inputs.
#define MULTIPLY_ADD "add(out, mul(cast(a), cast(b)))"
#define SHIFTED_MULTIPLY_ADD "add(out, mul(sub(cast(a), cast(a0)), sub(cast(b), cast(b0))))"

static inline bool is_tensor(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_TENSOR;
}

static inline bool is_buffer(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_MEMREF;
}

// What a body gets from an operand of this type.
static inline const mica_type *type_in_body(const mica_type *type) {
  return is_tensor(type) || is_buffer(type) ? mica_type_element(type) : type;
}

static inline size_t indexed_rank(const mica_type *type) {
  return (is_tensor(type) || is_buffer(type)) && mica_type_rank(type) != MICA_UNRANKED ? mica_type_rank(type) : 0;
}

// The function that a case of `linalg.elementwise_kind` names.
static inline mica_str linalg_kind_name(const mica_attr *kind) {
  return mica_str_from(
      mica_enum_case_name(mica_attr_context(kind), "linalg.elementwise_kind", (uint64_t)mica_attr_int_value(kind)));
}

// The dimension that a result of a projected permutation is.
static inline size_t chosen_by(const mica_attr *map, size_t result) {
  return (size_t)mica_affine_value(mica_attr_child(map, result));
}

// What the body gives for the operand `init`.
static inline mica_value *yielded_for(const mica_structure *nest, size_t init) {
  return mica_op_operand(mica_block_last_op(nest->body), init - nest->input_count);
}

// People write this op to say where elements are to live, so no pattern leaves it out unless it copies onto itself.
static inline bool is_placed_copy(const mica_op *op) {
  return mica_op_is(op, "linalg.copy");
}

// Whether a running operand has a shape. A poison tensor with a static one is as good as a tensor of poison elements.
static inline bool has_shape(const mica_op *op, const mica_datum *operands, size_t operand) {
  const mica_type *type = mica_value_type(mica_op_operand(op, operand));
  return operands[operand].kind == MICA_DATUM_ARRAY ||
         (!is_buffer(type) && mica_type_element_count(type) != MICA_DYNAMIC);
}

static inline const int64_t *running_shape(const mica_op *op, const mica_datum *operands, size_t operand) {
  return operands[operand].kind == MICA_DATUM_ARRAY ? mica_array_shape(operands[operand].as.array)
                                                    : mica_type_shape(mica_value_type(mica_op_operand(op, operand)));
}

extern const mica_dialect_def linalg_elementwise_part, linalg_contraction_part, linalg_window_part, linalg_pack_part,
    linalg_softmax_part, linalg_simplifying_part, linalg_rearranging_part, linalg_pack_simplifying_part,
    linalg_generalizing_part, linalg_transforming_part;

// linalg.c
mica_value *linalg_build_index(mica_builder *builder, size_t loop);

// signature.c: the maps that a row states. `op` may be NULL if it lists its loops and indexes each operand.
const mica_attr *linalg_signature_maps(mica_context *context, const mica_linalg_row *row, const mica_op *op);

// body.c. Each fills the block that the builder is in, and returns false after a diagnostic.
bool linalg_build_row_body(mica_builder *builder, const mica_linalg_row *row, const mica_attr *cast);
bool linalg_build_elementwise_body(mica_builder *builder, const mica_attr *kind);

// scalar.c. The last two return NULL after a diagnostic.
size_t linalg_function_arity(mica_str name); // Zero if there is no such function.
mica_value *linalg_build_function(mica_builder *builder, mica_str name, mica_value *const *arguments);
mica_value *linalg_build_cast(mica_builder *builder, mica_value *value, const mica_type *type, mica_sign sign);

// dimensions.c: the ops whose maps follow from a list of dimensions.
int64_t *linalg_read_list(const mica_attr *list); // In the scratch arena.
// Marks the dimensions in a list, in the scratch arena. NULL if one repeats or is not below `rank`.
bool *linalg_mark_dimensions(mica_context *context, const mica_attr *list, size_t rank);
const mica_attr *linalg_identity_maps(mica_context *context, size_t rank, size_t count);
extern const mica_structured_interface linalg_map_structure, linalg_reduce_structure, linalg_transpose_structure,
    linalg_broadcast_structure;
bool linalg_verify_map(const mica_op *op);
bool linalg_verify_reduce(const mica_op *op);
bool linalg_verify_transpose(const mica_op *op);
bool linalg_verify_broadcast(const mica_op *op);

// simplify.c
// A type with the sizes that a projected permutation chooses among `sizes`.
const mica_type *linalg_type_through(const mica_type *type, const mica_attr *map, const int64_t *sizes);
// Casts an operand, and gives that type to the result that is tied to it. False if it has the type already.
bool linalg_cast_operand(mica_builder *builder, mica_use *use, const mica_type *type);
// For an init that gives only a shape: passes over the op that wrote into it, if nothing else wants what that wrote.
bool linalg_skip_writer(mica_use *init);

// rearrange.c. A tensor whose element at `i` is `source[map(i)]`, or is the scalar `source` if `map` is NULL.
typedef struct rearrangement {
  mica_value *source;
  const mica_attr *map; // A projected permutation.
} rearrangement;

// Whether the result that is tied to the operand `init` is one.
bool linalg_find_rearrangement(const mica_op *op, const mica_structure *nest, size_t init, rearrangement *found);
// The scalar that every element of a tensor is, or NULL.
mica_value *linalg_filling_of(const mica_value *tensor);

// parse.c
bool linalg_parse_generic(mica_parser *parser);
bool linalg_parse_map(mica_parser *parser);
bool linalg_parse_reduce(mica_parser *parser);
bool linalg_parse_transpose(mica_parser *parser);
bool linalg_parse_broadcast(mica_parser *parser);
bool linalg_parse_matmul(mica_parser *parser);
bool linalg_parse_contract(mica_parser *parser);
bool linalg_parse_elementwise(mica_parser *parser);

// print.c
void linalg_print_generic(mica_printer *printer, const mica_op *op);
void linalg_print_map(mica_printer *printer, const mica_op *op);
void linalg_print_reduce(mica_printer *printer, const mica_op *op);
void linalg_print_transpose(mica_printer *printer, const mica_op *op);
void linalg_print_broadcast(mica_printer *printer, const mica_op *op);
void linalg_print_matmul(mica_printer *printer, const mica_op *op);
void linalg_print_contract(mica_printer *printer, const mica_op *op);
void linalg_print_elementwise(mica_printer *printer, const mica_op *op);
void linalg_name_generic_values(mica_printer *printer, const mica_op *op);
void linalg_name_map_values(mica_printer *printer, const mica_op *op);
void linalg_name_reduce_values(mica_printer *printer, const mica_op *op);

#endif
