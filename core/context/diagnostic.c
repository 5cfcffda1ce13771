// Diagnostics, and their way to a capture, the session's handler or the session's list. They are on the heap and
// outside the memory limit, so that passing the limit can itself be reported.
#include "context/context.h"
#include "context/missing.h"
#include "context/witness.h"
#include "ir/misuse.h"

#include <mica/ir.h>

#include <float.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct mica_diagnostic {
  mica_diagnostic *next;
  mica_session *session;
  mica_context *context;
  mica_severity severity;
  mica_loc loc;
  VECTOR(mica_part) parts;
  diagnostic_list notes;
};

struct mica_capture {
  thread_state *thread;
  mica_capture *outer;
  diagnostic_list held;
  mica_handler_fn witness; // If set, nothing is held.
  void *witness_data;
};

static void list_append(diagnostic_list *list, mica_diagnostic *diagnostic) {
  diagnostic->next = NULL;
  *(list->last ? &list->last->next : &list->first) = diagnostic;
  list->last = diagnostic;
}

// Frees a diagnostic and those that follow it.
static void discard(mica_diagnostic *diagnostic) {
  for (mica_diagnostic *next; diagnostic; diagnostic = next) {
    next = diagnostic->next;
    for (size_t i = 0; i < diagnostic->parts.count; i++)
      if (diagnostic->parts.items[i].kind == MICA_PART_TEXT)
        heap_free(NULL, (void *)diagnostic->parts.items[i].as.text.data);
    VECTOR_FREE(NULL, diagnostic->parts);
    discard(diagnostic->notes.first);
    heap_free(NULL, diagnostic);
  }
}

static void add_part(mica_diagnostic *diagnostic, mica_part part) {
  if (part.kind == MICA_PART_TEXT) {
    if (!part.as.text.size)
      return;
    part.as.text.data = heap_copy(NULL, part.as.text);
  }
  VECTOR_PUSH(NULL, diagnostic->parts, part);
}

// With no more digits than it takes to tell the number from its neighbours.
static void add_float(mica_diagnostic *diagnostic, double value) {
  const locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), host = uselocale(plain);
  char text[32];
  for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, value);
    if (strtod(text, NULL) == value)
      break;
  }
  uselocale(host);
  freelocale(plain);
  add_part(diagnostic, mica_part_text(text));
}

static void add_value(mica_diagnostic *diagnostic, const mica_value *value) {
  if (!value || value->is_erased)
    MICA_APPEND(diagnostic, "{} value", value ? "an erased" : "a null");
  else if (!value->is_argument)
    MICA_APPEND(diagnostic, "result {} of '{}'", (size_t)value->index, value_op(value)->kind->name);
  else if (block_parent(value_block(value)))
    MICA_APPEND(diagnostic, "argument {} of a block in '{}'", (size_t)value->index,
                block_parent(value_block(value))->kind->name);
  else
    MICA_APPEND(diagnostic, "argument {} of a detached block", (size_t)value->index);
}

static void add_argument(mica_diagnostic *diagnostic, mica_part argument) {
  if (argument.kind == MICA_PART_FLOAT)
    add_float(diagnostic, argument.as.float_value);
  else if (argument.kind == MICA_PART_VALUE)
    add_value(diagnostic, argument.as.value);
  else
    add_part(diagnostic, argument);
}

void mica_diagnostic_append(mica_diagnostic *diagnostic, const char *format, const mica_part *arguments, size_t count) {
  if (!diagnostic || !GIVEN(diagnostic->context, format) || !GIVEN_ARRAY(diagnostic->context, arguments, count))
    return;
  const char *hole;
  for (size_t i = 0; i < count && (hole = strstr(format, "{}")); i++, format = hole + 2) {
    add_part(diagnostic, mica_part_str((mica_str){format, (size_t)(hole - format)}));
    add_argument(diagnostic, arguments[i]);
  }
  add_part(diagnostic, mica_part_text(format));
}

