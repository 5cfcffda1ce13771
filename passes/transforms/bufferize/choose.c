// Chooses the operands that are copied. To work in place joins the classes on the two sides of an operand, which is
// allowed if no write of either falls into a span that the other must keep.
//
// The last op goes first, so a write has been placed by the time that its operand is cut from a larger tensor, and what
// gets copied is the slice. The smaller class is looked up in the larger and then moved, so all takes n log² n steps.
#include "transforms/bufferize/body.h"

// A write that has met this many spans which it does not harm is taken to harm the rest.
enum { MOST_SPARED = 256 };

// The op that writes may use the tensor too, or one that follows may write over just what this one does.
static bool spares_use(const operand *write, const operand *cause) {
  if (cause->site == write->site && (cause == write || cause->is_copied))
    return true;
  if (cause->site == write->site && cause->use & MICA_TENSOR_ELEMENTWISE)
    return place_has_same_elements(cause->place, write->place);
  return cause->slice && cause->use & MICA_TENSOR_WRITTEN && place_is_within(write->place, cause->place);
}

// A tensor is not in a buffer that was made after it, though a loop may bring it one that the same op made before.
static bool is_older(const body *self, const tensor *kept, const tensor *origin) {
  return origin && kept->value && kept->defined < origin->defined && mica_value_op(origin->value) &&
         mica_dominance_reaches(self->dominance, kept->value, mica_value_op(origin->value));
}

static bool spares(const body *self, const operand *write, const span *kept) {
  place *held = &kept->tensor->place;
  if (kept->cause && write->moved == kept->tensor && place_has_same_elements(held, write->place))
    return true;
  if (kept->is_direct && spares_use(write, kept->cause))
    return true;
  const bool takes_part = kept->is_direct && !(kept->cause->use & MICA_TENSOR_WRITTEN);
  return place_is_apart(takes_part ? kept->cause->place : held, write->place) ||
         is_older(self, kept->tensor, place_origin(write->place));
}

static bool harms(const body *self, conflict pair) {
  operand *write = pair.write->cause;
  if (write->spared >= MOST_SPARED || !spares(self, write, pair.kept))
    return true;
  write->spared++;
  return false;
}

// Looks in a tree for the other half of a conflict.
static conflict complete(const body *self, const span *tree, conflict half) {
  const span *given = half.write ? half.write : half.kept;
  for (; tree && tree->latest_end >= given->start; tree = tree->children[1]) {
    const conflict earlier = complete(self, tree->children[0], half);
    if (earlier.write || tree->start > given->end)
      return earlier;
    const conflict pair = half.write ? (conflict){given, tree} : (conflict){tree, given};
    if (tree->end >= given->start && harms(self, pair))
      return pair;
  }
  return (conflict){0};
}

// The same for each span of a tree.
static conflict complete_any(const body *self, const span *halves, bool are_writes, const span *tree) {
  conflict found = {0};
  for (; halves && tree && !found.write; halves = halves->children[1]) {
    found = complete_any(self, halves->children[0], are_writes, tree);
    if (!found.write)
      found = complete(self, tree, are_writes ? (conflict){.write = halves} : (conflict){.kept = halves});
  }
  return found;
}

static bool lies_between(conflict pair, const tensor *a, const tensor *b) {
  const tensor *writer = pair.write ? tensor_leader(pair.write->tensor) : NULL;
  return writer && (writer == a || writer == b) && tensor_leader(pair.kept->tensor) == (writer == a ? b : a);
}

// Two large classes may meet at many operands, so a refusal is remembered.
static conflict find_conflict(const body *self, tensor *small, tensor *large) {
  conflict *found = &small->class.refusal;
  if (!lies_between(*found, small, large))
    *found = complete_any(self, small->class.writes, true, large->class.kept);
  if (!found->write)
    *found = complete_any(self, small->class.kept, false, large->class.writes);
  return *found;
}

static void move_spans(span *tree, alias_class *class, bool are_writes) {
  for (span *next; tree; tree = next) {
    next = tree->children[1];
    move_spans(tree->children[0], class, are_writes);
    class_add(class, tree, are_writes);
  }
}

// Has an operand work in place, unless that makes a conflict, which is then returned.
static conflict place_operand(const body *self, operand *each, bool is_forced) {
  tensor *source = tensor_leader(each->tensor), *target = each->targets ? tensor_leader(each->targets->target) : source;
  tensor *small = source->class.size < target->class.size ? source : target, *large = small == source ? target : source;
  span *write = each->use & MICA_TENSOR_WRITTEN ? MICA_NEW(self->arena, span, 1) : NULL;
  conflict found = {0};
  if (write)
    *write = (span){each->site->end, each->site->end, each->tensor, .cause = each};
  if (write && !is_forced)
    found = complete(self, source->class.kept, (conflict){.write = write});
  if (write && !found.write && source != target)
    found = complete(self, target->class.kept, (conflict){.write = write});
  if (!found.write && source != target)
    found = find_conflict(self, small, large);
  if (found.write)
    return found;
  if (source != target) {
    move_spans(small->class.kept, &large->class, false);
    move_spans(small->class.writes, &large->class, true);
    small->leader = large;
  }
  if (write)
    class_add(&large->class, write, true);
  return found;
}

static void choose(const body *self, operand *each) {
  // The turns of a parallel loop promise to keep out of each other's way.
  const bool is_forced = each->use & MICA_TENSOR_STAYS && mica_op_interface(each->site->op, MICA_INTERFACE_COMBINING);
  const bool is_refused = self->shared->options.copies_before_writing && each->use & MICA_TENSOR_WRITTEN &&
                          !(each->use & MICA_TENSOR_STAYS);
  if (!is_refused)
    each->conflict = place_operand(self, each, is_forced);
  each->is_copied = is_refused || each->conflict.write;
}

static void choose_all(const body *self, uint32_t staying) {
  for (size_t i = mica_list_count(self->sites); i--;)
    EACH_OPERAND (each, mica_list_at(self->sites, i))
      if ((each->use & MICA_TENSOR_STAYS) == staying && (each->targets || each->use & MICA_TENSOR_WRITTEN))
        choose(self, each);
}

void body_choose_copies(const body *self) {
  choose_all(self, MICA_TENSOR_STAYS);
  choose_all(self, 0);
}
