// The interpreter as a library: a plugin's ops, the host's functions, and memory that stays flat.
#include "fixture.h"

#include <mica/run.h>

#include <stdio.h>

static mica_run_status call_last(mica_op *module, const mica_machine_options *options, mica_datum *results) {
  mica_machine *machine = mica_machine_create(mica_op_context(module), options);
  const mica_run_status status =
      mica_machine_call(machine, mica_block_last_op(mica_op_entry(module, 0)), NULL, results);
  mica_machine_destroy(machine);
  return status;
}

static bool evaluate_twice(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  for (int turn = 0; operands && turn < 2; turn++) {
    *mica_machine_arguments(machine, mica_op_region(op, 0)) = *operands;
    operands = mica_machine_enter(machine, mica_op_region(op, 0));
  }
  if (operands)
    *results = *operands;
  return operands != NULL;
}

static bool fold_successor(const mica_op *op, mica_fold *fold) {
  int64_t value;
  return mica_attr_get_int(mica_fold_constant(fold, 0), &value) &&
         (value ? mica_fold_to_constant(fold, mica_attr_int(mica_value_type(mica_op_result(op, 0)), value + 1))
                : mica_fold_to_value(fold, mica_op_operand(op, 0)));
}

static const mica_evaluation_interface twice = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_twice};

static const mica_op_def ops[] = {
    {MICA_OP("t.twice", "Applies its region twice."), .operands = "in: i32", .results = "out: i32",
     .regions = "body: block", .interfaces = MICA_INTERFACES(&twice)},
    {MICA_OP("t.give", "Ends a region."), .operands = "value: i32", .traits = "terminator, return"},
    {MICA_OP("t.next", "Adds one to anything but zero."), .operands = "in: i32", .results = "out: i32",
     .traits = "pure", .fold = fold_successor},
    {0},
};
static const mica_dialect_def dialect = {MICA_DIALECT("t", "Ops to run."), .ops = ops};

TEST_IN_CONTEXT(a_plugins_ops_run_by_their_hook_or_their_fold) {
  ck_assert_ptr_nonnull(mica_dialect_register(context, &dialect));
  mica_op *module = parse(context, "func.func @f() -> (i32, i32) {\n"
                                   "  %zero = arith.constant 0 : i32\n"
                                   "  %five = arith.constant 5 : i32\n"
                                   "  %0 = \"t.twice\"(%five) ({^body(%x: i32):\n"
                                   "    %1 = \"t.next\"(%x) : (i32) -> i32\n"
                                   "    \"t.give\"(%1) : (i32) -> ()\n"
                                   "  }) : (i32) -> i32\n"
                                   "  %2 = \"t.next\"(%zero) : (i32) -> i32\n"
                                   "  return %0, %2 : i32, i32\n}");
  mica_datum results[2];
  ck_assert_int_eq(call_last(module, NULL, results), MICA_RUN_FINISHED);
  ck_assert_int_eq(mica_int_get(&results[0].as.number), 7);
  ck_assert_int_eq(mica_int_get(&results[1].as.number), 0);
}

static bool evaluate_inner_else(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                                mica_datum *results) {
  (void)operands;
  const mica_datum *given = mica_machine_enter(machine, mica_op_region(mica_block_first_op(mica_op_entry(op, 0)), 1));
  if (given)
    *results = *given;
  return given != NULL;
}

TEST_IN_CONTEXT(a_hook_can_enter_a_region_that_would_be_flattened) {
  static const mica_evaluation_interface peeks = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_inner_else};
  ck_assert(mica_dialect_register(context, &dialect) && mica_interface_attach(context, "t.twice", &peeks));
  mica_op *module = parse(context, "func.func @f() -> i32 {\n"
                                   "  %true = arith.constant true\n  %five = arith.constant 5 : i32\n"
                                   "  %0 = \"t.twice\"(%five) ({\n"
                                   "    %1 = scf.if %true -> i32 { scf.yield %five : i32 } else {\n"
                                   "      %2 = arith.muli %five, %five : i32\n      scf.yield %2 : i32\n    }\n"
                                   "    \"t.give\"(%five) : (i32) -> ()\n"
                                   "  }) : (i32) -> i32\n"
                                   "  return %0 : i32\n}");
  mica_datum result;
  ck_assert_int_eq(call_last(module, NULL, &result), MICA_RUN_FINISHED);
  ck_assert_int_eq(mica_int_get(&result.as.number), 25);
}

static bool watch_memory(mica_machine *machine, const mica_op *function, const mica_datum *arguments,
                         mica_datum *results, void *most) {
  (void)machine, (void)arguments, (void)results;
  const size_t now = mica_context_memory(mica_op_context(function));
  *(size_t *)most = now > *(size_t *)most ? now : *(size_t *)most;
  return true;
}

