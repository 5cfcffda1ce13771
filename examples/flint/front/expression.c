// Reads expressions by precedence climbing, and checks their types.
#include "compiler.h"

const char *type_name(const compiler *self, const mica_type *type) {
  if (mica_type_is(type, "flint.stack"))
    return flint_element(type) == self->int_type ? "{int}" : "{float}";
  if (flint_element(type))
    return flint_element(type) == self->int_type ? "[int]" : "[float]";
  return type == self->bool_type ? "bool" : type == self->int_type ? "int" : "float";
}

mica_value *read_expression_of(compiler *self, const mica_type *type) {
  const mica_loc loc = self->next.loc;
  mica_value *value = read_expression(self);
  if (!value || mica_value_type(value) == type)
    return value;
  FAIL(self, loc, "expected {}, but this is {}", type_name(self, type), type_name(self, mica_value_type(value)));
  return NULL;
}

static mica_value *build_bool(const compiler *self, bool truth) {
  return mica_builder_constant(self->builder, NULL, mica_attr_bool(self->context, truth), NULL);
}

static mica_value *read_number(compiler *self) {
  const token literal = take(self);
  const bool is_float = literal.kind == TOKEN_FLOAT;
  mica_number number = {0};
  const mica_flags flags =
      is_float ? mica_float_parse(&number, MICA_FLOAT_F64, literal.text) : mica_int_parse(&number, 64, literal.text);
  if (!(flags & (MICA_FLAG_SIGNED_OVERFLOW | MICA_FLAG_OVERFLOW)))
    return mica_builder_constant(self->builder, NULL,
                                 mica_attr_number(is_float ? self->float_type : self->int_type, &number), NULL);
  FAIL(self, literal.loc, "this number is too large");
  return NULL;
}

// Names

mica_value *look_up(compiler *self, const mica_attr *name, mica_loc loc) {
  mica_value *value = mica_map_get(self->values, name);
  if (!value)
    FAIL(self, loc, "'{}' is not defined", mica_attr_string_value(name));
  return value;
}

static mica_value *build_length(compiler *self, mica_value *array, mica_loc loc) {
  mica_builder_set_loc(self->builder, loc);
  if (mica_type_is(mica_value_type(array), "flint.array"))
    return MICA_BUILD_VALUE(self->builder, "flint.length", MICA_OPERANDS(array));
  FAIL(self, loc, "this is no array");
  return NULL;
}

mica_value *read_stack(compiler *self) {
  const mica_loc loc = self->next.loc;
  mica_value *stack = read_expression(self);
  if (!stack || mica_type_is(mica_value_type(stack), "flint.stack"))
    return stack;
  FAIL(self, loc, "this is no stack");
  return NULL;
}

// `(stack)`, after `pop`.
static mica_value *read_pop(compiler *self, mica_loc loc) {
  mica_value *stack = expect(self, "(") ? read_stack(self) : NULL;
  if (!stack || !expect(self, ")"))
    return NULL;
  mica_builder_set_loc(self->builder, loc);
  mica_value *bottom = mica_builder_constant(self->builder, NULL, mica_attr_int(self->int_type, 0), NULL);
  MICA_BUILD(self->builder, "flint.check",
             MICA_OPERANDS(bottom, MICA_BUILD_VALUE(self->builder, "flint.count", MICA_OPERANDS(stack))));
  return MICA_BUILD_VALUE(self->builder, "flint.pop", MICA_OPERANDS(stack));
}

mica_value *read_index(compiler *self, mica_value *array, mica_loc loc) {
  mica_value *index = read_expression_of(self, self->int_type);
  if (!index || !expect(self, "]"))
    return NULL;
  mica_value *length = build_length(self, array, loc);
  return MICA_BUILD(self->builder, "flint.check", MICA_OPERANDS(index, length)) ? index : NULL;
}

mica_op *read_call(compiler *self, const mica_attr *name, mica_loc loc) {
  const mica_op *callee = mica_symbols_find(self->functions, self->module, name);
  if (!callee) {
    FAIL(self, loc, "no function '{}' is defined before here", mica_attr_string_value(name));
    return NULL;
  }
  const mica_type *signature = mica_op_function_type(callee);
  const size_t count = mica_type_input_count(signature);
  mica_value **arguments = MICA_SCRATCH(self->context, mica_value *, count);
  for (size_t i = 0; i < count; i++)
    if ((i && !expect(self, ",")) || !(arguments[i] = read_expression_of(self, mica_type_inputs(signature)[i])))
      return NULL;
  if (!expect(self, ")"))
    return NULL;
  mica_builder_set_loc(self->builder, loc);
  return MICA_BUILD(self->builder, "func.call", .operands = arguments, .operand_count = count,
                    .result_types = mica_type_results(signature), .result_count = mica_type_result_count(signature),
                    MICA_NAMED_ATTRS({"callee", mica_attr_symbol_ref(&name, 1)}));
}

