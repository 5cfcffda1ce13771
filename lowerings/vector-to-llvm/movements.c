// The ops that only move elements about. One rule serves them all, by asking the dialect where each element comes from.
// The others are for what no fixed shuffle can say: positions known only at run time, and parts of scalable rows.
#include "rules.h"

static const mica_type *row_type_of(const mica_type *converted) {
  while (mica_type_is(converted, "llvm.array"))
    converted = mica_llvm_member(converted, 0);
  return converted;
}

static bool move_result(const mica_llvm_site *site, size_t index, rows *operands) {
  const mica_value *result = mica_op_result(site->op, index);
  const mica_vector_origin *origins = mica_vector_origins(result, SAMPLE_VSCALE);
  const shape sizes = shape_of(mica_value_type(result));
  const size_t count = shape_count(sizes, sizes.rank);
  element *elements = SCRATCH(site, element, count);
  for (size_t i = 0; origins && i < count; i++)
    if (origins[i].operand != MICA_VECTOR_POISON)
      elements[i] = rows_element(operands[origins[i].operand], origins[i].index);
  return (origins && give_rows(site, index, rows_gather(site, elements, count, row_type_of(site->types[index])))) ||
         decline(site, "LLVM cannot shuffle a scalable vector in this way");
}

bool lower_movement(mica_llvm_site *site) {
  rows *operands = SCRATCH(site, rows, mica_op_operand_count(site->op));
  for (size_t i = 0; i < mica_op_operand_count(site->op); i++)
    operands[i] = rows_of(site, mica_op_operand(site->op, i));
  for (size_t i = 0; i < mica_op_result_count(site->op); i++)
    if (!move_result(site, i, operands))
      return false;
  return true;
}

// Positions. An array takes only constant ones, so an entry that is a value selects among all its members.

typedef struct position {
  const mica_index *entries;
  size_t count;
} position;

static position position_of(const mica_op *op, bool *is_poison) {
  position at;
  at.entries = mica_op_indices(op, "dynamic_position", &at.count);
  *is_poison = false;
  for (size_t i = 0; i < at.count; i++)
    *is_poison |= !at.entries[i].value && at.entries[i].constant < 0;
  return at;
}

static position skip(position at, size_t count) {
  return (position){at.entries + count, at.count - count};
}

// The first entries of a position, for as long as they are constants that go through arrays.
static int64_t *constant_path(const mica_llvm_site *site, const mica_type *type, position at, size_t *length) {
  int64_t *path = SCRATCH(site, int64_t, at.count);
  for (*length = 0; *length < at.count && !at.entries[*length].value && mica_type_is(type, "llvm.array"); ++*length) {
    path[*length] = at.entries[*length].constant;
    type = mica_llvm_member(type, 0);
  }
  return path;
}

static mica_value *select_if_at(const mica_llvm_site *site, position at, int64_t index, mica_value *chosen,
                                mica_value *other) {
  mica_value *entry = mica_llvm_index(site, *at.entries);
  return BUILD(site, "llvm.select",
               mica_llvm_compare(site->builder, "eq", entry, mica_llvm_int(site->builder, site->index, index)), chosen,
               other);
}

static mica_value *extract_at(const mica_llvm_site *site, mica_value *whole, position at) {
  const mica_type *type = mica_value_type(whole);
  if (!at.count || !mica_type_is(type, "llvm.array"))
    return at.count ? row_extract(site, whole, *at.entries) : whole;
  size_t length;
  const int64_t *path = constant_path(site, type, at, &length);
  mica_value *part = mica_llvm_extract(site->builder, whole, length ? path : &(int64_t){0}, length ? length : 1);
  for (int64_t i = 1; !length && i < (int64_t)mica_llvm_member_count(type); i++)
    part = select_if_at(site, at, i, mica_llvm_extract(site->builder, whole, &i, 1), part);
  return extract_at(site, part, skip(at, length ? length : 1));
}

static mica_value *insert_at(const mica_llvm_site *site, mica_value *whole, mica_value *value, position at) {
  const mica_type *type = mica_value_type(whole);
  if (!at.count || !mica_type_is(type, "llvm.array"))
    return at.count ? row_insert(site, whole, value, *at.entries) : value;
  size_t length;
  const int64_t *path = constant_path(site, type, at, &length);
  if (length < at.count) {
    const size_t taken = length ? length : 1;
    value = insert_at(site, extract_at(site, whole, (position){at.entries, taken}), value, skip(at, taken));
  }
  if (length)
    return mica_llvm_insert(site->builder, whole, value, path, length);
  for (int64_t i = 0; i < (int64_t)mica_llvm_member_count(type); i++)
    whole = mica_llvm_insert(site->builder, whole,
                             select_if_at(site, at, i, value, mica_llvm_extract(site->builder, whole, &i, 1)), &i, 1);
  return whole;
}

// A scalar and a row of one element stand for each other where a vector has no dimensions, or one of size 1.
static bool give_part(const mica_llvm_site *site, mica_value *part) {
  if (mica_value_type(part) != site->types[0])
    part = rows_gather(site, &(element){.row = part}, 1, site->types[0]).items[0];
  return (site->results[0] = part) != NULL;
}

bool lower_extract(mica_llvm_site *site) {
  bool is_poison;
  const position at = position_of(site->op, &is_poison);
  return give_part(site, is_poison ? row_poison(site, site->types[0]) : extract_at(site, site->operands[0], at));
}

