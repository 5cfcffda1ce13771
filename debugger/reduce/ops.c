// Cuts that erase ops.
#include "reduce/cut.h"

void cut_add_site(mica_list *sites, cut_site site) {
  cut_site *copy = MICA_SCRATCH(mica_op_context(site.op), cut_site, 1);
  *copy = site;
  mica_list_push(sites, copy);
}

// Stand-ins

static mica_value *operand_of_type(const mica_op *op, const mica_type *type, bool last) {
  const size_t count = mica_op_operand_count(op);
  for (size_t i = 0; i < count; i++) {
    mica_value *operand = mica_op_operand(op, last ? count - 1 - i : i);
    if (mica_value_type(operand) == type && mica_value_op(operand) != op)
      return operand;
  }
  return NULL;
}

// An argument of the nearest region that could have any, which gains one if it must.
static mica_value *argument_of_type(const mica_op *op, const mica_type *type) {
  mica_op *owner = mica_op_parent(op);
  while (mica_op_parent(owner) && !mica_op_has_trait(owner, MICA_TRAIT_ISOLATED) &&
         !mica_op_has_trait(owner, MICA_TRAIT_UNREGISTERED))
    owner = mica_op_parent(op = owner);
  if (mica_op_has_trait(owner, MICA_TRAIT_NO_REGION_ARGUMENTS))
    return NULL;
  mica_block *entry = mica_region_first_block(mica_op_parent_region(op));
  for (size_t i = 0; i < mica_block_argument_count(entry); i++)
    if (mica_value_type(mica_block_argument(entry, i)) == type)
      return mica_block_argument(entry, i);
  mica_value *argument = mica_block_append_argument(entry, type, mica_op_loc(owner));
  cut_retype_function(owner);
  return argument;
}

// One rather than zero, which would fold users away and divide by zero.
static mica_value *constant_of_type(mica_op *op, const mica_type *type) {
  const bool is_float = mica_type_kind_of(mica_type_scalar(type)) == MICA_TYPE_FLOAT;
  const mica_attr *one = is_float ? mica_attr_float(type, 1) : mica_attr_int(type, 1);
  return mica_builder_constant(mica_builder_before(op), mica_op_kind_dialect(mica_op_kind_of(op)), one, type);
}

mica_value *cut_stand_in(mica_op *op, const mica_type *type, cut_choice choice) {
  mica_value *found = choice == CHOOSE_ARGUMENT   ? argument_of_type(op, type)
                      : choice == CHOOSE_CONSTANT ? NULL
                                                  : operand_of_type(op, type, choice == CHOOSE_LAST);
  found = found ? found : constant_of_type(op, type);
  return found ? found : argument_of_type(op, type);
}

void cut_replace(mica_op *op, mica_value *const *offers, size_t count, cut_choice choice) {
  mica_value **values = mica_op_results(op);
  for (size_t i = 0; i < mica_op_result_count(op); i++) {
    const mica_type *type = mica_value_type(values[i]);
    if (!mica_value_first_use(values[i]))
      values[i] = NULL;
    else if (i < count && mica_value_type(offers[i]) == type && mica_value_op(offers[i]) != op)
      values[i] = offers[i];
    else if (!(values[i] = cut_stand_in(op, type, choice)))
      return;
  }
  mica_op_replace(op, values, mica_op_result_count(op));
}

// Ops

// An unregistered op at the end of a block that needs a terminator is taken for one.
static bool is_erasable(const mica_op *op) {
  if (mica_op_has_trait(op, MICA_TRAIT_TERMINATOR) || mica_symbol_name(op) || mica_op_successor_count(op))
    return false;
  const mica_op *parent = mica_op_parent(op);
  return mica_op_next(op) || !mica_op_has_trait(op, MICA_TRAIT_UNREGISTERED) ||
         mica_op_has_trait(parent, MICA_TRAIT_NO_TERMINATOR) || mica_op_has_trait(parent, MICA_TRAIT_UNREGISTERED);
}

void find_erasable_ops(mica_op *root, mica_list *sites) {
  MICA_EACH_NESTED_OP (op, root)
    if (is_erasable(op))
      cut_add_site(sites, (cut_site){.op = op});
}

