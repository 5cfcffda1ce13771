// `convert-complex-to-llvm`. Quotients and elementary functions are calls of the routines that C uses, in double
// precision, as they are in the interpreter. `convert-complex-to-standard` takes apart the ops that C lacks.

#include <mica/core.h>
#include <mica/llvm_lowering.h>

enum { REAL, IMAGINARY, PARTS, MOST_OPERANDS = 2 };

// Parts

static mica_value *build_part(const mica_llvm_site *site, mica_value *number, int64_t part) {
  return mica_llvm_extract(site->builder, number, &part, 1);
}

// Lists the parts of all operands.
static void take_apart(const mica_llvm_site *site, mica_value **parts) {
  for (size_t i = 0; i < PARTS * mica_op_operand_count(site->op); i++)
    parts[i] = build_part(site, site->operands[i / PARTS], (int64_t)(i % PARTS));
}

static mica_value *put_together(const mica_llvm_site *site, mica_value *const *parts) {
  mica_value *number = MICA_BUILD_VALUE(site->builder, "llvm.mlir.poison", MICA_RESULTS(site->types[0]));
  for (int64_t part = 0; part < PARTS; part++)
    number = mica_llvm_insert(site->builder, number, parts[part], &part, 1);
  return number;
}

static mica_value *build_create(mica_llvm_site *site) {
  return put_together(site, site->operands);
}

static mica_value *build_re(mica_llvm_site *site) {
  return build_part(site, site->operands[0], REAL);
}

static mica_value *build_im(mica_llvm_site *site) {
  return build_part(site, site->operands[0], IMAGINARY);
}

static mica_value *cast(const mica_llvm_site *site, const char *name, mica_value *value, const mica_type *type) {
  return !value || mica_value_type(value) == type
             ? value
             : MICA_BUILD_VALUE(site->builder, name, MICA_OPERANDS(value), MICA_RESULTS(type));
}

// A vector of the two parts has their bits in the order of memory.
static mica_value *build_bitcast(mica_llvm_site *site) {
  mica_builder *builder = site->builder;
  mica_value *operand = site->operands[0], *parts[PARTS];
  const mica_type *from = mica_value_type(operand), *to = site->types[0];
  if (from == to)
    return operand;
  const bool joins = mica_type_is(from, "llvm.struct");
  const mica_type *pair = mica_type_vector(mica_llvm_member(joins ? from : to, 0), &(int64_t){PARTS}, 1, NULL);
  mica_value *both = joins ? MICA_BUILD_VALUE(builder, "llvm.mlir.poison", MICA_RESULTS(pair))
                           : cast(site, "llvm.bitcast", operand, pair);
  for (int64_t part = 0; part < PARTS; part++) {
    mica_value *position = mica_llvm_int(builder, site->index, part);
    if (joins)
      both = MICA_BUILD_VALUE(builder, "llvm.insertelement",
                              MICA_OPERANDS(both, build_part(site, operand, part), position));
    else
      parts[part] = MICA_BUILD_VALUE(builder, "llvm.extractelement", MICA_OPERANDS(both, position));
  }
  return joins ? cast(site, "llvm.bitcast", both, to) : put_together(site, parts);
}

// Arithmetic

static const mica_type *part_type(const mica_llvm_site *site) {
  return mica_type_element(mica_value_type(mica_op_operand(site->op, 0)));
}

// A float that LLVM lacks has become an integer.
static bool has_float_parts(const mica_llvm_site *site) {
  return mica_llvm_convert_type(site, part_type(site)) == part_type(site) ||
         mica_rewriter_decline(site->rewriter, "LLVM cannot compute with floats of this format");
}

static mica_value *compute(const mica_llvm_site *site, const char *name, mica_value *a, mica_value *b) {
  return mica_llvm_carry_flags(site, MICA_BUILD_VALUE(site->builder, name, MICA_OPERANDS(a, b)));
}

// `a * b` and `c * d`, combined by the named op.
static mica_value *combine_products(const mica_llvm_site *site, const char *name, mica_value *const factors[4]) {
  mica_value *first = compute(site, "llvm.fmul", factors[0], factors[1]);
  return compute(site, name, first, compute(site, "llvm.fmul", factors[2], factors[3]));
}

// The user data names the op for each part.
static mica_value *build_by_parts(mica_llvm_site *site) {
  mica_value *z[MOST_OPERANDS * PARTS], **w = z + PARTS;
  if (!has_float_parts(site))
    return NULL;
  take_apart(site, z);
  for (size_t part = 0; part < PARTS; part++)
    z[part] = compute(site, site->user_data, z[part], w[part]);
  return put_together(site, z);
}

#define FACTORS(...) ((mica_value *const[]){__VA_ARGS__})

