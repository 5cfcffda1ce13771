// The ops that give another view of a buffer's memory: their tables and rules.
#include "ops.h"

static const mica_slice_interface slices_source = {MICA_IMPLEMENT_SLICE, .whole = "source", .part = "result"};
static const mica_regrouping_interface regroups = {MICA_IMPLEMENT_REGROUPING, .collapse = "memref.collapse_shape",
                                                   .expand = "memref.expand_shape"};
static const mica_view_interface views_source = {MICA_IMPLEMENT_VIEW, .source = "source"};
static const mica_shape_interface like_source = {MICA_IMPLEMENT_SHAPE, .like = "source"};

// memref.reinterpret_cast

static bool verify_list(const mica_op *op, const char *field, const int64_t *stated, size_t wanted, bool is_signed) {
  size_t count;
  const mica_index *list = mica_op_indices(op, field, &count);
  if (count != wanted)
    return MICA_OP_ERROR(op, "has {} {}, but {} needs {}", count, field, mica_op_field_type(op, "result"), wanted);
  for (size_t i = 0; i < count; i++) {
    if (!is_signed && !list[i].value && list[i].constant < 0)
      return MICA_OP_ERROR(op, "has the negative number {} among its {}", list[i].constant, field);
    if (stated[i] != MICA_DYNAMIC && stated[i] != list[i].constant)
      return MICA_OP_ERROR(op, "needs the constant {} as entry {} of its {}, to give {}", stated[i], i, field,
                           mica_op_field_type(op, "result"));
  }
  return true;
}

static bool verify_reinterpret_cast(const mica_op *op) {
  const mica_type *type = mica_op_field_type(op, "result");
  const int64_t *strides = memref_strides(type);
  const size_t rank = mica_type_rank(type);
  return !strides || (verify_list(op, "offsets", &strides[rank], 1, false) &&
                      verify_list(op, "sizes", mica_type_shape(type), rank, false) &&
                      verify_list(op, "strides", strides, rank, true) && memref_verify_memory(op, false));
}

static bool find_stated_size(const mica_value *result, size_t dimension, mica_size *size) {
  size->index = mica_op_indices(mica_value_op(result), "sizes", NULL)[dimension];
  return true;
}

static const mica_shape_interface states_sizes = {MICA_IMPLEMENT_SHAPE, .find_size = find_stated_size};

// memref.transpose

static size_t source_dimension(const mica_op *transpose, size_t dimension) {
  return (size_t)mica_affine_value(mica_attr_child(mica_op_attr(transpose, "permutation"), dimension));
}

static bool verify_transpose(const mica_op *op) {
  const mica_attr *permutation = mica_op_attr(op, "permutation");
  const mica_type *source = mica_op_field_type(op, "source"), *result = mica_op_field_type(op, "result");
  const int64_t *from = memref_strides(source), *to = memref_strides(result);
  const size_t rank = mica_attr_child_count(permutation);
  if (!mica_affine_is_permutation(permutation))
    return MICA_OP_ERROR(op, "needs a permutation, not {}", permutation);
  if (!from || !to)
    return true;
  if (rank != mica_type_rank(source))
    return MICA_OP_ERROR(op, "permutes {} dimensions, but takes {}", rank, source);
  bool agrees = mica_type_rank(result) == rank && from[rank] == to[rank];
  for (size_t i = 0; agrees && i < rank; i++)
    agrees = mica_type_shape(result)[i] == mica_type_shape(source)[source_dimension(op, i)] &&
             to[i] == from[source_dimension(op, i)];
  return agrees ? memref_verify_memory(op, false)
                : MICA_OP_ERROR(op, "cannot give {}, which lacks the offset and the permuted sizes and strides of {}",
                                result, source);
}

static bool find_permuted_size(const mica_value *result, size_t dimension, mica_size *size) {
  size->source = mica_op_field(mica_value_op(result), "source");
  size->dimension = source_dimension(mica_value_op(result), dimension);
  return true;
}

static const mica_shape_interface permutes_sizes = {MICA_IMPLEMENT_SHAPE, .find_size = find_permuted_size};

// The rest

static bool verify_view(const mica_op *op) {
  return memref_verify_no_layout(op, "source") && memref_verify_no_layout(op, "result") &&
         memref_verify_memory(op, true) && memref_verify_sizes(op);
}

