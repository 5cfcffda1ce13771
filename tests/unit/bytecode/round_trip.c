// What is written reads back the same.
#include "passage.h"
#include "use_order.h"

#include <mica/container.h>
#include <mica/elements.h>
#include <mica/verify.h>

TEST_IN_CONTEXT(every_version_keeps_every_sample) {
  for (const char *const *sample = samples(context); *sample; sample++) {
    const mica_op *root = parse(context, *sample);
    for (uint64_t version = strstr(*sample, "Since version 5") ? 5 : 0; version <= MICA_BYTECODE_VERSION; version++)
      ck_assert_str_eq(whole_text(pass_through(root, version)), whole_text(root));
  }
}

TEST_IN_CONTEXT(texts_of_attributes_still_share_what_is_distinct) {
  const mica_op *root = parse(context, "#domain = #llvm.alias_scope_domain<id = distinct[0]<>>\n"
                                       "\"t.op\"() {a = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>,"
                                       "  b = #llvm.alias_scope<id = distinct[2]<>, domain = #domain>,"
                                       "  c = distinct[1]<>} : () -> ()");
  ck_assert_str_eq(whole_text(pass_through(root, MICA_BYTECODE_VERSION)), whole_text(root));
}

TEST_IN_CONTEXT(an_opaque_text_may_have_the_numbers_of_another_file) {
  const mica_op *root = parse(context, "\"t.op\"() {a = #t.x<distinct[4294967297]<>, distinct[4294967298]<>,"
                                       "  distinct[4294967299]<>, distinct[4294967300]<>>} : () -> ()");
  ck_assert_str_eq(whole_text(pass_through(root, MICA_BYTECODE_VERSION)), whole_text(root));
}

// Order of uses

TEST_IN_CONTEXT(uses_keep_any_order) {
  mica_op *root = parse(context, "\"t.graph\"() ({ ^bb0(%a: i1, %b: i1):"
                                 "  \"t.early\"(%c, %a, %c) : (i1, i1, i1) -> ()"
                                 "  %c = \"t.source\"(%c, %b) : (i1, i1) -> i1"
                                 "  \"t.outer\"(%a, %b, %c) ({ \"t.inner\"(%c, %a, %b) : (i1, i1, i1) -> () })"
                                 "    : (i1, i1, i1) -> () }) : () -> ()");
  static const char *const users[] = {"t.early", "t.source", "t.outer", "t.inner"};
  uint64_t state = 1;
  for (size_t round = 0; round < 200; round++) {
    const mica_op *user = find(root, users[random_below(&state, MICA_COUNT(users))]);
    mica_use *use = mica_op_use(user, random_below(&state, mica_op_operand_count(user)));
    mica_value *value = mica_use_value(use);
    mica_use_set(use, NULL);
    mica_use_set(use, value);
    ck_assert_str_eq(use_order_of(pass_through(root, MICA_BYTECODE_VERSION)), use_order_of(root));
  }
}

// Tables

static const mica_bytecode_interface coded = {MICA_IMPLEMENT_BYTECODE, .code = 3, .parameter_count = 3};

static const mica_op_def ops[] = {
    {MICA_OP("own.op", "Has properties of every storage."), .operands = "a*: any, b*: any",
     .results = "c*: any, d?: any",
     .attributes = "z: string, y?: i32, count: i32, name: string, flag?: unit, sizes: dense_array<i64>, limit?: i64",
     .traits = "native_properties(count, name, flag, sizes, limit), discardable(y)"},
    {MICA_OP("own.vague", "Has a native property of no known data."), .attributes = "x: any",
     .traits = "native_properties(x)"},
    {MICA_OP("own.loose", "Has native properties that admit more than their data holds."),
     .attributes = "name?: string, mark?: unit | i32", .traits = "native_properties(name, mark)"},
    {0},
};
static const mica_attr_def types[] = {
    {MICA_TYPE("own.box", "Has a code."), .parameters = "element: type, size?: i64, tags*: string, late?: string",
     .format = "`<` struct(params) `>`", .interfaces = MICA_INTERFACES(&coded)},
    {0},
};
static const mica_dialect_def own = {MICA_DIALECT("own", "Made of tables alone."), .ops = ops, .types = types};

static const char OWN_OPS[] =
    "%0 = \"own.op\"() <{z = \"z\", count = -1 : i32, name = \"n\", flag, sizes = array<i64: 1, -2>, limit = 0,"
    "  operandSegmentSizes = array<i32: 0, 0>, resultSegmentSizes = array<i32: 0, 1>}>"
    "  : () -> !own.box<element = i1, size = 4, tags = \"a\", \"b\">\n"
    "\"own.op\"(%0) <{z = \"\", y = 1 : i32, count = 0 : i32, name = \"\", sizes = array<i64>,"
    "  operandSegmentSizes = array<i32: 0, 1>, resultSegmentSizes = array<i32: 2, 0>}>"
    "  : (!own.box<element = i1, size = 4, tags = \"a\", \"b\">)"
    "  -> (!own.box<element = i1, late = \"x\">, !own.box<element = i1, size = -1>)";

TEST_IN_CONTEXT(a_table_gives_the_layout_of_properties_and_parameters) {
  ck_assert(mica_dialect_check(mica_dialect_register(context, &own)));
  const mica_op *root = parse(context, OWN_OPS);
  ck_assert_str_eq(whole_text(pass_through(root, 5)), whole_text(root));
  ck_assert_str_eq(whole_text(pass_through(root, 6)), whole_text(root));
  ck_assert_ptr_null(write_version(root, 4).data);
  expect_error(context, "'own.op' has the property 'count', which needs version 5");
  ck_assert_ptr_null(write_version(parse(context, "\"own.vague\"() <{x = 1}> : () -> ()"), 6).data);
  expect_error(context, "'own.vague' has the property 'x', whose encoding");
}

