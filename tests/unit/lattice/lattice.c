// The lattice's tree, a dialect's nodes, and the meet of types.
#include "fixture.h"

static bool is_under(mica_context *context, const char *node, const char *bound) {
  return mica_node_is_subtype(context, mica_node_find(context, node), mica_node_find(context, bound));
}

TEST_IN_CONTEXT(subtyping_follows_the_tree) {
  ck_assert(is_under(context, "i32", "i32") && is_under(context, "i32", "fixed") && is_under(context, "i32", "any"));
  ck_assert(!is_under(context, "fixed", "i32") && !is_under(context, "index", "integer"));
  ck_assert(!is_under(context, "nonsense", "any"));
  const mica_node_def *byte = mica_node_find(context, "ui8"), *single = mica_node_find(context, "f32");
  ck_assert_str_eq(mica_node_common_bound(context, byte, single)->id, "number");
  ck_assert(mica_node_is_concrete(byte) && mica_node_is_abstract(mica_node_find(context, "float")));
}

TEST_IN_CONTEXT(a_type_has_its_leaf_or_the_nearest_bound) {
  const char *cases[][2] = {
      {"i32", "i32"},
      {"i37", "integer.signless"},
      {"si7", "integer.signed"},
      {"f8E5M2", "f8E5M2"},
      {"tensor<2xf32>", "tensor.f32"},
      {"tensor<*xi37>", "tensor"},
      {"memref<f32>", "memref"},
      {"() -> ()", "function"},
      {"!other.thing", "any"},
      {"!builtin.var<\"T\", float>", "float"},
      {"!generic.struct<S {}>", "generic.struct"},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++)
    ck_assert_str_eq(mica_type_node(parse_type(context, cases[i][0]))->id, cases[i][1]);
  ck_assert(mica_type_is_a(parse_type(context, "index"), "fixed") && !mica_type_is_a(NULL, "any"));
}

TEST_IN_CONTEXT(a_scalar_leaf_builds_its_type) {
  const char *leaves[] = {"i1", "si16", "ui128", "index", "none", "bf16", "f128"};
  for (size_t i = 0; i < MICA_COUNT(leaves); i++)
    ck_assert(mica_node_type(context, mica_node_find(context, leaves[i])) == parse_type(context, leaves[i]));
  const char *others[] = {"integer", "tensor.f32", "any"};
  for (size_t i = 0; i < MICA_COUNT(others); i++)
    ck_assert_ptr_null(mica_node_type(context, mica_node_find(context, others[i])));
}

TEST_IN_CONTEXT(wire_hashes_never_change) {
  const mica_node_def *node = mica_node_find_hash(context, 0xB9BD5B46FF311C89U);
  ck_assert_str_eq(node->id, "tensor.f32");
  ck_assert_str_eq(node->denotation, "tensor(float)");
  ck_assert(!mica_node_find_hash(context, 0) && !mica_node_find_hash(context, 1));
}

TEST_IN_CONTEXT(nodes_may_come_in_any_order) {
  static const mica_node_def nodes[] = {{MICA_NODE("shop.apple", "shop.fruit"), .concrete = true, .hash = 7},
                                        {MICA_NODE("shop.fruit", "shop.food")},
                                        {MICA_NODE("shop.food", "number")},
                                        {0}};
  static const mica_attr_def types[] = {{MICA_TYPE("shop.apple", "An apple."), .node = "shop.apple"}, {0}};
  static const mica_dialect_def shop = {MICA_DIALECT("shop", "Food."), .nodes = nodes, .types = types};
  ck_assert_ptr_nonnull(mica_dialect_register(context, &shop));
  ck_assert(mica_node_find(context, "shop.fruit") == &nodes[1] && mica_node_find_hash(context, 7) == &nodes[0]);
  ck_assert(is_under(context, "shop.apple", "number") && !is_under(context, "shop.food", "shop.fruit"));
  ck_assert(mica_node_type(context, &nodes[0]) == parse_type(context, "!shop.apple"));
}

