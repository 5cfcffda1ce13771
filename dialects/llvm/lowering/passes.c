// The passes: that of one lowering, `convert-to-llvm` with the rules of all, and `lower-to-llvm`, which first brings
// loops and the like down to ops that have rules, and leaves nothing but `llvm`.
#include "run.h"

#include <mica/llvm_intrinsic.h>
#include <string.h>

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

// Whether a built-in pass was written for another dialect than the one that now has this name, which may be NULL.
static bool is_stranded(mica_context *context, const mica_pass_def *def, const char *dialect) {
  return def->gives_way && dialect && mica_dialect_is_substitute(mica_dialect_find(context, dialect));
}

// One job

static lowering_job *start(mica_op *root, const mica_pass *pass, const char *dialects, mica_conversion_mode mode) {
  mica_context *context = mica_op_context(root);
  const int64_t width = mica_llvm_option(pass, "index-bitwidth");
  if (width < 0 || width > 128)
    return MICA_OP_ERROR(root, "cannot have indices of {} bits", width), NULL;
  mica_arena *arena = mica_arena_create(context);
  lowering_job *job = MICA_NEW(arena, lowering_job, 1);
  *job = (lowering_job){.context = context,
                        .root = root,
                        .pass = pass,
                        .arena = arena,
                        .lowerings = mica_vector_create(arena),
                        .dialects = dialects,
                        .mode = mode,
                        .is_plain = mica_llvm_option(pass, "convention"),
                        .stated_width = (uint32_t)width,
                        .runs = mica_list_create(arena),
                        .symbols = mica_symbols_create(arena),
                        .free_names = mica_map_create(arena),
                        .taken_names = mica_map_create(arena)};
  const mica_pass_def *def;
  for (size_t i = 0; (def = mica_pass_at(context, i)); i++) {
    if (def->run != mica_llvm_run_lowering)
      continue;
    mica_llvm_lowering lowering;
    mica_table_read(&lowering, sizeof lowering, def->user_data);
    if (!is_stranded(context, def, lowering.dialect))
      MICA_VECTOR_PUSH(job->lowerings, lowering);
  }
  return job;
}

static bool finish(lowering_job *job, bool succeeded) {
  for (const lowering_run *run; job && (run = mica_list_pop(job->runs));)
    mica_arena_destroy(run->arena);
  mica_arena_destroy(job ? job->arena : NULL);
  return succeeded;
}

static bool is_chosen(const lowering_job *job, const mica_llvm_lowering *lowering) {
  return lowering->dialect && mica_dialect_find(job->context, lowering->dialect) &&
         (!*job->dialects || lists(job->dialects, lowering->dialect));
}

static bool expand(lowering_job *job) {
  for (size_t i = 0; i < job->lowerings->count; i++) {
    const mica_llvm_lowering *lowering = &job->lowerings->items[i];
    if (lowering->expand && is_chosen(job, lowering) && llvm_lowering_meets(job, lowering->dialect) &&
        !lowering->expand(job->root, job->pass, lowering->user_data))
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

static lowering_run *add_run(lowering_job *job) {
  mica_arena *arena = mica_arena_create(job->context);
  lowering_run *run = MICA_NEW(arena, lowering_run, 1);
  *run = (lowering_run){job,
                        job->context,
                        arena,
                        .types = mica_map_create(arena),
                        .likenesses = mica_map_create(arena),
                        .library = mica_map_create(arena)};
  mica_list_push(job->runs, run);
  return run;
}

static bool set_up_thread(mica_conversion *conversion, mica_patterns *patterns, void *user_data) {
  lowering_job *job = user_data;
  lowering_run *run = add_run(job);
  mica_conversion_set_legal(conversion, "llvm, builtin.module");
  if (job->mode == MICA_CONVERT_FULLY)
    mica_conversion_set_dynamic(conversion, NULL, is_intrinsic, NULL);
  mica_conversion_add_type_rule(conversion, llvm_lowering_type_rule, run);
  mica_conversion_set_focus(conversion, llvm_lowering_focus, run);
  for (size_t i = 0; i < job->lowerings->count; i++)
    if (is_chosen(job, &job->lowerings->items[i]) && !llvm_lowering_add_rules(run, &job->lowerings->items[i], patterns))
      return false;
  return *job->dialects || (mica_patterns_add(patterns, intrinsic_patterns) &&
                            llvm_lowering_add_rules(run, &(mica_llvm_lowering){.rules = job->constants}, patterns));
}

static bool convert(lowering_job *job) {
  job->constants = *job->dialects ? NULL : llvm_lowering_constant_rules(job);
  return mica_convert_by_function(job->root, job->mode, set_up_thread, job) && llvm_lowering_declare_library(job);
}

bool mica_llvm_run_lowering(mica_op *root, mica_pass *pass) {
  mica_llvm_lowering lowering;
  mica_table_read(&lowering, sizeof lowering, mica_pass_user_data(pass));
  if (is_stranded(mica_op_context(root), mica_pass_def_of(pass), lowering.dialect))
    return MICA_OP_ERROR(root, "cannot be lowered, since another dialect has taken the place of '{}'",
                         lowering.dialect);
  if (!lowering.dialect)
    return MICA_OP_ERROR(root, "cannot be lowered by '{}', whose table names no dialect", mica_pass_def_of(pass)->name);
  lowering_job *job = start(root, pass, lowering.dialect, MICA_CONVERT_PARTIALLY);
  return finish(job, job && expand(job) && convert(job));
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

static bool take_steps(lowering_job *job, const step *next) {
  for (; next->pass; next++) {
    mica_buffer *pipeline = mica_buffer_create(mica_context_scratch(job->context));
    mica_buffer_printf(pipeline, "%s%s", next->pass, next->options);
    const mica_pass_def *def = mica_pass_find(job->context, next->pass);
    if (def && !is_stranded(job->context, def, next->dialect) &&
        (!next->dialect || llvm_lowering_meets(job, next->dialect)) &&
        !mica_op_run_passes(job->root, mica_buffer_text(pipeline).data))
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

static bool bufferize(lowering_job *job) {
  MICA_EACH_NESTED_OP (op, job->root)
    if (makes_tensors(op))
      return take_steps(job, tensor_steps);
  return true;
}

static bool convert_to_llvm(mica_op *root, mica_pass *pass) {
  lowering_job *job = start(root, pass, mica_pass_option_text(pass, "filter-dialects"), MICA_CONVERT_PARTIALLY);
  return finish(job, job && (*job->dialects || take_steps(job, arithmetic_steps)) && expand(job) && convert(job));
}

static bool lower_to_llvm(mica_op *root, mica_pass *pass) {
  lowering_job *job = start(root, pass, "", MICA_CONVERT_FULLY);
  return finish(job, job && (!job->is_plain || llvm_lowering_rename_private(root)) && bufferize(job) &&
                         take_steps(job, first_steps) && take_steps(job, arithmetic_steps) && expand(job) &&
                         take_steps(job, last_steps) && convert(job));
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