static bool verify_reshape(const mica_op *op) {
  const mica_type *shape = mica_op_field_type(op, "shape"), *result = mica_op_field_type(op, "result");
  if (!memref_verify_no_layout(op, "source") || !memref_verify_no_layout(op, "result"))
    return false;
  return !has_rank(result) || !is_known(shape) || *mica_type_shape(shape) == (int64_t)mica_type_rank(result) ||
         MICA_OP_ERROR(op, "gives {}, so it needs a shape of exactly {} sizes", result, mica_type_rank(result));
}

static bool verify_memory_space_cast(const mica_op *op) {
  const mica_type *source = mica_op_field_type(op, "source"), *result = mica_op_field_type(op, "result");
  return !is_known(source) || !is_known(result) ||
         result == mica_type_memref(mica_type_element(source), mica_type_shape(source), mica_type_rank(source),
                                    mica_type_layout(source), mica_type_memory_space(result)) ||
         MICA_OP_ERROR(op, "cannot cast {} to {}: only their memory spaces may differ", source, result);
}

static bool verify_assume_alignment(const mica_op *op) {
  const int64_t bytes = mica_attr_int_value(mica_op_attr(op, "alignment"));
  return (bytes > 0 && !(bytes & (bytes - 1))) || MICA_OP_ERROR(op, "needs a power of two, not {}", bytes);
}

static bool infer_same_types(mica_relation *relation) {
  for (size_t i = 0; i < mica_relation_count(relation, "sources"); i++)
    mica_relation_add_result(relation, "buffers", mica_relation_type(relation, "sources", i));
  return true;
}

static bool verify_distinct_objects(const mica_op *op) {
  bool agrees = mica_op_operand_count(op) && mica_op_operand_count(op) == mica_op_result_count(op);
  for (size_t i = 0; agrees && i < mica_op_operand_count(op); i++)
    agrees = mica_value_type(mica_op_operand(op, i)) == mica_value_type(mica_op_result(op, i));
  return agrees || MICA_OP_ERROR(op, "needs at least one buffer, and a result of the same type for each");
}

#define SOURCE_TO_RESULT "attr-dict `:` type($source) `to` type($result)"
#define SOURCE_INTO_RESULT "attr-dict `:` type($source) `into` type($result)"

