// `convert-arith-to-llvm` and `convert-index-to-llvm`. Once an index is an integer the two dialects have the same ops,
// so they share their hooks.

#include "hooks.h"

static mica_value *build_constant(mica_llvm_site *site) {
  if (mica_type_kind_of(mica_value_type(mica_op_result(site->op, 0))) != MICA_TYPE_MEMREF)
    return mica_op_result(mica_llvm_build_like(site, "llvm.mlir.constant"), 0);
  mica_rewriter_decline(site->rewriter, "a constant buffer has no memory, as a 'memref.global' does");
  return NULL;
}

static const mica_llvm_rule arith_rules[] = {
    {MICA_LLVM_RULE("arith.constant"), .build = build_constant},
    {MICA_LLVM_ROW("arith.select", "llvm.select"), .takes_any_float = true},

    {MICA_LLVM_ROW("arith.addi", "llvm.add")},
    {MICA_LLVM_ROW("arith.subi", "llvm.sub")},
    {MICA_LLVM_ROW("arith.muli", "llvm.mul")},
    {MICA_LLVM_ROW("arith.divsi", "llvm.sdiv")},
    {MICA_LLVM_ROW("arith.divui", "llvm.udiv")},
    {MICA_LLVM_ROW("arith.remui", "llvm.urem")},
    {MICA_LLVM_ROW("arith.andi", "llvm.and")},
    {MICA_LLVM_ROW("arith.ori", "llvm.or")},
    {MICA_LLVM_ROW("arith.xori", "llvm.xor")},
    {MICA_LLVM_ROW("arith.shli", "llvm.shl")},
    {MICA_LLVM_ROW("arith.shrsi", "llvm.ashr")},
    {MICA_LLVM_ROW("arith.shrui", "llvm.lshr")},
    {MICA_LLVM_ROW("arith.minsi", "llvm.intr.smin")},
    {MICA_LLVM_ROW("arith.maxsi", "llvm.intr.smax")},
    {MICA_LLVM_ROW("arith.minui", "llvm.intr.umin")},
    {MICA_LLVM_ROW("arith.maxui", "llvm.intr.umax")},
    {MICA_LLVM_ROW("arith.cmpi", "llvm.icmp")},
    {MICA_LLVM_RULE("arith.remsi"), .build = arith_llvm_signed_remainder},
    {MICA_LLVM_RULE("arith.ceildivsi"), .build = arith_llvm_signed_ceiling},
    {MICA_LLVM_RULE("arith.ceildivui"), .build = arith_llvm_unsigned_ceiling},
    {MICA_LLVM_RULE("arith.floordivsi"), .build = arith_llvm_signed_floor},
    {MICA_LLVM_RULE("arith.addui_extended"), .lower = arith_llvm_add_with_carry},
    {MICA_LLVM_RULE("arith.mulsi_extended"), .lower = arith_llvm_wide_product, .user_data = "llvm.sext"},
    {MICA_LLVM_RULE("arith.mului_extended"), .lower = arith_llvm_wide_product, .user_data = "llvm.zext"},

    {MICA_LLVM_ROW("arith.addf", "llvm.fadd")},
    {MICA_LLVM_ROW("arith.subf", "llvm.fsub")},
    {MICA_LLVM_ROW("arith.mulf", "llvm.fmul")},
    {MICA_LLVM_ROW("arith.divf", "llvm.fdiv")},
    {MICA_LLVM_ROW("arith.negf", "llvm.fneg")},
    {MICA_LLVM_ROW("arith.cmpf", "llvm.fcmp")},
    {MICA_LLVM_RULE("arith.remf"), .build = arith_llvm_float_remainder},
    {MICA_LLVM_RULE("arith.minimumf"), .build = arith_llvm_extreme_or_nan, .user_data = (void *)&arith_llvm_least},
    {MICA_LLVM_RULE("arith.maximumf"), .build = arith_llvm_extreme_or_nan, .user_data = (void *)&arith_llvm_greatest},
    {MICA_LLVM_RULE("arith.minnumf"), .build = arith_llvm_extreme_number, .user_data = (void *)&arith_llvm_least},
    {MICA_LLVM_RULE("arith.maxnumf"), .build = arith_llvm_extreme_number, .user_data = (void *)&arith_llvm_greatest},

    {MICA_LLVM_ROW("arith.extsi", "llvm.sext")},
    {MICA_LLVM_ROW("arith.extui", "llvm.zext")},
    {MICA_LLVM_ROW("arith.trunci", "llvm.trunc")},
    {MICA_LLVM_ROW("arith.extf", "llvm.fpext")},
    {MICA_LLVM_ROW("arith.sitofp", "llvm.sitofp")},
    {MICA_LLVM_ROW("arith.uitofp", "llvm.uitofp")},
    {MICA_LLVM_ROW("arith.fptosi", "llvm.fptosi")},
    {MICA_LLVM_ROW("arith.fptoui", "llvm.fptoui")},
    {MICA_LLVM_RULE("arith.truncf"), .build = arith_llvm_truncate_float},
    {MICA_LLVM_RULE("arith.bitcast"), .build = arith_llvm_bitcast, .takes_any_float = true},
    {MICA_LLVM_RULE("arith.index_cast"), .build = arith_llvm_resize, .user_data = "llvm.sext"},
    {MICA_LLVM_RULE("arith.index_castui"), .build = arith_llvm_resize, .user_data = "llvm.zext"},
    {0},
};

