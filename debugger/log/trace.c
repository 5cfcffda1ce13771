// Turns a log into a history. Each dump is outlined, its op is found among those known, and the difference is woven in.
//
// Most passes change nothing, so a dump with the very text of its op's last one is not even outlined.
#include "context/missing.h"
#include "diagnostic/excerpt.h"
#include "diff/scanner.h"
#include "log/check.h"
#include "log/steps.h"
#include "support/hash.h"
#include "support/table.h"

#include <mica/log.h>

enum { FIRST_PASS_STEP = 1 }; // Step zero is the input.

typedef struct tracer {
  mica_log_options options;
  history *past;
  unit_index units;
  schedule plan;
  log_checker *check; // NULL unless it is wanted.
  output changes;

  outline old, now;
  const unit *recalled;   // The unit whose present state `old` has, or NULL.
  mica_map *by_text;      // Units, by the hash of their last dump.
  uint32_t last_seen;     // The step at which the unit that is being dumped was last shown.
  const char *first_pass; // NULL before the first dump.
  size_t shown_messages;
  bool is_in_module_pass; // The last dump was of a module, and before its pass.
  bool is_generic, has_module;
} tracer;

// Text

static void show_messages(tracer *trace) {
  for (; trace->shown_messages < trace->past->messages.count; trace->shown_messages++) {
    put_harmless(&trace->changes, trace->past->messages.items[trace->shown_messages].text);
    PUT(&trace->changes, "\n\n");
  }
}

static void take_message(mica_severity severity, mica_str text, void *data) {
  tracer *trace = data;
  history_add_message(trace->past, (history_message){0, severity, text});
  show_messages(trace);
}

// A message of Mica's own, which follows those of the log that have their steps by now.
static void tell(tracer *trace, uint32_t step, mica_severity severity, const char *text) {
  history_add_message(trace->past, (history_message){step, severity, mica_str_from(text)});
  trace->plan.placed_messages++;
  show_messages(trace);
}

// `span` is NULL for a pass that has failed and changed nothing.
static void show_changes(tracer *trace, const unit *changed, uint32_t step, const history_span *span) {
  output *out = &trace->changes;
  const history_step *pass = &trace->past->steps.items[step];
  if (!trace->options.write_changes)
    return;
  put_text(out, trace->options.color ? "\033[1m// -----// Changes by " : "// -----// Changes by ");
  put_harmless(out, mica_str_from(pass->name));
  put_text(out, pass->has_failed ? ", which failed " : " ");
  if (changed) {
    PUT(out, "('");
    put_text(out, changed->op_name);
    put_text(out, changed->symbol ? "' operation: @" : "' operation");
    put_harmless(out, mica_str_from(changed->symbol));
    PUT(out, ") ");
  }
  put_text(out, trace->options.color ? "//----- //\033[0m\n" : "//----- //\n");
  if (span)
    history_print_changes(trace->past, *span, step, put_piece, out);
  put_char(out, '\n');
}

// States

// `found` is NULL for the input.
static void examine(const tracer *trace, const unit *changed, uint32_t step, const dump *found) {
  if (!trace->check || (found && (found->is_cut || found->has_failed)))
    return;
  const bool is_own_pass = found && changed->moment == 2 * step + !found->is_before;
  const bool may_restart =
      found && mica_str_is(found->pass, trace->first_pass) && (found->is_before || step > FIRST_PASS_STEP);
  log_checker_examine(trace->check,
                      (unit_change){changed, step, found ? found->loc : MICA_LOC_UNKNOWN, trace->last_seen,
                                    step + (found && found->is_before), is_own_pass, may_restart});
}

static void recall(tracer *trace, const unit *known) {
  if (trace->recalled != known)
    reviser_recall(&trace->units.revise, known->id, &trace->old);
  trace->recalled = known;
}

// For a unit whose lines have changed, and not to those of `now`.
static void reindex(tracer *trace, const unit *changed) {
  trace->recalled = NULL;
  recall(trace, changed);
  units_update(&trace->units, NULL, &trace->old);
}

// Whatever the first dump of an op shows is taken to have been there from the start, unless its module was known.
static unit *plant(tracer *trace, const dump *found) {
  const bool is_late = trace->has_module && !listing_is_module(&trace->now.list);
  unit *planted = units_plant(&trace->units, &trace->now, is_late ? (uint32_t)trace->past->steps.count - 1 : 0);
  if (is_late)
    planted->inner_moment = 2 * (uint32_t)trace->past->steps.count - 1;
  trace->has_module |= planted->is_module;
  reindex(trace, planted);
  examine(trace, planted, 0, found);
  return planted;
}

