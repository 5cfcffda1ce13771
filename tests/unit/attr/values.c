// Attributes: uniquing, numbers, dictionaries and elements.
#include "fixture.h"

#include <pthread.h>

static const mica_attr *string(mica_context *context, const char *text) {
  return mica_attr_string(context, mica_str_from(text));
}

TEST_IN_CONTEXT(an_integer_is_one_attribute_however_it_is_made) {
  const uint32_t widths[] = {0, 1, 7, 8, 32, 64, 65, 200};
  for (size_t i = 0; i < MICA_COUNT(widths); i++)
    for (int64_t value = -300; value <= 300; value++) {
      const mica_type *integer = mica_type_int(context, widths[i]);
      mica_number number = {0}, back = {0};
      mica_int_set(&number, widths[i], value);
      const mica_attr *made = mica_attr_int(integer, value);
      ck_assert(made == mica_attr_number(integer, &number) && mica_attr_is_int(made, value));
      ck_assert(mica_attr_get_number(made, &back) && mica_number_equal(&number, &back));
      mica_number_clear(&number);
      mica_number_clear(&back);
    }
  ck_assert(mica_attr_int(mica_type_index(context), 3) != mica_attr_int(mica_type_int(context, 64), 3));
}

TEST_IN_CONTEXT(integers_are_read_by_their_signedness) {
  int64_t value;
  ck_assert(mica_attr_get_int(mica_attr_bool(context, true), &value) && value == -1);
  ck_assert_int_eq(mica_attr_int_value(mica_attr_bool(context, true)), 1);
  ck_assert(mica_attr_get_int(parse_attr(context, "255 : ui8"), &value) && value == 255);
  ck_assert_int_eq(mica_attr_int_value(parse_attr(context, "255 : i8")), -1);
  ck_assert(mica_attr_get_int(parse_attr(context, "dense<-5> : vector<3xi128>"), &value) && value == -5);
  ck_assert(!mica_attr_get_int(parse_attr(context, "9223372036854775808 : ui64"), &value));
  ck_assert(!mica_attr_get_int(parse_attr(context, "9223372036854775808 : i65"), &value));
  ck_assert(!mica_attr_get_int(parse_attr(context, "1.0 : f32"), &value) && !mica_attr_get_int(NULL, &value));
}

TEST_IN_CONTEXT(number_makers_splat_or_decline_quietly) {
  ck_assert(mica_attr_float(parse_type(context, "tensor<2xf16>"), 1.5) ==
            parse_attr(context, "dense<1.5> : tensor<2xf16>"));
  const char *refused[] = {"f32", "tensor<?xi32>", "memref<2xi32>", "!builtin.var<\"T\", integer>"};
  for (size_t i = 0; i < MICA_COUNT(refused); i++)
    ck_assert_ptr_null(mica_attr_int(parse_type(context, refused[i]), 1));
  ck_assert_ptr_null(mica_attr_float(mica_type_index(context), 1));
  ck_assert_ptr_null(mica_attr_number(mica_type_int(context, 8), &(mica_number){.width = 9}));
}

TEST_IN_CONTEXT(a_huge_splat_costs_one_element) {
  const mica_type *huge = parse_type(context, "tensor<4000000000x4000000000x4000000000xi64>");
  const size_t before = mica_context_memory(context);
  const mica_attr *splat = mica_attr_int(huge, 7);
  ck_assert_uint_lt(mica_context_memory(context) - before, 1 << 20);
  ck_assert(mica_elements_is_splat(splat) && mica_elements_data(splat).size == 8);
  ck_assert_int_eq(mica_elements_int(splat, (uint64_t)1 << 60), 7);
}

