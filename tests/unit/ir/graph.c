// Building and changing the IR graph.
#include "fixture.h"

static const char diamond[] = "func.func @f(%c: i1, %x: i32) -> i32 {\n"
                              "  cf.cond_br %c, ^join, ^join\n"
                              "^join:\n"
                              "  %y = arith.addi %x, %x : i32\n"
                              "  %z = arith.muli %y, %x : i32\n"
                              "  return %z : i32\n"
                              "}";

static size_t count_uses(const mica_value *value) {
  size_t count = 0;
  MICA_EACH_USE (use, value) {
    ck_assert(mica_op_operand(mica_use_op(use), mica_use_index(use)) == mica_use_value(use));
    count++;
  }
  return count;
}

TEST_IN_CONTEXT(the_builder_infers_types_and_folds_when_asked) {
  mica_op *product = find(parse(context, diamond), "arith.muli");
  mica_value *x = mica_op_field(product, "rhs");
  mica_builder *builder = mica_builder_before(product);
  mica_value *zero = mica_builder_constant(builder, NULL, mica_attr_int(mica_value_type(x), 0), NULL);
  ck_assert_ptr_eq(MICA_BUILD_OR_FOLD(builder, "arith.addi", MICA_OPERANDS(x, zero)), x);
  ck_assert_ptr_eq(mica_op_previous(product), mica_value_op(zero));
  mica_value *sum = MICA_BUILD_VALUE(builder, "arith.addi", MICA_OPERANDS(x, zero));
  ck_assert_ptr_eq(mica_value_type(sum), mica_value_type(x));
  ck_assert_uint_eq(mica_value_loc(sum), mica_op_loc(product));
  ck_assert(mica_attr_is_int(mica_value_constant(MICA_BUILD_OR_FOLD(builder, "arith.subi", MICA_OPERANDS(x, x))), 0));
}

TEST_IN_CONTEXT(one_check_covers_a_chain_of_builds) {
  mica_op *product = find(parse(context, diamond), "arith.muli");
  mica_builder *builder = mica_builder_before(product);
  mica_value *failed = MICA_BUILD_VALUE(builder, "arith.extsi", MICA_OPERANDS(mica_op_operand(product, 0)));
  expect_error(context, "arith.extsi");
  ck_assert_ptr_null(MICA_BUILD(builder, "arith.addi", MICA_OPERANDS(failed, failed)));
}

TEST_IN_CONTEXT(an_operand_is_on_its_use_list_as_soon_as_it_is_made) {
  const mica_type *type = mica_type_index(context);
  mica_block *block = mica_block_create(context, &type, NULL, 1);
  mica_op *op = mica_op_allocate(mica_op_kind_get(context, MICA_STR("x.y")), MICA_LOC_UNKNOWN, 2, 1, 1, 0);
  mica_use *use = mica_op_make_operand(op, 1, mica_block_argument(block, 0));
  ck_assert_ptr_eq(mica_value_first_use(mica_block_argument(block, 0)), use);
  mica_op_make_operand(op, 0, mica_op_make_result(op, 0, type));
  ck_assert_ptr_eq(mica_op_make_successor(op, 0, block), mica_block_first_edge(block));
  mica_op_finish(op);
  ck_assert(mica_value_has_one_use(mica_op_result(op, 0)));
}

TEST_IN_CONTEXT(a_value_is_appended_to_every_edge_into_a_block) {
  mica_op *module = parse(context, diamond), *branch = find(module, "cf.cond_br"), *sum = find(module, "arith.addi");
  mica_block *join = mica_op_block(sum);
  mica_value *x = mica_op_operand(sum, 0);
  mica_op_set_operand(sum, 0, mica_block_append_argument(join, mica_value_type(x), MICA_LOC_UNKNOWN));
  ck_assert(mica_branch_append_operand(branch, join, x));
  ck_assert_contains(text_of(module), "cf.cond_br %arg0, ^bb1(%arg1 : i32), ^bb1(%arg1 : i32)");
  ck_assert(!mica_branch_append_operand(sum, join, x));
  expect_error(context, "is no branch");
}

