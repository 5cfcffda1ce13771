// The table of a dialect's type, attribute or enum, compiled.
#ifndef MICA_DEFINITION_SCHEMA_H
#define MICA_DEFINITION_SCHEMA_H

#include "attr/storage.h"
#include "definition/op_kind.h"

typedef enum schema_kind { SCHEMA_TYPE, SCHEMA_ATTR, SCHEMA_ENUM } schema_kind;

typedef struct enum_case {
  mica_str name; // With a zero after it.
  uint64_t value;
} enum_case;

typedef struct attr_schema {
  schema_kind kind;
  mica_str name; // "shader.pointer", with a zero after it.
  mica_dialect *dialect;
  attr_class class;
  interface_list interfaces;

  const struct format *format; // What follows the name. NULL if the table has hooks, or for an enum angle brackets.

  // For a type or an attribute.
  mica_attr_def def;
  field_list parameters;              // One child of an instance for each.
  const mica_node_def *node;          // For a type, its place in the lattice.
  const field *shape;                 // For a shaped type, that parameter. The class has the element's index.
  struct unknown_name *unknown_names; // Those that were asked for in vain: see attr/parameter.c.

  // For an enum.
  const enum_case *cases;
  uint32_t case_count;
  const char *separator; // Not NULL if the cases are flags.
  bool quotes_flags;
  const mica_type *integer_type; // Not NULL if a case is stored as an integer, which has no class of its own.
} attr_schema;

// Whether a registered dialect defines this type, or with `is_type` false this attribute or enum.
bool schema_exists(mica_context *context, bool is_type, mica_str name);
// That definition, compiled. NULL after a diagnostic at `loc` if there is none or its table is faulty.
const attr_schema *schema_get(mica_context *context, bool is_type, mica_str name, mica_loc loc);

// The instance with these parameters, where one that is NULL or past `count` takes its default. NULL after a diagnostic
// at `loc` if they break the table or its hook refuses them.
const mica_attr *schema_instance(const attr_schema *schema, const mica_attr *const *parameters, size_t count,
                                 mica_loc loc);

// Whether its instances are followed by `: type`.
bool schema_has_trailing_type(const attr_schema *schema);

// Whether `value` is a case of the enum, or a union of its flags.
bool enum_has_value(const attr_schema *schema, uint64_t value);
// The attribute for such a value, which is an integer if the enum is stored so.
const mica_attr *enum_instance(const attr_schema *schema, uint64_t value);
// NULL if no case is spelled so.
const enum_case *enum_find_case(const attr_schema *schema, mica_str spelling);
// Writes the case with this value or, for flags, the fewest cases that make it up, with the separator between them.
// What would not be read back as bare words is in quotes.
void enum_spell(const attr_schema *schema, uint64_t value, mica_write_fn write, void *user_data);
// Reports at `loc` that `spelling` is no case, and lists those there are. Returns false.
bool enum_refuse_case(const attr_schema *schema, mica_str spelling, mica_loc loc);

#endif
