// The arithmetic of scalar bodies: which op a function is for each kind of number, and how one kind becomes another.
#include "ops.h"

typedef struct function {
  const char *name;
  size_t arity;
  const char *on_floats, *on_integers, *on_booleans, *on_complex; // NULL where it has no meaning.
} function;

static const function functions[] = {
    {"exp", 1, .on_floats = "math.exp"},
    {"log", 1, .on_floats = "math.log"},
    {"abs", 1, .on_floats = "math.absf"},
    {"ceil", 1, .on_floats = "math.ceil"},
    {"floor", 1, .on_floats = "math.floor"},
    {"negf", 1, .on_floats = "arith.negf"},
    {"reciprocal", 1, .on_floats = "arith.divf"},
    {"round", 1, .on_floats = "math.round"},
    {"sqrt", 1, .on_floats = "math.sqrt"},
    {"rsqrt", 1, .on_floats = "math.rsqrt"},
    {"square", 1, .on_floats = "arith.mulf"},
    {"tanh", 1, .on_floats = "math.tanh"},
    {"erf", 1, .on_floats = "math.erf"},
    {"add", 2, "arith.addf", "arith.addi", "arith.ori", "complex.add"},
    {"sub", 2, "arith.subf", "arith.subi", NULL, "complex.sub"},
    {"mul", 2, "arith.mulf", "arith.muli", "arith.andi", "complex.mul"},
    {"div", 2, "arith.divf", "arith.divsi", NULL, "complex.div"},
    {"div_unsigned", 2, NULL, "arith.divui", NULL, NULL},
    {"max_signed", 2, "arith.maximumf", "arith.maxsi", "arith.maxsi", NULL},
    {"min_signed", 2, "arith.minimumf", "arith.minsi", "arith.minsi", NULL},
    {"max_unsigned", 2, NULL, "arith.maxui", "arith.maxui", NULL},
    {"min_unsigned", 2, NULL, "arith.minui", "arith.minui", NULL},
    {"powf", 2, .on_floats = "math.powf"},
    {"select", 3, "arith.select", "arith.select", "arith.select", "arith.select"},
};

static const function *find_function(mica_str name) {
  for (const function *found = functions; found < functions + MICA_COUNT(functions); found++)
    if (mica_str_is(name, found->name))
      return found;
  return NULL;
}

size_t linalg_function_arity(mica_str name) {
  const function *found = find_function(name);
  return found ? found->arity : 0;
}

static const char *op_for(const function *applied, const mica_type *type) {
  if (mica_type_is_a(type, "integer"))
    return mica_type_width(type) == 1 ? applied->on_booleans : applied->on_integers;
  return mica_type_is_a(type, "float")     ? applied->on_floats
         : mica_type_is_a(type, "complex") ? applied->on_complex
                                           : NULL;
}

static mica_value *build_float(mica_builder *builder, const mica_type *type, double value) {
  return MICA_BUILD_VALUE(builder, "arith.constant", MICA_NAMED_ATTRS({"value", mica_attr_float(type, value)}));
}

mica_value *linalg_build_function(mica_builder *builder, mica_str name, mica_value *const *arguments) {
  const function *applied = find_function(name);
  mica_value *last = arguments[applied->arity - 1];
  const mica_type *type = mica_value_type(last);
  const mica_type *other = mica_value_type(arguments[applied->arity > 1 ? applied->arity - 2 : 0]);
  const char *op = op_for(applied, type);
  if (!op || other != type) {
    MICA_ERROR_AT(mica_builder_context(builder), mica_builder_loc(builder),
                  op ? "'{}' needs elements of one type, but has {} and {}" : "'{}' is not defined on {}", name,
                  op ? other : type, type);
    return NULL;
  }
  if (mica_str_is(name, "reciprocal"))
    return MICA_BUILD_VALUE(builder, op, MICA_OPERANDS(build_float(builder, type, 1), last));
  if (mica_str_is(name, "square"))
    return MICA_BUILD_VALUE(builder, op, MICA_OPERANDS(last, last));
  return MICA_BUILD_VALUE(builder, op, .operands = arguments, .operand_count = applied->arity, MICA_RESULTS(type));
}

// Casts

static const char *cast_for(const mica_type *from, const mica_type *to, bool is_signed) {
  const uint32_t before = mica_type_width(from), after = mica_type_width(to);
  const bool to_integer = mica_type_is_a(to, "integer"), to_float = mica_type_is_a(to, "float");
  if (mica_type_is_a(from, "index"))
    return to_integer ? "arith.index_cast" : NULL;
  if (mica_type_is_a(from, "integer") && to_float)
    return is_signed ? "arith.sitofp" : "arith.uitofp";
  if (mica_type_is_a(from, "float") && to_integer)
    return is_signed ? "arith.fptosi" : "arith.fptoui";
  if (!before || !after || before == after || !(to_integer || to_float))
    return NULL;
  if (to_float)
    return before < after ? "arith.extf" : "arith.truncf";
  return before > after ? "arith.trunci" : is_signed ? "arith.extsi" : "arith.extui";
}

static mica_value *cast_to_complex(mica_builder *builder, mica_value *value, const mica_type *type, mica_sign sign) {
  const mica_type *part = mica_type_element(type);
  const bool has_parts = mica_type_is_a(mica_value_type(value), "complex");
  mica_value *real = has_parts ? MICA_BUILD_VALUE(builder, "complex.re", MICA_OPERANDS(value)) : value;
  mica_value *imaginary =
      has_parts ? MICA_BUILD_VALUE(builder, "complex.im", MICA_OPERANDS(value)) : build_float(builder, part, 0);
  real = linalg_build_cast(builder, real, part, sign);
  imaginary = linalg_build_cast(builder, imaginary, part, sign);
  return MICA_BUILD_VALUE(builder, "complex.create", MICA_OPERANDS(real, imaginary), MICA_RESULTS(type));
}

mica_value *linalg_build_cast(mica_builder *builder, mica_value *value, const mica_type *type, mica_sign sign) {
  if (!value || mica_value_type(value) == type)
    return value;
  if (mica_type_is_a(type, "complex") && mica_type_is_a(mica_type_element(type), "float"))
    return cast_to_complex(builder, value, type, sign);
  const char *op = cast_for(mica_value_type(value), type, sign == MICA_AS_SIGNED);
  if (op)
    return MICA_BUILD_VALUE(builder, op, MICA_OPERANDS(value), MICA_RESULTS(type));
  MICA_ERROR_AT(mica_builder_context(builder), mica_builder_loc(builder), "cannot cast elements from {} to {}",
                mica_value_type(value), type);
  return NULL;
}
