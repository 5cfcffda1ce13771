// The patterns that make one op, or none, of a `tensor` op and the one that made its operand.
#include "ops.h"

static mica_op *origin_of(const mica_op *op, const char *field, const char *name) {
  mica_op *origin = mica_value_op(mica_op_field(op, field));
  return origin != op && mica_op_is(origin, name) ? origin : NULL;
}

// Sizes

// The fold has done this unless the size is that of another dimension, or of a buffer.
static bool trace_size(mica_op *op, mica_rewriter *rewriter) {
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_value *source = mica_op_field(op, "source");
  int64_t dimension;
  mica_size size;
  if (!mica_attr_get_int(mica_value_constant(mica_op_field(op, "index")), &dimension) ||
      !mica_value_find_size(source, (size_t)dimension, &size) || !size.source || size.source == source)
    return mica_rewriter_decline(rewriter, "the size is not known to be another value's");
  const mica_shaped_ops_interface *ops =
      mica_attr_interface(mica_type_as_attr(mica_value_type(size.source)), MICA_INTERFACE_SHAPED_OPS);
  return ops && ops->dim ? mica_op_replace_by(op, mica_builder_size(builder, source, (size_t)dimension).value)
                         : mica_rewriter_decline(rewriter, "no op measures the value that has the size");
}

static bool read_size_from_shape(mica_op *op, mica_rewriter *rewriter) {
  const mica_op *reshape = origin_of(op, "source", "tensor.reshape");
  if (!reshape)
    return mica_rewriter_decline(rewriter, "the tensor is not from a reshape");
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_value *size = MICA_BUILD_VALUE(builder, "tensor.extract",
                                      MICA_OPERANDS(mica_op_field(reshape, "shape"), mica_op_field(op, "index")));
  if (size && mica_value_type(size) != result_type(op))
    size = MICA_BUILD_VALUE(builder, "arith.index_cast", MICA_OPERANDS(size), MICA_RESULTS(result_type(op)));
  return mica_op_replace_by(op, size);
}

// Elements

// The body is moved and never copied, since copies would multiply along a chain of stencils.
static bool generate_one_element(mica_op *op, mica_rewriter *rewriter) {
  mica_op *generate = origin_of(op, "tensor", "tensor.generate");
  if (!generate || !mica_value_has_one_use(mica_op_result(generate, 0)) || mica_op_is_within(op, generate) ||
      !is_ranked(result_type(generate)) || mica_op_effects(generate))
    return mica_rewriter_decline(rewriter, "the tensor is not generated, without effects, for this op alone");
  if (mica_op_is_used_early(op))
    return mica_rewriter_decline(rewriter, "its result is used before it");
  mica_op_replace(op, mica_block_inline(mica_op_entry(generate, 0), op, mica_op_field_values(op, "indices", NULL)), 1);
  mica_op_erase(generate);
  return true;
}

static bool cast_one_element(mica_op *op, mica_rewriter *rewriter) {
  const mica_op *cast = origin_of(op, "tensor", "arith.index_cast");
  if (!cast || !is_ranked(mica_value_type(mica_op_operand(cast, 0))))
    return mica_rewriter_decline(rewriter, "the tensor is not from an index cast");
  mica_builder *builder = mica_rewriter_builder(rewriter);
  mica_value *element =
      MICA_BUILD_VALUE(builder, NULL, .like = op, MICA_FIELDS(MICA_FIELD("tensor", mica_op_operand(cast, 0))));
  return mica_op_replace_by(
      op, MICA_BUILD_VALUE(builder, NULL, .like = cast, MICA_OPERANDS(element), MICA_RESULTS(result_type(op))));
}

// Regroupings

static bool compose_regroupings(mica_op *op, mica_rewriter *rewriter) {
  return mica_op_replace_by(op, mica_regrouping_compose(mica_rewriter_builder(rewriter), op)) ||
         mica_rewriter_decline(rewriter, "it follows no regrouping with which it makes one");
}

static bool make_in_final_shape(mica_op *op, mica_rewriter *rewriter) {
  const mica_op *origin = mica_value_op(mica_op_field(op, "source"));
  if (!(mica_op_is(origin, "tensor.splat") || mica_op_is(origin, "tensor.from_elements")) ||
      !is_static(result_type(origin)) || !is_static(result_type(op)))
    return mica_rewriter_decline(rewriter, "the source is not made from its elements, with a static shape");
  return mica_op_replace_by(
      op, MICA_BUILD_VALUE(mica_rewriter_builder(rewriter), NULL, .like = origin, .operands = mica_op_operands(origin),
                           .operand_count = mica_op_operand_count(origin), MICA_RESULTS(result_type(op))));
}

