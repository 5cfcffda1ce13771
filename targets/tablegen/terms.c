// ODS states a tensor of floats as "is a tensor, is shaped, and its element is a float". These rules bring that back to
// what a person would write.
#include "terms.h"

static const term *make(mica_arena *arena, term made) {
  return memcpy(MICA_NEW(arena, term, 1), &made, sizeof made);
}

const term *term_any(void) {
  static const term any = {TERM_WORD, .text = "any", .word = "any"};
  return &any;
}

const term *term_word(mica_arena *arena, const char *word, const term *bound) {
  return is_same(word, "any") ? term_any() : make(arena, (term){TERM_WORD, .text = word, .word = word, .inner = bound});
}

static const term *make_measure(mica_arena *arena, const char *word, const char *ranges) {
  return make(arena, (term){TERM_MEASURE, mica_arena_printf(arena, "%s(%s)", word, ranges), word, .ranges = ranges});
}

static bool is_number_type(mica_arena *arena, const char *text) {
  return cpp_match(arena, text, "i#", NULL) || cpp_match(arena, text, "si#", NULL) ||
         cpp_match(arena, text, "ui#", NULL) || is_same(text, "index") || mica_float_format_find(mica_str_from(text));
}

const term *term_wrap(mica_arena *arena, const char *word, const term *inner) {
  if (inner == term_any())
    return term_word(arena, word, NULL);
  const bool is_number = (is_same(word, "int") || is_same(word, "float")) && is_number_type(arena, inner->text);
  const char *text = is_number ? inner->text : mica_arena_printf(arena, "%s<%s>", word, inner->text);
  return make(arena, (term){TERM_WRAPPER, text, word, .inner = inner});
}

const term *term_read(mica_arena *arena, const char *text) {
  const char *parts[CAPTURE_LIMIT];
  if (cpp_match(arena, text, "% | %", parts))
    return term_either(arena, term_read(arena, parts[0]), term_read(arena, parts[1]));
  if (cpp_match(arena, text, "% & %", parts))
    return term_both(arena, term_read(arena, parts[0]), term_read(arena, parts[1]));
  if (cpp_match(arena, text, "@<%>", parts))
    return term_wrap(arena, parts[0], term_read(arena, parts[1]));
  return cpp_match(arena, text, "@(%)", parts) ? make_measure(arena, parts[0], parts[1]) : term_word(arena, text, NULL);
}

// Implication

// Each pattern or predicate, and a word that it implies. The rows chain.
static const struct implication {
  const char *narrow, *wide;
} implications[] = {
    {"i#", "integer.signless"}, {"si#", "integer.signed"}, {"ui#", "integer.unsigned"},
    {"integer.@", "integer"},   {"integer", "fixed"},      {"index", "fixed"},
    {"f#%", "float"},           {"bf16", "float"},         {"tf32", "float"},
    {"vector", "@ranked"},      {"rank", "@ranked"},       {"@static", "@ranked"},
    {"@ranked", "shaped"},      {"@unranked", "shaped"},   {"tensor", "shaped"},
    {"memref", "shaped"},       {"flat_symbol", "symbol"},
};

static bool word_implies(mica_arena *arena, const char *narrow, const char *wide) {
  bool implies = is_same(narrow, wide);
  for (size_t i = 0; !implies && i < MICA_COUNT(implications); i++) {
    const char *known = implications[i].narrow;
    const bool fits = *known == '@' ? is_same(narrow, known) : cpp_match(arena, narrow, known, NULL);
    implies = fits && word_implies(arena, implications[i].wide, wide);
  }
  return implies;
}

static size_t count_implying(mica_arena *arena, const term_list *parts, const term *b) {
  size_t count = 0;
  EACH_ITEM (part, parts)
    count += term_implies(arena, *part, b);
  return count;
}

static size_t count_implied(mica_arena *arena, const term *a, const term_list *parts) {
  size_t count = 0;
  EACH_ITEM (part, parts)
    count += term_implies(arena, a, *part);
  return count;
}

bool term_implies(mica_arena *arena, const term *a, const term *b) {
  if (b == term_any() || is_same(a->text, b->text))
    return true;
  if (a->form == TERM_EITHER)
    return count_implying(arena, a->parts, b) == a->parts->count;
  if (b->form == TERM_BOTH)
    return count_implied(arena, a, b->parts) == b->parts->count;
  if (b->form == TERM_EITHER && count_implied(arena, a, b->parts))
    return true;
  if (a->form == TERM_BOTH)
    return count_implying(arena, a->parts, b);
  if (b->form == TERM_WRAPPER)
    return a->form == TERM_WRAPPER && word_implies(arena, a->word, b->word) && term_implies(arena, a->inner, b->inner);
  return b->form == TERM_WORD && word_implies(arena, a->word, b->word);
}