static mica_diagnostic *create(mica_diagnostic head, const char *format, const mica_part *arguments, size_t count) {
  mica_diagnostic *diagnostic = heap_allocate(NULL, sizeof head);
  *diagnostic = head;
  mica_diagnostic_append(diagnostic, format, arguments, count);
  return diagnostic;
}

mica_diagnostic *mica_diagnostic_create(mica_context *context, mica_severity severity, mica_loc loc, const char *format,
                                        const mica_part *arguments, size_t count) {
  const mica_diagnostic head = {.session = context->session, .context = context, .severity = severity, .loc = loc};
  return create(head, format, arguments, count);
}

static void annotate(mica_diagnostic *diagnostic, const mica_op *op) {
  const mica_session *session = diagnostic->session;
  thread_state *thread = context_thread(diagnostic->context);
  if (!session->annotator || thread->is_annotating)
    return;
  thread->is_annotating = true;
  session->annotator(diagnostic, op, session->annotator_data);
  thread->is_annotating = false;
}

// A body that the text of a structured op leaves out has no locations.
static mica_loc loc_to_report(const mica_op *op) {
  const bool is_hidden =
      mica_op_loc(op) == MICA_LOC_UNKNOWN && mica_op_interface(mica_op_parent(op), MICA_INTERFACE_STRUCTURED);
  return mica_op_loc(is_hidden ? mica_op_parent(op) : op);
}

mica_diagnostic *mica_diagnostic_create_at_op(const mica_op *op, mica_severity severity, const char *format,
                                              const mica_part *arguments, size_t count) {
  if (!USABLE((const void *)op))
    return NULL;
  mica_diagnostic *diagnostic =
      MICA_DIAGNOSTIC(mica_op_context(op), severity, loc_to_report(op), "'{}' ", mica_op_name(op));
  mica_diagnostic_append(diagnostic, format, arguments, count);
  annotate(diagnostic, op);
  return diagnostic;
}

mica_diagnostic *mica_diagnostic_add_note(mica_diagnostic *diagnostic, mica_loc loc, const char *format,
                                          const mica_part *arguments, size_t count) {
  if (!diagnostic)
    return NULL;
  mica_diagnostic *note = mica_diagnostic_create(diagnostic->context, MICA_NOTE, loc, format, arguments, count);
  list_append(&diagnostic->notes, note);
  return note;
}

static void deliver(mica_diagnostic *diagnostic) {
  mica_session *session = diagnostic->session;
  pthread_mutex_lock(&session->lock);
  session->error_count += diagnostic->severity == MICA_ERROR;
  if (session->handler) {
    session->handler(diagnostic, session->handler_data);
    discard(diagnostic);
  } else {
    list_append(&session->kept, diagnostic);
  }
  pthread_mutex_unlock(&session->lock);
}

bool mica_diagnostic_emit(mica_diagnostic *diagnostic) {
  if (!diagnostic)
    return false;
  thread_state *thread = context_thread(diagnostic->context);
  thread->error_count += diagnostic->severity == MICA_ERROR;
  mica_capture *capture = thread->capture;
  for (; capture && capture->witness; capture = capture->outer)
    capture->witness(diagnostic, capture->witness_data);
  if (capture)
    list_append(&capture->held, diagnostic);
  else
    deliver(diagnostic);
  return false;
}

void session_report(mica_session *session, mica_context *context, const char *format, const mica_part *arguments,
                    size_t count) {
  deliver(create((mica_diagnostic){.session = session, .context = context}, format, arguments, count));
}

void session_report_exhaustion(mica_session *session) {
  mica_part message = mica_part_text("the system has run out of memory");
  const mica_diagnostic diagnostic = {.session = session, .parts = {&message, 1, 1}};
  if (session->handler)
    session->handler(&diagnostic, session->handler_data);
}

// Reading

mica_session *diagnostic_session(const mica_diagnostic *diagnostic) {
  return diagnostic->session;
}

mica_context *mica_diagnostic_context(const mica_diagnostic *diagnostic) {
  return diagnostic->context;
}

