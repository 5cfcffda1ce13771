// Reading a part, and keeping its diagnostics.
//
// Each reading has a new session and context. A context never forgets a type or the body of a named struct, so an old
// one would both grow with each edit and refuse what contradicts an earlier text.
#include "part.h"

#include "index.h"

#include <mica/core.h>
#include <mica/print.h>
#include <mica/verify.h>

enum { ERROR_LIMIT = 100, PROBLEM_LIMIT = 1000 };

#define SOURCE_NAME "<editor>"

typedef struct reading {
  part *known;
  mica_context *context;
  const mica_source *source;
} reading;

// The token at a location, or no bytes if a token is missing there. False if it is not in the text.
static bool find_extent(const reading *current, mica_loc loc, extent *at) {
  mica_span span;
  if (!mica_loc_find_span(current->context, loc, &span) || !mica_str_is(mica_attr_string_value(span.file), SOURCE_NAME))
    return false;
  const mica_str line = mica_source_line(current->source, span.line);
  if (!line.data)
    return false;
  const size_t column = span.column && span.column <= line.size ? span.column - 1 : line.size;
  const uint32_t start = (uint32_t)((size_t)(line.data - mica_source_text(current->source).data) + column);
  const token next = token_next(current->known->text, start);
  *at = next.at.start == start ? next.at : (extent){start, start};
  return true;
}

static void keep_problem(const reading *current, const mica_diagnostic *diagnostic, mica_severity severity, extent at) {
  mica_buffer *message = mica_buffer_create(current->known->arena);
  mica_diagnostic_print(diagnostic, MICA_STYLE_MESSAGE, mica_write_buffer, message);
  find_extent(current, mica_diagnostic_loc(diagnostic), &at);
  MICA_VECTOR_PUSH(current->known->problems, {at, severity, mica_buffer_text(message)});
}

// One with no place in the text goes to the start, and such a note to its diagnostic.
static void keep_diagnostic(const mica_diagnostic *diagnostic, void *user_data) {
  const reading *current = user_data;
  const size_t index = current->known->problems->count;
  if (index >= PROBLEM_LIMIT)
    return;
  const mica_severity severity = mica_diagnostic_severity(diagnostic);
  keep_problem(current, diagnostic, severity == MICA_NOTE ? MICA_REMARK : severity, (extent){0});
  for (const mica_diagnostic *note = mica_diagnostic_first_note(diagnostic); note; note = mica_diagnostic_next(note))
    keep_problem(current, note, MICA_NOTE, current->known->problems->items[index].at);
}

static void parse_and_verify(workspace *work, part *known) {
  reading current = {known, work->context, mica_session_add_source(work->session, SOURCE_NAME, known->text, 1)};
  mica_session_set_handler(work->session, keep_diagnostic, &current);
  indexer *index = index_begin(known, current.source, work->context);
  const mica_reading_options options = {MICA_READING_OPTIONS, .no_implicit_module = work->no_implicit_module,
                                        .error_limit = ERROR_LIMIT, .listener = index_hear, .user_data = index};
  const mica_op *root = mica_parse_source_with(work->context, current.source, &options);
  known->is_parsed = root != NULL;
  index_end(index);
  if (root)
    mica_op_verify(root);
  mica_session_set_handler(work->session, workspace_report, work);
}

static bool reopen(workspace *work) {
  mica_context_destroy(work->context);
  mica_session_destroy(work->session);
  remark_filters_release(&work->remarks);
  work->context = NULL;
  return workspace_open(work);
}

part *part_read(workspace *work, mica_str text) {
  mica_arena *arena = mica_arena_create(NULL);
  part *known = MICA_NEW(arena, part, 1);
  *known = (part){arena,
                  mica_arena_copy(arena, text),
                  .names = mica_vector_create(arena),
                  .symbols = mica_vector_create(arena),
                  .problems = mica_vector_create(arena),
                  .anchors = mica_vector_create(arena)};
  if (reopen(work))
    parse_and_verify(work, known);
  else
    MICA_VECTOR_PUSH(known->problems, {.message = MICA_STR("the dialects no longer load; the server's log says why")});
  return known;
}

void part_destroy(part *known) {
  mica_arena_destroy(known->arena);
}

const name *part_name_at(const part *known, uint32_t offset) {
  size_t low = 0, high = known->names->count;
  while (low < high) {
    const size_t middle = low + (high - low) / 2;
    if (known->names->items[middle].at.start <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low && extent_touches(known->names->items[low - 1].at, offset) ? &known->names->items[low - 1] : NULL;
}

const name *part_definition(const part *known, const name *used) {
  return used && used->definition != NOWHERE ? part_name_at(known, used->definition) : NULL;
}
