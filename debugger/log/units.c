// A unit is known by its name and symbol. Where those leave a choice, as among modules that have no names, the one that
// is most like the dump is taken, by MinHash.
#include "log/units.h"

#include "diff/scanner.h"
#include "support/hash.h"

#include <mica/attribute.h>

const char *unique_name(mica_context *context, mica_str text) {
  return mica_attr_string_value(mica_attr_string(context, text)).data;
}

unit_index units_create(history *past) {
  return (unit_index){{.past = past},
                      mica_map_create(past->arena),
                      mica_map_create(past->arena),
                      .roots = mica_list_create(past->arena)};
}

static uint64_t key_of(const outline *ir, uint32_t op) {
  return hash_mix(outline_head(ir, op)->name, outline_symbol(ir, op));
}

// Of the ops that are directly inside a unit.
static bool is_unit(const outline *ir, uint32_t op) {
  const listed_line *head = outline_head(ir, op);
  return head->kind == LINE_OP && outline_has_regions(ir, op) && (outline_symbol(ir, op) || !head->mention_count);
}

static unit *unit_of(const unit_index *units, uint64_t id) {
  return mica_map_get(units->by_id, (const void *)(uintptr_t)id);
}

// Likeness. A sample is the greatest of the hashes that fall to it.

static void offer(uint32_t *sample, uint32_t hash) {
  *sample = hash > *sample ? hash : *sample;
}

static void sample_op(uint32_t *samples, const outline *ir, uint32_t op) {
  const listed_line *head = outline_head(ir, op);
  offer(&samples[head->shape % LINE_SAMPLES], (uint32_t)(head->shape >> 32));
  offer(&samples[LINE_SAMPLES + head->symbol / 2 % SYMBOL_SAMPLES], (uint32_t)(head->symbol >> 32));
}

// Symbols weigh more, as they outlast a lowering. A pass seldom runs twice in a row, so a twin is then the likelier.
static int score(const unit *known, const uint32_t *samples, const char *pass) {
  enum { SYMBOL_WEIGHT = 4, REPEAT_WEIGHT = 24 };
  int total = known->parent && known->pass == pass ? -REPEAT_WEIGHT : 0;
  for (size_t i = 0; i < SAMPLES; i++)
    if (samples[i] || known->samples[i])
      total += (samples[i] == known->samples[i] ? 1 : -1) * (i < LINE_SAMPLES ? 1 : SYMBOL_WEIGHT);
  return total;
}

// The present units with a key, or NULL.
static mica_list *list_namesakes(const unit_index *units, uint64_t key) {
  mica_list *namesakes = mica_map_get(units->by_key, hash_key(key));
  if (!namesakes)
    return NULL;
  unit **items = mica_list_items(namesakes);
  size_t kept = 0;
  for (size_t i = 0; i < mica_list_count(namesakes); i++)
    if (items[i]->is_present && items[i]->key == key)
      items[kept++] = items[i];
    else if (items[i]->key == key)
      items[i]->key = 0; // So that it is listed again if it comes back.
  mica_list_truncate(namesakes, kept);
  return kept ? namesakes : NULL;
}

unit *units_find(unit_index *units, const outline *ir, const char *pass) {
  const mica_list *namesakes = list_namesakes(units, key_of(ir, 0));
  unit *best = namesakes ? mica_list_at(namesakes, 0) : NULL;
  if (!namesakes || mica_list_count(namesakes) == 1)
    return best;
  uint32_t samples[SAMPLES] = {0};
  for (uint32_t i = 0; i < ir->ops.count; i++)
    sample_op(samples, ir, i);
  int best_score = score(best, samples, pass);
  for (size_t i = 1; i < mica_list_count(namesakes); i++) {
    unit *other = mica_list_at(namesakes, i);
    const int other_score = score(other, samples, pass);
    if (other_score > best_score) {
      best = other;
      best_score = other_score;
    }
  }
  return best;
}

bool unit_is_settled(const unit_index *units, const unit *known) {
  if (!known->is_present)
    return false;
  if (known->parent)
    return mica_list_count(list_namesakes(units, known->key)) == 1;
  return !known->is_module || units->first_root == mica_list_count(units->roots);
}

// Indexing

static unit *enter(unit_index *units, const outline *ir, uint32_t op) {
  mica_arena *arena = units->revise.past->arena;
  const uint64_t id = ir->ops.items[op].id, key = key_of(ir, op);
  unit *entered = unit_of(units, id);
  if (!entered)
    mica_map_set(units->by_id, (const void *)(uintptr_t)id, entered = MICA_NEW(arena, unit, 1));
  if (entered->key != key) {
    if (!mica_map_get(units->by_key, hash_key(key)))
      mica_map_set(units->by_key, hash_key(key), mica_list_create(arena));
    mica_list_push(mica_map_get(units->by_key, hash_key(key)), entered);
  }
  const listed_line *head = outline_head(ir, op);
  const mica_str symbol = {ir->list.text.items + head->symbol_start, head->symbol_size};
  entered->op_name = unique_name(ir->list.context, listing_op_name(&ir->list, head));
  entered->symbol = outline_symbol(ir, op) ? unique_name(ir->list.context, unquoted(symbol)) : NULL;
  entered->id = id;
  entered->key = key;
  entered->is_present = true;
  entered->text_hash = 0;
  memset(entered->samples, 0, sizeof entered->samples);
  return entered;
}

