// Shapes of IR on which rewriting is easily quadratic. Each is canonicalized to the end, in both orders and at two
// sizes, and neither the work nor the memory may grow much faster than the input.
#include "fixture.h"

#include <mica/pass.h>
#include <mica/rewrite.h>

#include <stdio.h>
#include <stdlib.h>

enum { SMALL = 300, FACTOR = 4, MOST_GROWTH = 6 };

// The body of a function. `<...>` is repeated with `#` as 0, 1 and so on, `+` as the next number and `~` as half of it;
// `<-...>` counts down, and `<,...>` puts commas between. Elsewhere `#` is the count. `\` keeps the next character.
typedef struct shape {
  const char *body;
  const char *present, *absent; // In the result, at either size.
  const char *wide;             // The op, if any, whose patterns read as much as is repeated.
  int small;                    // The smaller size, where SMALL would not reach the memory limit if quadratic.
  bool merges_blocks;
} shape;

static const char *write_piece(FILE *file, const char *text, int number) {
  for (; *text && *text != '<' && *text != '>'; text++)
    if (strchr("#+~", *text))
      fprintf(file, "%d", *text == '#' ? number : *text == '+' ? number + 1 : number / 2);
    else
      fputc(*text == '\\' ? *++text : *text, file);
  return text;
}

static mica_op *parse_shape(mica_context *context, const char *body, int count) {
  char *text = NULL;
  FILE *file = open_memstream(&text, &(size_t){0});
  fputs("func.func private @g(i32) -> i32 func.func @f(%x: i32, %y: i32, %c: i1, %n: index, %m: index) -> i32 {\n"
        "%zero = arith.constant 0 : i32 %one = arith.constant 1 : i32 %true = arith.constant true\n",
        file);
  while (*(body = write_piece(file, body, count))) {
    const bool descends = body[1] == '-', has_commas = body[1] == ',';
    const char *repeated = body + 1 + (descends || has_commas);
    for (int i = 0; i < count; i++) {
      fputs(!i ? "" : has_commas ? ", " : "\n", file);
      body = write_piece(file, repeated, descends ? count - 1 - i : i) + 1;
    }
  }
  fputs("}", file);
  fclose(file);
  mica_op *module = parse(context, text);
  free(text);
  return module;
}

typedef struct tally {
  const char *wide;
  uint64_t width, total;
} tally;

// Every pattern that is tried counts, as does every change.
static void count_attempt(const mica_rewrite_event *event, void *user_data) {
  tally *attempts = user_data;
  attempts->total += attempts->wide && strcmp(event->op_name, attempts->wide) == 0 ? attempts->width : 1;
}

static uint64_t work_to_settle(mica_context *context, const shape *form, int count, bool bottom_up) {
  mica_op *module = parse_shape(context, form->body, count);
  const mica_greedy_options options = {MICA_GREEDY_OPTIONS, .bottom_up = bottom_up,
                                       .merge_blocks = form->merges_blocks};
  const uint64_t changes = mica_context_change_count(context);
  tally attempts = {form->wide, (uint64_t)count, 0};
  mica_rewrites_observe(context, count_attempt, &attempts);
  ck_assert_msg(mica_rewrite_greedily(module, mica_patterns_canonical(context), &options) && mica_op_verify(module),
                "%.1000s", take_diagnostics(context));
  mica_rewrites_observe(context, NULL, NULL);
  const uint64_t work = attempts.total + mica_context_change_count(context) - changes;
  const char *text = text_of(module);
  ck_assert_contains(text, form->present);
  ck_assert_msg(!form->absent || !strstr(text, form->absent), "\"%s\" is in: %.1000s", form->absent, text);
  mica_op_erase(module);
  return work;
}

static void expect_linear(mica_context *context, const shape *form) {
  const int small = form->small ? form->small : SMALL;
  for (int bottom_up = 0; bottom_up < 2; bottom_up++)
    ck_assert_uint_lt(work_to_settle(context, form, FACTOR * small, bottom_up),
                      MOST_GROWTH * work_to_settle(context, form, small, bottom_up));
}

#define TEST_SHAPE(name, ...)                                                                                          \
  TEST_WITH_OPTION(name, MICA_OPTION_MEMORY_LIMIT, 32 << 20) {                                                         \
    expect_linear(context, &(shape){__VA_ARGS__});                                                                     \
  }