// Whether `now` differs from what is known of a unit. A root that a whole module lacks has been erased from it.
static bool differs(tracer *trace, unit *target, const dump *found) {
  if (target->is_module && !target->parent && !found->is_cut && units_gather(&trace->units, target))
    reindex(trace, target);
  recall(trace, target);
  return trace->old.digest != trace->now.digest;
}

static void change(tracer *trace, unit *target, uint32_t step, const dump *found) {
  const int64_t old_count = outline_count_ops(&trace->old);
  const history_span span = reviser_replace(&trace->units.revise, &trace->old, &trace->now, step, found->is_cut);
  if (history_has_changes(span, step) || found->has_failed)
    show_changes(trace, target, step, &span);
  if (found->is_cut)
    reviser_recall(&trace->units.revise, target->id, &trace->now);
  units_update(&trace->units, &trace->old, &trace->now);
  const outline spare = trace->old;
  trace->old = trace->now;
  trace->now = spare;
  trace->past->steps.items[step].added_ops += outline_count_ops(&trace->old) - old_count;
  examine(trace, target, step, found);
}

// Dumps

static bool is_generic(const listing *list) {
  return list->lines.count && list->text.items[list->lines.items->start] == '"';
}

static bool read_input(tracer *trace, const mica_source *input) {
  const mica_print_options printing = {MICA_PRINT_OPTIONS, .generic = trace->is_generic, .locations = true};
  if (!listing_read_parsed(&trace->now.list, input, false, &printing) && !listing_read_source(&trace->now.list, input))
    return false;
  outline_build(&trace->now);
  plant(trace, NULL);
  return true;
}

// IR that does not verify is dumped in generic form, so that every line would seem to have changed.
static void list_dump(tracer *trace, const dump *found) {
  mica_session *session = mica_context_session(trace->past->context);
  listing *list = &trace->now.list;
  listing_read(list, found->text, NULL);
  if (!is_generic(list) || trace->is_generic || found->is_cut)
    return;
  const mica_source *source = mica_session_add_source(session, "<dump>", found->text, 1);
  listing_read_parsed(list, source, true,
                      &(mica_print_options){MICA_PRINT_OPTIONS, .locations = find_in(found->text, " loc(")});
  mica_session_remove_source(session, source);
}

// The line of the op that a heading names. It is zero, for the outermost, if that leaves any doubt.
static size_t find_named_op(const listing *list, const dump *found) {
  if (!found->op_name.size)
    return 0;
  const uint64_t name = hash_op_name(found->op_name), symbol = found->symbol.size ? hash_symbol(found->symbol) : 0;
  size_t first = 0, count = 0;
  for (size_t i = 0; i < list->lines.count; i++) {
    const listed_line *line = &list->lines.items[i];
    if (line->kind == LINE_OP && line->name == name && (line->may_define_symbol ? line->symbol : 0) == symbol &&
        !count++)
      first = i;
  }
  return count == 1 ? first : 0;
}

static unit *find_target(tracer *trace, const dump *found) {
  outline_build(&trace->now);
  unit *target = units_find(&trace->units, &trace->now, unique_name(trace->past->context, found->pass));
  trace->last_seen = schedule_last_sight(target);
  return target ? target : plant(trace, found);
}

// A dump of the whole module around an inner op is also the first sight of what the pass before did to the rest.
static void take_surroundings(tracer *trace, const dump *found) {
  unit *module = find_target(trace, found);
  if (differs(trace, module, found))
    change(trace, module, schedule_place_change(&trace->plan, module),
           &(dump){found->loc, found->pass, .is_cut = found->is_cut});
  list_dump(trace, found);
}

// Lists only the op that the pass ran on. Returns false if that has no regions, as a function without a body.
static bool list_target(tracer *trace, const dump *found) {
  listing *list = &trace->now.list;
  list_dump(trace, found);
  const size_t named = find_named_op(list, found);
  if (named && (!mica_list_count(trace->units.roots) || trace->is_in_module_pass)) {
    listing_keep_op(list, 0);
    take_surroundings(trace, found);
  }
  if (named < list->lines.count)
    listing_keep_op(list, named);
  return list->lines.count > 1;
}

