// Casts between integers, floats and pointers.
#include "parts.h"

static const mica_type *source_type(const mica_op *op) {
  return mica_value_type(mica_op_operand(op, 0));
}

static bool refuse_types(const mica_op *op, const char *rule) {
  return MICA_OP_ERROR(op, "cannot take {} to {}: {}", source_type(op), llvm_result_type(op), rule);
}

static bool verify_shapes(const mica_op *op) {
  return mica_type_with_scalar(source_type(op), mica_type_scalar(llvm_result_type(op))) == llvm_result_type(op) ||
         refuse_types(op, "their shapes must be the same");
}

static bool verify_extension(const mica_op *op) {
  const mica_type *from = source_type(op), *to = llvm_result_type(op);
  if (!verify_shapes(op))
    return false;
  return mica_type_width(mica_type_scalar(from)) < mica_type_width(mica_type_scalar(to)) ||
         refuse_types(op, "the result must be wider");
}

static bool verify_bitcast(const mica_op *op) {
  const mica_type *from = source_type(op), *to = llvm_result_type(op);
  const bool is_pointer = llvm_is_pointer(mica_type_scalar(from));
  if (llvm_is_aggregate(from) || llvm_is_aggregate(to))
    return refuse_types(op, "neither may be an array or struct");
  if (is_pointer != llvm_is_pointer(mica_type_scalar(to)))
    return refuse_types(op, "a pointer must stay one");
  if (is_pointer && llvm_is_vector(from) != llvm_is_vector(to))
    return refuse_types(op, "a vector of pointers must stay one");
  return !is_pointer || mica_type_scalar(from) == mica_type_scalar(to) ||
         refuse_types(op, "only 'llvm.addrspacecast' changes the address space");
}

// For a cast that loses nothing: two in a row are one, and one to the same type is none.
static bool fold_round_trip(const mica_op *op, mica_fold *fold) {
  const mica_op *inner = mica_value_op(mica_op_operand(op, 0));
  if (source_type(op) == llvm_result_type(op))
    return mica_fold_to_value(fold, mica_op_operand(op, 0));
  if (!inner || mica_op_kind_of(inner) != mica_op_kind_of(op))
    return false;
  return source_type(inner) == llvm_result_type(op) ? mica_fold_to_value(fold, mica_op_operand(inner, 0))
                                                    : mica_fold_set_operand(fold, 0, mica_op_operand(inner, 0));
}

static bool fold_bitcast(const mica_op *op, mica_fold *fold) {
  const mica_type *from = source_type(op), *to = llvm_result_type(op);
  mica_number bits = {0};
  if (!mica_type_width(to) || mica_type_width(to) != mica_type_width(from) ||
      !mica_attr_get_number(mica_fold_constant(fold, 0), &bits))
    return fold_round_trip(op, fold);
  mica_number_bitcast(&bits, &bits, mica_type_float_format(to));
  const mica_attr *constant = mica_attr_number(to, &bits);
  mica_number_clear(&bits);
  return mica_fold_to_constant(fold, constant);
}

static bool fold_trunc(const mica_op *op, mica_fold *fold) {
  const mica_op *inner = mica_value_op(mica_op_operand(op, 0));
  return (mica_op_is(inner, "llvm.zext") || mica_op_is(inner, "llvm.sext")) &&
         source_type(inner) == llvm_result_type(op) && mica_fold_to_value(fold, mica_op_operand(inner, 0));
}

// Any cast between numbers. The user data says how it reads its integer.
static mica_outcome convert(const mica_op *op, const mica_number *in, mica_number *out) {
  const mica_sign sign = *(const mica_sign *)mica_op_user_data(op);
  if (in->format && mica_float_classify(in) != MICA_CLASS_NORMAL && mica_float_classify(in) != MICA_CLASS_ZERO)
    return MICA_DECLINED;
  mica_flags happened;
  if (!out->format)
    happened = in->format ? mica_float_to_int(out, in, out->width, sign, MICA_ROUND_TOWARD_ZERO)
                          : mica_int_resize(out, in, out->width, sign);
  else
    happened = in->format ? mica_float_convert(out, in, out->format, MICA_ROUND_NEAREST_EVEN)
                          : mica_float_from_int(out, in, sign, out->format, MICA_ROUND_NEAREST_EVEN);
  return happened & (MICA_FLAG_INVALID | MICA_FLAG_UNDERFLOW) ? MICA_DECLINED : MICA_COMPUTED;
}

