// What clang makes of the LLVM writer's output gives the interpreter's results. Each test builds a `main` that asserts
// them.
#include "fixture.h"
#include "programs.h"

#include <mica/llvm.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static mica_value *constant(mica_builder *builder, const mica_type *type, const mica_number *number) {
  return mica_builder_constant(builder, NULL, mica_attr_number(type, number), type);
}

static void assert_equal(mica_builder *builder, mica_value *actual, const mica_number *wanted, const mica_attr *name) {
  mica_context *context = mica_builder_context(builder);
  const mica_type *bits = mica_type_int(context, wanted->width);
  mica_value *expected = constant(builder, mica_value_type(actual), wanted);
  if (wanted->format) {
    actual = MICA_BUILD_VALUE(builder, "arith.bitcast", MICA_OPERANDS(actual), MICA_RESULTS(bits));
    expected = MICA_BUILD_VALUE(builder, "arith.bitcast", MICA_OPERANDS(expected), MICA_RESULTS(bits));
  }
  mica_value *same = MICA_BUILD_VALUE(builder, "arith.cmpi", MICA_OPERANDS(actual, expected),
                                      MICA_NAMED_ATTRS({"predicate", mica_attr_int(mica_type_int(context, 64), 0)}));
  MICA_BUILD(builder, "cf.assert", MICA_OPERANDS(same), MICA_NAMED_ATTRS({"msg", name}));
}

// Calls a function and asserts those of its results that are defined. Returns how many they are.
static size_t assert_call(mica_builder *builder, const mica_op *function, const mica_datum *arguments,
                          const mica_datum *results) {
  const mica_type *type = mica_attr_as_type(mica_op_attr(function, "function_type"));
  const mica_attr *name = mica_symbol_name(function);
  mica_value *operands[3];
  size_t asserted = 0;
  for (size_t i = 0; i < mica_type_input_count(type); i++)
    operands[i] = constant(builder, mica_type_inputs(type)[i], &arguments[i].as.number);
  mica_op *call = MICA_BUILD(builder, "func.call", .operands = operands, .operand_count = mica_type_input_count(type),
                             .result_types = mica_type_results(type), .result_count = mica_type_result_count(type),
                             MICA_NAMED_ATTRS({"callee", mica_attr_symbol_ref(&name, 1)}));
  for (size_t i = 0; i < mica_type_result_count(type); i++)
    if (results[i].kind == MICA_DATUM_NUMBER && !is_nan(&results[i].as.number)) {
      assert_equal(builder, mica_op_result(call, i), &results[i].as.number, name);
      asserted++;
    }
  return asserted;
}

static void compile_and_run(const mica_op *module) {
  char program[] = "/tmp/mica-compiled-XXXXXX", command[256];
  ck_assert_int_eq(close(mkstemp(program)), 0);
  snprintf(command, sizeof command, "clang-22 -w -x ir - -lm -o %s && %s", program, program);
  FILE *clang = popen(command, "w"); // NOLINT(cert-env33-c)
  ck_assert(mica_op_verify(module) && mica_llvm_write(module, mica_write_file, clang));
  const int status = pclose(clang);
  unlink(program);
  ck_assert_int_eq(status, 0);
}

static const char empty_main[] = "func.func @main() { return }";

TEST_IN_CONTEXT(compiled_random_programs_give_the_interpreters_results) {
  enum { SEEDS = 60 };
  mica_op *all = parse(context, empty_main);
  mica_builder *builder = mica_builder_before(find(all, "func.return"));
  size_t asserted = 0;
  for (uint64_t seed = 1; seed <= SEEDS; seed++) {
    mica_block *functions = mica_op_entry(random_program(context, seed), 0);
    outcome outcomes[INPUTS];
    run_program(mica_block_parent(functions), seed, outcomes);
    for (size_t i = 0; i < INPUTS; i++)
      if (outcomes[i].status == MICA_RUN_FINISHED)
        asserted += assert_call(builder, mica_block_last_op(functions), outcomes[i].arguments, outcomes[i].results);
    mica_block_merge(functions, mica_op_entry(all, 0), NULL, NULL, 0);
  }
  ck_assert_uint_gt(asserted, SEEDS * INPUTS * RESULTS / 2);
  compile_and_run(all);
}

