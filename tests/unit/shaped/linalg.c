// The ops of `linalg`, on tensors and now and then on memrefs.
#include "author.h"

#include <ctype.h>
#include <string.h>

static kind random_kind(author *a) {
  return one_in(a, 5) ? MEMREF : TENSOR;
}

// An operand that is written to. Memory is new, so that it overlaps no input, and is out of scope until it is written.
static value destination(author *a, form shape, bool is_read) {
  const int live_count = a->live_count;
  shape = reshuffled(a, as_kind(shape, shape.kind));
  if (shape.kind == TENSOR && (is_read || one_in(a, 3)))
    return pick_sized(a, shape);
  const value made =
      shape.kind == MEMREF ? fresh(a, shape) : define(a, shape, "tensor.empty(%s) : $", dynamic_sizes(a, shape));
  a->live_count = live_count;
  return made;
}

typedef struct operands {
  const char *names, *types;
} operands;

static operands just(value input) {
  return (operands){input.name, input.type};
}

static operands with(author *a, operands list, value input) {
  return (operands){extend(a, list.names, "%s", input.name), extend(a, list.types, "%s", input.type)};
}

// `after` is NULL for an op that ends with the type of its result.
static void structured(author *a, const char *before, operands inputs, value output, const char *after) {
  const char *op = text(a, "linalg.%s ins(%s : %s) outs(%s : %s) %s", before, inputs.names, inputs.types, output.name,
                        output.type, after ? after : "");
  if (output.form.kind == TENSOR) {
    define(a, output.form, "%s%s", op, after ? "" : "-> $");
  } else {
    line(a, "%s", op);
    offer(a, output);
  }
}

// Some of the numbers below `rank`, in order. Returns how many; the others go to `rest`.
static int choose_some(author *a, int rank, int *chosen, int *rest) {
  int count = 0;
  for (int i = 0; i < rank; i++)
    if (one_in(a, 3))
      rest[i - count] = i;
    else
      chosen[count++] = i;
  return count;
}

static void generic_body(author *a, int loops, int inputs, bool is_read) {
  const int mark = enter(a);
  label(a, NUMBER, inputs + 1);
  const value output = a->live[--a->live_count];
  if (loops && one_in(a, 3))
    define(a, SCALAR(INDEX), "linalg.index %d : $", below(a, loops));
  value result = one_in(a, 2) ? a->live[mark + below(a, inputs)] : digest(a, mark);
  if (is_read)
    result = define(a, result.form, "arith.addi %s, %s : $", output.name, result.name);
  line(a, "linalg.yield %s : i32", result.name);
  leave(a, mark);
}

// The first input spans all the loops, in any order. The loops that the output lacks are reductions.
static void generic(author *a) {
  const value first = pick_ranked(a, random_kind(a), 0, 3);
  const int loops = first.form.rank, count = 1 + below(a, 3);
  int order[MOST_RANK], kept[MOST_RANK] = {0, 1, 2}, reduced[MOST_RANK] = {0}, rank = loops;
  form space = first.form;
  shuffle(a, order, loops);
  if (one_in(a, 2))
    memcpy(order, kept, sizeof order);
  for (int i = 0; i < loops; i++)
    space.sizes[order[i]] = first.form.sizes[i];
  operands inputs = just(first);
  const char *maps = projection(a, loops, order, loops), *iterators = "";
  for (int i = 1; i < count; i++) {
    const int used = one_in(a, 2) ? loops : below(a, loops + 1);
    if (one_in(a, 2))
      shuffle(a, order, loops);
    inputs = with(a, inputs, pick_sized(a, projected(space, order, used)));
    maps = extend(a, maps, "%s", projection(a, loops, order, used));
  }
  if (one_in(a, 3))
    rank = choose_some(a, loops, kept, reduced);
  for (int i = 0, seen = 0; i < loops; i++) {
    const bool is_kept = seen < rank && kept[seen] == i;
    iterators = extend(a, iterators, "\"%s\"", is_kept ? "parallel" : "reduction");
    seen += is_kept;
  }
  const bool is_read = rank < loops || one_in(a, 4), is_tensor = space.kind == TENSOR;
  const value output = destination(a, projected(space, kept, rank), is_read), result = declare(a, output.form);
  line(a, "%s linalg.generic {indexing_maps = [%s, %s], iterator_types = [%s]} ins(%s : %s) outs(%s : %s) {",
       is_tensor ? text(a, "%s =", result.name) : "", maps, projection(a, loops, kept, rank), iterators, inputs.names,
       inputs.types, output.name, output.type);
  generic_body(a, loops, count, is_read);
  line(a, "} %s", is_tensor ? text(a, "-> %s", result.type) : "");
  offer(a, is_tensor ? result : output);
}

