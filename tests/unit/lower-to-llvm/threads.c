// What a function is lowered to does not depend on which thread takes it, or on what that thread took before.
#include "fixture.h"

#include <mica/convert.h>
#include <mica/llvm_intrinsic.h>
#include <mica/llvm_lowering.h>

static bool lower_width(mica_op *op, mica_rewriter *rewriter) {
  const mica_type *index = mica_rewriter_convert_type(rewriter, mica_type_index(mica_op_context(op)));
  mica_value *width =
      mica_llvm_int(mica_rewriter_builder(rewriter), mica_value_type(mica_op_result(op, 0)), mica_type_width(index));
  return mica_rewriter_replace(rewriter, op, &width, 1);
}

static const mica_llvm_intrinsic_interface count = {MICA_IMPLEMENT_LLVM_INTRINSIC, .name = "llvm.ctpop"};
static const mica_op_def ops[] = {
    {MICA_OP("word.width", "Gives the bits of an index."), .results = "result: i8"},
    {MICA_OP("word.count", "Counts set bits."), .operands = "input: T", .results = "result: T",
     .interfaces = MICA_INTERFACES(&count)},
    {0},
};
static const mica_pattern_def patterns[] = {{MICA_PATTERN("width", "word.width"), .rewrite = lower_width}, {0}};
static const mica_llvm_lowering lowering = {MICA_LLVM_LOWERING("word"), .patterns = patterns};
static const mica_pass_def passes[] = {{MICA_PASS("convert-word-to-llvm", "Lowers it."), MICA_LLVM_PASS(&lowering)},
                                       {0}};
static const mica_dialect_def dialect = {MICA_DIALECT("word", "Ops on machine words."), .ops = ops, .passes = passes};

// Lowers a function in a module with indices of 16 bits, which one with 64 follows.
static mica_op *lower_narrow(mica_context *context, const char *function) {
  ck_assert_ptr_nonnull(mica_dialect_register(context, &dialect));
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  mica_buffer_printf(text, "module attributes {dlti.dl_spec = #dlti.dl_spec<index = 16>} { %s } module { %s }",
                     function, function);
  mica_op *root = parse(context, mica_buffer_text(text).data);
  ck_assert(mica_op_run_passes(root, "lower-to-llvm"));
  return root;
}

TEST_IN_CONTEXT(a_pattern_sees_the_index_of_its_own_module) {
  mica_op *root = lower_narrow(context, "func.func @f() -> i8 { %0 = \"word.width\"() : () -> i8 return %0 : i8 }");
  ck_assert_int_eq(mica_attr_int_value(mica_op_attr(find(root, "llvm.mlir.constant"), "value")), 16);
  ck_assert_contains(text_of(root), "(64 : i8)");
}

TEST_IN_CONTEXT(an_intrinsic_takes_the_index_of_its_own_module) {
  mica_op *root = lower_narrow(
      context, "func.func @f(%i: index) -> index { %0 = \"word.count\"(%i) : (index) -> index return %0 : index }");
  ck_assert_ptr_eq(mica_value_type(mica_op_result(find(root, "word.count"), 0)), mica_type_int(context, 16));
}

// Functions that add strings and declarations to their module, or take the name of a private function.
static const char *lower_on(mica_context *context, uint64_t threads) {
  static const char *const bodies[] = {
      "cf.assert %c, \"no\"",
      "%m = memref.alloc() : memref<2xf32> memref.dealloc %m : memref<2xf32>",
      "%y = func.call @erff(%x) : (f32) -> f32",
      "vector.print %x : f32",
      "%y = math.erf %x : f32",
      "vector.print str \"yes\"",
  };
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  for (size_t i = 0; i < 20 * MICA_COUNT(bodies); i++)
    mica_buffer_printf(text, "func.func @f%zu(%%c: i1, %%x: f32) { %s return }\n", i, bodies[i % MICA_COUNT(bodies)]);
  mica_buffer_append(text, MICA_STR("func.func private @erff(%x: f32) -> f32 { return %x : f32 }"));
  mica_op *root = parse(context, mica_buffer_text(text).data);
  mica_session_set_option(mica_context_session(context), MICA_OPTION_THREADS, threads);
  ck_assert(mica_op_run_passes(root, "lower-to-llvm"));
  return text_of(root);
}

TEST_IN_CONTEXT(added_symbols_come_in_one_order_on_any_number_of_threads) {
  const char *alone = lower_on(context, 1);
  ck_assert_contains(alone, "llvm.call @local.erff");
  ck_assert(strcmp(alone, lower_on(context, 4)) == 0);
}
