// Programs in which a few tensors of two sizes are written, sliced, passed on and read again in every order, so that
// almost any two might share a buffer.
#include "author.h"

enum { WHOLE = 4, HALF = 2, DEEPEST = 3 };

#define WHOLES "tensor<4xi32>, tensor<4xi32>"

static form of_size(int size) {
  return (form){TENSOR, 1, {{size, false}}, .is_strided = false};
}

static value any(author *a, int size) {
  for (int i = a->live_count; i-- > a->first_live;) {
    const form shape = a->live[i].form;
    if (shape.kind == TENSOR && shape.sizes[0].value == size && one_in(a, 2))
      return a->live[i];
  }
  if (one_in(a, 4))
    return define(a, of_size(size), "arith.constant dense<[%s]> : $", size == HALF ? "5, 7" : "2, 3, 11, 13");
  return define(a, of_size(size), "tensor.splat %s : $", pick(a, NUMBER).name);
}

static int any_size(author *a) {
  return one_in(a, 4) ? HALF : WHOLE;
}

// Ops

static value compute_into(author *a, value init) {
  const value input = any(a, init.form.sizes[0].value);
  const int id = ++a->last_name;
  const char *index = one_in(a, 3) ? text(a, "%d - i", init.form.sizes[0].value - 1) : "i";
  return define(a, init.form,
                "linalg.generic {indexing_maps = [affine_map<(i) -> (%s)>, affine_map<(i) -> (i)>], iterator_types = "
                "[\"parallel\"]} ins(%s : $) outs(%s : $) {\n^entry(%%x%d: i32, %%y%d: i32):\n"
                "%%m%d = arith.muli %%x%d, %%factor : i32\n%%s%d = arith.addi %%m%d, %%%c%d : i32\n"
                "linalg.yield %%s%d : i32\n} -> $",
                index, input.name, init.name, id, id, id, id, id, id, "xy"[below(a, 2)], id, id);
}

static void compute(author *a) {
  compute_into(a, any(a, any_size(a)));
}

static void poke(author *a) {
  const value source = any(a, any_size(a)), target = any(a, any_size(a));
  const value element =
      define(a, SCALAR(NUMBER), "tensor.extract %s[%s] : %s", source.name, place_in(a, source.form), source.type);
  const value changed = altered(a, element);
  define(a, target.form, "tensor.insert %s into %s[%s] : $", changed.name, target.name, place_in(a, target.form));
}

static const char *any_half(author *a) {
  return one_in(a, 4) ? text(a, "[%s] [2] [1]", index_below(a, 3))
                      : ONE_OF(a, "[0] [2] [1]", "[1] [2] [1]", "[2] [2] [1]", "[0] [2] [2]");
}

static value take_half(author *a, value whole, const char *half) {
  return define(a, of_size(HALF), "tensor.extract_slice %s%s : %s to $", whole.name, half, whole.type);
}

static void edit_half(author *a) {
  const value whole = any(a, WHOLE);
  const char *half = any_half(a);
  value part = take_half(a, whole, half);
  part = one_in(a, 4) ? any(a, HALF) : compute_into(a, part);
  statements(a, one_in(a, 3));
  const value target = one_in(a, 4) ? any(a, WHOLE) : whole;
  half = one_in(a, 4) ? any_half(a) : half;
  define(a, whole.form, "tensor.insert_slice %s into %s%s : %s into $", part.name, target.name, half, part.type);
}

static void choose(author *a) {
  const value first = any(a, WHOLE), second = any(a, WHOLE);
  define(a, first.form, "arith.select %s, %s, %s : $", condition(a), first.name, second.name);
}

// Control, which always passes two whole tensors

static const char *two_new(author *a, value pair[2], const char *suffix) {
  pair[0] = declare(a, of_size(WHOLE)), pair[1] = declare(a, of_size(WHOLE));
  return text(a, "%s%s, %s%s", pair[0].name, suffix, pair[1].name, suffix);
}

static void offer_both(author *a, const value pair[2]) {
  offer(a, pair[0]), offer(a, pair[1]);
}

static const char *any_two(author *a) {
  const char *first = any(a, WHOLE).name;
  return text(a, "%s, %s", first, any(a, WHOLE).name);
}

// Writes a region's ops, given its arguments if it has any, and picks what it hands on.
static const char *fill_region(author *a, const value *arguments) {
  const int mark = enter(a);
  if (arguments)
    offer_both(a, arguments);
  statements(a, below(a, 4));
  const char *given = any_two(a);
  leave(a, mark);
  return given;
}

static void either(author *a) {
  value results[2];
  line(a, "%s = scf.if %s -> (" WHOLES ") {", two_new(a, results, ""), condition(a));
  line(a, "scf.yield %s : " WHOLES "\n} else {", fill_region(a, NULL));
  line(a, "scf.yield %s : " WHOLES "\n}", fill_region(a, NULL));
  offer_both(a, results);
}

static void counted_loop(author *a) {
  value results[2], carried[2];
  const value first = any(a, WHOLE), second = any(a, WHOLE);
  const bool is_affine = one_in(a, 3);
  const char *end = is_affine ? text(a, "%d", below(a, 4)) : index_of(a, below(a, 4));
  const char *range = is_affine ? text(a, "0 to %s", end) : text(a, "%%zero to %s step %s", end, index_of(a, 1));
  two_new(a, carried, "");
  line(a, "%s = %s.for %s_turn = %s iter_args(%s = %s, %s = %s) -> (" WHOLES ") {", two_new(a, results, ""),
       is_affine ? "affine" : "scf", carried[0].name, range, carried[0].name, first.name, carried[1].name, second.name);
  line(a, "%s.yield %s : " WHOLES "\n}", is_affine ? "affine" : "scf", fill_region(a, carried));
  offer_both(a, results);
}

