// Renaming a value, block, symbol or alias. There are no rules here for which names clash: the renamed text is read,
// and each name in it must lead where it did before, with no new diagnostic.
#include "query.h"

#include <string.h>

// Without its sigil or quotes.
static mica_str bare(mica_str text) {
  if (text.size && *text.data && strchr("%^@#!", *text.data))
    text = (mica_str){text.data + 1, text.size - 1};
  return text.size >= 2 && *text.data == '"' && text.data[text.size - 1] == '"'
             ? (mica_str){text.data + 1, text.size - 2}
             : text;
}

static char sigil_of(const part *known, const name *entry) {
  return entry->kind == MICA_MENTION_SYMBOL ? (char)'@' : known->text.data[entry->at.start];
}

// Whether a symbol or alias is spelled somewhere that leads to no definition, so that it may be a use and would be left
// behind. A type or attribute with no table is kept as text, and a dialect may look symbols up by rules of its own.
static bool has_doubtful_use(const part *known, const name *defined) {
  if (defined->kind != MICA_MENTION_SYMBOL && defined->kind != MICA_MENTION_ALIAS)
    return false;
  const mica_str wanted = bare(text_at(known->text, defined->at));
  for (token next = token_next(known->text, 0); next.kind != TOKEN_END; next = token_next(known->text, next.at.end)) {
    const mica_str text = text_at(known->text, next.at);
    const bool is_dialect = *text.data != '@' && text.data[text.size] == '<';
    if (*text.data == sigil_of(known, defined) && !is_dialect && mica_str_equal(bare(text), wanted) &&
        !part_definition(known, part_name_at(known, next.at.start)))
      return true;
  }
  return false;
}

static const name *find_renamable(query *asked) {
  const name *defined = part_definition(asked->known, part_name_at(asked->known, asked->offset));
  if (!asked->known->is_parsed)
    refuse_query(asked, "mend the errors in the text first, since they may hide some uses");
  else if (!defined)
    refuse_query(asked, "there is no value, block, symbol or alias here that this file defines");
  else if (has_doubtful_use(asked->known, defined))
    refuse_query(asked, "this name also stands where the server cannot tell whether it is a use");
  return asked->refusal ? NULL : defined;
}

json_t *answer_rename_range(query *asked) {
  if (!find_renamable(asked))
    return NULL;
  const mica_str text = bare(text_at(asked->known->text, part_name_at(asked->known, asked->offset)->at));
  const uint32_t start = (uint32_t)(text.data - asked->known->text.data);
  return document_range(asked->file, asked->known, (extent){start, start + (uint32_t)text.size});
}

static mica_str spell(mica_arena *arena, char sigil, bool is_quoted, mica_str text) {
  mica_buffer *spelling = mica_buffer_create(arena);
  const char *quote = is_quoted ? "\"" : "";
  mica_buffer_printf(spelling, "%.1s%s%.*s%s", &sigil, quote, (int)text.size, text.data, quote);
  return mica_buffer_text(spelling);
}

static bool is_one_token(mica_str text, token_kind kind) {
  const token first = token_next(text, 0);
  return first.kind == kind && first.at.start == 0 && first.at.end == text.size;
}

static bool means_the_same(const part *before, const part *after) {
  if (!after->is_parsed || after->names->count != before->names->count ||
      after->problems->count > before->problems->count)
    return false;
  for (size_t i = 0; i < before->names->count; i++) {
    const name *old = part_definition(before, &before->names->items[i]);
    const name *now = part_definition(after, &after->names->items[i]);
    if (old && (!now || now - after->names->items != old - before->names->items))
      return false;
  }
  return true;
}

static bool keeps_meaning(const query *asked, mica_str renamed) {
  part *after = part_read(asked->work, renamed);
  const bool is_kept = means_the_same(asked->known, after);
  part_destroy(after);
  return is_kept;
}

// `as_string` is for a `sym_name` entry. Returns NULL if the text would change its meaning.
static json_t *list_edits(const query *asked, const name *defined, mica_str as_name, mica_str as_string) {
  const part *known = asked->known;
  mica_buffer *renamed = mica_buffer_create(asked->arena);
  json_t *edits = json_array();
  uint32_t copied = 0;
  for (const name *entry = known->names->items; entry < known->names->items + known->names->count; entry++) {
    if (entry->definition != defined->definition)
      continue;
    const mica_str text = known->text.data[entry->at.start] == '"' ? as_string : as_name;
    json_array_append_new(edits, document_edit(asked->file, known, entry->at, text));
    mica_buffer_append(renamed, text_at(known->text, (extent){copied, entry->at.start}));
    mica_buffer_append(renamed, text);
    copied = entry->at.end;
  }
  mica_buffer_append(renamed, text_at(known->text, (extent){copied, (uint32_t)known->text.size}));
  if (keeps_meaning(asked, mica_buffer_text(renamed)))
    return edits;
  json_decref(edits);
  return NULL;
}

json_t *answer_rename(query *asked) {
  const name *defined = find_renamable(asked);
  if (!defined)
    return NULL;
  const mica_str wanted = bare(string_of(json_object_get(asked->params, "newName")));
  if (!wanted.size)
    return refuse_query(asked, "the new name is empty");
  const char sigil = sigil_of(asked->known, defined);
  const bool needs_quotes = sigil == '@' && !is_one_token(spell(asked->arena, 0, false, wanted), TOKEN_WORD);
  const mica_str as_name = spell(asked->arena, sigil, needs_quotes, wanted);
  if (!is_one_token(as_name, TOKEN_NAME))
    return refuse_query(asked, "a name has letters, digits and any of _$.- and only a number starts with a digit");
  json_t *edits = list_edits(asked, defined, as_name, spell(asked->arena, 0, true, wanted));
  return edits ? json_pack("{s{so}}", "changes", json_string_value(asked->file->uri), edits)
               : refuse_query(asked, "that name is taken, cannot stand here, or would bring a new error");
}
