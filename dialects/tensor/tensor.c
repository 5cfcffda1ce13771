// The ops of the `tensor` dialect. An op that picks elements by index has undefined behaviour out of bounds, so it is
// speculated only where the bounds are known to hold. One that is given sizes that do not fit gives poison.
#include <mica/tensor.h>

#include "ops.h"

#include <mica/subset.h>

static const mica_shape_interface has_sizes = {MICA_IMPLEMENT_SHAPE, .dynamic_sizes = "sizes"};
static const mica_shape_interface like_source = {MICA_IMPLEMENT_SHAPE, .like = "source"};
static const mica_slice_interface takes_slice = {MICA_IMPLEMENT_SLICE, .whole = "source", .part = "result"};
static const mica_slice_interface puts_slice = {MICA_IMPLEMENT_SLICE, .whole = "dest", .part = "source"};
static const mica_subscripts_interface subscripts = {MICA_IMPLEMENT_SUBSCRIPTS, .memref = "tensor",
                                                     .indices = "indices"};
static const mica_subset_interface takes_element = {MICA_IMPLEMENT_SUBSET, .whole = "tensor", .part = "result"};
static const mica_subset_interface puts_element = {MICA_IMPLEMENT_SUBSET, .whole = "tensor", .part = "scalar"};
static const mica_destination_interface writes_tensor = {MICA_IMPLEMENT_DESTINATION, .inits = "tensor"};
static const mica_destination_interface writes_dest = {MICA_IMPLEMENT_DESTINATION, .inits = "dest",
                                                       .keeps_casts = true};
static const mica_combining_interface combines_into_dest = {MICA_IMPLEMENT_COMBINING, .destination = "dest",
                                                            .sequential = "tensor.insert_slice"};
static const mica_regrouping_interface regroups = {MICA_IMPLEMENT_REGROUPING, .collapse = "tensor.collapse_shape",
                                                   .expand = "tensor.expand_shape"};

#define RANKED "tensor & @ranked"
#define COORDINATES "tensor<integer.signless | index> & @ranked"
#define SLICE "offsets[]: index, sizes[]: index, strides[]: index"
#define SLICE_FORMAT "`[` $offsets `]` ` ` `[` $sizes `]` ` ` `[` $strides `]` attr-dict `:` type($source)"
#define CAST_FORMAT "$source attr-dict `:` type($source) `to` type($result)"

