// Finding what an undefined name was meant to be, now or once it is clear that nobody will define it.
#include "definition/misspelling.h"

#include "attr/storage.h"
#include "support/nearest.h"

#include <stdlib.h>
#include <string.h>

static const char *const space_words[] = {
    [SPACE_DIALECT] = "dialect", [SPACE_OP] = "op",       [SPACE_TYPE] = "type",
    [SPACE_ATTR] = "attribute",  [SPACE_TRAIT] = "trait", [SPACE_INTERFACE] = "interface"};

static const char *similar_dialect(const mica_context *context, mica_str name) {
  for (const mica_dialect *dialect = context->registry->first; dialect; dialect = dialect->next)
    if (name_is_slip_of(name, dialect->name))
      return dialect->name.data;
  return NULL;
}

const char *misspelling_of(mica_context *context, name_space space, mica_str name) {
  if (definition_with_table(context, space, name))
    return NULL;
  if (space == SPACE_DIALECT)
    return similar_dialect(context, name);
  const mica_str prefix = name_dialect(name);
  const bool may_be_elsewhere =
      prefix.size && !registry_find_dialect(context, prefix) && !similar_dialect(context, prefix);
  return may_be_elsewhere ? NULL : definition_nearest(context, space, name);
}

bool misspelling_warn(mica_context *context, name_space space, mica_str name, mica_loc loc, const char *subject) {
  const char *meant = misspelling_of(context, space, name);
  if (meant)
    mica_diagnostic_emit(MICA_DIAGNOSTIC(context, MICA_WARNING, loc, "{} '{}', which is no {}; did you mean '{}'?",
                                         subject, name, space_words[space], meant));
  return meant != NULL;
}

void misspelling_check_attr(const mica_op_kind *kind, const char *name, mica_loc loc, const char *call) {
  const field_list *attrs = &kind->fields[FIELD_ATTR];
  for (size_t i = 0; i < attrs->count; i++)
    if (name_is_slip_of(mica_str_from(name), attr_str(attrs->items[i].key))) {
      mica_diagnostic_emit(MICA_DIAGNOSTIC(kind->context, MICA_WARNING, loc,
                                           "{} was given '{}', which is no attribute of '{}'; did you mean '{}'?", call,
                                           name, kind->name, attrs->items[i].name));
      return;
    }
}

void misspelling_check_test(mica_context *context, name_space space, const char *name, const char *actual, mica_loc loc,
                            const char *call) {
  const mica_str asked = mica_str_from(name), meant = mica_str_from(actual);
  if (name_is_slip_of(asked, meant) && definition_with_table(context, space, meant) &&
      !definition_with_table(context, space, asked))
    mica_diagnostic_emit(MICA_DIAGNOSTIC(context, MICA_WARNING, loc,
                                         "{} was given '{}', which is no {}; did you mean '{}'?", call, name,
                                         space_words[space], actual));
}

// Names that are judged later

typedef struct mention {
  const definition *entry;
  uint32_t uses; // Of an interface.
  bool was_doubted;
} mention;

typedef struct mention_list {
  mica_list *items;
  _Atomic bool has_news; // So that checking again takes no lock.
} mention_list;

typedef struct mentions {
  mica_map *by_entry;
  mention_list awaited, interfaces;
} mentions;

static void *create_mentions(mica_context *context, void *user_data) {
  (void)user_data;
  mica_arena *arena = mica_context_arena(context);
  mentions *all = MICA_NEW(arena, mentions, 1);
  all->by_entry = mica_map_create(arena);
  all->awaited.items = mica_list_create(arena);
  all->interfaces.items = mica_list_create(arena);
  return all;
}

static mentions *mentions_of(mica_context *context) {
  static const mica_attachment_def attachment = {.size = sizeof attachment, .create = create_mentions};
  return mica_context_attachment(context, &attachment);
}