TEST_IN_CONTEXT(dense_data_has_one_form_and_lives_in_the_pool_once) {
  const mica_type *nibbles = parse_type(context, "tensor<3xi4>");
  ck_assert(mica_attr_dense(nibbles, MICA_STR("\x01\x11\xF1")) == mica_attr_int(nibbles, 1));
  const mica_attr *first = mica_attr_dense(nibbles, MICA_STR("\x01\x02\x0F"));
  const mica_attr *second = mica_attr_dense(parse_type(context, "vector<3xi8>"), MICA_STR("\x01\x02\x0F"));
  ck_assert(first != second && mica_elements_data(first).data == mica_elements_data(second).data);
  ck_assert(mica_elements_int(first, 2) == -1 && mica_elements_int(second, 2) == 15);
  ck_assert(!mica_elements_get_number(first, 3, &(mica_number){0}));
  ck_assert_ptr_null(mica_attr_dense(nibbles, MICA_STR("\x01\x02")));
  expect_error(context, "neither one element");
  ck_assert_ptr_null(mica_attr_dense(parse_type(context, "tensor<?xi8>"), MICA_STR("a")));
  expect_error(context, "static shape");
  ck_assert_ptr_null(mica_attr_dense(parse_type(context, "tensor<1x!other.thing>"), MICA_STR("a")));
  expect_error(context, "are not numbers");
}

TEST_IN_CONTEXT(dense_arrays_wrap_and_check_their_elements) {
  const mica_type *byte = mica_type_int(context, 8);
  ck_assert(mica_attr_int_array(byte, (int64_t[]){257, -1}, 2) == parse_attr(context, "array<i8: 1, -1>"));
  ck_assert(mica_attr_int_array(mica_type_int(context, 128), (int64_t[]){-2}, 1) ==
            parse_attr(context, "array<i128: -2>"));
  ck_assert(mica_attr_int_array(mica_type_int(context, 1), (int64_t[]){-1}, 1) ==
            parse_attr(context, "array<i1: true>"));
  ck_assert_ptr_null(mica_attr_dense_array(mica_type_int(context, 16), MICA_STR("odd")));
  expect_error(context, "whole number of elements");
  ck_assert_ptr_null(mica_attr_int_array(mica_type_int(context, 4), NULL, 0));
  expect_error(context, "whole bytes");
  ck_assert_ptr_null(mica_attr_int_array(parse_type(context, "f32"), NULL, 0));
  expect_error(context, "cannot have elements");
}

TEST_IN_CONTEXT(sparse_indices_must_fit_the_shape) {
  const mica_type *matrix = parse_type(context, "tensor<2x3xi8>");
  const mica_attr *values = parse_attr(context, "dense<5> : tensor<1xi8>");
  ck_assert_ptr_nonnull(mica_attr_sparse(matrix, parse_attr(context, "dense<[[1, 2]]> : tensor<1x2xi64>"), values));
  ck_assert_ptr_null(mica_attr_sparse(matrix, parse_attr(context, "dense<2> : tensor<1x2xi64>"), values));
  expect_error(context, "index 2 is outside dimension 0");
  ck_assert_ptr_null(mica_attr_sparse(matrix, parse_attr(context, "dense<0> : tensor<1xi64>"), values));
  expect_error(context, "a row of 2 indices");
  ck_assert_ptr_null(mica_attr_sparse(matrix, mica_attr_unit(context), values));
  expect_error(context, "dense integer indices");
}

TEST_IN_CONTEXT(a_resource_is_found_by_name) {
  const mica_attr *user = mica_attr_dense_resource(parse_type(context, "tensor<2xi8>"), MICA_STR("blob"));
  uint32_t alignment;
  ck_assert_ptr_null(mica_resource_get(context, mica_resource_name(user), NULL).data);
  ck_assert(mica_resource_set(context, MICA_STR("blob"), MICA_STR("ab"), 8));
  ck_assert(mica_str_is(mica_resource_get(context, mica_resource_name(user), &alignment), "ab") && alignment == 8);
  ck_assert(!mica_resource_set(context, MICA_STR("blob"), MICA_STR("ab"), 6));
  expect_error(context, "no power of two");
}