TEST_IN_CONTEXT(what_a_loop_leaves_behind_is_collected_and_what_it_carries_is_kept) {
  mica_op *module = parse(context, "func.func private @watch()\n"
                                   "func.func @f() -> i64 {\n"
                                   "  %c0 = index.constant 0\n  %c1 = index.constant 1\n  %n = index.constant 3000\n"
                                   "  %one = arith.constant 1 : i65536\n"
                                   "  %box = memref.alloc() : memref<i65536>\n"
                                   "  memref.store %one, %box[] : memref<i65536>\n"
                                   "  scf.for %i = %c0 to %n step %c1 {\n"
                                   "    %leak = memref.alloc() : memref<4096xi64>\n"
                                   "    %old = memref.load %box[] : memref<i65536>\n"
                                   "    %new = arith.addi %old, %one : i65536\n"
                                   "    memref.store %new, %box[] : memref<i65536>\n"
                                   "    func.call @watch() : () -> ()\n"
                                   "  }\n"
                                   "  %wide = memref.load %box[] : memref<i65536>\n"
                                   "  %count = arith.trunci %wide : i65536 to i64\n"
                                   "  return %count : i64\n}");
  size_t most = 0;
  mica_datum result;
  const mica_machine_options options = {MICA_MACHINE_OPTIONS, .external = watch_memory, .user_data = &most};
  ck_assert_int_eq(call_last(module, &options, &result), MICA_RUN_FINISHED);
  ck_assert_int_eq(mica_int_get(&result.as.number), 3001);
  ck_assert_uint_lt(most, 16 << 20);

  ck_assert_int_eq(call_last(module, NULL, &result), MICA_RUN_UNSUPPORTED);
  expect_error(context, "calls @watch, which has no body");
}

TEST_IN_CONTEXT(only_a_function_can_be_called) {
  ck_assert_int_eq(call_last(parse(context, "module { module {} }"), NULL, NULL), MICA_RUN_UNSUPPORTED);
  expect_error(context, "is no function");
}

static bool note_array(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)machine, (void)results;
  const mica_evaluation_interface *evaluation = mica_op_interface(op, MICA_INTERFACE_EVALUATION);
  mica_map_set(evaluation->user_data, operands->as.array, op);
  return true;
}

// How many arrays a loop of eight turns hands on, given a body that makes %new from %old.
static size_t count_carried_arrays(mica_context *context, const char *body) {
  mica_map *seen = mica_map_create(mica_context_arena(context));
  const mica_evaluation_interface notes = {MICA_IMPLEMENT_EVALUATION, .evaluate = note_array, .user_data = seen,
                                           .shares_no_tensors = true};
  ck_assert(mica_interface_attach(context, "t.see", &notes));
  char text[1024];
  snprintf(text, sizeof text,
           "!T = tensor<8xindex>\nfunc.func @f() {\n"
           "  %%c0 = index.constant 0\n  %%c1 = index.constant 1\n  %%n = index.constant 8\n"
           "  %%zeros = arith.constant dense<0> : !T\n"
           "  %%one = arith.constant dense<1> : vector<1xindex>\n"
           "  scf.for %%i = %%c0 to %%n step %%c1 iter_args(%%old = %%zeros) -> !T {\n"
           "    \"t.see\"(%%old) : (!T) -> ()\n%s\n    scf.yield %%new : !T\n  }\n"
           "  return\n}",
           body);
  ck_assert_int_eq(call_last(parse(context, text), NULL, NULL), MICA_RUN_FINISHED);
  return mica_map_count(seen);
}

TEST_IN_CONTEXT(a_loop_of_writes_copies_its_tensor_once) {
  static const mica_op_def seeing[] = {{MICA_OP("t.see", "Notes an array."), .operands = "in: any"}, {0}};
  static const mica_dialect_def watcher = {MICA_DIALECT("t", "An op to run."), .ops = seeing};
  static const char *const bodies[] = {
      "%new = tensor.insert %i into %old[%i] : !T",
      "%new = vector.transfer_write %one, %old[%i] : vector<1xindex>, !T",
      "%written = vector.transfer_write %one, %old[%i] : vector<1xindex>, !T\n"
      "%new = tensor.insert %i into %written[%c0] : !T",
      "%new = scf.for %j = %c0 to %n step %c1 iter_args(%inner = %old) -> !T {\n"
      "%next = tensor.insert %i into %inner[%j] : !T\nscf.yield %next : !T\n}",
  };
  ck_assert_ptr_nonnull(mica_dialect_register(context, &watcher));
  for (size_t i = 0; i < MICA_COUNT(bodies); i++)
    ck_assert_uint_eq(count_carried_arrays(context, bodies[i]), 2);
}