TEST_IN_CONTEXT(faulty_nodes_are_refused_together) {
  static const struct {
    mica_node_def nodes[4];
    const char *error;
  } cases[] = {
      {{{MICA_NODE("a.good", "any")}, {MICA_NODE("a.good", "any")}}, "defined twice"},
      {{{MICA_NODE("a.good", "any")}, {MICA_NODE("float", "any")}}, "defined twice"},
      {{{MICA_NODE("a.good", "any")}, {MICA_NODE(NULL, "any")}}, "has no id"},
      {{{MICA_NODE("a.good", "any")}, {MICA_NODE("a.x", "a.y")}}, "unknown parent 'a.y'"},
      {{{MICA_NODE("a.good", "any")}, {MICA_NODE("a.x", "a.y")}, {MICA_NODE("a.y", "a.x")}}, "its own ancestor"},
      {{{MICA_NODE("a.good", "any")}, {MICA_NODE("a.x", "i32")}}, "which is a leaf"},
      {{{MICA_NODE("a.good", "any"), .hash = 1}}, "cannot have a hash"},
      {{{MICA_NODE("a.good", "any"), .c_name = "int"}}, "cannot have a C name"},
      {{{MICA_NODE("a.good", "any"), .concrete = true}}, "hash that is not zero"},
      {{{MICA_NODE("a.good", "any"), .concrete = true, .hash = 0xB9BD5B46FF311C89U}}, "same hash as 'tensor.f32'"},
      {{{MICA_NODE("a.good", "any"), .concrete = true, .hash = 1},
        {MICA_NODE("a.x", "any"), .concrete = true, .hash = 1}},
       "same hash as 'a.good'"},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    const mica_dialect_def dialect = {MICA_DIALECT("a", "Faulty."), .nodes = cases[i].nodes};
    ck_assert_ptr_null(mica_dialect_register(context, &dialect));
    expect_error(context, cases[i].error);
    ck_assert_ptr_null(mica_node_find(context, "a.good"));
  }
}

#define ANY "!builtin.unknown<any>"

TEST_IN_CONTEXT(the_meet_keeps_what_either_side_knows) {
  const char *cases[][3] = {
      {ANY, "i32", "i32"},
      {"!builtin.unknown<number>", "!builtin.unknown<float>", "!builtin.unknown<float>"},
      {"!builtin.unknown<float>", "!builtin.var<\"T\", float>", "!builtin.var<\"T\", float>"},
      {"tensor<2x?x" ANY ">", "tensor<?x3xf32>", "tensor<2x3xf32>"},
      {"memref<*xf32>", "memref<2x" ANY ", strided<[2]>>", "memref<2xf32, strided<[2]>>"},
      {"!builtin.unknown<tensor.f32>", "tensor<2x" ANY ">", "tensor<2xf32>"},
      {"(" ANY ") -> tuple<i1>", "(complex<f32>) -> tuple<" ANY ">", "(complex<f32>) -> tuple<i1>"},
      {"!generic.struct<S {x: " ANY "}>", "!generic.struct<S {x: i1}>", "!generic.struct<S {x: i1}>"},
      {"!builtin.unknown<float>", "i32", NULL},
      {"!builtin.unknown<float>", "!builtin.unknown<fixed>", NULL},
      {"!builtin.unknown<float>", "!builtin.var<\"T\", number>", NULL},
      {"!builtin.var<\"T\", float>", "f32", NULL},
      {"tensor<2xf32>", "tensor<3xf32>", NULL},
      {"tensor<2xf32>", "memref<2xf32>", NULL},
      {"memref<?xf32, 1>", "memref<2xf32>", NULL},
      {"(i1) -> ()", "() -> i1", NULL},
  };
  for (size_t i = 0; i < MICA_COUNT(cases); i++) {
    const mica_type *a = parse_type(context, cases[i][0]), *b = parse_type(context, cases[i][1]);
    const mica_type *both = cases[i][2] ? parse_type(context, cases[i][2]) : NULL;
    ck_assert_msg(mica_type_meet(a, b) == both && mica_type_meet(b, a) == both, "%s and %s", cases[i][0], cases[i][1]);
  }
}

TEST_IN_CONTEXT(shared_parts_are_met_once) {
  const mica_type *vague = parse_type(context, ANY), *exact = mica_type_index(context);
  for (size_t i = 0; i < 100; i++) {
    vague = mica_type_tuple(context, (const mica_type *[]){vague, vague}, 2);
    exact = mica_type_tuple(context, (const mica_type *[]){exact, exact}, 2);
  }
  ck_assert(mica_type_meet(vague, exact) == exact);
}
