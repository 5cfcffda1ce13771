// What running an op does, and so whether it may be moved or erased. Nested ops are reached by parent links.
#include "ir/effects.h"
#include "context/missing.h"
#include "ir/misuse.h"
#include "ir/walk.h"

static const struct {
  mica_trait trait;
  mica_effect effect;
} effect_traits[] = {
    {MICA_TRAIT_READS, MICA_EFFECT_READ},
    {MICA_TRAIT_WRITES, MICA_EFFECT_WRITE},
    {MICA_TRAIT_ALLOCATES, MICA_EFFECT_ALLOCATE},
    {MICA_TRAIT_FREES, MICA_EFFECT_FREE},
};

static void list_on_fields(const mica_op *op, const char *const *fields, uint32_t effect, mica_effect_fn receive,
                           void *user_data) {
  if (!fields || !*fields)
    receive(effect, NULL, user_data);
  for (; fields && *fields; fields++) {
    const field *target = op_kind_field(op->kind, *fields);
    const mica_range range = op_field_range(op, target);
    for (size_t i = range.start; i < range.start + range.count; i++)
      receive(effect, target->role == FIELD_RESULT ? op_result(op, i) : op_operand(op, i), user_data);
  }
}

// Leaves out the ops inside.
static void list_own(const mica_op *op, mica_effect_fn receive, void *user_data) {
  const mica_effects_interface *interface = kind_interface(op->kind, MICA_INTERFACE_EFFECTS);
  bool is_declared = interface || op_has(op, MICA_TRAIT_RECURSIVE_EFFECTS);
  if (interface)
    interface->list(op, receive, user_data);
  for (size_t i = 0; i < MICA_COUNT(effect_traits); i++)
    if (op_has(op, effect_traits[i].trait)) {
      is_declared = true;
      list_on_fields(op, mica_op_trait_arguments(op, effect_traits[i].trait), effect_traits[i].effect, receive,
                     user_data);
    }
  if (!is_declared)
    receive(MICA_EFFECT_ANY, NULL, user_data);
}

static const mica_op *next_with_effects(const mica_op *op, const mica_op *root) {
  return walk_next(op, root, op_has(op, MICA_TRAIT_RECURSIVE_EFFECTS));
}

// Lists effects until `*is_done`.
static void list_until(const mica_op *root, mica_effect_fn receive, void *user_data, const bool *is_done) {
  for (const mica_op *op = root; op && !*is_done; op = next_with_effects(op, root))
    if (!op_has(op, MICA_TRAIT_NO_EFFECTS))
      list_own(op, receive, user_data);
}

void mica_op_list_effects(const mica_op *op, mica_effect_fn receive, void *user_data) {
  if (USABLE(op) && EXPECTED(op_context(op), receive))
    list_until(op, receive, user_data, &(bool){false});
}

typedef struct tally {
  uint32_t effects;
  bool is_done;
} tally;

static void add_effects(uint32_t effects, mica_value *target, void *user_data) {
  (void)target;
  tally *total = user_data;
  total->effects |= effects;
  total->is_done = total->effects == MICA_EFFECT_ANY;
}

uint32_t mica_op_effects(const mica_op *op) {
  tally total = {0};
  if (!USABLE(op))
    return MICA_EFFECT_ANY;
  if (!op_has(op, MICA_TRAIT_NO_EFFECTS))
    list_until(op, add_effects, &total, &total.is_done);
  return total.effects;
}

uint32_t op_own_effects(const mica_op *op) {
  tally total = {0};
  if (!op_has(op, MICA_TRAIT_NO_EFFECTS))
    list_own(op, add_effects, &total);
  return total.effects;
}

static bool is_itself_speculatable(const mica_op *op) {
  const mica_speculation_interface *interface = kind_interface(op->kind, MICA_INTERFACE_SPECULATION);
  if (interface)
    return interface->is_speculatable(op);
  return op_has(op, MICA_TRAIT_SPECULATABLE) || op_has(op, MICA_TRAIT_RECURSIVE_EFFECTS);
}

bool mica_op_is_speculatable(const mica_op *root) {
  if (!USABLE(root))
    return false;
  for (const mica_op *op = root; op; op = next_with_effects(op, root))
    if (!is_itself_speculatable(op))
      return false;
  return true;
}

typedef struct lasting_search {
  const mica_op *op;
  bool is_found;
} lasting_search;

static bool goes_away_with(const mica_value *value, const mica_op *op) {
  const mica_op *owner = value ? value_op(value) : NULL;
  while (owner && owner != op)
    owner = op_parent(owner);
  return owner != NULL;
}

// A read leaves no trace, and neither does an allocation whose result goes away with the op.
static void find_lasting(uint32_t effects, mica_value *target, void *user_data) {
  lasting_search *search = user_data;
  search->is_found |= effects & ~(uint32_t)(MICA_EFFECT_READ | MICA_EFFECT_ALLOCATE) ||
                      (effects & MICA_EFFECT_ALLOCATE && !goes_away_with(target, search->op));
}

bool op_has_lasting_effect(const mica_op *op) {
  lasting_search search = {op, false};
  list_until(op, find_lasting, &search, &search.is_found);
  return search.is_found;
}

bool mica_op_is_dead(const mica_op *op) {
  if (!USABLE(op) || mica_op_is_used(op) || op_has(op, MICA_TRAIT_TERMINATOR) || op_has(op, MICA_TRAIT_SYMBOL))
    return false;
  return op_has(op, MICA_TRAIT_NO_EFFECTS) || !op_has_lasting_effect(op);
}

bool mica_op_may_be_allocation_scope(const mica_op *op) {
  return USABLE(op) && (op_has(op, MICA_TRAIT_ALLOCATION_SCOPE) || op_has(op, MICA_TRAIT_UNREGISTERED));
}

mica_block *mica_op_allocation_entry(const mica_op *op) {
  if (!USABLE(op))
    return NULL;
  for (const mica_op *parent = mica_op_parent(op); parent; op = parent, parent = mica_op_parent(op)) {
    if (mica_op_may_be_allocation_scope(parent))
      return mica_region_first_block(mica_op_parent_region(op));
    if (op_has(parent, MICA_TRAIT_ISOLATED))
      break;
  }
  return NULL;
}