static void fill(author *a) {
  const value number = pick(a, NUMBER), like = pick(a, random_kind(a));
  structured(a, "fill", just(number), one_in(a, 2) ? like : destination(a, like.form, false), NULL);
}

static void elementwise(author *a) {
  const value left = pick(a, random_kind(a)), right = pick_typed(a, left.form);
  const value output = destination(a, left.form, false);
  const int roll = below(a, 3);
  if (roll == 0)
    structured(a, "copy", just(left), output, NULL);
  else
    structured(a, ONE_OF(a, "add", "sub", "mul", "max", "min", "elementwise kind=#linalg.elementwise_kind<sub>"),
               with(a, just(left), right), output, NULL);
}

// These want the sizes of their operands to be static in the same places.
static value matching_destination(author *a, form shape, bool is_read) {
  const value output = destination(a, shape, is_read);
  const int live_count = a->live_count;
  const value cast = cast_to(a, output, as_kind(shape, shape.kind));
  a->live_count = live_count;
  return cast;
}

static void map(author *a) {
  const value left = pick(a, TENSOR), right = pick_typed(a, left.form);
  structured(a, ONE_OF(a, "map { arith.subi }", "map { arith.xori }"), with(a, just(left), right),
             matching_destination(a, left.form, false), "");
}

static void transpose(author *a) {
  const value source = pick_ranked(a, random_kind(a), 1, 4);
  int order[MOST_RANK];
  shuffle(a, order, source.form.rank);
  structured(a, "transpose", just(source),
             matching_destination(a, projected(source.form, order, source.form.rank), false),
             text(a, "permutation = [%s]", list_of(a, order, source.form.rank)));
}

static void reduce(author *a) {
  const value source = pick_ranked(a, random_kind(a), 1, 4);
  int kept[MOST_RANK], reduced[MOST_RANK];
  const int rank = choose_some(a, source.form.rank, kept, reduced);
  structured(a, ONE_OF(a, "reduce { arith.addi }", "reduce { arith.maxsi }"), just(source),
             matching_destination(a, projected(source.form, kept, rank), true),
             text(a, "dimensions = [%s]", list_of(a, reduced, source.form.rank - rank)));
}

static void broadcast(author *a) {
  const value source = pick_ranked(a, random_kind(a), 0, 3);
  form wide = source.form;
  int added[MOST_RANK], count = 0;
  wide.rank = 0;
  for (int i = 0; i <= source.form.rank; i++) {
    if (source.form.rank + count < MOST_RANK - 1 && one_in(a, 2))
      wide.sizes[added[count++] = wide.rank++] = (extent){1 + below(a, 3), one_in(a, 4)};
    if (i < source.form.rank)
      wide.sizes[wide.rank++] = source.form.sizes[i];
  }
  structured(a, "broadcast", just(source), matching_destination(a, wide, false),
             text(a, "dimensions = [%s]", list_of(a, added, count)));
}

// A letter is a loop. A capital is the sum of that loop and the one with the next letter, as a window slides.
static form form_of_loops(const char *loops, const int *lengths, kind of) {
  form shape = {of, .rank = (int)strlen(loops)};
  for (int i = 0; i < shape.rank; i++) {
    const int loop = tolower(loops[i]) - 'a';
    shape.sizes[i].value = lengths[loop] + (isupper(loops[i]) ? lengths[loop + 1] - 1 : 0);
  }
  return shape;
}