TEST_IN_CONTEXT(the_operands_for_all_successors_are_replaced_at_once) {
  mica_op *module = parse_unverified(context, "func.func @f(%x: i32, %y: i8) {\n"
                                              "cf.switch %x : i32, [default: ^a(%x : i32), 1: ^b, 2: ^c(%x : i32)]\n"
                                              "^a: return ^b(%p: i8, %q: i32): return ^c(%r: i8): return }");
  mica_op *branch = find(module, "cf.switch");
  mica_value **xy = mica_block_arguments(mica_op_block(branch));
  ck_assert(mica_branch_set_all_operands(branch, (mica_value *[]){xy[1], xy[0], xy[1]}, (size_t[]){0, 2, 1}));
  ck_assert(mica_op_verify(module));
  ck_assert_contains(text_of(module), "cf.switch %arg0 : i32");
  ck_assert_contains(text_of(module), "1: ^bb2(%arg1, %arg0 : i8, i32)");
  ck_assert_contains(text_of(module), "2: ^bb3(%arg1 : i8)");
  ck_assert(!mica_branch_set_all_operands(find(module, "func.return"), NULL, NULL));
  expect_error(context, "is no branch");
}

TEST_IN_CONTEXT(operands_outgrow_their_op_while_values_stay_put) {
  enum { MANY = 70000 };
  mica_op *module = parse(context, "%0 = \"x.def\"() : () -> i8\n %1 = \"x.use\"(%0) : (i8) -> i8");
  mica_op *user = find(module, "x.use");
  mica_value *result = mica_op_result(user, 0), **values = MICA_SCRATCH(context, mica_value *, MANY);
  for (size_t i = 0; i < MANY; i++)
    values[i] = mica_op_operand(user, 0);
  mica_op_splice_operands(user, 1, 0, values, MANY);
  ck_assert_uint_eq(count_uses(values[0]), MANY + 1);
  ck_assert_ptr_eq(mica_op_result(user, 0), result);
  mica_op_splice_operands(user, 0, MANY, NULL, 0);
  ck_assert_uint_eq(count_uses(values[0]), 1);
}

TEST_IN_CONTEXT(splitting_and_merging_a_block_restores_it) {
  mica_op *module = parse(context, diamond), *product = find(module, "arith.muli");
  const char *before = text_of(module);
  mica_block *upper = mica_op_block(product), *lower = mica_block_split(upper, product);
  ck_assert_ptr_eq(mica_block_next(upper), lower);
  ck_assert_ptr_eq(mica_block_first_op(lower), product);
  mica_block_merge(lower, upper, NULL, NULL, 0);
  ck_assert_str_eq(text_of(module), before);
}

TEST_IN_CONTEXT(a_clone_uses_its_own_values_and_those_that_are_mapped) {
  mica_op *module = parse(context, diamond), *function = find(module, "func.func");
  mica_map *mapping = mica_map_create(mica_context_scratch(context));
  mica_op *copy = mica_op_clone(function, mapping), *sum = find(module, "arith.addi");
  ck_assert(mica_op_verify(copy));
  ck_assert_ptr_eq(mica_map_get(mapping, mica_op_result(sum, 0)), mica_op_result(find(copy, "arith.addi"), 0));
  ck_assert_ptr_eq(mica_op_successor(find(copy, "cf.cond_br"), 0), mica_map_get(mapping, mica_op_block(sum)));
  ck_assert_uint_eq(count_uses(mica_op_operand(sum, 0)), 3);
  ck_assert_ptr_null(mica_op_entry(mica_op_clone_without_regions(function, NULL), 0));
}

TEST_IN_CONTEXT(ids_are_unique_and_never_reused) {
  mica_op *module = parse(context, "\"x.a\"() : () -> ()\n %0:2 = \"x.b\"() : () -> (i1, i1)"),
          *b = find(module, "x.b");
  const uint64_t erased = mica_op_id(find(module, "x.a"));
  mica_op_erase(find(module, "x.a"));
  const uint64_t ids[] = {erased,
                          mica_op_id(MICA_BUILD(mica_builder_before(b), "x.a")),
                          mica_op_id(b),
                          mica_value_id(mica_op_result(b, 0)),
                          mica_value_id(mica_op_result(b, 1)),
                          mica_block_id(mica_op_block(b))};
  for (size_t i = 0; i < MICA_COUNT(ids); i++)
    for (size_t j = 0; j < i; j++)
      ck_assert_uint_ne(ids[i], ids[j]);
  ck_assert_uint_eq(mica_op_id(b), ids[2]);
}

