// Times the reading of files, each into a fresh context and with no verifying.
//
//     reading RUNS FILE...   prints each file's least processor time in seconds, and its number of ops
#include <mica/core.h>
#include <mica/dialects.h>
#include <mica/parse.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double time_reading(const char *path, size_t *ops) {
  mica_session *session = mica_session_create("reading");
  mica_session_set_option(session, MICA_OPTION_ALLOW_UNREGISTERED, true);
  mica_session_set_option(session, MICA_OPTION_THREADS, 1);
  mica_context *context = mica_context_create(session);
  if (!mica_dialect_register_all(context))
    exit(EXIT_FAILURE);
  const clock_t start = clock();
  const mica_op *root = mica_parse_source(context, mica_session_open_source(session, path));
  const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
  if (!root)
    exit(EXIT_FAILURE);
  *ops = 0;
  MICA_EACH_NESTED_OP (op, root)
    ++*ops;
  mica_context_destroy(context);
  mica_session_destroy(session);
  return seconds;
}

int main(int argc, char **argv) {
  for (int i = 2; i < argc; i++) {
    size_t ops;
    double least = time_reading(argv[i], &ops);
    for (size_t run = 1; run < strtoul(argv[1], NULL, 10); run++) {
      const double seconds = time_reading(argv[i], &ops);
      least = seconds < least ? seconds : least;
    }
    printf("%g %zu\n", least, ops);
  }
  return argc > 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