#define CALL(result, value) " %" result " = func.call @g(%" value ") : (i32) -\\> i32 "
#define ASK(result) " %" result " = \"a.ask\"() : () -\\> i1 "
#define SWITCH "cf.switch %x : i32, [default: ^end(%x : i32), <,#: ^b#>]"
#define END " ^end(%end: i32): return %end : i32"

// clang-format off

// Switches

TEST_SHAPE(the_cases_of_a_switch_bypass_their_jumps_together,
           SWITCH "<^b#: %k# = arith.constant # : i32 cf.br ^end(%k# : i32)>" END, .small = 1000,
           .present = "299: ^bb1(%c299_i32", .absent = "cf.br")

TEST_SHAPE(a_switch_waits_for_its_operands_to_fold,
           "<%o# = arith.ori %x, %x : i32> cf.switch %x : i32, [default: ^end(%x : i32), <,#: ^end(%o# : i32)>]" END,
           .wide = "cf.switch", .present = "return %arg0", .absent = "cf.switch")

TEST_SHAPE(a_ring_of_jumps_is_followed_once, SWITCH "<^b#: cf.br ^b+> ^b#: cf.br ^b0" END, .present = "cf.switch",
           .absent = "cf.br ^bb30\n")

TEST_SHAPE(a_jump_with_many_operands_is_not_copied_to_every_case,
           "cf.switch %x : i32, [default: ^wide(<,%y> : <,i32>), <,#: ^jump>] ^jump: cf.br ^wide(<,%x> : <,i32>)"
           "^wide(<,%a#: i32>): <" CALL("v#", "a#") "> return %x : i32",
           .present = "cf.br")

TEST_SHAPE(the_regions_of_an_index_switch_are_simplified_before_it,
           "%r = scf.index_switch %n -\\> i32 <case # { %v = arith.ori %y, %y : i32 scf.yield %v : i32 }>"
           "default { scf.yield %y : i32 } return %r : i32",
           .wide = "scf.index_switch", .present = "return %arg1", .absent = "scf.")

// Chains

TEST_SHAPE(blocks_that_are_written_backwards_are_merged_forwards,
           "cf.br ^b0(%x : i32) <-^b#(%a#: i32):" CALL("v#", "a#")
           "cf.br ^b+(%a# : i32)> ^b#(%r: i32): return %r : i32",
           .present = "return %arg0", .absent = "cf.br")

TEST_SHAPE(branches_on_constants_are_merged_forwards,
           "cf.br ^b0 <^b#:" CALL("v#", "x") "cf.cond_br %true, ^b+, ^end(%y : i32)> ^b#: return %x : i32" END,
           .present = "return %arg0", .absent = "cf.")

TEST_SHAPE(sums_in_blocks_that_are_written_backwards_settle,
           CALL("s0", "x") "cf.br ^b0 <-^b#: %s+ = arith.addi %s#, %one : i32" ASK("c#")
           "cf.cond_br %c#, ^b+, ^end(%s+ : i32)> ^b#: return %x : i32" END,
           .present = "addi %0, %c300_i32")

TEST_SHAPE(sums_that_are_written_backwards_in_a_graph_settle,
           "\"a.graph\"() ({ <-%s+ = arith.addi %s#, %k : i32 \"a.use\"(%s+) : (i32) -\\> ()>"
           "%k = arith.constant 1 : i32 %s0 = \"a.start\"() : () -\\> i32 }) : () -\\> () return %x : i32",
           .present = "%c300_i32")

TEST_SHAPE(uses_are_not_handed_along_a_chain_of_folds,
           CALL("s0", "x") "<%s+ = arith.addi %s#, %zero : i32" CALL("v#", "s+") "> return %s# : i32",
           .present = "return %0", .absent = "addi")

TEST_SHAPE(arguments_that_die_in_turn_need_no_round_each,
           "cf.br ^b0(%x : i32) <^b#(%a#: i32): %r# = scf.if %c -\\> i32 {" CALL("v", "x") "scf.yield %a# : i32 }"
           "else {" CALL("v", "y") "scf.yield %v : i32 }" ASK("c#") "cf.cond_br %c#, ^b+(%r# : i32), ^o# ^o#:"
           CALL("w#", "x") "cf.br ^b+(%x : i32)> ^b#(%last: i32): return %x : i32",
           .present = "scf.if", .absent = "scf.yield")

TEST_SHAPE(loops_that_are_cut_off_in_turn_need_no_round_each,
           "cf.br ^j0(%true : i1) <^j#(%c#: i1): cf.cond_br %c#, ^j+(%true : i1), ^l# ^l#:" ASK("u#")
           "cf.cond_br %u#, ^l#, ^j+(%u# : i1)> ^j#(%last: i1): return %x : i32",
           .present = "return %arg0", .absent = "a.ask")

