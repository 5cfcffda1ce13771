// The solver with lattices of a user's own. A fact here is a set of labels: the bits of a pointer, with NULL for none.
#include "fixture.h"

#include <mica/range.h>

enum { ANY = 0xFF, CLEAN = 0x100 };

static const void *fact(uintptr_t labels) {
  return (const void *)labels; // NOLINT(performance-no-int-to-ptr)
}

static const void *unknown(mica_dataflow *flow, const mica_value *value) {
  (void)flow, (void)value;
  return fact(ANY | CLEAN);
}

static const void *join(mica_dataflow *flow, const void *known, const void *arriving) {
  (void)flow;
  return fact((uintptr_t)known | (uintptr_t)arriving);
}

// Each output has the op's own `label` and those of all inputs.
static bool transfer(mica_dataflow *flow, const mica_op *op, const void *const *inputs, const void **outputs) {
  const bool backward = mica_dataflow_user_data(flow);
  const size_t operands = mica_op_operand_count(op), results = mica_op_result_count(op);
  uintptr_t labels = (uintptr_t)mica_attr_int_value(mica_op_attr(op, "label")) | (backward ? 0 : CLEAN);
  for (size_t i = 0; i < (backward ? results : operands); i++)
    labels |= (uintptr_t)inputs[i];
  for (size_t i = 0; i < (backward ? operands : results); i++)
    outputs[i] = fact(labels);
  return !mica_op_is(op, "func.call");
}

static const mica_dataflow_def forwards = {MICA_DATAFLOW, .unknown = unknown, .join = join, .transfer = transfer},
                               backwards = {MICA_DATAFLOW, .backward = true,     .unknown = unknown,
                                            .join = join,  .transfer = transfer, .user_data = "backward"};

// Checks that the first result of each op with an `expect` has those labels, and that there are `count` such ops.
static void check_labels(mica_context *context, const mica_dataflow_def *def, size_t count, const char *text) {
  mica_op *module = parse(context, text);
  const mica_dataflow *flow = mica_dataflow_solve(def, module, mica_context_arena(context));
  MICA_EACH_NESTED_OP (op, module) {
    const mica_attr *expected = mica_op_attr(op, "expect");
    const uintptr_t labels = expected ? (uintptr_t)mica_dataflow_fact(flow, mica_op_result(op, 0)) & ANY : 0;
    ck_assert_msg(labels == (uintptr_t)mica_attr_int_value(expected), "%s has %zu", text_of(op), (size_t)labels);
    count -= expected != NULL;
  }
  ck_assert_uint_eq(count, 0);
}

TEST_IN_CONTEXT(facts_go_forwards_around_loops_and_through_calls) {
  check_labels(context, &forwards, 4,
               "func.func private @second(%a: i32, %b: i32) -> i32 { return %b : i32 }\n"
               "func.func @f(%go: i1, %m: index, %n: index) {\n"
               "  %a = arith.constant {label = 1} 0 : i32\n"
               "  %b = arith.constant {label = 2} 0 : i32\n"
               "  %c = call @second(%a, %b) {expect = 2} : (i32, i32) -> i32\n"
               "  %d:2 = scf.for %i = %m to %n step %m iter_args(%x = %a, %y = %c) -> (i32, i32) {\n"
               "    %counter = arith.addi %i, %i {expect = 255} : index\n"
               "    scf.yield %y, %y : i32, i32\n"
               "  } {expect = 3}\n"
               "  cf.br ^loop(%d#1 : i32)\n"
               "^loop(%z: i32):\n"
               "  %seen = arith.addi %z, %z {expect = 6} : i32\n"
               "  %next = arith.addi %z, %z {label = 4} : i32\n"
               "  cf.cond_br %go, ^loop(%next : i32), ^done\n"
               "^done:\n"
               "  return\n"
               "}");
}

TEST_IN_CONTEXT(facts_go_backwards_around_loops_and_through_calls) {
  check_labels(context, &backwards, 5,
               "func.func private @second(%a: i32, %b: i32) -> i32 { return %b : i32 }\n"
               "func.func @f(%m: index) -> i32 {\n"
               "  %go = arith.constant {expect = 255} true\n"
               "  %n = arith.constant 1 : index\n"
               "  %dropped = arith.constant {expect = 0} 0 : i32\n"
               "  %passed = arith.constant {expect = 3} 0 : i32\n"
               "  %first = arith.constant {expect = 1} 0 : i32\n"
               "  %returned = arith.constant {expect = 255} 0 : i32\n"
               "  %c = call @second(%dropped, %passed) : (i32, i32) -> i32\n"
               "  %d:2 = scf.for %i = %m to %n step %m iter_args(%x = %first, %y = %c) -> (i32, i32) {\n"
               "    scf.yield %y, %y : i32, i32\n"
               "  }\n"
               "  %u = arith.addi %d#0, %d#0 {label = 1} : i32\n"
               "  cf.br ^loop(%dropped, %d#1 : i32, i32)\n"
               "^loop(%idle: i32, %z: i32):\n"
               "  %v = arith.addi %z, %z {label = 2} : i32\n"
               "  cf.cond_br %go, ^loop(%idle, %z : i32, i32), ^done\n"
               "^done:\n"
               "  return %returned : i32\n"
               "}");
}

