// Completion. The line at the cursor is seldom whole, so its tokens say what is wanted, and not the parser.
#include "query.h"

#include "doc/reference.h"

#include <string.h>

// Past this the list is marked incomplete, and the editor asks again as more is typed.
enum { MOST_ITEMS = 500 };

// The protocol's kinds of item.
enum {
  ITEM_FUNCTION = 3,
  ITEM_VARIABLE = 6,
  ITEM_CLASS = 7,
  ITEM_KEYWORD = 14,
  ITEM_REFERENCE = 18,
  ITEM_CONSTANT = 21
};

typedef struct offers {
  const query *asked;
  mica_str typed;
  json_t *range; // Of what is typed, which an item replaces.
  json_t *items;
} offers;

// Whether the label has the typed characters in their order, so that `addi` finds `arith.addi`.
static bool fits(mica_str typed, mica_str label) {
  size_t found = 0;
  for (size_t i = 0; i < label.size && found < typed.size; i++)
    found += label.data[i] == typed.data[found];
  return found == typed.size;
}

static void offer(const offers *all, mica_str label, int kind, const char *detail) {
  if (json_array_size(all->items) == MOST_ITEMS || !fits(all->typed, label))
    return;
  json_t *text = string_json(label);
  json_array_append_new(all->items, json_pack("{so si so* s{sOsO}}", "label", text, "kind", kind, "detail",
                                              detail ? string_json(mica_str_from(detail)) : NULL, "textEdit", "range",
                                              all->range, "newText", text));
}

// Names in the text

// Only blocks and symbols are commonly used before they are defined.
static bool is_usable(const name *entry, uint32_t offset) {
  const bool must_come_first = entry->kind == MICA_MENTION_VALUE || entry->kind == MICA_MENTION_ALIAS;
  return name_is_definition(entry) && extent_touches(entry->scope, offset) && !extent_touches(entry->at, offset) &&
         (!must_come_first || entry->at.end < offset);
}

// The `"name"` of a generic op is used as `@name`.
static mica_str spell_use(const offers *all, extent at) {
  const mica_str text = text_at(all->asked->known->text, at);
  if (*text.data != '"')
    return text;
  const token inside = token_next(all->asked->known->text, at.start + 1);
  const bool is_word = inside.kind == TOKEN_WORD && inside.at.end - inside.at.start == text.size - 2;
  mica_buffer *use = mica_buffer_create(all->asked->arena);
  mica_buffer_append(use, MICA_STR("@"));
  mica_buffer_append(use, is_word ? text_at(all->asked->known->text, inside.at) : text);
  return mica_buffer_text(use);
}

// The latest come first, in case there are too many.
static void offer_names(const offers *all, char sigil) {
  const part *known = all->asked->known;
  const int kind = sigil == '%' ? ITEM_VARIABLE : sigil == '@' ? ITEM_FUNCTION : ITEM_REFERENCE;
  for (size_t i = known->names->count; i-- > 0;) {
    const name *entry = &known->names->items[i];
    const char first = entry->kind == MICA_MENTION_SYMBOL ? '@' : known->text.data[entry->at.start];
    if (first == sigil && is_usable(entry, all->asked->offset))
      offer(all, spell_use(all, entry->at), kind, entry->detail);
  }
}

// What may follow `@table::`. Each symbol is listed after those that it holds, so the walk back meets a member before
// that member's own.
static void offer_members(const offers *all, const name *table) {
  const part *known = all->asked->known;
  const symbol *symbols = known->symbols->items;
  size_t owner = 0;
  while (owner < known->symbols->count && symbols[owner].name_at.start != table->at.start)
    owner++;
  if (owner == known->symbols->count)
    return;
  uint32_t last_start = NOWHERE;
  for (size_t i = owner; i-- > 0 && symbols[i].whole.start >= symbols[owner].whole.start;) {
    if (symbols[i].whole.start < last_start) {
      offer(all, spell_use(all, symbols[i].name_at), ITEM_FUNCTION, symbols[i].type);
      last_start = symbols[i].whole.start;
    }
  }
}

// Names in the tables

static void offer_entry(const char *sigil, const char *entry_name, const char *summary, void *user_data) {
  const offers *all = user_data;
  const mica_mark mark = mica_arena_mark(all->asked->arena);
  mica_buffer *label = mica_buffer_create(all->asked->arena);
  mica_buffer_printf(label, "%s%s", sigil, entry_name);
  offer(all, mica_buffer_text(label), *sigil == '!' ? ITEM_CLASS : *sigil ? ITEM_CONSTANT : ITEM_KEYWORD, summary);
  mica_arena_rewind(all->asked->arena, mark);
}

static void offer_entries(offers *all, char sigil) {
  reference_visit_entries(all->asked->work->context, sigil, offer_entry, all);
}

// Whether only the names of results come before `offset` on its line.
static bool is_at_op_name(mica_str text, uint32_t offset) {
  char last = '=';
  for (token next = token_next(text, line_start_at(text, offset)); next.at.start < offset;
       next = token_next(text, next.at.end)) {
    last = text.data[next.at.start];
    if (next.kind != TOKEN_NUMBER && !strchr("%,:=", last))
      return false;
  }
  return last == '=';
}

static void offer_all(offers *all, token touched) {
  const part *known = all->asked->known;
  const mica_str text = known->text;
  const char sigil = text.data[touched.at.start];
  if (touched.at.start >= 2 && strncmp(text.data + touched.at.start - 2, "::@", 3) == 0) {
    const name *table = part_definition(known, part_name_at(known, touched.at.start - 2));
    if (table)
      offer_members(all, table);
  } else if (touched.kind == TOKEN_NAME) {
    offer_names(all, sigil);
    offer_entries(all, sigil);
  } else if (touched.kind != TOKEN_COMMENT && is_at_op_name(text, touched.at.start)) {
    offer_entries(all, 0);
  } else if (touched.kind == TOKEN_WORD || touched.kind == TOKEN_OTHER) {
    for (const char *const *type = builtin_types; *type; type++)
      offer(all, mica_str_from(*type), ITEM_CLASS, NULL);
  }
}

json_t *answer_completion(query *asked) {
  const token touched = token_at(asked->known->text, asked->offset);
  const bool is_quoted = touched.kind == TOKEN_STRING && touched.at.start < asked->offset;
  const extent typed = {touched.at.start + is_quoted, asked->offset};
  offers all = {asked, text_at(asked->known->text, typed), document_range(asked->file, asked->known, typed),
                json_array()};
  offer_all(&all, touched);
  json_decref(all.range);
  return json_pack("{sb so}", "isIncomplete", json_array_size(all.items) == MOST_ITEMS, "items", all.items);
}
