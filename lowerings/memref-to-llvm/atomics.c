// Atomic updates. LLVM has an instruction for most. The others compute in a loop, until no other thread has come
// between.
#include "lower.h"

#include <string.h>

static const struct update {
  const char *kind, *atomic, *plain; // The second may be NULL.
} updates[] = {
    {"assign", "xchg", NULL},
    {"addi", "add", "llvm.add"},
    {"muli", NULL, "llvm.mul"},
    {"andi", "_and", "llvm.and"},
    {"ori", "_or", "llvm.or"},
    {"xori", "_xor", "llvm.xor"},
    {"maxs", "max", "llvm.intr.smax"},
    {"mins", "min", "llvm.intr.smin"},
    {"maxu", "umax", "llvm.intr.umax"},
    {"minu", "umin", "llvm.intr.umin"},
    {"addf", "fadd", "llvm.fadd"},
    {"mulf", NULL, "llvm.fmul"},
    {"maximumf", "fmaximum", "llvm.intr.maximum"},
    {"minimumf", "fminimum", "llvm.intr.minimum"},
    {"maxnumf", "fmax", "llvm.intr.maxnum"},
    {"minnumf", "fmin", "llvm.intr.minnum"},
};

static bool can_be_atomic(const mica_llvm_site *site) {
  const uint32_t width = mica_type_width(site->types[0]);
  return (width >= 8 && !(width & (width - 1)) && site->types[0] == mica_op_field_type(site->op, "result")) ||
         mica_rewriter_decline(site->rewriter, "LLVM has no atomic access to such an element");
}

static mica_value *reinterpret(const mica_llvm_site *site, mica_value *value, const mica_type *type) {
  return value && mica_value_type(value) != type
             ? MICA_BUILD_VALUE(site->builder, "llvm.bitcast", MICA_OPERANDS(value), MICA_RESULTS(type))
             : value;
}

// The loop compares bits, which a NaN has like any number. `compute` gives the new element from the old.
static mica_value *build_exchange(const mica_llvm_site *site,
                                  mica_value *(*compute)(const mica_llvm_site *site, mica_value *old)) {
  mica_block *rest = mica_llvm_split_block(site);
  mica_value *address = rest ? accessed_address(site) : NULL;
  if (!address)
    return NULL;
  mica_context *context = mica_op_context(site->op);
  const mica_type *bits = mica_type_int(context, mica_type_width(site->types[0]));
  const mica_attr *relaxed = mica_attr_enum_case(context, "llvm.ordering", "monotonic");
  mica_value *first = MICA_BUILD_VALUE(
      site->builder, "llvm.load", MICA_OPERANDS(address), MICA_RESULTS(bits),
      MICA_NAMED_ATTRS({"ordering", relaxed},
                       {"alignment", mica_attr_int(mica_type_int(context, 64), mica_type_width(bits) / 8)}));
  mica_block *attempt = add_block(site, &bits, 1);
  jump(site, attempt, &first, 1);
  mica_builder_set_point(site->builder, attempt, NULL);
  mica_value *expected = mica_block_argument(attempt, 0), *old = reinterpret(site, expected, site->types[0]);
  mica_value *outcome = MICA_BUILD_VALUE(
      site->builder, "llvm.cmpxchg", MICA_OPERANDS(address, expected, reinterpret(site, compute(site, old), bits)),
      MICA_NAMED_ATTRS({"success_ordering", mica_attr_enum_case(context, "llvm.ordering", "acq_rel")},
                       {"failure_ordering", relaxed}));
  mica_value *found = mica_llvm_extract(site->builder, outcome, &(int64_t){0}, 1);
  mica_value *is_done = mica_llvm_extract(site->builder, outcome, &(int64_t){1}, 1);
  return MICA_BUILD(site->builder, "llvm.cond_br",
                    MICA_FIELDS(MICA_FIELD("condition", is_done), MICA_FIELD("falseDestOperands", found)),
                    MICA_SUCCESSORS(rest, attempt))
             ? old
             : NULL;
}

static const struct update *update_of(const mica_op *op) {
  const char *kind = mica_enum_case_name(mica_op_context(op), "memref.atomic_kind",
                                         (uint64_t)mica_attr_int_value(mica_op_attr(op, "kind")));
  const struct update *update = updates;
  while (update + 1 < updates + MICA_COUNT(updates) && strcmp(update->kind, kind) != 0)
    update++;
  return update;
}

static mica_value *combine(const mica_llvm_site *site, mica_value *old) {
  return MICA_BUILD_VALUE(site->builder, update_of(site->op)->plain, MICA_OPERANDS(old, site->operands[0]));
}

mica_value *build_atomic(mica_llvm_site *site) {
  mica_context *context = mica_op_context(site->op);
  const struct update *update = update_of(site->op);
  if (!can_be_atomic(site))
    return NULL;
  if (!update->atomic || (update->plain && mica_type_width(site->types[0]) > 64))
    return build_exchange(site, combine);
  return MICA_BUILD_VALUE(site->builder, "llvm.atomicrmw", MICA_OPERANDS(accessed_address(site), site->operands[0]),
                          MICA_NAMED_ATTRS({"bin_op", mica_attr_enum_case(context, "llvm.atomic_op", update->atomic)},
                                           {"ordering", mica_attr_enum_case(context, "llvm.ordering", "acq_rel")}));
}

// The body's ops are lowered when their turn comes.
static mica_value *inline_body(const mica_llvm_site *site, mica_value *old) {
  mica_block *attempt = mica_builder_block(site->builder);
  mica_block_merge(mica_op_entry(site->op, 0), attempt, NULL, &old, 1);
  mica_value *yielded = mica_op_operand(mica_block_last_op(attempt), 0);
  mica_op_erase(mica_block_last_op(attempt));
  return yielded;
}

mica_value *build_generic_atomic(mica_llvm_site *site) {
  return can_be_atomic(site) ? build_exchange(site, inline_body) : NULL;
}
