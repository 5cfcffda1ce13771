// The terminators other than `invoke`, and the patterns that tidy branches.
#include "parts.h"

#include <mica/rewrite.h>

// Syntax

bool llvm_parse_typed_values(mica_parser *parser, const char *field) {
  const mica_loc loc = mica_parser_loc(parser);
  const mica_type **types = NULL;
  size_t count = 0, type_count = 0;
  if (!mica_parse_operands(parser, field, &count) ||
      (count && !(mica_parse_token(parser, ":") && mica_parse_types(parser, &types, &type_count))))
    return false;
  if (count != type_count)
    return MICA_ERROR_AT(mica_parser_context(parser), loc, "expected {} types, one for each value, but found {}", count,
                         type_count);
  mica_parser_add_types(parser, field, types, count);
  return mica_parse_token(parser, ")");
}

void llvm_print_typed_values(mica_printer *printer, mica_value *const *values, size_t count) {
  mica_print_text(printer, "(");
  mica_print_values(printer, values, count);
  mica_print_text(printer, count ? " : " : "");
  mica_print_value_types(printer, values, count);
  mica_print_text(printer, ")");
}

// A successor that is passed nothing still has its group of operands.
bool llvm_parse_edge(mica_parser *parser, const char *successors, const char *operands) {
  return mica_parse_successor(parser, successors) &&
         (mica_parser_accept(parser, "(") ? llvm_parse_typed_values(parser, operands)
                                          : mica_parse_operands(parser, operands, NULL));
}

static mica_value **passed_values(const mica_op *op, size_t successor, size_t *count) {
  mica_range range;
  mica_branch_operands(op, successor, &range);
  mica_value **values = MICA_SCRATCH(mica_op_context(op), mica_value *, range.count);
  for (*count = 0; *count < range.count; ++*count)
    values[*count] = mica_op_operand(op, range.start + *count);
  return values;
}

void llvm_print_edge(mica_printer *printer, const mica_op *op, size_t successor) {
  size_t count;
  mica_value **values = passed_values(op, successor, &count);
  mica_print_successor(printer, mica_op_successor(op, successor));
  if (count)
    llvm_print_typed_values(printer, values, count);
}

static bool parse_cases(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)fields, (void)user_data;
  const mica_type *type = mica_parser_types(parser, "value", NULL)[0];
  mica_buffer *data = mica_buffer_create(mica_context_scratch(mica_parser_context(parser)));
  int64_t count = 0;
  if (!mica_parse_token(parser, "["))
    return false;
  for (bool more = !mica_parser_peek(parser, "]"); more; more = mica_parser_accept(parser, ","), count++) {
    mica_number number = {0};
    if (!mica_attr_get_number(mica_parse_number(parser, type), &number))
      return false;
    mica_number_store(&number, mica_buffer_extend(data, (number.width + 7U) / 8));
    mica_number_clear(&number);
    if (!mica_parse_token(parser, ":") || !llvm_parse_edge(parser, "caseDestinations", "caseOperands"))
      return false;
  }
  if (count)
    mica_parser_set_attr(parser, "case_values",
                         mica_attr_dense(mica_type_vector(type, &count, 1, NULL), mica_buffer_text(data)));
  return mica_parse_token(parser, "]");
}

static bool write_to_printer(mica_str text, void *printer) {
  mica_print_str(printer, text);
  return true;
}

static void print_cases(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)fields, (void)user_data;
  const mica_attr *values = mica_op_attr(op, "case_values");
  mica_number value = {0};
  mica_print_text(printer, "[");
  for (size_t i = 0; i + 1 < mica_op_successor_count(op) && mica_elements_get_number(values, i, &value); i++) {
    mica_print_text(printer, i ? "," : "");
    mica_print_newline(printer, 1);
    mica_int_print(&value, MICA_AS_SIGNED, write_to_printer, printer);
    mica_print_text(printer, ": ");
    llvm_print_edge(printer, op, i + 1);
  }
  mica_number_clear(&value);
  mica_print_newline(printer, 0);
  mica_print_text(printer, "]");
}

static bool parse_targets(mica_parser *parser, const char *const *fields, void *user_data) {
  (void)user_data;
  if (!mica_parse_token(parser, "["))
    return false;
  for (bool more = !mica_parser_peek(parser, "]"); more; more = mica_parser_accept(parser, ","))
    if (!llvm_parse_edge(parser, fields[0], fields[1]))
      return false;
  return mica_parse_token(parser, "]");
}

