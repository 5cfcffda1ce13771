// `arith.select`. The value that is not chosen may be poison, so no rewrite here turns it into logic on both.
#include "parts.h"

#include <mica/parse.h>
#include <mica/print.h>
#include <mica/run.h>

#include <string.h>

enum { CONDITION, IF_TRUE, IF_FALSE };

// `%condition, %a, %b : type`, with the condition's type first if it is shaped.
static bool parse_select(mica_parser *parser) {
  if (!mica_parse_operand(parser, "condition") || !mica_parse_token(parser, ",") ||
      !mica_parse_operand(parser, "true_value") || !mica_parse_token(parser, ",") ||
      !mica_parse_operand(parser, "false_value") || !mica_parse_attr_dict(parser, false) ||
      !mica_parse_token(parser, ":"))
    return false;
  const mica_type *condition = mica_type_int(mica_parser_context(parser), 1), *result = mica_parse_type(parser);
  if (result && mica_parser_accept(parser, ",")) {
    condition = result;
    result = mica_parse_type(parser);
  }
  if (!result)
    return false;
  mica_parser_add_types(parser, "condition", &condition, 1);
  mica_parser_add_types(parser, "result", &result, 1);
  return true;
}

static void print_select(mica_printer *printer, const mica_op *op) {
  for (size_t i = CONDITION; i <= IF_FALSE; i++) {
    mica_print_text(printer, i ? ", " : " ");
    mica_print_value(printer, mica_op_operand(op, i));
  }
  mica_print_attr_dict(printer, op, NULL, false);
  mica_print_text(printer, " : ");
  const mica_type *condition = mica_value_type(mica_op_operand(op, CONDITION));
  if (!mica_type_is_int(condition, 1)) {
    mica_print_type(printer, condition);
    mica_print_text(printer, ", ");
  }
  mica_print_type(printer, type_of(op));
}

static bool verify_select(const mica_op *op) {
  const mica_type *condition = mica_value_type(mica_op_operand(op, CONDITION));
  if (!mica_type_is_shaped(condition) ||
      condition == mica_type_with_scalar(type_of(op), mica_type_element(condition)) ||
      mica_type_kind_of(type_of(op)) == MICA_TYPE_VARIABLE)
    return true;
  return MICA_OP_ERROR(op, "needs one condition, or one for each element of {}, and has {}", type_of(op), condition);
}

static mica_outcome compute_select(const mica_op *op, const mica_number *in, mica_number *out) {
  (void)op;
  mica_number_copy(out, &in[mica_int_is(&in[CONDITION], 0) ? IF_FALSE : IF_TRUE]);
  return MICA_COMPUTED;
}

// Choosing between the two sides of an equality gives the same side either way.
static mica_value *choice_by_equality(const mica_op *op) {
  const mica_op *comparison = defined_by(mica_op_operand(op, CONDITION), "arith.cmpi");
  if (operand_beside(comparison, mica_op_operand(op, IF_TRUE)) != mica_op_operand(op, IF_FALSE))
    return NULL;
  const int64_t predicate = mica_attr_int_value(mica_op_property(comparison, 0));
  return predicate > MICA_CMPI_NE ? NULL : mica_op_operand(op, predicate == MICA_CMPI_EQ ? IF_FALSE : IF_TRUE);
}

static bool fold_select(const mica_op *op, mica_fold *fold) {
  const mica_attr *condition = mica_fold_constant(fold, CONDITION), *if_true = mica_fold_constant(fold, IF_TRUE),
                  *if_false = mica_fold_constant(fold, IF_FALSE);
  if (mica_attr_is_int(condition, 0))
    return mica_fold_to_value(fold, mica_op_operand(op, IF_FALSE));
  if (mica_attr_is_int(condition, 1) || mica_attr_is_poison(if_false) || (if_true && if_true == if_false) ||
      mica_op_operand(op, IF_TRUE) == mica_op_operand(op, IF_FALSE))
    return mica_fold_to_value(fold, mica_op_operand(op, IF_TRUE));
  if (mica_attr_is_poison(if_true))
    return mica_fold_to_value(fold, mica_op_operand(op, IF_FALSE));
  if (mica_value_type(mica_op_operand(op, CONDITION)) == type_of(op) && mica_attr_is_int(if_true, 1) &&
      mica_attr_is_int(if_false, 0))
    return mica_fold_to_value(fold, mica_op_operand(op, CONDITION));
  return mica_fold_to_value(fold, choice_by_equality(op));
}

