// Cuts that simplify control flow. No dialect's plain branch is known here, so a fork is straightened by sending all
// its ways to one block, which can then be merged into it.
#include "reduce/cut.h"

// Calls `visit` for each block inside `root`.
static void find_in_blocks(mica_op *root, mica_list *sites, void (*visit)(mica_block *, mica_list *)) {
  for (mica_op *op = root; op; op = mica_op_walk_next(op, root, true))
    for (size_t i = 0; i < mica_op_region_count(op); i++)
      MICA_EACH_BLOCK (block, mica_op_region(op, i))
        visit(block, sites);
}

static bool is_fork(const mica_op *op) {
  for (size_t i = 1; i < mica_op_successor_count(op); i++)
    if (mica_op_successor(op, i) != mica_op_successor(op, 0))
      return true;
  return false;
}

// What a branch passes to a successor, in the scratch arena. NULL if that is not known.
static mica_value **passed_values(const mica_op *branch, size_t successor) {
  mica_range range = {0};
  mica_branch_operands(branch, successor, &range);
  const size_t count = mica_block_argument_count(mica_op_successor(branch, successor));
  mica_value **values = MICA_SCRATCH(mica_op_context(branch), mica_value *, count + 1);
  for (size_t i = 0; range.count == count && i < count; i++)
    values[i] = mica_op_operand(branch, range.start + i);
  return range.count == count ? values : NULL;
}

// Unreachable blocks

void find_unreachable_blocks(mica_op *root, mica_list *sites) {
  mica_dominance *dominance = mica_dominance_create(mica_context_scratch(mica_op_context(root)));
  for (mica_op *op = root; op; op = mica_op_walk_next(op, root, true))
    for (size_t i = 0; i < mica_op_region_count(op); i++)
      MICA_EACH_BLOCK (block, mica_op_region(op, i))
        if (mica_block_previous(block) && !mica_dominance_is_reachable(dominance, block))
          cut_add_site(sites, (cut_site){op, block, i});
}

// Those of one region go together, since they may use each other, and before any block that holds them.
void erase_blocks(const cut_site *const *sites, size_t count, cut_choice choice) {
  (void)choice;
  for (size_t end = count; end;) {
    const mica_region *region = mica_block_region(sites[end - 1]->block);
    mica_list *blocks = mica_list_create(mica_context_scratch(mica_op_context(sites[end - 1]->op)));
    while (end && mica_block_region(sites[end - 1]->block) == region)
      mica_list_push(blocks, sites[--end]->block);
    mica_block_erase_all(mica_list_items(blocks), mica_list_count(blocks));
  }
}

void cut_unreachable_blocks(mica_op *root) {
  mica_list *sites = mica_list_create(mica_context_scratch(mica_op_context(root)));
  find_unreachable_blocks(root, sites);
  erase_blocks(mica_list_items(sites), mica_list_count(sites), CHOOSE_FIRST);
}

static mica_list *unreachable_blocks_around(mica_op *op) {
  mica_list *sites = mica_list_create(mica_context_scratch(mica_op_context(op)));
  while (mica_op_parent(op))
    op = mica_op_parent(op);
  find_unreachable_blocks(op, sites);
  return sites;
}

// Cuts at each site, and erases the blocks that this cuts off. If those stayed, a fault that shows in the text alone
// would be left stranded in one of them.
static void reroute(const cut_site *const *sites, size_t count, cut_make_fn *make, cut_choice choice) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(sites[0]->op));
  mica_map *was_unreachable = mica_map_create(scratch);
  const mica_list *before = unreachable_blocks_around(sites[0]->op);
  const cut_site *site;
  for (size_t i = 0; (site = mica_list_at(before, i)); i++)
    mica_map_set(was_unreachable, site->block, site);
  for (size_t i = 0; i < count; i++)
    make(sites[i], choice);
  const mica_list *after = unreachable_blocks_around(sites[0]->op);
  mica_list *cut_off = mica_list_create(scratch);
  for (size_t i = 0; (site = mica_list_at(after, i)); i++)
    if (!mica_map_get(was_unreachable, site->block))
      mica_list_push(cut_off, site);
  erase_blocks(mica_list_items(cut_off), mica_list_count(cut_off), choice);
}

// Forks

void find_forks(mica_op *root, mica_list *sites) {
  MICA_EACH_NESTED_OP (op, root)
    if (is_fork(op))
      cut_add_site(sites, (cut_site){.op = op});
}

void find_side_ways(mica_op *root, mica_list *sites) {
  MICA_EACH_NESTED_OP (op, root)
    for (size_t i = 1; i < mica_op_successor_count(op); i++)
      if (mica_op_successor(op, i) != mica_op_successor(op, 0))
        cut_add_site(sites, (cut_site){op, .index = i});
}

// Has one way of a branch lead where another does.
static void copy_way(mica_op *branch, size_t from, size_t to) {
  mica_block *target = mica_op_successor(branch, from);
  mica_value **values = passed_values(branch, from);
  mica_op_set_successor(branch, to, target);
  if (values && mica_op_has_trait(branch, MICA_TRAIT_BRANCH))
    mica_branch_set_operands(branch, to, values, mica_block_argument_count(target));
}

