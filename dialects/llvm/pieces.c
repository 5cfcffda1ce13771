// How `sroa` splits an `llvm.alloca`, which it counts in bytes.
#include "places.h"

// A piece of at most this many bytes that is only copied becomes an integer, and a longer one an array of bytes.
enum { LONGEST_INTEGER = 8 };

// The allocation

static int64_t element_count(const mica_op *alloca) {
  int64_t count;
  return mica_attr_get_int(mica_value_constant(mica_op_operand(alloca, 0)), &count) ? count : 0;
}

int64_t llvm_alloca_extent(const mica_op *op) {
  mica_llvm_layout layout;
  const int64_t count = element_count(op);
  if (count <= 0 || count >= LLVM_INDEX_LIMIT || mica_op_attr(op, "inalloca") ||
      !mica_llvm_type_layout(op, mica_attr_as_type(mica_op_attr(op, "elem_type")), &layout) ||
      layout.stride >= (uint64_t)(LLVM_INDEX_LIMIT / count))
    return 0;
  return (count - 1) * (int64_t)layout.stride + (int64_t)layout.size;
}

static const mica_type *type_for(mica_context *context, const mica_piece *piece) {
  if (piece->type)
    return piece->type;
  return piece->size <= LONGEST_INTEGER ? mica_type_int(context, 8 * (uint32_t)piece->size)
                                        : mica_llvm_type_array(mica_type_int(context, 8), (uint64_t)piece->size);
}

mica_value *llvm_build_piece(mica_builder *builder, const mica_op *op, const mica_piece *piece) {
  mica_context *context = mica_op_context(op);
  const mica_type *type = type_for(context, piece);
  const uint64_t inherited = llvm_alignment_at(llvm_allocated_place(op).alignment, piece->start);
  mica_llvm_layout layout;
  mica_llvm_type_layout(op, type, &layout);
  mica_value *one = element_count(op) == 1 ? mica_op_operand(op, 0) : llvm_build_size(builder, 1);
  return MICA_BUILD_VALUE(
      builder, "llvm.alloca", MICA_OPERANDS(one), MICA_RESULTS(llvm_result_type(op)),
      MICA_NAMED_ATTRS({"elem_type", mica_type_as_attr(type)},
                       llvm_alignment(context, inherited > layout.alignment ? inherited : layout.alignment)));
}

static llvm_place build_place(mica_builder *builder, const mica_piece *piece, int64_t start) {
  return llvm_build_offset(builder, llvm_allocated_place(mica_value_op(piece->address)), start - piece->start);
}

// Views

static size_t describe_view(const mica_use *use, mica_touch *touches) {
  touches[0] = (mica_touch){.kind = MICA_TOUCH_VIEW};
  return llvm_constant_offset(mica_use_op(use), &touches[0].start);
}

const mica_split_interface llvm_split_view = {MICA_IMPLEMENT_SPLIT, .describe = describe_view};

// Loads and stores. One of an array or struct goes member by member.

static size_t describe_access(const mica_use *use, mica_touch *touches) {
  const mica_op *op = mica_use_op(use);
  const bool is_plain = !llvm_is_volatile(op) && !mica_attr_int_value(mica_op_attr(op, "ordering"));
  return is_plain ? llvm_list_scalars(op, llvm_accessed_type(use), touches) : 0;
}

// Goes through the scalars of a value and the pieces that hold them, which are both in order.
typedef struct cursor {
  mica_builder *builder;
  const mica_touch *scalar;
  const mica_piece *piece;
} cursor;

static llvm_place next_place(cursor *at) {
  while (at->piece->start + at->piece->size <= at->scalar->start)
    at->piece++;
  return build_place(at->builder, at->piece, at->scalar++->start);
}

static mica_named_attr position(const mica_type *aggregate, uint64_t index) {
  return (mica_named_attr){"position",
                           mica_attr_dense_array(mica_type_int(mica_type_context(aggregate), 64), MICA_BYTES(index))};
}

