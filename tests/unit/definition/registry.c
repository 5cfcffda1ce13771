// Registering dialects, their hooks, and what others attach to their ops and types.
#include "tables.h"

#include <mica/plugin.h>

static const mica_op_def one_op[] = {{MICA_OP("x.op", "An op."), .results = "r: i1"}, {0}};
static const mica_dialect_def x_dialect = {MICA_DIALECT("x", "A dialect."), .ops = one_op};

TEST(a_dialect_registers_once_and_is_listed_by_name) {
  mica_context *context = mica_context_create(NULL);
  mica_dialect *x = mica_dialect_register(context, &x_dialect), *t = t_dialect(context);
  ck_assert_ptr_eq(mica_dialect_register(context, &x_dialect), x);
  ck_assert_ptr_eq(mica_dialect_find(context, "x"), x);
  ck_assert_str_eq(mica_dialect_name(mica_dialect_first(context)), "builtin");
  ck_assert_ptr_eq(mica_dialect_next(mica_dialect_first(context)), t);
  ck_assert_ptr_eq(mica_dialect_next(t), x);
  ck_assert_ptr_null(mica_dialect_next(x));
  ck_assert_ptr_eq(mica_dialect_context(x), context);
  mica_context_destroy(context);
}

TEST_IN_CONTEXT(clashing_and_malformed_names_are_refused) {
  ck_assert_ptr_null(mica_dialect_register(context, &(mica_dialect_def){MICA_DIALECT("func", "")}));
  expect_error(context, "another dialect called 'func'");
  ck_assert_ptr_null(mica_dialect_register(context, &(mica_dialect_def){MICA_DIALECT("a.b", "")}));
  expect_error(context, "cannot name a dialect");
  ck_assert_ptr_null(mica_dialect_register(context, &(mica_dialect_def){MICA_DIALECT("y", ""), .ops = one_op}));
  expect_error(context, "its name must be 'y.NAME'");
  ck_assert(!mica_dialect_extend(mica_dialect_register(context, &x_dialect), &x_dialect));
  expect_error(context, "the op 'x.op' is defined twice");
  ck_assert_ptr_null(mica_dialect_part(mica_dialect_find(context, "x"), 1));
}

typedef struct size_interface {
  MICA_INTERFACE_HEADER;
  int bytes, later;
} size_interface;

static const size_interface four_bytes = {MICA_IMPLEMENT(size_interface, "x.size"), .bytes = 4};

static bool do_much_and_fail(mica_dialect *dialect) {
  mica_context *context = mica_dialect_context(dialect);
  ck_assert(t_dialect(context) && mica_op_kind_get(context, MICA_STR("x.op")));
  ck_assert(mica_interface_attach(context, "builtin.module", &four_bytes));
  ck_assert(mica_trait_attach(context, "builtin.module", "no_inline"));
  return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "no");
}

TEST_IN_CONTEXT(a_failed_registration_leaves_the_context_as_it_was) {
  const mica_op *module = parse(context, "");
  const mica_dialect_def failing = {MICA_DIALECT("x", ""), .ops = one_op, .initialize = do_much_and_fail};
  ck_assert_ptr_null(mica_dialect_register(context, &failing));
  expect_error(context, "no");
  ck_assert(!mica_dialect_find(context, "x") && !mica_dialect_find(context, "t") && !mica_node_find(context, "t.box"));
  ck_assert(!mica_op_kind_exists(context, MICA_STR("x.op")));
  ck_assert(!mica_op_interface(module, mica_interface_get(context, "x.size")));
  ck_assert(!mica_op_has_trait(module, MICA_TRAIT_NO_INLINE));
  ck_assert(mica_dialect_register(context, &x_dialect) && mica_dialect_check(t_dialect(context)));
}

static bool note_call(mica_dialect *dialect, void *letter) {
  char *log = mica_dialect_user_data(dialect);
  log[strlen(log)] = *(const char *)letter;
  return *(const char *)letter != '!';
}

static void note_release(void *log) {
  *(char *)log = 'R';
}

TEST(hooks_run_in_order_and_a_late_one_at_once) {
  char log[8] = "";
  const mica_dialect_def def = {MICA_DIALECT("x", ""), .release = note_release, .user_data = log};
  mica_context *context = mica_context_create(NULL);
  ck_assert(mica_dialect_add_hook(context, "x", note_call, "a") && mica_dialect_add_hook(context, "x", note_call, "b"));
  ck_assert_str_eq(log, "");
  ck_assert(mica_dialect_register(context, &def) && mica_dialect_register(context, &def));
  ck_assert(mica_dialect_add_hook(context, "x", note_call, "c") &&
            !mica_dialect_add_hook(context, "x", note_call, "!"));
  ck_assert_str_eq(log, "abc!");
  mica_context_destroy(context);
  ck_assert_str_eq(log, "Rbc!");
}