mica_severity mica_diagnostic_severity(const mica_diagnostic *diagnostic) {
  return diagnostic->severity;
}

mica_loc mica_diagnostic_loc(const mica_diagnostic *diagnostic) {
  return diagnostic->loc;
}

const mica_part *mica_diagnostic_part(const mica_diagnostic *diagnostic, size_t index) {
  return index < diagnostic->parts.count ? &diagnostic->parts.items[index] : NULL;
}

const mica_diagnostic *mica_diagnostic_first_note(const mica_diagnostic *diagnostic) {
  return diagnostic->notes.first;
}

const mica_diagnostic *mica_diagnostic_next(const mica_diagnostic *diagnostic) {
  return diagnostic->next;
}

// Receiving

void mica_session_set_handler(mica_session *session, mica_handler_fn handler, void *user_data) {
  pthread_mutex_lock(&session->lock);
  session->handler = handler;
  session->handler_data = user_data;
  pthread_mutex_unlock(&session->lock);
}

void mica_session_set_annotator(mica_session *session, mica_annotator_fn annotator, void *user_data) {
  session->annotator = annotator;
  session->annotator_data = user_data;
}

const mica_diagnostic *mica_session_first_diagnostic(const mica_session *session) {
  return session->kept.first;
}

void mica_session_clear_diagnostics(mica_session *session) {
  pthread_mutex_lock(&session->lock);
  discard(session->kept.first);
  session->kept = (diagnostic_list){0};
  pthread_mutex_unlock(&session->lock);
}

void session_forget(mica_session *session, const mica_context *context) {
  pthread_mutex_lock(&session->lock);
  diagnostic_list others = {0}, own = {0};
  for (mica_diagnostic *diagnostic = session->kept.first, *next; diagnostic; diagnostic = next) {
    next = diagnostic->next;
    list_append(diagnostic->context == context ? &own : &others, diagnostic);
  }
  discard(own.first);
  session->kept = others;
  pthread_mutex_unlock(&session->lock);
}

size_t mica_session_error_count(const mica_session *session) {
  return session->error_count;
}

mica_capture *capture_begin_witness(mica_context *context, mica_handler_fn witness, void *user_data) {
  thread_state *thread = context_thread(context);
  mica_capture *capture = heap_allocate(NULL, sizeof *capture);
  *capture = (mica_capture){.thread = thread, .outer = thread->capture, .witness = witness, .witness_data = user_data};
  thread->capture = capture;
  return capture;
}

mica_capture *mica_capture_begin(mica_context *context) {
  return capture_begin_witness(context, NULL, NULL);
}

const mica_diagnostic *mica_capture_first(const mica_capture *capture) {
  return capture->held.first;
}

void mica_capture_locate(mica_capture *capture, mica_loc loc) {
  for (mica_diagnostic *held = capture->held.first; held; held = held->next)
    if (held->loc == MICA_LOC_UNKNOWN)
      held->loc = loc;
}

void mica_capture_add_note(mica_capture *capture, mica_loc loc, const char *format, const mica_part *arguments,
                           size_t count) {
  if (!GIVEN(capture->thread->context, format) || !GIVEN_ARRAY(capture->thread->context, arguments, count))
    return;
  for (mica_diagnostic *held = capture->held.first; held; held = held->next)
    mica_diagnostic_add_note(held, loc, format, arguments, count);
}

diagnostic_list capture_take(mica_capture *capture) {
  const diagnostic_list held = capture->held;
  capture->thread->capture = capture->outer;
  heap_free(NULL, capture);
  return held;
}

void diagnostics_forward(diagnostic_list list) {
  for (mica_diagnostic *diagnostic = list.first, *next; diagnostic; diagnostic = next) {
    next = diagnostic->next;
    diagnostic->next = NULL;
    mica_diagnostic_emit(diagnostic);
  }
}

void mica_capture_end(mica_capture *capture, bool forward) {
  const diagnostic_list held = capture_take(capture);
  if (forward)
    diagnostics_forward(held);
  else
    discard(held.first);
}
