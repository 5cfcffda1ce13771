// The ops of `vector` that touch no memory. Those that only move elements work on masks too.
#include "author.h"

static value pick_either(author *a, int least_rank, int most_rank) {
  return pick_ranked(a, one_in(a, 4) ? MASK : VECTOR, least_rank, most_rank);
}

static form trailing(form shape, int dropped) {
  return projected(shape, &((int[]){0, 1, 2, 3, 4})[dropped], shape.rank - dropped);
}

static void broadcast(author *a) {
  const value source = pick_either(a, 0, 3);
  const int added = below(a, source.form.rank < 3 ? 3 : 2);
  form wide = {source.form.kind, .rank = source.form.rank + added};
  for (int i = 0; i < wide.rank; i++)
    wide.sizes[i].value =
        i < added || source.form.sizes[i - added].value == 1 ? 1 + below(a, 3) : source.form.sizes[i - added].value;
  define(a, wide, "vector.broadcast %s : %s to $", source.name, source.type);
}

static void transpose(author *a) {
  const value source = pick_either(a, 1, 4);
  int order[MOST_RANK];
  shuffle(a, order, source.form.rank);
  define(a, projected(source.form, order, source.form.rank), "vector.transpose %s, [%s] : %s to $", source.name,
         list_of(a, order, source.form.rank), source.type);
}

static void shape_cast(author *a) {
  const value source = pick_either(a, 0, 4);
  int left = count_of(source.form);
  form shape = {source.form.kind, .rank = left > 1 ? 1 + below(a, 3) : below(a, 3)};
  for (int i = 0; i < shape.rank; i++) {
    int size = i + 1 == shape.rank ? left : 1 + below(a, left);
    while (left % size)
      size--;
    left /= shape.sizes[i].value = size;
  }
  define(a, shape, "vector.shape_cast %s : %s to $", source.name, source.type);
}

static const char *position(author *a, form shape, int count) {
  const char *list = "";
  for (int i = 0; i < count; i++) {
    const int size = shape.sizes[i].value;
    list = extend(a, list, "%s", one_in(a, 5) ? index_below(a, size) : text(a, "%d", below(a, size)));
  }
  return list;
}

// Several reads and writes, often at the same position.
static void edit(author *a) {
  value whole = pick_either(a, 1, 4);
  const char *place = NULL;
  form part;
  for (int turns = 1 + below(a, 4); turns--;) {
    if (!place || one_in(a, 2)) {
      const int count = whole.form.kind == MASK ? below(a, whole.form.rank) : 1 + below(a, whole.form.rank);
      place = position(a, whole.form, count);
      part = count == whole.form.rank ? SCALAR(NUMBER) : trailing(whole.form, count);
    }
    if (one_in(a, 2)) {
      define(a, part, "vector.extract %s[%s] : $ from %s", whole.name, place, whole.type);
    } else {
      const value source = pick_typed(a, part);
      whole =
          define(a, whole.form, "vector.insert %s, %s[%s] : %s into $", source.name, whole.name, place, source.type);
    }
  }
}

static const int units[MOST_RANK] = {1, 1, 1, 1, 1};

// Cuts the first `count` dimensions at random.
static form cut(author *a, form whole, int count, int *offsets, int *sizes) {
  for (int i = 0; i < count; i++) {
    sizes[i] = one_in(a, 3) ? whole.sizes[i].value : 1 + below(a, whole.sizes[i].value);
    offsets[i] = below(a, whole.sizes[i].value - sizes[i] + 1);
    whole.sizes[i].value = sizes[i];
  }
  return whole;
}

static void extract_strided_slice(author *a) {
  const value whole = pick_either(a, 1, 4);
  const int count = 1 + below(a, whole.form.rank);
  int offsets[MOST_RANK], sizes[MOST_RANK];
  const form part = cut(a, whole.form, count, offsets, sizes);
  define(a, part, "vector.extract_strided_slice %s {offsets = [%s], sizes = [%s], strides = [%s]} : %s to $",
         whole.name, list_of(a, offsets, count), list_of(a, sizes, count), list_of(a, units, count), whole.type);
}

static void insert_strided_slice(author *a) {
  const value whole = pick_either(a, 1, 4);
  int offsets[MOST_RANK], sizes[MOST_RANK];
  const form window = cut(a, whole.form, whole.form.rank, offsets, sizes);
  const value part = pick_typed(a, trailing(window, one_in(a, 2) ? 0 : below(a, window.rank)));
  define(a, whole.form, "vector.insert_strided_slice %s, %s {offsets = [%s], strides = [%s]} : %s into $", part.name,
         whole.name, list_of(a, offsets, window.rank), list_of(a, units, part.form.rank), part.type);
}

