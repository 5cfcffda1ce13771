// Jansson refuses text that is no UTF-8, so that is cleaned first.
#include "text/json.h"

#include "diagnostic/excerpt.h"

json_t *json_of_text(mica_str text) {
  output clean = output_in_memory();
  put_harmless(&clean, text);
  json_t *string = json_stringn(clean.start, output_since(&clean, 0).size);
  output_finish(&clean);
  return string;
}

static int put_json_piece(const char *text, size_t size, void *out) {
  put_str(out, (mica_str){text, size});
  return 0;
}

void put_json_value(output *out, json_t *value) {
  json_dump_callback(value, put_json_piece, out, JSON_COMPACT | JSON_ENCODE_ANY);
  json_decref(value);
}