static const mica_op_def ops[] = {
    {
        MICA_OP("memref.subview", "A view of a slice of a buffer, which may drop dimensions of size 1."),
        .operands = "source: memref & @ranked, offsets[]: index, sizes[]: index, strides[]: index",
        .results = "result: memref & @ranked",
        .traits = "pure, result_names(subview)",
        .format = "$source `[` $offsets `]` ` ` `[` $sizes `]` ` ` `[` $strides `]` " SOURCE_TO_RESULT,
        .interfaces = MICA_INTERFACES(&slices_source, &memref_subview_view, &memref_view_evaluation),
        .verify = mica_slice_verify,
        .fold = memref_fold_subview,
    },

    {
        MICA_OP("memref.reinterpret_cast", "A view of a buffer's memory with any offset, sizes and strides."),
        .description = "The offset counts from the start of the memory, whatever that of the source is.",
        .operands = "source: memref, offsets[]: index, sizes[]: index, strides[]: index",
        .results = "result: memref & @strided",
        .traits = "pure, result_names(reinterpret_cast)",
        .format = "$source `to` `offset` `` `:` ` ` `[` $offsets `]` `,` `sizes` `` `:` ` ` `[` $sizes `]` `,` "
                  "`strides` `` `:` ` ` `[` $strides `]` " SOURCE_TO_RESULT,
        .interfaces = MICA_INTERFACES(&states_sizes, &memref_reinterpreted_view, &memref_view_evaluation),
        .verify = verify_reinterpret_cast,
        .fold = memref_fold_reinterpret_cast,
    },

    {
        MICA_OP("memref.view", "A view of a buffer of bytes, from some byte on, with any element and shape."),
        .operands = "source: memref<i8> & rank(1), byte_shift: index, sizes*: index",
        .results = "result: memref & @ranked",
        .traits = "pure, result_names(view)",
        .format = "$source `[` $byte_shift `]` `` `[` $sizes `]` " SOURCE_TO_RESULT,
        .interfaces = MICA_INTERFACES(&memref_has_dynamic_sizes, &memref_byte_view, &memref_view_evaluation),
        .verify = verify_view,
        .fold = memref_fold_view,
    },

    {
        MICA_OP("memref.transpose", "A view of a buffer with its dimensions in another order."),
        .operands = "source: memref & @strided",
        .results = "result: memref & @strided",
        .attributes = "permutation: affine_map",
        .traits = "pure, result_names(transpose)",
        .format = "$source custom<Permutation>($permutation) " SOURCE_TO_RESULT,
        .interfaces = MICA_INTERFACES(&permutes_sizes, &memref_transposed_view, &memref_view_evaluation),
        .verify = verify_transpose,
        .fold = memref_fold_transpose,
    },

    {
        MICA_OP("memref.collapse_shape", "A view of a buffer in which each group of dimensions is one."),
        .description = "The elements of a group must all be the same distance apart.",
        .operands = "source: memref & @strided",
        .results = "result: memref & @strided",
        .attributes = "reassociation: array<array<i64>>",
        .traits = "pure, result_names(collapse_shape)",
        .format = "$source $reassociation " SOURCE_INTO_RESULT,
        .interfaces = MICA_INTERFACES(&regroups, &memref_collapsed_view, &memref_view_evaluation),
        .verify = mica_regrouping_verify,
        .fold = mica_regrouping_fold,
    },

    {
        MICA_OP("memref.expand_shape", "A view of a buffer in which each dimension is a group of several."),
        .operands = "source: memref & @strided, output_shape[]: index",
        .results = "result: memref & @strided",
        .attributes = "reassociation: array<array<i64>>",
        .traits = "pure, result_names(expand_shape)",
        .format = "$source $reassociation `output_shape` ` ` `[` $output_shape `]` " SOURCE_INTO_RESULT,
        .interfaces = MICA_INTERFACES(&regroups, &memref_expanded_view, &memref_view_evaluation),
        .verify = mica_regrouping_verify,
        .fold = mica_regrouping_fold,
    },

    {
        MICA_OP("memref.reshape", "A view of a buffer with the sizes that another buffer holds."),
        .operands = "source: memref, shape: memref<integer.signless | index> & rank(1)",
        .results = "result: memref",
        .relations = "same_element(source, result)",
        .traits = "reads(shape), result_names(reshape)",
        .format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
        .interfaces = MICA_INTERFACES(&views_source, &memref_keeps_no_address, &memref_reshape_evaluation),
        .verify = verify_reshape,
    },

    {
        MICA_OP("memref.memory_space_cast", "The same buffer, as seen from another memory space."),
        .operands = "source: memref",
        .results = "result: memref",
        .traits = "pure, cast, result_names(memspacecast)",
        .format = "$source " SOURCE_TO_RESULT,
        .interfaces = MICA_INTERFACES(&like_source, &memref_same_view, &memref_identity_evaluation),
        .verify = verify_memory_space_cast,
        .fold = memref_fold_memory_space_cast,
    },

    {
        MICA_OP("memref.assume_alignment",
                "The same buffer, with a promise that its address is a multiple of a number."),
        .operands = "source: M",
        .results = "result: M",
        .attributes = "alignment: i32",
        .where = "M: memref & @ranked",
        .traits = "pure, result_names(assume_align)",
        .format = "$source `,` $alignment attr-dict `:` type($source)",
        .interfaces = MICA_INTERFACES(&like_source, &memref_same_view, &memref_identity_evaluation),
        .verify = verify_assume_alignment,
        .fold = memref_fold_assume_alignment,
    },

    {
        MICA_OP("memref.distinct_objects", "The same buffers, with a promise that no two of them overlap."),
        .operands = "sources*: memref & @ranked",
        .results = "buffers*: memref & @ranked",
        .traits = "pure",
        .format = "$sources attr-dict `:` type($sources)",
        .interfaces = MICA_INTERFACES(&memref_identity_evaluation),
        .verify = verify_distinct_objects,
        .infer_results = infer_same_types,
    },
    {0},
};

static const mica_directive_def directives[] = {
    {MICA_DIRECTIVE("Permutation"), .parse = memref_parse_permutation, .print = memref_print_permutation},
    {0},
};

static bool is_strided(const mica_attr *attr, void *user_data) {
  (void)user_data;
  return memref_strides(mica_attr_as_type(attr)) != NULL;
}

static const mica_predicate_def predicates[] = {
    {MICA_PREDICATE("strided", "a memref with a rank and strides"), .holds = is_strided},
    {0},
};

const mica_dialect_def memref_view_part = {
    MICA_DIALECT_PART, .ops = ops, .predicates = predicates, .directives = directives, .patterns = memref_view_patterns,
    .gives_way = true};
