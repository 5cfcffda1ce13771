// What a plugin's ops must say to be bufferized, and what a failure leaves behind.
#include "fixture.h"

#include <mica/bufferize.h>
#include <mica/pass.h>

static uint32_t use_in_norm(const mica_use *use, uint32_t usual) {
  return mica_use_is_init(use) ? MICA_TENSOR_WRITTEN : usual | MICA_TENSOR_ELEMENTWISE;
}

static const mica_destination_interface writes_output = {MICA_IMPLEMENT_DESTINATION, .inits = "output"};
static const mica_bufferization_interface overwrites = {MICA_IMPLEMENT_BUFFERIZATION, .use = use_in_norm};
static const mica_bufferization_interface has_twin = {MICA_IMPLEMENT_BUFFERIZATION, .buffer_op = "k.norm"};

static bool allocate_result(mica_op *op, mica_builder *builder, void *user_data) {
  (void)user_data;
  const mica_index size = {.constant = 4};
  return mica_op_replace_by(op, mica_builder_empty(builder, mica_value_type(mica_op_result(op, 0)), &size, 1));
}

static const mica_bufferization_interface goes_last = {MICA_IMPLEMENT_BUFFERIZATION, .rewrite = allocate_result,
                                                       .leaves_function = true};

#define ON_BOTH .operands = "input: shaped, output: shaped", .results = "result?: tensor"
#define ON_TENSORS .operands = "input: tensor, output: tensor", .results = "result: tensor"

static const mica_op_def ops[] = {
    {MICA_OP("k.plain", ""), ON_BOTH, .interfaces = MICA_INTERFACES(&writes_output)},
    {MICA_OP("k.norm", ""), ON_BOTH, .interfaces = MICA_INTERFACES(&writes_output, &overwrites)},
    {MICA_OP("k.twinned", ""), ON_TENSORS, .interfaces = MICA_INTERFACES(&writes_output, &has_twin)},
    {MICA_OP("k.stubborn", ""), ON_TENSORS, .interfaces = MICA_INTERFACES(&writes_output)},
    {MICA_OP("k.late", ""), ON_TENSORS, .interfaces = MICA_INTERFACES(&goes_last)},
    {0},
};

// A function in which an op takes one tensor as both of its operands.
static mica_op *applied_in_place(mica_context *context, const char *name) {
  static const mica_dialect_def dialect = {MICA_DIALECT("k", ""), .ops = ops};
  ck_assert(mica_dialect_register(context, &dialect));
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  mica_buffer_printf(text,
                     "!T = tensor<4xf32> func.func private @first(%%t: !T) -> !T { return %%t : !T }\n"
                     "func.func @f(%%t: !T) -> !T { %%0 = call @first(%%t) : (!T) -> !T\n"
                     "  %%1 = \"%s\"(%%0, %%t) : (!T, !T) -> !T return %%1 : !T }",
                     name);
  return parse(context, mica_buffer_text(text).data);
}

static bool bufferize(mica_op *module) {
  return mica_op_run_passes(module, "one-shot-bufferize{bufferize-function-boundaries "
                                    "function-boundary-type-conversion=identity-layout-map}");
}

TEST_IN_CONTEXT(an_op_with_destinations_needs_no_table) {
  mica_op *module = applied_in_place(context, "k.plain");
  ck_assert(bufferize(module));
  ck_assert_contains(text_of(module), "memref.copy %arg0, %alloc");
  ck_assert_contains(text_of(module), "\"k.plain\"(%0, %arg0) : (memref<4xf32>, memref<4xf32>) -> ()");
}

TEST_IN_CONTEXT(a_table_spares_the_copy) {
  mica_op *module = applied_in_place(context, "k.norm");
  ck_assert(bufferize(module));
  ck_assert_ptr_null(strstr(text_of(module), "memref.alloc"));
  ck_assert_contains(text_of(module), "\"k.norm\"(%0, %arg0) : (memref<4xf32>, memref<4xf32>) -> ()\n    return %arg0");
}

TEST_IN_CONTEXT(an_op_on_tensors_alone_names_its_twin) {
  mica_op *module = applied_in_place(context, "k.twinned");
  ck_assert(bufferize(module));
  ck_assert_contains(text_of(module), "\"k.norm\"(%0, %arg0) : (memref<4xf32>, memref<4xf32>) -> ()");
}

TEST_IN_CONTEXT(what_a_hook_that_is_put_off_allocates_is_aligned_too) {
  mica_op *module = applied_in_place(context, "k.late");
  ck_assert_msg(bufferize(module), "%s", take_diagnostics(context));
  ck_assert_contains(text_of(module),
                     "%alloc = memref.alloc() {alignment = 64 : i64} : memref<4xf32>\n    return %alloc");
}

TEST_IN_CONTEXT(a_checkpoint_takes_back_what_a_failure_has_done) {
  mica_op *module = applied_in_place(context, "k.stubborn");
  const char *before = text_of(module);
  mica_checkpoint_open(context);
  ck_assert(!bufferize(module));
  mica_checkpoint_rollback(context);
  expect_error(context, "'k.stubborn' has tensors, and nothing says how it would work on buffers");
  ck_assert_str_eq(text_of(module), before);
}

TEST_IN_CONTEXT(options_without_their_ops_are_refused) {
  ck_assert(
      !mica_op_bufferize(applied_in_place(context, "k.plain"), &(mica_bufferize_options){MICA_BUFFERIZE_OPTIONS}));
  expect_error(context, "how to copy and to convert");
}