// Every op

// A function of one op, with every operand of the first type that verifies. NULL if the op needs more than that.
static mica_op *wrap_op(mica_context *context, const char *name, const mica_type *type, size_t arity) {
  char text[128];
  snprintf(text, sizeof text, "func.func @%s.%s() { return }", name,
           mica_type_text(type, mica_context_arena(context)).data);
  mica_op *function = find(parse(context, text), "func.func"), *exit = find(function, "func.return");
  for (size_t i = 0; i < arity; i++)
    mica_block_append_argument(mica_op_block(exit), type, MICA_LOC_UNKNOWN);
  mica_value **inputs = mica_block_arguments(mica_op_block(exit));
  mica_op *op = MICA_BUILD(mica_builder_before(exit), name, .operands = inputs, .operand_count = arity);
  const size_t count = op ? mica_op_result_count(op) : 0;
  if (op) {
    mica_op_splice_operands(exit, 0, 0, mica_op_results(op), count);
    mica_op_set_attr(function, "function_type",
                     mica_type_as_attr(mica_type_function(context, mica_value_types(inputs, arity), arity,
                                                          mica_value_types(mica_op_results(op), count), count)));
  }
  const bool is_valid = count && mica_op_verify(function);
  mica_session_clear_diagnostics(mica_context_session(context));
  return is_valid ? function : NULL;
}

static void assert_op(mica_builder *builder, mica_op *function, const mica_type *type, size_t arity) {
  static const double inputs[][3] = {{7, 2, 9}, {-7, 2, 5},  {7, -2, 0},     {-8, -3, -1},
                                     {0, 5, 6}, {-1, -3, 4}, {0.5, 1.5, 2.5}};
  mica_context *context = mica_builder_context(builder);
  mica_machine *machine = mica_machine_create(context, NULL);
  for (size_t row = 0; row < MICA_COUNT(inputs); row++) {
    mica_datum arguments[3], results[2];
    for (size_t i = 0; i < arity; i++)
      mica_datum_set_constant(&arguments[i], machine,
                              mica_type_float_format(type) ? mica_attr_float(type, inputs[row][i])
                                                           : mica_attr_int(type, (int64_t)inputs[row][i]));
    if (mica_machine_call(machine, function, arguments, results) == MICA_RUN_FINISHED)
      assert_call(builder, function, arguments, results);
  }
  mica_machine_destroy(machine);
  mica_session_clear_diagnostics(mica_context_session(context));
  mica_op_move(function, mica_op_block(mica_block_parent(mica_builder_block(builder))), NULL);
}

static size_t assert_table(mica_builder *builder, const mica_op_def *table) {
  mica_context *context = mica_builder_context(builder);
  const mica_type *const types[] = {mica_type_int(context, 16), mica_type_index(context),
                                    mica_type_float(context, MICA_FLOAT_F32), mica_type_float(context, MICA_FLOAT_F64)};
  size_t count = 0;
  for (const mica_op_def *def = table; def && def->size; def++)
    for (size_t i = 0; i < 3 * MICA_COUNT(types); i++) {
      mica_op *function = wrap_op(context, def->name, types[i / 3], 1 + i % 3);
      if (function)
        assert_op(builder, function, types[i / 3], 1 + i % 3);
      count += function != NULL;
    }
  return count;
}

TEST_IN_CONTEXT(each_compiled_op_gives_the_interpreters_results) {
  static const char *const dialects[] = {"arith", "index", "math"};
  mica_op *all = parse(context, empty_main);
  mica_builder *builder = mica_builder_before(find(all, "func.return"));
  size_t count = 0;
  for (size_t i = 0; i < MICA_COUNT(dialects); i++) {
    const mica_dialect_def *part;
    for (size_t j = 0; (part = mica_dialect_part(mica_dialect_find(context, dialects[i]), j)); j++)
      count += assert_table(builder, part->ops);
  }
  ck_assert_uint_gt(count, 150);
  compile_and_run(all);
}
