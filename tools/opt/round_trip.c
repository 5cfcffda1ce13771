// The text is read into a context of its own, where its resources and named types cannot clash with the original's.
#include "round_trip.h"

#include <mica/ir.h>
#include <mica/memory.h>
#include <mica/print.h>
#include <mica/reading.h>

static bool report_difference(const mica_op *root, const char *form, mica_str printed, mica_str again) {
  mica_str line, other;
  do {
    line = text_take_line(&printed);
    other = text_take_line(&again);
  } while (mica_str_equal(line, other) && (printed.size || again.size));
  text_skip_blanks(&line);
  text_skip_blanks(&other);
  return MICA_OP_ERROR(root, "changes when its {} form is read back: `{}` becomes `{}`", form, line, other);
}

static bool reads_back(mica_context *fresh, const mica_op *root, const char *form, const mica_print_options *options) {
  mica_arena *arena = mica_context_arena(fresh);
  const mica_str printed = mica_op_text(root, options, arena);
  const mica_source *source = mica_session_add_source(mica_context_session(fresh), form, printed, 1);
  const mica_op *copy =
      mica_parse_source_with(fresh, source, &(mica_reading_options){MICA_READING_OPTIONS, .no_implicit_module = true});
  if (!copy)
    return MICA_OP_ERROR(root, "cannot be read back from its {} form", form);
  const mica_str again = mica_op_text(copy, options, arena);
  return mica_str_equal(printed, again) || report_difference(root, form, printed, again);
}

static bool check_form(const workspace *work, const mica_op *root, const char *form,
                       const mica_print_options *options) {
  workspace fresh = *work;
  fresh.context = NULL;
  const bool is_same = workspace_renew(&fresh) && reads_back(fresh.context, root, form, options);
  mica_context_destroy(fresh.context);
  return is_same;
}

bool round_trip_check(const workspace *work, const mica_op *root) {
  return check_form(work, root, "<generic>",
                    &(mica_print_options){MICA_PRINT_OPTIONS, .generic = true, .locations = true}) &&
         check_form(work, root, "<custom>", NULL);
}
