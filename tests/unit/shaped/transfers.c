// The ops that move vectors to and from tensors and memrefs.
#include "author.h"

// Where a vector lies in its source.
typedef struct transfer {
  form vector, mask; // The mask has the order of the source.
  const char *place, *attributes;
} transfer;

// It may run over the end of any dimension that it spans, and a read may repeat along a dimension of its own.
static transfer random_transfer(author *a, form source, bool may_repeat) {
  int order[MOST_RANK], lengths[MOST_RANK] = {0}, starts[MOST_RANK];
  const int rank = one_in(a, 2) ? source.rank : 1 + below(a, source.rank);
  const bool is_whole = one_in(a, 3);
  transfer made = {{VECTOR, .rank = rank}, {MASK, .rank = 0}, "", ""};
  for (int i = 0; i < source.rank; i++) {
    order[i] = source.rank - rank + i;
    starts[i] = is_whole ? 0 : below(a, source.sizes[i].value);
    made.place = extend(a, made.place, "%s", index_of(a, starts[i]));
  }
  if (one_in(a, 3))
    shuffle(a, order, source.rank);
  for (int i = 0; i < rank; i++) {
    const int room = source.sizes[order[i]].value - starts[order[i]];
    const int length = made.vector.sizes[i].value = is_whole ? room : 1 + below(a, room + 1);
    if (may_repeat && i && one_in(a, 4))
      order[i] = -1;
    else
      lengths[order[i]] = length;
    made.attributes = extend(a, made.attributes, order[i] < 0 || (length <= room && !one_in(a, 3)) ? "true" : "false");
  }
  for (int i = 0; i < source.rank; i++)
    if (lengths[i])
      made.mask.sizes[made.mask.rank++].value = lengths[i];
  made.attributes =
      text(a, "{in_bounds = [%s], permutation_map = %s}", made.attributes, projection(a, source.rank, order, rank));
  return made;
}

// The mask of a transfer is an operand, or is that of a `vector.mask` around it. `result` is NULL if there is none.
static value write_transfer(author *a, transfer at, const form *result, const char *start, const char *types) {
  const int roll = below(a, 6);
  const value mask = roll < 2 ? pick_typed(a, at.mask) : (value){0};
  const char *op = text(a, "%s %s : %s", roll == 0 ? extend(a, start, "%s", mask.name) : start, at.attributes, types);
  if (roll == 1)
    op = text(a, "vector.mask %s { %s } : %s %s", mask.name, op, mask.type, result ? "-> $" : "");
  if (result)
    return define(a, *result, "%s", op);
  line(a, "%s", op);
  return (value){0};
}

static value read_vector(author *a, value source, transfer at) {
  const char *start = text(a, "vector.transfer_read %s[%s], %s", source.name, at.place, pick(a, NUMBER).name);
  return write_transfer(a, at, &at.vector, start, text(a, "%s, $", source.type));
}

// Returns the tensor or memref that holds the vector.
static value write_vector(author *a, value vector, value target, transfer at) {
  const char *start = text(a, "vector.transfer_write %s, %s[%s]", vector.name, target.name, at.place);
  const bool is_tensor = target.form.kind == TENSOR;
  const value result =
      write_transfer(a, at, is_tensor ? &target.form : NULL, start, extend(a, vector.type, "%s", target.type));
  return is_tensor ? result : target;
}

static value pick_source(author *a) {
  return pick_ranked(a, one_in(a, 3) ? MEMREF : TENSOR, 1, 3);
}

static void read_anyhow(author *a) {
  const value source = pick_source(a);
  read_vector(a, source, random_transfer(a, source.form, true));
}

// Several reads and writes, mostly of the same place.
static void edit(author *a) {
  value source = pick_source(a);
  transfer at = random_transfer(a, source.form, false);
  for (int turns = 1 + below(a, 3); turns--; at = one_in(a, 3) ? random_transfer(a, source.form, false) : at) {
    const value vector = one_in(a, 2) ? read_vector(a, source, at) : pick_typed(a, at.vector);
    source = write_vector(a, vector, one_in(a, 5) ? pick_sized(a, source.form) : source, at);
  }
  if (one_in(a, 2))
    read_vector(a, source, at);
}

