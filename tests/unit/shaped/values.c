// Operands: found in scope, so that ops form the chains that patterns look for, or else made in one of several ways.
#include "author.h"

#include <string.h>

// Indices

const char *index_of(author *a, int number) {
  const value constant = define(a, SCALAR(SIZE), "arith.constant %d : $", number);
  return one_in(a, 3) ? define(a, SCALAR(SIZE), "arith.addi %%zero, %s : $", constant.name).name : constant.name;
}

const char *index_below(author *a, int bound) {
  if (!a->depth || one_in(a, 2))
    return index_of(a, below(a, bound));
  const value any = pick(a, INDEX);
  return define(a, SCALAR(INDEX), "arith.remui %s, %s : $", any.name, index_of(a, bound)).name;
}

const char *place_in(author *a, form shape) {
  const char *list = "";
  for (int i = 0; i < shape.rank; i++)
    list = extend(a, list, "%s", index_below(a, shape.sizes[i].value));
  return list;
}

const char *mixed(author *a, extent part) {
  return part.is_dynamic ? index_of(a, part.value) : text(a, "%d", part.value);
}

const char *mixed_sizes(author *a, form shape) {
  const char *list = "";
  for (int i = 0; i < shape.rank; i++)
    list = extend(a, list, "%s", mixed(a, shape.sizes[i]));
  return list;
}

const char *dynamic_sizes(author *a, form shape) {
  const char *list = "";
  for (int i = 0; i < shape.rank; i++)
    if (shape.sizes[i].is_dynamic)
      list = extend(a, list, "%s", mixed(a, shape.sizes[i]));
  return list;
}

void label(author *a, kind of, int count) {
  const char *list = "";
  for (int i = 0; i < count; i++) {
    const value argument = offer(a, declare(a, SCALAR(of)));
    list = extend(a, list, "%s: %s", argument.name, argument.type);
  }
  line(a, "^entry(%s):", list);
}

// New values

static const char *literal(author *a, form shape, int dimension) {
  if (dimension == shape.rank)
    return shape.kind == MASK ? ONE_OF(a, "true", "false") : text(a, "%d", below(a, 100) - 20);
  const char *list = "";
  for (int i = 0; i < shape.sizes[dimension].value; i++)
    list = extend(a, list, "%s", literal(a, shape, dimension + 1));
  return text(a, "[%s]", list);
}

static value constant(author *a, form shape) {
  return define(a, shape, "arith.constant dense<%s> : $", literal(a, shape, one_in(a, 4) ? shape.rank : 0));
}

static value from_elements(author *a, form shape) {
  const char *list = "";
  for (int i = count_of(shape); i--;)
    list = extend(a, list, "%s", pick(a, NUMBER).name);
  return define(a, shape, "%s.from_elements %s : $", shape.kind == TENSOR ? "tensor" : "vector", list);
}

static value generated(author *a, form shape) {
  const value result = declare(a, shape);
  line(a, "%s = tensor.generate %s {", result.name, dynamic_sizes(a, shape));
  const int mark = enter(a);
  label(a, INDEX, shape.rank);
  line(a, "tensor.yield %s : i32\n} : %s", digest(a, mark).name, result.type);
  leave(a, mark);
  return offer(a, result);
}

static value fresh_tensor(author *a, form shape) {
  const int roll = below(a, 8);
  if (roll < 1 || !count_of(shape))
    return define(a, shape, "tensor.splat %s[%s] : $", pick(a, NUMBER).name, dynamic_sizes(a, shape));
  if (roll < 3)
    return generated(a, shape);
  return cast_to(a, (roll < 5 && count_of(shape) <= 8 ? from_elements : constant)(a, made_static(shape)), shape);
}

// Only what @main puts on the stack is sure to outlive all its uses.
static value fresh_memref(author *a, form shape) {
  const form dense = as_kind(shape, MEMREF), fixed = made_static(dense);
  const int id = ++a->last_name;
  mica_buffer_printf(a->symbols, "memref.global \"private\" constant @g%d : %s = dense<%s>\n", id, type_of(a, fixed),
                     literal(a, fixed, 0));
  const char *op = !a->depth && one_in(a, 2) ? "alloca" : "alloc";
  const value memory = define(a, dense, "memref.%s(%s) : $", op, dynamic_sizes(a, dense));
  line(a, "%%g%d = memref.get_global @g%d : %s", id, id, type_of(a, fixed));
  line(a, "memref.copy %%g%d, %s : %s to %s", id, memory.name, type_of(a, fixed), memory.type);
  return cast_to(a, memory, shape);
}

