// The ops inside a function. Most have their instruction's name, and differ only in how their operands are laid out.
#include "writer.h"

#include <inttypes.h>
#include <string.h>

// What several instructions have

static const char *bits_text(const writer *w, const mica_op *op, const char *attr, const char *const *words) {
  const char *set = "";
  for (uint64_t bits = (uint64_t)mica_attr_int_value(find_attr(op, attr)); bits && *words; bits >>= 1, words++)
    set = bits & 1 ? TEXT(w, "%s %s", set, *words) : set;
  return set;
}

// LLVM allows fast-math flags on a call or a select only if it gives floats.
static bool may_be_fast(const mica_op *op) {
  const mica_type *type = mica_op_result_count(op) ? mica_value_type(mica_op_result(op, 0)) : NULL;
  return mica_type_float_format(mica_type_scalar(type)) || mica_op_is(op, "llvm.fcmp");
}

const char *flags_text(const writer *w, const mica_op *op) {
  static const keyword flags[] = {{"isExact", "exact"},
                                  {"isDisjoint", "disjoint"},
                                  {"nonNeg", "nneg"},
                                  {"inalloca", "inalloca"},
                                  {"weak", "weak"},
                                  {"volatile_", "volatile"},
                                  {0}};
  static const char *const overflow[] = {"nsw", "nuw", NULL}, *const no_wrap[] = {"inbounds", "nusw", "nuw", NULL};
  static const char *const fast_math[] = {"nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc", NULL};
  return TEXT(w, "%s%s%s%s", keywords_text(w, op, flags), bits_text(w, op, "overflowFlags", overflow),
              bits_text(w, op, "noWrapFlags", no_wrap),
              may_be_fast(op) ? bits_text(w, op, "fastmathFlags", fast_math) : "");
}

static const char *operand(writer *w, const mica_op *op, size_t index) {
  return typed_text(w, mica_op_operand(op, index));
}

static const char *operands_text(writer *w, const mica_op *op) {
  mica_buffer *operands = new_piece(w);
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    add_item(operands, operand(w, op, i));
  return piece_text(operands);
}

static void put_name(const writer *w, const mica_op *op) {
  PUT(w, "%s%s", strchr(mica_op_name(op), '.') + 1, flags_text(w, op));
}

// Values

static void write_plain(writer *w, const mica_op *op) {
  put_name(w, op);
  if (mica_op_operand_count(op))
    PUT(w, " %s", operands_text(w, op));
}

static void write_binary(writer *w, const mica_op *op) {
  put_name(w, op);
  if (find_attr(op, "predicate"))
    PUT(w, " %s", case_text(w, TEXT(w, "%s_predicate", mica_op_name(op)), mica_op_attr(op, "predicate")));
  PUT(w, " %s, ", operand(w, op, 0));
  PUT(w, "%s", value_text(w, mica_op_operand(op, 1)));
}

static void write_cast(writer *w, const mica_op *op) {
  write_plain(w, op);
  PUT(w, " to %s", result_type_text(w, op));
}

static void write_member_access(writer *w, const mica_op *op) {
  const mica_attr *position = mica_op_attr(op, "position");
  write_plain(w, op);
  for (uint64_t i = 0; i < mica_elements_count(position); i++)
    PUT(w, ", %" PRId64, mica_elements_int(position, i));
}

static void write_shuffle(writer *w, const mica_op *op) {
  const mica_attr *mask = mica_op_attr(op, "mask");
  const mica_type *type = mica_type_with_scalar(mica_value_type(mica_op_result(op, 0)), mica_type_int(w->context, 32));
  mica_buffer *picks = new_piece(w);
  for (uint64_t i = 0; i < mica_elements_count(mask); i++)
    add_item(picks,
             mica_elements_int(mask, i) < 0 ? "i32 poison" : TEXT(w, "i32 %" PRId64, mica_elements_int(mask, i)));
  write_plain(w, op);
  PUT(w, ", %s %s", type_text(w, type),
      mica_type_is_scalable(type, 0) ? "zeroinitializer" : TEXT(w, "<%s>", piece_text(picks)));
}

