// A plugin as it was written for ABI version 2, with the tables and members that this version added. It is never
// edited: every later release must build and load it.
#include <mica/bufferize.h>
#include <mica/bytecode.h>
#include <mica/convert.h>
#include <mica/core.h>
#include <mica/linalg.h>
#include <mica/llvm_intrinsic.h>
#include <mica/llvm_lowering.h>

static const mica_bytecode_interface coded = {MICA_IMPLEMENT_BYTECODE, .code = 1};

static const mica_attr_def types[] = {
    {MICA_TYPE("panel.sheet", "A shaped type."), .parameters = "shape: dimensions, element: type",
     .format = "`<` $shape $element `>`", .shape = "shape", .element = "element",
     .interfaces = MICA_INTERFACES(&coded)},
    {MICA_TYPE("panel.pair", "Two integers.")},
    {0},
};

static bool infer_element(mica_relation *relation) {
  return mica_relation_add_result(relation, "result", mica_type_element(mica_relation_type(relation, "sheet", 0)));
}

static bool fold_place(const mica_op *op, mica_fold *fold) {
  (void)op;
  return mica_fold_indices(fold, "place", MICA_REFUSE_NEGATIVE);
}

static const mica_attr *same_places(const mica_op *op) {
  const mica_attr *map = mica_affine_identity(mica_op_context(op), 2);
  return mica_attr_array(mica_op_context(op), (const mica_attr *[]){map, map}, 2);
}

static bool is_row(const mica_op *op, size_t loop) {
  (void)op;
  return loop == 0;
}

static uint32_t overwrite(const mica_use *use, uint32_t usual) {
  return mica_use_is_init(use) ? MICA_TENSOR_WRITTEN : usual;
}

static const mica_slice_interface window = {MICA_IMPLEMENT_SLICE, .whole = "source", .part = "result"};
static const mica_destination_interface destination = {MICA_IMPLEMENT_DESTINATION, .inits = "output"};
static const mica_effects_interface effects = {MICA_IMPLEMENT_EFFECTS, .list = mica_destination_list_effects};
static const mica_tiling_interface by_rows = {MICA_IMPLEMENT_TILING, .indexing_maps = same_places, .can_cut = is_row};
static const mica_bufferization_interface in_place = {MICA_IMPLEMENT_BUFFERIZATION, .use = overwrite};
static const mica_llvm_intrinsic_interface counter = {MICA_IMPLEMENT_LLVM_INTRINSIC, .name = "llvm.readcyclecounter"};

static const mica_op_def ops[] = {
    {MICA_OP("panel.pick", "Gives one element."), .operands = "sheet: !panel.sheet, place[]: index",
     .results = "result: any", .traits = "pure", .format = "$sheet `[` $place `]` attr-dict `:` type($sheet)",
     .infer_results = infer_element, .fold = fold_place},
    {MICA_OP("panel.window", "Takes a slice."),
     .operands = "source: tensor, offsets[]: index, sizes[]: index, strides[]: index", .results = "result: tensor",
     .traits = "pure", .interfaces = MICA_INTERFACES(&window), .verify = mica_slice_verify},
    {MICA_OP("panel.sort", "Sorts each row."), .operands = "input: shaped, output: shaped",
     .results = "result?: tensor", .format = "$input `into` $output attr-dict `:` functional-type(operands, results)",
     .interfaces = MICA_INTERFACES(&destination, &effects, &by_rows, &in_place)},
    {MICA_LINALG_OP("panel.energy", "Adds up the squares of each row.", "(m, k): a[m, k] -> out[m]",
                    "add(out, mul(a, a))")},
    {MICA_OP("panel.first", "The first of a pair."), .operands = "pair: !panel.pair", .results = "result: i32",
     .traits = "pure", .format = "$pair attr-dict"},
    {MICA_OP("panel.mirror", "Reverses the bits."), .operands = "value: i32", .results = "result: i32",
     .traits = "pure", .format = "$value attr-dict"},
    {MICA_OP("panel.clock", "Reads the clock."), .results = "result: i64", .format = "attr-dict",
     .interfaces = MICA_INTERFACES(&counter)},
    {0},
};

