// The ops of `arith`, `math` and `index` as LLVM's instructions and intrinsics. An index has 64 bits. Fast-math flags
// are dropped, which is always right.
#include "writer.h"

#include <string.h>

#define BINARY(instruction) "$r = " instruction " $t $0, $1"
#define CAST(instruction) "$r = " instruction " $t $0 to $u"
#define INTRINSIC_1(name) "$r = call $t @llvm." name "($t $0)"
#define INTRINSIC_2(name) "$r = call $t @llvm." name "($t $0, $t $1)"
#define TOTAL_INTRINSIC(name) "$r = call $t @llvm." name "($t $0, i1 false)"
#define HAS_CLASS(mask) "$r = call i1 @llvm.is.fpclass($t $0, i32 " #mask ")"
#define WIDE_PRODUCT(extend)                                                                                           \
  "$r.a = " extend " $t $0 to $w; $r.b = " extend " $t $1 to $w; $r.p = mul $w $r.a, $r.b; $r = trunc $w $r.p to $t; " \
  "$r.h = lshr $w $r.p, $n; $s = trunc $w $r.h to $t"

// A quotient that is not exact moves by one if its sign is the given one.
#define ROUNDED_DIVISION(sign, step)                                                                                   \
  "$r.q = sdiv $t $0, $1; $r.r = srem $t $0, $1; $r.i = icmp ne $t $r.r, 0; $r.x = xor $t $0, $1; "                    \
  "$r.s = icmp " sign " $t $r.x, 0; $r.m = and i1 $r.i, $r.s; $r.n = " step " $t $r.q, 1; "                            \
  "$r = select i1 $r.m, $t $r.n, $t $r.q"
// The remainder of the least integer by -1 is zero, where LLVM's is undefined.
#define SIGNED_REMAINDER "$r.m = icmp eq $t $1, -1; $r.a = select i1 $r.m, $t 0, $t $0; $r = srem $t $r.a, $1"
#define CEILING_SIGNED ROUNDED_DIVISION("sge", "add")
#define FLOOR_SIGNED ROUNDED_DIVISION("slt", "sub")
#define CEILING_UNSIGNED                                                                                               \
  "$r.q = udiv $t $0, $1; $r.r = urem $t $0, $1; $r.i = icmp ne $t $r.r, 0; $r.n = add $t $r.q, 1; "                   \
  "$r = select i1 $r.i, $t $r.n, $t $r.q"

static void write_integer_comparison(writer *w, const mica_op *op) {
  static const char *const predicates[] = {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"};
  const mica_attr *asked = mica_op_property(op, 0);
  const int64_t predicate = mica_attr_int_value(mica_op_is(op, "index.cmp") ? mica_attr_child(asked, 0) : asked);
  write_pattern(w, op, text(w, "$r = icmp %s $t $0, $1", predicates[predicate]));
}

static void write_float_comparison(writer *w, const mica_op *op) {
  static const char *const predicates[] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                           "ueq",   "ugt", "uge", "ult", "ule", "une", "uno", "true"};
  write_pattern(w, op,
                text(w, "$r = fcmp %s $t $0, $1", predicates[mica_attr_int_value(mica_op_attr(op, "predicate"))]));
}

static void write_float_truncation(writer *w, const mica_op *op) {
  if (mica_attr_int_value(mica_op_attr(op, "roundingmode")) != MICA_ROUND_NEAREST_EVEN)
    REFUSE(w, "has a rounding mode, but LLVM IR is written only for rounding to the nearest");
  write_pattern(w, op, CAST("fptrunc"));
}

// What LLVM has no intrinsic for is the C library's function of the op's name. Narrower floats go through `float`.
static void write_library_call(writer *w, const mica_op *op) {
  const uint32_t width = mica_type_width(mica_value_type(mica_op_operand(op, 0)));
  if (width > 64)
    REFUSE(w, "is written as a call to the C library, which is done for floats of up to 64 bits");
  const char *name = text(w, "%s%s", strchr(mica_op_name(op), '.') + 1, width == 64 ? "" : "f");
  const char *type = width == 64 ? "double" : "float";
  declare(w, name, text(w, "declare %s @%s(%s)", type, name, type));
  write_pattern(w, op,
                width >= 32 ? text(w, "$r = call $t @%s($t $0)", name)
                            : text(w,
                                   "$r.a = fpext $t $0 to float; $r.b = call float @%s(float $r.a); "
                                   "$r = fptrunc float $r.b to $t",
                                   name));
}

static void write_float_power(writer *w, const mica_op *op) {
  write_pattern(
      w, op,
      text(w, "$r.e = sitofp %s to $t; $r = call $t @llvm.pow($t $0, $t $r.e)", typed_text(w, mica_op_operand(op, 1))));
}