// Ops with regions

TEST_SHAPE(results_that_die_one_by_one_are_dropped_together,
           "%r:# = scf.if %c -\\> (<,i32>) { <" CALL("v#", "x") "> scf.yield <,%v#> : <,i32> }"
           "else { scf.yield <,%x> : <,i32> } <%d# = arith.subi %r\\##, %r\\## : i32" CALL("w#", "d#")
           "> return %x : i32",
           .present = "scf.if", .absent = "scf.yield")

TEST_SHAPE(carried_values_that_die_one_by_one_are_dropped_together,
           "%r:# = scf.for %i = %n to %m step %n iter_args(<,%a# = %x>) -\\> (<,i32>) {" CALL("v0", "a5")
           "<%v+ = arith.muli %a#, %y : i32> scf.yield <,%v#> : <,i32> } return %r\\#2 : i32",
           .present = "%0:6 = scf.for")

TEST_SHAPE(the_values_of_a_while_loop_are_found_invariant_together,
           "%r:# = scf.while (<,%a# = %y>) : (<,i32>) -\\> (<,i32>) {" ASK("t") "scf.condition(%t) <,%a#> : <,i32> }"
           "do { ^bb0(<,%b#: i32>): <%v# = arith.addi %b#, %zero : i32> scf.yield <,%v#> : <,i32> } <"
           CALL("u#", "r\\##") "> return %r\\#7 : i32",
           .present = "scf.while : () -> ()")

TEST_SHAPE(a_row_of_ifs_with_dead_ops_between_is_combined_once,
           "<%r# = scf.if %c -\\> i32 {" CALL("v", "x") "scf.yield %v : i32 } else { scf.yield %x : i32 }"
           "%d# = arith.muli %x, %x : i32> <" CALL("u#", "r#") "> return %x : i32",
           .present = "%0#299")

TEST_SHAPE(a_block_is_not_moved_each_time_that_it_is_split,
           CALL("r0", "x") "<%r+ = scf.execute_region -\\> i32 { cf.cond_br %c, ^a, ^b ^b: scf.yield %r# : i32"
           " ^a:" CALL("v", "r#") "scf.yield %v : i32 }> return %r# : i32",
           .present = "cf.cond_br", .absent = "scf.")

TEST_SHAPE(a_block_is_not_split_and_merged_again_and_again,
           CALL("r0", "x") "<%r+ = scf.execute_region -\\> i32 { cf.cond_br %true, ^a, ^b ^b: scf.yield %r# : i32"
           " ^a:" CALL("v", "r#") "scf.yield %v : i32 }> return %r# : i32",
           .present = "call @g(%299)", .absent = "cf.")

// Merging blocks

TEST_SHAPE(a_switch_is_rewritten_once_for_all_its_merged_cases,
           "<" CALL("k#", "x") ">" SWITCH "<^b#: \"a.use\"(%k#) {pair = ~} : (i32) -\\> () cf.br ^end(%y : i32)>" END,
           .small = 1000, .present = "299: ^bb150(%299 : i32)", .merges_blocks = true)

TEST_SHAPE(two_long_paths_are_merged_from_their_end,
           "cf.cond_br %c, ^a0, ^b0 <^a#:" ASK("a#") "cf.cond_br %a#, ^a+, ^end(%x : i32)> ^a#: return %y : i32 "
           "<^b#:" ASK("b#") "cf.cond_br %b#, ^b+, ^end(%x : i32)> ^b#: return %y : i32" END,
           .present = "a.ask", .absent = "cond_br %arg2", .merges_blocks = true)

TEST_SHAPE(merged_paths_do_not_gather_arguments_without_end,
           "<" CALL("k#", "x") ">" CALL("k#", "x") "cf.cond_br %c, ^a0, ^b0"
           "< ^a#: %a# = \"a.ask\"(%k#) : (i32) -\\> i1 cf.cond_br %a#, ^a+, ^end(%x : i32)> ^a#: return %y : i32"
           "< ^b#: %b# = \"a.ask\"(%k+) : (i32) -\\> i1 cf.cond_br %b#, ^b+, ^end(%x : i32)> ^b#: return %y : i32"
           END,
           .present = "cond_br %arg2", .merges_blocks = true)