void erase_op(const cut_site *site, cut_choice choice) {
  cut_replace(site->op, NULL, 0, choice);
}

void find_unused_ops(mica_op *root, mica_list *sites) {
  MICA_EACH_NESTED_OP (op, root)
    if (is_erasable(op) && !mica_op_is_used(op))
      cut_add_site(sites, (cut_site){.op = op});
}

static void push_sources(const mica_op *root, mica_list *pending) {
  for (const mica_op *op = root; op; op = mica_op_walk_next(op, root, true))
    for (size_t i = 0; i < mica_op_operand_count(op); i++)
      if (mica_value_op(mica_op_operand(op, i)) && !mica_value_is_within(mica_op_operand(op, i), root))
        mica_list_push(pending, mica_value_op(mica_op_operand(op, i)));
}

// With all that only it kept alive.
void erase_unused_op(const cut_site *site, cut_choice choice) {
  (void)choice;
  mica_arena *scratch = mica_context_scratch(mica_op_context(site->op));
  mica_list *pending = mica_list_create(scratch);
  mica_map *erased = mica_map_create(scratch);
  for (mica_op *op = site->op; op; op = mica_list_pop(pending)) {
    if (mica_map_get(erased, op) || mica_op_is_used(op) || !is_erasable(op))
      continue;
    push_sources(op, pending);
    for (const mica_op *inner = op; inner; inner = mica_op_walk_next(inner, op, true))
      mica_map_set(erased, inner, inner);
    mica_op_erase(op);
  }
}

// Symbols

typedef struct mentions {
  mica_map *names;
  const mica_attr *own_name; // Of the symbol being read, which keeps itself no more alive by recursion.
} mentions;

static const mica_attr *note_mention(const mica_attr *attr, void *user_data) {
  const mentions *seen = user_data;
  if (mica_attr_kind_of(attr) != MICA_ATTR_SYMBOL_REF)
    return mica_attr_contains(attr, MICA_CONTENT_SYMBOL_REF) ? NULL : attr;
  for (size_t i = 0; i < mica_attr_child_count(attr); i++)
    if (mica_attr_child(attr, i) != seen->own_name)
      mica_map_set(seen->names, mica_attr_child(attr, i), attr);
  return attr;
}

static bool mentions_symbols(const mica_attr *attrs) {
  return attrs && mica_attr_contains(attrs, MICA_CONTENT_SYMBOL_REF);
}

void find_symbol_users(mica_op *root, mica_list *sites) {
  MICA_EACH_NESTED_OP (op, root)
    if (is_erasable(op) && (mentions_symbols(mica_op_properties(op)) || mentions_symbols(mica_op_discardable(op))))
      cut_add_site(sites, (cut_site){.op = op});
}

void find_unused_symbols(mica_op *root, mica_list *sites) {
  mentions seen = {mica_map_create(mica_context_scratch(mica_op_context(root))), NULL};
  MICA_EACH_NESTED_OP (op, root) {
    if (mica_symbol_name(op))
      seen.own_name = mica_symbol_name(op);
    const mica_attr *const attrs[] = {mica_op_properties(op), mica_op_discardable(op)};
    for (size_t i = 0; i < MICA_COUNT(attrs); i++)
      if (mentions_symbols(attrs[i]))
        mica_attr_substitute(attrs[i], note_mention, &seen);
  }
  MICA_EACH_NESTED_OP (op, root)
    if (mica_symbol_name(op) && !mica_map_get(seen.names, mica_symbol_name(op)))
      cut_add_site(sites, (cut_site){.op = op});
}

// Once public, a function no longer needs its callers to keep it alive.
void find_private_symbols(mica_op *root, mica_list *sites) {
  MICA_EACH_NESTED_OP (op, root)
    if (mica_symbol_name(op) && mica_symbol_visibility(op) != MICA_PUBLIC && mica_op_region_count(op) &&
        mica_op_entry(op, 0))
      cut_add_site(sites, (cut_site){.op = op});
}

void publish_symbol(const cut_site *site, cut_choice choice) {
  (void)choice;
  mica_symbol_set_visibility(site->op, MICA_PUBLIC);
}