// Fills a slice of a tensor with a vector, and puts it back.
static void edit_slice(author *a) {
  const value whole = pick_ranked(a, TENSOR, 1, 3);
  const slice window = random_slice(a, whole.form);
  if (!window.part.rank)
    return;
  value part = define(a, window.part, "tensor.extract_slice %s%s : %s to $", whole.name, window.text, whole.type);
  const transfer at = random_transfer(a, part.form, false);
  part = write_vector(a, pick_typed(a, at.vector), part, at);
  define(a, whole.form, "tensor.insert_slice %s into %s%s : %s into $", part.name, whole.name, window.text, part.type);
}

// A run of elements in a row of memory.
typedef struct run {
  value memory, vector, mask;
  const char *place; // With the name of the memory.
} run;

static run random_run(author *a) {
  value memory = pick_ranked(a, MEMREF, 1, 2);
  if (memory.form.is_strided)
    memory = fresh(a, as_kind(memory.form, MEMREF));
  form starts = memory.form;
  const form shape = {VECTOR, 1, .sizes = {{1 + below(a, starts.sizes[starts.rank - 1].value), false}}};
  starts.sizes[starts.rank - 1].value -= count_of(shape) - 1;
  const value vector = pick_typed(a, shape), mask = pick_typed(a, as_kind(shape, MASK));
  return (run){memory, vector, mask, text(a, "%s[%s]", memory.name, place_in(a, starts))};
}

static void load_or_store(author *a) {
  const run at = random_run(a);
  const char *operands =
      text(a, "%s, %s : %s, %s, %s", at.mask.name, at.vector.name, at.memory.type, at.mask.type, at.vector.type);
  for (int turns = 1 + below(a, 3); turns--;) {
    const int roll = below(a, 4);
    if (roll == 0)
      define(a, at.vector.form, "vector.load %s : %s, $", at.place, at.memory.type);
    else if (roll == 1)
      line(a, "vector.store %s, %s : %s, %s", at.vector.name, at.place, at.memory.type, at.vector.type);
    else if (roll == 2)
      define(a, at.vector.form, "vector.%s %s, %s into $", ONE_OF(a, "maskedload", "expandload"), at.place, operands);
    else
      line(a, "vector.%s %s, %s", ONE_OF(a, "maskedstore", "compressstore"), at.place, operands);
  }
}

static void gather_or_scatter(author *a) {
  const run at = random_run(a);
  const int length = count_of(at.vector.form);
  int order[MOST_ELEMENTS];
  for (int i = 0; i < length; i++)
    order[i] = i;
  if (one_in(a, 2))
    shuffle(a, order, length);
  const value offsets = define(a, at.vector.form, "arith.constant dense<[%s]> : $", list_of(a, order, length));
  const char *operands = text(a, "%s[%s], %s, %s : %s, %s, %s, %s", at.place, offsets.name, at.mask.name,
                              at.vector.name, at.memory.type, offsets.type, at.mask.type, at.vector.type);
  if (one_in(a, 2))
    define(a, at.vector.form, "vector.gather %s into $", operands);
  else
    line(a, "vector.scatter %s", operands);
}

static void other_op(author *a) {
  static const theme *const others[] = {&tensor_theme, &memref_theme, &vector_theme};
  borrow(a, others[below(a, MICA_COUNT(others))]);
}

const theme transfer_theme = {"transfer", TENSOR,
                              .makers =
                                  (const maker[]){read_anyhow, read_anyhow, edit, edit, edit, edit_slice, load_or_store,
                                                  gather_or_scatter, other_op, other_op, other_op, NULL}};

// Loops that read parts of one tensor or memref and write them back

typedef struct places {
  transfer vectors[2];
  const char *masks[2]; // With a comma before it, or empty.
  const char *element, *first, *step;
  slice window;
} places;