TEST_IN_CONTEXT(what_plain_data_cannot_hold_is_an_error) {
  ck_assert(mica_dialect_register(context, &own));
  const mica_attr *typed = mica_attr_typed_string(mica_type_int(context, 8), MICA_STR("a"));
  mica_op *root = parse(context, "\"own.loose\"() : () -> ()");
  mica_op_set_attr(find(root, "own.loose"), "name", typed);
  ck_assert_ptr_null(write_version(root, MICA_BYTECODE_VERSION).data);
  expect_error(context, "for its property 'name'");
  root = parse(context, "\"own.loose\"() <{mark = 5 : i32}> : () -> ()");
  ck_assert_ptr_null(write_version(root, MICA_BYTECODE_VERSION).data);
  expect_error(context, "with 5 : i32 for its property 'mark'");
}

// Writes a text in a context that knows `own` only if `is_known`, and reads it in the other.
static mica_op *read_from_other(mica_context *context, bool is_known, const char *text) {
  mica_context *other = mica_context_create(mica_context_session(context));
  ck_assert(mica_dialect_register(is_known ? other : context, &own));
  mica_op *root = read_bytes(context, write_version(parse(other, text), MICA_BYTECODE_VERSION));
  mica_context_destroy(other);
  return root;
}

TEST_IN_CONTEXT(an_encoding_of_an_unknown_dialect_is_named) {
  ck_assert_ptr_null(read_from_other(context, true, OWN_OPS));
  expect_error(context, "the op 'own.op' has its properties in an encoding of its own");
  ck_assert_ptr_null(read_from_other(context, true, "\"t.op\"() : () -> !own.box<element = i1>"));
  expect_error(context, "a type of the dialect 'own' is in an encoding of its own, with the code 3");
}

TEST_IN_CONTEXT(an_op_that_its_writer_did_not_know_gets_its_properties) {
  mica_op *root = read_from_other(context, false, OWN_OPS);
  ck_assert(root && mica_op_verify(root));
  ck_assert_int_eq(mica_attr_int_value(mica_op_attr(find(root, "own.op"), "count")), -1);
}

// Large constants

static bool lies_in(mica_str part, mica_str whole) {
  return part.data >= whole.data && part.data + part.size <= whole.data + whole.size;
}

TEST_IN_CONTEXT(large_constants_stay_in_their_file) {
  enum { COUNT = 1 << 15 };
  int64_t *numbers = MICA_NEW(mica_context_arena(context), int64_t, COUNT);
  for (size_t i = 0; i < COUNT; i++)
    numbers[i] = (int64_t)i;
  const mica_str data = {(const char *)numbers, COUNT * sizeof *numbers};
  const mica_type *type = mica_type_tensor(mica_type_int(context, 64), (int64_t[]){COUNT}, 1, NULL);
  mica_op *root = parse(context, "\"t.op\"() : () -> ()");
  ck_assert(mica_resource_set(context, MICA_STR("blob"), data, 64));
  mica_op_set_attr(root, "t.dense", mica_attr_dense(type, data));
  mica_op_set_attr(root, "t.resource", mica_attr_dense_resource(type, MICA_STR("blob")));

  mica_session *session = mica_context_session(context);
  mica_context *fresh = mica_context_create(session);
  const size_t memory = mica_context_memory(fresh);
  const mica_source *source = mica_session_add_source(session, "f", write_version(root, MICA_BYTECODE_VERSION), 1);
  const mica_str file = mica_source_text(source);
  const mica_attr *dense = mica_op_attr(mica_parse_source(fresh, source), "t.dense");
  mica_session_remove_source(session, source);
  const mica_str elements = mica_elements_data(dense), blob = mica_resource_get(fresh, MICA_STR("blob"), NULL);
  ck_assert(lies_in(elements, file) && lies_in(blob, file));
  ck_assert(mica_str_equal(elements, data) && mica_str_equal(blob, data));
  ck_assert_uint_lt(mica_context_memory(fresh) - memory, data.size);
  ck_assert_ptr_eq(mica_attr_dense(mica_attr_type(dense), data), dense);
  mica_context_destroy(fresh);
}

// Depth, and what cannot be written

TEST_IN_CONTEXT(regions_nest_deeply) {
  enum { DEPTH = 20000 };
  mica_buffer *text = mica_buffer_create(mica_context_arena(context));
  for (size_t i = 0; i < 2 * DEPTH; i++)
    mica_buffer_append(text, i < DEPTH ? MICA_STR("module {") : MICA_STR("}"));
  const mica_op *copy = pass_through(parse_unverified(context, mica_buffer_text(text).data), MICA_BYTECODE_VERSION);
  size_t depth = 1;
  MICA_EACH_NESTED_OP (op, copy)
    depth++;
  ck_assert_uint_eq(depth, DEPTH);
}

TEST_IN_CONTEXT(an_op_must_hold_all_that_it_uses) {
  mica_op *root = parse(context, "%0 = \"t.value\"() : () -> i1\n"
                                 "\"t.outer\"() ({ \"t.user\"(%0) : (i1) -> () }) : () -> ()");
  ck_assert_ptr_null(write_version(find(root, "t.outer"), MICA_BYTECODE_VERSION).data);
  expect_error(context, "'t.user' cannot be written as bytecode, since its operand 0");
  ck_assert_ptr_null(write_version(find(root, "t.value"), MICA_BYTECODE_VERSION).data);
  expect_error(context, "cannot be the outermost op");
  ck_assert_ptr_null(write_version(root, MICA_BYTECODE_VERSION + 1).data);
  expect_error(context, "no version 7");
}