static const mica_op_def ops[] = {
    {
        MICA_OP("tensor.empty", "A tensor with these dynamic sizes, whose elements are poison."),
        .operands = "sizes*: index",
        .results = "result: " RANKED,
        .traits = "pure",
        .format = "`(` $sizes `)` attr-dict `:` type($result)",
        .verify = tensor_verify_sizes,
        .interfaces = MICA_INTERFACES(&has_sizes, &tensor_empty_evaluation),
    },

    {
        MICA_OP("tensor.splat", "A tensor with these dynamic sizes, whose elements are all one value."),
        .operands = "input: element(T), sizes*: index",
        .results = "result: T",
        .where = "T: " RANKED,
        .traits = "pure, result_names(splat)",
        .format = "$input (`[` $sizes^ `]`)? attr-dict `:` type($result)",
        .verify = tensor_verify_sizes,
        .interfaces = MICA_INTERFACES(&has_sizes, &tensor_splat_evaluation),
        .fold = tensor_fold_splat,
    },

    {
        MICA_OP("tensor.from_elements", "A tensor of these elements, in row-major order."),
        .operands = "elements*: element(T)",
        .results = "result: T",
        .where = "T: tensor & @static",
        .traits = "pure, result_names(from_elements)",
        .format = "$elements attr-dict `:` type($result)",
        .verify = tensor_verify_from_elements,
        .interfaces = MICA_INTERFACES(&tensor_from_elements_evaluation),
        .fold = tensor_fold_from_elements,
    },

    {
        MICA_OP("tensor.generate",
                "A tensor with these dynamic sizes, whose body gives each element from its indices."),
        .operands = "sizes*: index",
        .results = "result: " RANKED,
        .regions = "body: block",
        .traits = "recursive_effects, result_names(generated)",
        .format = "$sizes $body attr-dict `:` type($result)",
        .verify = tensor_verify_sizes,
        .verify_regions = tensor_verify_body,
        .interfaces = MICA_INTERFACES(&has_sizes, &tensor_generate_evaluation),
    },

    {
        MICA_OP("tensor.yield", "Gives the element that a body has computed."),
        .operands = "value: any",
        .traits = "pure, terminator, return, parent(tensor.generate, tensor.pad)",
        .format = "$value attr-dict `:` type($value)",
    },

    {
        MICA_OP("tensor.rank", "How many dimensions a tensor has."),
        .operands = "source: tensor",
        .results = "result: index",
        .traits = "pure, result_names(rank)",
        .format = "$source attr-dict `:` type($source)",
        .interfaces = MICA_INTERFACES(&tensor_rank_evaluation),
        .fold = tensor_fold_rank,
    },

    {
        MICA_OP("tensor.dim", "The size of one dimension of a tensor."),
        .operands = "source: tensor, index: index",
        .results = "result: index",
        .traits = "no_effects, result_names(dim)",
        .format = "attr-dict $source `,` $index `:` type($source)",
        .verify = tensor_verify_dim,
        .interfaces = MICA_INTERFACES(&tensor_dim_speculation, &tensor_dim_range, &tensor_dim_evaluation),
        .fold = tensor_fold_dim,
    },

    {
        MICA_OP("tensor.extract", "One element of a tensor."),
        .operands = "tensor: T, indices*: index",
        .results = "result: element(T)",
        .where = "T: " RANKED,
        .traits = "no_effects, result_names(extracted)",
        .format = "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
        .verify = tensor_verify_indices,
        .interfaces =
            MICA_INTERFACES(&takes_element, &subscripts, &tensor_element_speculation, &tensor_extract_evaluation),
        .fold = tensor_fold_extract,
    },

    {
        MICA_OP("tensor.insert", "A tensor with one element replaced."),
        .operands = "scalar: element(T), tensor: T, indices*: index",
        .results = "result: T",
        .where = "T: " RANKED,
        .traits = "no_effects, result_names(inserted)",
        .format = "$scalar `into` $tensor `[` $indices `]` attr-dict `:` type($tensor)",
        .verify = tensor_verify_indices,
        .interfaces = MICA_INTERFACES(&puts_element, &subscripts, &writes_tensor, &tensor_element_speculation,
                                      &tensor_insert_evaluation),
        .fold = tensor_fold_insert,
    },

    {
        MICA_OP("tensor.cast", "The same tensor, with a type that says more or less about its shape."),
        .operands = "source: tensor",
        .results = "result: tensor",
        .relations = "same_element(source, result)",
        .traits = "pure, cast, result_names(cast)",
        .format = CAST_FORMAT,
        .verify = tensor_verify_cast,
        .interfaces = MICA_INTERFACES(&like_source, &tensor_cast_evaluation),
        .fold = tensor_fold_cast,
    },

    {
        MICA_OP("tensor.bitcast", "Reads the bits of each element as another type of the same width."),
        .operands = "source: tensor<integer | float>",
        .results = "result: tensor<integer | float>",
        .traits = "pure, cast",
        .format = CAST_FORMAT,
        .verify = tensor_verify_bitcast,
        .interfaces = MICA_INTERFACES(&like_source, &tensor_bitcast_evaluation),
        .fold = tensor_fold_bitcast,
    },

    {
        MICA_OP("tensor.reshape", "The same elements in the same order, with the sizes that a tensor lists."),
        .operands = "source: tensor, shape: " COORDINATES,
        .results = "result: tensor",
        .relations = "same_element(source, result)",
        .traits = "pure, result_names(reshape)",
        .format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
        .verify = tensor_verify_reshape,
        .interfaces = MICA_INTERFACES(&tensor_reshape_evaluation),
        .fold = tensor_fold_reshape,
    },

    {
        MICA_OP("tensor.collapse_shape", "Merges each group of adjacent dimensions into one."),
        .operands = "source: tensor",
        .results = "result: tensor",
        .attributes = "reassociation: array<array<i64>>",
        .traits = "pure, result_names(collapsed)",
        .format = "$source $reassociation attr-dict `:` type($source) `into` type($result)",
        .verify = mica_regrouping_verify,
        .interfaces = MICA_INTERFACES(&regroups, &tensor_collapse_shape_evaluation),
        .fold = tensor_fold_regrouping,
    },

    {
        MICA_OP("tensor.expand_shape", "Splits each dimension into a group of adjacent ones."),
        .operands = "source: tensor, output_shape[]: index",
        .results = "result: tensor",
        .attributes = "reassociation: array<array<i64>>",
        .traits = "pure, result_names(expanded)",
        .format = "$source $reassociation `output_shape` ` ` `[` $output_shape `]` attr-dict `:` type($source) `into` "
                  "type($result)",
        .verify = mica_regrouping_verify,
        .interfaces = MICA_INTERFACES(&regroups, &tensor_expand_shape_evaluation),
        .fold = tensor_fold_regrouping,
    },

    {
        MICA_OP("tensor.extract_slice", "A slice of a tensor, which may drop dimensions of size 1."),
        .operands = "source: " RANKED ", " SLICE,
        .results = "result: " RANKED,
        .traits = "no_effects, result_names(extracted_slice)",
        .format = "$source " SLICE_FORMAT " `to` type($result)",
        .verify = mica_slice_verify,
        .interfaces = MICA_INTERFACES(&takes_slice, &tensor_slice_speculation, &tensor_extract_slice_evaluation),
        .fold = tensor_fold_extract_slice,
    },

    {
        MICA_OP("tensor.insert_slice", "A tensor with one slice replaced."),
        .description = "It is undefined to insert several elements with a stride of 0.",
        .operands = "source: " RANKED ", dest: T, " SLICE,
        .results = "result: T",
        .where = "T: " RANKED,
        .traits = "no_effects, result_names(inserted_slice)",
        .format = "$source `into` $dest " SLICE_FORMAT " `into` type($dest)",
        .verify = mica_slice_verify,
        .interfaces =
            MICA_INTERFACES(&puts_slice, &writes_dest, &tensor_slice_speculation, &tensor_insert_slice_evaluation),
        .fold = tensor_fold_insert_slice,
    },

    {
        MICA_OP("tensor.parallel_insert_slice", "Replaces one slice of a tensor that a parallel loop builds."),
        .operands = "source: " RANKED ", dest: " RANKED ", " SLICE,
        .format = "$source `into` $dest " SLICE_FORMAT " `into` type($dest)",
        .verify = tensor_verify_parallel_insert,
        .interfaces = MICA_INTERFACES(&puts_slice, &combines_into_dest, &tensor_parallel_insert_slice_evaluation),
    },

    {
        MICA_OP("tensor.pad", "A tensor with elements added at both ends of each dimension, which its body gives."),
        .description = "The body takes indices into the result. With `nofold`, the op stays even if it adds nothing.",
        .operands = "source: " RANKED ", low[]: index, high[]: index",
        .results = "result: " RANKED,
        .attributes = "nofold?: unit",
        .relations = "same_element(source, result)",
        .regions = "body: block",
        .traits = "recursive_effects, result_names(padded)",
        .format = "$source (`nofold` $nofold^)? `low` `[` $low `]` `high` `[` $high `]` $body attr-dict `:` "
                  "type($source) `to` type($result)",
        .verify = tensor_verify_pad,
        .verify_regions = tensor_verify_body,
        .interfaces = MICA_INTERFACES(&tensor_pad_sizes, &tensor_pad_evaluation),
        .fold = tensor_fold_pad,
    },

    {
        MICA_OP("tensor.concat", "Joins tensors along one dimension."),
        .operands = "inputs*: " RANKED,
        .results = "result: " RANKED,
        .attributes = "dim: i64",
        .relations = "same_element(inputs, result)",
        .traits = "no_effects, result_names(concat)",
        .format = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
        .verify = tensor_verify_concat,
        .interfaces = MICA_INTERFACES(&tensor_concat_sizes, &tensor_concat_speculation, &tensor_concat_evaluation),
    },

    {
        MICA_OP("tensor.gather", "The slices of a tensor that start at a list of coordinates."),
        .description = "The last dimension of `indices` has a coordinate for each of `gather_dims`, and a slice takes "
                       "all of the other dimensions. With `unique`, coordinates must not repeat.",
        .operands = "source: " RANKED ", indices: " COORDINATES,
        .results = "result: " RANKED,
        .attributes = "gather_dims: dense_array<i64>, unique?: unit",
        .traits = "no_effects, result_names(gather)",
        .format = "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict `:` "
                  "functional-type(operands, results)",
        .verify = tensor_verify_gather,
        .interfaces = MICA_INTERFACES(&tensor_gather_evaluation),
        .fold = tensor_fold_part_of_splat,
    },

    {
        MICA_OP("tensor.scatter", "A tensor with those slices replaced that `tensor.gather` would take."),
        .operands = "source: " RANKED ", dest: " RANKED ", indices: " COORDINATES,
        .results = "result: " RANKED,
        .relations = "same_element(dest, result)",
        .attributes = "scatter_dims: dense_array<i64>, unique?: unit",
        .traits = "no_effects, result_names(scatter)",
        .format = "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)? "
                  "attr-dict `:` functional-type(operands, results)",
        .verify = tensor_verify_scatter,
        .interfaces = MICA_INTERFACES(&tensor_scatter_evaluation),
    },
    {0},
};

static bool initialize(mica_dialect *dialect) {
  static const mica_shaped_ops_interface shaped_ops = {MICA_IMPLEMENT_SHAPED_OPS, .cast = "tensor.cast",
                                                       .dim = "tensor.dim", .empty = "tensor.empty"};
  return mica_interface_attach(mica_dialect_context(dialect), "!builtin.tensor", &shaped_ops);
}

static const mica_dialect_def table = {
    MICA_DIALECT("tensor", "Making, reading, slicing and reshaping tensors."),
    .parses_in_parallel = true,
    .rewrites_in_parallel = true,
    .description = "A tensor is a value, so an op that changes one gives another. To pick an element or a slice that "
                   "is out of bounds is undefined behaviour. Sizes that are negative, or do not fit the operands or "
                   "the result's type, give poison. To pick from poison is undefined too, unless its sizes are static.",
    .depends = "arith",
    .ops = ops,
    .patterns = tensor_combining_patterns,
    .parts = MICA_DIALECT_PARTS(&tensor_refining_part),
    .initialize = initialize,
    .gives_way = true,
};

const mica_dialect_def *mica_tensor_dialect(void) {
  return &table;
}
