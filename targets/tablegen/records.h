// TableGen's records, as its JSON has them. A record may be NULL, and whatever is absent or of another type is empty.
#ifndef MICA_TABLEGEN_RECORDS_H
#define MICA_TABLEGEN_RECORDS_H

#include "snippets.h"

#include <jansson.h>

typedef json_t record;

typedef struct record_set {
  mica_arena *arena;
  const json_t *all;
} record_set;

// An argument of a dag: `I32:$name`, or `"int":$name`.
typedef struct dag_argument {
  const record *value;
  const char *text, *name;
} dag_argument;

typedef MICA_VECTOR(const record *) record_list;
typedef MICA_VECTOR(dag_argument) dag;

// They last as long as the arena. Returns false after a diagnostic.
bool records_read(record_set *set, mica_arena *arena, const mica_source *json);
// Those of a class, by name.
const record_list *records_of_class(const record_set *set, const char *class_name);

bool record_is_a(const record *def, const char *class_name);
// Empty for an anonymous one.
const char *record_name(const record *def);

// The value of a field

const char *record_text(const record *def, const char *field);
// Tells the empty string from no string.
bool record_has_text(const record *def, const char *field);
int64_t record_number(const record *def, const char *field);
const record *record_def(const record_set *set, const record *def, const char *field);
const record_list *record_defs(const record_set *set, const record *def, const char *field);
const string_list *record_texts(const record_set *set, const record *def, const char *field);
const dag *record_dag(const record_set *set, const record *def, const char *field);

#endif
