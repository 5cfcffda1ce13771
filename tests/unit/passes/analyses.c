// Loops, liveness, symbol uses, the call graph and aliasing.
#include "fixture.h"

#include <mica/analysis.h>
#include <mica/pass.h>

#include <stdio.h>

static mica_block *block_at(mica_op *module, size_t index) {
  mica_block *block = mica_op_entry(find(module, "func.func"), 0);
  while (index--)
    block = mica_block_next(block);
  return block;
}

static mica_op *symbol(mica_op *root, const char *name) {
  MICA_EACH_NESTED_OP (op, root)
    if (mica_str_is(mica_attr_string_value(mica_symbol_name(op)), name))
      return op;
  ck_abort_msg("there is no @%s", name);
}

TEST_IN_CONTEXT(loops_nest_and_a_cycle_with_two_entries_is_none) {
  mica_op *module = parse(context, "func.func @f(%c: i1) { cf.br ^outer\n"
                                   "^outer: cf.br ^inner\n"
                                   "^inner: cf.cond_br %c, ^inner, ^latch\n"
                                   "^latch: cf.cond_br %c, ^outer, ^fork\n"
                                   "^fork: cf.cond_br %c, ^left, ^right\n"
                                   "^left: cf.br ^right\n"
                                   "^right: cf.br ^left\n"
                                   "^unreachable: cf.br ^latch }");
  mica_loops *loops = mica_loops_create(mica_context_arena(context));
  static const size_t depths[] = {0, 1, 2, 1, 0, 0, 0, 0};
  const mica_loop *outer = mica_loops_find(loops, block_at(module, 1)),
                  *inner = mica_loops_find(loops, block_at(module, 2));
  for (size_t i = 0; i < MICA_COUNT(depths); i++) {
    ck_assert_uint_eq(mica_loop_depth(mica_loops_find(loops, block_at(module, i))), depths[i]);
    ck_assert(mica_loop_contains(outer, block_at(module, i)) == (depths[i] >= 1));
    ck_assert(mica_loop_contains(inner, block_at(module, i)) == (depths[i] == 2));
  }
  size_t count;
  ck_assert(mica_loop_blocks(outer, &count)[0] == block_at(module, 1) && count == 3);
  ck_assert(mica_loop_parent(inner) == outer && !mica_loop_parent(outer));
}

// By the definition: the block reaches a back edge of the header without going through the header.
static bool is_in_natural_loop(mica_dominance *dominance, const mica_block *header, const mica_block *block,
                               mica_map *seen) {
  if (!mica_dominance_is_reachable(dominance, block) || !mica_dominance_blocks(dominance, header, block) ||
      mica_map_set(seen, block, block))
    return false;
  const mica_op *branch = mica_block_last_op(block);
  for (size_t i = 0; i < mica_op_successor_count(branch); i++)
    if (mica_op_successor(branch, i) == header ||
        is_in_natural_loop(dominance, header, mica_op_successor(branch, i), seen))
      return true;
  return false;
}

TEST_IN_CONTEXT(loops_of_random_graphs_agree_with_the_definition) {
  enum { BLOCKS = 9 };
  mica_arena *arena = mica_context_arena(context);
  for (uint64_t seed = 0, state = 1; seed < 200; seed++) {
    char text[1024] = "func.func @f(%c: i1) {";
    for (int i = 0; i < BLOCKS; i++)
      sprintf(text + strlen(text), "cf.cond_br %%c, ^b%d, ^b%d ^b%d: ", (int)random_below(&state, BLOCKS),
              (int)random_below(&state, BLOCKS), i);
    mica_op *module = parse(context, strcat(text, "return }"));
    mica_loops *loops = mica_loops_create(arena);
    mica_dominance *dominance = mica_dominance_create(arena);
    MICA_EACH_BLOCK (header, mica_op_region(find(module, "func.func"), 0)) {
      size_t count, members = 0;
      const mica_loop *loop = mica_loops_find(loops, header);
      loop = loop && mica_loop_blocks(loop, &count)[0] == header ? loop : NULL;
      MICA_EACH_BLOCK (block, mica_block_region(header)) {
        const bool is_member = is_in_natural_loop(dominance, header, block, mica_map_create(arena));
        ck_assert(mica_loop_contains(loop, block) == is_member);
        members += is_member;
      }
      mica_loop_blocks(loop, &count);
      ck_assert_uint_eq(count, members);
    }
  }
}

