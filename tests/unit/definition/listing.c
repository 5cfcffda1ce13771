// What bindings can learn of an op's table.
#include "tables.h"

#include <mica/kind.h>

static const mica_op_kind *kind_of(mica_context *context, const char *name) {
  return mica_op_kind_get(context, mica_str_from(name));
}

// Spells the fields of one role again, as a table would.
static const char *fields_of(mica_context *context, const char *name, mica_field_role role) {
  static const char *const marks[] = {
      [MICA_ARITY_ONE] = "", [MICA_ARITY_OPTIONAL] = "?", [MICA_ARITY_MANY] = "*", [MICA_ARITY_GROUPS] = "**"};
  const mica_op_kind *kind = kind_of(context, name);
  mica_buffer *text = mica_buffer_create(mica_context_scratch(context));
  const mica_field *field;
  for (size_t i = 0; (field = mica_op_kind_field(kind, role, i)); i++) {
    ck_assert(mica_field_role_of(field) == role && mica_op_kind_find_field(kind, mica_field_name(field)) == field);
    mica_buffer_printf(text, "%s%s%s", i ? ", " : "", mica_field_name(field), marks[mica_field_arity_of(field)]);
    if (mica_op_kind_linked_field(kind, field))
      mica_buffer_printf(text, "(%s)", mica_field_name(mica_op_kind_linked_field(kind, field)));
    const mica_str constraint = mica_field_constraint(field);
    mica_buffer_printf(text, "%s%.*s", constraint.size ? ": " : "", (int)constraint.size, constraint.data);
    if (mica_field_default(field)) {
      mica_buffer_append(text, MICA_STR(" = "));
      mica_attr_print(mica_field_default(field), mica_write_buffer, text);
    }
  }
  return mica_buffer_text(text).data;
}

TEST_IN_CONTEXT(a_kind_lists_its_fields_as_its_table_has_them) {
  static const char operands[] = "flag: T, mask?: vector<i1>, passed**(sizes): any", results[] = "all*: i8 | @wide",
                    regions[] = "body: block, rest*: optional_block", successors[] = "other, cases*(passed)";
  ADD_OP("t.all", .operands = operands, .results = results, .regions = regions, .successors = successors,
         .attributes = "count: i32 = 4, label?: string", .where = "T: integer");
  ck_assert_str_eq(fields_of(context, "t.all", MICA_FIELD_OPERAND), operands);
  ck_assert_str_eq(fields_of(context, "t.all", MICA_FIELD_RESULT), results);
  ck_assert_str_eq(fields_of(context, "t.all", MICA_FIELD_REGION), regions);
  ck_assert_str_eq(fields_of(context, "t.all", MICA_FIELD_SUCCESSOR), successors);
  ck_assert_str_eq(
      fields_of(context, "t.all", MICA_FIELD_ATTR),
      "count: i32 = 4 : i32, label?: string, sizes: dense_array<i32>, operandSegmentSizes: dense_array<i32>");
  ck_assert_ptr_null(mica_op_kind_find_field(kind_of(context, "t.all"), "absent"));
  ck_assert_ptr_null(mica_op_kind_field(kind_of(context, "t.all"), (mica_field_role)99, 0));
  ck_assert_str_eq(fields_of(context, "unregistered.op", MICA_FIELD_OPERAND), "");
}

TEST_IN_CONTEXT(an_index_list_is_linked_to_its_entries) {
  ADD_OP("t.slice", .operands = "sizes[]: index");
  ck_assert_str_eq(fields_of(context, "t.slice", MICA_FIELD_OPERAND), "sizes*(static_sizes): index");
}

static bool admits(mica_context *context, const char *field, const char *text) {
  const mica_attr *attr = mica_attr_from_text(context, mica_str_from(text));
  ck_assert_ptr_nonnull(attr);
  return mica_field_admits(mica_op_kind_find_field(kind_of(context, "t.op"), field), attr);
}

