// The answers that only list what a part holds: its problems, its symbols, and the places of one name.
#include "query.h"

// Diagnostics

static void add_diagnostics(const document *file, const part *known, json_t *list) {
  static const int severities[] = {[MICA_ERROR] = 1, [MICA_WARNING] = 2, [MICA_REMARK] = 3};
  json_t *notes = NULL;
  for (size_t i = 0; i < known->problems->count; i++) {
    const problem *next = &known->problems->items[i];
    json_t *entry = json_pack("{so}", "message", string_json(next->message));
    if (next->severity == MICA_NOTE) {
      json_object_set_new(entry, "location", document_location(file, known, next->at));
      json_array_append_new(notes, entry);
      continue;
    }
    notes = json_array();
    json_object_update_new(entry, json_pack("{so si ss so}", "range", document_range(file, known, next->at), "severity",
                                            severities[next->severity], "source", "mica", "relatedInformation", notes));
    json_array_append_new(list, entry);
  }
}

json_t *list_diagnostics(const document *file) {
  json_t *list = json_array();
  for (size_t i = 0; i < mica_list_count(file->parts); i++)
    add_diagnostics(file, mica_list_at(file->parts, i), list);
  return list;
}

// Symbols

static json_t *describe_symbol(const document *file, const part *known, const symbol *defined, json_t *children) {
  enum { MODULE = 2, FUNCTION = 12, VARIABLE = 13 };
  const int kind = defined->is_table ? MODULE : defined->is_function ? FUNCTION : VARIABLE;
  return json_pack("{so so si so so so}",                                                                  //
                   "name", string_json(text_at(known->text, defined->name_at)),                            //
                   "detail", string_json(mica_str_from(defined->type ? defined->type : defined->op_name)), //
                   "kind", kind, "range", document_range(file, known, defined->whole),                     //
                   "selectionRange", document_range(file, known, defined->name_at), "children", children);
}

// Takes from the last of the first `*count` symbols all that start at `from` or later, and lists them as trees.
static json_t *list_symbols(const query *asked, const part *known, size_t *count, uint32_t from) {
  mica_list *backwards = mica_list_create(asked->arena);
  while (*count && known->symbols->items[*count - 1].whole.start >= from) {
    const symbol *last = &known->symbols->items[--*count];
    json_t *children = list_symbols(asked, known, count, last->whole.start);
    mica_list_push(backwards, describe_symbol(asked->file, known, last, children));
  }
  json_t *list = json_array();
  for (json_t *next; (next = mica_list_pop(backwards));)
    json_array_append_new(list, next);
  return list;
}

json_t *answer_symbols(query *asked) {
  json_t *all = json_array();
  for (size_t i = 0; i < mica_list_count(asked->file->parts); i++) {
    const part *known = mica_list_at(asked->file->parts, i);
    json_t *list = list_symbols(asked, known, &(size_t){known->symbols->count}, 0);
    json_array_extend(all, list);
    json_decref(list);
  }
  return all;
}

// The places of a name

static const name *definition_asked(const query *asked) {
  return part_definition(asked->known, part_name_at(asked->known, asked->offset));
}

json_t *answer_definition(query *asked) {
  const name *defined = definition_asked(asked);
  return defined ? document_location(asked->file, asked->known, defined->at) : NULL;
}

static json_t *list_places(const query *asked, bool with_definition,
                           json_t *(*describe)(const document *file, const part *known, extent at)) {
  const name *defined = definition_asked(asked), *names = asked->known->names->items;
  json_t *list = json_array();
  for (size_t i = 0; defined && i < asked->known->names->count; i++)
    if (names[i].definition == defined->definition && (with_definition || &names[i] != defined))
      json_array_append_new(list, describe(asked->file, asked->known, names[i].at));
  return list;
}

json_t *answer_references(query *asked) {
  const json_t *wanted = json_object_get(json_object_get(asked->params, "context"), "includeDeclaration");
  return list_places(asked, json_is_true(wanted), document_location);
}

static json_t *describe_highlight(const document *file, const part *known, extent at) {
  return json_pack("{so}", "range", document_range(file, known, at));
}

json_t *answer_highlights(query *asked) {
  return list_places(asked, true, describe_highlight);
}