TEST_IN_CONTEXT(order_stays_right_when_every_insertion_hits_one_gap) {
  mica_op *last = find(parse(context, "\"x.first\"() : () -> ()\n\"x.last\"() : () -> ()"), "x.last");
  mica_builder *builder = mica_builder_before(last);
  for (size_t i = 0; i < 5000; i++) {
    const mica_op *added = MICA_BUILD(builder, "x.between");
    ck_assert(mica_op_is_before(added, last) && mica_op_is_before(mica_op_previous(added), added));
  }
  MICA_EACH_OP (op, mica_op_block(last))
    ck_assert(op == last || mica_op_is_before(op, mica_op_next(op)));
}

TEST_IN_CONTEXT(making_and_erasing_ops_keeps_memory_flat) {
  mica_op *product = find(parse(context, diamond), "arith.muli");
  mica_builder *builder = mica_builder_before(product);
  size_t settled = 0;
  for (size_t i = 0; i < 50000; i++) {
    mica_op_erase(MICA_BUILD(builder, "arith.addi",
                             .operands = (mica_value *[]){mica_op_operand(product, 0), mica_op_operand(product, 1)},
                             .operand_count = 2));
    settled = i == 10 ? mica_context_memory(context) : settled;
  }
  ck_assert_uint_eq(mica_context_memory(context), settled);
}

static mica_walk_step note_initial(mica_op *op, void *text) {
  strncat(text, strchr(mica_op_name(op), '.') + 1, 1);
  return mica_op_is(op, "x.skip") ? MICA_WALK_SKIP : mica_op_is(op, "x.halt") ? MICA_WALK_STOP : MICA_WALK_ON;
}

TEST_IN_CONTEXT(walks_go_in_order_and_can_skip_or_stop) {
  mica_op *module = parse(context, "\"x.a\"() ({}, {\"x.b\"() : () -> ()}) : () -> ()\n"
                                   "\"x.skip\"() ({\"x.c\"() : () -> ()}) : () -> ()\n"
                                   "\"x.halt\"() : () -> ()\n \"x.z\"() : () -> ()");
  char pre[16] = "", post[16] = "";
  ck_assert(!mica_op_walk(module, MICA_PRE_ORDER, note_initial, pre));
  ck_assert(!mica_op_walk(module, MICA_POST_ORDER, note_initial, post));
  ck_assert_str_eq(pre, "mabsh");
  ck_assert_str_eq(post, "bacsh");
}

TEST_IN_CONTEXT(properties_and_discardable_attributes_are_kept_apart) {
  mica_op *sum = find(parse(context, diamond), "arith.addi");
  const mica_attr *none = mica_op_attr(sum, "overflowFlags");
  mica_op_set_attr(sum, "overflowFlags", mica_attr_from_text(context, MICA_STR("#arith.overflow<nsw>")));
  mica_op_set_attr(sum, "x.note", mica_attr_unit(context));
  ck_assert_contains(text_of(sum), "overflow<nsw> {x.note}");
  ck_assert_uint_eq(mica_dictionary_count(mica_op_discardable(sum)), 1);
  mica_op_set_attr(sum, "overflowFlags", NULL);
  mica_op_set_attr(sum, "x.note", NULL);
  ck_assert_ptr_eq(mica_dictionary_value(mica_op_properties(sum), 0), none);
  ck_assert_ptr_null(mica_op_discardable(sum));
  ck_assert(!mica_op_set_properties(sum, mica_attr_from_text(context, MICA_STR("{stray}"))));
  expect_error(context, "has no property \"stray\"");
}

TEST_IN_CONTEXT(effects_are_those_of_the_ops_inside) {
  mica_op *module = parse(context, "func.func @f(%c: i1, %m: memref<i8>) {\n"
                                   "  scf.if %c { %0 = memref.load %m[] : memref<i8> }\n"
                                   "  %1 = memref.alloc() : memref<i8>\n"
                                   "  \"x.unknown\"() : () -> ()\n"
                                   "  return\n}");
  ck_assert_uint_eq(mica_op_effects(find(module, "scf.if")), MICA_EFFECT_READ);
  ck_assert_uint_eq(mica_op_effects(find(module, "x.unknown")), MICA_EFFECT_ANY);
  ck_assert(mica_op_is_dead(find(module, "scf.if")) && mica_op_is_dead(find(module, "memref.alloc")));
  ck_assert(!mica_op_is_dead(find(module, "x.unknown")) && !mica_op_is_dead(find(module, "func.return")));
  ck_assert(!mica_op_is_speculatable(find(module, "scf.if")));
}
