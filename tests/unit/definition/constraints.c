// What the constraints, fields and traits of a table accept and refuse.
#include "tables.h"

#define FLOAT_VARIABLE "!builtin.var<\"T\", float>"
#define UNKNOWN "!builtin.unknown<any>"

typedef struct sample {
  const char *constraint, *admitted, *refused;
} sample;

static const char *numbered_op(mica_context *context, size_t index) {
  const char name[] = {'t', '.', (char)('a' + index / 26), (char)('a' + index % 26)};
  return mica_arena_copy(mica_context_arena(context), (mica_str){name, sizeof name}).data;
}

TEST_IN_CONTEXT(each_type_constraint_admits_its_types_and_no_others) {
  static const sample samples[] = {
      {"integer", "si7", "index"},
      {"i37", "i37", "i38"},
      {"ui3", "ui3", "si3"},
      {"i1 | float", "bf16", "i8"},
      {"(integer | float) & @wide", "f64", "f32"},
      {"like<float>", "vector<2xf32>", "memref<2xf32>"},
      {"shaped<index>", "memref<2xindex>", "index"},
      {"tensor<complex<float>> & @ranked", "tensor<?xcomplex<f32>>", "tensor<*xcomplex<f32>>"},
      {"memref & @static", "memref<2xi8>", "memref<?xi8>"},
      {"tensor & @unranked", "tensor<*xi8>", "tensor<i8>"},
      {"@scalable", "vector<2x[2]xi8>", "vector<2xi8>"},
      {"@fixed_length", "vector<2xi8>", "tensor<2xi8>"},
      {"rank(0, 2..3)", "memref<?x2x1xi8>", "memref<2xi8>"},
      {"rank(..9)", "tensor<i8>", "tensor<*xi8>"},
      {"count(4..)", "vector<2x2xi8>", "tensor<?x8xi8>"},
      {"vector<2x[4]xi8>", "vector<2x[4]xi8>", "vector<2x4xi8>"},
      {"tensor<*xcomplex<f32>>", "tensor<*xcomplex<f32>>", "tensor<*xf32>"},
      {"!t.box<float>", "!t.box<f32>", "!t.box<i8>"},
      {"!t.box", "!t.box<!t.box<i8>>", "!t.token"},
      {"t.token", "!t.token", "!t.box<i8>"},
      {"number", FLOAT_VARIABLE, "!builtin.var<\"T\", any>"},
      {"f32", "f32", FLOAT_VARIABLE},
      {"tensor<any>", "!builtin.var<\"T\", tensor>", "!builtin.var<\"T\", shaped>"},
      {"vector<i37>", UNKNOWN, "!builtin.unknown<float>"},
      {"i37 | !t.token", UNKNOWN, "!builtin.unknown<float>"},
      {"vector<E> | E", "vector<2xf32>", NULL},
  };
  for (size_t i = 0; i < MICA_COUNT(samples); i++) {
    const char *name = numbered_op(context, i);
    ADD_OP(name, .results = mica_arena_printf(mica_context_arena(context), "r: %s", samples[i].constraint));
    accepts(name, "", "", samples[i].admitted);
    if (samples[i].refused)
      refuses("for its result 'r', which must be", name, "", "", samples[i].refused);
  }
}

TEST_IN_CONTEXT(each_attribute_constraint_admits_its_values_and_no_others) {
  static const sample samples[] = {
      {"unit", "unit", "true"},
      {"bool", "true", "1"},
      {"i32", "1 : i32", "1"},
      {"f32 | index", "1.0 : f32", "1.0"},
      {"int<integer.unsigned>", "1 : ui8", "1 : i8"},
      {"float", "1.0", "1"},
      {"string", "\"a\"", "@a"},
      {"symbol", "@a::@b", "\"a\""},
      {"flat_symbol", "@a", "@a::@b"},
      {"dictionary", "{}", "[]"},
      {"array<array<string>>", "[[\"a\"], []]", "[[1]]"},
      {"type<integer> & @wide", "i64", "i32"},
      {"typed<tensor>", "dense<1> : tensor<i8>", "tensor<i8>"},
      {"dense<float>", "dense<1.0> : vector<2xf32>", "dense<1> : vector<2xi8>"},
      {"elements", "sparse<> : tensor<2xi8>", "array<i8: 1>"},
      {"dense_array<i64>", "array<i64: 1>", "array<i32: 1>"},
      {"i32 & value(-1..7)", "-1 : i32", "8 : i32"},
      {"count(2)", "[1, 2]", "array<i8: 1>"},
      {"affine_map", "affine_map<(d0) -> (d0)>", "1"},
      {"t.colour", "6 : i8", "1 : i8"},
      {"#t.flags", "#t.flags<a|d>", "1"},
  };
  for (size_t i = 0; i < MICA_COUNT(samples); i++) {
    const char *name = numbered_op(context, i);
    ADD_OP(name, .attributes = mica_arena_printf(mica_context_arena(context), "a: %s", samples[i].constraint));
    accepts(name, mica_arena_printf(mica_context_arena(context), "<{a = %s}>", samples[i].admitted), "", "");
    refuses("'a'", name, mica_arena_printf(mica_context_arena(context), "<{a = %s}>", samples[i].refused), "", "");
    refuses("needs an attribute 'a'", name, "", "", "");
  }
}

