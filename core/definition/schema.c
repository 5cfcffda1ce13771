// Compiling the table of a dialect's type or attribute on first use, and making its instances.
#include "definition/schema.h"

#include "definition/enum.h"
#include "definition/fields.h"
#include "definition/interface.h"
#include "definition/shaped.h"
#include "format/format.h"
#include "ir/misuse.h"
#include "lattice/lattice.h"
#include "support/table.h"

static bool find_node(table_reader *reader, attr_schema *schema) {
  const mica_str id = schema->def.node ? mica_str_from(schema->def.node) : schema->name;
  reader->member = "node";
  schema->class.node = lattice_find(reader->context, id);
  if (!schema->class.node)
    return reader_fail_unknown(reader, "lattice node", id, NULL);
  schema->node = schema->class.node->node;
  return true;
}

static bool compile_syntax(table_reader *reader, attr_schema *schema) {
  const mica_attr_def *def = &schema->def;
  reader->member = def->format ? "format" : def->parse ? "parse" : "print";
  if (def->parse ? def->format != NULL : def->print != NULL)
    return MISTAKE(reader, "a .print hook needs a .parse hook, and neither goes with a format");
  if (!def->parse)
    schema->format = format_compile_attr(schema, def->format, &schema->parameters);
  return def->parse || schema->format;
}

static bool compile_table(table_reader *reader, attr_schema *schema, const definition *entry) {
  field_list fields[FIELD_ROLES] = {0};
  table_read(&schema->def, sizeof schema->def, entry->meaning.table);
  schema->class.contents |= schema->def.alias ? CONTENT_ALIAS : 0;
  schema->class.contents |= schema->def.verify_late ? CONTENT_LATE_CHECK : 0;
  if ((schema->kind == SCHEMA_TYPE && !find_node(reader, schema)) ||
      !fields_read(reader, fields, FIELD_ATTR, "parameters", schema->def.parameters))
    return false;
  schema->parameters = fields[FIELD_ATTR];
  return schema_compile_shape(reader, schema) && compile_syntax(reader, schema);
}

static bool compile(attr_schema *schema, const definition *entry, mica_loc loc) {
  static const mica_attr_kind kinds[] = {
      [SCHEMA_TYPE] = MICA_ATTR_TYPE, [SCHEMA_ATTR] = MICA_ATTR_DIALECT, [SCHEMA_ENUM] = MICA_ATTR_ENUM};
  table_reader reader = reader_create(entry, loc);
  const schema_kind kind = entry->space == SPACE_TYPE ? SCHEMA_TYPE
                           : entry->meaning.is_enum   ? SCHEMA_ENUM
                                                      : SCHEMA_ATTR;
  *schema = (attr_schema){.kind = kind, .name = entry->name, .dialect = entry->meaning.dialect};
  schema->class = (attr_class){.context = reader.context,
                               .name = entry->name.data,
                               .name_size = (uint32_t)entry->name.size,
                               .kind = (uint8_t)kinds[kind],
                               .type_kind = kind == SCHEMA_TYPE ? MICA_TYPE_DIALECT : MICA_TYPE_NULL,
                               .schema = schema};
  return dialect_has_dependencies(schema->dialect, loc) &&
         (kind == SCHEMA_ENUM ? enum_compile(&reader, schema, entry->meaning.table)
                              : compile_table(&reader, schema, entry)) &&
         interfaces_gather(&reader, entry, schema->def.interfaces, &schema->interfaces);
}

// Types may hold each other, so one that is being compiled is handed out as it stands.
static const attr_schema *first_use(mica_context *context, definition *entry, mica_loc loc) {
  if (!entry->meaning.draft)
    entry->meaning.draft = MICA_NEW(mica_context_arena(context), attr_schema, 1);
  attr_schema *schema = entry->meaning.draft;
  if (entry->meaning.compiled || entry->meaning.is_compiling)
    return schema;
  entry->meaning.is_compiling = true;
  context->registry->unfinished_schemas++;
  const bool is_sound = definition_may_compile(context, entry, loc) && compile(schema, entry, loc) &&
                        definition_may_compile(context, entry, loc);
  context->registry->unfinished_schemas--;
  entry->meaning.is_compiling = false;
  entry->meaning.compiled = is_sound ? schema : NULL;
  return is_sound ? schema : NULL;
}