// Padding and joining

static bool replace_by_cast(mica_op *op, mica_rewriter *rewriter, mica_value *value) {
  const mica_type *from = mica_value_type(value), *to = result_type(op);
  if (!is_ranked(from) || !mica_type_shapes_agree(from, to))
    return mica_rewriter_decline(rewriter, "its operand cannot be cast to its type");
  return mica_op_replace_by(op, mica_builder_cast(mica_rewriter_builder(rewriter), value, to));
}

static bool is_all_zeros(const mica_op *op, const char *field) {
  size_t count;
  const mica_index *list = mica_op_indices(op, field, &count);
  for (size_t i = 0; i < count; i++)
    if (list[i].value || list[i].constant)
      return false;
  return true;
}

static bool drop_idle_pad(mica_op *op, mica_rewriter *rewriter) {
  return !mica_op_attr(op, "nofold") && is_all_zeros(op, "low") && is_all_zeros(op, "high")
             ? replace_by_cast(op, rewriter, mica_op_field(op, "source"))
             : mica_rewriter_decline(rewriter, "it may add elements, or must stay");
}

// The one value with which a pad fills, if its body does nothing but yield that.
static const mica_value *filling_of(const mica_op *pad) {
  const mica_op *first = mica_block_first_op(mica_op_entry(pad, 0));
  const mica_value *value = mica_op_is(first, "tensor.yield") ? mica_op_field(first, "value") : NULL;
  return value && !mica_op_attr(pad, "nofold") && !mica_value_is_within(value, pad) ? value : NULL;
}

static void add_padding(mica_builder *builder, mica_op *op, const mica_op *inner, const char *field) {
  size_t count;
  mica_index *sums = mica_op_indices(op, field, &count);
  const mica_index *more = mica_op_indices(inner, field, NULL);
  for (size_t i = 0; i < count; i++)
    sums[i].value =
        MICA_BUILD_OR_FOLD(builder, "arith.addi",
                           MICA_OPERANDS(mica_builder_index(builder, sums[i]), mica_builder_index(builder, more[i])));
  mica_op_set_indices(op, field, sums, count);
}

static const mica_op *like_pad_before(const mica_op *op) {
  const mica_op *inner = mica_value_op(mica_op_field(op, "source"));
  return mica_op_is(inner, "tensor.pad") && filling_of(op) && filling_of(op) == filling_of(inner) ? inner : NULL;
}

// A chain shortens from its start, so that a cycle in a graph region is never followed.
static bool merge_pads(mica_op *op, mica_rewriter *rewriter) {
  const mica_op *inner = like_pad_before(op);
  if (!inner || like_pad_before(inner))
    return mica_rewriter_decline(rewriter, "it is not the second of the pads with its value");
  mica_value *source = mica_op_field(inner, "source");
  add_padding(mica_rewriter_builder(rewriter), op, inner, "low");
  add_padding(mica_rewriter_builder(rewriter), op, inner, "high");
  mica_op_set_field(op, "source", &source, 1);
  return true;
}

static bool drop_idle_concat(mica_op *op, mica_rewriter *rewriter) {
  return mica_op_field_count(op, "inputs") == 1 ? replace_by_cast(op, rewriter, mica_op_field(op, "inputs"))
                                                : mica_rewriter_decline(rewriter, "it has several inputs");
}

const mica_pattern_def tensor_combining_patterns[] = {
    {MICA_PATTERN("trace-tensor-size", "tensor.dim"), .rewrite = trace_size},
    {MICA_PATTERN("read-size-from-shape", "tensor.dim"), .rewrite = read_size_from_shape},
    {MICA_PATTERN("generate-one-element", "tensor.extract"), .rewrite = generate_one_element},
    {MICA_PATTERN("cast-one-element", "tensor.extract"), .rewrite = cast_one_element},
    {MICA_PATTERN("compose-tensor-regroupings", "tensor.collapse_shape, tensor.expand_shape"),
     .rewrite = compose_regroupings},
    {MICA_PATTERN("make-in-final-shape", "tensor.collapse_shape, tensor.expand_shape"), .rewrite = make_in_final_shape},
    {MICA_PATTERN("drop-idle-pad", "tensor.pad"), .rewrite = drop_idle_pad},
    {MICA_PATTERN("merge-pads", "tensor.pad"), .rewrite = merge_pads},
    {MICA_PATTERN("drop-idle-concat", "tensor.concat"), .rewrite = drop_idle_concat},
    {0},
};
