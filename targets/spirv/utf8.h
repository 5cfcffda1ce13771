// SPIR-V's strings are UTF-8, for the reader and the writer alike.
#ifndef MICA_SPIRV_UTF8_H
#define MICA_SPIRV_UTF8_H

#include <mica/base.h>

#include <jansson.h>

static inline bool spirv_is_utf8(mica_str text) {
  json_t *checked = json_stringn(text.data, text.size);
  const bool valid = checked != NULL;
  json_decref(checked);
  return valid;
}

#endif