// Defines `NAME_more` and `NAME_next` for a counter that runs a few turns.
static void count(author *a, const char *name) {
  line(a, "%s_one = arith.constant 1 : index\n%s_end = arith.constant %d : index", name, name, below(a, 3));
  line(a, "%s_more = arith.cmpi ult, %s, %s_end : index", name, name, name);
  line(a, "%s_next = arith.addi %s, %s_one : index", name, name, name);
}

static void while_loop(author *a) {
  value results[2], before[2], after[2];
  const value first = any(a, WHOLE), second = any(a, WHOLE);
  const char *turn = declare(a, SCALAR(INDEX)).name;
  two_new(a, before, "");
  line(a, "%s, %s_last = scf.while (%s = %s, %s = %s, %s = %%zero) : (" WHOLES ", index) -> (" WHOLES ", index) {",
       two_new(a, results, ""), turn, before[0].name, first.name, before[1].name, second.name, turn);
  count(a, turn);
  line(a, "scf.condition(%s_more) %s, %s_next : " WHOLES ", index\n} do {", turn, fill_region(a, before), turn);
  line(a, "^entry(%s, %s_again: index):", two_new(a, after, ": tensor<4xi32>"), turn);
  line(a, "scf.yield %s, %s_again : " WHOLES ", index\n}", fill_region(a, after), turn);
  offer_both(a, results);
}

// A loop of blocks that are not in the order in which they run, and whose body has two ways back.
static void branches(author *a) {
  value results[2], carried[2];
  const char *given = any_two(a), *turn = declare(a, SCALAR(INDEX)).name, *choice = condition(a);
  line(a, "%s = scf.execute_region -> (" WHOLES ") {", two_new(a, results, ""));
  line(a, "cf.br ^head(%s, %%zero : " WHOLES ", index)\n^left:", given);
  const char *arguments = two_new(a, carried, ": tensor<4xi32>");
  line(a, "cf.br ^head(%s, %s_next : " WHOLES ", index)", fill_region(a, carried), turn);
  line(a, "^head(%s, %s: index):", arguments, turn);
  count(a, turn);
  line(a, "cf.cond_br %s_more, ^body, ^exit\n^exit:", turn);
  line(a, "scf.yield %s : " WHOLES "\n^body:", fill_region(a, carried));
  line(a, "cf.cond_br %s, ^left, ^head(%s, %s_next : " WHOLES ", index)\n}", choice, fill_region(a, carried), turn);
  offer_both(a, results);
}

static void parallel_loop(author *a) {
  const value start = any(a, WHOLE), shared = declare(a, start.form), result = declare(a, start.form);
  line(a, "%s = scf.forall (%s_at) = (0) to (%s) step (2) shared_outs(%s = %s) -> %s {", result.name, shared.name,
       ONE_OF(a, "2", "4"), shared.name, start.name, start.type);
  const int mark = enter(a);
  const char *half = text(a, "[%s_at] [2] [1]", shared.name);
  take_half(a, shared, half);
  statements(a, below(a, 2));
  const value part = compute_into(a, any(a, HALF));
  line(a, "scf.forall.in_parallel {\ntensor.parallel_insert_slice %s into %s%s : %s into %s\n}\n}", part.name,
       shared.name, half, part.type, shared.type);
  leave(a, mark);
  offer(a, result);
}

#define CALL "%s = func.call @f%d(%s, %s) : (" WHOLES ", index) -> (" WHOLES ")"

static void call_again(author *a, int id) {
  value inner[2], results[2];
  count(a, "%depth");
  line(a, "%s = scf.if %%depth_more -> (" WHOLES ") {", two_new(a, results, ""));
  const int mark = enter(a);
  line(a, CALL, two_new(a, inner, ""), id, any_two(a), "%depth_next");
  line(a, "scf.yield %s : " WHOLES "\n} else {", fill_region(a, inner));
  leave(a, mark);
  line(a, "scf.yield %s : " WHOLES "\n}", fill_region(a, NULL));
  offer_both(a, results);
}

static void call(author *a) {
  value results[2], arguments[2];
  const int id = ++a->last_name, first_live = a->first_live;
  line(a, CALL, two_new(a, results, ""), id, any_two(a), "%zero");
  mica_buffer *caller = a->body;
  const int mark = a->first_live = enter(a);
  const char *parameters = two_new(a, arguments, ": tensor<4xi32>");
  offer_both(a, arguments);
  start_function(a);
  statements(a, below(a, 2));
  if (one_in(a, 2))
    call_again(a, id);
  line(a, "return %s : " WHOLES "\n}", fill_region(a, NULL));
  mica_buffer_printf(a->symbols, "func.func private @f%d(%s, %%depth: index) -> (" WHOLES ") {\n%s", id, parameters,
                     mica_buffer_text(a->body).data);
  leave(a, mark);
  a->body = caller;
  a->first_live = first_live;
  offer_both(a, results);
}

static void control(author *a) {
  static const maker kinds[] = {either, counted_loop, while_loop, branches, parallel_loop, call};
  (a->depth < DEEPEST ? kinds[below(a, MICA_COUNT(kinds))] : compute)(a);
}

// The theme's own loops and calls carry the tensors, so those that all themes share need not.
const theme crowd_theme = {
    "crowd", NUMBER, .makers = (const maker[]){compute, poke, edit_half, edit_half, choose, control, control, NULL}};
