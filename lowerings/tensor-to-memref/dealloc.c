// Lowers `bufferization.dealloc`. The addresses of its operands go into a table, which a loop searches for each of
// them, so the code is linear in their number. The retained buffers come first.
#include "rules.h"

#include <mica/scf.h>

enum { NO_ADDRESS = -1 }; // Stands for a buffer whose condition is false.

static mica_value *truth(mica_builder *builder, bool value) {
  return mica_builder_constant(builder, NULL, mica_attr_bool(mica_builder_context(builder), value), NULL);
}

static mica_value *address_of(mica_builder *builder, mica_value *buffer) {
  return MICA_BUILD_VALUE(builder, "memref.extract_aligned_pointer_as_index", MICA_OPERANDS(buffer));
}

static mica_value *is_listed(mica_builder *builder, mica_value *table, mica_range entries, mica_value *buffer) {
  mica_value *found = truth(builder, false);
  if (!entries.count)
    return found;
  mica_value *address = address_of(builder, buffer), *first = buffer_constant(builder, (int64_t)entries.start);
  mica_value *end = buffer_constant(builder, (int64_t)(entries.start + entries.count));
  mica_op *loop = mica_scf_begin_for(builder, first, end, buffer_constant(builder, 1), &found, 1);
  mica_value *entry = MICA_BUILD_VALUE(builder, "memref.load", MICA_OPERANDS(table, mica_scf_counter(loop)));
  found = MICA_BUILD_VALUE(
      builder, "arith.ori",
      MICA_OPERANDS(mica_scf_carried(loop)[0], mica_arith_compare(builder, MICA_CMPI_EQ, entry, address)));
  return mica_scf_end(builder, loop, &found, 1)[0];
}

static mica_value *build_table(mica_builder *builder, const mica_op *op, size_t retained, size_t count) {
  const mica_type *index = mica_type_index(mica_op_context(op));
  mica_value *table =
      buffer_allocate(builder, mica_type_memref(index, &(int64_t){(int64_t)count}, 1, NULL, NULL), NULL);
  for (size_t i = 0; i < count; i++) {
    mica_value *address = address_of(builder, i < retained ? mica_op_field_at(op, "retained", i)
                                                           : mica_op_field_at(op, "buffers", i - retained));
    if (i >= retained)
      address = MICA_BUILD_VALUE(builder, "arith.select",
                                 MICA_OPERANDS(mica_op_field_at(op, "conditions", i - retained), address,
                                               buffer_constant(builder, NO_ADDRESS)));
    MICA_BUILD(builder, "memref.store", MICA_OPERANDS(address, table, buffer_constant(builder, (int64_t)i)));
  }
  return table;
}

// The operand may be any view of what is freed.
static void free_if(mica_builder *builder, mica_value *condition, mica_value *buffer) {
  mica_op *choice = mica_scf_begin_if(builder, condition, NULL, 0);
  const mica_type *type = mica_value_type(buffer);
  const size_t rank = mica_type_rank(type);
  int64_t *strides = rank == MICA_UNRANKED ? NULL : MICA_SCRATCH(mica_type_context(type), int64_t, rank + 1);
  if (strides && mica_type_get_strides(type, strides, &strides[rank]))
    buffer = MICA_BUILD_VALUE(builder, "memref.extract_strided_metadata", MICA_OPERANDS(buffer));
  MICA_BUILD(builder, "memref.dealloc", MICA_OPERANDS(buffer));
  mica_scf_end(builder, choice, NULL, 0);
}

// All is decided before any buffer is freed.
bool buffer_lower_dealloc(mica_op *op, mica_builder *builder) {
  const size_t retained = mica_op_result_count(op), count = mica_op_field_count(op, "buffers");
  mica_value *table = retained + count > 1 ? build_table(builder, op, retained, retained + count) : NULL;
  mica_value **ownerships = mica_op_results(op), **conditions = mica_op_field_values(op, "conditions", NULL);
  for (size_t i = 0; i < retained; i++)
    ownerships[i] = is_listed(builder, table, (mica_range){retained, count}, mica_op_field_at(op, "retained", i));
  for (size_t i = 0; table && i < count; i++) {
    mica_value *is_spared =
        is_listed(builder, table, (mica_range){0, retained + i}, mica_op_field_at(op, "buffers", i));
    conditions[i] =
        MICA_BUILD_OR_FOLD(builder, "arith.select", MICA_OPERANDS(is_spared, truth(builder, false), conditions[i]));
  }
  for (size_t i = 0; i < count; i++)
    free_if(builder, conditions[i], mica_op_field_at(op, "buffers", i));
  if (table)
    MICA_BUILD(builder, "memref.dealloc", MICA_OPERANDS(table));
  mica_op_replace(op, ownerships, retained);
  return true;
}
