// Listing whole files, and the diff of two: a history of one step.
#include "diff/outline.h"

#include "context/context.h"
#include "context/missing.h"
#include "diagnostic/excerpt.h"
#include "diff/scanner.h"
#include "trace/lines.h"

#include <mica/container.h>
#include <mica/ir.h>
#include <mica/log.h>
#include <mica/reading.h>
#include <mica/verify.h>

static void add_printed_line(const printed_line *line, void *buffer) {
  memset(mica_buffer_extend(buffer, line->indentation), ' ', line->indentation);
  mica_buffer_append(buffer, line->text);
  mica_buffer_append(buffer, MICA_STR("\n"));
}

// Of broken IR, only the ops at fault turn generic.
bool listing_read_parsed(listing *list, const mica_source *source, bool one_op, const mica_print_options *options) {
  mica_capture *capture = mica_capture_begin(list->context);
  const mica_reading_options reading = {MICA_READING_OPTIONS, .no_implicit_module = one_op};
  mica_op *root = mica_parse_source_with(list->context, source, &reading);
  mica_print_options printing = *options;
  printing.verified = root && mica_op_verify(root);
  mica_capture_end(capture, mica_context_is_halted(list->context));
  if (!root)
    return false;
  mica_arena *arena = mica_arena_create(list->context);
  mica_buffer *text = mica_buffer_create(arena);
  if (printing.verified)
    mica_op_print(root, &printing, mica_write_buffer, text);
  else
    print_op_lines(root, &printing, add_printed_line, text);
  mica_op_erase(root);
  listing_read(list, mica_buffer_text(text), NULL);
  mica_arena_destroy(arena);
  return list->lines.count;
}

bool check_encoding(mica_context *context, const char *name, mica_str start) {
  const bool is_wide = starts_with(start, "\xFF\xFE") || starts_with(start, "\xFE\xFF") ||
                       (start.size > 3 && start.data[0] && !start.data[1] && start.data[2] && !start.data[3]);
  if (is_wide)
    return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN,
                         "'{}' is in UTF-16, as PowerShell's `>` writes it; save it as UTF-8, or convert it "
                         "with `iconv -f UTF-16 -t UTF-8`",
                         name);
  return !find_in(start, "\r") || find_in(start, "\n") ||
         MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "the lines of '{}' end in CR alone; save it with LF or CR LF", name);
}

bool listing_read_source(listing *list, const mica_source *source) {
  const char *name = mica_source_name(source);
  mica_str text = mica_source_text(source);
  if (!check_encoding(list->context, name, text))
    return false;
  if (memchr(text.data, 0, text.size))
    return MICA_ERROR_AT(list->context, MICA_LOC_UNKNOWN, "'{}' is not the text of IR: it has a zero byte", name);
  if (find_in(text, "\033["))
    return MICA_ERROR_AT(list->context, MICA_LOC_UNKNOWN, "'{}' has a terminal's colour codes; save it without colour",
                         name);
  if (starts_with(text, BYTE_ORDER_MARK))
    text = text_between(text.data + strlen(BYTE_ORDER_MARK), text.data + text.size);
  listing_read(list, text, name);
  listing_wrap(list);
  return !mica_context_is_halted(list->context);
}

// Diffs

// Mica's printing is used for both files or for neither, so that like is held against like.
static bool list_both(listing *old, const mica_source *before, listing *now, const mica_source *after) {
  const mica_print_options options = {MICA_PRINT_OPTIONS};
  return (listing_read_parsed(old, before, false, &options) && listing_read_parsed(now, after, false, &options)) ||
         (listing_read_source(old, before) && listing_read_source(now, after));
}

static void put_file_name(output *out, const char *mark, const mica_source *source, bool color) {
  put_text(out, color ? "\033[1m" : "");
  put_text(out, mark);
  put_harmless(out, mica_str_from(mica_source_name(source)));
  put_text(out, color ? "\033[0m\n" : "\n");
}

static void put_difference(output *out, outline *old, outline *now, bool color) {
  mica_context *context = old->list.context;
  reviser revise = {.past = history_create(context, &(mica_print_options){MICA_PRINT_OPTIONS, .color = color})};
  revise.past->is_inferred = true;
  reviser_name(&revise, NULL, old);
  history_edit *edit = history_edit_begin(revise.past, NULL, 0);
  for (uint32_t i = 0; i < old->lines.count; i++)
    reviser_add_line(edit, old, i, 0, mica_context_scratch(context));
  history_edit_end(edit);
  history_print_changes(revise.past, reviser_replace(&revise, old, now, 1, false), 1, put_piece, out);
  history_destroy(revise.past);
}

mica_diff_result mica_source_diff(mica_context *context, const mica_source *before, const mica_source *after,
                                  bool color, mica_write_fn write, void *user_data) {
  if (!GIVEN(context, before) || !GIVEN(context, after) || !GIVEN(context, write))
    return MICA_DIFF_FAILED;
  outline old = {.list.context = context}, now = old;
  mica_diff_result result = MICA_DIFF_FAILED;
  if (list_both(&old.list, before, &now.list, after)) {
    outline_build(&old);
    outline_build(&now);
    result = old.digest == now.digest ? MICA_DIFF_SAME : MICA_DIFF_DIFFERENT;
  }
  if (result == MICA_DIFF_DIFFERENT) {
    output out;
    output_start(&out, write, user_data);
    put_file_name(&out, "--- ", before, color);
    put_file_name(&out, "+++ ", after, color);
    put_difference(&out, &old, &now, color);
    result = output_finish(&out) ? result : MICA_DIFF_FAILED;
  }
  outline_free(&old);
  outline_free(&now);
  return mica_context_is_halted(context) ? MICA_DIFF_FAILED : result;
}