void units_update(unit_index *units, const outline *old, const outline *now) {
  for (uint32_t i = 0; old && i < old->ops.count; i++) {
    unit *known = unit_of(units, old->ops.items[i].id);
    if (known)
      known->is_present = false;
  }
  mica_arena *arena = mica_arena_create(now->list.context);
  unit **around = MICA_NEW(arena, unit *, now->ops.count); // For each op, itself or the nearest unit.
  for (uint32_t i = 0; i < now->ops.count; i++) {
    const uint32_t parent = now->ops.items[i].parent;
    around[i] = i ? around[parent] : enter(units, now, 0);
    if (i && around[i]->id == now->ops.items[parent].id && is_unit(now, i))
      (around[i] = enter(units, now, i))->parent = around[parent];
    sample_op(around[i]->samples, now, i);
  }
  for (uint32_t i = (uint32_t)now->ops.count; --i;)
    for (size_t k = 0; k < SAMPLES && around[i]->id == now->ops.items[i].id; k++)
      offer(&around[i]->parent->samples[k], around[i]->samples[k]);
  for (unit *outer = around[0]->parent; outer; outer = outer->parent)
    outer->text_hash = 0;
  mica_arena_destroy(arena);
}

// Roots

// Links a root's lines in after another line.
static void graft(unit *root, history_line *after, uint32_t indentation) {
  history_line *last = root->lines, *last_recent = root->lines;
  for (history_line *line = root->lines; line; line = line->next)
    (last = line)->indentation += indentation;
  while (last_recent->next_recent)
    last_recent = last_recent->next_recent;
  last->next = after->next;
  last_recent->next_recent = after->next_recent;
  after->next = after->next_recent = root->lines;
  root->lines = NULL;
}

static void adopt(unit *parent, unit *root, history_line *after, uint32_t indentation) {
  graft(root, after, indentation);
  root->parent = parent;
  parent->inner_moment = root->inner_moment > parent->inner_moment ? root->inner_moment : parent->inner_moment;
}

typedef struct adoption {
  unit *root;
  history_line *after;
  uint32_t indentation;
} adoption;

// The root that an op inside a new one is, or NULL. It is marked as taken.
static unit *take_root(unit_index *units, const outline *ir, uint32_t op) {
  const mica_list *namesakes = op && is_unit(ir, op) ? list_namesakes(units, key_of(ir, op)) : NULL;
  unit *root = namesakes ? mica_list_at(namesakes, 0) : NULL;
  if (!root || root->parent)
    return NULL;
  root->parent = root;
  return root;
}

unit *units_plant(unit_index *units, outline *ir, uint32_t step) {
  history *past = units->revise.past;
  VECTOR(adoption) adoptions = {0};
  reviser_name(&units->revise, NULL, ir);
  history_edit *edit = history_edit_begin(past, NULL, step);
  history_line *last = NULL;
  for (uint32_t i = 0; i < ir->lines.count;) {
    const uint32_t op = ir->lines.items[i].op;
    unit *root = ir->ops.items[op].line == i ? take_root(units, ir, op) : NULL;
    if (root) {
      VECTOR_PUSH(past->context, adoptions, (adoption){root, last, INDENTATION * outline_head(ir, op)->depth});
      i = ir->ops.items[op].end_line;
    } else {
      history_step_at(past, step)->added_ops += ir->list.lines.items[i].kind == LINE_OP;
      last = reviser_add_line(edit, ir, i++, 0, mica_context_scratch(past->context));
    }
  }
  history_edit_end(edit);
  unit *planted = enter(units, ir, 0);
  planted->is_module = listing_is_module(&ir->list);
  planted->lines = past->first;
  past->first = NULL;
  mica_list_push(units->roots, planted);
  while (adoptions.count) {
    const adoption next = VECTOR_POP(adoptions);
    adopt(planted, next.root, next.after, next.indentation);
  }
  VECTOR_FREE(past->context, adoptions);
  return planted;
}

bool units_gather(unit_index *units, unit *module) {
  bool has_any = false;
  for (size_t i = mica_list_count(units->roots); i-- > units->first_root;) {
    unit *root = mica_list_at(units->roots, i);
    if (!root->lines || root->is_module)
      continue;
    adopt(module, root, history_first_line(units->revise.past, module->id), INDENTATION);
    has_any = true;
  }
  units->first_root = mica_list_count(units->roots);
  return has_any;
}

void units_finish(unit_index *units) {
  history_line start = {0};
  for (size_t i = mica_list_count(units->roots); i--;) {
    unit *root = mica_list_at(units->roots, i);
    if (root->lines)
      graft(root, &start, 0);
  }
  units->revise.past->first = start.next;
}