static mica_value *build_product(mica_llvm_site *site) {
  mica_value *z[MOST_OPERANDS * PARTS], **w = z + PARTS, *parts[PARTS];
  if (!has_float_parts(site))
    return NULL;
  take_apart(site, z);
  parts[REAL] = combine_products(site, "llvm.fsub", FACTORS(z[REAL], w[REAL], z[IMAGINARY], w[IMAGINARY]));
  parts[IMAGINARY] = combine_products(site, "llvm.fadd", FACTORS(z[IMAGINARY], w[REAL], z[REAL], w[IMAGINARY]));
  return put_together(site, parts);
}

static mica_value *build_schoolbook_quotient(mica_llvm_site *site) {
  mica_value *z[MOST_OPERANDS * PARTS], **w = z + PARTS, *parts[PARTS];
  if (!mica_llvm_option(site->pass, "complex-range")) {
    mica_rewriter_decline(site->rewriter, "the pass asks for the whole range");
    return NULL;
  }
  if (!has_float_parts(site))
    return NULL;
  take_apart(site, z);
  mica_value *norm = combine_products(site, "llvm.fadd", FACTORS(w[REAL], w[REAL], w[IMAGINARY], w[IMAGINARY]));
  parts[REAL] = combine_products(site, "llvm.fadd", FACTORS(z[REAL], w[REAL], z[IMAGINARY], w[IMAGINARY]));
  parts[IMAGINARY] = combine_products(site, "llvm.fsub", FACTORS(z[IMAGINARY], w[REAL], z[REAL], w[IMAGINARY]));
  for (size_t part = 0; part < PARTS; part++)
    parts[part] = compute(site, "llvm.fdiv", parts[part], norm);
  return put_together(site, parts);
}

// The user data names the function. x86-64 and AArch64 pass a `double complex` as two doubles, and return it as a
// struct.
static mica_value *build_call(mica_llvm_site *site) {
  mica_context *context = mica_op_context(site->op);
  const mica_type *part = part_type(site), *wide = mica_type_float(context, MICA_FLOAT_F64);
  if (!has_float_parts(site))
    return NULL;
  if (mica_type_width(part) > mica_type_width(wide)) {
    mica_rewriter_decline(site->rewriter, "it is a call in double precision, and its parts have more");
    return NULL;
  }
  mica_value *parts[MOST_OPERANDS * PARTS];
  const size_t count = PARTS * mica_op_operand_count(site->op);
  take_apart(site, parts);
  for (size_t i = 0; i < count; i++)
    parts[i] = cast(site, "llvm.fpext", parts[i], wide);
  const bool is_real = site->types[0] == part;
  const mica_type *type =
      is_real ? wide : mica_llvm_type_struct(context, (const mica_type *[]){wide, wide}, PARTS, false);
  const char *name = mica_llvm_math_function(site, site->user_data, wide, NULL);
  const mica_op *call = name ? mica_llvm_call(site, name, parts, count, type) : NULL;
  mica_value *result = call ? mica_op_result(call, 0) : NULL;
  if (!result || is_real || part == wide)
    return cast(site, "llvm.fptrunc", result, site->types[0]);
  for (int64_t i = 0; i < PARTS; i++)
    parts[i] = cast(site, "llvm.fptrunc", build_part(site, result, i), part);
  return put_together(site, parts);
}

#define CALL(op, function) MICA_LLVM_RULE("complex." op), .build = build_call, .user_data = (function)

static const mica_llvm_rule rules[] = {
    {MICA_LLVM_ROW("complex.constant", "llvm.mlir.constant")},
    {MICA_LLVM_RULE("complex.create"), .build = build_create},
    {MICA_LLVM_RULE("complex.re"), .build = build_re},
    {MICA_LLVM_RULE("complex.im"), .build = build_im},
    {MICA_LLVM_RULE("complex.bitcast"), .build = build_bitcast},
    {MICA_LLVM_RULE("complex.add"), .build = build_by_parts, .user_data = "llvm.fadd"},
    {MICA_LLVM_RULE("complex.sub"), .build = build_by_parts, .user_data = "llvm.fsub"},
    {MICA_LLVM_RULE("complex.mul"), .build = build_product},
    {MICA_LLVM_RULE("complex.div"), .build = build_schoolbook_quotient},
    {CALL("div", "__divdc3")},
    {CALL("abs", "cabs")},
    {CALL("angle", "carg")},
    {CALL("sqrt", "csqrt")},
    {CALL("exp", "cexp")},
    {CALL("log", "clog")},
    {CALL("sin", "csin")},
    {CALL("cos", "ccos")},
    {CALL("tan", "ctan")},
    {CALL("tanh", "ctanh")},
    {0},
};

static const mica_llvm_lowering lowering = {MICA_LLVM_LOWERING("complex"), .rules = rules};

const mica_pass_def complex_to_llvm_passes[] = {
    {MICA_PASS("convert-complex-to-llvm", "Turns complex numbers into structs, and their functions into C's."),
     MICA_LLVM_PASS(&lowering), .title = "ConvertComplexToLLVMPass",
     .description = "A `complex-range` other than `improved` divides by the schoolbook formula, which overflows early.",
     .options = "complex-range: improved | basic | none = improved", .depends = "complex, llvm", .gives_way = true},
    {0},
};
