// The public view of a dialect's ops and their fields. A `mica_field` is a `field`.
#include "attr/storage.h"
#include "definition/constraint.h"
#include "definition/registry.h"
#include "ir/misuse.h"
#include "support/table.h"

#include <mica/kind.h>

_Static_assert((int)FIELD_ATTR == MICA_FIELD_ATTR && (int)FIELD_SUCCESSOR == MICA_FIELD_SUCCESSOR &&
                   (int)ARITY_GROUPS == MICA_ARITY_GROUPS,
               "roles and arities have their public values");

const char *mica_dialect_op_name(const mica_dialect *dialect, size_t index) {
  for (const dialect_part *part = USABLE(dialect) ? &dialect->parts : NULL; part; part = part->next)
    for (size_t i = 0; table_at(part->def.ops, i); i++)
      if (index-- == 0)
        return ((const mica_op_def *)table_at(part->def.ops, i))->name;
  return NULL;
}

static const field *inside(const mica_field *handle) {
  return (const field *)handle;
}

// NO_FIELD is past the end of any list.
static const mica_field *field_at(const field_list *list, size_t index) {
  return index < list->count ? (const mica_field *)&list->items[index] : NULL;
}

const mica_field *mica_op_kind_field(const mica_op_kind *kind, mica_field_role role, size_t index) {
  return USABLE(kind) && (size_t)role < FIELD_ROLES ? field_at(&kind->fields[role], index) : NULL;
}

const mica_field *mica_op_kind_find_field(const mica_op_kind *kind, const char *name) {
  return USABLE(kind) && USABLE(name) ? (const mica_field *)op_kind_field(kind, name) : NULL;
}

const mica_field *mica_op_kind_linked_field(const mica_op_kind *kind, const mica_field *handle) {
  if (!USABLE(kind) || !USABLE(handle))
    return NULL;
  const field *linking = inside(handle);
  if (linking->role == FIELD_SUCCESSOR)
    return field_at(&kind->fields[FIELD_OPERAND], (size_t)linking->forwarded);
  return field_at(&kind->fields[FIELD_ATTR],
                  (size_t)(linking->arity == ARITY_GROUPS ? linking->group_sizes : linking->entries));
}

const char *mica_field_name(const mica_field *handle) {
  return USABLE(handle) ? inside(handle)->name : NULL;
}

mica_field_role mica_field_role_of(const mica_field *handle) {
  return USABLE(handle) ? (mica_field_role)inside(handle)->role : MICA_FIELD_OPERAND;
}

mica_field_arity mica_field_arity_of(const mica_field *handle) {
  return USABLE(handle) ? (mica_field_arity)inside(handle)->arity : MICA_ARITY_ONE;
}

mica_str mica_field_constraint(const mica_field *handle) {
  if (!USABLE(handle) || inside(handle)->role == FIELD_SUCCESSOR)
    return MICA_STR("");
  return inside(handle)->role == FIELD_REGION ? mica_str_from(region_blocks_name(inside(handle)->blocks))
                                              : constraint_text(inside(handle)->constraint);
}

const mica_attr *mica_field_default(const mica_field *handle) {
  return USABLE(handle) ? inside(handle)->elided_value : NULL;
}

bool mica_field_admits(const mica_field *handle, const mica_attr *attr) {
  if (!USABLE(handle) || !attr || !context_is_same(attr_context(inside(handle)->key), attr_context(attr), __func__))
    return false;
  const bool is_of_its_sort = inside(handle)->role == FIELD_ATTR || mica_attr_as_type(attr);
  return is_of_its_sort && inside(handle)->constraint && constraint_admits(inside(handle)->constraint, attr);
}