// By squaring. A negative exponent leaves nothing of any base but 1 and -1.
static void write_integer_power(writer *w, const mica_op *op) {
  const char *type = type_text(w, mica_value_type(mica_op_operand(op, 0)));
  const char *name = text(w, "mica.ipowi.%s", type);
  declare(w, name,
          text(w,
               "define internal %1$s @%2$s(%1$s %%base, %1$s %%exponent) {\n"
               "entry:\n  %%negative = icmp slt %1$s %%exponent, 0\n"
               "  br i1 %%negative, label %%invert, label %%loop\n"
               "invert:\n  %%inverse = sdiv %1$s 1, %%base\n  %%magnitude = sub %1$s 0, %%exponent\n  br label %%loop\n"
               "loop:\n  %%b = phi %1$s [%%base, %%entry], [%%inverse, %%invert], [%%square, %%loop]\n"
               "  %%e = phi %1$s [%%exponent, %%entry], [%%magnitude, %%invert], [%%half, %%loop]\n"
               "  %%p = phi %1$s [1, %%entry], [1, %%invert], [%%next, %%loop]\n"
               "  %%bit = and %1$s %%e, 1\n  %%odd = icmp ne %1$s %%bit, 0\n  %%more = mul %1$s %%p, %%b\n"
               "  %%next = select i1 %%odd, %1$s %%more, %1$s %%p\n  %%square = mul %1$s %%b, %%b\n"
               "  %%half = lshr %1$s %%e, 1\n  %%again = icmp ugt %1$s %%e, 1\n"
               "  br i1 %%again, label %%loop, label %%done\n"
               "done:\n  ret %1$s %%next\n}",
               type, name));
  write_pattern(w, op, text(w, "$r = call $t @%s($t $0, $t $1)", name));
}