TEST_IN_CONTEXT(a_variable_is_one_type_within_an_op) {
  ADD_OP("t.add", .operands = "a: T, rest*: T", .results = "r: T", .where = "T: like<float>");
  accepts("t.add", "", "f32, f32, f32", "f32");
  refuses("has f64 for its operand 'rest' #1, which must be f32", "t.add", "", "f32, f32, f64", "f32");
  refuses("has i8 for its operand 'a', which must be like<float>", "t.add", "", "i8", "i8");
  refuses("which must be tensor<?xf32>", "t.add", "", "tensor<?xf32>", "tensor<2xf32>");
}

TEST_IN_CONTEXT(unknown_types_need_only_be_able_to_agree) {
  ADD_OP("t.add", .operands = "a: T, b: T", .results = "r: T");
  accepts("t.add", "", UNKNOWN ", f32", UNKNOWN);
  refuses("has f64 for its result 'r', which must be f32 by the rule 'T'", "t.add", "", UNKNOWN ", f32", "f64");
}

TEST_IN_CONTEXT(types_may_derive_from_a_variable) {
  ADD_OP("t.select", .operands = "mask: i1 | shape(T, i1), value: T, fill: element(T)");
  accepts("t.select", "", "i1, vector<2xf32>, f32", "");
  accepts("t.select", "", "vector<2xi1>, vector<2xf32>, f32", "");
  refuses("operand 'mask'", "t.select", "", "vector<3xi1>, vector<2xf32>, f32", "");
  refuses("operand 'mask'", "t.select", "", "vector<[2]xi1>, vector<2xf32>, f32", "");
  refuses("operand 'mask'", "t.select", "", "vector<2xi1>, f32, f32", "");
  refuses("operand 'fill', which must be f32", "t.select", "", "i1, vector<2xf32>, f64", "");
}

TEST_IN_CONTEXT(counts_must_fit_the_fields) {
  ADD_OP("t.fixed", .operands = "a: any", .results = "r?: any");
  refuses("needs 1 operand, but has 2", "t.fixed", "", "i1, i1", "");
  refuses("needs at most one result 'r', but has 2", "t.fixed", "", "i1", "i1, i1");
  refuses("needs 0 regions, but has 1", "t.fixed", "({})", "i1", "");
  ADD_OP("t.equal", .operands = "a*: i1, b: i8, c*: i16", .traits = "same_operand_sizes");
  accepts("t.equal", "", "i1, i1, i8, i16, i16", "");
  refuses("needs at least 1 operand", "t.equal", "", "", "");
  refuses("equally many", "t.equal", "", "i1, i8", "");
}

TEST_IN_CONTEXT(several_variadic_fields_need_segment_sizes) {
  ADD_OP("t.op", .operands = "a*: i1, b: i8, c?: i16");
  accepts("t.op", "<{operandSegmentSizes = array<i32: 2, 1, 0>}>", "i1, i1, i8", "");
  refuses("operandSegmentSizes", "t.op", "", "i8", "");
  refuses("add up to 2", "t.op", "<{operandSegmentSizes = array<i32: 1, 1, 0>}>", "i8", "");
  refuses("negative", "t.op", "<{operandSegmentSizes = array<i32: -1, 1, 1>}>", "i8", "");
  refuses("needs 3 sizes", "t.op", "<{operandSegmentSizes = array<i32: 0, 1>}>", "i8", "");
  refuses("exactly one operand 'b'", "t.op", "<{operandSegmentSizes = array<i32: 1, 0, 0>}>", "i1", "");
  ADD_OP("t.groups", .operands = "a**(sizes): i1", .results = "x*: i1, y*: i8");
  accepts("t.groups", "<{sizes = array<i32: 2, 0>, resultSegmentSizes = array<i32: 0, 1>}>", "i1, i1", "i8");
  refuses("'sizes' add up to 1", "t.groups", "<{sizes = array<i32: 1>, resultSegmentSizes = array<i32: 0, 0>}>", "",
          "");
}

