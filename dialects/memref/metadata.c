// The ops that ask a buffer about itself: its rank, its address and its layout. Each is poison for poison.
#include "ops.h"

#include <mica/print.h>

static bool fold_rank(const mica_op *op, mica_fold *fold) {
  const mica_type *type = mica_op_field_type(op, "source");
  return has_rank(type) &&
         mica_fold_to_constant(fold, mica_attr_int(mica_op_field_type(op, "rank"), (int64_t)mica_type_rank(type)));
}

static bool evaluate_rank(const mica_op *op, mica_machine *machine, const mica_datum *operands, mica_datum *results) {
  (void)op, (void)machine;
  *results = (mica_datum){0};
  if (operands->kind == MICA_DATUM_ARRAY)
    mica_datum_set_index(results, (int64_t)mica_array_rank(operands->as.array));
  return true;
}

static bool evaluate_address(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                             mica_datum *results) {
  (void)op, (void)machine;
  *results = (mica_datum){0};
  if (operands->kind == MICA_DATUM_ARRAY)
    mica_datum_set_index(results, (int64_t)mica_array_address(operands->as.array));
  return true;
}

// memref.extract_strided_metadata

static const mica_type *base_type(const mica_type *source) {
  return mica_type_memref(mica_type_element(source), NULL, 0, NULL, mica_type_memory_space(source));
}

static bool infer_metadata(mica_relation *relation) {
  const mica_type *source = mica_relation_type(relation, "source", 0);
  const mica_type *index = mica_type_index(mica_relation_context(relation));
  if (!has_rank(source))
    return MICA_RELATION_ERROR(relation, "needs a memref with a rank, not {}", source);
  mica_relation_add_result(relation, "base_buffer", base_type(source));
  mica_relation_add_result(relation, "offset", index);
  for (size_t i = 0; i < 2 * mica_type_rank(source); i++)
    mica_relation_add_result(relation, i < mica_type_rank(source) ? "sizes" : "strides", index);
  return true;
}

static bool verify_metadata(const mica_op *op) {
  const mica_type *source = mica_op_field_type(op, "source"), *base = mica_op_field_type(op, "base_buffer");
  if (!is_known(source))
    return true;
  if (base != base_type(source))
    return MICA_OP_ERROR(op, "must give the base buffer {}, not {}", base_type(source), base);
  return memref_verify_count(op, "sizes", mica_type_rank(source), source);
}

static void name_metadata(mica_printer *printer, const mica_op *op) {
  static const char *const fields[] = {"base_buffer", "offset", "sizes", "strides"};
  for (size_t i = 0; i < MICA_COUNT(fields); i++)
    if (mica_op_field(op, fields[i]))
      mica_printer_name_value(printer, mica_op_field(op, fields[i]), mica_str_from(fields[i]));
}

static bool evaluate_metadata(const mica_op *op, mica_machine *machine, const mica_datum *operands,
                              mica_datum *results) {
  const size_t count = mica_op_result_count(op), rank = mica_op_field_count(op, "sizes");
  for (size_t i = 0; i < count; i++)
    results[i] = (mica_datum){0};
  if (operands->kind != MICA_DATUM_ARRAY)
    return true;
  const mica_array *source = operands->as.array;
  mica_datum *offset = results + 1, *sizes = offset + 1, *strides = sizes + rank;
  mica_datum_set_index(offset, mica_array_offset(source));
  for (size_t i = 0; i < rank; i++) {
    mica_datum_set_index(&sizes[i], mica_array_shape(source)[i]);
    mica_datum_set_index(&strides[i], mica_array_stride(source, i));
  }
  return memref_view_evaluation.evaluate(op, machine, operands, results);
}

static bool replace_if_static(mica_builder *builder, mica_value *result, int64_t number) {
  if (number == MICA_DYNAMIC || !mica_value_first_use(result))
    return false;
  mica_value *constant = mica_builder_constant(builder, NULL, mica_attr_int(mica_value_type(result), number), NULL);
  if (constant)
    mica_value_replace_uses(result, constant);
  return constant != NULL;
}

// A cast goes only once all that its type states has been used.
static bool use_static_metadata(mica_op *op, mica_rewriter *rewriter) {
  const mica_type *type = mica_op_field_type(op, "source");
  const int64_t *strides = memref_strides(type);
  if (!strides)
    return mica_rewriter_decline(rewriter, "its type is not known");
  mica_builder *builder = mica_rewriter_builder(rewriter);
  const size_t rank = mica_type_rank(type);
  bool has_changed = replace_if_static(builder, mica_op_field(op, "offset"), strides[rank]);
  for (size_t i = 0; i < rank; i++)
    has_changed |= replace_if_static(builder, mica_op_field_at(op, "sizes", i), mica_type_shape(type)[i]);
  for (size_t i = 0; i < rank; i++)
    has_changed |= replace_if_static(builder, mica_op_field_at(op, "strides", i), strides[i]);
  mica_value *source = memref_before_cast(mica_op_field(op, "source"));
  if (!source || !memref_strides(mica_value_type(source)))
    return has_changed || mica_rewriter_decline(rewriter, "no used result is static");
  mica_op_set_field(op, "source", &source, 1);
  return true;
}

static const mica_evaluation_interface rank_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_rank};
static const mica_evaluation_interface address_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_address};
static const mica_evaluation_interface metadata_evaluation = {MICA_IMPLEMENT_EVALUATION, .evaluate = evaluate_metadata};

static const mica_op_def ops[] = {
    {
        MICA_OP("memref.rank", "How many dimensions a buffer has."),
        .operands = "source: memref",
        .results = "rank: index",
        .traits = "pure",
        .format = "$source attr-dict `:` type($source)",
        .interfaces = MICA_INTERFACES(&memref_keeps_no_address, &rank_evaluation),
        .fold = fold_rank,
    },

    {
        MICA_OP("memref.extract_aligned_pointer_as_index", "The address from which a buffer's offset counts."),
        .operands = "source: memref",
        .results = "address: index",
        .traits = "pure, result_names(intptr)",
        .format = "$source `:` type($source) `->` type($address) attr-dict",
        .interfaces = MICA_INTERFACES(&address_evaluation),
    },

    {
        MICA_OP("memref.extract_strided_metadata",
                "Takes a buffer apart into what `memref.reinterpret_cast` would make it from."),
        .operands = "source: memref & @strided",
        .results = "base_buffer: memref, offset: index, sizes*: index, strides*: index",
        .traits = "pure, same_result_sizes",
        .format = "$source `:` type($source) `->` type(results) attr-dict",
        .interfaces = MICA_INTERFACES(&memref_base_view, &metadata_evaluation),
        .verify = verify_metadata,
        .name_values = name_metadata,
        .infer_results = infer_metadata,
    },
    {0},
};

static const mica_pattern_def patterns[] = {
    {MICA_PATTERN("use-static-metadata", "memref.extract_strided_metadata"), .rewrite = use_static_metadata},
    {0},
};

const mica_dialect_def memref_metadata_part = {MICA_DIALECT_PART, .ops = ops, .patterns = patterns, .gives_way = true};
