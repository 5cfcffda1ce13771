// The dialect's table, with its constants, casts and comparison.
#include "parts.h"

#include <mica/parse.h>
#include <mica/print.h>

#include <inttypes.h>
#include <stdio.h>

// Constants

static mica_value *materialize(mica_builder *builder, const mica_attr *value, const mica_type *type, void *user_data) {
  (void)user_data;
  if (mica_attr_kind_of(value) != MICA_ATTR_INTEGER || mica_attr_type(value) != type)
    return NULL;
  const char *name = mica_type_kind_of(type) == MICA_TYPE_INDEX ? "index.constant"
                     : mica_type_is_int(type, 1)                ? "index.bool.constant"
                                                                : NULL;
  return name ? MICA_BUILD_VALUE(builder, name, MICA_RESULTS(type), MICA_NAMED_ATTRS({"value", value})) : NULL;
}

static void name_constant(mica_printer *printer, const mica_op *op) {
  char name[32];
  (void)snprintf(name, sizeof name, "idx%" PRId64, mica_attr_int_value(mica_op_property(op, 0)));
  mica_printer_name_value(printer, mica_op_result(op, 0), mica_str_from(name));
}

static void name_boolean(mica_printer *printer, const mica_op *op) {
  const bool value = mica_attr_int_value(mica_op_property(op, 0));
  mica_printer_name_value(printer, mica_op_result(op, 0), value ? MICA_STR("true") : MICA_STR("false"));
}

static mica_outcome run_sizeof(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)op, (void)in;
  mica_int_set(out, out->width, out->width);
  return MICA_COMPUTED;
}

static mica_outcome compute_sizeof(const mica_op *op, const mica_number *in, mica_number *out) {
  return narrowest_target(out->width) == out->width ? run_sizeof(op, in, out) : MICA_DECLINED;
}

// Casts

static bool is_index(const mica_value *value) {
  return mica_type_is_a(mica_value_type(value), "index");
}

static bool verify_cast(const mica_op *op) {
  const mica_value *input = mica_op_operand(op, 0), *output = mica_op_result(op, 0);
  return is_index(input) != is_index(output) ||
         MICA_OP_ERROR(op, "cannot take {} to {}: one must be an index and the other an integer",
                       mica_value_type(input), mica_value_type(output));
}

static mica_sign sign_of(const mica_op *cast) {
  return *(const mica_sign *)mica_op_user_data(cast);
}

static mica_outcome run_cast(const mica_op *op, const mica_number *in, mica_number *out) {
  mica_int_resize(out, in, out->width, sign_of(op));
  return MICA_COMPUTED;
}

// Only an index that is widened can show the bits that a narrow target lacks.
static mica_outcome compute_cast(const mica_op *op, const mica_number *in, mica_number *out) {
  const mica_sign sign = sign_of(op);
  run_cast(op, in, out);
  if (is_index(mica_op_result(op, 0)))
    return MICA_COMPUTED;
  mica_number narrow = {0};
  mica_int_resize(&narrow, in, narrowest_target(in->width), sign);
  mica_int_resize(&narrow, &narrow, out->width, sign);
  const bool agree = mica_number_equal(&narrow, out);
  mica_number_clear(&narrow);
  return agree ? MICA_COMPUTED : MICA_DECLINED;
}

// Comparison

enum { LESS = MICA_ORDER_LESS, EQUAL = MICA_ORDER_EQUAL, GREATER = MICA_ORDER_GREATER };

