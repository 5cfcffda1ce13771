// A plugin with four planted bugs, to try the debugging tools on. docs/debugging.md finds each with one command.
#include <mica/core.h>
#include <mica/pass.h>
#include <mica/rewrite.h>

static mica_outcome compute_distance(const mica_op *op, const mica_number *operands, mica_number *results) {
  (void)op;
  const bool rising = mica_int_compare(&operands[0], &operands[1], MICA_AS_SIGNED) < 0;
  mica_int_sub(&results[0], &operands[rising], &operands[!rising]);
  return MICA_COMPUTED;
}

// Bug 1, a wrong fold: the distance from x to zero is x only if x is not negative.
static bool fold_distance(const mica_op *op, mica_fold *fold) {
  return mica_attr_is_int(mica_fold_constant(fold, 1), 0) && mica_fold_to_value(fold, mica_op_operand(op, 0));
}

#define ON_INTEGERS .results = "result: T", .where = "T: integer.signless", .traits = "pure"

static const mica_op_def ops[] = {
    {
        MICA_OP("buggy.distance", "How far apart two signed integers are."),
        .operands = "from: T, to: T",
        ON_INTEGERS,
        .format = "$from `,` $to attr-dict `:` type($result)",
        .compute = compute_distance,
        .fold = fold_distance,
    },
    {
        MICA_OP("buggy.copy", "Its operand."),
        .operands = "value: T",
        ON_INTEGERS,
        .format = "$value attr-dict `:` type($result)",
    },
    {
        MICA_OP("buggy.double", "Twice its operand."),
        .operands = "value: T",
        ON_INTEGERS,
        .format = "$value attr-dict `:` type($result)",
    },
    {
        MICA_OP("buggy.plus", "The sum of its operands."),
        .operands = "lhs: T, rhs: T",
        ON_INTEGERS,
        .format = "$lhs `,` $rhs attr-dict `:` type($result)",
    },
    {0},
};

// Bug 2, a use after erase: the op is gone once it has been replaced.
static bool drop_copy(mica_op *op, mica_rewriter *rewriter) {
  (void)rewriter;
  mica_value *value = mica_op_operand(op, 0);
  mica_op_replace(op, &value, 1);
  mica_value_set_loc(value, mica_op_loc(op));
  return true;
}

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("drop-copy", "buggy.copy"), .rewrite = drop_copy},
    // Bug 3, a loop: each of these undoes the other.
    {MICA_RULE("(buggy.double $x) -> (buggy.plus $x $x)"), .name = "expand-double"},
    {MICA_RULE("(buggy.plus $x $x) -> (buggy.double $x)"), .name = "spot-double"},
    {0},
};

// Bug 4, broken dominance: the latest use is not always the earliest in the block.
static bool sink_constants(mica_op *function, mica_pass *pass) {
  (void)pass;
  MICA_EACH_BLOCK (block, mica_op_region(function, 0))
    MICA_EACH_OP_REVERSE (op, block) {
      const mica_use *use =
          mica_op_has_trait(op, MICA_TRAIT_CONSTANT) ? mica_value_first_use(mica_op_result(op, 0)) : NULL;
      if (use)
        mica_op_move(op, mica_op_block(mica_use_op(use)), mica_use_op(use));
    }
  return true;
}

static const mica_pass_def passes[] = {
    {MICA_PASS("sink-constants", "Moves each constant down to its user."), .anchor = "func.func",
     .run = sink_constants},
    {0},
};

static const mica_dialect_def dialect = {
    MICA_DIALECT("buggy", "Ops whose rewrites are wrong on purpose."),
    .depends = "arith",
    .ops = ops,
    .patterns = patterns,
    .passes = passes,
    .parses_in_parallel = true,
    .rewrites_in_parallel = true,
};

static bool load(mica_context *context, void *user_data) {
  (void)user_data;
  return mica_dialect_register(context, &dialect) != NULL;
}

MICA_PLUGIN("buggy", load)
