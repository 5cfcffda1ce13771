// Fuzzes logs and diffs. The input is read as a log, and its parts around a line `// other` are compared as files.
#include "harness.h"

#include <mica/log.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool count_script_ends(mica_str text, void *count) {
  const char *const tag = "</script>", *end = text.data + text.size;
  for (const char *next = text.data; (next = memmem(next, (size_t)(end - next), tag, strlen(tag))); next++)
    ++*(size_t *)count;
  return true;
}

static bool refuse_escapes(mica_str text, void *unused) {
  (void)unused;
  REQUIRE(!memchr(text.data, '\033', text.size));
  return true;
}

static void trace(mica_context *context, mica_str text) {
  enum { SCRIPTS_IN_PAGE = 2, STEP_LIMIT = 1000 };
  char path[] = P_tmpdir "/mica-fuzz-XXXXXX";
  const int file = mkstemp(path);
  REQUIRE(file >= 0 && write(file, text.data, text.size) == (ssize_t)text.size && close(file) == 0);
  size_t script_ends = 0;
  const mica_semantics_options semantics = {MICA_SEMANTICS_OPTIONS, .trials = 1, .step_limit = STEP_LIMIT};
  const mica_log_options options = {MICA_LOG_OPTIONS, .semantics = text.size % 2 ? &semantics : NULL,
                                    .write_changes = refuse_escapes, .write_page = count_script_ends,
                                    .page_data = &script_ends};
  check_outcome(context, mica_log_trace(context, path, &options));
  REQUIRE(script_ends <= SCRIPTS_IN_PAGE);
  unlink(path);
}

static mica_diff_result diff(mica_context *context, const mica_source *before, const mica_source *after) {
  const mica_diff_result result = mica_source_diff(context, before, after, false, refuse_escapes, NULL);
  return check_outcome(context, result != MICA_DIFF_FAILED) ? result : MICA_DIFF_FAILED;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  mica_context *context = open_context();
  mica_session *session = mica_context_session(context);
  mica_str rest = {(const char *)data, size};
  trace(context, rest);
  const mica_str first = mica_str_from(take_field(context, &rest, "\n// other\n"));
  const mica_source *before = mica_session_add_source(session, "before", first, 1);
  diff(context, before, mica_session_add_source(session, "after", rest, 1));
  REQUIRE(diff(context, before, before) != MICA_DIFF_DIFFERENT);
  close_context(context);
  return 0;
}
