// Generics: late checks, primitive types, and that generic code survives every pass and runs.
#include "fixture.h"

#include <mica/generic.h>
#include <mica/pass.h>
#include <mica/run.h>

#include <stdio.h>

static bool check_pointee(const mica_attr *pointer, mica_loc loc) {
  return mica_type_is_primitive(mica_attr_as_type(mica_attr_child(pointer, 0))) ||
         MICA_ERROR_AT(mica_attr_context(pointer), loc, "{} must point to plain data", pointer);
}

static void add_test_dialect(mica_context *context) {
  static const mica_primitive_interface by_parts = {MICA_IMPLEMENT_PRIMITIVE};
  static const void *const interfaces[] = {&by_parts, NULL};
  static const mica_attr_def types[] = {
      {MICA_TYPE("t.pointer", "A pointer."), .parameters = "to: type<any>", .verify_late = check_pointee},
      {MICA_TYPE("t.list", "A list."), .parameters = "of: type<any>"},
      {MICA_TYPE("t.array", "An array."), .parameters = "of: type<any>, size: i64", .interfaces = interfaces},
      {0},
  };
  static const mica_op_def ops[] = {{MICA_OP("t.send", "Sends data."), .operands = "data: @primitive"}, {0}};
  static const mica_dialect_def dialect = {MICA_DIALECT("t", "For tests."), .depends = "generic", .types = types,
                                           .ops = ops};
  ck_assert_ptr_nonnull(mica_dialect_register(context, &dialect));
}

TEST_IN_CONTEXT(plain_data_is_primitive) {
  add_test_dialect(context);
  const char *plain[] = {"i1", "index", "vector<4xf32>", "!t.array<tuple<f16>, 2>", "!generic.struct<S {a: i8}>"};
  for (size_t i = 0; i < MICA_COUNT(plain); i++)
    ck_assert_msg(mica_type_is_primitive(parse_type(context, plain[i])), "%s", plain[i]);
  const char *others[] = {"memref<f32>", "!t.pointer<i8>", "!t.array<!t.pointer<i8>, 2>",
                          "vector<2x!builtin.var<\"T\", float>>", "!generic.struct<S {a: i8, b: !t.pointer<i8>}>"};
  for (size_t i = 0; i < MICA_COUNT(others); i++)
    ck_assert_msg(!mica_type_is_primitive(parse_type(context, others[i])), "%s", others[i]);
  ck_assert(!mica_op_verify(parse_unverified(context, "%0 = ub.poison : none \"t.send\"(%0) : (none) -> ()")));
  expect_error(context, "primitive");
}

#define HOLDER(argument)                                                                                               \
  "!T = !builtin.var<\"T\", any>\n"                                                                                    \
  "generic.func @hold<!T>() {\n"                                                                                       \
  "  %0 = ub.poison : tuple<!t.pointer<!T>>\n"                                                                         \
  "  generic.return\n"                                                                                                 \
  "}\n"                                                                                                                \
  "func.func @main() {\n"                                                                                              \
  "  generic.call @hold<" argument ">() : () -> ()\n"                                                                  \
  "  return\n"                                                                                                         \
  "}"

TEST_IN_CONTEXT(a_late_check_of_a_type_tells_instances_apart) {
  add_test_dialect(context);
  ck_assert(mica_generic_instantiate(parse(context, HOLDER("f32"))));
  mica_op *module = parse(context, HOLDER("!t.pointer<i8>"));
  const char *before = text_of(module);
  ck_assert(!mica_generic_instantiate(module));
  ck_assert_uint_eq(mica_session_error_count(mica_context_session(context)), 1);
  const char *errors = take_diagnostics(context);
  ck_assert_contains(errors, ":3:8: error: !t.pointer<!t.pointer<i8>> must point to plain data");
  ck_assert_contains(errors, ":7:3: note: in @hold<!t.pointer<i8>>, which is called here");
  ck_assert_str_eq(text_of(module), before);
}

