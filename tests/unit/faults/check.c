// The self-check, on ops that each tell one lie.
#include "fixture.h"

#include <mica/check.h>
#include <mica/dialects.h>
#include <mica/range.h>
#include <mica/rewrite.h>
#include <mica/run.h>

static mica_outcome subtract(const mica_op *op, const mica_number *operands, mica_number *results) {
  (void)op;
  mica_int_sub(results, &operands[0], &operands[1]);
  return MICA_COMPUTED;
}

static mica_outcome divide(const mica_op *op, const mica_number *operands, mica_number *results) {
  (void)op;
  const mica_flags flags = mica_int_div(results, &operands[0], &operands[1], MICA_AS_UNSIGNED, MICA_ROUND_TOWARD_ZERO);
  return flags & MICA_FLAG_DIVIDE_BY_ZERO ? MICA_UNDEFINED : MICA_COMPUTED;
}

static mica_outcome negate(const mica_op *op, const mica_number *operands, mica_number *results) {
  (void)op;
  mica_int_neg(results, operands);
  return MICA_COMPUTED;
}

static void infer_a_sum(const mica_op *op, const mica_int_range *operands, mica_int_range *results) {
  (void)op;
  mica_int_range_apply(results, MICA_RANGE_ADD, &operands[0], &operands[1], MICA_AS_SIGNED, 0);
}

static mica_value *pick_first(const mica_op *op, const mica_int_range *operands) {
  return operands[1].umax <= 1 ? mica_op_operand(op, 0) : NULL;
}

// Gives the first element, and leaves the operand in its place.
static bool exchange(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)op, (void)machine;
  return mica_array_get(operands[0].as.array, 0, results) && mica_array_set(operands[0].as.array, 0, &operands[1]);
}

static bool parse_nothing(mica_parser *parser) {
  (void)parser;
  return true;
}

static void print_nothing(mica_printer *printer, const mica_op *op) {
  (void)printer, (void)op;
}

static void print_a_word(mica_printer *printer, const mica_op *op) {
  (void)op;
  mica_print_text(printer, " word");
}

static bool widen_result(mica_op *op, mica_rewriter *rewriter) {
  (void)rewriter;
  mica_value *result = mica_op_result(op, 0);
  const mica_type *wide = mica_type_int(mica_op_context(op), 64);
  const bool is_narrow = mica_value_type(result) != wide;
  if (is_narrow)
    mica_value_set_type(result, wide);
  return is_narrow;
}

static const mica_int_range_interface as_a_sum = {MICA_IMPLEMENT_INT_RANGE, .infer = infer_a_sum},
                                      as_the_first = {MICA_IMPLEMENT_INT_RANGE, .simplify = pick_first};
static const mica_evaluation_interface exchanges = {MICA_IMPLEMENT_EVALUATION, .evaluate = exchange};

#define OP MICA_OP("t.op", "Is tested.")
#define UNARY OP, .operands = "a: T", .results = "result: T", .where = "T: integer.signless"
#define BINARY OP, .operands = "a: T, b: T", .results = "result: T", .where = "T: integer.signless"
#define EXCHANGE                                                                                                       \
  OP, .operands = "memory: memref<T>, value: T", .results = "old: T", .where = "T: integer.signless",                  \
      .interfaces = MICA_INTERFACES(&exchanges)

static void keep_message(const mica_diagnostic *diagnostic, void *report) {
  mica_diagnostic_print(diagnostic, MICA_STYLE_PLAIN, mica_write_buffer, report);
}