static mica_value *read_call_value(compiler *self, const mica_attr *name, mica_loc loc) {
  const mica_op *call = read_call(self, name, loc);
  if (call && mica_op_result_count(call))
    return mica_op_result(call, 0);
  if (call)
    FAIL(self, loc, "'{}' returns nothing", mica_attr_string_value(name));
  return NULL;
}

static mica_value *read_named(compiler *self) {
  const mica_loc loc = self->next.loc;
  const mica_attr *name = read_name(self);
  if (name && accept(self, "("))
    return read_call_value(self, name, loc);
  mica_value *value = name ? look_up(self, name, loc) : NULL;
  if (value && accept(self, "[")) {
    mica_value *index = read_index(self, value, loc);
    return MICA_BUILD_VALUE(self->builder, "flint.load", MICA_OPERANDS(value, index));
  }
  if (value && mica_type_is(mica_value_type(value), "flint.variable"))
    return MICA_BUILD_VALUE(self->builder, "flint.get", MICA_OPERANDS(value));
  return value;
}

// Operands

// `(expression)`, of any type if `type` is NULL.
static mica_value *read_parenthesized(compiler *self, const mica_type *type) {
  if (!expect(self, "("))
    return NULL;
  mica_value *value = type ? read_expression_of(self, type) : read_expression(self);
  return value && expect(self, ")") ? value : NULL;
}

static mica_value *read_builtin(compiler *self, const char *op, const mica_type *input, const mica_type *result) {
  mica_value *value = read_parenthesized(self, input);
  return MICA_BUILD_VALUE(self->builder, op, MICA_OPERANDS(value), MICA_RESULTS(result));
}

// `(array)` or `(stack)`, after `len`.
static mica_value *read_length(compiler *self, mica_loc loc) {
  mica_value *container = read_parenthesized(self, NULL);
  if (container && mica_type_is(mica_value_type(container), "flint.stack"))
    return MICA_BUILD_VALUE(self->builder, "flint.count", MICA_OPERANDS(container));
  return container ? build_length(self, container, loc) : NULL;
}

static mica_value *read_primary(compiler *self) {
  const mica_loc loc = self->next.loc;
  if (self->next.kind == TOKEN_INTEGER || self->next.kind == TOKEN_FLOAT)
    return read_number(self);
  if (is_next(self, "true") || is_next(self, "false"))
    return build_bool(self, mica_str_is(take(self).text, "true"));
  if (is_next(self, "("))
    return read_parenthesized(self, NULL);
  if (accept(self, "sqrt"))
    return read_builtin(self, "math.sqrt", self->float_type, self->float_type);
  if (accept(self, "float"))
    return read_builtin(self, "arith.sitofp", self->int_type, self->float_type);
  if (accept(self, "int"))
    return read_builtin(self, "arith.fptosi", self->float_type, self->int_type);
  if (accept(self, "len"))
    return read_length(self, loc);
  if (accept(self, "pop"))
    return read_pop(self, loc);
  if (self->next.kind == TOKEN_WORD)
    return read_named(self);
  FAIL(self, loc, "expected an expression");
  return NULL;
}

static mica_value *build_unary(compiler *self, token sign, mica_value *value) {
  const mica_type *type = mica_value_type(value);
  const bool is_minus = mica_str_is(sign.text, "-");
  mica_builder_set_loc(self->builder, sign.loc);
  if (!is_minus && type == self->bool_type)
    return MICA_BUILD_OR_FOLD(self->builder, "arith.xori", MICA_OPERANDS(value, build_bool(self, true)));
  if (is_minus && type == self->float_type)
    return MICA_BUILD_OR_FOLD(self->builder, "arith.negf", MICA_OPERANDS(value));
  if (is_minus && type == self->int_type)
    return MICA_BUILD_OR_FOLD(
        self->builder, "arith.subi",
        MICA_OPERANDS(mica_builder_constant(self->builder, NULL, mica_attr_int(type, 0), type), value));
  FAIL(self, sign.loc, "'{}' does not apply to {}", sign.text, type_name(self, type));
  return NULL;
}

static mica_value *read_operand(compiler *self) {
  if (!nest(self))
    return NULL;
  mica_value *value;
  if (is_next(self, "-") || is_next(self, "!")) {
    const token sign = take(self);
    value = read_operand(self);
    value = value ? build_unary(self, sign, value) : NULL;
  } else {
    value = read_primary(self);
  }
  self->depth--;
  return value;
}

