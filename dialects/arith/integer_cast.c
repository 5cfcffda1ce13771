// Casts between integers of different widths, to and from `index`, and of bits. Two casts merge only where the type
// between them loses nothing that the result keeps.
#include "parts.h"

static bool refuse_types(const mica_op *op, const char *rule) {
  return MICA_OP_ERROR(op, "cannot take {} to {}: {}", mica_value_type(lhs_of(op)), type_of(op), rule);
}

bool arith_verify_widens(const mica_op *op) {
  return width_of(lhs_of(op)) < width_of(mica_op_result(op, 0)) || refuse_types(op, "the result must be wider");
}

bool arith_verify_narrows(const mica_op *op) {
  return width_of(lhs_of(op)) > width_of(mica_op_result(op, 0)) || refuse_types(op, "the result must be narrower");
}

static bool verify_keeps_width(const mica_op *op) {
  return width_of(lhs_of(op)) == width_of(mica_op_result(op, 0)) || refuse_types(op, "their widths must be the same");
}

// Two memrefs may differ in their layouts, and in which of their sizes are known.
static bool verify_keeps_shape(const mica_op *op) {
  const mica_type *from = mica_value_type(lhs_of(op)), *to = type_of(op);
  const bool are_memrefs = mica_type_kind_of(from) == MICA_TYPE_MEMREF && mica_type_kind_of(to) == MICA_TYPE_MEMREF;

  return (are_memrefs ? mica_type_shapes_agree(from, to) : mica_type_with_scalar(from, mica_type_scalar(to)) == to) ||
         refuse_types(op, "their shapes must be the same");
}

static bool holds_indices(const mica_type *type) {
  return mica_type_is_a(mica_type_scalar(type), "index");
}

static bool verify_index_cast(const mica_op *op) {
  return holds_indices(mica_value_type(lhs_of(op))) != holds_indices(type_of(op)) ||
         refuse_types(op, "one must be an index and the other an integer");
}

static mica_outcome resize_unsigned(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)op;
  mica_int_resize(out, in, out->width, MICA_AS_UNSIGNED);
  return MICA_COMPUTED;
}

static mica_outcome resize_signed(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)op;
  mica_int_resize(out, in, out->width, MICA_AS_SIGNED);
  return MICA_COMPUTED;
}

static mica_outcome compute_trunci(const mica_op *op, const mica_number *in, mica_number *out) {
  return unless_ruled_out(op, mica_int_resize(out, in, out->width, MICA_AS_UNSIGNED));
}

static mica_outcome compute_bitcast(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)op;
  mica_number_bitcast(out, in, out->format);
  return MICA_COMPUTED;
}

// The operand of the op that feeds this one, if that is of the same kind.
static mica_value *before_same_cast(const mica_op *op) {
  const mica_op *inner = mica_value_op(lhs_of(op));
  return inner && mica_op_kind_of(inner) == mica_op_kind_of(op) ? lhs_of(inner) : NULL;
}

static bool fold_to_source(const mica_op *op, mica_fold *fold, mica_value *source) {
  return source && mica_value_type(source) == type_of(op) && mica_fold_to_value(fold, source);
}

static bool fold_extension(const mica_op *op, mica_fold *fold) {
  return mica_fold_set_operand(fold, 0, before_same_cast(op));
}

static const mica_op *extension_of(const mica_value *value) {
  const mica_op *extension = defined_by(value, "arith.extui");
  return extension ? extension : defined_by(value, "arith.extsi");
}

static bool fold_trunci(const mica_op *op, mica_fold *fold) {
  const mica_op *extension = extension_of(lhs_of(op));
  return extension && fold_to_source(op, fold, lhs_of(extension));
}

static bool fold_index_cast(const mica_op *op, mica_fold *fold) {
  mica_value *source = before_same_cast(op);
  return source && width_of(source) && width_of(source) <= width_of(lhs_of(op)) && fold_to_source(op, fold, source);
}

static bool fold_bitcast(const mica_op *op, mica_fold *fold) {
  mica_value *source = before_same_cast(op);
  return fold_to_source(op, fold, lhs_of(op)) || fold_to_source(op, fold, source) ||
         mica_fold_set_operand(fold, 0, source);
}