bool lower_insert(mica_llvm_site *site) {
  bool is_poison;
  const position at = position_of(site->op, &is_poison);
  return give_part(site, is_poison ? row_poison(site, site->types[0])
                                   : insert_at(site, site->operands[1], site->operands[0], at));
}

// Scalable rows

static const mica_attr *position_attr(const mica_llvm_site *site, int64_t start) {
  return mica_attr_int(mica_type_int(mica_op_context(site->op), 64), start);
}

// Whether a part reaches past the end whatever `vscale` is, which LLVM does not allow.
static bool is_outside(const mica_type *part, const mica_type *whole, int64_t start) {
  return row_is_scalable(part) && start > mica_type_shape(whole)[0] - mica_type_shape(part)[0];
}

static mica_value *extract_part(const mica_llvm_site *site, mica_value *row, const mica_type *type, int64_t start) {
  if (is_outside(type, mica_value_type(row), start))
    return row_poison(site, type);
  return MICA_BUILD_VALUE(site->builder, "llvm.intr.vector.extract", MICA_OPERANDS(row), MICA_RESULTS(type),
                          MICA_NAMED_ATTRS({"pos", position_attr(site, start)}));
}

static mica_value *insert_part(const mica_llvm_site *site, mica_value *row, mica_value *part, int64_t start) {
  if (is_outside(mica_value_type(part), mica_value_type(row), start))
    return row_poison(site, mica_value_type(row));
  return MICA_BUILD_VALUE(site->builder, "llvm.intr.vector.insert", MICA_OPERANDS(row, part),
                          MICA_NAMED_ATTRS({"pos", position_attr(site, start)}));
}

bool lower_scalable_extract(mica_llvm_site *site) {
  const int64_t start = mica_attr_int_value(mica_op_attr(site->op, "pos"));
  return (site->results[0] = extract_part(site, site->operands[0], site->types[0], start)) != NULL;
}

bool lower_scalable_insert(mica_llvm_site *site) {
  const int64_t start = mica_attr_int_value(mica_op_attr(site->op, "pos"));
  return (site->results[0] = insert_part(site, site->operands[1], site->operands[0], start)) != NULL;
}

static int64_t common_divisor(int64_t a, int64_t b) {
  return b ? common_divisor(b, a % b) : a;
}

// Scalable rows are cut into the longest parts that make up both the old ones and the new.
bool lower_shape_cast(mica_llvm_site *site) {
  const mica_type *type = row_type_of(site->types[0]);
  if (!row_is_scalable(type))
    return lower_movement(site);
  const rows source = rows_of(site, mica_op_operand(site->op, 0));
  const int64_t before = mica_type_shape(source.type)[0], after = mica_type_shape(type)[0];
  const int64_t length = common_divisor(before, after), total = (int64_t)source.count * before;
  const rows result = rows_create(site, type, (size_t)(total / after));
  for (int64_t i = 0; i < total; i += length) {
    mica_value *part = source.items[i / before], **row = &result.items[i / after];
    if (length < before)
      part = extract_part(site, part, mica_type_with_shape(type, &length, 1), i % before);
    *row = length == after ? part : insert_part(site, *row ? *row : row_poison(site, type), part, i % after);
  }
  return give_rows(site, 0, result);
}

bool lower_interleave(mica_llvm_site *site) {
  const mica_type *type = row_type_of(site->types[0]);
  if (!row_is_scalable(type))
    return lower_movement(site);
  const rows even = rows_of(site, mica_op_operand(site->op, 0)), odd = rows_of(site, mica_op_operand(site->op, 1));
  for (size_t i = 0; i < even.count; i++)
    even.items[i] = BUILD_TYPED(site, "llvm.intr.vector.interleave2", type, even.items[i], odd.items[i]);
  return give_rows(site, 0, even);
}

bool lower_deinterleave(mica_llvm_site *site) {
  const mica_type *half = row_type_of(site->types[0]);
  if (!row_is_scalable(half))
    return lower_movement(site);
  const mica_type *pair = mica_llvm_type_struct(mica_type_context(half), (const mica_type *[]){half, half}, 2, false);
  const rows even = rows_of(site, mica_op_operand(site->op, 0)), odd = rows_create(site, half, even.count);
  for (size_t i = 0; i < even.count; i++) {
    mica_value *halves = BUILD_TYPED(site, "llvm.intr.vector.deinterleave2", pair, even.items[i]);
    even.items[i] = mica_llvm_extract(site->builder, halves, &(int64_t){0}, 1);
    odd.items[i] = mica_llvm_extract(site->builder, halves, &(int64_t){1}, 1);
  }
  return give_rows(site, 0, even) && give_rows(site, 1, odd);
}

// Bits

bool lower_bitcast(mica_llvm_site *site) {
  const rows parts = rows_of(site, mica_op_operand(site->op, 0));
  const mica_type *type = row_type_of(site->types[0]);
  if (type != parts.type &&
      !(mica_type_width(mica_type_element(type)) && mica_type_width(mica_type_element(parts.type))))
    return decline(site, "LLVM casts the bits only of numbers");
  if (row_length(type) * mica_type_width(mica_type_element(type)) !=
      row_length(parts.type) * mica_type_width(mica_type_element(parts.type)))
    return decline(site, "an index is lowered to another width than the data layout gives it");
  for (size_t i = 0; i < parts.count && type != parts.type; i++)
    parts.items[i] = BUILD_TYPED(site, "llvm.bitcast", type, parts.items[i]);
  return give_rows(site, 0, parts);
}
