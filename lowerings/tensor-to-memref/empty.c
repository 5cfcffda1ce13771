// `eliminate-empty-tensors`. A tensor that is computed in an empty one and then copied into a destination might as well
// be computed there. The empty tensor's elements are poison, so any others will do in their place.
#include "rules.h"

#include <mica/analysis.h>
#include <mica/rewrite.h>

// How many ops are looked through from one copy, and moved for it. These keep the work for each constant.
enum { LONGEST_CHAIN = 256, MOST_MOVED = 32 };

static bool keeps_size(mica_carried carried) {
  const mica_value *next = mica_use_value(carried.next);
  for (size_t i = 0; i < LONGEST_CHAIN && mica_value_tied_init(next); i++)
    next = mica_use_value(mica_value_tied_init(next));
  return next == carried.argument || mica_type_element_count(mica_value_type(carried.argument)) != MICA_DYNAMIC;
}

// The use by which a value gets the buffer of an operand with the same shape, or NULL.
static mica_use *use_before(const mica_value *value) {
  const mica_op *op = mica_value_op(value);
  mica_carried carried;
  if (op && mica_op_loop_carried(op, mica_value_index(value), &carried)) // A turn may yield another dynamic size.
    return !carried.next || keeps_size(carried) ? carried.initial : NULL;
  if (mica_op_has_trait(op, MICA_TRAIT_WRAPPER))
    return mica_op_use(mica_block_last_op(mica_op_entry(op, 0)), mica_value_index(value));
  return mica_op_is(op, "tensor.cast") ? mica_op_use(op, 0) : mica_value_tied_init(value);
}

static mica_use *find_empty_use(const mica_op *copy) {
  mica_use *use = mica_op_use(copy, 0);
  for (size_t i = 0; use && i < LONGEST_CHAIN; i++, use = use_before(mica_use_value(use)))
    if (mica_op_is(mica_value_op(mica_use_value(use)), "tensor.empty"))
      return i ? use : NULL;
  return NULL;
}

typedef struct hoisting {
  mica_dominance *dominance;
  mica_op *point;
  mica_list *ops; // To move before the point, each after those that it uses.
  size_t visited;
} hoisting;

// Whether an op's operands, from `first` on, are there by the point, or can be computed that early.
static bool can_precede(hoisting *early, const mica_op *op, size_t first) {
  for (size_t i = first; i < mica_op_operand_count(op); i++) {
    mica_op *maker = mica_value_op(mica_op_operand(op, i));
    if (mica_dominance_reaches(early->dominance, mica_op_operand(op, i), early->point))
      continue;
    if (!maker || maker == early->point || ++early->visited > MOST_MOVED ||
        mica_op_block(maker) != mica_op_block(early->point) || mica_op_region_count(maker) || mica_op_effects(maker) ||
        !mica_op_is_speculatable(maker) || !can_precede(early, maker, 0))
      return false;
    mica_list_push(early->ops, maker);
  }
  return true;
}

static void hoist(const hoisting *early) {
  for (size_t i = 0; i < mica_list_count(early->ops); i++) {
    mica_op *op = mica_list_at(early->ops, i);
    if (!mica_dominance_reaches(early->dominance, mica_op_result(op, 0), early->point))
      mica_op_move(op, mica_op_block(early->point), early->point);
  }
}

// The part of the destination that a copy writes, as a tensor.
static mica_value *build_destination(mica_builder *builder, mica_op *copy) {
  mica_value *dest = mica_op_field(copy, "dest");
  const mica_type *type = mica_value_type(dest);
  mica_slice slice;
  if (mica_op_get_slice(copy, &slice))
    return MICA_BUILD_VALUE(builder, "tensor.extract_slice", MICA_FIELDS(MICA_FIELD("source", dest)),
                            MICA_SLICE_LISTS(slice), MICA_RESULTS(mica_value_type(slice.part)));
  if (mica_type_kind_of(type) == MICA_TYPE_TENSOR)
    return dest;
  // The promise of being the only way to the buffer passes to the tensor.
  const mica_attr *unit = mica_attr_unit(mica_op_context(copy));
  mica_op_set_attr(copy, "restrict", NULL);
  return MICA_BUILD_VALUE(
      builder, "bufferization.to_tensor", MICA_OPERANDS(dest), MICA_NAMED_ATTRS({"restrict", unit}, {"writable", unit}),
      MICA_RESULTS(mica_type_tensor(mica_type_element(type), mica_type_shape(type), mica_type_rank(type), NULL)));
}