// The dialect of one op is refuted with all of these words, or is cleared if there are none.
static void expect(const mica_op_def *op, const mica_pattern_def *patterns, const char *const *words) {
  mica_context *context = mica_context_create(NULL);
  mica_buffer *report = mica_buffer_create(mica_context_arena(context));
  mica_session_set_handler(mica_context_session(context), keep_message, report);
  const mica_op_def ops[] = {*op, {0}};
  const mica_dialect_def dialect = {MICA_DIALECT("t", "Lies."), .ops = ops, .patterns = patterns};
  ck_assert(mica_dialect_register_all(context));
  const mica_check_options options = {MICA_CHECK_OPTIONS, "func", .programs = 60, .write = mica_write_buffer,
                                      .user_data = report};
  const bool is_sound = mica_dialect_exercise(mica_dialect_register(context, &dialect), &options);
  const char *text = mica_buffer_text(report).data;
  ck_assert_msg(is_sound == !*words && strstr(text, "built 1 of 1 ops"), "%s", text);
  for (; *words; words++)
    ck_assert_msg(strstr(text, *words), "no \"%s\" in %s", *words, text);
  mica_context_destroy(context);
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

TEST(true_claims_are_cleared) {
  expect(&(mica_op_def){UNARY, .traits = "pure, involution", .compute = negate}, NULL, WORDS(NULL));
  expect(&(mica_op_def){BINARY, .traits = "no_effects", .compute = divide}, NULL, WORDS(NULL));
  expect(&(mica_op_def){EXCHANGE, .traits = "reads(memory), writes(memory)"}, NULL, WORDS(NULL));
}

TEST(a_false_law_is_refuted) {
  expect(&(mica_op_def){BINARY, .traits = "pure, commutative", .compute = subtract}, NULL,
         WORDS("'t.op' is `commutative`, but", "before, @f(0, 1) returns (-1)", "after, @f(0, 1) returns (1)"));
  expect(&(mica_op_def){UNARY, .traits = "pure, idempotent", .compute = negate}, NULL,
         WORDS("the trait `idempotent` of 't.op' changes what a program does"));
}

TEST(a_pure_op_must_not_trap) {
  expect(&(mica_op_def){BINARY, .traits = "pure", .compute = divide}, NULL,
         WORDS("safe to speculate, but it can trap", "@f(0, 0) stops: 't.op' has undefined behaviour"));
}

TEST(an_effect_that_is_not_declared_is_found) {
  expect(&(mica_op_def){EXCHANGE, .traits = "reads(memory)"}, NULL, WORDS("but it writes to an operand"));
  expect(&(mica_op_def){EXCHANGE, .traits = "writes(memory)"}, NULL, WORDS("but it reads an operand"));
}

TEST(a_wrong_range_is_refuted) {
  expect(&(mica_op_def){BINARY, .compute = subtract, .interfaces = MICA_INTERFACES(&as_a_sum)}, NULL,
         WORDS("its `infer` hook leaves out a result"));
  expect(&(mica_op_def){BINARY, .compute = subtract, .interfaces = MICA_INTERFACES(&as_the_first)}, NULL,
         WORDS("its `simplify` hook is wrong"));
}

TEST(syntax_that_does_not_read_back_is_found) {
  expect(&(mica_op_def){OP, .parse = parse_nothing, .print = print_a_word}, NULL,
         WORDS("the custom form of 't.op' cannot be read back"));
  expect(&(mica_op_def){OP, .attributes = "level?: i32", .parse = parse_nothing, .print = print_nothing}, NULL,
         WORDS("reads back as something else", "'t.op' loses its level"));
}

TEST(a_pattern_that_breaks_the_ir_is_named) {
  const mica_pattern_def patterns[] = {{MICA_PATTERN("widen", "t.op"), .rewrite = widen_result}, {0}};
  expect(&(mica_op_def){UNARY}, patterns, WORDS("the pattern 'widen' leaves invalid IR"));
}

TEST(a_check_needs_a_host) {
  mica_context *context = mica_context_create(NULL);
  ck_assert(!mica_dialect_exercise(mica_dialect_find(context, "builtin"), NULL));
  ck_assert_uint_eq(mica_session_error_count(mica_context_session(context)), 1);
  mica_context_destroy(context);
}
