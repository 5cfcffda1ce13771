// Counters and carried values, views and escapes, and equivalence.
#include "fixture.h"

#include <mica/analysis.h>
#include <mica/pass.h>
#include <mica/promote.h>
#include <mica/range.h>

// Loops

TEST_IN_CONTEXT(a_for_loop_has_one_counter_and_hands_its_values_on) {
  mica_op *loop = find(parse(context, "func.func @f(%from: i8, %to: i8, %by: i8, %a: f32, %b: i1) {\n"
                                      "  scf.for unsigned %i = %from to %to step %by iter_args(%x = %a, %y = %b)\n"
                                      "      -> (f32, i1) : i8 { scf.yield %x, %b : f32, i1 } return }"),
                       "scf.for");
  const mica_block *body = mica_op_entry(loop, 0);
  mica_counter counter;
  ck_assert(mica_op_loop_counter(loop, 0, &counter) && counter.value == mica_block_argument(body, 0));
  ck_assert(counter.lower.value == mica_op_field(loop, "lower") && counter.upper.value == mica_op_field(loop, "upper"));
  ck_assert(counter.step.value == mica_op_field(loop, "step") && counter.sign == MICA_AS_UNSIGNED);
  ck_assert(!mica_op_loop_counter(loop, 1, &counter) && !mica_op_loop_counter(mica_op_parent(loop), 0, &counter));
  mica_carried carried;
  ck_assert(mica_op_loop_carried(loop, 1, &carried) && carried.initial == mica_op_use(loop, 4));
  ck_assert(carried.argument == mica_block_argument(body, 2) && carried.result == mica_op_result(loop, 1));
  ck_assert(carried.next == mica_op_use(mica_block_last_op(body), 1));
  ck_assert(!mica_op_loop_carried(loop, 2, &carried) && !mica_op_trip_count(loop, &(uint64_t){0}));
}

TEST_IN_CONTEXT(a_parallel_loop_runs_for_the_product_of_its_counters) {
  mica_op *grid =
      find(parse(context, "func.func @f(%a: i32, %n: index) {\n"
                          "  %1 = arith.constant 1 : index %3 = arith.constant 3 : index\n"
                          "  %8 = arith.constant 8 : index\n"
                          "  scf.parallel (%i, %j) = (%1, %3) to (%8, %8) step (%3, %1) init (%a) -> i32 {\n"
                          "    scf.reduce(%a : i32) { ^bb0(%x: i32, %y: i32): scf.reduce.return %x : i32 }\n"
                          "  } return }"),
           "scf.parallel");
  mica_counter counter;
  uint64_t count;
  ck_assert(mica_op_loop_counter(grid, 1, &counter) && mica_counter_trip_count(&counter, &count) && count == 5);
  ck_assert(mica_op_trip_count(grid, &count) && count == 15);
  mica_carried carried;
  ck_assert(mica_op_loop_carried(grid, 0, &carried) && carried.result == mica_op_result(grid, 0));
  ck_assert(mica_use_value(carried.initial) == mica_op_field(grid, "initial") && !carried.argument && !carried.next);
  mica_op_set_operand(grid, 0, mica_block_argument(mica_op_block(grid), 1));
  ck_assert(!mica_op_trip_count(grid, &count));
  mica_op_set_operand(grid, 1, counter.upper.value);
  ck_assert(mica_op_trip_count(grid, &count) && count == 0);
}

static bool describe_counter(const mica_op *op, size_t index, mica_counter *counter) {
  const mica_type *type = mica_type_index(mica_op_context(op));
  counter->value = mica_block_argument(mica_op_entry(op, 0), 0);
  counter->lower.constant = mica_attr_int(type, 0);
  counter->upper.constant = mica_op_attr(op, "times");
  counter->step.constant = mica_attr_int(type, 1);
  return index == 0;
}

static const mica_loop_interface repeats = {MICA_IMPLEMENT_LOOP, .counter = describe_counter};

static size_t enter_or_leave(const mica_op *op, const mica_op *from, const mica_attr *const *constants,
                             mica_flow *flows) {
  (void)from, (void)constants;
  flows[0] = (mica_flow){mica_op_region(op, 0), .first_input = 1};
  flows[1] = (mica_flow){0};
  return 2;
}

static const mica_region_flow_interface circles = {MICA_IMPLEMENT_REGION_FLOW, .flows = enter_or_leave};
static const mica_view_interface views_whole = {MICA_IMPLEMENT_VIEW, .source = "whole"};
static const mica_access_interface stores = {MICA_IMPLEMENT_ACCESS, .address = "to", .stored = "value"};
static const mica_escape_interface keeps_no_address = {MICA_IMPLEMENT_ESCAPE};