static void shuffle_rows(author *a) {
  const value left = pick_ranked(a, VECTOR, 1, 2);
  form shape = left.form;
  shape.sizes[0].value = one_in(a, 2) ? shape.sizes[0].value : 1 + below(a, 4);
  const value right = pick_typed(a, shape);
  const int length = left.form.sizes[0].value, rows = length + shape.sizes[0].value, pattern = below(a, 6);
  const char *order = "";
  shape.sizes[0].value = pattern == 0 ? length : pattern == 1 ? rows : 1 + below(a, 6);
  for (int i = 0; i < shape.sizes[0].value; i++)
    order = extend(a, order, "%d", pattern == 0 ? i : pattern == 1 ? (i / 2 + i % 2 * length) % rows : below(a, rows));
  define(a, shape, "vector.shuffle %s, %s [%s] : %s, %s", left.name, right.name, order, left.type, right.type);
}

static void interleave(author *a) {
  const value source = pick_ranked(a, VECTOR, 1, 3);
  form shape = source.form;
  int *length = &shape.sizes[shape.rank - 1].value;
  if (*length % 2 || one_in(a, 3)) {
    *length *= 2;
    define(a, shape, "vector.interleave %s, %s : %s -> $", source.name, pick_typed(a, source.form).name, source.type);
    return;
  }
  *length /= 2;
  const value even = offer(a, declare(a, shape)), odd = offer(a, declare(a, shape));
  line(a, "%s, %s = vector.deinterleave %s : %s -> %s", even.name, odd.name, source.name, source.type, even.type);
}

// Takes a vector apart, and makes another of a run of its elements.
static void regroup(author *a) {
  const value source = pick_ranked(a, VECTOR, 1, 3);
  const char *parts = declare(a, source.form).name, *list = "";
  const form shape = one_in(a, 2) ? trailing(source.form, below(a, source.form.rank)) : random_form(a, VECTOR, 1, 2);
  const int count = count_of(source.form), first = one_in(a, 2) ? 0 : below(a, count);
  line(a, "%s:%d = vector.to_elements %s : %s", parts, count, source.name, source.type);
  for (int i = 0; i < count_of(shape); i++)
    list = extend(a, list, "%s#%d", parts, (first + i) % count);
  define(a, shape, "vector.from_elements %s : $", list);
  offer(a, (value){SCALAR(NUMBER), text(a, "%s#%d", parts, first), "i32"});
}

static const char *combining_kind(author *a) {
  return ONE_OF(a, "add", "add", "mul", "minsi", "maxui", "and", "or", "xor");
}

// Writes an op, now and then under a mask.
static void maybe_masked(author *a, form result, form space, const char *op) {
  if (one_in(a, 3)) {
    const value mask = pick_typed(a, as_kind(space, MASK));
    define(a, result, "vector.mask %s { %s } : %s -> $", mask.name, op, mask.type);
  } else {
    define(a, result, "%s", op);
  }
}

static void reduce(author *a) {
  const value source = pick_ranked(a, VECTOR, 1, 4);
  const char *how = combining_kind(a), *reduced = "";
  if (source.form.rank == 1 && one_in(a, 2)) {
    const char *operands = one_in(a, 2) ? source.name : extend(a, source.name, "%s", pick(a, NUMBER).name);
    maybe_masked(a, SCALAR(NUMBER), source.form,
                 text(a, "vector.reduction <%s>, %s : %s into $", how, operands, source.type));
    return;
  }
  int kept[MOST_RANK], rank = 0;
  for (int i = 0; i < source.form.rank; i++)
    if (one_in(a, 2))
      kept[rank++] = i;
    else
      reduced = extend(a, reduced, "%d", i);
  const value start = pick_typed(a, rank ? projected(source.form, kept, rank) : SCALAR(NUMBER));
  maybe_masked(a, start.form, source.form,
               text(a, "vector.multi_reduction <%s>, %s, %s [%s] : %s to $", how, source.name, start.name, reduced,
                    source.type));
}

static void scan(author *a) {
  const value source = pick_ranked(a, VECTOR, 2, 2);
  const int axis = below(a, 2);
  const value start = pick_typed(a, projected(source.form, (int[]){1 - axis}, 1));
  const value last = offer(a, declare(a, start.form)), all = offer(a, declare(a, source.form));
  const char *how = combining_kind(a);
  line(a, "%s, %s = vector.scan <%s>, %s, %s {inclusive = %s, reduction_dim = %d} : %s, %s", all.name, last.name, how,
       source.name, start.name, ONE_OF(a, "true", "false"), axis, source.type, start.type);
}

static void contract(author *a) {
  const value left = pick_ranked(a, VECTOR, 2, 2);
  const form space = {VECTOR, 3, .sizes = {left.form.sizes[0], {1 + below(a, 3), false}, left.form.sizes[1]}};
  const int *of_right = one_in(a, 2) ? (int[]){2, 1} : (int[]){1, 2}, of_result[] = {0, 1};
  const value right = pick_typed(a, projected(space, of_right, 2));
  const form shape = projected(space, of_result, 2);
  const value start = one_in(a, 2) ? define(a, shape, "arith.constant dense<0> : $") : pick_typed(a, shape);
  const char *maps = text(a, "%s, %s, %s", projection(a, 3, (int[]){0, 2}, 2), projection(a, 3, of_right, 2),
                          projection(a, 3, of_result, 2));
  maybe_masked(
      a, shape, space,
      text(a,
           "vector.contract {indexing_maps = [%s], iterator_types = [\"parallel\", \"parallel\", \"reduction\"], "
           "kind = #vector.kind<%s>} %s, %s, %s : %s, %s into $",
           maps, ONE_OF(a, "add", "add", "maxsi"), left.name, right.name, start.name, left.type, right.type));
  altered(a, pick_typed(a, shape));
}

