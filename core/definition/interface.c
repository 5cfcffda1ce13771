// Interfaces: a name is turned into an id once, and each kind and schema has its tables in an array by id.
#include "definition/interface.h"

#include "context/missing.h"
#include "definition/misspelling.h"
#include "definition/schema.h"
#include "ir/misuse.h"
#include "shape/structured.h"
#include "support/nearest.h"
#include "support/table.h"

typedef struct interface_header {
  MICA_INTERFACE_HEADER;
} interface_header;

static const struct {
  const char *name;
  const char *required; // The name of the table's first field after its header, if that must not be NULL.
} builtin[] = {
    [MICA_INTERFACE_BRANCH] = {"branch", NULL},
    [MICA_INTERFACE_REGION_FLOW] = {"region_flow", "flows"},
    [MICA_INTERFACE_LOOP] = {"loop", NULL},
    [MICA_INTERFACE_SPECULATION] = {"speculation", "is_speculatable"},
    [MICA_INTERFACE_EFFECTS] = {"effects", "list"},
    [MICA_INTERFACE_INLINE] = {"inline", NULL},
    [MICA_INTERFACE_SLOT] = {"slot", "held_type"},
    [MICA_INTERFACE_ACCESS] = {"access", "address"},
    [MICA_INTERFACE_CARRY] = {"carry", NULL},
    [MICA_INTERFACE_INT_RANGE] = {"int_range", NULL},
    [MICA_INTERFACE_EVALUATION] = {"evaluation", NULL},
    [MICA_INTERFACE_VIEW] = {"mica.view", "source"},
    [MICA_INTERFACE_ESCAPE] = {"mica.escape", NULL},
    [MICA_INTERFACE_DATA_LAYOUT] = {"mica.data_layout", NULL},
    [MICA_INTERFACE_SHAPE] = {"mica.shape", NULL},
    [MICA_INTERFACE_DESTINATION] = {"mica.destination", "inits"},
    [MICA_INTERFACE_COMBINING] = {"mica.combining", "destination"},
    [MICA_INTERFACE_SHAPED_OPS] = {"mica.shaped_ops", "cast"},
    [MICA_INTERFACE_SLICE] = {"mica.slice", "whole"},
    [MICA_INTERFACE_REGROUPING] = {"mica.regrouping", "collapse"},
    [MICA_INTERFACE_STRUCTURED] = {"mica.structured", "indexing_maps"},
    [MICA_INTERFACE_CALLABLE] = {"mica.callable", NULL},
    [MICA_INTERFACE_LINKAGE] = {"mica.linkage", "is_private"},
    [MICA_INTERFACE_SPLIT] = {"mica.split", "describe"},
};

// Later releases may define more, and a program built for one must not take a plugin's for them.
enum { FIRST_DIALECT_INTERFACE = 32 };

static void warn_if_near_builtin(mica_context *context, mica_str name) {
  for (size_t i = 0; i < MICA_COUNT(builtin); i++)
    if (name_is_slip_of(name, mica_str_from(builtin[i].name)))
      mica_diagnostic_emit(MICA_DIAGNOSTIC(context, MICA_WARNING, MICA_LOC_UNKNOWN,
                                           "Mica has no interface '{}'; did you mean '{}'?", name, builtin[i].name));
}

static mica_interface id_for(mica_context *context, const char *name, interface_use use) {
  for (mica_interface id = 0; id < MICA_COUNT(builtin); id++)
    if (name && *name == *builtin[id].name && strcmp(name, builtin[id].name) == 0)
      return id;
  pthread_mutex_lock(&context->lock);
  definition *entry = definition_get(context, SPACE_INTERFACE, mica_str_from(name));
  if (!entry->id) {
    entry->id = FIRST_DIALECT_INTERFACE + context->registry->interface_count++;
    warn_if_near_builtin(context, entry->name);
  }
  misspelling_note_interface(context, entry, use);
  pthread_mutex_unlock(&context->lock);
  return entry->id;
}

mica_interface mica_interface_get(mica_context *context, const char *name) {
  WARN_IF_NULL(context, name);
  return id_for(context, name, INTERFACE_LOOKED_UP);
}

static bool is_well_formed(const interface_header *table) {
  return table && table->size >= sizeof *table && table->size <= MICA_INTERFACE_SIZE_LIMIT && table->interface;
}

#define MALFORMED "an interface's table must open with MICA_IMPLEMENT and take at most {} bytes"

// The copy is as long as any release's table can be, so its reader need not ask for its size.
static const void *padded_copy(mica_context *context, const void *table) {
  void *copy = arena_take(mica_context_arena(context), MICA_INTERFACE_SIZE_LIMIT);
  table_read(copy, MICA_INTERFACE_SIZE_LIMIT, table);
  return copy;
}

// Whether a table has what Mica will call or read. If not it is left out, which is always safe.
static bool is_complete(mica_context *context, const definition *owner, const interface_header *table) {
  struct {
    interface_header header;
    const void *first;
  } start;
  table_read(&start, sizeof start, table);
  const mica_interface id = id_for(context, table->interface, INTERFACE_IMPLEMENTED);
  return id >= MICA_COUNT(builtin) || !builtin[id].required || start.first ||
         mica_diagnostic_emit(MICA_DIAGNOSTIC(context, MICA_WARNING, MICA_LOC_UNKNOWN,
                                              "the interface '{}' of '{}' is ignored, since its '{}' is null",
                                              table->interface, owner->name, builtin[id].required));
}

