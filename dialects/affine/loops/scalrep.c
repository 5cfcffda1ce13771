// `affine-scalrep`: replaces a load by the value that its element is known to have, and then erases the stores that
// nothing can read. Each access looks a bounded way along its pool.
#include "accesses.h"

// How many accesses one looks at in each direction, and how many regions a value is forwarded into.
enum { SEARCH_LIMIT = 64, NESTING_LIMIT = 32 };

static logged_access *neighbor(const logged_access *self, ptrdiff_t offset) {
  return mica_list_at(self->pool->accesses, self->place + (size_t)offset);
}

static bool runs_in_order(const mica_block *block) {
  const mica_op *holder = mica_block_parent(block);
  return !mica_op_has_trait(holder, MICA_TRAIT_GRAPH) && !mica_op_has_trait(holder, MICA_TRAIT_UNREGISTERED);
}

// Loads

// Whether an earlier access has always run when a load does. `repeated` is then the outermost op between the two that
// may run the load many times, or NULL.
static bool comes_first(const logged_access *source, const logged_access *load, const mica_op **repeated) {
  const mica_op *op = load->op;
  *repeated = NULL;
  for (size_t depth = 0; mica_op_block(op) != mica_op_block(source->op); depth++) {
    op = mica_op_parent(op);
    if (depth == NESTING_LIMIT || !mica_op_has_trait(op, MICA_TRAIT_RECURSIVE_EFFECTS) ||
        mica_op_has_trait(op, MICA_TRAIT_ISOLATED))
      return false;
    *repeated = mica_op_is(op, "affine.if") ? *repeated : op;
  }
  return runs_in_order(mica_op_block(op));
}

static bool refuse_for(const logged_access *load, const logged_access *write) {
  mica_diagnostic *remark =
      MICA_REMARK_CREATE(load->op, MICA_REMARK_MISSED, "stays, since its element may have changed");
  MICA_ADD_NOTE(remark, mica_op_loc(write->op), "'{}' may write it", mica_op_name(write->op));
  return mica_diagnostic_emit(remark);
}

// Whether the element is left alone from the load to the end of an op around it.
static bool lasts_through(const access_log *log, const logged_access *load, const mica_op *op) {
  const size_t end = log_end_of(log, op);
  const logged_access *next;
  for (ptrdiff_t i = 1; (next = neighbor(load, i)) && next->position < end; i++)
    if (i > SEARCH_LIMIT || (next->writes && access_overlap(next, load) != OVERLAP_NONE))
      return i <= SEARCH_LIMIT && refuse_for(load, next);
  return true;
}

static const logged_access *find_source(const access_log *log, const logged_access *load) {
  const logged_access *earlier;
  for (ptrdiff_t i = 1; i <= SEARCH_LIMIT && (earlier = neighbor(load, -i)); i++) {
    if (!earlier->writes && !memory_is_same(earlier->memory, load->memory))
      continue;
    const overlap found = access_overlap(earlier, load);
    const mica_op *repeated;
    if (found == OVERLAP_EXACT && comes_first(earlier, load, &repeated))
      return !repeated || lasts_through(log, load, repeated) ? earlier : NULL;
    if (earlier->writes && found != OVERLAP_NONE)
      return refuse_for(load, earlier), NULL;
  }
  return NULL;
}

// The load is erased later, since the log may have its result among some subscripts.
static void forward(const access_log *log, logged_access *load, mica_pass *pass) {
  const logged_access *source = find_source(log, load);
  if (!source || !mica_rewrite_begin(load->op, "forward-to-load"))
    return;
  MICA_REMARK_AT(load->op, MICA_REMARK_PASSED, "is replaced by the value of an earlier '{}'", mica_op_name(source->op));
  load->value = source->writes ? mica_op_field(source->op, "value") : source->value;
  load->is_gone = true;
  mica_value_replace_uses(mica_op_result(load->op, 0), load->value);
  loop_end_rewrite(mica_op_context(load->op), pass, "loads replaced");
}

// Stores

static bool is_overwritten(const logged_access *store) {
  const logged_access *later;
  for (ptrdiff_t i = 1; i <= SEARCH_LIMIT && (later = neighbor(store, i)); i++) {
    if (later->is_gone || (later->writes && mica_op_block(later->op) != mica_op_block(store->op)))
      continue;
    const overlap found = access_overlap(later, store);
    if (later->writes ? found == OVERLAP_EXACT : found != OVERLAP_NONE)
      return later->writes && runs_in_order(mica_op_block(store->op));
  }
  return false;
}

static void drop_if_overwritten(logged_access *store, mica_pass *pass) {
  mica_context *context = mica_op_context(store->op);
  if (!is_overwritten(store) || !mica_rewrite_begin(store->op, "erase-overwritten-store"))
    return;
  MICA_REMARK_AT(store->op, MICA_REMARK_PASSED, "is erased, since it is overwritten before anything reads it");
  mica_op_erase(store->op);
  loop_end_rewrite(context, pass, "stores erased");
}

// Buffers

static bool only_writes(const mica_op *op) {
  return mica_op_is(op, "affine.store") || mica_op_is(op, "affine.vector_store") ||
         (mica_op_effects(op) == MICA_EFFECT_FREE && mica_op_operand_count(op) == 1 && !mica_op_result_count(op));
}

static void drop_if_unread(mica_value *allocation, mica_pass *pass) {
  mica_op *op = mica_value_op(allocation);
  mica_context *context = mica_op_context(op);
  MICA_EACH_USE (use, allocation)
    if (!only_writes(mica_use_op(use)))
      return;
  if (mica_op_effects(op) != MICA_EFFECT_ALLOCATE || mica_op_result_count(op) != 1 ||
      !mica_rewrite_begin(op, "erase-unread-buffer"))
    return;
  MICA_REMARK_AT(op, MICA_REMARK_PASSED, "is erased with its stores, since nothing reads it");
  while (mica_value_first_use(allocation))
    mica_op_erase(mica_use_op(mica_value_first_use(allocation)));
  mica_op_erase(op);
  loop_end_rewrite(context, pass, "buffers erased");
}

bool loop_run_scalar_replacement(mica_op *root, mica_pass *pass) {
  access_log log = log_create(mica_op_context(root));
  log_add(&log, root);
  logged_access *const *accesses = mica_list_items(log.accesses);
  const size_t count = mica_list_count(log.accesses);
  for (size_t i = 0; i < count; i++)
    if (accesses[i]->value && !accesses[i]->writes)
      forward(&log, accesses[i], pass);
  for (size_t i = 0; i < count; i++)
    if (accesses[i]->value && accesses[i]->writes)
      drop_if_overwritten(accesses[i], pass);
  for (size_t i = 0; i < count; i++)
    if (accesses[i]->is_gone)
      mica_op_erase(accesses[i]->op);
  for (size_t i = 0; i < mica_list_count(log.pools); i++) {
    const access_pool *pool = mica_list_at(log.pools, i);
    if (pool->allocation)
      drop_if_unread(pool->allocation, pass);
  }
  mica_arena_destroy(log.arena);
  return true;
}