// Operators

enum { LEVEL_OR = 1, LEVEL_AND, LEVEL_COMPARISON, LEVEL_SUM, LEVEL_PRODUCT };

typedef struct infix {
  const char *sign;
  int level;
  const char *on_ints, *on_floats; // An op, or for a comparison its predicate.
} infix;

static const infix infixes[] = {
    {"||", LEVEL_OR, NULL, NULL},
    {"&&", LEVEL_AND, NULL, NULL},
    {"==", LEVEL_COMPARISON, "eq", "oeq"},
    {"!=", LEVEL_COMPARISON, "ne", "une"},
    {"<", LEVEL_COMPARISON, "slt", "olt"},
    {"<=", LEVEL_COMPARISON, "sle", "ole"},
    {">", LEVEL_COMPARISON, "sgt", "ogt"},
    {">=", LEVEL_COMPARISON, "sge", "oge"},
    {"+", LEVEL_SUM, "arith.addi", "arith.addf"},
    {"-", LEVEL_SUM, "arith.subi", "arith.subf"},
    {"*", LEVEL_PRODUCT, "arith.muli", "arith.mulf"},
    {"/", LEVEL_PRODUCT, "arith.divsi", "arith.divf"},
    {"%", LEVEL_PRODUCT, "arith.remsi", "arith.remf"},
};

static const infix *next_infix(const compiler *self) {
  for (size_t i = 0; i < MICA_COUNT(infixes); i++)
    if (is_next(self, infixes[i].sign))
      return &infixes[i];
  return NULL;
}

static mica_value *read_above(compiler *self, int level);

static mica_value *refuse_operands(compiler *self, token sign, const mica_value *lhs, const mica_value *rhs) {
  FAIL(self, sign.loc, "'{}' does not apply to {} and {}", sign.text, type_name(self, mica_value_type(lhs)),
       type_name(self, mica_value_type(rhs)));
  return NULL;
}

static mica_value *read_arithmetic(compiler *self, const infix *kind, mica_value *lhs) {
  const token sign = take(self);
  mica_value *rhs = read_above(self, kind->level);
  if (!rhs)
    return NULL;
  const mica_type *type = mica_value_type(lhs);
  const bool is_float = type == self->float_type;
  if (mica_value_type(rhs) != type || (!is_float && type != self->int_type))
    return refuse_operands(self, sign, lhs, rhs);
  const char *word = is_float ? kind->on_floats : kind->on_ints;
  mica_builder_set_loc(self->builder, sign.loc);
  if (kind->level != LEVEL_COMPARISON)
    return MICA_BUILD_OR_FOLD(self->builder, word, MICA_OPERANDS(lhs, rhs));
  const char *predicates = is_float ? "arith.cmpf_predicate" : "arith.cmpi_predicate";
  return MICA_BUILD_OR_FOLD(self->builder, is_float ? "arith.cmpf" : "arith.cmpi", MICA_OPERANDS(lhs, rhs),
                            MICA_NAMED_ATTRS({"predicate", mica_attr_enum_case(self->context, predicates, word)}));
}

// The right side runs only if the left one leaves the answer open.
static mica_value *read_logical(compiler *self, const infix *kind, mica_value *lhs) {
  const token sign = take(self);
  mica_op *choice = mica_scf_begin_if(self->builder, lhs, &self->bool_type, 1);
  if (kind->level != LEVEL_AND) {
    mica_scf_end(self->builder, choice, &lhs, 1);
    mica_scf_begin_else(self->builder, choice);
  }
  mica_value *rhs = read_above(self, kind->level);
  if (!rhs)
    return NULL;
  if (mica_value_type(lhs) != self->bool_type || mica_value_type(rhs) != self->bool_type)
    return refuse_operands(self, sign, lhs, rhs);
  mica_scf_end(self->builder, choice, &rhs, 1);
  if (kind->level == LEVEL_AND) {
    mica_scf_begin_else(self->builder, choice);
    mica_scf_end(self->builder, choice, &lhs, 1);
  }
  return mica_op_result(choice, 0);
}

// An expression whose operators all bind more tightly than `level`.
static mica_value *read_above(compiler *self, int level) {
  mica_value *value = read_operand(self);
  for (const infix *kind; value && (kind = next_infix(self)) && kind->level > level;)
    value = kind->on_ints ? read_arithmetic(self, kind, value) : read_logical(self, kind, value);
  return value;
}

mica_value *read_expression(compiler *self) {
  return read_above(self, 0);
}
