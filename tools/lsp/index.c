// From the parser's mentions to the names of a part. The parser says which value or block a name means. Symbols are
// looked up here, in tables that follow the nesting of the mentions, since a text with an error leaves no IR to ask.
#include "index.h"

#include <mica/core.h>
#include <mica/kind.h>
#include <mica/print.h>

#include <stdlib.h>

// Symbols inside more ops than this are left out of the outline, which is sent as nested JSON.
enum { OUTLINE_DEPTH = 100 };

typedef struct heard {
  name entry;
  size_t order;
  const void *referent; // What it stands for, as a key in `table`.
  mica_map *table;      // Takes each referent to the `heard` that defines it.
  mica_map *members;    // Of the definition of a symbol table.
  bool is_guess;        // A value that the parser does not know, whose referent is its spelling.
} heard;

typedef struct open_op {
  const mica_op_kind *kind;
  uint32_t start;
  heard *own_name; // The symbol that it seems to define.
  mica_map *outer; // The symbol table around it.
  mica_map *inner; // The one for the ops inside.
} open_op;

typedef struct placed_op {
  mica_op *op;
  mica_loc loc;
} placed_op;

struct indexer {
  part *known;
  mica_context *context;
  mica_arena *arena;
  const char *text;
  mica_list *mentions;
  mica_list *locals, *symbols; // The definitions whose regions have not ended.
  mica_map *definitions;       // The table for all but symbols.
  mica_map *spellings;         // Of types and kinds of ops, in the part's arena.
  MICA_VECTOR(open_op) * ops;  // The first stands for the file.
  MICA_VECTOR(placed_op) * placed;
};

static open_op *innermost(const indexer *index) {
  return &index->ops->items[index->ops->count - 1];
}

static bool has_trait(const mica_op_kind *kind, mica_trait trait) {
  return kind && mica_op_kind_trait_arguments(kind, trait);
}

// An anchor that is indented like the op that is being read.
static void add_anchor(const indexer *index, uint32_t start) {
  MICA_VECTOR_PUSH(index->known->anchors, {start, (uint32_t)index->ops->count - 2});
}

// Spellings

static const char *keep_spelling(const indexer *index, const void *key, mica_str text) {
  const char *kept = mica_arena_copy(index->known->arena, text).data;
  mica_map_set(index->spellings, key, kept);
  return kept;
}

static bool write_quotable(mica_str text, void *buffer) {
  const size_t room = LONGEST_QUOTE - mica_buffer_text(buffer).size;
  mica_buffer_append(buffer, (mica_str){text.data, text.size < room ? text.size : room});
  return text.size <= room;
}

// Through aliases, a few lines can make a type of many megabytes.
static const char *spell_type(const indexer *index, const mica_type *type) {
  const char *kept = mica_map_get(index->spellings, type);
  if (kept)
    return kept;
  mica_buffer *text = mica_buffer_create(index->arena);
  if (!mica_type_print(type, write_quotable, text))
    mica_buffer_append(text, MICA_STR(" ..."));
  return keep_spelling(index, type, mica_buffer_text(text));
}

static const char *spell_kind(const indexer *index, const mica_op_kind *kind) {
  const char *kept = mica_map_get(index->spellings, kind);
  return kept ? kept : keep_spelling(index, kind, mica_str_from(mica_op_kind_name(kind)));
}

static const char *spell_values(const indexer *index, const mica_value *first, size_t count) {
  if (count == 1)
    return spell_type(index, mica_value_type(first));
  mica_buffer *types = mica_buffer_create(index->known->arena);
  for (size_t i = 0; i < count; i++) {
    const mica_value *result = mica_op_result(mica_value_op(first), mica_value_index(first) + i);
    mica_buffer_printf(types, "%s%s", i ? ", " : "", spell_type(index, mica_value_type(result)));
  }
  return mica_buffer_text(types).data;
}

// Names

static heard *add_name(const indexer *index, const mica_mention *mention, extent at, const void *referent) {
  heard *added = MICA_NEW(index->arena, heard, 1);
  const extent everywhere = {0, (uint32_t)index->known->text.size};
  *added = (heard){{at, mention->kind, mention->is_definition ? at.start : NOWHERE, everywhere, NULL},
                   mica_list_count(index->mentions),
                   referent,
                   .table = index->definitions};
  mica_list_push(index->mentions, added);
  return added;
}

