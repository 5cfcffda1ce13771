// A mistake in a table is an error that names the table and the place.
#include "tables.h"

#include <mica/dialects.h>

static void print_nothing(mica_printer *printer, const mica_op *op) {
  (void)printer, (void)op;
}

TEST(each_mistake_in_an_op_is_named) {
  static const struct { size_t size; } headless = {sizeof headless};
  const struct {
    mica_op_def def;
    const char *message;
  } samples[] = {
      {{.operands = "a: flaot"}, ".operands, at 'a': there is no type constraint 'flaot'; did you mean 'float'?"},
      {{.operands = "$a: i32"}, "only a format puts '$' before"},
      {{.operands = "a: i32*"}, "go after the name, as in 'a*: ...'"},
      {{.operands = "a: int"}, "write one such as 'any'"},
      {{.operands = "a: !box"}, "did you mean 't.box'?"},
      {{.attributes = "a: integer"}, "write 'type<integer>' for a type"},
      {{.attributes = "a: I32Attr"}, "write one such as 'i32'"},
      {{.operands = "a i32"}, "expected ':' before \"i32\""},
      {{.operands = "a: i32 b: i32"}, "expected ',' before"},
      {{.operands = "a: like<i1"}, "expected '>' at the end"},
      {{.operands = "a: vectr<i1>"}, "did you mean 'vector'?"},
      {{.operands = "a:"}, "expected a type constraint at the end"},
      {{.operands = "a: @narrow"}, "there is no predicate 'narrow'"},
      {{.operands = "a: !t.bx"}, "did you mean 't.box'?"},
      {{.operands = "a: Index"}, "'Index' has no bound in .where"},
      {{.operands = "a: element(t)"}, "must start with a capital"},
      {{.operands = "a: A|B|C|D|E|F|G|H|I"}, "at most 8 type variables"},
      {{.operands = "a: i1", .results = "a: i1"}, ".results, at 'a': another field has this name"},
      {{.operands = "a**(n): i1", .attributes = "n: i32"}, "must be a dense_array<i32>"},
      {{.results = "a**(n): i1"}, "only operands come in groups"},
      {{.where = "T: tensor<U>, U: like<T>"}, "depends on itself"},
      {{.where = "T: i1, T: i8"}, "two bounds"},
      {{.attributes = "a*: i32"}, "cannot be variadic"},
      {{.attributes = "a: strng"}, "did you mean 'string'?"},
      {{.attributes = "a: t.color"}, "did you mean 't.colour'?"},
      {{.attributes = "a: t.colour = pink"}, "'t.colour' has no case 'pink'"},
      {{.attributes = "a: string = 1"}, "the default is no value of 'string'"},
      {{.regions = "a: blocks"}, "not 'blocks'"},
      {{.regions = "a*: any, b?: any"}, "only one region field may vary"},
      {{.successors = "a(b)"}, "there is no operand field 'b'"},
      {{.operands = "b*: any", .successors = "a*(b)"}, "take groups of operands"},
      {{.relations = "same(a)"}, "'same' is none of"},
      {{.relations = "same_type(a)"}, "there is no operand or result 'a'"},
      {{.relations = "broadcast()"}, "cannot take 0 arguments"},
      {{.traits = "comutative"}, ".traits: there is no trait 'comutative'; did you mean 'commutative'?"},
      {{.traits = "unregistered"}, "there is no trait"},
      {{.traits = "parent"}, "takes at least 1 argument"},
      {{.traits = "pure(a)"}, "takes 0 arguments"},
      {{.traits = "reads(memory)"}, "there is no operand or result 'memory'"},
      {{.traits = "constant"}, "a constant has an attribute"},
      {{.traits = "function"}, "exactly one region"},
      {{.interfaces = MICA_INTERFACES(&headless)}, ".interfaces: an interface's table must open with"},
      {{.format = "attr-dict", .print = print_nothing}, "not both"},
      {{.print = print_nothing}, "needs a .parse hook"},
  };
  for (size_t i = 0; i < MICA_COUNT(samples); i++) {
    mica_context *context = mica_context_create(NULL);
    mica_op_def def = samples[i].def;
    def.size = sizeof def;
    def.name = "t.op";
    ck_assert_msg(!mica_dialect_check(add_op(context, def)), "%s", samples[i].message);
    const char *error = take_diagnostics(context);
    ck_assert_contains(error, "the table of 't.op' has a mistake in ");
    ck_assert_contains(error, samples[i].message);
    ck_assert_ptr_nonnull(mica_op_kind_get(context, MICA_STR("builtin.module")));
    mica_context_destroy(context);
  }
}

TEST_IN_CONTEXT(one_check_reports_every_faulty_table) {
  static const mica_enum_def enums[] = {
      {MICA_ENUM("t.a", ""), .cases = "x, x"},
      {MICA_ENUM("t.b", ""), .cases = "x = y"},
      {MICA_ENUM("t.c", ""), .cases = "x = 2", .integer_width = 1},
      {MICA_ENUM("t.d", "")},
      {MICA_ENUM("t.e", ""), .cases = "x", .integer_width = 65},
      {0},
  };
  static const mica_attr_def types[] = {
      {MICA_TYPE("t.f", ""), .node = "nowhere"}, {MICA_TYPE("t.g", ""), .parameters = "a: what"}, {0}};
  ck_assert(
      mica_dialect_extend(t_dialect(context), &(mica_dialect_def){MICA_DIALECT_PART, .enums = enums, .types = types}));
  ck_assert(!mica_dialect_check(t_dialect(context)));
  const char *errors = take_diagnostics(context);
  static const char *const expected[] = {
      "another case has this name", "expected a number",  "does not fit in 1 bits", "needs a case", "at most 64 bits",
      "no lattice node 'nowhere'",  ".parameters, at 'a'"};
  for (size_t i = 0; i < MICA_COUNT(expected); i++)
    ck_assert_contains(errors, expected[i]);
}

TEST_IN_CONTEXT(the_tables_of_every_bundled_dialect_are_sound) {
  for (mica_dialect *dialect = mica_dialect_first(context); dialect; dialect = mica_dialect_next(dialect))
    ck_assert_msg(mica_dialect_check(dialect), "%.3000s", take_diagnostics(context));
}

TEST(a_mistyped_op_gets_the_nearest_name) {
  mica_context *context = mica_context_create(NULL);
  ck_assert(mica_dialect_register_all(context));
  ck_assert_ptr_null(mica_op_kind_get(context, MICA_STR("func.retrun")));
  expect_error(context, "unknown op 'func.retrun'; did you mean 'func.return'?");
  ck_assert_ptr_null(mica_op_kind_get(context, MICA_STR("fucn.return")));
  expect_error(context, "no dialect 'fucn' is registered; did you mean 'func.return'?");
  ck_assert_ptr_null(mica_op_kind_get(context, MICA_STR("tosa.matmul")));
  expect_error(context, "--allow-unregistered-dialect");
  mica_context_destroy(context);
}