static void outer_product(author *a) {
  const value left = pick_ranked(a, VECTOR, 1, 1), right = pick_ranked(a, VECTOR, 1, 1);
  const form shape = {VECTOR, 2, .sizes = {left.form.sizes[0], right.form.sizes[0]}};
  const char *rest = "";
  if (one_in(a, 2)) {
    const value start = pick_typed(a, shape);
    rest = text(a, ", %s {kind = #vector.kind<%s>}", start.name, combining_kind(a));
  }
  define(a, shape, "vector.outerproduct %s, %s%s : %s, %s", left.name, right.name, rest, left.type, right.type);
}

// Through narrower elements, which are reversed on the way.
static void bitcast(author *a) {
  const value source = pick_ranked(a, VECTOR, 1, 1);
  const int parts = one_in(a, 2) ? 2 : 4, length = count_of(source.form) * parts;
  const char *name = declare(a, source.form).name, *type = text(a, "vector<%dxi%d>", length, 32 / parts), *order = "";
  for (int i = length; i--;)
    order = extend(a, order, "%d", i);
  line(a, "%s = vector.bitcast %s : %s to %s", name, source.name, source.type, type);
  line(a, "%s_reversed = vector.shuffle %s, %s [%s] : %s, %s", name, name, name, order, type, type);
  define(a, source.form, "vector.bitcast %s%s : %s to $", name, one_in(a, 2) ? "_reversed" : "", type);
}

static void step(author *a) {
  const form shape = random_form(a, VECTOR, 1, 1);
  const char *name = declare(a, shape).name, *type = text(a, "vector<%dxindex>", count_of(shape));
  line(a, "%s = vector.step : %s\n%s_limit = arith.constant dense<%d> : %s", name, type, name, below(a, 10) - 1, type);
  const char *predicate = ONE_OF(a, "ult", "ule", "ugt", "uge", "eq", "ne", "slt");
  define(a, as_kind(shape, MASK),
         one_in(a, 2) ? "arith.cmpi %s, %s, %s_limit : %s" : "arith.cmpi %s, %s_limit, %s : %s", predicate, name, name,
         type);
  define(a, shape, "arith.index_cast %s : %s to $", name, type);
}

static void compute(author *a) {
  const value mask = pick(a, MASK), left = pick_typed(a, as_kind(mask.form, VECTOR));
  if (one_in(a, 2))
    define(a, left.form, "arith.select %s, %s, %s : %s, $", mask.name, left.name, fresh(a, left.form).name, mask.type);
  else
    altered(a, pick(a, VECTOR));
}

const theme vector_theme = {"vector", VECTOR,
                            .makers = (const maker[]){broadcast,
                                                      broadcast,
                                                      broadcast,
                                                      transpose,
                                                      transpose,
                                                      shape_cast,
                                                      shape_cast,
                                                      edit,
                                                      edit,
                                                      edit,
                                                      edit,
                                                      extract_strided_slice,
                                                      extract_strided_slice,
                                                      insert_strided_slice,
                                                      insert_strided_slice,
                                                      shuffle_rows,
                                                      interleave,
                                                      regroup,
                                                      reduce,
                                                      reduce,
                                                      scan,
                                                      contract,
                                                      outer_product,
                                                      bitcast,
                                                      step,
                                                      compute,
                                                      NULL}};

// Poison in all of a vector, and in one row of another.
static void spoil(author *a) {
  const value source = pick_ranked(a, VECTOR, 1, 3);
  const int rows = source.form.sizes[0].value, spoiled = below(a, rows), first = one_in(a, 2) ? 0 : below(a, rows);
  const char *order = "";
  for (int i = 0; i < rows; i++)
    order = extend(a, order, "%d", i == spoiled ? -1 : first + i);
  const value other = one_in(a, 2) ? define(a, source.form, "ub.poison : $") : source;
  if (one_in(a, 2))
    define(a, source.form, "vector.shuffle %s, %s [%s] : $, $", source.name, other.name, order);
  else if (one_in(a, 2))
    define(a, source.form.rank > 1 ? trailing(source.form, 1) : SCALAR(NUMBER), "vector.extract %s[-1] : $ from %s",
           source.name, source.type);
}

// These ops only move elements, so poison does not swamp the results.
static void move_poison(author *a) {
  static const maker moves[] = {
      broadcast,    transpose,    shape_cast, edit,   edit, extract_strided_slice, insert_strided_slice,
      shuffle_rows, shuffle_rows, interleave, regroup};
  if (one_in(a, 3))
    spoil(a);
  moves[below(a, MICA_COUNT(moves))](a);
}

const theme poison_theme = {"poison", VECTOR, (const maker[]){move_poison, NULL}, .has_poison = true};
