// Users' text in JSON.
#ifndef MICA_TEXT_JSON_H
#define MICA_TEXT_JSON_H

#include "text/output.h"

#include <jansson.h>

// A new JSON string, with whatever is no UTF-8 replaced.
json_t *json_of_text(mica_str text);
// Writes a value with no spaces, and drops the reference to it.
void put_json_value(output *out, json_t *value);

#endif