bool schema_exists(mica_context *context, bool is_type, mica_str name) {
  return definition_with_table(context, is_type ? SPACE_TYPE : SPACE_ATTR, name) != NULL;
}

const attr_schema *schema_get(mica_context *context, bool is_type, mica_str name, mica_loc loc) {
  const name_space space = is_type ? SPACE_TYPE : SPACE_ATTR;
  definition *entry = definition_with_table(context, space, name);
  if (!entry)
    return definition_refuse(context, space, is_type ? "type" : "attribute", name, loc), NULL;
  const attr_schema *schema = atomic_load_explicit(&entry->meaning.compiled, memory_order_acquire);
  if (LIKELY(schema && !context->registry->unfinished_schemas))
    return schema;
  pthread_mutex_lock(&context->lock);
  schema = first_use(context, entry, loc);
  pthread_mutex_unlock(&context->lock);
  return schema;
}

bool schema_has_trailing_type(const attr_schema *schema) {
  return schema->format && schema->format->trailing_type;
}

// Instances

static bool check_parameter(const attr_schema *schema, const field *parameter, const mica_attr *value, mica_loc loc) {
  mica_context *context = schema->class.context;
  const mica_str wanted = constraint_text(parameter->constraint);
  if (!value)
    return parameter->arity == ARITY_OPTIONAL ||
           MICA_ERROR_AT(context, loc, "'{}' needs a parameter '{}' that is {}", schema->name, parameter->name, wanted);
  return constraint_admits(parameter->constraint, value) ||
         MICA_ERROR_AT(context, loc, "'{}' has {} for its parameter '{}', which must be {}", schema->name, value,
                       parameter->name, wanted);
}

static bool run_verifier(const attr_schema *schema, const mica_attr *instance, mica_loc loc) {
  mica_context *context = schema->class.context;
  const uint64_t errors = context_thread(context)->error_count;
  return schema->def.verify(instance, loc) ||
         misuse_if_silent(context, errors, loc, "the verifier of", schema->def.name);
}

static const mica_attr *make_instance(const attr_schema *schema, const mica_attr *const *given, size_t count,
                                      mica_loc loc) {
  const field_list *parameters = &schema->parameters;
  const mica_attr **children = MICA_SCRATCH(schema->class.context, const mica_attr *, parameters->count);
  for (size_t i = 0; i < parameters->count; i++) {
    children[i] = i < count && given[i] ? given[i] : parameters->items[i].default_value;
    if (!check_parameter(schema, &parameters->items[i], children[i], loc))
      return NULL;
  }
  const mica_attr *instance = schema->shape ? schema_intern_shaped(schema, children, loc)
                                            : attr_intern(&schema->class, children, parameters->count, NULL, 0);
  return instance && (!schema->def.verify || run_verifier(schema, instance, loc)) ? instance : NULL;
}

const mica_attr *schema_instance(const attr_schema *schema, const mica_attr *const *parameters, size_t count,
                                 mica_loc loc) {
  mica_context *context = schema->class.context;
  if (schema->kind == SCHEMA_ENUM)
    return MICA_ERROR_AT(context, loc, "'{}' is an enum, which has cases and no parameters", schema->name), NULL;
  if (count > schema->parameters.count)
    return MICA_ERROR_AT(context, loc, "'{}' has {} parameters, but was given {}", schema->name,
                         schema->parameters.count, count),
           NULL;
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  const mica_attr *instance = make_instance(schema, parameters, count, loc);
  arena_rewind(scratch, mark);
  return instance;
}

void *mica_attr_user_data(const mica_attr *attr) {
  return attr && attr->class->schema ? attr->class->schema->def.user_data : NULL;
}