TEST_IN_CONTEXT(a_value_is_live_around_a_loop_that_uses_it) {
  mica_op *module =
      parse(context, "func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {\n"
                     "  %square = arith.muli %y, %y : i32 %sum = arith.addi %square, %square : i32 cf.br ^loop\n"
                     "^loop: scf.if %c { \"a.use\"(%x) : (i32) -> () } cf.cond_br %c, ^loop, ^done\n"
                     "^done: return %sum : i32 }");
  mica_liveness *liveness = mica_liveness_create(mica_context_arena(context));
  const mica_op *square = find(module, "arith.muli"), *sum = find(module, "arith.addi");
  const mica_value *x = mica_block_argument(block_at(module, 0), 1);
  size_t count;
  mica_value *const *live = mica_liveness_in(liveness, block_at(module, 1), &count);
  ck_assert(count == 3 && live[1] == x && live[2] == mica_op_result(sum, 0));
  ck_assert(mica_liveness_out(liveness, block_at(module, 1), &count) && count == 3);
  ck_assert(mica_liveness_in(liveness, block_at(module, 2), &count)[0] == mica_op_result(sum, 0) && count == 1);
  ck_assert(!mica_liveness_in(liveness, block_at(module, 0), &count) && count == 0);
  ck_assert(mica_liveness_after(liveness, mica_op_result(square, 0), square));
  ck_assert(!mica_liveness_after(liveness, mica_op_result(square, 0), sum));
  ck_assert(mica_liveness_after(liveness, x, find(module, "a.use")));
  ck_assert(!mica_liveness_after(liveness, x, find(module, "func.return")));
}

TEST_IN_CONTEXT(a_use_in_a_region_may_come_again) {
  mica_op *module = parse(context, "func.func @f(%n: index, %x: i32) { scf.for %i = %n to %n step %n {\n"
                                   "\"a.use\"(%x) : (i32) -> () } return }");
  mica_liveness *liveness = mica_liveness_create(mica_context_arena(context));
  const mica_value *x = mica_block_argument(block_at(module, 0), 1);
  ck_assert(mica_liveness_after(liveness, x, find(module, "a.use")));
  ck_assert(!mica_liveness_after(liveness, x, find(module, "scf.for")));
}

static const char calls[] = "func.func @main() { call @even() : () -> () call @even() : () -> ()\n"
                            "  %f = constant @leaf : () -> () call_indirect %f() : () -> () return }\n"
                            "func.func private @even() { call @odd() : () -> () return }\n"
                            "func.func private @odd() { call @leaf() : () -> () call @even() : () -> () return }\n"
                            "func.func private @leaf()\n"
                            "module @inner { func.func nested @deep() }\n"
                            "\"a.use\"() {list = [@inner::@deep]} : () -> ()";

TEST_IN_CONTEXT(symbol_uses_include_each_name_on_a_path) {
  mica_op *module = parse(context, calls), *inner = symbol(module, "inner"), *deep = symbol(module, "deep");
  const mica_symbol_uses *uses = mica_symbol_uses_create(mica_context_arena(context), module);
  size_t count;
  ck_assert(mica_symbol_uses_of(uses, symbol(module, "even"), &count)[0] == find(module, "func.call") && count == 3);
  ck_assert(mica_symbol_uses_of(uses, inner, &count)[0] == find(module, "a.use") && count == 1);
  ck_assert(mica_symbol_uses_of(uses, deep, &count)[0] == find(module, "a.use") && count == 1);
  ck_assert(!mica_symbol_uses_of(uses, symbol(module, "main"), &count) && count == 0);
  ck_assert(mica_symbol_uses_are_complete(uses, deep) && !mica_symbol_uses_are_complete(uses, inner));
  ck_assert(!mica_symbol_uses_are_complete(mica_symbol_uses_create(mica_context_arena(context), inner), deep));
}