static void straighten(const cut_site *site, cut_choice choice) {
  const size_t count = mica_op_successor_count(site->op);
  size_t way = choice == CHOOSE_LAST ? count - 1 : 0;
  while (way && mica_op_successor(site->op, way) == mica_op_successor(site->op, 0))
    way--;
  for (size_t i = 0; i < count; i++)
    copy_way(site->op, way, i);
}

static void close_way(const cut_site *site, cut_choice choice) {
  (void)choice;
  copy_way(site->op, 0, site->index);
}

void take_one_way(const cut_site *const *sites, size_t count, cut_choice choice) {
  reroute(sites, count, straighten, choice);
}

void close_ways(const cut_site *const *sites, size_t count, cut_choice choice) {
  reroute(sites, count, close_way, choice);
}

// Chains

// The op that alone leads to the block and leads nowhere else, or NULL.
static mica_op *only_way_in(const mica_block *block) {
  mica_op *branch = mica_block_first_edge(block) ? mica_edge_op(mica_block_first_edge(block)) : NULL;
  MICA_EACH_EDGE (edge, block)
    if (mica_edge_op(edge) != branch)
      return NULL;
  return branch && !is_fork(branch) && mica_op_block(branch) != block && !mica_op_is_used(branch) ? branch : NULL;
}

static void add_if_chained(mica_block *block, mica_list *sites) {
  if (only_way_in(block))
    cut_add_site(sites, (cut_site){mica_block_parent(block), block, 0});
}

void find_chained_blocks(mica_op *root, mica_list *sites) {
  find_in_blocks(root, sites, add_if_chained);
}

void merge_chained_block(const cut_site *site, cut_choice choice) {
  (void)choice;
  mica_op *branch = only_way_in(site->block);
  mica_value **values = branch ? passed_values(branch, 0) : NULL;
  if (!values)
    return;
  mica_block *target = mica_op_block(branch);
  mica_op_erase(branch);
  mica_block_merge(site->block, target, NULL, values, mica_block_argument_count(site->block));
}

// Arguments

// Those of an entry block must be unused, and a registered op other than a function says what arguments its regions
// take.
static void add_erasable_arguments(mica_block *block, mica_list *sites) {
  mica_op *parent = mica_block_parent(block);
  if (!mica_block_previous(block) && !mica_op_has_trait(parent, MICA_TRAIT_FUNCTION) &&
      !mica_op_has_trait(parent, MICA_TRAIT_UNREGISTERED))
    return;
  for (size_t i = 0; i < mica_block_argument_count(block); i++)
    if (mica_block_previous(block) || !mica_value_first_use(mica_block_argument(block, i)))
      cut_add_site(sites, (cut_site){parent, block, i});
}

void find_erasable_arguments(mica_op *root, mica_list *sites) {
  find_in_blocks(root, sites, add_erasable_arguments);
}

void erase_argument(const cut_site *site, cut_choice choice) {
  mica_value *argument = mica_block_argument(site->block, site->index);
  if (mica_value_first_use(argument)) {
    mica_value *stand_in = cut_stand_in(mica_block_first_op(site->block), mica_value_type(argument), choice);
    if (!stand_in)
      return;
    mica_value_replace_uses(argument, stand_in);
  }
  const size_t count = mica_block_argument_count(site->block) - 1;
  MICA_EACH_EDGE (edge, site->block) {
    mica_value **values = passed_values(mica_edge_op(edge), mica_edge_index(edge));
    for (size_t i = site->index; values && i < count; i++)
      values[i] = values[i + 1];
    if (values)
      mica_branch_set_operands(mica_edge_op(edge), mica_edge_index(edge), values, count);
  }
  mica_block_erase_argument(site->block, site->index);
  cut_retype_function(site->op);
}

// Regions

void find_inner_regions(mica_op *root, mica_list *sites) {
  MICA_EACH_NESTED_OP (op, root)
    for (size_t i = 0; !mica_op_has_trait(op, MICA_TRAIT_FUNCTION) && i < mica_op_region_count(op); i++)
      if (mica_op_entry(op, i))
        cut_add_site(sites, (cut_site){op, .index = i});
}

void clear_region(const cut_site *site, cut_choice choice) {
  (void)choice;
  mica_region_clear(mica_op_region(site->op, site->index));
}

// Puts the body in its op's place, to run once. What it yields last stands in for the op's last results.
void hoist_region(const cut_site *site, cut_choice choice) {
  mica_op *op = site->op;
  mica_block *body = mica_op_entry(op, site->index);
  if (mica_block_next(body))
    return;
  mica_value **arguments = mica_block_arguments(body);
  for (size_t i = 0; i < mica_block_argument_count(body); i++)
    if (!(arguments[i] = cut_stand_in(op, mica_value_type(arguments[i]), choice)))
      return;
  mica_op *last = mica_block_last_op(body);
  mica_block_merge(body, mica_op_block(op), op, arguments, mica_block_argument_count(body));
  if (!last || !mica_op_has_trait(last, MICA_TRAIT_TERMINATOR)) {
    cut_replace(op, NULL, 0, choice);
    return;
  }
  const size_t yielded = mica_op_operand_count(last), results = mica_op_result_count(op);
  const size_t skipped = yielded > results ? yielded - results : 0;
  cut_replace(op, mica_op_operands(last) + skipped, yielded - skipped, choice);
  cut_replace(last, NULL, 0, choice);
}