static value fresh_vector(author *a, form shape) {
  const int roll = below(a, 6);
  if (roll < 1)
    return define(a, shape, "vector.broadcast %s : i32 to $", pick(a, NUMBER).name);
  if (roll < 3 && count_of(shape) <= 8)
    return from_elements(a, shape);
  const value known = constant(a, shape);
  return roll < 4 ? known : combine(a, known, define(a, shape, "vector.broadcast %%unknown : i32 to $"));
}

static value fresh_mask(author *a, form shape) {
  const int roll = below(a, 6);
  if (roll < 1 || !shape.rank)
    return constant(a, shape);
  if (roll < 2) {
    const value left = fresh(a, as_kind(shape, VECTOR));
    return define(a, shape, "arith.cmpi slt, %s, %s : %s", left.name, fresh(a, left.form).name, left.type);
  }
  const char *bounds = "";
  const bool is_constant = roll < 4, is_empty = one_in(a, 6);
  for (int i = 0; i < shape.rank; i++) {
    const int size = shape.sizes[i].value, bound = one_in(a, 3) ? size : 1 + below(a, size);
    bounds = is_constant ? extend(a, bounds, "%d", is_empty ? 0 : bound)
                         : extend(a, bounds, "%s", index_of(a, one_in(a, 4) ? below(a, size + 4) - 1 : bound));
  }
  return define(a, shape, is_constant ? "vector.constant_mask [%s] : $" : "vector.create_mask %s : $", bounds);
}

static value fresh_scalar(author *a, form shape) {
  if (shape.kind != NUMBER)
    return (value){shape, index_of(a, below(a, 16) - 5), "index"};
  const value known = define(a, shape, "arith.constant %d : $", one_in(a, 3) ? below(a, 2) : below(a, 100) - 20);
  return one_in(a, 2) ? known : define(a, shape, "arith.addi %%unknown, %s : $", known.name);
}

value fresh(author *a, form shape) {
  static value (*const makers[])(author *, form) = {
      [TENSOR] = fresh_tensor, [MEMREF] = fresh_memref, [VECTOR] = fresh_vector, [MASK] = fresh_mask};
  return (shape.kind <= NUMBER ? fresh_scalar : makers[shape.kind])(a, shape);
}

value cast_to(author *a, value source, form shape) {
  if (strcmp(source.type, type_of(a, shape)) == 0)
    return (value){shape, source.name, source.type};
  return define(a, shape, "%s.cast %s : %s to $", shape.kind == TENSOR ? "tensor" : "memref", source.name, source.type);
}

value combine(author *a, value left, value right) {
  const char *op = ONE_OF(a, "addi", "addi", "subi", "xori", "muli");
  return define(a, left.form, "arith.%s %s, %s : $", op, left.name, right.name);
}

value altered(author *a, value source) {
  return combine(a, source, pick_typed(a, source.form));
}

// Values in scope

value pick_ranked(author *a, kind of, int least_rank, int most_rank) {
  for (int i = a->live_count; i-- > a->first_live;) {
    const form *held = &a->live[i].form;
    if (held->kind == of && least_rank <= held->rank && held->rank <= most_rank && !one_in(a, of > NUMBER ? 4 : 2))
      return count_of(*held) == 1 && of > NUMBER && one_in(a, 3) ? fresh(a, random_form(a, of, least_rank, most_rank))
                                                                 : a->live[i];
  }
  return fresh(a, of <= NUMBER ? SCALAR(of) : random_form(a, of, least_rank, most_rank));
}

value pick(author *a, kind of) {
  return pick_ranked(a, of, 0, MOST_RANK - 1);
}

static bool have_same_sizes(const form *left, const form *right) {
  bool agree = left->kind == right->kind && left->rank == right->rank;
  for (int i = 0; agree && i < left->rank; i++)
    agree = left->sizes[i].value == right->sizes[i].value;
  return agree;
}

value pick_sized(author *a, form shape) {
  for (int i = a->live_count; i-- > a->first_live;)
    if (have_same_sizes(&a->live[i].form, &shape) && !one_in(a, 3))
      return a->live[i];
  return fresh(a, as_kind(shape, shape.kind));
}

value pick_typed(author *a, form shape) {
  return cast_to(a, pick_sized(a, shape), shape);
}