TEST_IN_CONTEXT(a_dictionary_is_sorted_and_the_later_name_counts) {
  const mica_attr *a = string(context, "a"), *b = string(context, "b"), *ab = string(context, "ab");
  const mica_attr *made =
      mica_attr_dictionary(context, (const mica_attr *[]){b, ab, a, b, ab}, (const mica_attr *[]){a, a, a, b, NULL}, 5);
  ck_assert(made == parse_attr(context, "{a = \"a\", b = \"b\"}"));
  ck_assert(mica_dictionary_find(made, MICA_STR("b")) == b && !mica_dictionary_find(made, MICA_STR("ab")));
  ck_assert(mica_dictionary_name(mica_dictionary_with(made, ab, a), 1) == ab);
  ck_assert(mica_dictionary_with(made, a, NULL) == mica_dictionary_with(NULL, b, b));
  ck_assert_ptr_null(mica_dictionary_with(made, mica_attr_unit(context), a));
  expect_error(context, "must be a string");
}

TEST_IN_CONTEXT(a_null_child_gives_null_quietly) {
  const mica_attr *none[] = {NULL};
  ck_assert(!mica_attr_array(context, none, 1) && !mica_attr_symbol_ref(none, 1) && !mica_attr_distinct(NULL));
  ck_assert(!mica_type_complex(NULL) && !mica_type_vector(NULL, NULL, 0, NULL) && !mica_attr_int(NULL, 0));
  ck_assert(!mica_affine_binary(MICA_AFFINE_ADD, NULL, NULL) && !mica_attr_child(NULL, 0) && !mica_attr_name(NULL));
}

TEST_IN_CONTEXT(nesting_stops_at_the_stated_limit) {
  const mica_attr *nest = mica_attr_unit(context);
  size_t depth = 0;
  for (; nest; depth++)
    nest = mica_attr_array(context, &nest, 1);
  ck_assert_uint_eq(depth, MICA_NESTING_LIMIT);
  expect_error(context, "at most 1000 deep");
}

TEST_IN_CONTEXT(contexts_do_not_mix) {
  mica_context *other = mica_context_create(NULL);
  const mica_attr *foreign = mica_attr_unit(other);
  ck_assert_ptr_null(mica_attr_array(context, &foreign, 1));
  expect_error(context, "another context");
  mica_context_destroy(other);
}

enum { RACERS = 4, RACED = 5000 };

typedef struct racer {
  mica_context *context;
  const mica_attr *made[RACED];
} racer;

static void *make_many(void *data) {
  racer *self = data;
  for (int64_t i = 0; i < RACED; i++) {
    const mica_attr *number = mica_attr_int(mica_type_int(self->context, 20 + i % 200), i);
    self->made[i] = mica_attr_array(self->context, &number, 1);
  }
  return NULL;
}

TEST_IN_CONTEXT(threads_that_race_get_the_same_attributes) {
  racer *racers = MICA_SCRATCH(context, racer, RACERS);
  pthread_t threads[RACERS];
  for (size_t i = 0; i < RACERS; i++) {
    racers[i].context = context;
    ck_assert_int_eq(pthread_create(&threads[i], NULL, make_many, &racers[i]), 0);
  }
  for (size_t i = 0; i < RACERS; i++)
    pthread_join(threads[i], NULL);
  for (size_t i = 1; i < RACERS; i++)
    ck_assert(memcmp(racers[0].made, racers[i].made, sizeof racers[0].made) == 0);
}

// Substitution

typedef struct swap {
  const mica_attr *from, *to;
  size_t asked;
} swap;

static const mica_attr *apply_swap(const mica_attr *part, void *user_data) {
  swap *wanted = user_data;
  wanted->asked++;
  return part == wanted->from ? wanted->to : NULL;
}

static const mica_attr *swapped(mica_context *context, const char *text, const char *from, const char *to) {
  return mica_attr_substitute(parse_attr(context, text), apply_swap,
                              &(swap){parse_attr(context, from), parse_attr(context, to), 0});
}