static const mica_op_def ops[] = {
    {MICA_OP("t.repeat", "Runs its body a number of times."), .attributes = "times: index", .regions = "body: block",
     .interfaces = MICA_INTERFACES(&repeats, &circles)},
    {MICA_OP("t.end", "Ends a turn."), .traits = "pure, terminator, return"},
    {MICA_OP("t.part", "Part of a buffer."), .operands = "whole: any, other?: any", .results = "part: any",
     .traits = "pure", .interfaces = MICA_INTERFACES(&views_whole)},
    {MICA_OP("t.put", "Stores a value, and looks at another buffer."),
     .operands = "value: i8, to: memref, beside: memref", .traits = "writes(to), reads(beside)",
     .interfaces = MICA_INTERFACES(&stores, &keeps_no_address)},
    {0},
};

static void register_dialect(mica_context *context) {
  static const mica_dialect_def dialect = {MICA_DIALECT("t", "For tests."), .ops = ops};
  ck_assert(mica_dialect_register(context, &dialect));
}

TEST_IN_CONTEXT(a_plugins_loop_gets_a_trip_count_and_ranges_from_its_counter) {
  register_dialect(context);
  mica_op *module = parse(context, "func.func @f() { \"t.repeat\"() <{times = 7 : index}> ({\n"
                                   "^bb0(%i: index): \"a.use\"(%i) : (index) -> () \"t.end\"() : () -> ()\n"
                                   "}) : () -> () return }");
  uint64_t count;
  ck_assert(mica_op_trip_count(find(module, "t.repeat"), &count) && count == 7);
  const mica_int_range *range = mica_dataflow_fact(mica_dataflow_solve_ranges(module, mica_context_arena(context)),
                                                   mica_op_operand(find(module, "a.use"), 0));
  ck_assert(range->smin == 0 && range->smax == 6);
}

// Addresses

TEST_IN_CONTEXT(aliases_are_traced_through_views) {
  register_dialect(context);
  mica_op *module = parse(context, "!m = memref<4xi8> func.func @f(%p: !m) {\n"
                                   "  %a = memref.alloc() : !m %b = memref.alloc() : !m\n"
                                   "  %v = \"t.part\"(%a) : (!m) -> !m %w = \"t.part\"(%v) : (!m) -> !m\n"
                                   "  \"a.use\"(%w, %v, %a, %b, %p) : (!m, !m, !m, !m, !m) -> () return }");
  mica_value **values = mica_op_operands(find(module, "a.use"));
  ck_assert(mica_value_view_source(values[0]) == values[1] && mica_value_view_source(values[1]) == values[2]);
  ck_assert(!mica_value_view_source(values[2]) && !mica_value_view_source(values[4]));
  static const mica_alias expected[] = {MICA_MUST_ALIAS, MICA_MAY_ALIAS, MICA_MAY_ALIAS, MICA_NO_ALIAS, MICA_NO_ALIAS};
  for (size_t i = 0; i < MICA_COUNT(expected); i++)
    ck_assert_int_eq(mica_value_alias(values[0], values[i]), expected[i]);
}

TEST_IN_CONTEXT(an_address_escapes_if_it_or_a_view_of_it_is_kept) {
  register_dialect(context);
  mica_op *function =
      find(parse(context, "!m = memref<i8> !p = !shader.pointer<!shader.array<i32, 2>, thread>\n"
                          "func.func @f(%read: !m, %stored: !m, %cell: memref<!m>, %viewed: !m, %lost: !m,\n"
                          "             %beside: !m, %passed: !m, %array: !p) -> !m {\n"
                          "  %x = memref.load %read[] : !m memref.store %stored, %cell[] : memref<!m>\n"
                          "  %v = \"t.part\"(%viewed, %beside) : (!m, !m) -> !m memref.copy %v, %read : !m to !m\n"
                          "  %w = memref.cast %lost : !m to memref<*xi8> \"a.use\"(%w) : (memref<*xi8>) -> ()\n"
                          "  %0 = arith.constant 0 : i32 %at = shader.element %array[%0] : !p\n"
                          "  shader.store %0, %at : !shader.pointer<i32, thread> return %passed : !m }"),
           "func.func");
  static const bool expected[] = {false, true, false, false, true, true, true, false};
  for (size_t i = 0; i < MICA_COUNT(expected); i++) {
    const mica_value *address = mica_block_argument(mica_op_entry(function, 0), i);
    ck_assert_msg(mica_value_escapes(address) == expected[i], "argument %zu", i);
    ck_assert_msg(mica_use_escapes(mica_value_first_use(address)) == expected[i], "the use of argument %zu", i);
  }
}

