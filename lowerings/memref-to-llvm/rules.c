// The rules for `memref`, with the hooks of its accesses and hints.
#include "lower.h"

// Accesses

static mica_value *address_at(const mica_llvm_site *site, bool is_in_bounds) {
  return mica_llvm_element_address(site, mica_op_field(site->op, "memref"),
                                   mica_op_field_values(site->op, "indices", NULL), is_in_bounds);
}

mica_value *accessed_address(const mica_llvm_site *site) {
  return address_at(site, true);
}

static bool carry_hints(const mica_llvm_site *site, mica_op *access) {
  if (access && mica_op_attr(site->op, "alignment"))
    mica_op_set_attr(access, "alignment", mica_op_attr(site->op, "alignment"));
  if (access && mica_attr_int_value(mica_op_attr(site->op, "nontemporal")))
    mica_op_set_attr(access, "nontemporal", mica_attr_unit(mica_op_context(access)));
  return access != NULL;
}

static mica_value *build_load(mica_llvm_site *site) {
  mica_value *element = load(site, accessed_address(site), site->types[0]);
  return element && carry_hints(site, mica_value_op(element)) ? element : NULL;
}

static bool lower_store(mica_llvm_site *site) {
  return carry_hints(site, store(site, site->operands[0], accessed_address(site)));
}

// Hints

static bool lower_prefetch(mica_llvm_site *site) {
  const mica_op *op = site->op;
  const mica_type *number = mica_type_int(mica_op_context(op), 32);
  return MICA_BUILD(site->builder, "llvm.intr.prefetch", MICA_OPERANDS(address_at(site, false)),
                    MICA_NAMED_ATTRS(
                        {"rw", mica_attr_int(number, mica_attr_int_value(mica_op_attr(op, "isWrite")))},
                        {"hint", mica_op_attr(op, "localityHint")},
                        {"cache", mica_attr_int(number, mica_attr_int_value(mica_op_attr(op, "isDataCache")))})) !=
         NULL;
}

static mica_value *build_assume_alignment(mica_llvm_site *site) {
  mica_context *context = mica_op_context(site->op);
  const mica_attr *tag = mica_attr_string(context, MICA_STR("align"));
  mica_value *address = first_element(site, mica_op_field(site->op, "source"));
  mica_value *alignment = mica_llvm_index(site, CONSTANT(mica_attr_int_value(mica_op_attr(site->op, "alignment"))));
  mica_value *holds = mica_llvm_int(site->builder, mica_type_int(context, 1), 1);
  return MICA_BUILD(site->builder, "llvm.intr.assume",
                    MICA_FIELDS(MICA_FIELD("cond", holds), MICA_FIELD("op_bundle_operands", address, alignment)),
                    MICA_NAMED_ATTRS({"op_bundle_tags", mica_attr_array(context, &tag, 1)}))
             ? site->operands[0]
             : NULL;
}

static bool lower_to_operands(mica_llvm_site *site) {
  for (size_t i = 0; i < mica_op_result_count(site->op); i++)
    site->results[i] = site->operands[i];
  return true;
}

// Scopes are dissolved ahead of the conversion, since the loops inside one cannot become branches until it is gone.
static void dissolve_scope(mica_op *op) {
  mica_builder *builder = mica_builder_before(op);
  mica_value *top =
      MICA_BUILD_VALUE(builder, "llvm.intr.stacksave", MICA_RESULTS(mica_llvm_type_pointer(mica_op_context(op), 0)));
  mica_op *end = mica_block_last_op(mica_op_entry(op, 0));
  mica_block_merge(mica_op_entry(op, 0), mica_op_block(op), op, NULL, 0);
  MICA_BUILD(builder, "llvm.intr.stackrestore", MICA_OPERANDS(top));
  mica_op_replace(op, mica_op_operands(end), mica_op_operand_count(end));
  mica_op_erase(end);
}

// Outer ones go first, so that each op moves once.
static bool dissolve_scopes(mica_op *root, const mica_pass *pass, void *user_data) {
  (void)pass, (void)user_data;
  mica_list *scopes = mica_list_create(mica_context_scratch(mica_op_context(root)));
  MICA_EACH_NESTED_OP (op, root)
    if (mica_op_is(op, "memref.alloca_scope"))
      mica_list_push(scopes, op);
  for (size_t i = 0; i < mica_list_count(scopes) && mica_rewrite_begin(mica_list_at(scopes, i), "dissolve scope");
       i++) {
    dissolve_scope(mica_list_at(scopes, i));
    mica_rewrite_end(mica_op_context(root));
  }
  return true;
}

static const mica_llvm_rule rules[] = {
    {MICA_LLVM_RULE("memref.load"), .build = build_load},
    {MICA_LLVM_RULE("memref.store"), .lower = lower_store},
    {MICA_LLVM_RULE("memref.atomic_rmw"), .build = build_atomic},
    {MICA_LLVM_RULE("memref.generic_atomic_rmw"), .build = build_generic_atomic},
    {MICA_LLVM_RULE("memref.copy"), .lower = lower_copy},
    {MICA_LLVM_RULE("memref.dma_start"), .lower = lower_dma_start},
    {MICA_LLVM_RULE("memref.dma_wait, memref.distinct_objects"), .lower = lower_to_operands},
    {MICA_LLVM_RULE("memref.prefetch"), .lower = lower_prefetch},
    {MICA_LLVM_RULE("memref.assume_alignment"), .build = build_assume_alignment},

    {MICA_LLVM_RULE("memref.alloc"), .build = build_alloc},
    {MICA_LLVM_RULE("memref.alloca"), .build = build_alloca},
    {MICA_LLVM_RULE("memref.realloc"), .build = build_realloc},
    {MICA_LLVM_RULE("memref.dealloc"), .lower = lower_dealloc},
    {MICA_LLVM_RULE("memref.global"), .lower = lower_global},
    {MICA_LLVM_RULE("memref.get_global"), .build = build_get_global},

    {MICA_LLVM_RULE("memref.dim"), .build = build_dim},
    {MICA_LLVM_RULE("memref.rank"), .build = build_rank},
    {MICA_LLVM_RULE("memref.extract_aligned_pointer_as_index"), .build = build_pointer_as_index},
    {MICA_LLVM_RULE("memref.extract_strided_metadata"), .lower = lower_metadata},
    {MICA_LLVM_RULE("memref.reshape"), .build = build_reshape},
    {MICA_LLVM_RULE("@mica.view"), .build = build_view},
    {0},
};

static const mica_llvm_lowering lowering = {MICA_LLVM_LOWERING("memref"), .rules = rules, .expand = dissolve_scopes};

const mica_pass_def memref_to_llvm_passes[] = {
    {MICA_PASS("finalize-memref-to-llvm", "Turns memrefs into descriptors, and their ops into those of `llvm`."),
     MICA_LLVM_PASS(&lowering), .title = "FinalizeMemRefToLLVMConversionPass", .anchor = "builtin.module",
     .options = MICA_LLVM_INDEX_OPTION ", use-aligned-alloc: bool = false, use-generic-functions: bool = false",
     .depends = "memref, llvm", .gives_way = true},
    {0},
};
