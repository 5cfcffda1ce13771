// Records a pipeline's history, for diffs and traces: a listener hears which pattern touches which op, and after each
// pass the text of its op is compared with what it was.
#include "context/missing.h"
#include "context/witness.h"
#include "ir/walk.h"
#include "support/table.h"
#include "trace/history.h"
#include "watch/report.h"

#include <mica/debug.h>

// A page leaves out the data of larger constants, unless the options set another limit.
enum { TRACED_ELEMENTS = 256 };
// How many operands are looked at for the parts of one argument.
enum { SEARCHED_OPERANDS = 128 };

typedef struct recorder {
  const mica_pipeline *pipeline;
  bool is_trace; // Otherwise it writes diffs.
  mica_print_options options;
  mica_write_fn write;
  void *user_data;

  history *past; // During a run.
  mica_capture *witness;
  uint32_t step;
  uint64_t last_old_id; // Greater ids were given by the pass at work.
  double start;
} recorder;

// Listening

static void note(const recorder *record, uint64_t owner, event_kind kind) {
  mica_context *context = record->past->context;
  const char *pattern = mica_context_activity(context, MICA_ACTIVITY_PATTERN);
  history_note(record->past,
               (history_event){.owner = owner,
                               .pattern = pattern ? mica_attr_string(context, mica_str_from(pattern)) : NULL,
                               .step = record->step,
                               .kind = kind});
}

// An op's own syntax often shows the arguments of its entry blocks.
static void note_arguments(const recorder *record, const mica_block *block) {
  note(record, mica_block_id(block), EVENT_CHANGED);
  if (!block->previous && block_parent(block))
    note(record, mica_op_id(block_parent(block)), EVENT_CHANGED);
}

static bool lacks_origin(const recorder *record, const mica_value *value) {
  return value && mica_value_id(value) > record->last_old_id &&
         !history_owner_of(record->past, mica_value_id(value))->origin;
}

// A conversion's cast takes a value's place on behalf of its operands.
static void set_origin(const recorder *record, const mica_value *value, uint64_t origin) {
  history_owner_of(record->past, mica_value_id(value))->origin = origin;
  if (value->is_argument || !mica_op_is(value_op(value), "builtin.unrealized_conversion_cast"))
    return;
  for (size_t i = 0; i < op_operand_count(value_op(value)); i++)
    if (lacks_origin(record, op_operand(value_op(value), i)))
      history_owner_of(record->past, mica_value_id(op_operand(value_op(value), i)))->origin = origin;
}

// An argument may be split into several, from which new ops put it together again.
static void set_origin_of_parts(const recorder *record, const mica_value *whole, uint64_t origin, size_t *budget) {
  if (!whole || mica_value_id(whole) <= record->last_old_id)
    return;
  if (whole->is_argument && lacks_origin(record, whole))
    set_origin(record, whole, origin);
  for (size_t i = 0; !whole->is_argument && i < op_operand_count(value_op(whole)) && *budget; i++) {
    --*budget;
    set_origin_of_parts(record, op_operand(value_op(whole), i), origin, budget);
  }
}

// A new value descends from the first whose use it takes.
static void note_replacement(const recorder *record, const mica_value *old, const mica_value *value) {
  if (!old || !lacks_origin(record, value))
    return;
  const uint64_t id = mica_value_id(old);
  const uint64_t origin = id > record->last_old_id ? history_owner_of(record->past, id)->origin : id;
  set_origin(record, value, origin);
  if (old->is_argument)
    set_origin_of_parts(record, value, origin, &(size_t){SEARCHED_OPERANDS});
}

static void hear(const mica_change *change, void *data) {
  const recorder *record = data;
  if (change->kind == MICA_CHANGE_OPERAND && record->is_trace)
    note_replacement(record, change->value, op_operand(change->op, change->index));
  switch (change->kind) {
  case MICA_CHANGE_OP_CREATED:
  case MICA_CHANGE_OP_ERASED:
    note(record, mica_op_id(change->op), change->kind == MICA_CHANGE_OP_CREATED ? EVENT_MADE : EVENT_ERASED);
    break;
  case MICA_CHANGE_OP_DETACHED:
    note(record, mica_op_id(change->op), EVENT_MOVED);
    break;
  case MICA_CHANGE_OPERAND:
  case MICA_CHANGE_OPERAND_COUNT:
  case MICA_CHANGE_SUCCESSOR:
  case MICA_CHANGE_ATTR:
    note(record, mica_op_id(change->op), EVENT_CHANGED);
    break;
  case MICA_CHANGE_TYPE:
    if (change->value->is_argument)
      note_arguments(record, value_block(change->value));
    else
      note(record, mica_op_id(value_op(change->value)), EVENT_CHANGED);
    break;
  case MICA_CHANGE_BLOCK_CREATED:
  case MICA_CHANGE_BLOCK_ERASED:
    note(record, mica_block_id(change->block), change->kind == MICA_CHANGE_BLOCK_CREATED ? EVENT_MADE : EVENT_ERASED);
    break;
  case MICA_CHANGE_BLOCK_DETACHED:
    note(record, mica_block_id(change->block), EVENT_MOVED);
    break;
  case MICA_CHANGE_ARGUMENT_INSERTED:
  case MICA_CHANGE_ARGUMENT_ERASED:
    note_arguments(record, change->block);
    break;
  default:
    break;
  }
}