index_comparison index_comparison_of(const mica_op *cmp) {
  static const index_comparison predicates[] = {
      {EQUAL, MICA_AS_UNSIGNED},   {LESS | GREATER, MICA_AS_UNSIGNED},
      {LESS, MICA_AS_SIGNED},      {LESS | EQUAL, MICA_AS_SIGNED},
      {GREATER, MICA_AS_SIGNED},   {GREATER | EQUAL, MICA_AS_SIGNED},
      {LESS, MICA_AS_UNSIGNED},    {LESS | EQUAL, MICA_AS_UNSIGNED},
      {GREATER, MICA_AS_UNSIGNED}, {GREATER | EQUAL, MICA_AS_UNSIGNED},
  };
  const mica_attr *predicate = mica_attr_child(mica_op_property(cmp, 0), 0);
  return predicates[(uint64_t)mica_attr_int_value(predicate) % MICA_COUNT(predicates)];
}

static uint32_t order_of(const mica_number *a, const mica_number *b, mica_sign sign) {
  const int order = mica_int_compare(a, b, sign);
  return order < 0 ? LESS : order ? GREATER : EQUAL;
}

static mica_flags compare(const mica_op *op, mica_number *result, const mica_number *a, const mica_number *b) {
  const index_comparison asked = index_comparison_of(op);
  mica_int_set(result, 1, (asked.orders & order_of(a, b, asked.sign)) != 0);
  return 0;
}

static mica_outcome compute_cmp(const mica_op *op, const mica_number *in, mica_number *out) {
  return index_compute(op, compare, in, out);
}

static mica_outcome run_cmp(const mica_op *op, const mica_number *in, mica_number *out) {
  compare(op, out, &in[0], &in[1]);
  return MICA_COMPUTED;
}

static bool asks_equality(const mica_op *op) {
  const uint32_t orders = index_comparison_of(op).orders;
  return orders == EQUAL || orders == (LESS | GREATER);
}

// How the left operand may stand to a constant, on any target, if it is a minimum or maximum with another constant.
static uint32_t possible_orders(const mica_op *op, const mica_attr *constant, mica_sign sign) {
  const mica_op *inner = mica_value_op(mica_op_operand(op, 0));
  if (asks_equality(op))
    sign = mica_op_is(inner, "index.mins") || mica_op_is(inner, "index.maxs") ? MICA_AS_SIGNED : MICA_AS_UNSIGNED;
  const bool is_min = mica_op_is(inner, sign == MICA_AS_SIGNED ? "index.mins" : "index.minu"),
             is_max = mica_op_is(inner, sign == MICA_AS_SIGNED ? "index.maxs" : "index.maxu");
  mica_number limit = {0}, other = {0};
  if (!(is_min || is_max) || !mica_attr_get_number(mica_value_constant(mica_op_operand(inner, 1)), &limit) ||
      !mica_attr_get_number(constant, &other))
    return LESS | EQUAL | GREATER;
  uint32_t orders = order_of(&limit, &other, sign);
  mica_int_resize(&limit, &limit, narrowest_target(mica_op_index_width(op)), sign);
  mica_int_resize(&other, &other, limit.width, sign);
  orders |= order_of(&limit, &other, sign);
  const uint32_t beyond = is_min ? LESS : GREATER;
  return orders == beyond ? beyond : orders | EQUAL | beyond;
}

static bool fold_cmp(const mica_op *op, mica_fold *fold) {
  const index_comparison asked = index_comparison_of(op);
  const uint32_t possible = mica_op_operand(op, 0) == mica_op_operand(op, 1)
                                ? EQUAL
                                : possible_orders(op, mica_fold_constant(fold, 1), asked.sign),
                 holding = asked.orders & possible;
  return (!holding || holding == possible) &&
         mica_fold_to_constant(fold, mica_attr_bool(mica_op_context(op), holding != 0));
}

// The predicate is a bare word: `eq` in an op, and `#index<cmp_predicate eq>` on its own.
static const mica_attr *parse_predicate(mica_parser *parser) {
  const mica_attr *value = mica_parse_enum(parser, "index.predicate");
  return value ? mica_attr_get(mica_parser_context(parser), "index.cmp_predicate", &value, 1) : NULL;
}