static void take_unit(tracer *trace, unit *target, const dump *found, bool has_changed) {
  if (has_changed && found->is_before)
    change(trace, target, schedule_place_change(&trace->plan, target), found);
  const bool lacks_start = !trace->plan.last_step && !trace->options.input && !found->is_before;
  const uint32_t step = schedule_place_dump(&trace->plan, target, found);
  schedule_place_messages(&trace->plan, found, step);
  if (has_changed && !found->is_before)
    change(trace, target, step, found);
  else if (found->has_failed)
    show_changes(trace, target, step, NULL);
  if (lacks_start)
    tell(trace, step, MICA_NOTE, "note: the log lacks the IR before its first pass; give that with --input");
  if (found->is_cut)
    tell(trace, step, MICA_WARNING, "warning: this dump is cut short, so what it lacks is shown as it was before");
  trace->is_in_module_pass = target && target->is_module && found->is_before;
}

static uint64_t hash_dump(const dump *found) {
  const uint64_t op = hash_mix(hash_bytes(found->op_name.data, found->op_name.size),
                               hash_bytes(found->symbol.data, found->symbol.size));
  return hash_mix(op, hash_bytes(found->text.data, found->text.size));
}

static void take_new_text(tracer *trace, const dump *found, uint64_t hash) {
  if (!list_target(trace, found)) {
    if (found->has_failed || found->is_cut)
      take_unit(trace, NULL, found, false);
    return;
  }
  unit *target = find_target(trace, found);
  take_unit(trace, target, found, differs(trace, target, found));
  mica_map_set(trace->by_text, hash_key(target->text_hash = hash), target);
}

// The first dump shows which form the log is in, and so in which to print the input.
static bool take_dump(const dump *found, void *data) {
  tracer *trace = data;
  if (!trace->first_pass) {
    trace->first_pass = unique_name(trace->past->context, found->pass);
    listing_read(&trace->now.list, found->text, NULL);
    trace->is_generic = is_generic(&trace->now.list) && !found->has_failed;
    if (trace->options.input && !read_input(trace, trace->options.input))
      return false;
  }
  const uint64_t hash = hash_dump(found);
  unit *same = mica_map_get(trace->by_text, hash_key(hash));
  if (same && same->text_hash == hash && unit_is_settled(&trace->units, same))
    take_unit(trace, same, found, false);
  else
    take_new_text(trace, found, hash);
  return !trace->changes.has_failed;
}

// The whole

static bool finish(tracer *trace, const char *path) {
  history *past = trace->past;
  if (!mica_list_count(trace->units.roots))
    return MICA_ERROR_AT(past->context, MICA_LOC_UNKNOWN,
                         "'{}' has no dump of IR; run the compiler with --mlir-print-ir-after-all, and save its "
                         "standard error with `2> FILE`",
                         strcmp(path, "-") == 0 ? "<stdin>" : path);
  schedule_place_messages(&trace->plan, NULL, 0);
  output_flush(&trace->changes);
  const bool is_sound = !trace->check || log_checker_finish(trace->check);
  units_finish(&trace->units);
  const mica_log_options *options = &trace->options;
  return (!options->write_page || history_print_page(past, options->write_page, options->page_data)) && is_sound;
}

bool mica_log_trace(mica_context *context, const char *path, const mica_log_options *options) {
  if (!GIVEN(context, path))
    return false;
  tracer trace = {0};
  table_read(&trace.options, sizeof trace.options, options);
  history *past = trace.past =
      history_create(context, &(mica_print_options){MICA_PRINT_OPTIONS, .color = trace.options.color});
  past->is_inferred = true;
  *history_step_at(past, 0) = (history_step){"input", .anchor = "builtin.module"};
  trace.units = units_create(past);
  trace.plan = (schedule){past, .steps = mica_map_create(past->arena)};
  trace.check = trace.options.semantics ? log_checker_create(&trace.units, trace.options.semantics) : NULL;
  trace.old = trace.now = (outline){.list = {context, .keeps_strings = trace.check}};
  trace.by_text = mica_map_create(past->arena);
  output_start(&trace.changes, trace.options.write_changes, trace.options.changes_data);

  const bool is_read = log_read(context, path, &(log_receiver){take_dump, take_message, &trace});
  outline_free(&trace.old);
  outline_free(&trace.now);
  const bool is_done = is_read && !mica_context_is_halted(context) && finish(&trace, path);
  history_destroy(past);
  return output_finish(&trace.changes) && is_done;
}
