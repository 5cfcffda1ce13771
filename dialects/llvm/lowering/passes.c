// The passes: that of one lowering, `convert-to-llvm` with the rules of all, and `lower-to-llvm`, which first brings
// loops and the like down to ops that have rules, and leaves nothing but `llvm`.
#include "run.h"

#include <mica/llvm_intrinsic.h>
#include <string.h>

static const char cast_name[] = "builtin.unrealized_conversion_cast";

// Whether a list with commas between has a word, with or without a colon after it.
static bool lists(const char *list, const char *word) {
  const size_t size = strlen(word);
  for (; list && *(list += strspn(list, ", ")); list += strcspn(list, ","))
    if (strncmp(list, word, size) == 0 && strchr(",: ", list[size]))
      return true;
  return false;
}

int64_t mica_llvm_option(const mica_pass *pass, const char *name) {
  return !name || lists(mica_pass_def_of(pass)->options, name) ? mica_pass_option_int(pass, name) : 0;
}

static bool holds_ops_of(const mica_op *root, const char *name) {
  const mica_dialect *dialect = mica_dialect_find(mica_op_context(root), name);
  if (dialect)
    MICA_EACH_NESTED_OP (op, root)
      if (mica_op_kind_dialect(mica_op_kind_of(op)) == dialect)
        return true;
  return false;
}

// Whether a built-in pass was written for another dialect than the one that now has this name, which may be NULL.
static bool is_stranded(mica_context *context, const mica_pass_def *def, const char *dialect) {
  return def->gives_way && dialect && mica_dialect_is_substitute(mica_dialect_find(context, dialect));
}

// Casts

static void move_after_operand(mica_op *cast) {
  const mica_value *value = mica_op_operand(cast, 0);
  mica_op *maker = mica_value_op(value),
          *before = maker ? mica_op_next(maker) : mica_block_first_op(mica_value_block(value));
  if (before != cast)
    mica_op_move(cast, mica_value_block(value), before);
}

static bool can_be_shared(const mica_op *op) {
  if (!mica_op_is(op, cast_name) || mica_op_operand_count(op) != 1 || mica_op_result_count(op) != 1)
    return false;
  const mica_op *maker = mica_value_op(mica_op_operand(op, 0));
  return !mica_op_discardable(op) && !(maker && mica_op_has_trait(maker, MICA_TRAIT_TERMINATOR));
}

// Each rule casts its own operands. One cast of a value can serve them all.
static void share_casts(const lowering_run *run) {
  mica_string_map *first_casts = mica_string_map_create(run->arena);
  mica_list *casts = mica_list_create(run->arena);
  MICA_EACH_NESTED_OP (op, run->root)
    if (can_be_shared(op))
      mica_list_push(casts, op);
  for (size_t i = 0; i < mica_list_count(casts); i++) {
    mica_op *cast = mica_list_at(casts, i);
    const void *key[] = {mica_op_operand(cast, 0), llvm_result_type(cast)};
    mica_op *first = mica_string_map_get(first_casts, MICA_BYTES(key));
    if (first) {
      move_after_operand(first);
      mica_op_replace(cast, mica_op_results(first), 1);
    } else {
      mica_string_map_set(first_casts, MICA_BYTES(key), cast);
    }
  }
}

// One run

static lowering_run *start(mica_op *root, const mica_pass *pass) {
  mica_context *context = mica_op_context(root);
  const int64_t width = mica_llvm_option(pass, "index-bitwidth");
  if (width < 0 || width > 128)
    return MICA_OP_ERROR(root, "cannot have indices of {} bits", width), NULL;
  mica_arena *arena = mica_arena_create(context);
  lowering_run *run = MICA_NEW(arena, lowering_run, 1);
  *run = (lowering_run){context,
                        root,
                        pass,
                        arena,
                        mica_vector_create(arena),
                        .is_plain = mica_llvm_option(pass, "convention"),
                        .stated_width = (uint32_t)width,
                        .types = mica_map_create(arena),
                        .symbols = mica_symbols_create(arena),
                        .library = mica_map_create(arena),
                        .free_names = mica_map_create(arena),
                        .taken_names = mica_map_create(arena)};
  const mica_pass_def *def;
  for (size_t i = 0; (def = mica_pass_at(context, i)); i++) {
    if (def->run != mica_llvm_run_lowering)
      continue;
    mica_llvm_lowering lowering;
    mica_table_read(&lowering, sizeof lowering, def->user_data);
    if (!is_stranded(context, def, lowering.dialect))
      MICA_VECTOR_PUSH(run->lowerings, lowering);
  }
  return run;
}