static void write_next_argument(writer *w, const mica_op *op) {
  write_plain(w, op);
  PUT(w, ", %s", result_type_text(w, op));
}

// Memory

static void put_alignment(const writer *w, const mica_op *op) {
  const int64_t alignment = mica_attr_int_value(find_attr(op, "alignment"));
  if (alignment)
    PUT(w, ", align %" PRId64, alignment);
}

static void put_ordering(const writer *w, const mica_op *op) {
  static const char *const orderings[] = {"ordering", "success_ordering", "failure_ordering"};
  if (mica_op_attr(op, "syncscope"))
    PUT(w, " syncscope(%s)", string_text(w, mica_op_attr(op, "syncscope")));
  for (size_t i = 0; i < MICA_COUNT(orderings); i++)
    if (mica_attr_int_value(find_attr(op, orderings[i])))
      PUT(w, " %s", case_text(w, "llvm.ordering", mica_op_attr(op, orderings[i])));
  put_alignment(w, op);
}

static const char *element_type_text(writer *w, const mica_op *op) {
  return type_text(w, mica_attr_as_type(mica_op_attr(op, "elem_type")));
}

static void write_alloca(writer *w, const mica_op *op) {
  const uint32_t space = mica_llvm_address_space(mica_value_type(mica_op_result(op, 0)));
  put_name(w, op);
  PUT(w, " %s, %s", element_type_text(w, op), operand(w, op, 0));
  put_alignment(w, op);
  PUT(w, "%s%s", space ? "," : "", address_space_text(w, space));
}

const char *indices_text(writer *w, const mica_op *op,
                         const char *(*operand_text)(writer *, const mica_value *, void *), void *user_data) {
  size_t count;
  const mica_index *indices = mica_op_indices(op, "dynamicIndices", &count);
  mica_buffer *all = new_piece(w);
  for (size_t i = 0; i < count; i++)
    if (indices[i].value)
      mica_buffer_printf(all, ", %s", operand_text(w, indices[i].value, user_data));
    else
      mica_buffer_printf(all, ", i32 %" PRId64, indices[i].constant);
  return piece_text(all);
}

static const char *index_text(writer *w, const mica_value *value, void *user_data) {
  (void)user_data;
  return typed_text(w, value);
}

static void write_address(writer *w, const mica_op *op) {
  put_name(w, op);
  PUT(w, " %s, %s", element_type_text(w, op), operand(w, op, 0));
  PUT(w, "%s", indices_text(w, op, index_text, NULL));
}

static void write_access(writer *w, const mica_op *op) {
  const bool is_load = mica_op_result_count(op);
  PUT(w, "%s%s%s ", is_load ? "load" : "store", mica_attr_int_value(mica_op_attr(op, "ordering")) ? " atomic" : "",
      flags_text(w, op));
  if (is_load)
    PUT(w, "%s, ", result_type_text(w, op));
  PUT(w, "%s", operands_text(w, op));
  put_ordering(w, op);
}

static void write_atomic(writer *w, const mica_op *op) {
  put_name(w, op);
  if (find_attr(op, "bin_op"))
    PUT(w, " %s", case_text(w, "llvm.atomic_op", mica_op_attr(op, "bin_op")));
  if (mica_op_operand_count(op))
    PUT(w, " %s", operands_text(w, op));
  put_ordering(w, op);
}

// Control

static void write_return(writer *w, const mica_op *op) {
  PUT(w, "ret %s", mica_op_operand_count(op) ? operand(w, op, 0) : "void");
}

static const char *successors_text(writer *w, const mica_op *op) {
  mica_buffer *labels = new_piece(w);
  for (size_t i = 0; i < mica_op_successor_count(op); i++)
    add_item(labels, successor_text(w, op, i));
  return piece_text(labels);
}

static void write_jump(writer *w, const mica_op *op) {
  PUT(w, "br %s", successors_text(w, op));
}

static void write_choice(writer *w, const mica_op *op) {
  PUT(w, "br %s, %s", operand(w, op, 0), successors_text(w, op));
}