TEST_IN_CONTEXT(a_dependency_may_register_later_and_lends_its_predicates) {
  static const mica_op_def ops[] = {{MICA_OP("x.op", ""), .results = "r: @wide"}, {0}};
  static const mica_dialect_def def = {MICA_DIALECT("x", ""), .depends = "func, t", .ops = ops};
  ck_assert(!mica_dialect_check(mica_dialect_register(context, &def)));
  expect_error(context, "dialect 'x' depends on 't'");
  t_dialect(context);
  refuses("which must be 64 bits or more", "x.op", "", "", "i8");
}

TEST_IN_CONTEXT(an_op_met_as_unregistered_gets_its_table_when_its_dialect_comes) {
  accepts("x.op", "", "", "i8");
  ck_assert_ptr_null(mica_op_kind_def(mica_op_kind_get(context, MICA_STR("x.op"))));
  const mica_dialect *x = mica_dialect_register(context, &x_dialect);
  refuses("which must be i1", "x.op", "", "", "i8");
  ck_assert_ptr_eq(mica_op_kind_dialect(mica_op_kind_get(context, MICA_STR("x.op"))), x);
}

TEST_IN_CONTEXT(tables_from_an_older_release_are_shorter) {
  static const struct short_op {
    size_t size;
    const char *name, *summary, *description, *operands;
  } ops[] = {{sizeof *ops, "x.a", "", "", "a: i1"}, {sizeof *ops, "x.b", "", "", "a: i8"}, {0}};
  static const mica_dialect_def def = {
      .size = offsetof(mica_dialect_def, types), .name = "x", .ops = (const void *)ops, .initialize = do_much_and_fail};
  ck_assert(mica_dialect_check(mica_dialect_register(context, &def)));
  accepts("x.b", "", "i8", "");
  ck_assert_ptr_null(mica_op_kind_def(mica_op_kind_get(context, MICA_STR("x.a")))->results);
}

TEST_IN_CONTEXT(an_interface_attaches_before_or_after_first_use) {
  const mica_interface id = mica_interface_get(context, "x.size");
  const size_interface older = {.size = offsetof(size_interface, later), .interface = "x.size", .bytes = 1, .later = 9};
  ck_assert(mica_interface_attach(context, "x.op", &older) && mica_interface_attach(context, "!t.box", &older));
  mica_dialect_register(context, &x_dialect);
  t_dialect(context);
  mica_op *module = parse(context, "\"x.op\"() {a = !t.box<i1>, b = !t.token, c = f32} : () -> i1");
  const mica_op *op = find(module, "x.op");
  const size_interface *found = mica_op_interface(op, id);
  ck_assert(found->bytes == 1 && found->later == 0 && mica_attr_interface(mica_op_attr(op, "a"), id));
  ck_assert(!mica_op_interface(module, id) && !mica_attr_interface(mica_op_attr(op, "b"), id) &&
            !mica_attr_interface(mica_op_attr(op, "c"), id));
  ck_assert(mica_interface_attach(context, "!t.token", &four_bytes) &&
            mica_interface_attach(context, "x.op", &four_bytes) &&
            mica_interface_attach(context, "!builtin.float", &four_bytes));
  ck_assert_int_eq(((const size_interface *)mica_op_interface(op, id))->bytes, 4);
  ck_assert(mica_attr_interface(mica_op_attr(op, "b"), id) && mica_attr_interface(mica_op_attr(op, "c"), id));
  ck_assert(!mica_interface_attach(context, "x.op", &(size_interface){.size = 4096, .interface = "x.size"}));
  expect_error(context, "at most 256 bytes");
}

static bool verify_named(const mica_op *op, const char *const *arguments, void *user_data) {
  return mica_op_attr(op, arguments[0]) || MICA_OP_ERROR(op, "{} '{}'", (const char *)user_data, arguments[0]);
}