const lowering arithmetic_lowerings[] = {
    PATTERN("arith.addi", BINARY("add$o")),
    PATTERN("arith.subi", BINARY("sub$o")),
    PATTERN("arith.muli", BINARY("mul$o")),
    PATTERN("arith.divsi", BINARY("sdiv")),
    PATTERN("arith.divui", BINARY("udiv")),
    PATTERN("arith.remsi", SIGNED_REMAINDER),
    PATTERN("arith.remui", BINARY("urem")),
    PATTERN("arith.ceildivsi", CEILING_SIGNED),
    PATTERN("arith.ceildivui", CEILING_UNSIGNED),
    PATTERN("arith.floordivsi", FLOOR_SIGNED),
    PATTERN("arith.andi", BINARY("and")),
    PATTERN("arith.ori", BINARY("or")),
    PATTERN("arith.xori", BINARY("xor")),
    PATTERN("arith.shli", BINARY("shl$o")),
    PATTERN("arith.shrsi", BINARY("ashr")),
    PATTERN("arith.shrui", BINARY("lshr")),
    PATTERN("arith.minsi", INTRINSIC_2("smin")),
    PATTERN("arith.maxsi", INTRINSIC_2("smax")),
    PATTERN("arith.minui", INTRINSIC_2("umin")),
    PATTERN("arith.maxui", INTRINSIC_2("umax")),
    PATTERN("arith.addui_extended", BINARY("add") "; $s = icmp ult $t $r, $0"),
    PATTERN("arith.mulsi_extended", WIDE_PRODUCT("sext")),
    PATTERN("arith.mului_extended", WIDE_PRODUCT("zext")),
    WRITER("arith.cmpi", write_integer_comparison),
    PATTERN("arith.select", "$r = select $t $0, $u $1, $u $2"),

    PATTERN("arith.addf", BINARY("fadd")),
    PATTERN("arith.subf", BINARY("fsub")),
    PATTERN("arith.mulf", BINARY("fmul")),
    PATTERN("arith.divf", BINARY("fdiv")),
    PATTERN("arith.remf", BINARY("frem")),
    PATTERN("arith.negf", "$r = fneg $t $0"),
    PATTERN("arith.minimumf", INTRINSIC_2("minimum")),
    PATTERN("arith.maximumf", INTRINSIC_2("maximum")),
    PATTERN("arith.minnumf", INTRINSIC_2("minimumnum")),
    PATTERN("arith.maxnumf", INTRINSIC_2("maximumnum")),
    WRITER("arith.cmpf", write_float_comparison),

    PATTERN("arith.extsi", CAST("sext")),
    PATTERN("arith.extui", CAST("zext")),
    PATTERN("arith.trunci", CAST("trunc$o")),
    PATTERN("arith.extf", CAST("fpext")),
    WRITER("arith.truncf", write_float_truncation),
    PATTERN("arith.sitofp", CAST("sitofp")),
    PATTERN("arith.uitofp", CAST("uitofp")),
    PATTERN("arith.fptosi", CAST("fptosi")),
    PATTERN("arith.fptoui", CAST("fptoui")),
    PATTERN("arith.bitcast", CAST("bitcast")),
    PATTERN("arith.index_cast", CAST("$x")),
    PATTERN("arith.index_castui", CAST("$z")),

    PATTERN("index.add", BINARY("add")),
    PATTERN("index.sub", BINARY("sub")),
    PATTERN("index.mul", BINARY("mul")),
    PATTERN("index.divs", BINARY("sdiv")),
    PATTERN("index.divu", BINARY("udiv")),
    PATTERN("index.rems", SIGNED_REMAINDER),
    PATTERN("index.remu", BINARY("urem")),
    PATTERN("index.ceildivs", CEILING_SIGNED),
    PATTERN("index.ceildivu", CEILING_UNSIGNED),
    PATTERN("index.floordivs", FLOOR_SIGNED),
    PATTERN("index.and", BINARY("and")),
    PATTERN("index.or", BINARY("or")),
    PATTERN("index.xor", BINARY("xor")),
    PATTERN("index.shl", BINARY("shl")),
    PATTERN("index.shrs", BINARY("ashr")),
    PATTERN("index.shru", BINARY("lshr")),
    PATTERN("index.mins", INTRINSIC_2("smin")),
    PATTERN("index.maxs", INTRINSIC_2("smax")),
    PATTERN("index.minu", INTRINSIC_2("umin")),
    PATTERN("index.maxu", INTRINSIC_2("umax")),
    PATTERN("index.casts", CAST("$x")),
    PATTERN("index.castu", CAST("$z")),
    PATTERN("index.sizeof", "$r = bitcast i64 64 to i64"),
    WRITER("index.cmp", write_integer_comparison),

    PATTERN("math.absi", TOTAL_INTRINSIC("abs")),
    PATTERN("math.ctlz", TOTAL_INTRINSIC("ctlz")),
    PATTERN("math.cttz", TOTAL_INTRINSIC("cttz")),
    PATTERN("math.ctpop", INTRINSIC_1("ctpop")),
    WRITER("math.ipowi", write_integer_power),
    PATTERN("math.absf", INTRINSIC_1("fabs")),
    PATTERN("math.copysign", INTRINSIC_2("copysign")),
    PATTERN("math.ceil", INTRINSIC_1("ceil")),
    PATTERN("math.floor", INTRINSIC_1("floor")),
    PATTERN("math.round", INTRINSIC_1("round")),
    PATTERN("math.roundeven", INTRINSIC_1("roundeven")),
    PATTERN("math.trunc", INTRINSIC_1("trunc")),
    PATTERN("math.clampf", "$r.a = call $t @llvm.minimum($t $0, $t $2); $r = call $t @llvm.maximum($t $r.a, $t $1)"),
    PATTERN("math.fma", "$r = call $t @llvm.fma($t $0, $t $1, $t $2)"),
    PATTERN("math.sqrt", INTRINSIC_1("sqrt")),
    PATTERN("math.rsqrt", "$r.a = call $t @llvm.sqrt($t $0); $r.b = uitofp i1 true to $t; $r = fdiv $t $r.b, $r.a"),
    PATTERN("math.powf", INTRINSIC_2("pow")),
    WRITER("math.fpowi", write_float_power),
    PATTERN("math.exp", INTRINSIC_1("exp")),
    PATTERN("math.exp2", INTRINSIC_1("exp2")),
    PATTERN("math.log", INTRINSIC_1("log")),
    PATTERN("math.log2", INTRINSIC_1("log2")),
    PATTERN("math.log10", INTRINSIC_1("log10")),
    PATTERN("math.sin", INTRINSIC_1("sin")),
    PATTERN("math.cos", INTRINSIC_1("cos")),
    PATTERN("math.sincos", INTRINSIC_1("sin") "; $s = call $t @llvm.cos($t $0)"),
    PATTERN("math.tan", INTRINSIC_1("tan")),
    PATTERN("math.asin", INTRINSIC_1("asin")),
    PATTERN("math.acos", INTRINSIC_1("acos")),
    PATTERN("math.atan", INTRINSIC_1("atan")),
    PATTERN("math.atan2", INTRINSIC_2("atan2")),
    PATTERN("math.sinh", INTRINSIC_1("sinh")),
    PATTERN("math.cosh", INTRINSIC_1("cosh")),
    PATTERN("math.tanh", INTRINSIC_1("tanh")),
    WRITER("math.asinh", write_library_call),
    WRITER("math.acosh", write_library_call),
    WRITER("math.atanh", write_library_call),
    WRITER("math.cbrt", write_library_call),
    WRITER("math.erf", write_library_call),
    WRITER("math.erfc", write_library_call),
    WRITER("math.expm1", write_library_call),
    WRITER("math.log1p", write_library_call),
    PATTERN("math.isnan", HAS_CLASS(3)),
    PATTERN("math.isinf", HAS_CLASS(516)),
    PATTERN("math.isfinite", HAS_CLASS(504)),
    PATTERN("math.isnormal", HAS_CLASS(264)),
    {0},
};