static void print_predicate(mica_printer *printer, const mica_attr *predicate) {
  mica_print_text(printer, " ");
  mica_print_enum(printer, "index.predicate", (uint64_t)mica_attr_int_value(mica_attr_child(predicate, 0)));
}

#define CAST(sign)                                                                                                     \
  .operands = "input: integer | index", .results = "output: integer | index", .traits = "pure",                        \
  .format = "$input attr-dict `:` type($input) `to` type($output)", .verify_late = verify_cast,                        \
  .compute = compute_cast, .interfaces = MICA_INTERFACES(RUNS_AS(run_cast), &index_cast_range),                        \
  .user_data = (void *)(&(const mica_sign){sign})

static const mica_op_def ops[] = {
    {MICA_OP("index.constant", "An index. A narrow target keeps its low bits."), .attributes = "value: index",
     .results = "result: index", .traits = "pure, constant", .format = "attr-dict $value",
     .name_values = name_constant},
    {MICA_OP("index.bool.constant", "True or false."), .attributes = "value: bool", .results = "result: i1",
     .traits = "pure, constant", .format = "attr-dict $value", .name_values = name_boolean},
    {MICA_OP("index.sizeof", "How many bits an index has on the target."), .results = "result: index", .traits = "pure",
     .format = "attr-dict", .compute = compute_sizeof,
     .interfaces = MICA_INTERFACES(RUNS_AS(run_sizeof), &index_sizeof_range)},
    {MICA_OP("index.casts", "Converts to or from an integer, truncating or widening with the sign."),
     CAST(MICA_AS_SIGNED)},
    {MICA_OP("index.castu", "Converts to or from an integer, truncating or widening with zeros."),
     CAST(MICA_AS_UNSIGNED)},
    {MICA_OP("index.cmp", "Compares."), .operands = "lhs: index, rhs: index", .results = "result: i1",
     .attributes = "pred: #index.cmp_predicate", .traits = "pure", .format = "`` $pred `(` $lhs `,` $rhs `)` attr-dict",
     .fold = fold_cmp, .compute = compute_cmp, .interfaces = MICA_INTERFACES(RUNS_AS(run_cmp), &index_cmp_range)},
    {0},
};

static const mica_enum_def enums[] = {
    {MICA_ENUM("index.predicate", "A comparison of indices, read as signed (s) or as unsigned (u)."),
     .cases = "eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge", .integer_width = 32},
    {0},
};

static const mica_attr_def attrs[] = {
    {MICA_ATTR("index.cmp_predicate", "What `index.cmp` asks."), .parameters = "value: index.predicate",
     .parse = parse_predicate, .print = print_predicate},
    {0},
};

static bool ignores_wrapping(const mica_op *op, mica_rewriter *rewriter) {
  return asks_equality(op) || mica_rewriter_decline(rewriter, "a difference may wrap, so it shows only equality");
}

static const mica_pattern_def patterns[] = {
    {MICA_RULE("(index.cmp (index.sub $x $y) (constant 0) {pred = $p}) -> (index.cmp $x $y {pred = $p})"),
     .guard = ignores_wrapping},
    {MICA_RULE("(index.cmp (constant 0) (index.sub $x $y) {pred = $p}) -> (index.cmp $y $x {pred = $p})"),
     .guard = ignores_wrapping},
    {0},
};

static const mica_dialect_def table = {
    MICA_DIALECT("index", "Arithmetic on indices, for a target of any width."),
    .parses_in_parallel = true,
    .rewrites_in_parallel = true,
    .description =
        "Unless the data layout gives an index fewer than 64 bits, an op folds only if its result is right both "
        "where an index has 32 bits and where it has 64.",
    .ops = ops,
    .attrs = attrs,
    .enums = enums,
    .patterns = patterns,
    .parts = MICA_DIALECT_PARTS(&index_arithmetic_part),
    .materialize = materialize,
};

const mica_dialect_def *mica_index_dialect(void) {
  return &table;
}
