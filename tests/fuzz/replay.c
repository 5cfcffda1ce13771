// Stands in for libFuzzer: gives a target each file that is named, once.
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int count, char **paths) {
  mica_session *session = mica_session_create("replay");
  mica_session_set_handler(session, mica_diagnostic_to_file, stderr);
  for (int i = 1; i < count; i++) {
    const mica_source *source = mica_session_open_source(session, paths[i]);
    REQUIRE(source != NULL);
    const mica_str text = mica_source_text(source);
    uint8_t *exact = memcpy(malloc(text.size + !text.size), text.data, text.size); // So that an overrun shows.
    fprintf(stderr, "%s\n", paths[i]);
    LLVMFuzzerTestOneInput(exact, text.size);
    free(exact);
  }
  mica_session_destroy(session);
  return count > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