TEST_SHAPE(redundant_arguments_are_dropped_along_the_flow,
           "cf.br ^b0(%y : i32) <-^b#(%a#: i32): %c# = \"a.ask\"(%a#) : (i32) -\\> i1"
           " cf.cond_br %c#, ^b+(%a# : i32), ^o# ^o#:" CALL("w#", "x") "cf.br ^b+(%a# : i32)>"
           " ^b#(%r: i32): return %r : i32",
           .present = "return %arg1", .merges_blocks = true)

#define PATH(p) "<^" p "#:" ASK(p "#") "cf.cond_br %" p "#, ^" p "+, ^end(%x : i32)> ^" p "#: return %y : i32"

// ^p has three edges into the paths and ^q has one between them, so ^p is found more than once as a predecessor.
TEST_IN_CONTEXT(a_block_with_many_edges_to_merged_blocks_is_not_merged_with_itself) {
  mica_op *module = parse_shape(context,
      "cf.cond_br %c, ^p, ^q ^p: cf.switch %x : i32, [default: ^d0, 0: ^f0, 1: ^g0]"
      " ^q:" ASK("q") "cf.cond_br %q, ^e0, ^end(%x : i32)" PATH("d") PATH("e") PATH("f") PATH("g") END, 12);
  ck_assert(mica_op_run_passes(module, "canonicalize{region-simplify=aggressive}"));
  ck_assert_ptr_null(strstr(text_of(module), "cf.switch"));
}

// clang-format on

// What must still be stopped

TEST_IN_CONTEXT(patterns_that_undo_each_other_are_caught_in_the_frugal_order_too) {
  static const mica_pattern_def defs[] = {
      {MICA_RULE("(arith.muli $a $b) -> (arith.xori $a $b)"), .name = "there"},
      {MICA_RULE("(arith.xori $a $b) -> (arith.muli $a $b)"), .name = "back"},
      {0},
  };
  mica_op *module = parse_shape(context, "%r = arith.muli %x, %y : i32 <" CALL("v#", "r") "> return %r : i32", 3);
  mica_patterns *patterns = mica_patterns_create(mica_context_arena(context));
  ck_assert(mica_patterns_add(patterns, defs) && !mica_rewrite_greedily(module, patterns, NULL));
  expect_error(context, "never settles");
}

// Each of the many edges would gain a hundred operands.
TEST_WITH_OPTION(bypassing_stops_at_the_memory_limit, MICA_OPTION_MEMORY_LIMIT, 16 << 20) {
  enum { CASES = 20000, GAINED = 100 };
  mica_op *module = parse_shape(
      context,
      "cf.switch %x : i32, [default: ^end(%x : i32), <,#: ^jump>] ^jump: cf.br ^wide ^wide: return %y : i32" END,
      CASES);
  mica_op *jump = find(module, "cf.br");
  mica_block *wide = mica_op_successor(jump, 0);
  mica_value *value = mica_op_operand(mica_block_last_op(wide), 0);
  for (int i = 0; i < GAINED; i++) {
    mica_block_append_argument(wide, mica_value_type(value), MICA_LOC_UNKNOWN);
    mica_branch_append_operand(jump, wide, value);
  }
  ck_assert(mica_op_verify(module) && !mica_op_run_passes(module, "canonicalize"));
  expect_error(context, "stopped at the memory limit");
  ck_assert_uint_lt(mica_op_operand_count(find(module, "cf.switch")), CASES * GAINED / 2);
}

// Each rung stores a variable of its own, and may jump into the chain of cleanups, where that is loaded.
static uint64_t changes_to_promote_ladder(mica_context *context, int count) {
  mica_op *module = parse_shape(context,
                                "<%s# = memref.alloca() : memref\\<i32\\>> cf.br ^take0\n"
                                "<^take#: memref.store %x, %s#[] : memref\\<i32\\> cf.cond_br %c, ^free+, ^take+>\n"
                                "^take#: return %x : i32\n"
                                "<-^free+: %v# = memref.load %s#[] : memref\\<i32\\> "
                                "func.call @g(%v#) : (i32) -\\> i32 cf.br ^free#>\n"
                                "^free0: return %y : i32",
                                count);
  const uint64_t changes = mica_context_change_count(context);
  ck_assert(mica_op_run_passes(module, "mem2reg"));
  ck_assert_ptr_null(strstr(text_of(module), "memref"));
  return mica_context_change_count(context) - changes;
}

TEST_IN_CONTEXT(a_ladder_of_cleanups_is_promoted_in_linear_work) {
  ck_assert_uint_le(changes_to_promote_ladder(context, FACTOR * SMALL),
                    MOST_GROWTH * changes_to_promote_ladder(context, SMALL));
}
