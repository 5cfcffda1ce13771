// The bodies of recursive types, which are the only part of an attribute that is set after it is made.
#include "attr/draft_bodies.h"
#include "attr/store.h"

static bool commit(const mica_type *type, const mica_attr *body) {
  const mica_attr *before = NULL;
  return atomic_compare_exchange_strong(type_body_slot(as_attr(type)), &before, body) || before == body;
}

static bool draft(draft_bodies *drafts, const mica_type *type, const mica_attr *body) {
  mica_map_set(drafts->bodies, type, body);
  mica_list_push(drafts->types, type);
  return true;
}

bool mica_type_set_body(const mica_type *type, const mica_attr *body) {
  if (!type || !body)
    return false;
  mica_context *context = type_context(type);
  if (type_kind(type) != MICA_TYPE_DIALECT)
    return MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "only a dialect's type can have a body, not {}", type);
  const mica_attr *before = mica_type_body(type);
  draft_bodies *drafts = context_thread(context)->draft_bodies;
  const bool has_it = before ? before == body : drafts ? draft(drafts, type, body) : commit(type, body);
  return has_it || MICA_ERROR_AT(context, MICA_LOC_UNKNOWN, "{} already has a different body", type);
}

const mica_attr *mica_type_body(const mica_type *type) {
  if (!type_is(type, MICA_TYPE_DIALECT))
    return NULL;
  const mica_attr *body = slot_read(type_body_slot(as_attr(type)));
  const draft_bodies *drafts = body ? NULL : context_thread(type_context(type))->draft_bodies;
  return drafts ? mica_map_get(drafts->bodies, type) : body;
}

draft_bodies draft_bodies_create(mica_arena *arena) {
  return (draft_bodies){mica_list_create(arena), mica_map_create(arena)};
}

bool draft_bodies_commit(const draft_bodies *drafts) {
  for (size_t i = 0; i < mica_list_count(drafts->types); i++) {
    const mica_type *type = mica_list_at(drafts->types, i);
    if (!commit(type, mica_map_get(drafts->bodies, type)))
      return false;
  }
  return true;
}
