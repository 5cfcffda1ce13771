// `remove-dead-values` on calls that have no effects, which no built-in dialect has.
#include "fixture.h"

#include <mica/pass.h>

static const mica_op_def ops[] = {
    {MICA_OP("pure.call", "Calls a function without effects."), .operands = "arguments*: any",
     .results = "results*: any", .attributes = "callee: symbol", .traits = "pure, call(callee, arguments)"},
    {0},
};
static const mica_dialect_def dialect = {MICA_DIALECT("pure", "A test."), .ops = ops};

TEST_WITH_OPTION(a_dead_call_is_erased_while_a_chain_of_live_ones_loses_results, MICA_OPTION_CHECK_HANDLES, true) {
  ck_assert_ptr_nonnull(mica_dialect_register(context, &dialect));
  mica_op *module = parse(context, "func.func private @g(%a: i8, %b: i8) -> (i8, i8) { return %b, %a : i8, i8 }\n"
                                   "func.func @f(%x: i8) -> i8 {\n"
                                   "%p:2 = \"pure.call\"(%x, %x) {callee = @g} : (i8, i8) -> (i8, i8)\n"
                                   "%q:2 = \"pure.call\"(%p#1, %p#0) {callee = @g} : (i8, i8) -> (i8, i8)\n"
                                   "%dead:2 = \"pure.call\"(%q#1, %q#0) {callee = @g} : (i8, i8) -> (i8, i8)\n"
                                   "return %q#1 : i8 }");
  ck_assert(mica_op_run_passes(module, "remove-dead-values"));
  ck_assert_contains(text_of(module), "%1 = \"pure.call\"(%0) <{callee = @g}> : (i8) -> i8\n    return %1");
}