static bool finish(lowering_run *run, bool succeeded) {
  mica_arena_destroy(run ? run->arena : NULL);
  return succeeded;
}

// `dialects` is a list with commas between, or empty for all.
static bool is_chosen(const lowering_run *run, const mica_llvm_lowering *lowering, const char *dialects) {
  return lowering->dialect && mica_dialect_find(run->context, lowering->dialect) &&
         (!*dialects || lists(dialects, lowering->dialect));
}

static bool expand(const lowering_run *run, const char *dialects) {
  for (size_t i = 0; i < run->lowerings->count; i++) {
    const mica_llvm_lowering *lowering = &run->lowerings->items[i];
    if (lowering->expand && is_chosen(run, lowering, dialects) && holds_ops_of(run->root, lowering->dialect) &&
        !lowering->expand(run->root, run->pass, lowering->user_data))
      return false;
  }
  return true;
}

// An op of any dialect that is a call of an intrinsic needs only its types converted.
static const mica_pattern_def intrinsic_patterns[] = {
    {MICA_PATTERN("convert-intrinsic", "@llvm.intrinsic"), .rewrite = mica_convert_signature},
    {0},
};

static bool is_intrinsic(const mica_op *op, const mica_conversion *conversion, void *user_data) {
  return mica_op_interface(op, mica_interface_get(mica_op_context(op), "llvm.intrinsic")) &&
         mica_conversion_has_legal_types(op, conversion, user_data);
}

static bool convert(lowering_run *run, const char *dialects, mica_conversion_mode mode) {
  mica_patterns *patterns = mica_patterns_create(run->arena);
  for (size_t i = 0; i < run->lowerings->count; i++)
    if (is_chosen(run, &run->lowerings->items[i], dialects) &&
        !llvm_lowering_add_rules(run, &run->lowerings->items[i], patterns))
      return false;
  if (!*dialects && !(mica_patterns_add(patterns, intrinsic_patterns) && llvm_lowering_add_constants(run, patterns)))
    return false;
  mica_conversion *conversion = mica_conversion_create(run->arena);
  mica_conversion_set_legal(conversion, "llvm, builtin.module");
  if (mode == MICA_CONVERT_FULLY)
    mica_conversion_set_dynamic(conversion, NULL, is_intrinsic, NULL);
  mica_conversion_add_type_rule(conversion, llvm_lowering_type_rule, run);
  llvm_lowering_move_to(run, run->root);
  if (!mica_conversion_apply(conversion, run->root, patterns, mode))
    return false;
  if (mode == MICA_CONVERT_PARTIALLY)
    share_casts(run);
  return llvm_lowering_declare_library(run);
}

static bool convert_dialects(mica_op *root, const mica_pass *pass, const char *dialects) {
  lowering_run *run = start(root, pass);
  return finish(run, run && expand(run, dialects) && convert(run, dialects, MICA_CONVERT_PARTIALLY));
}

bool mica_llvm_run_lowering(mica_op *root, mica_pass *pass) {
  mica_llvm_lowering lowering;
  mica_table_read(&lowering, sizeof lowering, mica_pass_user_data(pass));
  if (is_stranded(mica_op_context(root), mica_pass_def_of(pass), lowering.dialect))
    return MICA_OP_ERROR(root, "cannot be lowered, since another dialect has taken the place of '{}'",
                         lowering.dialect);
  return lowering.dialect ? convert_dialects(root, pass, lowering.dialect)
                          : MICA_OP_ERROR(root, "cannot be lowered by '{}', whose table names no dialect",
                                          mica_pass_def_of(pass)->name);
}

// Other passes first

// A pass that runs if the build has it and the IR then has ops of the dialect, which may be NULL.
typedef struct step {
  const char *dialect, *pass, *options;
} step;