TEST_IN_CONTEXT(defaults_are_stored_unless_the_attribute_is_optional) {
  ADD_OP("t.op", .attributes =
                     "a: i8 = -3, b: f32 = 0.5, c: string = \"x, y\", d: t.flags = a|c, e: t.colour = blue, "
                     "f: array = [], g: dense_array<i8> = [], h: bool = true, i?: bool = false, j: dictionary = {}");
  ck_assert_contains(text_of(parse(context, "\"t.op\"() : () -> ()")),
                     "<{a = -3 : i8, b = 5.000000e-01 : f32, c = \"x, y\", d = #t.flags<a|c>, e = 6 : i8, f = [], "
                     "g = array<i8>, h = true, j = {}}>");
}

#define BLOCK "^a: \"u.end\"() : () -> () "
#define TWO_BLOCKS BLOCK "^b: \"u.end\"() : () -> ()"

TEST_IN_CONTEXT(regions_have_the_blocks_that_their_fields_and_traits_say) {
  ADD_OP("t.op", .regions = "a: block, rest*: optional_block");
  accepts("t.op", "({" BLOCK "}, {}, {" BLOCK "})", "", "");
  refuses("exactly one block in its region 'a'", "t.op", "({})", "", "");
  refuses("at most one block in its region 'rest' #0", "t.op", "({" BLOCK "}, {" TWO_BLOCKS "})", "", "");
  ADD_OP("t.body", .regions = "a: any", .traits = "implicit_terminator(u.yield), no_region_arguments");
  refuses("needs 'u.yield' at the end of each region, not 'u.end'", "t.body", "({" BLOCK "})", "", "");
  refuses("at most one block", "t.body", "({" TWO_BLOCKS "})", "", "");
  refuses("takes no arguments", "t.body", "({^a(%x: i1):})", "", "");
  ADD_OP("t.table", .regions = "a: any", .traits = "symbol_table");
  refuses("is a symbol table", "t.table", "({})", "", "");
}

TEST_IN_CONTEXT(an_op_must_be_in_its_parent) {
  ADD_OP("t.inner", .traits = "parent(t.a, t.b, t.c)");
  refuses("must be directly inside 't.a', 't.b' or 't.c'", "t.inner", "", "", "");
}

TEST_IN_CONTEXT(an_elementwise_op_keeps_one_shape) {
  ADD_OP("t.op", .operands = "a*: any", .results = "r*: any", .traits = "elementwise");
  accepts("t.op", "", "i1, tensor<?xi8>", "tensor<2xf32>");
  refuses("same kind and shape", "t.op", "", "vector<2xi8>", "tensor<2xi8>");
  refuses("same kind and shape", "t.op", "", "tensor<2xi8>, tensor<?xi8>", "tensor<3xi8>");
  refuses("must be scalars", "t.op", "", "i8", "vector<2xi8>");
  refuses("must have the shape", "t.op", "", "vector<2xi8>", "i8");
  refuses("needs a result", "t.op", "", "vector<2xi8>", "");
}

#define SIGNATURE "sym_name = \"f\", function_type = (i1) -> ()"
#define PRIVATE SIGNATURE ", sym_visibility = \"private\""

TEST_IN_CONTEXT(a_function_agrees_with_its_signature) {
  ADD_OP("t.func", .regions = "body: any", .traits = "function");
  accepts("t.func", "<{" PRIVATE ", arg_attrs = [{t.a}]}> ({})", "", "");
  refuses("cannot be public", "t.func", "<{" SIGNATURE "}> ({})", "", "");
  refuses("has the visibility \"mine\"", "t.func", "<{" SIGNATURE ", sym_visibility = \"mine\"}> ({})", "", "");
  refuses("1 dictionaries in 'res_attrs'", "t.func", "<{" PRIVATE ", res_attrs = [{}]}> ({})", "", "");
  refuses("need a dialect's prefix", "t.func", "<{" PRIVATE ", arg_attrs = [{a}]}> ({})", "", "");
  refuses("but 0 in its first block", "t.func", "<{" PRIVATE "}> ({" BLOCK "})", "", "");
  refuses("but i8 in its first block", "t.func", "<{" PRIVATE "}> ({^a(%x: i8):})", "", "");
  ADD_OP("t.body", .regions = "a: any", .traits = "no_terminator");
  refuses("inside a symbol table", "t.body", "({\"t.func\"() <{" PRIVATE "}> ({}) : () -> ()})", "", "");
}

TEST_IN_CONTEXT(a_wrapper_is_checked_whatever_other_traits_it_has) {
  ADD_OP("t.yield", .traits = "terminator");
  ADD_OP("t.inner", .traits = "no_effects");
  ADD_OP("t.wrap", .regions = "body: block", .traits = "wrapper");
  accepts("t.wrap", "({ \"t.inner\"() : () -> ()  \"t.yield\"() : () -> () })", "", "");
  refuses("can hold only one op", "t.wrap",
          "({ \"t.inner\"() : () -> ()  \"t.inner\"() : () -> ()  \"t.yield\"() : () -> () })", "", "");
}