static void print_targets(mica_printer *printer, const mica_op *op, const char *const *fields, void *user_data) {
  (void)fields, (void)user_data;
  mica_print_text(printer, "[");
  for (size_t i = 0; i < mica_op_successor_count(op); i++) {
    mica_print_text(printer, i ? "," : "");
    mica_print_newline(printer, 0);
    llvm_print_edge(printer, op, i);
  }
  if (mica_op_successor_count(op))
    mica_print_newline(printer, 0);
  mica_print_text(printer, "]");
}

static const mica_directive_def directives[] = {
    {MICA_DIRECTIVE("Cases"), .parse = parse_cases, .print = print_cases},
    {MICA_DIRECTIVE("Targets"), .parse = parse_targets, .print = print_targets},
    {0},
};

// Rules

bool llvm_verify_weights(const mica_op *op) {
  const uint64_t count = mica_elements_count(mica_op_attr(op, "branch_weights"));
  return !count || count == mica_op_successor_count(op) ||
         MICA_OP_ERROR(op, "has {} weights for {} successors", count, mica_op_successor_count(op));
}

static bool verify_groups(const mica_op *op, const char *segments, uint64_t successors) {
  const uint64_t groups = mica_elements_count(mica_op_attr(op, segments));
  return groups == successors || MICA_OP_ERROR(op, "has {} groups of operands for {} successors", groups, successors);
}

static bool verify_switch(const mica_op *op) {
  const mica_attr *values = mica_op_attr(op, "case_values");
  const mica_type *type = mica_value_type(mica_op_operand(op, 0));
  const uint64_t cases = mica_op_successor_count(op) - 1;
  if (values && mica_elements_type(values) != type)
    return MICA_OP_ERROR(op, "switches on {}, but its cases are {}", type, mica_elements_type(values));
  if (mica_elements_count(values) != cases)
    return MICA_OP_ERROR(op, "has {} case values for {} case successors", mica_elements_count(values), cases);
  return verify_groups(op, "case_operand_segments", cases) && llvm_verify_weights(op);
}

static bool verify_indirect(const mica_op *op) {
  return verify_groups(op, "indbr_operand_segments", mica_op_successor_count(op));
}

static bool verify_return(const mica_op *op) {
  const mica_op *function = llvm_enclosing_function(op);
  const mica_type *signature = function ? mica_op_function_type(function) : NULL;
  const mica_type *wanted = mica_type_result_count(signature) ? mica_type_results(signature)[0] : NULL;
  const mica_type *given = mica_op_operand_count(op) ? mica_value_type(mica_op_operand(op, 0)) : NULL;
  if (!function || given == wanted)
    return true;
  mica_diagnostic *error = !given    ? MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "must return {}", wanted)
                           : !wanted ? MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "must return nothing")
                                     : MICA_OP_DIAGNOSTIC(op, MICA_ERROR, "must return {}, not {}", wanted, given);
  MICA_ADD_NOTE(error, mica_op_loc(function), "the function is declared here");
  return mica_diagnostic_emit(error);
}

// Known ways

static bool choose_by_condition(const mica_op *op, const mica_attr *const *constants, size_t *successor) {
  (void)op;
  *successor = mica_attr_is_int(constants[0], 0);
  return mica_attr_kind_of(constants[0]) == MICA_ATTR_INTEGER;
}

static bool choose_by_value(const mica_op *op, const mica_attr *const *constants, size_t *successor) {
  const mica_attr *values = mica_op_attr(op, "case_values");
  mica_number known = {0}, value = {0};
  if (!mica_attr_get_number(constants[0], &known))
    return false;
  *successor = 0;
  for (size_t i = 0; !*successor && i < mica_elements_count(values) && mica_elements_get_number(values, i, &value); i++)
    *successor = mica_number_equal(&value, &known) ? i + 1 : 0;
  mica_number_clear(&known);
  mica_number_clear(&value);
  return true;
}