// Only for a module with tensors. Their buffers are freed, and those that the program had are left to it.
static const step tensor_steps[] = {
    {NULL, "convert-elementwise-to-linalg", ""},
    {NULL, "buffer-mark-manual-deallocation", ""},
    {NULL, "one-shot-bufferize",
     "{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}"},
    {NULL, "ownership-based-buffer-deallocation", "{private-function-dynamic-ownership drop-marks}"},
    {0},
};

static const step first_steps[] = {
    {"bufferization", "convert-bufferization-to-memref", ""},
    {NULL, "convert-linalg-to-loops", ""},
    {"affine", "lower-affine", ""},
    {"vector", "convert-vector-to-scf", ""},
    {"affine", "lower-affine", ""},
    {0},
};

// These make ops that have no rules into ops that do, and build no loops.
static const step arithmetic_steps[] = {
    {"complex", "convert-complex-to-standard", "{keep-library-functions}"},
    {0},
};

// These come after the lowerings' `expand` hooks.
static const step last_steps[] = {
    {"scf", "convert-scf-to-cf", ""},
    {0},
};

static bool take_steps(mica_op *root, const step *next) {
  for (; next->pass; next++) {
    mica_buffer *pipeline = mica_buffer_create(mica_context_scratch(mica_op_context(root)));
    mica_buffer_printf(pipeline, "%s%s", next->pass, next->options);
    const mica_pass_def *def = mica_pass_find(mica_op_context(root), next->pass);
    if (def && !is_stranded(mica_op_context(root), def, next->dialect) &&
        (!next->dialect || holds_ops_of(root, next->dialect)) &&
        !mica_op_run_passes(root, mica_buffer_text(pipeline).data))
      return false;
  }
  return true;
}

static bool is_tensor(const mica_type *type) {
  return mica_type_kind_of(type) == MICA_TYPE_TENSOR;
}

// Any other tensor comes from one of these.
static bool makes_tensors(const mica_op *op) {
  const mica_type *signature = mica_op_has_trait(op, MICA_TRAIT_FUNCTION) ? mica_op_function_type(op) : NULL;
  bool has_any = false;
  for (size_t i = 0; i < mica_op_result_count(op); i++)
    has_any |= is_tensor(mica_value_type(mica_op_result(op, i)));
  for (size_t i = 0; signature && i < mica_type_input_count(signature); i++)
    has_any |= is_tensor(mica_type_inputs(signature)[i]);
  for (size_t i = 0; signature && i < mica_type_result_count(signature); i++)
    has_any |= is_tensor(mica_type_results(signature)[i]);
  return has_any;
}

static bool bufferize(mica_op *root) {
  MICA_EACH_NESTED_OP (op, root)
    if (makes_tensors(op))
      return take_steps(root, tensor_steps);
  return true;
}

static bool convert_to_llvm(mica_op *root, mica_pass *pass) {
  const char *dialects = mica_pass_option_text(pass, "filter-dialects");
  return (*dialects || take_steps(root, arithmetic_steps)) && convert_dialects(root, pass, dialects);
}

static bool lower_to_llvm(mica_op *root, mica_pass *pass) {
  lowering_run *run = start(root, pass);
  return finish(run, run && (!run->is_plain || llvm_lowering_rename_private(root)) && bufferize(root) &&
                         take_steps(root, first_steps) && take_steps(root, arithmetic_steps) && expand(run, "") &&
                         take_steps(root, last_steps) && convert(run, "", MICA_CONVERT_FULLY));
}

static const mica_pass_def passes[] = {
    {MICA_PASS("convert-to-llvm", "Lowers the ops of every dialect that has rules for `llvm`, a plugin's too."),
     .title = "ConvertToLLVMPass", .options = "filter-dialects: string", .run = convert_to_llvm, .gives_way = true},
    {MICA_PASS("lower-to-llvm", "Takes tensors, buffers, loops, vectors and scalars to the `llvm` dialect alone."),
     .title = "LowerToLLVM",
     .options = "convention: mlir | plain = mlir, use-bare-ptr-memref-call-conv: bool = false, " MICA_LLVM_INDEX_OPTION,
     .run = lower_to_llvm, .gives_way = true},
    {0},
};

const mica_dialect_def llvm_lowering_part = {MICA_DIALECT_PART, .passes = passes, .gives_way = true};