static const mica_sign as_signed = MICA_AS_SIGNED, as_unsigned = MICA_AS_UNSIGNED;
static const mica_view_interface views_argument = {MICA_IMPLEMENT_VIEW, .source = "arg"};

#define FLAGGED(from, to, before, after)                                                                               \
  .operands = "arg: " from, .results = "res: " to,                                                                     \
  .format = before " $arg " after " attr-dict `:` type($arg) `to` type($res)"
#define CAST(from, to) FLAGGED(from, to, "", ""), .traits = "pure"
#define NON_NEGATIVE(to)                                                                                               \
  FLAGGED("@integers", to, "(`nneg` $nonNeg^)?", ""), .attributes = "nonNeg?: unit", .traits = "pure"
#define SIGNED .compute = convert, .user_data = (void *)&as_signed
#define UNSIGNED .compute = convert, .user_data = (void *)&as_unsigned

static const mica_op_def ops[] = {
    {MICA_OP("llvm.trunc", "Keeps an integer's low bits."), FLAGGED("@integers", "@integers", "", LLVM_OVERFLOW_SYNTAX),
     .attributes = LLVM_OVERFLOW, .traits = "pure, native_properties(overflowFlags)", UNSIGNED, .verify = verify_shapes,
     .fold = fold_trunc},
    {MICA_OP("llvm.zext", "Widens an integer with zeros."), NON_NEGATIVE("@integers"), UNSIGNED,
     .verify = verify_extension},
    {MICA_OP("llvm.sext", "Widens an integer with its sign."), CAST("@integers", "@integers"), SIGNED,
     .verify = verify_extension},
    {MICA_OP("llvm.sitofp", "The float nearest to a signed integer."), CAST("@integers", "@floats"), SIGNED,
     .verify = verify_shapes},
    {MICA_OP("llvm.uitofp", "The float nearest to an unsigned integer."), NON_NEGATIVE("@floats"), UNSIGNED,
     .verify = verify_shapes},
    {MICA_OP("llvm.fptosi", "Rounds a float toward zero, to a signed integer."), CAST("@floats", "@integers"), SIGNED,
     .verify = verify_shapes},
    {MICA_OP("llvm.fptoui", "Rounds a float toward zero, to an unsigned integer."), CAST("@floats", "@integers"),
     UNSIGNED, .verify = verify_shapes},
    {MICA_OP("llvm.fpext", "Widens a float."), CAST("@floats", "@floats"), SIGNED, .verify = verify_shapes},
    {MICA_OP("llvm.fptrunc", "Rounds a float to a narrower one."), CAST("@floats", "@floats"), SIGNED,
     .verify = verify_shapes},
    {MICA_OP("llvm.bitcast", "The same bits as another type."), CAST("@type", "@type"),
     .interfaces = MICA_INTERFACES(&llvm_split_view), .verify = verify_bitcast, .fold = fold_bitcast},
    {MICA_OP("llvm.ptrtoint", "An address as an integer."), CAST("@pointers", "@integers")},
    {MICA_OP("llvm.inttoptr", "An integer as an address."),
     FLAGGED("@integers", "@pointers", "", LLVM_DEREFERENCEABLE_SYNTAX), .attributes = LLVM_DEREFERENCEABLE,
     .traits = "pure", .verify = llvm_verify_dereferenceable},
    {MICA_OP("llvm.addrspacecast", "The same memory's address in another address space."),
     CAST("@pointers", "@pointers"), .interfaces = MICA_INTERFACES(&views_argument, &llvm_split_view),
     .fold = fold_round_trip},
    {0},
};

const mica_dialect_def llvm_casts_part = {MICA_DIALECT_PART, .ops = ops, .gives_way = true};