// A buffer gets its new contents earlier than it did, so nothing on the way may look at memory.
static bool may_write_early(const mica_op *user, const mica_op *copy) {
  if (mica_type_kind_of(mica_value_type(mica_op_field(copy, "dest"))) == MICA_TYPE_TENSOR)
    return true;
  const mica_op *op = mica_op_attr(copy, "restrict") ? user : NULL;
  for (size_t i = 0; op && op != copy && i < LONGEST_CHAIN && !mica_op_effects_on(op, mica_op_field(copy, "dest")); i++)
    op = mica_op_next(op);
  return op == copy;
}

// Where the copy would not have run, its slice may lie outside the destination and its sizes may be any.
static bool surely_fits(const mica_op *user, const mica_op *copy) {
  const mica_op *runner = mica_op_interface(copy, MICA_INTERFACE_COMBINING) ? mica_op_parent(copy) : copy;
  return mica_op_block(user) == mica_op_block(runner) ||
         (mica_op_operand_count(copy) == 2 &&
          mica_type_element_count(mica_value_type(mica_op_field(copy, "dest"))) != MICA_DYNAMIC);
}

static void eliminate_for(mica_op *copy, mica_dominance *dominance, mica_list *emptied) {
  mica_use *use = find_empty_use(copy);
  mica_op *user = use ? mica_use_op(use) : NULL;
  if (user && mica_op_has_trait(mica_op_parent(user), MICA_TRAIT_WRAPPER))
    user = mica_op_parent(user);
  if (!user || !mica_type_shapes_agree(mica_value_type(mica_use_value(use)), mica_value_type(mica_op_operand(copy, 0))))
    return;
  hoisting early = {dominance, user, .ops = mica_list_create(mica_context_scratch(mica_op_context(copy)))};
  if (!surely_fits(user, copy) || !can_precede(&early, copy, 1) || !may_write_early(user, copy)) {
    MICA_REMARK_AT(copy, MICA_REMARK_MISSED, "keeps its copy, since the destination is not yet free for '{}'",
                   mica_op_name(user));
    return;
  }
  if (!mica_rewrite_begin(copy, "eliminate empty tensor"))
    return;
  hoist(&early);
  mica_value *empty = mica_use_value(use);
  mica_builder *builder = mica_builder_before(user);
  MICA_REMARK_AT(user, MICA_REMARK_PASSED, "now works in the destination of '{}'", mica_op_name(copy));
  mica_use_set(use, mica_builder_cast(builder, build_destination(builder, copy), mica_value_type(empty)));
  if (!mica_value_first_use(empty))
    mica_list_push(emptied, mica_value_op(empty));
  mica_rewrite_end(mica_op_context(copy));
}

bool buffer_eliminate_empty_tensors(mica_op *root, mica_pass *pass) {
  mica_dominance *dominance = MICA_PASS_ANALYSIS(pass, DOMINANCE);
  mica_arena *scratch = mica_context_scratch(mica_op_context(root));
  mica_list *copies = mica_list_create(scratch), *emptied = mica_list_create(scratch);
  MICA_EACH_NESTED_OP (op, root)
    if (mica_op_is(op, "tensor.insert_slice") || mica_op_is(op, "tensor.parallel_insert_slice") ||
        mica_op_is(op, "bufferization.materialize_in_destination"))
      mica_list_push(copies, op);
  for (mica_op *copy; (copy = mica_list_pop(copies));)
    eliminate_for(copy, dominance, emptied);
  for (mica_op *empty; (empty = mica_list_pop(emptied));)
    if (!mica_op_is_used(empty))
      mica_op_erase(empty);
  return true;
}