TEST_IN_CONTEXT(substitution_rebuilds_every_kind_canonically) {
  const char *cases[][4] = {
      {"(i64, tuple<vector<[2]xi64>>) -> memref<?xi64>", "i64", "index",
       "(index, tuple<vector<[2]xindex>>) -> memref<?xindex>"},
      {"tensor<2xcomplex<f32>, f32>", "f32", "f16", "tensor<2xcomplex<f16>, f16>"},
      {"memref<2xi8, 1>", "1", "0", "memref<2xi8>"},
      {"{a = 1, b = @a::@c}", "\"a\"", "\"z\"", "{z = 1, b = @z::@c}"},
      {"[7 : i8, dense<[1, 2]> : tensor<2xi8>, array<i8: 1>, \"s\" : i8, #other.thing : i8]", "i8", "ui8",
       "[7 : ui8, dense<[1, 2]> : tensor<2xui8>, array<ui8: 1>, \"s\" : ui8, #other.thing : ui8]"},
      {"sparse<[[1]], [5]> : tensor<2xi8>", "i8", "si8", "sparse<[[1]], [5]> : tensor<2xsi8>"},
      {"dense<[\"a\", \"b\"]> : tensor<2x!b.text>", "\"a\"", "\"b\"", "dense<\"b\"> : tensor<2x!b.text>"},
      {"loc(callsite(\"a\" at fused[\"a\":1:2, \"c\"]))", "\"a\"", "\"b\"",
       "loc(callsite(\"b\" at fused[\"b\":1:2, \"c\"]))"},
      {"[!a.t, !builtin.var<\"a\", any>]", "\"a\"", "\"b\"", "[!b.t, !builtin.var<\"b\", any>]"},
      {"!generic.struct<S {x: i1}>", "i1", "f32", "!generic.struct<S {x: f32}>"},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++)
    ck_assert_msg(swapped(context, cases[i][0], cases[i][1], cases[i][2]) == parse_attr(context, cases[i][3]), "%s",
                  cases[i][0]);
}

TEST_IN_CONTEXT(substitution_simplifies_affine_expressions_again) {
  swap two = {mica_affine_leaf(context, MICA_AFFINE_SYMBOL, 0), mica_affine_leaf(context, MICA_AFFINE_CONSTANT, 2), 0};
  const mica_attr *before =
      parse_attr(context, "[affine_map<(i)[n] -> ((i * n) mod n)>, affine_set<(i)[n] : (n + 1 == 0)>]");
  ck_assert(mica_attr_substitute(before, apply_swap, &two) ==
            parse_attr(context, "[affine_map<(i)[n] -> (0)>, affine_set<(i)[n] : (3 == 0)>]"));
}

TEST_IN_CONTEXT(substitution_refuses_an_invalid_result) {
  ck_assert_ptr_null(swapped(context, "[vector<2xi8>]", "i8", "none"));
  expect_error(context, "a vector cannot have elements of type none");
  ck_assert_ptr_null(swapped(context, "1 : i8", "i8", "i16"));
  expect_error(context, "cannot become one of type i16");
  ck_assert_ptr_null(swapped(context, "tuple<i8>", "i8", "unit"));
  expect_error(context, "must be a type");
}

TEST_IN_CONTEXT(substitution_asks_once_for_each_shared_part) {
  const mica_attr *tree = mica_attr_unit(context);
  for (size_t i = 0; i < 100; i++)
    tree = mica_attr_array(context, (const mica_attr *[]){tree, tree}, 2);
  swap leaves = {mica_attr_unit(context), parse_attr(context, "@leaf"), 0};
  ck_assert(!mica_attr_contains(tree, MICA_CONTENT_SYMBOL_REF));
  ck_assert(mica_attr_contains(mica_attr_substitute(tree, apply_swap, &leaves), MICA_CONTENT_SYMBOL_REF));
  ck_assert_uint_eq(leaves.asked, 101);
}
