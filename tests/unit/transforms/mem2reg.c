// What `mem2reg` offers to a dialect beyond what `memref` uses of it.
#include "fixture.h"

#include <mica/pass.h>
#include <mica/promote.h>

#include <stdio.h>

static const mica_type *holds_byte(const mica_op *op) {
  return mica_type_int(mica_op_context(op), 8);
}

static mica_value *build_zero(mica_builder *builder, const mica_op *op) {
  return mica_builder_constant(builder, NULL, mica_attr_int(holds_byte(op), 0), NULL);
}

static bool is_volatile(const mica_op *op) {
  return mica_op_attr(op, "volatile") != NULL;
}

static const mica_slot_interface zeroed = {MICA_IMPLEMENT_SLOT, .held_type = holds_byte, .build_initial = build_zero};
static const mica_access_interface touches = {MICA_IMPLEMENT_ACCESS, .address = "cell", .must_stay = is_volatile};

static const mica_op_def ops[] = {
    {MICA_OP("cell.new", "A byte that starts as zero."), .results = "cell: index",
     .interfaces = MICA_INTERFACES(&zeroed)},
    {MICA_OP("cell.read", "Reads it."), .operands = "cell: index", .results = "value: any",
     .interfaces = MICA_INTERFACES(&touches)},
    {MICA_OP("cell.end", "Ends its life."), .operands = "cell: index", .interfaces = MICA_INTERFACES(&touches)},
    {0},
};

// The text of a function after `mem2reg`, given the op that reads its one cell.
static const char *promote(mica_context *context, const char *read) {
  static const mica_dialect_def dialect = {MICA_DIALECT("cell", "Bytes in memory."), .ops = ops};
  ck_assert(mica_dialect_register(context, &dialect));
  char text[512];
  snprintf(text, sizeof text,
           "func.func @f() {\n"
           "  %%cell = \"cell.new\"() : () -> index\n"
           "  %%value = %s\n"
           "  \"cell.end\"(%%cell) : (index) -> ()\n"
           "  \"test.use\"(%%value) : (i8) -> ()\n"
           "  return\n"
           "}",
           read);
  mica_op *module = parse(context, text);
  ck_assert(mica_op_run_passes(module, "mem2reg"));
  return text_of(module);
}

TEST_IN_CONTEXT(a_slot_starts_with_its_own_value_and_loses_its_markers) {
  const char *text = promote(context, "\"cell.read\"(%cell) : (index) -> i8");
  ck_assert_contains(text, "\"test.use\"(%c0_i8)");
  ck_assert_ptr_null(strstr(text, "cell."));
}

TEST_IN_CONTEXT(an_access_that_must_stay_keeps_its_slot) {
  const char *text = promote(context, "\"cell.read\"(%cell) {volatile} : (index) -> i8");
  ck_assert_contains(text, "cell.read");
  ck_assert_contains(text, "cell.end");
}

TEST_IN_CONTEXT(a_load_of_another_type_keeps_its_slot) {
  ck_assert_contains(promote(context, "\"cell.read\"(%cell) : (index) -> i8\n"
                                      "%wide = \"cell.read\"(%cell) : (index) -> i16"),
                     "cell.new");
}