static bool verify_attr(const mica_op *op, mica_str name, const mica_attr *value, mica_attr_holder holder,
                        const mica_type *type) {
  (void)value;
  return holder != MICA_HELD_BY_ARGUMENT || mica_type_is_shaped(type) ||
         MICA_OP_ERROR(op, "has '{}' on an argument with no shape", name);
}

// Lowering to `llvm`

static const mica_type *pair_as_array(const mica_type *type, void *user_data) {
  (void)user_data;
  return mica_type_is(type, "panel.pair") ? mica_llvm_type_array(mica_type_int(mica_type_context(type), 32), 2) : NULL;
}

static mica_value *build_first(mica_llvm_site *site) {
  return mica_llvm_extract(site->builder, site->operands[0], &(int64_t){0}, 1);
}

static const mica_llvm_rule rules[] = {
    {MICA_LLVM_RULE("panel.first"), .build = build_first},
    {MICA_LLVM_ROW("panel.mirror", "llvm.intr.bitreverse")},
    {0},
};

static const mica_llvm_lowering lowering = {MICA_LLVM_LOWERING("panel"), .rules = rules, .convert_type = pair_as_array};

// Splitting pairs

static bool split_pair(const mica_type *type, mica_list *parts, void *user_data) {
  (void)user_data;
  for (int i = 0; i < 2 && mica_type_is(type, "panel.pair"); i++)
    mica_list_push(parts, mica_type_int(mica_type_context(type), 32));
  return mica_type_is(type, "panel.pair");
}

static bool take_first(mica_op *op, mica_rewriter *rewriter) {
  const mica_value_list first = mica_rewriter_split_part(rewriter, mica_op_operand(op, 0), 0);
  return mica_rewriter_replace_lists(rewriter, op, &first, 1);
}

static bool split_pairs(mica_op *root, mica_pass *pass) {
  static const mica_pattern_def splitters[] = {
      {MICA_PATTERN("take-first", "panel.first"), .rewrite = take_first},
      {MICA_PATTERN("split-signature", "func.func"), .rewrite = mica_convert_signature},
      {0},
  };
  (void)pass;
  mica_arena *arena = mica_arena_create(mica_op_context(root));
  mica_conversion *conversion = mica_conversion_create(arena);
  mica_patterns *patterns = mica_patterns_create(arena);
  mica_conversion_add_split_rule(conversion, &(mica_split_rule){MICA_SPLIT_RULE, .split = split_pair});
  mica_conversion_set_dynamic(conversion, "func.func, panel.first", mica_conversion_has_legal_types, NULL);
  const bool is_done = mica_patterns_add(patterns, splitters) &&
                       mica_conversion_apply(conversion, root, patterns, MICA_CONVERT_PARTIALLY);
  mica_arena_destroy(arena);
  return is_done;
}

static bool note_widths(mica_op *root, mica_pass *pass) {
  size_t count;
  const int64_t *widths = mica_pass_option_ints(pass, "widths", &count);
  for (size_t i = 0; i < count; i++)
    MICA_REMARK_AT(root, MICA_REMARK_ANALYSIS, "could be {} wide", widths[i]);
  return true;
}

static const mica_pass_def passes[] = {
    {MICA_PASS("convert-panel-to-llvm", "Turns pairs into arrays."), MICA_LLVM_PASS(&lowering), .depends = "llvm"},
    {MICA_PASS("panel-split", "Turns a pair into two values."), .run = split_pairs},
    {MICA_PASS("panel-widths", "Remarks on some widths."), .options = "widths: ints", .run = note_widths},
    {0},
};

static bool load(mica_context *context, void *user_data) {
  static const mica_dialect_def dialect = {MICA_DIALECT("panel", "Panels of numbers."),
                                           .depends = "linalg",
                                           .ops = ops,
                                           .types = types,
                                           .passes = passes,
                                           .verify_attr = verify_attr};
  (void)user_data;
  return mica_dialect_register(context, &dialect) != NULL;
}

MICA_PLUGIN("panels", load)
