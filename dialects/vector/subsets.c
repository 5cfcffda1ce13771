// Transfers, loads and stores as subsets (mica/subset.h), so that a loop can keep what they move in a vector.
//
// A read pads the lanes that are masked off or past the end, and a write drops them. A vector that goes straight from
// one turn to the next has other things there, so the padding is put back unless nothing can tell.
#include "access.h"

#include <mica/subset.h>
#include <string.h>

enum { MOST_USES = 512 };

static bool is_padded(const mica_vector_access *access) {
  bool is_guarded = false;
  for (size_t i = 0; i < access->rank; i++)
    is_guarded |= access->is_guarded[i];
  return is_guarded || access->mask;
}

// The rows of a plain load may run into each other.
static bool can_be_carried(const mica_vector_access *access) {
  const bool has_plain_lanes = access->rank && access->rank == vector_rank(access->type);
  return access_keeps_elements(access) && (has_plain_lanes || !is_padded(access)) &&
         (access->rank < 2 || access_is_transfer(access->op));
}

static bool matches(const mica_op *op, const mica_op *other) {
  const mica_vector_access a = access_of(op), b = access_of(other);
  return can_be_carried(&a) && can_be_carried(&b) && a.mask == b.mask && accesses_have_same_place(&a, &b);
}

// Padding

static bool keeps_lanes_apart(const mica_use *use) {
  const mica_op *op = mica_use_op(use);
  const bool is_accumulator = (mica_op_is(op, "vector.contract") || mica_op_is(op, "vector.outerproduct") ||
                               mica_op_is(op, "vector.multi_reduction")) &&
                              !strcmp(mica_use_field(use, NULL), "acc");
  return (is_accumulator || mica_op_has_trait(op, MICA_TRAIT_ELEMENTWISE)) && !masking_op(op) && !mica_op_effects(op) &&
         mica_op_is_speculatable(op);
}

// Whether a use starts a value that a loop carries, or hands it to the next turn.
static bool is_carried(const mica_use *use, mica_carried *carried) {
  const mica_op *op = mica_use_op(use);
  if (mica_op_has_trait(op, MICA_TRAIT_TERMINATOR))
    return mica_op_loop_carried(mica_op_parent(op), mica_use_index(use), carried) && carried->next == use;
  return mica_op_loop_carried(op, 0, carried) &&
         mica_op_loop_carried(op, mica_use_index(use) - mica_use_index(carried->initial), carried) && carried->next;
}

// Whether each lane of a vector affects only that same lane of what `write` is given, and can make nothing go wrong.
static bool stays_in_lane(const mica_value *vector, const mica_op *write) {
  mica_arena *scratch = mica_context_scratch(mica_op_context(write));
  mica_list *pending = mica_list_create(scratch);
  mica_map *seen = mica_map_create(scratch);
  for (size_t count = 0; vector; vector = mica_list_pop(pending)) {
    if (mica_map_set(seen, vector, vector))
      continue;
    MICA_EACH_USE (use, vector) {
      mica_carried carried;
      if (++count > MOST_USES)
        return false;
      if (is_carried(use, &carried)) {
        mica_list_push(pending, carried.argument);
        mica_list_push(pending, carried.result);
      } else if (keeps_lanes_apart(use)) {
        for (size_t i = 0; i < mica_op_result_count(mica_use_op(use)); i++)
          mica_list_push(pending, mica_op_result(mica_use_op(use), i));
      } else if (mica_use_op(use) != write) {
        return false;
      }
    }
  }
  return true;
}

// The lanes that a read takes from its base. Its own mask has its dimensions in the order of the base.
static mica_value *build_taken_lanes(mica_builder *builder, const mica_vector_access *read) {
  mica_context *context = mica_builder_context(builder);
  mica_value **room = MICA_SCRATCH(context, mica_value *, read->rank);
  int64_t *order = MICA_SCRATCH(context, int64_t, read->rank);
  for (size_t i = 0; i < read->rank; i++) {
    const size_t dimension = (size_t)read->dimensions[i];
    mica_value *size = mica_builder_index(builder, mica_builder_size(builder, read->base, dimension));
    room[i] = MICA_BUILD_OR_FOLD(builder, "arith.subi", MICA_OPERANDS(size, read->indices[dimension]));
    for (size_t j = 0; j < read->rank; j++)
      order[i] += read->dimensions[j] < read->dimensions[i];
  }
  const mica_type *type = mica_type_with_scalar(read->type, mica_type_int(context, 1));
  mica_value *inside = MICA_BUILD_VALUE(builder, "vector.create_mask", .operands = room, .operand_count = read->rank,
                                        MICA_RESULTS(type));
  if (!read->mask)
    return inside;
  mica_value *selected = MICA_BUILD_OR_FOLD(
      builder, "vector.transpose", MICA_OPERANDS(read->mask), MICA_RESULTS(type),
      MICA_NAMED_ATTRS({"permutation", mica_attr_int_array(mica_type_int(context, 64), order, read->rank)}));
  return MICA_BUILD_VALUE(builder, "arith.andi", MICA_OPERANDS(inside, selected));
}

static void keep_padding(mica_op *op, const mica_op *write) {
  const mica_vector_access read = access_of(op);
  mica_value *vector = mica_op_result(op, 0);
  if (!is_padded(&read) || stays_in_lane(vector, write))
    return;
  mica_builder *builder = mica_builder_before(op);
  mica_builder_set_after(builder, op);
  mica_value *taken = build_taken_lanes(builder, &read);
  mica_value *padding = MICA_BUILD_OR_FOLD(builder, "vector.broadcast", MICA_OPERANDS(mica_op_field(op, "padding")),
                                           MICA_RESULTS(read.type));
  mica_value *padded = MICA_BUILD_VALUE(builder, "arith.select", MICA_OPERANDS(taken, padding, padding));
  if (!padded)
    return;
  mica_value_replace_uses(vector, padded);
  mica_op_set_operand(mica_value_op(padded), 1, vector);
}

bool vector_attach_subsets(mica_context *context) {
  static const mica_subset_interface reads = {MICA_IMPLEMENT_SUBSET, .whole = "base", .part = "result",
                                              .matches = matches, .keep_padding = keep_padding};
  static const mica_subset_interface writes = {MICA_IMPLEMENT_SUBSET, .whole = "base", .part = "value",
                                               .matches = matches};
  return mica_interface_attach(context, "vector.transfer_read", &reads) &&
         mica_interface_attach(context, "vector.load", &reads) &&
         mica_interface_attach(context, "vector.transfer_write", &writes) &&
         mica_interface_attach(context, "vector.store", &writes);
}
