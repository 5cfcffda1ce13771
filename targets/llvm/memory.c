// Memrefs. One with a static shape is a pointer to its elements, in row-major order. Any other is a struct of that
// pointer and each size that its type leaves open.
#include "writer.h"

#include <inttypes.h>

// A memref taken apart, as operands for instructions.
typedef struct parts {
  const mica_type *type;
  const char *pointer;
  const char **sizes;
} parts;

static bool is_static(const mica_type *type) {
  for (size_t i = 0; i < mica_type_rank(type); i++)
    if (mica_type_shape(type)[i] == MICA_DYNAMIC)
      return false;
  return true;
}

// Writes an instruction for a value that the IR does not have, and returns its name.
static const char *temporary(writer *w, const char *instruction) {
  const char *name = text(w, "%%t%zu", ++w->temporary_count);
  WRITE_LINE(w, "%s = %s", name, instruction);
  return name;
}

// Leaves the pointer and the open sizes to be filled in. A type that cannot be written has no sizes.
static parts parts_of_type(writer *w, const mica_type *type) {
  type_text(w, type);
  type = w->has_failed ? mica_type_memref(mica_type_index(w->context), NULL, 0, NULL, NULL) : type;
  const parts memref = {type, "", MICA_SCRATCH(w->context, const char *, mica_type_rank(type))};
  for (size_t i = 0; i < mica_type_rank(type); i++)
    if (mica_type_shape(type)[i] != MICA_DYNAMIC)
      memref.sizes[i] = text(w, "%" PRId64, mica_type_shape(type)[i]);
  return memref;
}

static parts take_apart(writer *w, const mica_value *value) {
  parts memref = parts_of_type(w, mica_value_type(value));
  const char *whole = typed_text(w, value);
  memref.pointer = is_static(memref.type) ? value_text(w, value) : temporary(w, text(w, "extractvalue %s, 0", whole));
  for (size_t i = 0, member = 1; i < mica_type_rank(memref.type); i++)
    if (!memref.sizes[i])
      memref.sizes[i] = temporary(w, text(w, "extractvalue %s, %zu", whole, member++));
  return memref;
}

static void put_together(writer *w, const mica_value *result, parts memref) {
  const mica_type *type = mica_value_type(result);
  const char *spelled = type_text(w, type), *whole = memref.pointer;
  if (w->has_failed)
    return;
  if (!is_static(type))
    whole = temporary(w, text(w, "insertvalue %s poison, ptr %s, 0", spelled, memref.pointer));
  for (size_t i = 0, member = 1; i < mica_type_rank(type); i++)
    if (mica_type_shape(type)[i] == MICA_DYNAMIC)
      whole = temporary(w, text(w, "insertvalue %s %s, i64 %s, %zu", spelled, whole, memref.sizes[i], member++));
  WRITE_LINE(w, "%s = freeze %s %s", value_text(w, result), spelled, whole);
}

static const char *element_text(writer *w, parts memref) {
  return type_text(w, mica_type_element(memref.type));
}

static const char *count_elements(writer *w, parts memref) {
  if (mica_type_element_count(memref.type) != MICA_DYNAMIC)
    return text(w, "%" PRId64, mica_type_element_count(memref.type));
  const char *count = memref.sizes[0];
  for (size_t i = 1; i < mica_type_rank(memref.type); i++)
    count = temporary(w, text(w, "mul i64 %s, %s", count, memref.sizes[i]));
  return count;
}

static const char *count_bytes(writer *w, parts memref) {
  const char *count = count_elements(w, memref);
  const char *end = temporary(w, text(w, "getelementptr %s, ptr null, i64 %s", element_text(w, memref), count));
  return temporary(w, text(w, "ptrtoint ptr %s to i64", end));
}

// Allocation

static parts parts_to_allocate(writer *w, const mica_op *op) {
  const parts memref = parts_of_type(w, mica_value_type(mica_op_result(op, 0)));
  for (size_t i = 0, operand = 0; i < mica_type_rank(memref.type); i++)
    if (!memref.sizes[i])
      memref.sizes[i] = value_text(w, mica_op_operand(op, operand++));
  return memref;
}

static int64_t alignment_of(const mica_op *op) {
  return mica_attr_int_value(mica_op_attr(op, "alignment"));
}

static const char *alignment_text(const writer *w, const mica_op *op) {
  return alignment_of(op) ? text(w, ", align %" PRId64, alignment_of(op)) : "";
}

static void write_alloc(writer *w, const mica_op *op) {
  enum { MALLOC_ALIGNMENT = 16 };
  parts memref = parts_to_allocate(w, op);
  const char *bytes = count_bytes(w, memref);
  const int64_t alignment = alignment_of(op);
  if (alignment > MALLOC_ALIGNMENT) {
    declare(w, "aligned_alloc", "declare ptr @aligned_alloc(i64, i64)");
    bytes = temporary(w, text(w, "add i64 %s, %" PRId64, bytes, alignment - 1));
    bytes = temporary(w, text(w, "and i64 %s, %" PRId64, bytes, -alignment));
    memref.pointer = temporary(w, text(w, "call ptr @aligned_alloc(i64 %" PRId64 ", i64 %s)", alignment, bytes));
  } else {
    declare(w, "malloc", "declare ptr @malloc(i64)");
    memref.pointer = temporary(w, text(w, "call ptr @malloc(i64 %s)", bytes));
  }
  put_together(w, mica_op_result(op, 0), memref);
}

static void write_alloca(writer *w, const mica_op *op) {
  parts memref = parts_to_allocate(w, op);
  const char *count = count_elements(w, memref);
  memref.pointer = temporary(w, text(w, "alloca %s, i64 %s%s", element_text(w, memref), count, alignment_text(w, op)));
  put_together(w, mica_op_result(op, 0), memref);
}

