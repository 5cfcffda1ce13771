// Reproducers, in MLIR's format: the IR, and the pipeline as an external resource. The text is made before the passes
// run, so that saving it after a crash needs nothing of the IR.
#include "context/missing.h"
#include "ops/ops.h"
#include "watch/excerpt.h"
#include "watch/report.h"

#include <mica/debug.h>

#define OWNER "mlir_reproducer"

typedef struct reproducer {
  const mica_pipeline *pipeline;
  mica_reproducer_fn keep;
  void *user_data;
  const mica_op *root;
  bool has_failed; // The text is that of the first pass to fail.
  output text;
  // For excerpts of the ops in `table`. It lasts while passes run on those alone, and so leave the symbols as they are.
  mica_symbols *symbols;
  const mica_op *table;
  mica_arena *arena;
} reproducer;

// The resources

static const mica_attr *find_owner(const mica_attr *owners) {
  for (size_t i = 0; i < mica_attr_child_count(owners); i++)
    if (mica_str_is(attr_str(owners->children[i]->children[0]), OWNER))
      return owners->children[i];
  return NULL;
}

static const mica_attr *find_entry(const mica_attr *owner, const char *name) {
  for (size_t i = 1; owner && i < owner->child_count; i += 2)
    if (mica_str_is(attr_str(owner->children[i]), name))
      return owner->children[i + 1];
  return NULL;
}

// The context's external resources with `ours`, which may be NULL, instead of any reproducer's.
static const mica_attr *resources_with(mica_context *context, const mica_attr *ours) {
  const mica_attr *owners = context->external_resources, *old = find_owner(owners);
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  mica_list *kept = mica_list_create(scratch);
  for (size_t i = 0; i < mica_attr_child_count(owners); i++)
    if (owners->children[i] != old)
      mica_list_push(kept, owners->children[i]);
  if (ours)
    mica_list_push(kept, ours);
  owners = mica_list_count(kept) ? mica_attr_array(context, mica_list_items(kept), mica_list_count(kept)) : NULL;
  arena_rewind(scratch, mark);
  return owners;
}

bool mica_pipeline_append_reproducer(mica_pipeline *pipeline) {
  mica_context *context = pipeline->context;
  const mica_attr *owner = find_owner(context->external_resources);
  const mica_attr *text = find_entry(owner, "pipeline"), *verifies = find_entry(owner, "verify_each");
  if (mica_attr_kind_of(text) != MICA_ATTR_STRING)
    return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "the input is no reproducer: it has no pipeline under '" OWNER "'");
  if (verifies)
    pipeline->verifies = mica_attr_int_value(verifies);
  context->external_resources = resources_with(context, NULL);
  return mica_pipeline_append(pipeline, attr_str(text));
}

// Making one

// An output is outside the memory limit, so this holds it to what the limit leaves.
typedef struct draft {
  mica_context *context;
  output text;
} draft;

static bool add_to_draft(mica_str piece, void *data) {
  draft *next = data;
  return mica_context_has_room(next->context, MICA_LOC_UNKNOWN, output_since(&next->text, 0).size + piece.size, 1) &&
         put_piece(piece, &next->text);
}

static mica_symbols *symbols_around(reproducer *maker, const mica_op *op) {
  if (maker->table != op_parent(op) || !maker->arena) {
    mica_arena_destroy(maker->arena);
    maker->arena = mica_arena_create(op_context(op));
    maker->symbols = mica_symbols_create(maker->arena);
  }
  maker->table = op_has(op, MICA_TRAIT_SYMBOL_TABLE) ? NULL : op_parent(op);
  return maker->symbols;
}