static const mica_pattern_def arith_patterns[] = {
    {MICA_PATTERN("expand cast", "arith.extf, arith.truncf, arith.scaling_extf, arith.scaling_truncf"),
     .rewrite = arith_llvm_expand_cast},
    {0},
};

static mica_value *build_index_constant(mica_llvm_site *site) {
  return mica_llvm_int(site->builder, site->index, mica_attr_int_value(mica_op_attr(site->op, "value")));
}

static mica_value *build_index_width(mica_llvm_site *site) {
  return mica_llvm_int(site->builder, site->index, mica_type_width(site->index));
}

static mica_value *build_index_comparison(mica_llvm_site *site) {
  const mica_attr *predicate = mica_attr_child(mica_op_attr(site->op, "pred"), 0);
  const char *name =
      mica_enum_case_name(mica_op_context(site->op), "llvm.icmp_predicate", (uint64_t)mica_attr_int_value(predicate));
  return mica_llvm_compare(site->builder, name, site->operands[0], site->operands[1]);
}

static const mica_llvm_rule index_rules[] = {
    {MICA_LLVM_ROW("index.bool.constant", "llvm.mlir.constant")},
    {MICA_LLVM_ROW("index.add", "llvm.add")},
    {MICA_LLVM_ROW("index.sub", "llvm.sub")},
    {MICA_LLVM_ROW("index.mul", "llvm.mul")},
    {MICA_LLVM_ROW("index.divs", "llvm.sdiv")},
    {MICA_LLVM_ROW("index.divu", "llvm.udiv")},
    {MICA_LLVM_ROW("index.remu", "llvm.urem")},
    {MICA_LLVM_ROW("index.and", "llvm.and")},
    {MICA_LLVM_ROW("index.or", "llvm.or")},
    {MICA_LLVM_ROW("index.xor", "llvm.xor")},
    {MICA_LLVM_ROW("index.shl", "llvm.shl")},
    {MICA_LLVM_ROW("index.shrs", "llvm.ashr")},
    {MICA_LLVM_ROW("index.shru", "llvm.lshr")},
    {MICA_LLVM_ROW("index.mins", "llvm.intr.smin")},
    {MICA_LLVM_ROW("index.maxs", "llvm.intr.smax")},
    {MICA_LLVM_ROW("index.minu", "llvm.intr.umin")},
    {MICA_LLVM_ROW("index.maxu", "llvm.intr.umax")},
    {MICA_LLVM_RULE("index.constant"), .build = build_index_constant},
    {MICA_LLVM_RULE("index.sizeof"), .build = build_index_width},
    {MICA_LLVM_RULE("index.cmp"), .build = build_index_comparison},
    {MICA_LLVM_RULE("index.rems"), .build = arith_llvm_signed_remainder},
    {MICA_LLVM_RULE("index.ceildivs"), .build = arith_llvm_signed_ceiling},
    {MICA_LLVM_RULE("index.ceildivu"), .build = arith_llvm_unsigned_ceiling},
    {MICA_LLVM_RULE("index.floordivs"), .build = arith_llvm_signed_floor},
    {MICA_LLVM_RULE("index.casts"), .build = arith_llvm_resize, .user_data = "llvm.sext"},
    {MICA_LLVM_RULE("index.castu"), .build = arith_llvm_resize, .user_data = "llvm.zext"},
    {0},
};

static const mica_llvm_lowering arith_lowering = {MICA_LLVM_LOWERING("arith"), .rules = arith_rules,
                                                  .patterns = arith_patterns};
static const mica_llvm_lowering index_lowering = {MICA_LLVM_LOWERING("index"), .rules = index_rules};

const mica_pass_def arith_to_llvm_passes[] = {
    {MICA_PASS("convert-arith-to-llvm", "Turns each op of `arith` into those of `llvm`."),
     MICA_LLVM_PASS(&arith_lowering), .title = "ArithToLLVMConversionPass", .options = MICA_LLVM_INDEX_OPTION,
     .depends = "arith, llvm", .gives_way = true},
    {MICA_PASS("convert-index-to-llvm", "Turns each op of `index` into those of `llvm`."),
     MICA_LLVM_PASS(&index_lowering), .title = "ConvertIndexToLLVMPass", .options = MICA_LLVM_INDEX_OPTION,
     .depends = "llvm", .gives_way = true},
    {0},
};