static interface_list with_table(mica_context *context, interface_list list, const interface_header *table);

// Adds what follows from being structured, but for the interfaces that the op has already.
static interface_list with_implied(mica_context *context, interface_list list, const mica_structured_interface *table) {
  const mica_destination_interface destination = {MICA_IMPLEMENT_DESTINATION, .inits = table->inits};
  const void *const implied[] = {&destination, &structured_effects, &structured_speculation, &structured_escape};
  for (size_t i = 0; i < MICA_COUNT(implied); i++)
    if (!list.tables[id_for(context, ((const interface_header *)implied[i])->interface, INTERFACE_IMPLEMENTED)])
      list = with_table(context, list, padded_copy(context, implied[i]));
  return list;
}

static interface_list with_table(mica_context *context, interface_list list, const interface_header *table) {
  const mica_interface id = id_for(context, table->interface, INTERFACE_IMPLEMENTED);
  const uint32_t count = id < list.count ? list.count : id + 1;
  const void **tables = MICA_NEW(mica_context_arena(context), const void *, count);
  for (size_t i = 0; i < list.count; i++)
    tables[i] = list.tables[i];
  tables[id] = table;
  if (id == MICA_INTERFACE_DATA_LAYOUT)
    context->registry->has_data_layout = true;
  list = (interface_list){tables, count};
  return id == MICA_INTERFACE_STRUCTURED ? with_implied(context, list, (const void *)table) : list;
}

bool interfaces_gather(table_reader *reader, const definition *entry, const void *const *own, interface_list *list) {
  reader->member = "interfaces";
  *list = (interface_list){0};
  for (; own && *own; own++) {
    if (!is_well_formed(*own))
      return MISTAKE(reader, MALFORMED, MICA_INTERFACE_SIZE_LIMIT);
    if (is_complete(reader->context, entry, *own))
      *list = with_table(reader->context, *list, padded_copy(reader->context, *own));
  }
  for (const addition *added = entry->additions; added; added = added->next)
    if (added->interface)
      *list = with_table(reader->context, *list, added->interface);
  return true;
}

static void attach_to_compiled(mica_context *context, const definition *entry, const void *table) {
  if (entry->space != SPACE_OP) {
    attr_schema *schema = entry->meaning.compiled;
    REGISTRATION_SAVE(context, schema->interfaces);
    schema->interfaces = with_table(context, schema->interfaces, table);
    return;
  }
  mica_op_kind *kind = entry->meaning.compiled;
  const interface_list list = with_table(context, (interface_list){kind->interfaces, kind->interface_count}, table);
  REGISTRATION_SAVE(context, kind->interfaces);
  REGISTRATION_SAVE(context, kind->interface_count);
  kind->interfaces = list.tables;
  kind->interface_count = list.count;
}

// A table that a dialect attaches as it initializes is covered by that dialect's promise. Any other may have hooks that
// look into another function, as the effects of a call might.
static void note_attacher(mica_context *context) {
  for (const mica_dialect *dialect = context->registry->first; dialect; dialect = dialect->next)
    if (dialect->is_initializing && dialect->parts.def.rewrites_in_parallel)
      return;
  REGISTRATION_SAVE(context, context->registry->rewrites_in_turn);
  context->registry->rewrites_in_turn = true;
}

bool mica_interface_attach(mica_context *context, const char *name, const void *table) {
  if (!name || !is_well_formed(table))
    return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "cannot attach to '{}': " MALFORMED, name,
                         MICA_INTERFACE_SIZE_LIMIT);
  registration open;
  if (!registration_begin(context, &open))
    return false;
  const name_space space = *name == '!' ? SPACE_TYPE : *name == '#' ? SPACE_ATTR : SPACE_OP;
  definition *entry = definition_get(context, space, mica_str_from(name + (space != SPACE_OP)));
  if (!is_complete(context, entry, table))
    return registration_end(context, &open, true);
  table = padded_copy(context, table);
  const mica_interface id = id_for(context, ((const interface_header *)table)->interface, INTERFACE_IMPLEMENTED);
  definition_add(context, entry, (addition){.interface = table, .interface_id = id});
  if (space == SPACE_OP)
    note_attacher(context);
  if (entry->meaning.table && entry->meaning.compiled)
    attach_to_compiled(context, entry, table);
  return registration_end(context, &open, true);
}

const void *mica_op_interface(const mica_op *op, mica_interface interface) {
  return op && USABLE(op) ? kind_interface(op->kind, interface) : NULL;
}

// Builtin types and attributes have no schema, so what is attached to them stays with their names.
static const void *attached_to_builtin(const mica_attr *attr, mica_interface interface) {
  const name_space space = attr->kind == MICA_ATTR_TYPE ? SPACE_TYPE : SPACE_ATTR;
  const definition *entry = definition_find(attr_context(attr), space, mica_str_from(attr->class->name));
  const void *latest = NULL;
  for (const addition *added = entry ? entry->additions : NULL; added; added = added->next)
    latest = added->interface_id == interface ? added->interface : latest;
  return latest;
}

const void *mica_attr_interface(const mica_attr *attr, mica_interface interface) {
  if (!attr)
    return NULL;
  const attr_schema *schema = attr->class->schema;
  if (!schema)
    return attached_to_builtin(attr, interface);
  return interface < schema->interfaces.count ? schema->interfaces.tables[interface] : NULL;
}