TEST_IN_CONTEXT(a_store_goes_only_with_the_unread_buffer_that_it_stores_to) {
  register_dialect(context);
  mica_op *module = parse(context, "!m = memref<i8> func.func @f(%x: i8, %p: !m) {\n"
                                   "  %a = memref.alloc() : !m \"t.put\"(%x, %a, %p) {dead} : (i8, !m, !m) -> ()\n"
                                   "  %b = memref.alloc() : !m \"t.put\"(%x, %p, %b) {live} : (i8, !m, !m) -> ()\n"
                                   "  return }");
  ck_assert(mica_op_run_passes(module, "canonicalize"));
  ck_assert(strstr(text_of(module), "{live}") && !strstr(text_of(module), "{dead}"));
}

TEST_IN_CONTEXT(a_cycle_of_views_comes_to_an_end) {
  register_dialect(context);
  mica_op *module = parse(context, "%a = \"t.part\"(%b) : (i8) -> i8 %b = \"t.part\"(%a) : (i8) -> i8");
  ck_assert(!mica_value_escapes(mica_op_result(find(module, "t.part"), 0)));
}

// Equivalence

static bool are_equivalent(const mica_op *a, const mica_op *b, const mica_equivalence_options *options) {
  const bool holds = mica_op_is_equivalent(a, b, options);
  ck_assert(mica_op_is_equivalent(b, a, options) == holds);
  ck_assert(!holds || mica_op_hash(a, options) == mica_op_hash(b, options));
  return holds;
}

TEST_IN_CONTEXT(options_say_whether_locations_order_and_outside_values_count) {
  mica_op *module = parse(context, "func.func @f(%x: i8, %y: i8, %z: i8) {\n"
                                   "  %0 = arith.addi %x, %y : i8 loc(\"here\")\n"
                                   "  %1 = arith.addi %x, %y : i8 loc(\"there\")\n"
                                   "  %2 = arith.addi %y, %x : i8 loc(\"here\")\n"
                                   "  %3 = arith.addi %x, %z : i8 return }");
  const mica_op *sum = find(module, "arith.addi"), *moved = mica_op_next(sum), *swapped = mica_op_next(moved),
                *other = mica_op_next(swapped);
  ck_assert(are_equivalent(sum, moved, NULL) && are_equivalent(sum, swapped, NULL));
  ck_assert(!are_equivalent(sum, other, NULL) && mica_op_hash(sum, NULL) != mica_op_hash(other, NULL));
  const mica_equivalence_options located = {MICA_EQUIVALENCE_OPTIONS, .compares_locations = true},
                                 ordered = {MICA_EQUIVALENCE_OPTIONS, .keeps_operand_order = true};
  ck_assert(!are_equivalent(sum, moved, &located) && are_equivalent(sum, swapped, &located));
  ck_assert(are_equivalent(sum, moved, &ordered) && !are_equivalent(sum, swapped, &ordered));
  mica_map *mapping = mica_map_create(mica_context_arena(context));
  mica_map_set(mapping, mica_op_operand(sum, 1), mica_op_operand(other, 1));
  ck_assert(are_equivalent(sum, other, &(mica_equivalence_options){MICA_EQUIVALENCE_OPTIONS, .mapping = mapping}));
}

TEST_IN_CONTEXT(a_copy_with_branches_is_equivalent_until_anything_inside_changes) {
  mica_op *function = find(parse(context, "func.func @f(%x: i8, %c: i1) -> i8 { %0 = arith.subi %x, %x : i8\n"
                                          "  cf.cond_br %c, ^a(%0 : i8), ^b ^a(%y: i8): return %y : i8\n"
                                          "^b: return %0 : i8 }"),
                           "func.func");
  const mica_equivalence_options located = {MICA_EQUIVALENCE_OPTIONS, .compares_locations = true};
  mica_op *copy = mica_op_clone(function, NULL);
  ck_assert(are_equivalent(function, copy, &located));
  mica_value *argument = mica_block_argument(mica_op_entry(copy, 0), 0);
  mica_value_set_loc(argument, MICA_LOC_UNKNOWN);
  ck_assert(are_equivalent(function, copy, NULL) && !are_equivalent(function, copy, &located));
  mica_op_set_operand(find(copy, "func.return"), 0, argument);
  ck_assert(!are_equivalent(function, copy, NULL));
}
