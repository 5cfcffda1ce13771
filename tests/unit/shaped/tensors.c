// The ops of `tensor` and `bufferization`, and `scf.forall`.
#include "author.h"

#include <string.h>

static value extract_slice(author *a, value whole, slice window) {
  return define(a, window.part, "tensor.extract_slice %s%s : %s to $", whole.name, window.text, whole.type);
}

static value insert_slice(author *a, value part, value whole, slice window) {
  return define(a, whole.form, "tensor.insert_slice %s into %s%s : %s into $", part.name, whole.name, window.text,
                part.type);
}

static void take_slice(author *a) {
  const value whole = pick(a, TENSOR);
  extract_slice(a, whole, random_slice(a, whole.form));
}

// Several reads and writes, mostly of the same slice.
static void edit_slice(author *a) {
  value whole = pick(a, TENSOR);
  slice window = random_slice(a, whole.form);
  for (int turns = 1 + below(a, 3); turns--; window = one_in(a, 4) ? random_slice(a, whole.form) : window) {
    const value part = one_in(a, 2) ? extract_slice(a, whole, window) : pick_typed(a, window.part);
    whole = insert_slice(a, one_in(a, 3) ? altered(a, part) : part, one_in(a, 4) ? pick_typed(a, whole.form) : whole,
                         window);
  }
}

static void edit_element(author *a) {
  value whole = pick(a, TENSOR);
  const char *place = place_in(a, whole.form);
  for (int turns = 1 + below(a, 3); turns--; place = one_in(a, 2) ? place_in(a, whole.form) : place)
    if (one_in(a, 2))
      define(a, SCALAR(NUMBER), "tensor.extract %s[%s] : %s", whole.name, place, whole.type);
    else
      whole = define(a, whole.form, "tensor.insert %s into %s[%s] : $", pick(a, NUMBER).name, whole.name, place);
}

static void pad(author *a) {
  const value source = pick_ranked(a, TENSOR, 1, 3);
  const char *filler = one_in(a, 2) ? "%factor" : pick(a, NUMBER).name;
  form padded = source.form;
  const char *lows = "", *highs = "";
  for (int i = 0; i < padded.rank; i++) {
    const extent low = {one_in(a, 3), one_in(a, 4)}, high = {one_in(a, 2) ? below(a, 3) : 0, one_in(a, 4)};
    padded.sizes[i].value += low.value + high.value;
    padded.sizes[i].is_dynamic = (padded.sizes[i].is_dynamic || low.is_dynamic || high.is_dynamic) && !one_in(a, 4);
    lows = extend(a, lows, "%s", mixed(a, low));
    highs = extend(a, highs, "%s", mixed(a, high));
  }
  const value result = declare(a, padded);
  line(a, "%s = tensor.pad %s %s low[%s] high[%s] {", result.name, source.name, one_in(a, 8) ? "nofold" : "", lows,
       highs);
  const int mark = enter(a);
  label(a, INDEX, padded.rank);
  line(a, "tensor.yield %s : i32\n} : %s to %s", one_in(a, 3) ? digest(a, mark).name : filler, source.type,
       result.type);
  leave(a, mark);
  offer(a, result);
}

static void concatenate(author *a) {
  const value first = pick_ranked(a, TENSOR, 1, 3);
  const int axis = below(a, first.form.rank);
  const char *names = first.name, *types = first.type;
  form whole = first.form, piece = first.form;
  for (int more = below(a, 3); more--;) {
    piece.sizes[axis].value = below(a, 3);
    const value next = pick_sized(a, reshuffled(a, piece));
    const bool is_in_front = one_in(a, 2);
    names = extend(a, is_in_front ? next.name : names, "%s", is_in_front ? names : next.name);
    types = extend(a, is_in_front ? next.type : types, "%s", is_in_front ? types : next.type);
    whole.sizes[axis].value += piece.sizes[axis].value;
  }
  define(a, reshuffled(a, whole), "tensor.concat dim(%d) %s : (%s) -> $", axis, names, types);
}