static void hear_diagnostic(const mica_diagnostic *diagnostic, void *data) {
  const recorder *record = data;
  const pipeline_step *culprit = record->pipeline->culprit;
  const uint32_t step = culprit ? (uint32_t)culprit->position + 1 : record->step;
  const mica_severity severity = mica_diagnostic_severity(diagnostic);
  output text = output_in_memory();
  mica_diagnostic_print(diagnostic, MICA_STYLE_PLAIN, put_piece, &text);
  history_add_message(record->past, (history_message){step, severity, output_since(&text, 0)});
  output_finish(&text);
  history_step_at(record->past, step)->has_failed |= severity == MICA_ERROR;
}

// The instruments

static int64_t count_ops(const mica_op *root) {
  int64_t count = 0;
  for (const mica_op *op = root; op; op = walk_next(op, root, true))
    count++;
  return count;
}

static bool before_run(mica_op *root, void *data) {
  recorder *record = data;
  record->past = history_create(op_context(root), &record->options);
  history_update(record->past, root, 0);
  *history_step_at(record->past, 0) = (history_step){"input", root->kind->name.data, .added_ops = count_ops(root)};
  record->step = 0;
  record->witness = record->is_trace ? capture_begin_witness(op_context(root), hear_diagnostic, record) : NULL;
  return true;
}

static bool before_pass(mica_op *op, const mica_pass *pass, void *data) {
  recorder *record = data;
  record->step = (uint32_t)mica_pass_position(pass) + 1;
  history_step *step = history_step_at(record->past, record->step);
  step->name = pass->step->def->name;
  step->anchor = !step->runs || step->anchor == op->kind->name.data ? op->kind->name.data : "any";
  step->runs++;
  step->added_ops -= count_ops(op);
  record->last_old_id = op_context(op)->last_id;
  mica_listener_push(op_context(op), hear, record);
  record->start = seconds_now();
  return true;
}

static bool print_changes(const recorder *record, const mica_op *op, const mica_pass *pass, history_span span) {
  output out;
  output_start(&out, record->write, record->user_data);
  put_text(&out, record->options.color ? "\033[1m" : "");
  PUT(&out, "// -----// Changes by ");
  put_text(&out, pass->step->def->name);
  put_text(&out, history_step_at(record->past, record->step)->has_failed ? ", which failed " : " ");
  put_op_heading(&out, op);
  put_text(&out, record->options.color ? " //----- //\033[0m\n" : " //----- //\n");
  history_print_changes(record->past, span, record->step, put_piece, &out);
  put_char(&out, '\n');
  return output_finish(&out);
}

static bool after_pass(mica_op *op, const mica_pass *pass, bool succeeded, void *data) {
  const recorder *record = data;
  history_step *step = history_step_at(record->past, record->step);
  step->seconds += seconds_now() - record->start;
  mica_listener_pop(op_context(op));
  step->added_ops += count_ops(op);
  step->has_failed = !succeeded || (record->is_trace && step->has_failed);
  if (!mica_pass_has_changed(pass))
    return true;
  const history_span span = history_update(record->past, op, record->step);
  return record->is_trace || !history_has_changes(span, record->step) || print_changes(record, op, pass, span);
}

static bool after_run(mica_op *root, bool succeeded, void *data) {
  (void)root, (void)succeeded;
  recorder *record = data;
  if (record->witness)
    mica_capture_end(record->witness, false);
  const bool is_written = !record->is_trace || history_print_page(record->past, record->write, record->user_data);
  history_destroy(record->past);
  return is_written;
}

// It goes around all other instruments, and so hears what they report when the run ends.
static void watch_runs(mica_pipeline *pipeline, recorder *record) {
  const mica_instrument_def runs = {MICA_INSTRUMENT, .before_run = before_run, .after_run = after_run,
                                    .user_data = record};
  mica_pipeline_instrument(pipeline, &runs);
  mica_instrument_def *instruments = pipeline->instruments.items;
  memmove(instruments + 1, instruments, (pipeline->instruments.count - 1) * sizeof runs);
  instruments[0] = runs;
}

static void add_recorder(mica_pipeline *pipeline, recorder settings, const mica_print_options *options) {
  recorder *record = MICA_NEW(pipeline->arena, recorder, 1);
  *record = settings;
  record->pipeline = pipeline;
  table_read(&record->options, sizeof record->options, options);
  record->options.size = sizeof record->options;
  if (record->is_trace && !record->options.elide) {
    record->options.elide = true;
    record->options.elide_above = TRACED_ELEMENTS;
  }
  watch_runs(pipeline, record);
  mica_pipeline_instrument(pipeline, &(mica_instrument_def){MICA_INSTRUMENT, .before_pass = before_pass,
                                                            .after_pass = after_pass, .user_data = record});
}

void mica_pipeline_print_changes(mica_pipeline *pipeline, const mica_print_options *options, mica_write_fn write,
                                 void *user_data) {
  if (!EXPECTED(pipeline->context, write))
    return;
  add_recorder(pipeline, (recorder){.write = write, .user_data = user_data}, options);
}

void mica_pipeline_trace_html(mica_pipeline *pipeline, const mica_print_options *options, mica_write_fn write,
                              void *user_data) {
  if (!EXPECTED(pipeline->context, write))
    return;
  add_recorder(pipeline, (recorder){.is_trace = true, .write = write, .user_data = user_data}, options);
}