TEST_IN_CONTEXT(a_field_says_what_it_admits_and_reports_nothing) {
  ADD_OP("t.op", .operands = "value: T, loose: any", .results = "result: float & @wide", .where = "T: like<integer>",
         .attributes = "count: i32, held: type<index>", .regions = "body: any");
  ck_assert(admits(context, "value", "i3") && admits(context, "value", "vector<2xi8>"));
  ck_assert(!admits(context, "value", "f32") && !admits(context, "value", "1 : i3"));
  ck_assert(admits(context, "loose", "f32") && !admits(context, "loose", "\"text\""));
  ck_assert(admits(context, "result", "f64") && !admits(context, "result", "f32"));
  ck_assert(admits(context, "count", "1 : i32") && !admits(context, "count", "1 : i64") &&
            !admits(context, "count", "i32"));
  ck_assert(admits(context, "held", "index") && !admits(context, "held", "i32"));
  ck_assert(!admits(context, "body", "i32"));
  ck_assert(!mica_field_admits(mica_op_kind_find_field(kind_of(context, "t.op"), "count"), NULL));
}

TEST_IN_CONTEXT(a_kind_lists_each_of_its_traits_once) {
  static const mica_trait_def traits[] = {{MICA_TRAIT("t.own", "A trait.")}, {0}};
  mica_dialect_extend(t_dialect(context), &(mica_dialect_def){MICA_DIALECT_PART, .traits = traits});
  ADD_OP("t.op", .traits = "t.own(a), pure, parent(func.func, scf.if)");
  ck_assert(mica_trait_attach(context, "t.op", "t.own(b)") && mica_trait_attach(context, "t.op", "no_inline"));
  const mica_op_kind *kind = kind_of(context, "t.op");
  mica_buffer *text = mica_buffer_create(mica_context_scratch(context));
  const char *name;
  for (size_t i = 0; (name = mica_op_kind_trait_name(kind, i)); i++) {
    mica_buffer_printf(text, " %s", name);
    for (const char *const *argument = mica_op_kind_trait_arguments(kind, mica_trait_get(context, name)); *argument;
         argument++)
      mica_buffer_printf(text, ":%s", *argument);
  }
  ck_assert_str_eq(mica_buffer_text(text).data, " no_effects speculatable parent:func.func:scf.if no_inline t.own:b");
  ck_assert_ptr_null(mica_op_kind_trait_arguments(kind, MICA_TRAIT_COMMUTATIVE));
}

TEST_IN_CONTEXT(a_dialect_lists_the_ops_of_all_its_parts_without_compiling_them) {
  ck_assert_ptr_null(mica_dialect_op_name(t_dialect(context), 0));
  ADD_OP("t.sound", .traits = "pure");
  const mica_dialect *dialect = ADD_OP("t.faulty", .operands = "?");
  ck_assert_str_eq(mica_dialect_op_name(dialect, 0), "t.sound");
  ck_assert_str_eq(mica_dialect_op_name(dialect, 1), "t.faulty");
  ck_assert_ptr_null(mica_dialect_op_name(dialect, 2));
}

TEST_IN_CONTEXT(every_built_in_field_spells_its_constraint_and_admits_its_default) {
  size_t defaults = 0;
  const char *name;
  const mica_field *field;
  for (const mica_dialect *dialect = mica_dialect_first(context); dialect; dialect = mica_dialect_next(dialect))
    for (size_t op = 0; (name = mica_dialect_op_name(dialect, op)); op++)
      for (mica_field_role role = MICA_FIELD_OPERAND; role < MICA_FIELD_SUCCESSOR; role++)
        for (size_t i = 0; (field = mica_op_kind_field(kind_of(context, name), role, i)); i++) {
          const mica_attr *value = mica_field_default(field);
          ck_assert_msg(mica_field_constraint(field).size && (!value || mica_field_admits(field, value)), "%s of %s",
                        mica_field_name(field), name);
          defaults += value != NULL;
        }
  ck_assert_uint_gt(defaults, 20);
}

TEST_WITH_OPTION(a_null_kind_or_field_is_an_error_that_names_the_call, MICA_OPTION_CHECK_HANDLES, true) {
  ck_assert_ptr_null(mica_op_kind_field(NULL, MICA_FIELD_OPERAND, 0));
  expect_error(context, "mica_op_kind_field was given a null handle");
  ck_assert_uint_eq(mica_field_constraint(NULL).size, 0);
  expect_error(context, "mica_field_constraint was given a null handle");
}