static void gather_and_scatter(author *a) {
  const value source = pick_ranked(a, TENSOR, 1, 1), fixed = cast_to(a, source, made_static(source.form));
  const int length = count_of(source.form);
  const char *name = declare(a, source.form).name, *type = text(a, "tensor<%dx1xindex>", length), *places = "";
  for (int i = length; i--;)
    places = extend(a, places, "[%d]", i);
  line(a, "%s = arith.constant dense<[%s]> : %s", name, places, type);
  const value gathered =
      define(a, fixed.form, "tensor.gather %s[%s] gather_dims([0]) : ($, %s) -> $", fixed.name, name, type);
  define(a, fixed.form, "tensor.scatter %s into %s[%s] scatter_dims([0]) unique : ($, $, %s) -> $",
         altered(a, gathered).name, fixed.name, name, type);
}

// Each turn writes one row.
static void forall(author *a) {
  const value whole = pick_ranked(a, TENSOR, 2, 2), result = declare(a, whole.form), shared = declare(a, whole.form);
  const extent rows = {below(a, whole.form.sizes[0].value + 1), one_in(a, 3)};
  const form row = projected(reshuffled(a, whole.form), (int[]){1}, 1);
  const value turn = declare(a, SCALAR(INDEX));
  const slice window = {text(a, "[%s, 0] [1, %s] [1, 1]", turn.name, mixed_sizes(a, row)), row};
  line(a, "%s = scf.forall (%s) in (%s) shared_outs(%s = %s) -> %s {", result.name, turn.name, mixed(a, rows),
       shared.name, whole.name, whole.type);
  const int mark = enter(a);
  offer(a, turn);
  const value part = altered(a, extract_slice(a, one_in(a, 2) ? shared : whole, window));
  line(a, "scf.forall.in_parallel {\ntensor.parallel_insert_slice %s into %s%s : %s into %s\n}\n}", part.name,
       shared.name, window.text, part.type, whole.type);
  leave(a, mark);
  offer(a, result);
}

// It has no elements yet, so no other op may pick it.
static value allocated(author *a, form shape) {
  const value made = declare(a, shape);
  line(a, "%s = bufferization.alloc_tensor(%s) : %s", made.name, dynamic_sizes(a, shape), made.type);
  return made;
}

static void through_buffer(author *a) {
  const value source = pick(a, TENSOR), buffer = declare(a, as_kind(source.form, MEMREF));
  const int roll = below(a, 3);
  if (roll == 0) {
    define(a, source.form, "bufferization.alloc_tensor() copy(%s) : $", source.name);
  } else if (roll == 1) {
    define(a, source.form, "bufferization.materialize_in_destination %s in %s : ($, $) -> $", source.name,
           (one_in(a, 2) ? pick_typed : allocated)(a, source.form).name);
  } else {
    line(a, "%s = bufferization.to_buffer %s read_only : %s to %s", buffer.name, source.name, source.type, buffer.type);
    define(a, SCALAR(NUMBER), "memref.load %s[%s] : %s", buffer.name, place_in(a, buffer.form), buffer.type);
    define(a, source.form, "bufferization.to_tensor %s : %s to $", buffer.name, buffer.type);
  }
}

static void through_indices(author *a) {
  const value source = pick(a, TENSOR);
  const char *name = declare(a, source.form).name;
  const char *type = text(a, "%.*sindex>", (int)(strlen(source.type) - strlen("i32>")), source.type);
  line(a, "%s = arith.index_cast %s : %s to %s", name, source.name, source.type, type);
  define(a, SCALAR(INDEX), "tensor.extract %s[%s] : %s", name, place_in(a, source.form), type);
}

static void regroup(author *a) {
  if (one_in(a, 5))
    reshape(a, pick_ranked(a, TENSOR, 1, 3));
  else
    change_shape(a, TENSOR);
}

static void compute(author *a) {
  altered(a, pick(a, TENSOR));
}

const theme tensor_theme = {"tensor", TENSOR,
                            .makers = (const maker[]){take_slice, take_slice, edit_slice, edit_slice, edit_element, pad,
                                                      pad, concatenate, gather_and_scatter, forall, through_buffer,
                                                      through_indices, regroup, regroup, regroup, compute, NULL}};