TEST_IN_CONTEXT(late_checks_run_on_ordinary_code_too) {
  add_test_dialect(context);
  ck_assert(!mica_op_verify(parse_unverified(context, "func.func private @f(!t.pointer<none>)")));
  expect_error(context, "must point to plain data");
}

TEST_IN_CONTEXT(a_struct_is_instantiated_by_applying_it) {
  const mica_type *variable = mica_type_variable(context, MICA_STR("T"), "float"), *single = parse_type(context, "f32");
  const mica_attr *name = mica_attr_string(context, MICA_STR("item"));
  const mica_type *box = mica_struct_type(name, &variable, 1, &name, &variable, 1);
  const mica_type *applied = mica_generic_apply(box, &single, 1, MICA_LOC_UNKNOWN);
  ck_assert(applied == mica_struct_type(name, &single, 1, &name, &single, 1));
  ck_assert(mica_struct_field_type(applied, 0) == single && !mica_struct_field_type(applied, 1));
  ck_assert_ptr_null(mica_generic_apply(box, NULL, 0, MICA_LOC_UNKNOWN));
  expect_error(context, "expected 1 type argument, not 0");
}

TEST_IN_CONTEXT(the_tables_are_sound) {
  ck_assert(mica_dialect_check(mica_dialect_find(context, "generic")));
}

// Bait for folds and patterns that would need a width or a constant, around sums that are known.
static const char program[] = "!I = !builtin.var<\"I\", integer.signless>\n"
                              "!F = !builtin.var<\"F\", float>\n"
                              "!Sums = !generic.struct<Sums<!I, !F> {whole: !I, real: !F}>\n"
                              "func.func private @identity(%x: i8) -> i8 { return %x : i8 }\n"
                              "generic.func private @sums<!I, !F>(%n: !I, %unused: !F) -> !Sums {\n"
                              "  %one = generic.literal 1 : !I\n"
                              "  %half = generic.literal 0.5 : !F\n"
                              "  %zero = arith.subi %n, %n : !I\n"
                              "  %also_zero = arith.xori %n, %n : !I\n"
                              "  %cell = memref.alloca() : memref<!I>\n"
                              "  memref.store %also_zero, %cell[] : memref<!I>\n"
                              "  %real = scf.for %i = %zero to %n step %one iter_args(%sum = %half) -> !F : !I {\n"
                              "    %quarter = arith.mulf %half, %half : !F\n"
                              "    %old = memref.load %cell[] : memref<!I>\n"
                              "    %step = arith.ceildivsi %i, %one : !I\n"
                              "    %new = arith.addi %old, %step : !I\n"
                              "    memref.store %new, %cell[] : memref<!I>\n"
                              "    %next = arith.addf %sum, %quarter : !F\n"
                              "    scf.yield %next : !F\n"
                              "  }\n"
                              "  %total = memref.load %cell[] : memref<!I>\n"
                              "  %wide = arith.extsi %total : !I to i512\n"
                              "  %byte = arith.trunci %wide : i512 to i8\n"
                              "  %same = func.call @identity(%byte) : (i8) -> i8\n"
                              "  %wide_again = arith.extui %same : i8 to i512\n"
                              "  %back = arith.trunci %wide_again : i512 to !I\n"
                              "  %equal = arith.cmpi eq, %back, %total : !I\n"
                              "  %whole = arith.select %equal, %back, %zero : !I\n"
                              "  %larger = arith.maximumf %real, %half : !F\n"
                              "  %both = generic.construct(%whole, %larger) : (!I, !F) -> !Sums\n"
                              "  generic.return %both : !Sums\n"
                              "}\n"
                              "generic.func private @total<!I, !F>() -> f64 {\n"
                              "  %n = generic.literal 6 : !I\n"
                              "  %any = generic.literal 0 : !F\n"
                              "  %both = generic.call @sums(%n, %any) : (!I, !F) -> !Sums\n"
                              "  %whole = generic.extract %both[\"whole\"] : !Sums -> !I\n"
                              "  %real = generic.extract %both[\"real\"] : !Sums -> !F\n"
                              "  %converted = arith.sitofp %whole : !I to !F\n"
                              "  %sum = arith.addf %converted, %real : !F\n"
                              "  %wide = arith.extf %sum : !F to f128\n"
                              "  %result = arith.truncf %wide : f128 to f64\n"
                              "  generic.return %result : f64\n"
                              "}\n"
                              "func.func @main() -> (f64, f64, f64, f64) {\n"
                              "  %0 = generic.call @total<i5, bf16>() : () -> f64\n"
                              "  %1 = generic.call @total<i8, f32>() : () -> f64\n"
                              "  %2 = generic.call @total<i64, f64>() : () -> f64\n"
                              "  %3 = generic.call @total<i300, f80>() : () -> f64\n"
                              "  return %0, %1, %2, %3 : f64, f64, f64, f64\n"
                              "}";

