// Headings and titles, and the report that needs nothing more: the pipeline as a tree.
#include "watch/report.h"

#include "context/missing.h"
#include "ir/layout.h"

#include <mica/debug.h>

#include <time.h>

enum { REPORT_WIDTH = 80 };

double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void put_pass_title(output *out, const mica_pass_def *def) {
  put_text(out, def->title);
  for (const char *c = def->name; !def->title && *c; c++) {
    const bool starts_word = c == def->name || c[-1] == '-';
    if (*c != '-')
      put_char(out, (char)(starts_word && is_letter(*c) ? *c & ~' ' : *c));
  }
}

void put_op_heading(output *out, const mica_op *op) {
  const mica_attr *name = mica_op_attr(op, "sym_name");
  PUT(out, "('");
  put_str(out, op->kind->name);
  PUT(out, "' operation");
  if (mica_attr_kind_of(name) == MICA_ATTR_STRING) {
    PUT(out, ": @");
    put_keyword_or_quoted(out, attr_str(name));
  }
  put_char(out, ')');
}

void put_report_heading(output *out, const char *title) {
  static const char RULE[] = "===-------------------------------------------------------------------------===\n";
  put_text(out, RULE);
  put_spaces(out, (REPORT_WIDTH - strlen("...  ...") - strlen(title)) / 2);
  PUT(out, "... ");
  put_text(out, title);
  PUT(out, " ...\n");
  put_text(out, RULE);
}

// The pipeline

void put_pass_step(output *out, const pipeline_step *step) {
  pipeline_step alone = *step;
  alone.next = NULL;
  mica_pipeline_print(&(mica_pipeline){.steps = &alone}, put_piece, out);
}

const pipeline_step *steps_of_root(const mica_pipeline *pipeline, mica_str root) {
  const pipeline_step *first = pipeline->steps;
  const bool is_wrapped = first && first->may_be_root && !first->next;
  return is_wrapped && (mica_str_equal(first->anchor, root) || mica_str_is(first->anchor, "any")) ? first->inner
                                                                                                  : first;
}

static void put_nest(output *out, mica_str anchor, const pipeline_step *step, size_t indentation) {
  put_str(out, anchor);
  PUT(out, "(\n");
  for (; step; step = step->next) {
    put_spaces(out, indentation + 2);
    if (step->def)
      put_pass_step(out, step);
    else
      put_nest(out, step->anchor, step->inner, indentation + 2);
    put_text(out, step->next ? ",\n" : "\n");
  }
  put_spaces(out, indentation);
  put_char(out, ')');
}

bool mica_pipeline_print_tree(const mica_pipeline *pipeline, const char *root, mica_write_fn write, void *user_data) {
  if (!EXPECTED(pipeline->context, write))
    return false;
  WARN_IF_NULL(pipeline->context, root);
  const pipeline_step *steps = steps_of_root(pipeline, mica_str_from(root));
  size_t count = 0;
  for (const pipeline_step *step = steps; step; step = step->next)
    count++;
  output out;
  output_start(&out, write, user_data);
  PUT(&out, "Pass Manager with ");
  put_unsigned(&out, count);
  PUT(&out, " passes:\n");
  put_nest(&out, mica_str_from(root), steps, 0);
  put_char(&out, '\n');
  return output_finish(&out);
}