static void hear_value(const indexer *index, const mica_mention *mention, extent at) {
  const void *referent = mention->value;
  heard *value = add_name(index, mention, at, referent ? referent : mica_attr_string(index->context, mention->text));
  value->is_guess = !referent;
  if (mention->is_definition)
    mica_list_push(index->locals, value);
  if (mention->is_definition && referent)
    value->entry.detail = spell_values(index, mention->value, mention->count);
}

static void hear_block(const indexer *index, const mica_mention *mention, extent at) {
  heard *block = add_name(index, mention, at, mention->block);
  if (mention->is_definition) {
    mica_list_push(index->locals, block);
    add_anchor(index, at.start);
  }
}

static void hear_alias(const indexer *index, const mica_mention *mention, extent at) {
  add_name(index, mention, at, mica_attr_string(index->context, mention->text));
  if (mention->is_definition)
    MICA_VECTOR_PUSH(index->known->anchors, {at.start, 0});
}

// An op's own name is its `sym_name` entry, or the first symbol in its custom syntax. That is settled at its end,
// and until then an entry is in no table, since one in a nested dictionary is only a string.
static void hear_symbol(const indexer *index, const mica_mention *mention, extent at) {
  open_op *op = innermost(index);
  heard *added = add_name(index, mention, at, mention->symbol);
  added->entry.definition = NOWHERE;
  added->table = mention->is_definition ? NULL : op->outer;
  const bool is_custom = index->text[op->start] != '"';
  if (!op->own_name && (mention->is_definition || (is_custom && has_trait(op->kind, MICA_TRAIT_SYMBOL))))
    op->own_name = added;
}

// Ops and regions

static void open_new_op(const indexer *index, const mica_mention *mention, extent at) {
  add_name(index, mention, at, NULL)->entry.detail = spell_kind(index, mention->op_kind);
  mica_map *outer = innermost(index)->inner;
  mica_map *inner = has_trait(mention->op_kind, MICA_TRAIT_SYMBOL_TABLE) ? mica_map_create(index->arena) : outer;
  MICA_VECTOR_PUSH(index->ops, {mention->op_kind, at.start, NULL, outer, inner});
}

static void define_symbol(const indexer *index, const open_op *owner, const mica_op *op, extent whole) {
  name *entry = &owner->own_name->entry;
  const mica_type *type = op ? mica_op_function_type(op) : NULL;
  const bool is_table = owner->inner != owner->outer;
  entry->definition = entry->at.start;
  entry->detail = type ? spell_type(index, type) : NULL;
  owner->own_name->table = owner->outer;
  owner->own_name->members = is_table ? owner->inner : NULL;
  mica_list_push(index->symbols, owner->own_name);
  if (index->ops->count <= OUTLINE_DEPTH)
    MICA_VECTOR_PUSH(index->known->symbols, {whole, entry->at, spell_kind(index, owner->kind), entry->detail,
                                             has_trait(owner->kind, MICA_TRAIT_FUNCTION), is_table});
}

static void close_op(const indexer *index, mica_op *op, extent whole) {
  const open_op *closed = innermost(index);
  if (closed->own_name && (!op || mica_op_attr(op, "sym_name") == closed->own_name->referent))
    define_symbol(index, closed, op, whole);
  if (op)
    MICA_VECTOR_PUSH(index->placed, {op, mica_op_loc(op)});
  add_anchor(index, whole.start);
  index->ops->count--;
}

static void confine(mica_list *definitions, uint32_t from, extent scope) {
  for (heard *last; (last = mica_list_at(definitions, mica_list_count(definitions) - 1)) && last->entry.at.start > from;
       mica_list_pop(definitions))
    last->entry.scope = scope;
}

// The op may have named the region's arguments before its brace.
static void close_region(const indexer *index, extent at) {
  const open_op *owner = innermost(index);
  confine(index->locals, owner->start, at);
  if (owner->inner != owner->outer)
    confine(index->symbols, at.start, at);
  add_anchor(index, at.end - 1);
}