// Unlike other arithmetic it takes any type, and passes on no poison from the side that is not chosen.
static mica_datum choose(const mica_datum *in) {
  return in[0].kind == MICA_DATUM_NUMBER ? in[mica_int_get_unsigned(&in[0].as.number) ? 1 : 2] : (mica_datum){0};
}

static bool has_shape_of(const mica_datum *side, const mica_array *mask) {
  return side->kind != MICA_DATUM_ARRAY ||
         (mica_array_rank(side->as.array) == mica_array_rank(mask) &&
          !memcmp(mica_array_shape(side->as.array), mica_array_shape(mask), mica_array_rank(mask) * sizeof(int64_t)));
}

static bool evaluate_select(const mica_op *op, mica_machine *machine, const mica_datum *in, mica_datum *out) {
  if (in[0].kind != MICA_DATUM_ARRAY) {
    *out = choose(in);
    return true;
  }
  const mica_array *mask = in[0].as.array;
  if (!has_shape_of(&in[IF_TRUE], mask) || !has_shape_of(&in[IF_FALSE], mask))
    return MICA_MACHINE_STOP(machine, MICA_RUN_UNDEFINED, "has operands of different shapes");
  mica_array *chosen = mica_array_create(machine, mica_type_scalar(type_of(op)), mica_array_shape(mask),
                                         mica_array_rank(mask), MICA_STORAGE_VALUE);
  for (uint64_t i = 0; chosen && i < mica_array_count(mask); i++) {
    mica_datum elements[3] = {0};
    for (size_t side = 0; side < 3; side++)
      if (in[side].kind == MICA_DATUM_ARRAY && !mica_array_get(in[side].as.array, i, &elements[side]))
        return false;
    elements[0] = choose(elements);
    mica_array_set(chosen, i, elements);
  }
  *out = (mica_datum){chosen ? MICA_DATUM_ARRAY : MICA_DATUM_POISON, .as.array = chosen};
  return chosen != NULL;
}

static const mica_evaluation_interface select_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_select};

static const mica_op_def ops[] = {
    {MICA_OP("arith.select", "One of two values, by a condition or by a condition for each element."),
     .description = "The value that is not chosen may be poison.",
     .operands = "condition: like<i1>, true_value: T, false_value: T", .results = "result: T", .where = "T: any",
     .traits = "pure, elementwise", .verify = verify_select, .parse = parse_select, .print = print_select,
     .fold = fold_select, .compute = compute_select, .interfaces = MICA_INTERFACES(&select_evaluation)},
    {0},
};

static bool gives_booleans(const mica_op *op, mica_rewriter *rewriter) {
  return mica_value_type(mica_rewriter_value(rewriter, "c")) == type_of(op) ||
         mica_rewriter_decline(rewriter, "the result is not of the type of the condition");
}

static bool gives_wider_integer(const mica_op *op, mica_rewriter *rewriter) {
  return (mica_type_is_a(type_of(op), "integer.signless") && mica_type_width(type_of(op)) > 1) ||
         mica_rewriter_decline(rewriter, "the result is no integer wider than a bit");
}

static const mica_pattern_def patterns[] = {
    {MICA_RULE("(arith.select $c (arith.select $c $x $_) $y) -> (arith.select $c $x $y)")},
    {MICA_RULE("(arith.select $c $x (arith.select $c $_ $y)) -> (arith.select $c $x $y)")},
    {MICA_RULE("(arith.select (arith.xori $c (constant 1)) $x $y) -> (arith.select $c $y $x)")},
    {MICA_RULE("(arith.select $c (constant 0) $true:(constant 1)) -> (arith.xori $c $true)"), .guard = gives_booleans},
    {MICA_RULE("(arith.select $c (constant 1) (constant 0)) -> (arith.extui $c)"), .guard = gives_wider_integer},
    {MICA_RULE("(arith.select $c (constant 0) (constant 1)) -> (arith.extui (arith.xori $c (constant 1)))"),
     .guard = gives_wider_integer},
    {0},
};

const mica_dialect_def arith_select_part = {MICA_DIALECT_PART, .ops = ops, .patterns = patterns};
