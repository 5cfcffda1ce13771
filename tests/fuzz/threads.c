// Fuzzes the reading of a large file on several threads, which must give the text, the order of uses and the
// diagnostics that one thread gives. The input is IR, in which a line `// ops` stands for so many ops that another
// thread reads what follows, and a line `// aliases` for so many aliases that those at the end are read early.
#include "harness.h"
#include "use_order.h"

#include <mica/container.h>
#include <mica/parse.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Padding is mostly comments, which cost little to read.
enum { PADDING_WIDTH = 1 << 10, OP_LINES = 200, ALIAS_LINES = 70, LONGEST_FILE = 800 << 10 };

static mica_str padded(mica_context *context, mica_str rest) {
  mica_buffer *out = mica_buffer_create(mica_context_arena(context));
  for (int aliases = 0; rest.size && mica_buffer_text(out).size < LONGEST_FILE;) {
    const char *line = take_field(context, &rest, "\n");
    mica_buffer_printf(out, "%s\n", line);
    for (int i = 0; strcmp(line, "// ops") == 0 && i < OP_LINES; i++)
      mica_buffer_printf(out, "\"x.padding\"() : () -> () //%*s\n", PADDING_WIDTH, "");
    for (int i = 0; strcmp(line, "// aliases") == 0 && i < ALIAS_LINES; i++)
      mica_buffer_printf(out, "#padding%d = loc(unknown) //%*s\n", aliases++, PADDING_WIDTH, "");
  }
  return mica_buffer_text(out);
}

static void describe(FILE *out, mica_op *root) {
  const mica_str text = print_ir(root, &(mica_print_options){MICA_PRINT_OPTIONS, .generic = true, .locations = true});
  fputs(text.data ? text.data : "", out);
  fputs(use_order_of(root), out);
}

// All that can be seen of a reading, for the caller to free. Closes the context.
static char *outcome(mica_context *context, mica_str input) {
  char *seen;
  size_t size;
  FILE *out = open_memstream(&seen, &size);
  mica_session_set_handler(mica_context_session(context), mica_diagnostic_to_file, out);
  mica_op *root = mica_parse_text(context, padded(context, input), "input");
  if (check_outcome(context, root != NULL))
    describe(out, root);
  close_context(context);
  fclose(out);
  return seen;
}

// Under a memory limit only one thread reads. So the second reading has none, and is left out if the first needed it.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const mica_str input = {(const char *)data, size};
  char *alone = outcome(open_context(), input);
  char *together = strstr(alone, "memory limit") ? NULL : outcome(open_context_with(3, 0), input);
  if (together && strcmp(alone, together) != 0) {
    fprintf(stderr, "one thread:\n%s\nand three:\n%s\n", alone, together);
    require(false, "threads read what one does");
  }
  free(alone);
  free(together);
  return 0;
}