TEST_IN_CONTEXT(a_dialects_trait_has_arguments_verifies_and_attaches) {
  static const mica_trait_def traits[] = {{MICA_TRAIT("t.has", ""), .verify = verify_named, .user_data = "lacks"}, {0}};
  ck_assert(mica_dialect_extend(t_dialect(context), &(mica_dialect_def){MICA_DIALECT_PART, .traits = traits}));
  ck_assert(mica_trait_attach(context, "t.op", "t.has(tag)"));
  ADD_OP("t.op", .traits = "pure");
  refuses("'t.op' lacks 'tag'", "t.op", "", "", "");
  mica_op *module = parse(context, "\"t.op\"() {tag} : () -> ()");
  const mica_trait has = mica_trait_get(context, "t.has");
  ck_assert_str_eq(mica_op_trait_arguments(find(module, "t.op"), has)[0], "tag");
  ck_assert_ptr_null(mica_op_trait_arguments(find(module, "t.op"), mica_trait_get(context, "speculatable"))[0]);
  ck_assert_ptr_null(mica_op_trait_arguments(module, has));
  ck_assert(mica_trait_attach(context, "builtin.module", "t.has(t.tag)") && mica_op_has_trait(module, has));
  ck_assert(!mica_trait_attach(context, "t.op", "symbol"));
  expect_error(context, "only its own table can state it");
  ck_assert(!mica_op_has_trait(find(module, "t.op"), MICA_TRAIT_SYMBOL));
}

static bool use_tables(size_t index, void *context) {
  static const char *const names[] = {"scf.for", "func.func", "cf.switch", "memref.load"};
  const mica_attr *element = mica_type_as_attr(mica_type_int(context, 8));
  const mica_str name = mica_str_from(names[index % MICA_COUNT(names)]);
  const mica_op_kind *kind = mica_op_kind_get(context, name);
  return mica_type_get(context, "t.box", &element, 1) && kind && kind == mica_op_kind_get(context, name);
}

TEST_WITH_OPTION(threads_may_be_the_first_to_use_a_table, MICA_OPTION_THREADS, 4) {
  t_dialect(context);
  ck_assert(mica_context_run_parallel(context, 64, use_tables, context));
}

TEST_IN_CONTEXT(an_enum_has_cases_and_spells_flags_with_the_fewest) {
  t_dialect(context);
  uint64_t value = 0;
  ck_assert(mica_enum_find_case(context, "t.colour", MICA_STR("blue"), &value) && value == 6);
  ck_assert(!mica_enum_find_case(context, "t.colour", MICA_STR("pink"), &value));
  ck_assert(mica_attr_enum_case(context, "t.colour", "blue") == mica_attr_enum(context, "t.colour", 6));
  ck_assert(!mica_attr_enum_case(context, "t.colour", "pink"));
  expect_error(context, "'t.colour' is no enum with a case 'pink'");
  ck_assert_str_eq(mica_enum_case_name(context, "t.colour", 5), "green");
  ck_assert(!mica_enum_case_name(context, "t.colour", 1) && !mica_enum_case_name(context, "t.box", 0));
  ck_assert_contains(text_of(parse(context, "\"u.op\"() {a = #t.flags<d|b|c|a>} : () -> ()")), "#t.flags<ab|c|d>");
  refuses("'e' is no case of 't.flags'; it has none, a, b, c, d, ab", "u.op", "{a = #t.flags<e>}", "", "");
}

TEST_IN_CONTEXT(an_instance_must_fit_its_parameters) {
  t_dialect(context);
  const mica_attr *parameters[] = {mica_attr_unit(context), NULL};
  ck_assert_ptr_null(mica_type_get(context, "t.box", parameters, 1));
  expect_error(context, "'t.box' has unit for its parameter 'element', which must be type<number | !t.box>");
  ck_assert_ptr_null(mica_type_get(context, "t.box", NULL, 0));
  expect_error(context, "needs a parameter 'element'");
  ck_assert_ptr_null(mica_type_get(context, "t.box", parameters, 2));
  expect_error(context, "has 1 parameters, but was given 2");
  ck_assert_ptr_null(mica_type_get(context, "t.bax", NULL, 0));
  expect_error(context, "did you mean 't.box'?");
}

TEST_IN_CONTEXT(a_plugin_that_cannot_load_says_what_to_do) {
  ck_assert(!mica_plugin_load(context, MICA_BINARY_DIR "/no-such-plugin.so"));
  expect_error(context, "build it, or correct the path");
  ck_assert(!mica_plugin_load(context, MICA_SOURCE_DIR "/CMakeLists.txt"));
  expect_error(context, "it must be a shared object");
  ck_assert(!mica_plugin_load(context, MICA_BINARY_DIR "/lib/libmica.so"));
  expect_error(context, "add MICA_PLUGIN(name, load)");
  ck_assert_ptr_nonnull(t_dialect(context));
}
