// The ops of the `complex` dialect, and its one attribute.
#include <mica/complex.h>

#include "ops.h"

#include <mica/parse.h>
#include <mica/print.h>

// Constants

static bool is_value_of(const mica_attr *value, const mica_type *type) {
  bool fits = mica_type_kind_of(type) == MICA_TYPE_COMPLEX && mica_attr_kind_of(value) == MICA_ATTR_ARRAY &&
              mica_attr_child_count(value) == PARTS;
  for (size_t part = 0; fits && part < PARTS; part++) {
    const mica_attr *number = mica_attr_child(value, part);
    fits = (mica_attr_kind_of(number) == MICA_ATTR_FLOAT || mica_attr_kind_of(number) == MICA_ATTR_INTEGER) &&
           mica_attr_type(number) == mica_type_element(type);
  }
  return fits;
}

static bool verify_constant(const mica_op *op) {
  const mica_type *type = mica_value_type(mica_op_result(op, 0));
  return is_value_of(mica_op_attr(op, "value"), type) ||
         MICA_OP_ERROR(op, "needs two numbers of type {}, but has {}", mica_type_element(type),
                       mica_op_attr(op, "value"));
}

static mica_value *materialize(mica_builder *builder, const mica_attr *value, const mica_type *type, void *user_data) {
  (void)user_data;
  return is_value_of(value, type)
             ? MICA_BUILD_VALUE(builder, "complex.constant", MICA_RESULTS(type), MICA_NAMED_ATTRS({"value", value}))
             : NULL;
}

// `<:f32 1.0, 2.0>`. As in MLIR, a type after that is allowed and says nothing.
static const mica_attr *parse_number(mica_parser *parser) {
  const mica_type *type =
      mica_parse_token(parser, "<") && mica_parse_token(parser, ":") ? mica_parse_type(parser) : NULL;
  const mica_attr *parts[PARTS] = {type ? mica_parse_number(parser, type) : NULL};
  if (!parts[REAL] || !mica_parse_token(parser, ",") || !(parts[IMAGINARY] = mica_parse_number(parser, type)) ||
      !mica_parse_token(parser, ">") || (mica_parser_accept(parser, ":") && !mica_parse_type(parser)))
    return NULL;
  return mica_attr_get(mica_parser_context(parser), "complex.number", parts, PARTS);
}

static void print_number(mica_printer *printer, const mica_attr *attr) {
  const mica_type *type = mica_attr_type(mica_attr_child(attr, REAL));
  mica_print_text(printer, "<:");
  mica_print_type(printer, type);
  for (size_t part = 0; part < PARTS; part++) {
    mica_print_text(printer, part ? ", " : " ");
    mica_print_attr_without_type(printer, mica_attr_child(attr, part));
  }
  mica_print_text(printer, "> : ");
  mica_print_type(printer, mica_type_complex(type));
}

static bool verify_number(const mica_attr *attr, mica_loc loc) {
  return mica_attr_type(mica_attr_child(attr, REAL)) == mica_attr_type(mica_attr_child(attr, IMAGINARY)) ||
         MICA_ERROR_AT(mica_attr_context(attr), loc, "the parts of a complex number must have one type");
}

static const mica_attr_def attrs[] = {
    {MICA_ATTR("complex.number", "A complex number, written `#complex.number<:f32 1.0, 2.0>`."),
     .parameters = "real: float<any>, imaginary: float<any>", .verify = verify_number, .parse = parse_number,
     .print = print_number},
    {0},
};

// Casts

// Zero for a type that cannot be cast.
static uint64_t width_of(const mica_type *type) {
  const bool is_complex = mica_type_kind_of(type) == MICA_TYPE_COMPLEX;
  const mica_type *part = is_complex ? mica_type_element(type) : type;
  return mica_type_kind_of(part) == MICA_TYPE_INDEX ? 0 : (uint64_t)mica_type_width(part) * (is_complex ? PARTS : 1);
}

static bool verify_bitcast(const mica_op *op) {
  const mica_type *from = mica_value_type(mica_op_operand(op, 0)), *to = mica_value_type(mica_op_result(op, 0));
  if (from == to)
    return true;
  if (!width_of(from) || !width_of(to) ||
      (mica_type_kind_of(from) == MICA_TYPE_COMPLEX) == (mica_type_kind_of(to) == MICA_TYPE_COMPLEX))
    return MICA_OP_ERROR(op, "casts between a complex number and an integer or float, not from {} to {}", from, to);
  return width_of(from) == width_of(to) || MICA_OP_ERROR(op, "cannot cast {} bits to {}", width_of(from), width_of(to));
}

static bool fold_bitcast(const mica_op *op, mica_fold *fold) {
  mica_value *operand = mica_op_operand(op, 0);
  return mica_value_type(operand) == mica_value_type(mica_op_result(op, 0)) && mica_fold_to_value(fold, operand);
}

// The table

static const void *const by_formula[] = {&complex_formula_evaluation, NULL};