// In a loop it would take more stack on each turn. One place serves all turns if no turn can hand its address on.
bool is_fixed_alloca(const mica_op *op) {
  return mica_op_is(op, "memref.alloca") && !mica_op_operand_count(op) && !mica_value_escapes(mica_op_result(op, 0));
}

static void write_dealloc(writer *w, const mica_op *op) {
  declare(w, "free", "declare void @free(ptr)");
  WRITE_LINE(w, "call void @free(ptr %s)", take_apart(w, mica_op_operand(op, 0)).pointer);
}

// Access

// For an op whose indices follow its memref.
static const char *address_of(writer *w, const mica_op *op, size_t operand) {
  const parts memref = take_apart(w, mica_op_operand(op, operand));
  if (!mica_type_rank(memref.type))
    return memref.pointer;
  const char *offset = value_text(w, mica_op_operand(op, operand + 1));
  for (size_t i = 1; i < mica_type_rank(memref.type); i++) {
    offset = temporary(w, text(w, "mul nsw i64 %s, %s", offset, memref.sizes[i]));
    offset = temporary(w, text(w, "add nsw i64 %s, %s", offset, value_text(w, mica_op_operand(op, operand + 1 + i))));
  }
  return temporary(
      w, text(w, "getelementptr inbounds %s, ptr %s, i64 %s", element_text(w, memref), memref.pointer, offset));
}

static void write_load(writer *w, const mica_op *op) {
  write_pattern(w, op, text(w, "$r = load $u, ptr %s", address_of(w, op, 0)));
}

static void write_store(writer *w, const mica_op *op) {
  write_pattern(w, op, text(w, "store $t $0, ptr %s", address_of(w, op, 1)));
}

static void write_copy(writer *w, const mica_op *op) {
  const parts source = take_apart(w, mica_op_operand(op, 0)), target = take_apart(w, mica_op_operand(op, 1));
  WRITE_LINE(w, "call void @llvm.memmove(ptr %s, ptr %s, i64 %s, i1 false)", target.pointer, source.pointer,
             count_bytes(w, source));
}

static void write_dim(writer *w, const mica_op *op) {
  const parts memref = take_apart(w, mica_op_operand(op, 0));
  const char *index = value_text(w, mica_op_operand(op, 1)), *size = "poison";
  for (size_t i = 0; i < mica_type_rank(memref.type); i++) {
    const char *is_this = temporary(w, text(w, "icmp eq i64 %s, %zu", index, i));
    size = temporary(w, text(w, "select i1 %s, i64 %s, i64 %s", is_this, memref.sizes[i], size));
  }
  write_pattern(w, op, text(w, "$r = bitcast i64 %s to i64", size));
}

static void write_cast(writer *w, const mica_op *op) {
  put_together(w, mica_op_result(op, 0), take_apart(w, mica_op_operand(op, 0)));
}

// Globals

static void write_get_global(writer *w, const mica_op *op) {
  parts memref = parts_of_type(w, mica_value_type(mica_op_result(op, 0)));
  memref.pointer = reference_text(w, mica_op_attr(op, "name"));
  put_together(w, mica_op_result(op, 0), memref);
}

static bool is_all_zero(const mica_attr *elements) {
  const mica_str data = mica_elements_data(elements);
  for (size_t i = 0; i < data.size; i++)
    if (data.data[i])
      return false;
  return true;
}

static void write_elements(writer *w, const mica_type *element, const mica_attr *elements) {
  const char *type = type_text(w, element);
  const mica_mark mark = mica_arena_mark(mica_context_scratch(w->context));
  mica_number number = {0};
  for (uint64_t i = 0; i < mica_elements_count(elements) && mica_elements_get_number(elements, i, &number); i++) {
    if (mica_context_is_halted(w->context))
      break;
    mica_buffer_printf(w->out, "%s%s %s", i ? ", " : " [", type, number_text(w, element, &number));
    mica_arena_rewind(mica_context_scratch(w->context), mark);
  }
  mica_number_clear(&number);
  put(w, "]");
}

void write_global(writer *w, const mica_op *global) {
  const parts memref = parts_of_type(w, mica_attr_as_type(mica_op_attr(global, "type")));
  const mica_attr *value = mica_op_attr(global, "initial_value");
  const mica_attr_kind kind = mica_attr_kind_of(value);
  const char *element = element_text(w, memref);
  if (value && kind != MICA_ATTR_UNIT && kind != MICA_ATTR_DENSE)
    REFUSE(w, "has an initial value that is not `dense<...>`");
  mica_buffer_printf(w->out, "%s = %s%s [%s x %s]", symbol_text(w, global),
                     !value                                          ? "external "
                     : mica_symbol_visibility(global) == MICA_PUBLIC ? ""
                                                                     : "internal ",
                     mica_op_attr(global, "constant") ? "constant" : "global", count_elements(w, memref), element);
  if (value && is_all_zero(value))
    put(w, " zeroinitializer");
  else if (value && !w->has_failed)
    write_elements(w, mica_type_element(memref.type), value);
  mica_buffer_printf(w->out, "%s\n", alignment_text(w, global));
}

const lowering memory_lowerings[] = {
    WRITER("memref.alloc", write_alloc),
    WRITER("memref.alloca", write_alloca),
    WRITER("memref.dealloc", write_dealloc),
    WRITER("memref.load", write_load),
    WRITER("memref.store", write_store),
    WRITER("memref.copy", write_copy),
    WRITER("memref.dim", write_dim),
    WRITER("memref.cast", write_cast),
    WRITER("memref.get_global", write_get_global),
    {0},
};
