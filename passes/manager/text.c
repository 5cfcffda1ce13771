// Pipelines as text, in MLIR's notation. A named pipeline is expanded as it is read, so only passes and nests remain.
#include "manager/pipeline.h"
#include "manager/scanner.h"

#include <mica/container.h>

#include "context/missing.h"
#include "definition/misspelling.h"
#include "definition/op_kind.h"
#include "definition/trait.h"

#include <string.h>

// Also stops a named pipeline that names itself.
enum { NESTING_LIMIT = 64 };

typedef struct pipeline_reader {
  mica_arena *arena;
  scanner input;
  unsigned depth;
} pipeline_reader;

// The text becomes a source only now, so that the error can quote it.
static mica_loc loc_at(const pipeline_reader *reader, const char *at) {
  mica_context *context = reader->arena->context;
  const scanner *input = &reader->input;
  source_quote(context->session, "<pipeline>", (mica_str){input->start, (size_t)(input->end - input->start)});
  return scanner_loc(input, context, "<pipeline>", 1, at);
}

#define REFUSE(reader, at, ...) MICA_ERROR_AT((reader)->arena->context, loc_at(reader, at), __VA_ARGS__)

static bool expect(pipeline_reader *reader, const char *token) {
  return scanner_accept(&reader->input, token) || REFUSE(reader, reader->input.at, "expected '{}'", token);
}

static bool emit_with_nearest(mica_diagnostic *error, mica_str typed, mica_list *names) {
  const char *nearest = mica_nearest_name(typed, mica_list_items(names), mica_list_count(names));
  if (nearest)
    MICA_APPEND(error, "; did you mean '{}'?", nearest);
  return mica_diagnostic_emit(error);
}

static bool refuse_pass(const pipeline_reader *reader, mica_str name) {
  mica_context *context = reader->arena->context;
  mica_list *names = mica_list_create(reader->arena);
  for (const mica_pass_def *def; (def = mica_pass_at(context, mica_list_count(names)));)
    mica_list_push(names, def->name);
  return emit_with_nearest(
      MICA_DIAGNOSTIC(context, MICA_ERROR, loc_at(reader, name.data), "there is no pass '{}'", name), name, names);
}

static bool refuse_option(const pipeline_reader *reader, const pipeline_step *step, mica_str name) {
  mica_list *names = mica_list_create(reader->arena);
  for (const pass_option *option = step->options; option; option = option->next)
    mica_list_push(names, option->name.data);
  return emit_with_nearest(MICA_DIAGNOSTIC(reader->arena->context, MICA_ERROR, loc_at(reader, name.data),
                                           "the pass '{}' has no option '{}'", step->def->name, name),
                           name, names);
}

static mica_str unquoted(mica_str text) {
  const bool is_quoted = text.size >= 2 && strchr("\"'{", text.data[0]) &&
                         text.data[text.size - 1] == (text.data[0] == '{' ? '}' : text.data[0]);
  return is_quoted ? (mica_str){text.data + 1, text.size - 2} : text;
}

// `name=value`, or `name` alone for true.
static bool read_option(pipeline_reader *reader, pipeline_step *step) {
  const mica_str name = scanner_word(&reader->input);
  if (!name.size)
    return REFUSE(reader, name.data, "expected an option or '}'");
  pass_option *option = options_find(step->options, name);
  if (!option)
    return refuse_option(reader, step, name);
  const mica_str value = scanner_accept(&reader->input, "=") ? unquoted(scanner_balanced(&reader->input, " \t\r\n}"))
                         : option->type == OPTION_BOOL       ? MICA_STR("true")
                                                             : MICA_STR("");
  return option_set(reader->arena, option, value) ||
         REFUSE(reader, name.data, "the option '{}' must be {}, not '{}'", name, option_expectation(option), value);
}

static bool read_steps(pipeline_reader *reader, pipeline_step **steps);

static bool read_whole(pipeline_reader *reader, pipeline_step **steps) {
  return read_steps(reader, steps) &&
         (scanner_is_done(&reader->input) || REFUSE(reader, reader->input.at, "expected ',' or the end"));
}

// A mistyped anchor would match nothing, in silence. That of a dialect which is not loaded can only be doubted.
static bool check_anchor(const pipeline_reader *reader, mica_str name, const mica_pass_def *def) {
  mica_context *context = reader->arena->context;
  const mica_str anchor = mica_str_from(def->anchor);
  if (!def->anchor || mica_op_kind_exists(context, anchor) || trait_exists(context, anchor))
    return true;
  const char *op = misspelling_of(context, SPACE_OP, anchor), *meant = op ? op : trait_nearest(context, anchor);
  const bool may_be_elsewhere = strchr(def->anchor, '.') && !registry_find_dialect(context, name_dialect(anchor));
  if (may_be_elsewhere && !meant)
    return true;
  mica_diagnostic *problem = MICA_DIAGNOSTIC(
      context, may_be_elsewhere ? MICA_WARNING : MICA_ERROR, loc_at(reader, name.data),
      "the pass '{}' has the anchor '{}', which must be an op, such as 'func.func', or a trait", name, anchor);
  if (meant)
    MICA_APPEND(problem, "; did you mean '{}'?", meant);
  mica_diagnostic_emit(problem);
  return may_be_elsewhere;
}