const term *term_find(mica_arena *arena, const term *whole, const char *pattern) {
  if (whole->form == TERM_WORD && whole->inner)
    return term_find(arena, whole->inner, pattern);
  if (whole->form != TERM_BOTH)
    return whole->word && cpp_match(arena, whole->word, pattern, NULL) ? whole : NULL;
  EACH_ITEM (part, whole->parts)
    if (term_find(arena, *part, pattern))
      return term_find(arena, *part, pattern);
  return NULL;
}

// Joining

static const term *make_chain(mica_arena *arena, term_form form, const term_list *parts) {
  if (parts->count == 1)
    return parts->items[0];
  string_list *texts = mica_vector_create(arena);
  EACH_ITEM (part, parts)
    MICA_VECTOR_PUSH(texts,
                     (*part)->form == TERM_EITHER ? mica_arena_printf(arena, "(%s)", (*part)->text) : (*part)->text);
  return make(arena, (term){form, strings_join(arena, texts, form == TERM_BOTH ? " & " : " | "), .parts = parts});
}

// `tensor` as `tensor<element>`, also within alternatives. NULL if it is no bare container.
static const term *with_element(mica_arena *arena, const term *container, const term *element) {
  if (container->form == TERM_WORD)
    return is_same(container->word, "vector") || is_same(container->word, "tensor") ||
                   is_same(container->word, "memref")
               ? term_wrap(arena, container->word, element)
               : NULL;
  if (!container->parts)
    return NULL;
  term_list *parts = mica_vector_create(arena);
  size_t changes = 0;
  EACH_ITEM (part, container->parts) {
    const term *changed = with_element(arena, *part, element);
    MICA_VECTOR_PUSH(parts, changed ? changed : *part);
    changes += changed != NULL;
  }
  return changes >= (container->form == TERM_BOTH ? 1 : parts->count) ? make_chain(arena, container->form, parts)
                                                                      : NULL;
}

// One term that says what two do, or NULL.
static const term *merge(mica_arena *arena, term_form form, const term *old, const term *added) {
  if (term_implies(arena, old, added))
    return form == TERM_BOTH ? old : added;
  if (term_implies(arena, added, old))
    return form == TERM_BOTH ? added : old;
  if (form == TERM_BOTH)
    return added->form == TERM_WRAPPER && is_same(added->word, "shaped") ? with_element(arena, old, added->inner)
                                                                         : NULL;
  const bool are_alike = old->form == TERM_MEASURE && added->form == TERM_MEASURE && is_same(old->word, added->word);
  return are_alike ? make_measure(arena, old->word, mica_arena_printf(arena, "%s, %s", old->ranges, added->ranges))
                   : NULL;
}

// What is merged takes the place of the first part that went into it.
static void add_part(mica_arena *arena, term_form form, term_list *parts, const term *added) {
  if (added->form == form) {
    EACH_ITEM (part, added->parts)
      add_part(arena, form, parts, *part);
    return;
  }
  size_t kept = 0, place = SIZE_MAX;
  EACH_ITEM (part, parts) {
    const term *merged = merge(arena, form, *part, added);
    added = merged ? merged : added;
    place = merged && place == SIZE_MAX ? kept++ : place;
    if (!merged)
      parts->items[kept++] = *part;
  }
  parts->count = kept;
  if (place == SIZE_MAX)
    MICA_VECTOR_PUSH(parts, added);
  else
    parts->items[place] = added;
}

static const term *join(mica_arena *arena, term_form form, const term *a, const term *b) {
  term_list *parts = mica_vector_create(arena);
  if (a->form == form)
    MICA_VECTOR_APPEND(parts, a->parts->items, a->parts->count);
  else
    MICA_VECTOR_PUSH(parts, a);
  add_part(arena, form, parts, b);
  return make_chain(arena, form, parts);
}

const term *term_both(mica_arena *arena, const term *a, const term *b) {
  return join(arena, TERM_BOTH, a, b);
}

// `C | vector<C> | tensor<C>` is `like<C>`.
const term *term_either(mica_arena *arena, const term *a, const term *b) {
  const term *joined = join(arena, TERM_EITHER, a, b);
  const term *last = joined->form == TERM_EITHER ? joined->parts->items[joined->parts->count - 1] : NULL;
  if (!last || last->form != TERM_WRAPPER)
    return joined;
  const char *element = last->inner->text;
  const bool is_like =
      is_same(joined->text, mica_arena_printf(arena, "%s | vector<%s> | tensor<%s>", element, element, element));
  return is_like ? term_wrap(arena, "like", last->inner) : joined;
}