#define COMPUTES(name) .where = "T: complex<float>", .interfaces = by_formula, .user_data = (void *)&complex_##name
#define FLAGS " (`fastmath` `` $fastmath^)? attr-dict `:` "
#define WITH_FLAGS(name) COMPUTES(name), .attributes = "fastmath: arith.fastmath = none"
#define OF_ONE(name) WITH_FLAGS(name), .operands = "complex: T", .format = "$complex" FLAGS "type($complex)"
#define UNARY(name) OF_ONE(name), .results = "result: T", .traits = "pure"
#define INVOLUTION(name) OF_ONE(name), .results = "result: T", .traits = "pure, involution"
#define TO_FLOAT(name) OF_ONE(name), .results = "result: element(T)", .traits = "pure"
#define OF_TWO .operands = "lhs: T, rhs: T", .traits = "pure"
#define BINARY(name) WITH_FLAGS(name), OF_TWO, .results = "result: T", .format = "$lhs `,` $rhs" FLAGS "type($result)"
#define COMPARISON(name)                                                                                               \
  COMPUTES(name), OF_TWO, .results = "result: i1", .format = "$lhs `,` $rhs attr-dict `:` type($lhs)"

static const mica_op_def ops[] = {
    {MICA_OP("complex.constant", "A constant, given as its real and imaginary parts."), .attributes = "value: array",
     .results = "complex: complex<any>", .traits = "pure, constant, result_names(cst)",
     .format = "$value attr-dict `:` type($complex)", .interfaces = MICA_INTERFACES(&complex_constant_evaluation),
     .verify = verify_constant},
    {MICA_OP("complex.create", "Makes a number of its real and imaginary parts."), COMPUTES(create),
     .operands = "real: element(T), imaginary: element(T)", .results = "complex: T", .traits = "pure",
     .format = "$real `,` $imaginary attr-dict `:` type($complex)", .fold = complex_fold_create},
    {MICA_OP("complex.bitcast", "Reads the bits of a complex number as an integer or float, or the reverse."),
     .description = "The real part has the low half of the bits.", .operands = "operand: any", .results = "result: any",
     .traits = "pure", .format = "$operand attr-dict `:` type($operand) `to` type($result)",
     .interfaces = MICA_INTERFACES(&complex_bitcast_evaluation), .verify = verify_bitcast, .fold = fold_bitcast},
    {MICA_OP("complex.re", "The real part."), TO_FLOAT(re), .fold = complex_fold_re},
    {MICA_OP("complex.im", "The imaginary part."), TO_FLOAT(im), .fold = complex_fold_im},
    {MICA_OP("complex.abs", "The distance from zero."), TO_FLOAT(abs)},
    {MICA_OP("complex.angle", "The angle from the positive real axis, between -pi and pi."), TO_FLOAT(angle)},

    {MICA_OP("complex.eq", "Whether both parts are equal. A NaN equals nothing."), COMPARISON(eq),
     .fold = complex_fold_constants},
    {MICA_OP("complex.neq", "Whether either part differs or is a NaN."), COMPARISON(neq),
     .fold = complex_fold_constants},

    {MICA_OP("complex.add", "Adds."), BINARY(add), .fold = complex_fold_constants},
    {MICA_OP("complex.sub", "Subtracts."), BINARY(sub), .fold = complex_fold_constants},
    {MICA_OP("complex.mul", "Multiplies, by four products and two sums."), BINARY(mul), .fold = complex_fold_constants},
    {MICA_OP("complex.div", "Divides."), BINARY(div)},
    {MICA_OP("complex.neg", "Negates both parts."), INVOLUTION(neg), .fold = complex_fold_constants},
    {MICA_OP("complex.conj", "Negates the imaginary part."), INVOLUTION(conj), .fold = complex_fold_constants},
    {MICA_OP("complex.sign", "The number divided by its distance from zero, or zero itself."), UNARY(sign)},

    {MICA_OP("complex.sqrt", "The square root whose real part is not negative."), UNARY(sqrt)},
    {MICA_OP("complex.rsqrt", "One over the square root."), UNARY(rsqrt)},
    {MICA_OP("complex.exp", "The exponential."), UNARY(exp)},
    {MICA_OP("complex.expm1", "The exponential less one, precise near zero."), UNARY(expm1)},
    {MICA_OP("complex.log", "The natural logarithm, with the angle as its imaginary part."), UNARY(log)},
    {MICA_OP("complex.log1p", "The logarithm of one more than the number, precise near zero."), UNARY(log1p)},
    {MICA_OP("complex.pow", "`lhs` to the power `rhs`."), BINARY(pow)},
    {MICA_OP("complex.powi", "`lhs` to the power of a signed integer."), COMPUTES(powi),
     .operands = "lhs: T, rhs: integer.signless", .results = "result: T", .attributes = "fastmath?: arith.fastmath",
     .traits = "pure", .format = "$lhs `,` $rhs" FLAGS "type($result) `,` type($rhs)"},
    {MICA_OP("complex.sin", "The sine."), UNARY(sin)},
    {MICA_OP("complex.cos", "The cosine."), UNARY(cos)},
    {MICA_OP("complex.tan", "The tangent."), UNARY(tan)},
    {MICA_OP("complex.tanh", "The hyperbolic tangent."), UNARY(tanh)},
    {MICA_OP("complex.atan2", "`-i * log((rhs + i * lhs) / sqrt(lhs * lhs + rhs * rhs))`."), BINARY(atan2)},
    {0},
};

const mica_dialect_def *mica_complex_dialect(void) {
  static const mica_dialect_def dialect = {
      MICA_DIALECT("complex", "Arithmetic and elementary functions on complex numbers."),
      .parses_in_parallel = true,
      .rewrites_in_parallel = true,
      .description =
          "The interpreter rounds sums and products in their own format, and computes the other functions in "
          "double precision. An identity such as `x * 1 = x` is applied only with the fast-math flags that "
          "make it true.",
      .depends = "arith",
      .ops = ops,
      .attrs = attrs,
      .patterns = complex_patterns,
      .materialize = materialize,
      .gives_way = true,
  };
  return &dialect;
}