static void product(author *a) {
  static const char *const rows[][4] = {
      {"dot", "a", "a", ""},
      {"matvec", "ab", "b", "a"},
      {"vecmat", "a", "ab", "b"},
      {"matmul", "ab", "bc", "ac"},
      {"matmul indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (j, k)>, "
       "affine_map<(i, j, k) -> (i, j)>]",
       "ba", "cb", "ac"},
      {"contract indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, "
       "affine_map<(i, j, k) -> (j, i)>]",
       "ab", "bc", "ca"},
      {"batch_matmul", "dab", "dbc", "dac"},
      {"batch_reduce_matmul", "dab", "dbc", "ac"},
      {"conv_1d", "A", "b", "a"},
      {"conv_2d", "AC", "bd", "ac"},
      {"conv_1d_nwc_wcf", "cAd", "bde", "cae"},
      {"depthwise_conv_1d_nwc_wc", "cAd", "bd", "cad"},
      {"pooling_nwc_max", "cAd", "b", "cad"},
  };
  const char *const *row = rows[below(a, MICA_COUNT(rows))];
  const kind of = random_kind(a);
  int lengths[5];
  for (size_t i = 0; i < MICA_COUNT(lengths); i++)
    lengths[i] = 1 + below(a, 3);
  const value left = pick_sized(a, reshuffled(a, form_of_loops(row[1], lengths, of)));
  const value right = pick_sized(a, reshuffled(a, form_of_loops(row[2], lengths, of)));
  structured(a, row[0], with(a, just(left), right), destination(a, form_of_loops(row[3], lengths, of), true), NULL);
}

typedef struct tiling {
  const char *text;
  form packed;
  bool needs_padding;
} tiling;

static tiling random_tiling(author *a, form plain) {
  int tiled[MOST_RANK], order[MOST_RANK] = {0, 1, 2};
  const int count = plain.rank > 1 && one_in(a, 2) ? 2 : 1;
  const char *tiles = "", *permutation = "";
  extent inner[2];
  tiling made = {0};
  shuffle(a, tiled, plain.rank);
  for (int i = 0; i < count; i++) {
    extent *size = &plain.sizes[tiled[i]];
    inner[i] = (extent){one_in(a, 4) ? size->value : 1 + below(a, 3), one_in(a, 5)};
    made.needs_padding |= size->value % inner[i].value != 0;
    *size = (extent){(size->value + inner[i].value - 1) / inner[i].value, size->is_dynamic || inner[i].is_dynamic};
    tiles = extend(a, tiles, "%s", mixed(a, inner[i]));
  }
  if (one_in(a, 2)) {
    shuffle(a, order, plain.rank);
    permutation = text(a, "outer_dims_perm = [%s]", list_of(a, order, plain.rank));
  }
  made.packed = projected(plain, order, plain.rank);
  for (int i = 0; i < count; i++)
    made.packed.sizes[made.packed.rank++] = inner[i];
  made.text = text(a, "%s inner_dims_pos = [%s] inner_tiles = [%s]", permutation, list_of(a, tiled, count), tiles);
  return made;
}

// Packs and unpacks in turn, mostly with the same tiles.
static void pack(author *a) {
  value plain = pick_ranked(a, TENSOR, 1, 3);
  tiling tiles = random_tiling(a, plain.form);
  value packed = {0};
  for (int turn = below(a, 2), end = turn + 1 + below(a, 3); turn < end; turn++) {
    if (turn % 2) {
      packed = packed.name ? packed : pick_typed(a, tiles.packed);
      plain = define(a, plain.form, "linalg.unpack %s %s into %s : %s -> $", packed.name, tiles.text,
                     matching_destination(a, plain.form, false).name, packed.type);
      tiles = one_in(a, 4) ? random_tiling(a, plain.form) : tiles;
      continue;
    }
    const char *padding =
        tiles.needs_padding || one_in(a, 4) ? text(a, "padding_value(%s : i32)", pick(a, NUMBER).name) : "";
    packed = define(a, tiles.packed, "linalg.pack %s %s %s into %s : %s -> $", plain.name, padding, tiles.text,
                    matching_destination(a, tiles.packed, false).name, plain.type);
  }
}

static void tensor_op(author *a) {
  borrow(a, &tensor_theme);
}

const theme linalg_theme = {
    "linalg", TENSOR,
    .makers = (const maker[]){generic,   generic,   generic,   fill,      fill,      elementwise, map,
                              transpose, transpose, reduce,    broadcast, broadcast, product,     pack,
                              pack,      tensor_op, tensor_op, tensor_op, tensor_op, tensor_op,   NULL}};