#define RESIZE(flags) CAST("like<integer.signless>", "integer.signless", flags)
#define HOLDING(scalars) "like<" scalars "> | memref<" scalars ">"
#define CAST_AMONG(scalars)                                                                                            \
  .operands = "in: " HOLDING(scalars), .results = "out: " HOLDING(scalars), .traits = "pure, elementwise",             \
  .format = "$in attr-dict `:` type($in) `to` type($out)", .verify = verify_keeps_shape
#define INDEX_CAST CAST_AMONG("integer.signless | index"), .verify_late = verify_index_cast, .fold = fold_index_cast

static const mica_op_def ops[] = {
    {MICA_OP("arith.extui", "Widens an integer with zeros."), RESIZE(""), .verify_late = arith_verify_widens,
     .fold = fold_extension, .compute = resize_unsigned},
    {MICA_OP("arith.extsi", "Widens an integer with its sign."), RESIZE(""), .verify_late = arith_verify_widens,
     .fold = fold_extension, .compute = resize_signed},
    {MICA_OP("arith.trunci", "Keeps the low bits of an integer."),
     .description = "The result is poison if its value changes, read as signed with `nsw` or as unsigned with `nuw`.",
     RESIZE(OVERFLOW_SYNTAX), .attributes = OVERFLOW_FLAGS, .verify_late = arith_verify_narrows, .fold = fold_trunci,
     .compute = compute_trunci},
    {MICA_OP("arith.index_cast", "Converts to or from an index, truncating or widening with the sign."), INDEX_CAST,
     .compute = resize_signed},
    {MICA_OP("arith.index_castui", "Converts to or from an index, truncating or widening with zeros."), INDEX_CAST,
     .compute = resize_unsigned},
    {MICA_OP("arith.bitcast", "Reads the same bits as another type of that width."),
     CAST_AMONG("integer.signless | float"), .verify_late = verify_keeps_width, .fold = fold_bitcast,
     .compute = compute_bitcast},
    {0},
};

// Two truncations together promise only what each of them did.
static bool bind_common_flags(const mica_op *op, mica_rewriter *rewriter) {
  const mica_flags common = ruled_out(op) & ruled_out(mica_value_op(lhs_of(op)));
  return mica_rewriter_bind(rewriter, "common", mica_attr_enum(mica_op_context(op), "arith.overflow", common));
}

// Truncating an extension is one cast from the source, whichever way that goes.
static bool shorten_extension(mica_op *op, mica_rewriter *rewriter) {
  const mica_op *extension = extension_of(lhs_of(op));
  const uint32_t from = extension ? width_of(lhs_of(extension)) : 0, to = width_of(mica_op_result(op, 0));
  if (!from || !to || from == to)
    return mica_rewriter_decline(rewriter, "the operand is not extended from another known width");
  return mica_op_replace_by(op, MICA_BUILD_VALUE(mica_rewriter_builder(rewriter),
                                                 from < to ? mica_op_name(extension) : "arith.trunci",
                                                 MICA_OPERANDS(lhs_of(extension)), MICA_RESULTS(type_of(op))));
}

static bool drops_the_fill(const mica_op *op, mica_rewriter *rewriter) {
  const uint32_t from = width_of(lhs_of(op)), to = width_of(mica_op_result(op, 0));
  return (from && to && mica_attr_is_int(mica_value_constant(mica_rewriter_value(rewriter, "n")), from - to)) ||
         mica_rewriter_decline(rewriter, "the result keeps bits that the shift fills in");
}

static const mica_pattern_def patterns[] = {
    {MICA_RULE("(arith.extsi (arith.extui $x)) -> (arith.extui $x)")},
    {MICA_RULE("(arith.index_cast (arith.extsi $x)) -> (arith.index_cast $x)")},
    {MICA_RULE("(arith.index_castui (arith.extui $x)) -> (arith.index_castui $x)")},
    {MICA_RULE("(arith.trunci (arith.trunci $x)) -> (arith.trunci $x {overflowFlags = $common})"),
     .guard = bind_common_flags},
    {MICA_RULE("(arith.trunci (arith.shrsi $x $n)) -> (arith.trunci (arith.shrui $x $n))"), .guard = drops_the_fill},
    {MICA_PATTERN("shorten-extension", "arith.trunci"), .rewrite = shorten_extension},
    {0},
};

const mica_dialect_def arith_integer_cast_part = {MICA_DIALECT_PART, .ops = ops, .patterns = patterns};
