// A shortcut gives what its op folds to.
#include "fixture.h"

#include <mica/run.h>

#include <stdio.h>

static int64_t extended_bits(const mica_attr *constant) {
  mica_number number = {0};
  ck_assert(mica_attr_get_number(constant, &number));
  mica_number_bitcast(&number, &number, MICA_FLOAT_NONE);
  return mica_int_get(&number);
}

static const mica_attr *random_operand(const mica_type *type, uint64_t *seed) {
  static const uint64_t edges[] = {0, 1, 2, UINT64_MAX, 0x80, INT64_MAX, 1ULL << 63, 0x7FFULL << 52, 0x3FFULL << 52};
  const uint64_t bits =
      random_below(seed, 2) ? edges[random_below(seed, MICA_COUNT(edges))] : random_below(seed, UINT64_MAX);
  mica_number number = {0};
  mica_number_set_words(&number, mica_type_width(type), mica_type_float_format(type), &bits, 1);
  return mica_attr_number(type, &number);
}

// Returns on how many operands the shortcut had an answer.
static size_t compare(const mica_op *op, mica_shortcut_fn shortcut) {
  const mica_type *type = mica_value_type(mica_op_operand(op, 0)),
                  *result_type = mica_value_type(mica_op_result(op, 0));
  size_t answers = 0;
  for (uint64_t seed = 1, round = 0; round < 300; round++) {
    const mica_attr *operands[] = {random_operand(type, &seed), random_operand(type, &seed)};
    mica_number wanted = {0}, inputs[2] = {0}, got = {0};
    int64_t result;
    if (!shortcut(extended_bits(operands[0]), extended_bits(operands[mica_op_operand_count(op) - 1]), &result))
      continue;
    mica_attr_get_number(operands[0], &inputs[0]);
    mica_attr_get_number(operands[1], &inputs[1]);
    mica_number_set_words(&wanted, mica_type_width(result_type), mica_type_float_format(result_type), NULL, 0);
    mica_number_set_words(&got, wanted.width, wanted.format, (const uint64_t *)&result, 1);
    if (mica_op_kind_def(mica_op_kind_of(op))->compute(op, inputs, &wanted) != MICA_COMPUTED ||
        !mica_number_equal(&got, &wanted))
      ck_abort_msg("%s differs in round %d", text_of(op), (int)round);
    answers++;
  }
  return answers;
}

TEST_IN_CONTEXT(shortcuts_agree_with_compute_hooks) {
  static const char *const types[] = {"i1", "i8", "i37", "i64"};
  const mica_interface evaluation = mica_interface_get(context, "evaluation");
  for (size_t i = 0; i < MICA_COUNT(types); i++) {
    char text[2048] = "";
    FILE *file = fmemopen(text, sizeof text, "w");
    fprintf(file, "!t = %s\nfunc.func @f(%%x: !t, %%d: f64, %%i: index, %%w: i40) {\n", types[i]);
    for (const char *const *op =
             (const char *const[]){"addi", "subi", "muli", "divsi", "remsi", "andi", "ori", "xori", "cmpi eq,",
                                   "cmpi ne,", "cmpi slt,", "cmpi sle,", "cmpi sgt,", "cmpi sge,", "cmpi ult,",
                                   "cmpi ule,", "cmpi ugt,", "cmpi uge,", NULL};
         *op; op++)
      fprintf(file, "arith.%s %%x, %%x : !t\n", *op);
    fputs("arith.addf %d, %d : f64\narith.subf %d, %d : f64\narith.mulf %d, %d : f64\narith.divf %d, %d : f64\n"
          "arith.sitofp %x : !t to f64\narith.index_cast %x : !t to index\narith.index_cast %i : index to !t\n"
          "arith.extsi %w : i40 to i50\narith.trunci %w : i40 to i9\nreturn\n}",
          file);
    fclose(file);
    MICA_EACH_OP (op, mica_op_entry(find(parse(context, text), "func.func"), 0)) {
      const mica_evaluation_interface *table = mica_op_interface(op, evaluation);
      if (mica_op_next(op))
        ck_assert(compare(op, table->shortcut(op)) > 0 || i == 0);
    }
  }
}