// Makes the text for passes that are about to run on `op`. Returns false after a diagnostic if it does not fit.
static bool make_text(reproducer *maker, const mica_op *op, output *passes) {
  mica_context *context = maker->pipeline->context;
  const mica_attr *entries[] = {mica_attr_string(context, MICA_STR(OWNER)),
                                mica_attr_string(context, MICA_STR("pipeline")),
                                mica_attr_string(context, output_since(passes, 0)),
                                mica_attr_string(context, MICA_STR("disable_threading")),
                                mica_attr_bool(context, mica_context_option(context, MICA_OPTION_THREADS) == 1),
                                mica_attr_string(context, MICA_STR("verify_each")),
                                mica_attr_bool(context, maker->pipeline->verifies)};
  output_finish(passes);
  const mica_attr *before = context->external_resources;
  context->external_resources = resources_with(context, mica_attr_array(context, entries, MICA_COUNT(entries)));
  draft next = {context, output_in_memory()};
  const bool fits = excerpt_print(maker->root, op, symbols_around(maker, op), add_to_draft, &next);
  context->external_resources = before;
  maker->keep(fits ? output_since(&next.text, 0) : MICA_STR(""), false, maker->user_data);
  output_finish(&maker->text);
  maker->text = next.text;
  if (!fits)
    output_flush(&maker->text);
  return fits;
}

static bool after_run(mica_op *root, bool succeeded, void *data) {
  (void)root;
  reproducer *maker = data;
  maker->keep(succeeded ? MICA_STR("") : output_since(&maker->text, 0), true, maker->user_data);
  mica_arena_destroy(maker->arena);
  maker->arena = NULL;
  return output_finish(&maker->text);
}

static bool start(mica_op *root, void *data) {
  reproducer *maker = data;
  maker->root = root;
  maker->has_failed = false;
  maker->text = output_in_memory();
  return true;
}

static bool start_whole(mica_op *root, void *data) {
  reproducer *maker = data;
  start(root, maker);
  output passes = output_in_memory();
  put_str(&passes, root->kind->name);
  put_char(&passes, '(');
  for (const pipeline_step *step = steps_of_root(maker->pipeline, root->kind->name); step; step = step->next) {
    put_pass_step(&passes, step);
    put_text(&passes, step->next ? "," : "");
  }
  put_char(&passes, ')');
  if (make_text(maker, root, &passes))
    return true;
  after_run(root, false, maker); // The pipeline ends only the instruments that have started.
  return false;
}

// Writes `outer(inner(`, and returns how many parentheses that opens.
static size_t open_nests(output *out, const mica_op *op, const mica_op *root) {
  const size_t outer = op == root ? 0 : open_nests(out, op_parent(op), root);
  put_str(out, op->kind->name);
  put_char(out, '(');
  return outer + 1;
}

static bool before_pass(mica_op *op, const mica_pass *pass, void *data) {
  reproducer *maker = data;
  if (maker->has_failed)
    return true;
  output passes = output_in_memory();
  size_t depth = open_nests(&passes, op, maker->root);
  put_pass_step(&passes, pass->step);
  while (depth--)
    put_char(&passes, ')');
  return make_text(maker, op, &passes);
}

static bool after_pass(mica_op *op, const mica_pass *pass, bool succeeded, void *data) {
  (void)op, (void)pass;
  ((reproducer *)data)->has_failed |= !succeeded;
  return true;
}

void mica_pipeline_keep_reproducer(mica_pipeline *pipeline, bool is_local, mica_reproducer_fn keep, void *user_data) {
  if (!EXPECTED(pipeline->context, keep))
    return;
  reproducer *maker = MICA_NEW(pipeline->arena, reproducer, 1);
  *maker = (reproducer){.pipeline = pipeline, .keep = keep, .user_data = user_data};
  mica_pipeline_instrument(pipeline, &(mica_instrument_def){MICA_INSTRUMENT, .concurrent = !is_local,
                                                            .before_run = is_local ? start : start_whole,
                                                            .before_pass = is_local ? before_pass : NULL,
                                                            .after_pass = is_local ? after_pass : NULL,
                                                            .after_run = after_run, .user_data = maker});
}
