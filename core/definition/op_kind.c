// Compiling an op's table into its kind, on the first use of its name.
#include "definition/fields.h"
#include "definition/interface.h"
#include "definition/plan.h"
#include "definition/trait.h"
#include "format/format.h"
#include "ir/misuse.h"
#include "support/table.h"

static mica_op_kind *create_kind(mica_context *context, const definition *entry) {
  mica_op_kind *kind = MICA_NEW(mica_context_arena(context), mica_op_kind, 1);
  kind->context = context;
  kind->name = entry->name;
  kind->dialect = registry_find_dialect(context, name_dialect(entry->name));
  kind->operand_segments = kind->result_segments = NO_FIELD;
  kind->traits = entry->meaning.table ? 0 : TRAIT_BIT(UNREGISTERED);
  return kind;
}

// Adding a field may move the others, so this follows each step that can.
static void index_fields(mica_op_kind *kind) {
  memset((void *)kind->buckets, 0, sizeof kind->buckets);
  for (size_t role = FIELD_ROLES; role--;)
    for (size_t i = kind->fields[role].count; i--;) {
      field *item = (field *)&kind->fields[role].items[i];
      item->next_in_bucket = kind->buckets[field_bucket(item->name)];
      kind->buckets[field_bucket(item->name)] = item;
    }
}

static bool read_fields(table_reader *reader, mica_op_kind *kind) {
  const mica_op_def *def = &kind->def;
  return reader_variables(reader, def->where) &&
         fields_read(reader, kind->fields, FIELD_ATTR, "attributes", def->attributes) &&
         fields_read(reader, kind->fields, FIELD_OPERAND, "operands", def->operands) &&
         fields_read(reader, kind->fields, FIELD_RESULT, "results", def->results) &&
         fields_read(reader, kind->fields, FIELD_REGION, "regions", def->regions) &&
         fields_read(reader, kind->fields, FIELD_SUCCESSOR, "successors", def->successors);
}

// A successor written with parentheses, even empty ones, is one whose arguments the table accounts for.
static bool read_traits(table_reader *reader, mica_op_kind *kind, const definition *entry) {
  if (kind->def.successors && strchr(kind->def.successors, '('))
    kind->traits |= TRAIT_BIT(BRANCH);
  bool is_sound = traits_read(reader, kind, kind->def.traits);
  for (const addition *added = entry->additions; added && is_sound; added = added->next)
    is_sound = traits_read(reader, kind, added->trait);
  return is_sound;
}

static bool imply_attributes(table_reader *reader, mica_op_kind *kind) {
  static const struct {
    mica_trait trait;
    const char *text;
  } implied[] = {
      {MICA_TRAIT_SYMBOL, "sym_name: symbol_name"},           {MICA_TRAIT_FUNCTION, "function_type: type<function>"},
      {MICA_TRAIT_FUNCTION, "sym_visibility?: string"},       {MICA_TRAIT_FUNCTION, "arg_attrs?: array<dictionary>"},
      {MICA_TRAIT_FUNCTION, "res_attrs?: array<dictionary>"},
  };
  for (size_t i = 0; i < MICA_COUNT(implied); i++)
    if (kind_has(kind, implied[i].trait) && fields_imply_attr(reader, kind->fields, implied[i].text) == NO_FIELD)
      return false;
  if (kind->fields[FIELD_OPERAND].varying > 1 && !kind_has(kind, MICA_TRAIT_SAME_OPERAND_SIZES))
    kind->operand_segments = fields_imply_attr(reader, kind->fields, "operandSegmentSizes: dense_array<i32>");
  if (kind->fields[FIELD_RESULT].varying > 1 && !kind_has(kind, MICA_TRAIT_SAME_RESULT_SIZES))
    kind->result_segments = fields_imply_attr(reader, kind->fields, "resultSegmentSizes: dense_array<i32>");
  index_fields(kind);
  return true;
}

static bool compile_syntax(table_reader *reader, mica_op_kind *kind) {
  reader->member = "format";
  if (kind->def.format && (kind->def.parse || kind->def.print))
    return MISTAKE(reader, "an op has a format or else .parse and .print hooks, not both");
  reader->member = "print";
  if (kind->def.print && !kind->def.parse)
    return MISTAKE(reader, "the hook needs a .parse hook, to read what it writes");
  kind->format = kind->def.format ? format_compile_op(kind) : NULL;
  return kind->format || !kind->def.format;
}

static bool compile(mica_op_kind *kind, const definition *entry, mica_loc loc) {
  table_read(&kind->def, sizeof kind->def, entry->meaning.table);
  table_reader reader = reader_create(entry, loc);
  interface_list interfaces;
  if (!dialect_has_dependencies(kind->dialect, loc) || !read_fields(&reader, kind))
    return false;
  index_fields(kind);
  if (!read_traits(&reader, kind, entry) || !imply_attributes(&reader, kind) ||
      !interfaces_gather(&reader, entry, kind->def.interfaces, &interfaces))
    return false;
  kind->interfaces = interfaces.tables;
  kind->interface_count = interfaces.count;
  kind->plan = plan_compile(&reader, kind);
  return kind->plan && compile_syntax(&reader, kind);
}

static const mica_op_kind *first_use(mica_context *context, mica_str name, mica_loc loc) {
  if (!definition_with_table(context, SPACE_OP, name) && !mica_context_option(context, MICA_OPTION_ALLOW_UNREGISTERED))
    return definition_refuse(context, SPACE_OP, "op", name, loc), NULL;
  definition *entry = definition_get(context, SPACE_OP, name);
  if (entry->meaning.compiled)
    return entry->meaning.compiled;
  mica_op_kind *kind = create_kind(context, entry);
  kind->index = context->registry->kind_count++;
  if (entry->meaning.table && !(definition_may_compile(context, entry, loc) && compile(kind, entry, loc) &&
                                definition_may_compile(context, entry, loc)))
    return NULL;
  entry->meaning.compiled = kind;
  return kind;
}

const mica_op_kind *op_kind_get(mica_context *context, mica_str name, mica_loc loc) {
  definition *entry = definition_find(context, SPACE_OP, name);
  const mica_op_kind *kind = entry ? atomic_load_explicit(&entry->meaning.compiled, memory_order_acquire) : NULL;
  if (LIKELY(kind))
    return kind;
  pthread_mutex_lock(&context->lock);
  kind = first_use(context, name, loc);
  pthread_mutex_unlock(&context->lock);
  return kind;
}

const field *op_kind_field(const mica_op_kind *kind, const char *name) {
  return name ? field_named_from(kind->buckets[field_bucket(name)], name) : NULL;
}

const mica_op_kind *mica_op_kind_get(mica_context *context, mica_str name) {
  return op_kind_get(context, name, MICA_LOC_UNKNOWN);
}

bool mica_op_kind_exists(mica_context *context, mica_str name) {
  return definition_with_table(context, SPACE_OP, name) != NULL;
}

const char *mica_op_kind_name(const mica_op_kind *kind) {
  return kind ? kind->name.data : NULL;
}

const mica_op_def *mica_op_kind_def(const mica_op_kind *kind) {
  return kind && !kind_has(kind, MICA_TRAIT_UNREGISTERED) ? &kind->def : NULL;
}

mica_dialect *mica_op_kind_dialect(const mica_op_kind *kind) {
  return kind ? kind->dialect : NULL;
}

void *mica_op_user_data(const mica_op *op) {
  return USABLE(op) ? op->kind->def.user_data : NULL;
}