// 0 + 1 + ... + 5, and a half and six quarters.
static void check_program(mica_op *module, const char *after) {
  mica_context *context = mica_op_context(module);
  ck_assert_msg(mica_op_verify(module) && mica_generic_instantiate(module) && mica_op_verify(module),
                "after %s: %.3000s", after, take_diagnostics(context));
  mica_machine *machine = mica_machine_create(context, NULL);
  mica_datum results[4];
  const mica_run_status status =
      mica_machine_call(machine, mica_block_last_op(mica_op_entry(module, 0)), NULL, results);
  ck_assert_msg(status == MICA_RUN_FINISHED, "after %s: %.3000s", after, take_diagnostics(context));
  for (size_t i = 0; i < MICA_COUNT(results); i++)
    ck_assert_msg(results[i].kind == MICA_DATUM_NUMBER && mica_float_is(&results[i].as.number, 17), "after %s", after);
  mica_machine_destroy(machine);
}

TEST_IN_CONTEXT(a_generic_function_runs_at_any_width) {
  check_program(parse(context, program), "no pass");
}

TEST_IN_CONTEXT(every_pass_keeps_generic_code_valid_and_right) {
  const mica_pass_def *pass;
  for (size_t i = 0; (pass = mica_pass_at(context, i)); i++) {
    if (strcmp(pass->name, "view-op-graph") == 0)
      continue; // It only draws, on standard error.
    if (strstr(pass->name, "-to-llvm"))
      continue; // The interpreter does not run what that gives.
    const bool is_nested = pass->anchor && strcmp(pass->anchor, "function") == 0;
    char pipeline[128];
    snprintf(pipeline, sizeof pipeline, is_nested ? "generic.func(%s)" : "%s", pass->name);
    mica_op *module = parse(context, program);
    ck_assert_msg(mica_op_run_passes(module, pipeline), "%s: %.3000s", pipeline, take_diagnostics(context));
    check_program(module, pipeline);
    take_diagnostics(context); // Some passes report what they find.
  }
}

TEST_IN_CONTEXT(shared_parts_are_judged_once) {
  const mica_type *tree = mica_type_index(context);
  for (size_t i = 0; i < 100; i++)
    tree = mica_type_tuple(context, (const mica_type *[]){tree, tree}, 2);
  ck_assert(mica_type_is_primitive(tree));
}

TEST_IN_CONTEXT(an_instance_of_a_recursive_type_gets_its_body) {
  add_test_dialect(context);
  const mica_type *list = parse_type(context, "!t.list<!builtin.var<\"T\", any>>"), *byte = parse_type(context, "i8");
  const mica_type *parts[] = {mica_attr_as_type(mica_type_parameter(list, "of")), list};
  ck_assert(mica_type_set_body(list, mica_type_as_attr(mica_type_tuple(context, parts, 2))));
  const mica_type *bytes = mica_generic_apply(list, &byte, 1, MICA_LOC_UNKNOWN);
  ck_assert(mica_attr_as_type(mica_type_body(bytes)) == parse_type(context, "tuple<i8, !t.list<i8>>"));
}