// The pipeline that a pass names, with its options in the place of `$options`.
static mica_str expand(mica_arena *arena, const pipeline_step *step) {
  static const char marker[] = "$options";
  mica_buffer *text = mica_buffer_create(arena);
  const char *rest = step->def->pipeline;
  for (const char *found; step->options && (found = strstr(rest, marker)); rest = found + strlen(marker)) {
    mica_buffer_append(text, (mica_str){rest, (size_t)(found - rest)});
    for (const pass_option *option = step->options; option; option = option->next)
      mica_buffer_printf(text, " %s={%s}", option->name.data, option->text.data);
  }
  mica_buffer_append(text, mica_str_from(rest));
  return mica_buffer_text(text);
}

static bool read_pass(pipeline_reader *reader, mica_str name, pipeline_step **place) {
  pipeline_step *step = *place;
  step->def = mica_pass_find(reader->arena->context, mica_arena_copy(reader->arena, name).data);
  if (!step->def)
    return refuse_pass(reader, name);
  if (!check_anchor(reader, name, step->def) || !options_declare(reader->arena, step->def, &step->options))
    return false;
  if (scanner_accept(&reader->input, "{"))
    while (!scanner_accept(&reader->input, "}"))
      if (!read_option(reader, step))
        return false;
  if (!step->def->pipeline)
    return true;
  *place = NULL;
  return read_whole(&(pipeline_reader){reader->arena, scanner_over(expand(reader->arena, step)), reader->depth}, place);
}

// A mistyped anchor would otherwise match nothing, in silence.
static bool may_be_op(const pipeline_reader *reader, mica_str name) {
  mica_context *context = reader->arena->context;
  if (mica_str_is(name, "any") || mica_op_kind_exists(context, name))
    return true;
  const mica_loc loc = loc_at(reader, name.data);
  if (!op_kind_get(context, name, loc))
    return false;
  misspelling_warn(context, SPACE_OP, name, loc, "the pipeline nests passes in");
  return true;
}

static bool read_step(pipeline_reader *reader, pipeline_step **place) {
  const mica_str name = scanner_word(&reader->input);
  if (!name.size)
    return REFUSE(reader, name.data, "expected the name of a pass or an op");
  *place = MICA_NEW(reader->arena, pipeline_step, 1);
  if (!scanner_accept(&reader->input, "("))
    return read_pass(reader, name, place);
  if (!may_be_op(reader, name))
    return false;
  (*place)->anchor = mica_arena_copy(reader->arena, name);
  return read_steps(reader, &(*place)->inner) && expect(reader, ")");
}

static pipeline_step **end_of(pipeline_step **steps) {
  while (*steps)
    steps = &(*steps)->next;
  return steps;
}

static bool read_steps(pipeline_reader *reader, pipeline_step **steps) {
  if (++reader->depth > NESTING_LIMIT)
    return REFUSE(reader, reader->input.at, "the pipeline nests more than {} deep, or names itself", NESTING_LIMIT);
  for (bool has_more = !scanner_is_done(&reader->input) && scanner_peek(&reader->input) != ')'; has_more;
       has_more = scanner_accept(&reader->input, ",")) {
    steps = end_of(steps);
    if (!read_step(reader, steps))
      return false;
  }
  reader->depth--;
  return true;
}

// Joins neighbouring nests of one anchor, so that each op goes through all their passes while it is in the cache, and
// numbers the passes.
static void tidy(pipeline_step *step, size_t *position) {
  for (; step; step = step->next) {
    while (!step->def && step->next && mica_str_equal(step->anchor, step->next->anchor) &&
           step->may_be_root == step->next->may_be_root) {
      *end_of(&step->inner) = step->next->inner;
      step->next = step->next->next;
    }
    if (step->def)
      step->position = (*position)++;
    tidy(step->inner, position);
  }
}

bool mica_pipeline_append(mica_pipeline *pipeline, mica_str text) {
  pipeline_step *steps = NULL;
  if (!read_whole(&(pipeline_reader){pipeline->arena, scanner_over(text), 0}, &steps))
    return false;
  if (steps && !steps->def && !steps->next)
    steps->may_be_root = true;
  *end_of(&pipeline->steps) = steps;
  tidy(pipeline->steps, &(size_t){0});
  return true;
}

// Printing

typedef struct pipeline_writer {
  mica_write_fn write;
  void *user_data;
} pipeline_writer;

static bool put(const pipeline_writer *writer, const char *text) {
  return !*text || writer->write(mica_str_from(text), writer->user_data);
}

static bool print_options(const pipeline_writer *writer, const pass_option *first) {
  for (const pass_option *option = first; option; option = option->next) {
    const bool needs_braces = strpbrk(option->text.data, " \t\r\n{\"'");
    if (!put(writer, option == first ? "{" : " ") || !put(writer, option->name.data) ||
        !put(writer, needs_braces ? "={" : "=") || !put(writer, option->text.data) ||
        !put(writer, needs_braces ? "}" : ""))
      return false;
  }
  return !first || put(writer, "}");
}

static bool print_steps(const pipeline_writer *writer, const pipeline_step *step) {
  for (; step; step = step->next) {
    const bool printed = step->def ? put(writer, step->def->name) && print_options(writer, step->options)
                                   : put(writer, step->anchor.data) && put(writer, "(") &&
                                         print_steps(writer, step->inner) && put(writer, ")");
    if (!printed || !put(writer, step->next ? "," : ""))
      return false;
  }
  return true;
}

bool mica_pipeline_print(const mica_pipeline *pipeline, mica_write_fn write, void *user_data) {
  if (!EXPECTED(pipeline->context, write))
    return false;
  return print_steps(&(pipeline_writer){write, user_data}, pipeline->steps);
}
