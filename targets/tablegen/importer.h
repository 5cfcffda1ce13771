// The importer's state, and the tables that it makes. It drafts the whole file, has Mica check the draft, and drafts it
// again with less of each table that was refused. So it need not know Mica's rules, and what it writes always loads.
#ifndef MICA_TABLEGEN_IMPORTER_H
#define MICA_TABLEGEN_IMPORTER_H

#include "records.h"
#include "terms.h"

// How much of a table is given up.
typedef enum loss {
  LOSS_NONE,
  LOSS_INFERENCE, // An op's format waits for a hook that gives the types.
  LOSS_FORMAT,
  LOSS_DETAILS, // Its constraints, defaults and traits as well.
  LOSS_ALL,
} loss;

typedef struct setback {
  loss lost;
  const char *reason; // Mica's last objection.
} setback;

typedef struct table_member {
  const char *key, *value;
  bool is_disabled; // It is written as a comment.
  uint32_t line;
} table_member;

typedef struct table {
  const char *kind, *name;
  const record *source;
  const char *summary, *description;
  loss lost;
  MICA_VECTOR(table_member) * members;
  string_list *missing;  // For the report: a few words for each thing that did not come over.
  string_list *comments; // More about those.
  const char *awaited;   // The hook that its format waits for.
  bool lacks_syntax;
  uint32_t line;
} table;

typedef struct importer {
  mica_context *context;
  mica_arena *arena;
  record_set records;
  const record *dialect;
  mica_string_map *classes; // Each record, by the name of its C++ class and each ending of that.
  mica_map *setbacks;       // By record.

  // One draft
  const char *name;
  bool is_trial;
  MICA_VECTOR(table *) * tables;
  mica_string_map *table_names; // "KIND NAME"
  mica_map *translations;       // By the record of a constraint.
  string_list *dependencies, *interfaces;
} importer;

// tables.c

// Starts a table, with the record's summary and description. `source` may be NULL.
table *table_start(importer *job, const char *kind, const char *name, const record *source);
table *table_find(const importer *job, const char *kind, const char *name);

table_member *table_set(table *made, const char *key, const char *value);
// Leaves out a list that is empty.
void table_set_list(const importer *job, table *made, const char *key, const string_list *items);
loss loss_of(const importer *job, const record *def);
// `dialect.name`
const char *with_dialect(const importer *job, const char *name);

// classes.c

void index_classes(importer *job);
// The record of the type, attribute, enum or op with this simplified C++ name, or NULL.
const record *find_class(const importer *job, const char *name);
bool is_own(const importer *job, const record *def);
// The name that an op, type or attribute has in the IR.
const char *ir_name(const importer *job, const record *def);
// What admits the instances of a C++ class, or NULL if Mica has no word for them.
const term *class_term(importer *job, const char *name);

// predicates.c

// What a record of a constraint on types or attributes asks for. `user` is told if that had to be loosened.
const term *import_constraint(importer *job, table *user, const char *field, const record *constraint);
// The attribute constraint that wrappers such as `OptionalAttr` and `ConfinedAttr` are around.
const record *innermost_attr(const importer *job, const record *constraint);

// values.c

// A parameter or a property, by its C++ type. NULL if it is none that Mica can read.
const term *value_term(importer *job, const char *cpp_type);
// An attribute or parameter as a table lists it: `name?: C = default`. `enumeration` may be NULL.
const char *spell_attribute(const importer *job, table *user, const char *field, const term *constraint,
                            const record *enumeration, const char *cpp_default, bool is_optional);

// attr_defs.c

// An opaque table has no place for a type after its text. Comes before any table refers to it.
void leave_out_if_typed_text(importer *job, const record *def);
void import_attr_def(importer *job, const record *def);
// Whether the parameters of a type or attribute are read, and not kept as text.
bool has_readable_parameters(importer *job, const record *def);
// An enum that is stored as an integer, whose table is made on first use. NULL if Mica refused that.
const term *integer_enum_term(importer *job, const record *enumeration);
const char *enum_case_name(const record *enum_case);

// traits.c

// Those of an op, with the members of lists and the bases of interfaces.
const record_list *flatten_traits(const importer *job, const record *def);

// ops.c

void import_op(importer *job, const record *def);

// formats.c

// Sets a table's format, and makes a table for each directive in it.
table_member *set_format(importer *job, table *made, const char *format);

// layout.c

// Sorts the tables, and notes the line of each and of its members.
void write_dialect_file(importer *job, mica_buffer *file);
void write_report(const importer *job, mica_buffer *report);

#endif