TEST_IN_CONTEXT(what_escapes_backwards_is_unknown) {
  check_labels(context, &backwards, 3,
               "func.func private @outside(i32)\n"
               "func.func @f() {\n"
               "  %a = arith.constant {expect = 255} 0 : i32\n"
               "  %b = arith.constant {expect = 255} 0 : i32\n"
               "  %c = arith.constant {expect = 255} 0 : i32\n"
               "  call @outside(%a) : (i32) -> ()\n"
               "  \"x.region\"() ({ \"x.yield\"(%b) : (i32) -> () }) : () -> ()\n"
               "  \"x.jump\"(%c)[^next] : (i32) -> ()\n"
               "^next(%unused: i32):\n"
               "  return\n"
               "}");
}

static const void *greater(mica_dataflow *flow, const void *known, const void *arriving) {
  (void)flow;
  return (uintptr_t)known > (uintptr_t)arriving ? known : arriving;
}

static const void *infinite(mica_dataflow *flow, const mica_value *value) {
  (void)flow, (void)value;
  return fact(UINTPTR_MAX);
}

static bool count_up(mica_dataflow *flow, const mica_op *op, const void *const *inputs, const void **outputs) {
  ++*(int *)mica_dataflow_user_data(flow);
  outputs[0] = fact(mica_op_operand_count(op) ? (uintptr_t)inputs[0] + 1 : 1);
  return outputs[0];
}

TEST_IN_CONTEXT(a_lattice_of_endless_height_is_solved) {
  mica_op *module = parse(context, "func.func @f() { %one = arith.constant 1 : i32\n cf.br ^loop(%one : i32)\n"
                                   "^loop(%x: i32): %y = arith.addi %x, %x : i32\n cf.br ^loop(%y : i32) }");
  int visits = 0;
  const mica_dataflow_def def = {MICA_DATAFLOW, .unknown = infinite, .join = greater, .transfer = count_up,
                                 .user_data = &visits};
  const mica_dataflow *flow = mica_dataflow_solve(&def, module, mica_context_arena(context));
  ck_assert_ptr_eq(mica_dataflow_fact(flow, mica_op_result(find(module, "arith.addi"), 0)), fact(UINTPTR_MAX));
  ck_assert_int_le(visits, MICA_DATAFLOW_GROWTH_LIMIT + 1);
}

TEST_IN_CONTEXT(constants_rule_paths_out) {
  mica_op *module = parse(context, "func.func @f(%x: i32) { %no = arith.constant false\n"
                                   "scf.if %no { %a = arith.addi %x, %x : i32 } else { %b = arith.subi %x, %x : i32 }\n"
                                   "return }");
  mica_dataflow *flow = mica_dataflow_solve_constants(module, mica_context_arena(context));
  const mica_op *skipped = find(module, "arith.addi"), *taken = find(module, "arith.subi");
  ck_assert(!mica_dataflow_reaches(flow, skipped) && !mica_dataflow_fact(flow, mica_op_result(skipped, 0)));
  ck_assert(mica_dataflow_reaches(flow, taken));
  ck_assert(mica_attr_is_int(mica_dataflow_constant(flow, mica_op_result(taken, 0)), 0));
}

TEST_IN_CONTEXT(two_solutions_live_side_by_side) {
  mica_op *module = parse(context, "func.func @f(%x: i8) { %two = arith.constant 2 : i8\n"
                                   "%four = arith.addi %two, %two : i8\n return }");
  const mica_op *sum = find(module, "arith.addi");
  mica_dataflow *constants = mica_dataflow_solve_constants(module, mica_context_arena(context));
  text_of(module);
  mica_dataflow *ranges = mica_dataflow_solve_ranges(find(module, "func.func"), mica_context_arena(context));
  text_of(module);
  ck_assert(mica_attr_is_int(mica_dataflow_constant(constants, mica_op_result(sum, 0)), 4));
  ck_assert(mica_attr_is_int(mica_dataflow_constant(ranges, mica_op_result(sum, 0)), 4));
  ck_assert(mica_dataflow_reaches(constants, sum));
}

TEST_IN_CONTEXT(a_value_from_outside_the_root_is_unknown) {
  mica_op *module = parse(context, "func.func @f() { %yes = arith.constant true\n"
                                   "scf.if %yes { %a = arith.addi %yes, %yes : i1 }\n return }");
  const mica_dataflow *flow = mica_dataflow_solve(&forwards, find(module, "scf.if"), mica_context_arena(context));
  ck_assert_ptr_eq(mica_dataflow_fact(flow, mica_op_result(find(module, "arith.addi"), 0)), fact(ANY | CLEAN));
}

static void infer_die(const mica_op *op, const mica_int_range *operands, mica_int_range *results) {
  (void)operands;
  const mica_int_range_interface *table = mica_op_interface(op, MICA_INTERFACE_INT_RANGE);
  mica_int_range_bound(&results[0], 1, *(const int *)table->user_data);
}

TEST_IN_CONTEXT(an_op_of_a_plugin_states_its_range) {
  static int sides = 6;
  static const mica_int_range_interface range = {MICA_IMPLEMENT_INT_RANGE, .infer = infer_die, .user_data = &sides};
  static const void *const interfaces[] = {&range, NULL};
  static const mica_op_def ops[] = {
      {MICA_OP("dice.roll", "Rolls a die."), .results = "pips: i8", .interfaces = interfaces}, {0}};
  static const mica_dialect_def dice = {MICA_DIALECT("dice", "Chance."), .ops = ops};
  ck_assert(mica_dialect_register(context, &dice));
  mica_op *module = parse(context, "%a = \"dice.roll\"() : () -> i8\n%b = arith.addi %a, %a : i8");
  const mica_int_range *sum = mica_dataflow_fact(mica_dataflow_solve_ranges(module, mica_context_arena(context)),
                                                 mica_op_result(find(module, "arith.addi"), 0));
  ck_assert(sum->smin == 2 && sum->smax == 12);
}