void index_hear(const mica_mention *mention, void *user_data) {
  const indexer *index = user_data;
  const uint32_t start = (uint32_t)(mention->text.data - index->text);
  const extent at = {start, start + (uint32_t)mention->text.size};
  switch (mention->kind) {
  case MICA_MENTION_VALUE:
    hear_value(index, mention, at);
    break;
  case MICA_MENTION_BLOCK:
    hear_block(index, mention, at);
    break;
  case MICA_MENTION_SYMBOL:
    hear_symbol(index, mention, at);
    break;
  case MICA_MENTION_ALIAS:
    hear_alias(index, mention, at);
    break;
  case MICA_MENTION_OP_NAME:
    open_new_op(index, mention, at);
    break;
  case MICA_MENTION_OP:
    close_op(index, mention->op, at);
    break;
  case MICA_MENTION_REGION:
    close_region(index, at);
    break;
  }
}

// Joining names to definitions

static int compare_mentions(const void *first, const void *second) {
  const heard *a = *(const heard *const *)first, *b = *(const heard *const *)second;
  if (a->entry.at.start != b->entry.at.start)
    return a->entry.at.start < b->entry.at.start ? -1 : 1;
  return (a->order > b->order) - (a->order < b->order);
}

// Sorts them, and keeps the last one for each place.
static size_t sort_mentions(heard **mentions, size_t count) {
  size_t kept = 0;
  if (count)
    qsort(mentions, count, sizeof(heard *), compare_mentions);
  for (size_t i = 0; i < count; i++)
    if (i + 1 == count || mentions[i + 1]->entry.at.start != mentions[i]->entry.at.start)
      mentions[kept++] = mentions[i];
  return kept;
}

// The `@b` of `@a::@b`.
static bool is_member(mica_str text, const heard *previous, const heard *next) {
  if (previous->entry.kind != MICA_MENTION_SYMBOL || next->entry.kind != MICA_MENTION_SYMBOL)
    return false;
  const token first = token_next(text, previous->entry.at.end), second = token_next(text, first.at.end);
  return text.data[first.at.start] == ':' && text.data[second.at.start] == ':' &&
         token_next(text, second.at.end).at.start == next->entry.at.start;
}

// A result of a broken op is known only by its spelling, and holds until that is defined again.
static const heard *find_definition(heard *mention) {
  if (!mention->table || !mention->referent)
    return NULL;
  if (mention->is_guess && name_is_definition(&mention->entry))
    mica_map_set(mention->table, mention->referent, mention);
  const heard *found = mica_map_get(mention->table, mention->referent);
  return !found || !mention->is_guess || mention->entry.at.start <= found->entry.scope.end ? found : NULL;
}

static void resolve(part *known, heard *const *mentions, size_t count) {
  for (size_t i = count; i-- > 0;) // Backwards, so that the first of two definitions holds.
    if (name_is_definition(&mentions[i]->entry) && !mentions[i]->is_guess)
      mica_map_set(mentions[i]->table, mentions[i]->referent, mentions[i]);
  name *names = MICA_VECTOR_APPEND(known->names, (name *)NULL, count);
  const heard *found = NULL;
  for (size_t i = 0; i < count; i++) {
    if (i && is_member(known->text, mentions[i - 1], mentions[i]))
      mentions[i]->table = found ? found->members : NULL;
    found = find_definition(mentions[i]);
    names[i] = mentions[i]->entry;
    names[i].definition = found ? found->entry.at.start : NOWHERE;
  }
}

indexer *index_begin(part *known, const mica_source *source, mica_context *context) {
  mica_arena *arena = mica_arena_create(NULL);
  indexer *index = MICA_NEW(arena, indexer, 1);
  *index = (indexer){known,
                     context,
                     arena,
                     mica_source_text(source).data,
                     .mentions = mica_list_create(arena),
                     .locals = mica_list_create(arena),
                     .symbols = mica_list_create(arena),
                     .definitions = mica_map_create(arena),
                     .spellings = mica_map_create(arena),
                     .ops = mica_vector_create(arena),
                     .placed = mica_vector_create(arena)};
  mica_map *symbols = mica_map_create(arena);
  MICA_VECTOR_PUSH(index->ops, {.outer = symbols, .inner = symbols});
  return index;
}

void index_end(indexer *index) {
  heard **mentions = mica_list_items(index->mentions);
  resolve(index->known, mentions, sort_mentions(mentions, mica_list_count(index->mentions)));
  for (size_t i = 0; index->known->is_parsed && i < index->placed->count; i++)
    mica_op_set_loc(index->placed->items[i].op, index->placed->items[i].loc);
  mica_arena_destroy(index->arena);
}