TEST_IN_CONTEXT(components_come_callees_first) {
  mica_op *module = parse(context, calls), *leaf = symbol(module, "leaf"), *entry = symbol(module, "main");
  const mica_call_graph *graph = mica_call_graph_create(mica_context_arena(context), module);
  size_t count;
  ck_assert(mica_call_graph_component(graph, 0, &count)[0] == leaf && count == 1);
  ck_assert(mica_call_graph_component(graph, 1, &count) && count == 2);
  ck_assert(mica_call_graph_component(graph, 2, &count)[0] == entry && !mica_call_graph_component(graph, 4, &count));
  ck_assert(mica_call_graph_callees(graph, entry, &count)[1] == leaf && count == 2);
  ck_assert(mica_call_graph_callers(graph, leaf, &count)[0] == entry && count == 2);
  ck_assert(mica_call_graph_is_recursive(graph, symbol(module, "odd")) && !mica_call_graph_is_recursive(graph, entry));
  ck_assert_ptr_eq(mica_call_callee(find(module, "func.call_indirect")),
                   mica_op_attr(find(module, "func.constant"), "value"));
  ck_assert_ptr_null(mica_call_callee(entry));
}

TEST_IN_CONTEXT(allocations_are_told_apart_through_casts_branches_and_regions) {
  mica_op *module =
      parse(context, "!m = memref<4xi8>\n"
                     "func.func @f(%c: i1, %p: !m, %q: !m, %n: index, %v: i8) {\n"
                     "  %a = memref.alloc() : !m %b = memref.alloca() : !m %other = memref.alloc() : !m\n"
                     "  %cast = memref.cast %a : !m to memref<?xi8> %unknown = \"a.view\"(%a) : (!m) -> !m\n"
                     "  %carried = scf.for %i = %n to %n step %n iter_args(%m = %a) -> !m { scf.yield %b : !m }\n"
                     "  memref.store %v, %a[%n] : !m cf.cond_br %c, ^join(%a : !m), ^join(%p : !m)\n"
                     "^join(%either: !m): \"a.use\"(%a, %b, %other, %cast, %unknown, %carried, %either, %p, %q)\n"
                     "  : (!m, !m, !m, memref<?xi8>, !m, !m, !m, !m, !m) -> () return }");
  // Whether each pair of those may (~), must (=) or cannot (.) alias.
  static const char *const expected[] = {"=..=~~~..", ".=..~~...", "..=.~....", "=..=~~~..", "~~~~=~~~~",
                                         "~~.~~=~..", "~..~~~=~~", "....~.~=~", "....~.~~="};
  mica_value **values = mica_op_operands(find(module, "a.use"));
  for (size_t i = 0; i < MICA_COUNT(expected); i++)
    for (size_t j = 0; j < MICA_COUNT(expected); j++)
      ck_assert_msg("~.="[mica_value_alias(values[i], values[j])] == expected[i][j], "values %zu and %zu", i, j);
  ck_assert_uint_eq(mica_op_effects_on(find(module, "memref.store"), values[3]), MICA_EFFECT_WRITE);
  ck_assert_uint_eq(mica_op_effects_on(find(module, "memref.store"), values[1]), 0);
  ck_assert_uint_eq(mica_op_effects_on(find(module, "a.view"), values[1]), MICA_EFFECT_ANY);
}

static bool ask_all(mica_op *op, mica_pass *pass) {
  const mica_block *entry = block_at(op, 0), *exit = block_at(op, 1);
  size_t count;
  ck_assert(mica_dominance_blocks(MICA_PASS_ANALYSIS(pass, DOMINANCE), entry, exit));
  ck_assert(mica_dominance_blocks(MICA_PASS_ANALYSIS(pass, POST_DOMINANCE), exit, entry));
  ck_assert(!mica_loops_find(MICA_PASS_ANALYSIS(pass, LOOPS), exit));
  ck_assert(mica_liveness_in(MICA_PASS_ANALYSIS(pass, LIVENESS), exit, &count));
  ck_assert(mica_symbol_uses_of(MICA_PASS_ANALYSIS(pass, SYMBOL_USES), symbol(op, "f"), &count));
  ck_assert(mica_call_graph_is_recursive(MICA_PASS_ANALYSIS(pass, CALL_GRAPH), symbol(op, "f")));
  return true;
}

TEST_IN_CONTEXT(a_pass_can_ask_for_each_analysis) {
  static const mica_pass_def passes[] = {{MICA_PASS("ask-all", ""), .run = ask_all}, {0}};
  ck_assert(mica_pass_register(context, passes));
  ck_assert(mica_op_run_passes(parse(context, "func.func @f(%x: i1) { cf.br ^b ^b: call @f(%x) : (i1) -> () return }"),
                               "ask-all"));
}