static bool take_constant_way(mica_op *op, mica_rewriter *rewriter) {
  const mica_branch_interface *branch = mica_op_interface(op, MICA_INTERFACE_BRANCH);
  const mica_attr *selector = mica_value_constant(mica_op_operand(op, 0));
  size_t successor, count;
  if (!branch->choose(op, &selector, &successor))
    return mica_rewriter_decline(rewriter, "it does not branch on a constant");
  mica_value **values = passed_values(op, successor, &count);
  MICA_BUILD(mica_rewriter_builder(rewriter), "llvm.br", .operands = values, .operand_count = count,
             MICA_SUCCESSORS(mica_op_successor(op, successor)));
  mica_op_erase(op);
  return true;
}

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("take-constant-way", "llvm.cond_br"), .rewrite = take_constant_way},
    {MICA_PATTERN("take-constant-case", "llvm.switch"), .rewrite = take_constant_way},
    {0},
};

// The table

static const mica_branch_interface by_condition = {MICA_IMPLEMENT_BRANCH, .choose = choose_by_condition};
static const mica_branch_interface by_value = {MICA_IMPLEMENT_BRANCH, .choose = choose_by_value};
static const mica_inline_interface becomes_jump = {MICA_IMPLEMENT_INLINE, .jump = "llvm.br"};

#define EDGE(block, values) " $" block " (`(` $" values "^ `:` type($" values ") `)`)? "
#define LOOP "loop_annotation?: #llvm.loop_annotation"

static const mica_op_def ops[] = {
    {MICA_OP("llvm.br", "Branches to a block."), .operands = "destOperands*: @type", .attributes = LOOP,
     .successors = "dest(destOperands)", .traits = "pure, terminator",
     .format = EDGE("dest", "destOperands") "attr-dict"},
    {MICA_OP("llvm.cond_br", "Branches to one of two blocks."),
     .operands = "condition: i1, trueDestOperands*: @type, falseDestOperands*: @type",
     .attributes = LLVM_WEIGHTS ", " LOOP, .successors = "trueDest(trueDestOperands), falseDest(falseDestOperands)",
     .traits = "pure, terminator", .interfaces = MICA_INTERFACES(&by_condition), .verify = llvm_verify_weights,
     .format = "$condition (`weights` `(` $branch_weights^ `)`)? `,`" EDGE("trueDest", "trueDestOperands") "`,`" EDGE(
         "falseDest", "falseDestOperands") "attr-dict"},
    {MICA_OP("llvm.switch", "Branches to the block of the case that equals a value, or else to the first."),
     .operands = "value: integer.signless, defaultOperands*: @type, caseOperands**(case_operand_segments): @type",
     .attributes = "case_values?: dense<integer>, case_operand_segments: dense_array<i32>, " LLVM_WEIGHTS,
     .successors = "defaultDestination(defaultOperands), caseDestinations*(caseOperands)", .traits = "pure, terminator",
     .interfaces = MICA_INTERFACES(&by_value), .verify = verify_switch,
     .format = "$value `:` type($value) `,`" EDGE("defaultDestination", "defaultOperands") //
     "custom<Cases>(ref(type($value)), $case_values, $caseDestinations, $caseOperands, type($caseOperands)) attr-dict"},
    {MICA_OP("llvm.indirectbr", "Branches to the one of some blocks that has an address."),
     .operands = "addr: !llvm.ptr, succOperands**(indbr_operand_segments): any",
     .attributes = "indbr_operand_segments: dense_array<i32>", .successors = "targets*(succOperands)",
     .traits = "pure, terminator, no_inline", .verify = verify_indirect,
     .format = "$addr `:` qualified(type($addr)) `,` custom<Targets>($targets, $succOperands, type($succOperands)) "
               "attr-dict"},
    {MICA_OP("llvm.return", "Leaves a function, or gives the value of a global or alias."), .operands = "arg?: @type",
     .traits = "pure, terminator, return", .format = "attr-dict ($arg^ `:` type($arg))?",
     .interfaces = MICA_INTERFACES(&becomes_jump), .verify = verify_return},
    {MICA_OP("llvm.resume", "Goes on unwinding with an exception."), .operands = "value: @type", .traits = "terminator",
     .format = "$value attr-dict `:` type($value)"},
    {MICA_OP("llvm.unreachable", "Ends a block that control never finishes."), .traits = "terminator",
     .format = "attr-dict"},
    {0},
};

const mica_dialect_def llvm_branches_part = {MICA_DIALECT_PART, .ops = ops, .directives = directives,
                                             .patterns = patterns, .gives_way = true};