static void write_indirect_jump(writer *w, const mica_op *op) {
  PUT(w, "indirectbr %s, [%s]", operand(w, op, 0), successors_text(w, op));
}

static void write_switch(writer *w, const mica_op *op) {
  const mica_type *type = mica_value_type(mica_op_operand(op, 0));
  mica_map *seen = mica_map_create(mica_context_scratch(w->context));
  mica_number number = {0};
  PUT(w, "switch %s, %s [\n", operand(w, op, 0), successor_text(w, op, 0));
  for (size_t i = 1; i < mica_op_successor_count(op); i++) {
    mica_elements_get_number(mica_op_attr(op, "case_values"), i - 1, &number);
    const mica_attr *value = mica_attr_number(type, &number);
    if (mica_map_set(seen, value, op))
      REFUSE(w, "has the case {} twice", value);
    PUT(w, "    %s %s, %s\n", type_text(w, type), constant_text(w, type, value), successor_text(w, op, i));
  }
  mica_number_clear(&number);
  PUT(w, "  ]");
}

static void write_landing_pad(writer *w, const mica_op *op) {
  PUT(w, "landingpad %s%s", result_type_text(w, op), mica_op_attr(op, "cleanup") ? " cleanup" : "");
  for (size_t i = 0; i < mica_op_operand_count(op); i++)
    PUT(w, " %s %s", mica_type_is(mica_value_type(mica_op_operand(op, i)), "llvm.array") ? "filter" : "catch",
        operand(w, op, i));
}

// Any op

typedef struct form {
  void (*write)(writer *w, const mica_op *op); // NULL for what is no instruction.
  const char *ops;                             // Without their dialect, each before a space.
} form;

static const form forms[] = {
    {write_binary, "add sub mul udiv sdiv urem srem and or xor shl lshr ashr fadd fsub fmul fdiv frem icmp fcmp "},
    {write_cast, "trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint inttoptr bitcast addrspacecast "},
    {write_plain, "fneg select freeze extractelement insertelement resume unreachable "},
    {write_member_access, "extractvalue insertvalue "},
    {write_shuffle, "shufflevector "},
    {write_next_argument, "va_arg "},
    {write_alloca, "alloca "},
    {write_address, "getelementptr "},
    {write_access, "load store "},
    {write_atomic, "atomicrmw cmpxchg fence "},
    {write_return, "return "},
    {write_jump, "br "},
    {write_choice, "cond_br "},
    {write_switch, "switch "},
    {write_indirect_jump, "indirectbr "},
    {write_landing_pad, "landingpad "},
    {write_call, "call invoke "},
    {write_named_intrinsic, "call_intrinsic "},
    {write_assembly, "inline_asm "},
    {NULL, "blocktag intr.dbg.declare intr.dbg.value intr.dbg.label "},
};

void index_instructions(writer *w) {
  for (const form *row = forms; row < forms + MICA_COUNT(forms); row++)
    for (const char *name = row->ops, *end; (end = strchr(name, ' ')); name = end + 1)
      mica_map_set(w->instructions,
                   mica_op_kind_get(w->context, mica_str_from(TEXT(w, "llvm.%.*s", (int)(end - name), name))), row);
}

void write_instruction(writer *w, const mica_op *op) {
  static const form intrinsic = {write_intrinsic, NULL};
  const form *how =
      mica_op_interface(op, w->intrinsic) ? &intrinsic : mica_map_get(w->instructions, mica_op_kind_of(op));
  if (!how) {
    if (!constant_op_text(w, op))
      REFUSE(w, "has no form in LLVM IR");
  } else if (how->write) {
    const bool has_value =
        mica_op_result_count(op) && !mica_type_is(mica_value_type(mica_op_result(op, 0)), "llvm.void");
    PUT(w, "  %s%s", has_value ? value_text(w, mica_op_result(op, 0)) : "", has_value ? " = " : "");
    how->write(w, op);
    PUT(w, "%s\n", attachments_text(w, op));
  } else if (!mica_op_is(op, "llvm.blocktag")) {
    write_debug_record(w, op);
  }
}
