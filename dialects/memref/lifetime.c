// The ops that end memory early: `memref.realloc`, and the scope that frees the stack memory allocated inside it.
#include "ops.h"

#include <mica/parse.h>
#include <mica/print.h>

// memref.realloc

static bool verify_realloc(const mica_op *op) {
  return memref_verify_no_layout(op, "source") && memref_verify_no_layout(op, "result") &&
         memref_verify_memory(op, false) && memref_verify_sizes(op);
}

static bool evaluate_realloc(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                             mica_datum *results) {
  const mica_type *type = mica_op_field_type(op, "result");
  mica_array *source = memref_read_buffer(machine, operands);
  int64_t size = *mica_type_shape(type);
  if (!source || (size == MICA_DYNAMIC && !memref_read_index(machine, operands + 1, &size)) ||
      !mica_datum_set_array(results, mica_array_create(machine, mica_type_element(type), &size, 1, MICA_STORAGE_HEAP)))
    return false;
  mica_datum element;
  for (uint64_t i = 0; i < mica_array_count(source) && i < (uint64_t)size; i++)
    if (!mica_array_get(source, i, &element) || !mica_array_set(results->as.array, i, &element))
      return false;
  return mica_array_free(source);
}

static bool free_instead(mica_op *op, mica_rewriter *rewriter) {
  if (!memref_erase_if_unread(mica_op_field(op, "result")))
    return mica_rewriter_decline(rewriter, "the new buffer may be read");
  MICA_BUILD(mica_rewriter_builder(rewriter), "memref.dealloc", MICA_OPERANDS(mica_op_field(op, "source")));
  mica_op_erase(op);
  return true;
}

// memref.alloca_scope

static bool parse_scope(mica_parser *parser) {
  return mica_parse_arrow_types(parser, "values") && mica_parse_region(parser, "body") &&
         mica_parse_attr_dict(parser, false);
}

static void print_scope(mica_printer *printer, const mica_op *op) {
  const size_t count = mica_op_result_count(op);
  mica_print_text(printer, count ? "  -> (" : "  ");
  mica_print_value_types(printer, mica_op_results(op), count);
  mica_print_text(printer, count ? ") " : "");
  mica_print_region(printer, mica_op_region(op, 0), count ? MICA_REGION_WHOLE : MICA_REGION_NO_TERMINATOR);
  mica_print_attr_dict(printer, op, NULL, false);
}

static size_t flow_scope(const mica_op *op, const mica_op *from, const mica_attr *const *constants, mica_flow *flows) {
  (void)constants;
  *flows = (mica_flow){from == op ? mica_op_region(op, 0) : NULL, .operands.count = mica_op_operand_count(from)};
  return 1;
}

static bool evaluate_scope(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)operands;
  const mica_datum *given = mica_machine_enter(machine, mica_op_region(op, 0));
  for (size_t i = 0; given && i < mica_op_result_count(op); i++)
    results[i] = given[i];
  return given != NULL;
}

static bool may_allocate_on_stack(const mica_op *op) {
  return mica_op_has_trait(op, MICA_TRAIT_ON_STACK) ||
         (!mica_op_has_trait(op, MICA_TRAIT_RECURSIVE_EFFECTS) && !mica_op_has_trait(op, MICA_TRAIT_CALL) &&
          mica_op_effects(op) == MICA_EFFECT_ANY);
}

static bool may_hold_stack_memory(const mica_op *scope) {
  for (const mica_op *op = mica_op_walk_next(scope, scope, true); op;
       op = mica_op_walk_next(op, scope, !mica_op_has_trait(op, MICA_TRAIT_ALLOCATION_SCOPE)))
    if (may_allocate_on_stack(op))
      return true;
  return false;
}

static bool ends_with_its_parent(const mica_op *scope) {
  const mica_block *block = mica_op_block(scope);
  return mica_op_has_trait(mica_op_parent(scope), MICA_TRAIT_ALLOCATION_SCOPE) &&
         mica_op_next(scope) == mica_block_last_op(block) && !mica_block_next(block) && !mica_block_previous(block);
}

static bool inline_scope(mica_op *op, mica_rewriter *rewriter) {
  if (!ends_with_its_parent(op) && may_hold_stack_memory(op))
    return mica_rewriter_decline(rewriter, "it may free stack memory before the scope around it would");
  if (mica_op_is_used_early(op))
    return mica_rewriter_decline(rewriter, "a result is used before it");
  mica_op_replace(op, mica_block_inline(mica_op_entry(op, 0), op, NULL), mica_op_result_count(op));
  return true;
}

static const mica_evaluation_interface realloc_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_realloc};
static const mica_evaluation_interface scope_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_scope};
static const mica_region_flow_interface scope_flow = {MICA_IMPLEMENT_REGION_FLOW, .flows = flow_scope};

static const mica_op_def ops[] = {
    {
        MICA_OP("memref.realloc", "Frees a buffer, and gives one of another size that starts with its elements."),
        .operands = "source: memref & rank(1), sizes?: index",
        .results = "result: memref & rank(1)",
        .attributes = "alignment?: @alignment",
        .traits = "reads(source), frees(source), allocates(result)",
        .format = "$source (`(` $sizes^ `)`)? attr-dict `:` type($source) `to` type($result)",
        .interfaces = MICA_INTERFACES(&memref_has_dynamic_sizes, &memref_keeps_no_address, &realloc_evaluation),
        .verify = verify_realloc,
    },

    {
        MICA_OP("memref.alloca_scope", "Runs its body once, and then frees the stack memory that was allocated in it."),
        .results = "values*: any",
        .regions = "body: block",
        .traits = "allocation_scope, recursive_effects, no_region_arguments, "
                  "implicit_terminator(memref.alloca_scope.return)",
        .interfaces = MICA_INTERFACES(&scope_flow, &scope_evaluation),
        .parse = parse_scope,
        .print = print_scope,
    },

    {
        MICA_OP("memref.alloca_scope.return", "Gives the results of a `memref.alloca_scope`."),
        .operands = "values*: any",
        .traits = "pure, terminator, return, parent(memref.alloca_scope)",
        .format = "attr-dict ($values^ `:` type($values))?",
    },
    {0},
};

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("free-instead-of-reallocating", "memref.realloc"), .rewrite = free_instead},
    {MICA_PATTERN("inline-alloca-scope", "memref.alloca_scope"), .rewrite = inline_scope},
    {0},
};

const mica_dialect_def memref_lifetime_part = {MICA_DIALECT_PART, .ops = ops, .patterns = patterns, .gives_way = true};