static mica_value *load_members(cursor *at, const mica_type *type) {
  if (!llvm_is_aggregate(type))
    return llvm_build_load(at->builder, next_place(at), type);
  mica_value *whole = llvm_build_undefined(at->builder, type);
  for (uint64_t i = 0; i < mica_llvm_member_count(type); i++) {
    mica_value *member = load_members(at, mica_llvm_member(type, i));
    whole = MICA_BUILD_VALUE(at->builder, "llvm.insertvalue", MICA_OPERANDS(whole, member),
                             MICA_NAMED_ATTRS(position(type, i)));
  }
  return whole;
}

static void store_members(cursor *at, mica_value *value) {
  const mica_type *type = mica_value_type(value);
  if (!llvm_is_aggregate(type))
    llvm_build_store(at->builder, next_place(at), value);
  for (uint64_t i = 0; i < mica_llvm_member_count(type); i++)
    store_members(at, MICA_BUILD_OR_FOLD(at->builder, "llvm.extractvalue", MICA_OPERANDS(value),
                                         MICA_NAMED_ATTRS(position(type, i))));
}

static void redirect_access(mica_use *use, const mica_piece *pieces, size_t count) {
  (void)count;
  mica_op *op = mica_use_op(use);
  mica_touch scalars[MICA_TOUCH_LIMIT];
  cursor at = {mica_builder_before(op), scalars, pieces};
  mica_value *loaded = NULL;
  describe_access(use, scalars);
  if (mica_op_result_count(op))
    loaded = load_members(&at, llvm_result_type(op));
  else
    store_members(&at, mica_op_operand(op, 0));
  mica_op_replace(op, &loaded, mica_op_result_count(op));
}

const mica_split_interface llvm_split_access = {MICA_IMPLEMENT_SPLIT, .describe = describe_access,
                                                .redirect = redirect_access};

// Fills and copies. A piece is copied as a value where it can be, which tells the other end of its type.

static size_t describe_run(const mica_use *use, mica_touch *touches) {
  touches[0] =
      (mica_touch){mica_use_index(use) ? MICA_TOUCH_READ : MICA_TOUCH_WRITE, .size = llvm_run_length(mica_use_op(use))};
  return touches[0].size > 0;
}

static void redirect_run(mica_use *use, const mica_piece *pieces, size_t count) {
  mica_op *op = mica_use_op(use);
  mica_builder *builder = mica_builder_before(op);
  const int64_t length = llvm_run_length(op);
  for (const mica_piece *piece = pieces; piece < pieces + count; piece++) {
    const int64_t start = piece->start > 0 ? piece->start : 0;
    const int64_t size = (piece->start + piece->size < length ? piece->start + piece->size : length) - start;
    llvm_place places[2];
    for (size_t i = 0; i < llvm_run_place_count(op); i++)
      places[i] = i == mica_use_index(use) ? build_place(builder, piece, start)
                                           : llvm_build_offset(builder, llvm_run_place(op, i), start);
    if (piece->type && llvm_run_suits(op, size, piece->type))
      llvm_build_run_by_value(builder, op, places, piece->type);
    else
      llvm_build_shorter_run(builder, op, places, size);
  }
  mica_op_erase(op);
}

const mica_split_interface llvm_split_run = {MICA_IMPLEMENT_SPLIT, .describe = describe_run, .redirect = redirect_run};

// Markers

static size_t describe_marker(const mica_use *use, mica_touch *touches) {
  const mica_op *op = mica_use_op(use);
  touches[0] =
      (mica_touch){MICA_TOUCH_MENTION, .size = mica_op_is(op, "llvm.intr.dbg.declare") ? llvm_declared_size(op) : 0};
  return 1;
}

static void redirect_marker(mica_use *use, const mica_piece *pieces, size_t count) {
  if (count)
    llvm_declare_pieces(mica_use_op(use), pieces, count);
  llvm_drop_marker(mica_use_op(use));
}

const mica_split_interface llvm_split_marker = {MICA_IMPLEMENT_SPLIT, .describe = describe_marker,
                                                .redirect = redirect_marker};