static value update_vector(author *a, value whole, transfer at, const char *mask) {
  value vector = define(a, at.vector, "vector.transfer_read %s[%s], %%factor%s %s : %s, $", whole.name, at.place, mask,
                        at.attributes, whole.type);
  if (one_in(a, 3)) {
    const char *place = "";
    for (int i = 0; i < at.vector.rank; i++)
      place = extend(a, place, "%d", at.vector.sizes[i].value - 1);
    const value corner =
        define(a, SCALAR(NUMBER), "vector.extract %s[%s] : $ from %s", vector.name, place, vector.type);
    vector = combine(a, vector, define(a, at.vector, "vector.broadcast %s : i32 to $", corner.name));
  }
  const char *write = text(a, "vector.transfer_write %s, %s[%s]%s %s : %s, %s", combine(a, vector, vector).name,
                           whole.name, at.place, mask, at.attributes, vector.type, whole.type);
  if (whole.form.kind == TENSOR)
    return define(a, whole.form, "%s", write);
  line(a, "%s", write);
  return whole;
}

static value update_element(author *a, value whole, const char *place) {
  const bool is_tensor = whole.form.kind == TENSOR;
  const value element = define(a, SCALAR(NUMBER), "%s %s[%s] : %s", is_tensor ? "tensor.extract" : "memref.load",
                               whole.name, place, whole.type);
  const value next = define(a, element.form, "arith.addi %s, %%factor : $", element.name);
  if (is_tensor)
    return define(a, whole.form, "tensor.insert %s into %s[%s] : $", next.name, whole.name, place);
  line(a, "memref.store %s, %s[%s] : %s", next.name, whole.name, place, whole.type);
  return whole;
}

static value update_slice(author *a, value whole, slice window) {
  const value part = define(a, window.part, "tensor.extract_slice %s%s : %s to $", whole.name, window.text, whole.type);
  return define(a, whole.form, "tensor.insert_slice %s into %s%s : %s into $", combine(a, part, part).name, whole.name,
                window.text, part.type);
}

static value update_in_loop(author *a, value start, const places *at) {
  const bool is_tensor = start.form.kind == TENSOR;
  const value result = is_tensor ? declare(a, start.form) : start, counter = declare(a, SCALAR(INDEX));
  value whole = is_tensor ? declare(a, start.form) : start;
  const char *bounds = text(a, "%s = %s to %s step %s", counter.name, at->first, index_of(a, below(a, 4)), at->step);
  if (is_tensor)
    line(a, "%s = scf.for %s iter_args(%s = %s) -> %s {", result.name, bounds, whole.name, start.name, start.type);
  else
    line(a, "scf.for %s {", bounds);
  const int mark = enter(a);
  offer(a, counter);
  for (int turns = 1 + below(a, 3); turns--;) {
    const int roll = below(a, 8);
    if (roll < 3)
      whole = update_vector(a, whole, at->vectors[roll / 2], at->masks[roll / 2]);
    else if (roll < 5)
      whole = update_element(a, whole, roll == 3 ? at->element : place_in(a, whole.form));
    else if (roll == 5 && is_tensor)
      whole = update_slice(a, whole, at->window);
    else if (a->depth < 4)
      whole = update_in_loop(a, whole, at);
  }
  line(a, "%s\n}", is_tensor ? text(a, "scf.yield %s : %s", whole.name, whole.type) : "");
  leave(a, mark);
  return is_tensor ? offer(a, result) : start;
}

static void accumulate(author *a) {
  const value start = pick_source(a);
  places at = {.element = place_in(a, start.form), .window = random_slice(a, start.form)};
  for (int i = 0; i < 2; i++) {
    at.vectors[i] = random_transfer(a, start.form, false);
    at.masks[i] = one_in(a, 4) ? text(a, ", %s", pick_typed(a, at.vectors[i].mask).name) : "";
  }
  at.first = define(a, SCALAR(SIZE), "arith.constant 0 : $").name;
  at.step = define(a, SCALAR(SIZE), "arith.constant 1 : $").name;
  update_in_loop(a, start, &at);
}

const theme accumulator_theme = {"accumulator", TENSOR, .makers = (const maker[]){accumulate, NULL}};
