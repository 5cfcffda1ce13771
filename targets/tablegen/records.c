// Reading TableGen's JSON. Jansson's getters take NULL and values of the wrong type, so nothing here checks for those.
#include "records.h"

#include <string.h>

static void release_json(void *json) {
  json_decref(json);
}

bool records_read(record_set *set, mica_arena *arena, const mica_source *json) {
  mica_context *context = mica_arena_context(arena);
  const mica_attr *file = mica_attr_string(context, mica_str_from(mica_source_name(json)));
  const mica_str text = mica_source_text(json);
  const size_t skipped = text.size >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; // A byte order mark.
  json_error_t error;
  json_t *all = json_loadb(text.data + skipped, text.size - skipped, 0, &error);
  if (!all)
    return MICA_ERROR_AT(
        context,
        mica_loc_file(file, error.line > 0 ? (uint32_t)error.line : 1, error.column > 0 ? (uint32_t)error.column : 1),
        "this is not JSON: {}", (const char *)error.text);
  mica_arena_defer(arena, release_json, all);
  *set = (record_set){arena, all};
  return record_number(all, "!tablegen_json_version") == 1 ||
         MICA_ERROR_AT(context, mica_loc_file(file, 1, 1), "this JSON is not what `llvm-tblgen --dump-json` writes");
}

static const char *text_of(const json_t *value) {
  return json_is_string(value) ? json_string_value(value) : "";
}

// The record that a value refers to.
static const record *def_of(const record_set *set, const json_t *reference) {
  const json_t *def = json_object_get(set->all, record_text(reference, "def"));
  return json_is_object(def) ? def : NULL;
}

const record_list *records_of_class(const record_set *set, const char *class_name) {
  const json_t *names = json_object_get(json_object_get(set->all, "!instanceof"), class_name);
  record_list *defs = mica_vector_create(set->arena);
  for (size_t i = 0; i < json_array_size(names); i++) {
    const record *def = json_object_get(set->all, text_of(json_array_get(names, i)));
    if (json_is_object(def))
      MICA_VECTOR_PUSH(defs, def);
  }
  return defs;
}

bool record_is_a(const record *def, const char *class_name) {
  const json_t *classes = json_object_get(def, "!superclasses");
  for (size_t i = 0; i < json_array_size(classes); i++)
    if (strcmp(text_of(json_array_get(classes, i)), class_name) == 0)
      return true;
  return false;
}

const char *record_name(const record *def) {
  return json_is_true(json_object_get(def, "!anonymous")) ? "" : record_text(def, "!name");
}

const char *record_text(const record *def, const char *field) {
  return text_of(json_object_get(def, field));
}

bool record_has_text(const record *def, const char *field) {
  return json_is_string(json_object_get(def, field));
}

int64_t record_number(const record *def, const char *field) {
  return json_integer_value(json_object_get(def, field));
}

const record *record_def(const record_set *set, const record *def, const char *field) {
  return def_of(set, json_object_get(def, field));
}

const record_list *record_defs(const record_set *set, const record *def, const char *field) {
  const json_t *references = json_object_get(def, field);
  record_list *defs = mica_vector_create(set->arena);
  for (size_t i = 0; i < json_array_size(references); i++)
    if (def_of(set, json_array_get(references, i)))
      MICA_VECTOR_PUSH(defs, def_of(set, json_array_get(references, i)));
  return defs;
}

const string_list *record_texts(const record_set *set, const record *def, const char *field) {
  const json_t *values = json_object_get(def, field);
  string_list *texts = mica_vector_create(set->arena);
  for (size_t i = 0; i < json_array_size(values); i++)
    MICA_VECTOR_PUSH(texts, text_of(json_array_get(values, i)));
  return texts;
}

const dag *record_dag(const record_set *set, const record *def, const char *field) {
  const json_t *pairs = json_object_get(json_object_get(def, field), "args");
  dag *arguments = mica_vector_create(set->arena);
  for (size_t i = 0; i < json_array_size(pairs); i++) {
    const json_t *value = json_array_get(json_array_get(pairs, i), 0);
    MICA_VECTOR_PUSH(arguments,
                     {def_of(set, value), text_of(value), text_of(json_array_get(json_array_get(pairs, i), 1))});
  }
  return arguments;
}