static mention *mention_in(mica_context *context, mention_list *list, const definition *entry) {
  mica_map *by_entry = mentions_of(context)->by_entry;
  mention *found = mica_map_get(by_entry, entry);
  if (!found) {
    found = MICA_NEW(mica_context_arena(context), mention, 1);
    found->entry = entry;
    mica_map_set(by_entry, entry, found);
    mica_list_push(list->items, found);
  }
  list->has_news = true;
  return found;
}

static int compare_mentions(const void *a, const void *b) {
  const definition *first = (*(const mention *const *)a)->entry, *second = (*(const mention *const *)b)->entry;
  return first->space != second->space ? (int)first->space - (int)second->space
                                       : strcmp(first->name.data, second->name.data);
}

// In order of name, since threads may have made the list.
static void check_each(mica_context *context, mention_list *list,
                       void (*check)(mica_context *context, mention *one, const mica_list *others)) {
  if (!list->has_news)
    return;
  pthread_mutex_lock(&context->lock);
  if (!context->registry->open_registrations) {
    list->has_news = false;
    qsort(mica_list_items(list->items), mica_list_count(list->items), sizeof(mention *), compare_mentions);
    mention *one;
    for (size_t i = 0; (one = mica_list_at(list->items, i)); i++)
      if (!one->was_doubted)
        check(context, one, list->items);
  }
  pthread_mutex_unlock(&context->lock);
}

// The builtin types and attributes have no tables.
static void check_awaited(mica_context *context, mention *awaited, const mica_list *others) {
  (void)others;
  const definition *entry = awaited->entry;
  const addition *added = entry->additions;
  if (!added || (entry->space != SPACE_OP && mica_str_is(name_dialect(entry->name), "builtin")))
    return;
  awaited->was_doubted = misspelling_warn(context, entry->space, entry->name, MICA_LOC_UNKNOWN,
                                          added->hook    ? "a hook is added to"
                                          : added->trait ? "a trait is attached to"
                                                         : "an interface is attached to");
}

// A type or an op whose dialect is there already is judged at once. A dialect may be just about to register.
void misspelling_await(mica_context *context, const definition *entry) {
  mention *awaited = mention_in(context, &mentions_of(context)->awaited, entry);
  if (!awaited->was_doubted && registry_find_dialect(context, name_dialect(entry->name)))
    check_awaited(context, awaited, NULL);
}

void misspelling_check_awaited(mica_context *context) {
  check_each(context, &mentions_of(context)->awaited, check_awaited);
}

void misspelling_note_interface(mica_context *context, const definition *entry, interface_use use) {
  mention_in(context, &mentions_of(context)->interfaces, entry)->uses |= use;
}

static const char *sole_use(const mention *interface) {
  return interface->uses == INTERFACE_IMPLEMENTED ? "implemented but never looked up"
                                                  : "looked up but never implemented";
}

// If each has the use that the other lacks, nothing tells which name is the right one.
static void warn_of_interface(mica_context *context, const mention *one, const mention *other) {
  mica_diagnostic *warning = MICA_DIAGNOSTIC(context, MICA_WARNING, MICA_LOC_UNKNOWN, "the interface '{}' is {}",
                                             one->entry->name, sole_use(one));
  if (other->uses & one->uses)
    MICA_APPEND(warning, "; did you mean '{}'?", other->entry->name);
  else
    MICA_APPEND(warning, ", and '{}' is {}; is one misspelt?", other->entry->name, sole_use(other));
  mica_diagnostic_emit(warning);
}

static void check_interface(mica_context *context, mention *one, const mica_list *others) {
  mention *other;
  for (size_t i = 0; !one->was_doubted && (other = mica_list_at(others, i)); i++) {
    if (!(other->uses & ~one->uses) || !name_is_slip_of(one->entry->name, other->entry->name))
      continue;
    one->was_doubted = other->was_doubted = true;
    warn_of_interface(context, one, other);
  }
}

void misspelling_check_interfaces(mica_context *context) {
  check_each(context, &mentions_of(context)->interfaces, check_interface);
}
