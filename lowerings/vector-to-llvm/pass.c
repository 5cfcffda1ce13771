// `convert-vector-to-llvm`: the rule for each op, and what all of them check first.
#include <mica/pass.h>

#include "rules.h"

static bool is_lowerable(const mica_llvm_site *site, const mica_value *value) {
  enum { HIGHEST_RANK = 64 };
  const mica_type *type = mica_value_type(value);
  if (!mica_llvm_convert_type(site, type))
    return false;
  if (mica_type_kind_of(type) != MICA_TYPE_VECTOR)
    return true;
  if (mica_type_rank(type) > HIGHEST_RANK)
    return decline(site, "it works on a vector of more than 64 dimensions");
  return (uint64_t)mica_type_element_count(type) <= MOST_ELEMENTS || decline(site, TOO_LARGE);
}

bool has_lowerable_types(const mica_llvm_site *site) {
  for (size_t i = 0; i < mica_op_operand_count(site->op); i++)
    if (!is_lowerable(site, mica_op_operand(site->op, i)))
      return false;
  for (size_t i = 0; i < mica_op_result_count(site->op); i++)
    if (!is_lowerable(site, mica_op_result(site->op, i)))
      return false;
  return true;
}

static bool lower_step(mica_llvm_site *site) {
  return (site->results[0] = row_steps(site, site->types[0])) != NULL;
}

typedef struct hook {
  bool (*lower)(mica_llvm_site *site);
} hook;

// An op that is still in its `vector.mask` is one with which that could not be lowered.
static bool lower_checked(mica_llvm_site *site) {
  if (masking_operand(site, "mask"))
    return decline(site, "it is lowered only together with its 'vector.mask'");
  return has_lowerable_types(site) && ((const hook *)site->user_data)->lower(site);
}

#define RULE(names, function)                                                                                          \
  MICA_LLVM_RULE(names), .lower = lower_checked, .user_data = &(hook) {                                                \
    function                                                                                                           \
  }

static const mica_llvm_rule rules[] = {
    {RULE("vector.broadcast, vector.transpose, vector.shuffle, vector.extract_strided_slice, "
          "vector.insert_strided_slice, vector.from_elements, vector.to_elements",
          lower_movement)},
    {RULE("vector.extract", lower_extract)},
    {RULE("vector.insert", lower_insert)},
    {RULE("vector.shape_cast", lower_shape_cast)},
    {RULE("vector.interleave", lower_interleave)},
    {RULE("vector.deinterleave", lower_deinterleave)},
    {RULE("vector.scalable.extract", lower_scalable_extract)},
    {RULE("vector.scalable.insert", lower_scalable_insert)},
    {RULE("vector.bitcast", lower_bitcast)},
    {RULE("vector.create_mask, vector.constant_mask", lower_box_mask)},
    {RULE("vector.mask", lower_masking)},
    {RULE("vector.transfer_read, vector.transfer_write, vector.load, vector.store, vector.maskedload, "
          "vector.maskedstore, vector.expandload, vector.compressstore, vector.gather, vector.scatter",
          lower_access)},
    {RULE("vector.type_cast", lower_type_cast)},
    {RULE("vector.reduction, vector.multi_reduction, vector.contract, vector.outerproduct", lower_accumulation)},
    {RULE("vector.scan", lower_scan)},
    {RULE("vector.step", lower_step)},
    {RULE("vector.print", lower_print)},
    {MICA_LLVM_ROW("vector.fma", "llvm.intr.fma")},
    {MICA_LLVM_ROW("vector.vscale", "llvm.intr.vscale")},
    {0},
};

static const mica_llvm_lowering lowering = {MICA_LLVM_LOWERING("vector"), .rules = rules};

const mica_pass_def vector_to_llvm_passes[] = {
    {
        MICA_PASS("convert-vector-to-llvm", "Lowers vectors of any rank to LLVM's, which have one dimension."),
        .title = "ConvertVectorToLLVMPass",
        .options = "reassociate-fp-reductions: bool = false, vector-contract-lowering: dot | outerproduct = dot, "
                   "force-32bit-vector-indices: bool = true",
        .depends = "arith, llvm, vector",
        MICA_LLVM_PASS(&lowering),
        .gives_way = true,
    },
    {0},
};
