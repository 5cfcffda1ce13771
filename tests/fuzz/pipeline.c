// Fuzzes the text of pipelines, and the passes. The input is a line with a pipeline, and then IR to run it on. What a
// pipeline prints of itself must be accepted too, and IR that it has passed must verify and read back.
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

static void check_notation(mica_context *context, const mica_pipeline *pipeline) {
  char *text;
  size_t size;
  FILE *file = open_memstream(&text, &size);
  REQUIRE(mica_pipeline_print(pipeline, mica_write_file, file));
  fclose(file);
  mica_pipeline *twin = mica_pipeline_create(context);
  REQUIRE(mica_pipeline_append(twin, (mica_str){text, size}));
  mica_pipeline_destroy(twin);
  free(text);
}

typedef struct shortage {
  mica_context *context;
  size_t changes_left; // Zero once memory has run out, or if it never will.
} shortage;

static void count_change(const mica_change *change, void *data) {
  (void)change;
  shortage *coming = data;
  if (coming->changes_left && !--coming->changes_left)
    mica_arena_allocate_uninitialized(mica_context_arena(coming->context), MEMORY_LIMIT);
}

// One input in eight passes the memory limit, at a change that its size chooses.
static bool run_with_shortage(mica_pipeline *pipeline, mica_op *root, size_t size) {
  enum { ODDS = 8 };
  shortage coming = {mica_op_context(root), size % ODDS ? 0 : size / ODDS};
  mica_listener_push(coming.context, count_change, &coming);
  const bool succeeded = run_pipeline(pipeline, root);
  mica_listener_pop(coming.context);
  return succeeded;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  mica_context *context = open_context();
  mica_str rest = {(const char *)data, size};
  mica_pipeline *pipeline = mica_pipeline_create(context);
  if (check_outcome(context, mica_pipeline_append(pipeline, mica_str_from(take_field(context, &rest, "\n"))))) {
    check_notation(context, pipeline);
    mica_op *root = read_ir(context, rest);
    if (root && run_with_shortage(pipeline, root, size))
      check_round_trip(root, NULL);
  }
  mica_pipeline_destroy(pipeline);
  close_context(context);
  return 0;
}
