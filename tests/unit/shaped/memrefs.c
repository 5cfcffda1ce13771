// Views of memory, and reads and writes through them that passes must keep in order.
#include "author.h"

#include <string.h>

static void subview(author *a) {
  const value whole = pick(a, MEMREF);
  const slice window = random_slice(a, whole.form);
  define(a, window.part, "memref.subview %s%s : %s to $", whole.name, window.text, whole.type);
}

static void transpose(author *a) {
  const value source = pick_ranked(a, MEMREF, 1, 4);
  const int rank = source.form.rank;
  int order[MOST_RANK];
  shuffle(a, order, rank);
  const char *map = projection(a, rank, order, rank) + sizeof "affine_map";
  define(a, projected(with_strides(source.form), order, rank), "memref.transpose %s %.*s : %s to $", source.name,
         (int)strlen(map) - 1, map, source.type);
}

static void regroup(author *a) {
  const value source = pick_ranked(a, MEMREF, 1, 3);
  if (!source.form.is_strided && one_in(a, 4))
    reshape(a, source);
  else
    change_shape(a, MEMREF);
}

// Takes a view apart, and puts it together with its dimensions in any order.
static void rebuild(author *a) {
  const value source = pick_ranked(a, MEMREF, 1, 3);
  const int rank = source.form.rank;
  const char *parts = declare(a, source.form).name, *types = "memref<i32>, index", *sizes = "", *strides = "";
  int order[MOST_RANK] = {0, 1, 2};
  if (one_in(a, 2))
    shuffle(a, order, rank);
  form view = projected(with_strides(source.form), order, rank);
  for (int i = 0; i < rank; i++) {
    types = extend(a, types, "index, index");
    sizes = extend(a, sizes, "%s#%d", parts, 2 + order[i]);
    strides = extend(a, strides, "%s#%d", parts, 2 + rank + order[i]);
    view.sizes[i].is_dynamic = view.strides[i].is_dynamic = view.offset.is_dynamic = true;
  }
  line(a, "%s:%d = memref.extract_strided_metadata %s : %s -> %s", parts, 2 + 2 * rank, source.name, source.type,
       types);
  const bool is_of_base = one_in(a, 2);
  define(a, view, "memref.reinterpret_cast %s%s to offset: [%s#1], sizes: [%s], strides: [%s] : %s to $",
         is_of_base ? parts : source.name, is_of_base ? "#0" : "", parts, sizes, strides,
         is_of_base ? "memref<i32>" : source.type);
}

// The first elements of a view with no layout, as rows of another length.
static void reinterpret(author *a) {
  const value source = pick(a, MEMREF);
  if (source.form.is_strided)
    return;
  const int count = count_of(source.form), skipped = below(a, (count + 1) / 2), columns = 1 + below(a, count - skipped);
  form view =
      with_strides(reshuffled(a, (form){MEMREF, 2, .sizes = {{(count - skipped) / columns, false}, {columns, false}}}));
  view.offset = (extent){skipped, one_in(a, 3)};
  define(a, view, "memref.reinterpret_cast %s to offset: [%s], sizes: [%s], strides: [%s, 1] : %s to $", source.name,
         mixed(a, view.offset), mixed_sizes(a, view), mixed(a, view.strides[0]), source.type);
}

static void view_bytes(author *a) {
  const form shape = random_form(a, MEMREF, 1, 2);
  const value contents = pick_sized(a, shape);
  const char *bytes = declare(a, shape).name, *type = text(a, "memref<%dxi8>", 4 * count_of(shape) + 8);
  line(a, "%s = memref.alloc() : %s", bytes, type);
  const value view = define(a, shape, "memref.view %s[%s][%s] : %s to $", bytes, index_of(a, 4 * below(a, 3)),
                            dynamic_sizes(a, shape), type);
  line(a, "memref.copy %s, %s : %s to %s", contents.name, view.name, contents.type, view.type);
}

// The same place is read before and after a write to what may be another view of it.
static void read_and_write(author *a) {
  const value source = pick(a, MEMREF), target = pick(a, MEMREF);
  const char *place = place_in(a, source.form);
  const value old = define(a, SCALAR(NUMBER), "memref.load %s[%s] : %s", source.name, place, source.type);
  const value number = altered(a, old);
  if (one_in(a, 5))
    define(a, old.form, "memref.atomic_rmw addi %s, %s[%s] : (i32, %s) -> $", number.name, target.name,
           place_in(a, target.form), target.type);
  else if (one_in(a, 5))
    line(a, "linalg.fill ins(%s : i32) outs(%s : %s)", number.name, target.name, target.type);
  else
    line(a, "memref.store %s, %s[%s] : %s", number.name, target.name, place_in(a, target.form), target.type);
  define(a, old.form, "memref.load %s[%s] : %s", source.name, place, source.type);
}

// The two sides of a copy must be the same or not overlap, so mostly one is new.
static void copy(author *a) {
  const value old = pick(a, MEMREF), other = one_in(a, 6) ? old : fresh(a, reshuffled(a, as_kind(old.form, MEMREF)));
  const bool is_read = one_in(a, 2);
  const value from = is_read ? old : other, to = is_read ? other : old;
  line(a, "memref.copy %s, %s : %s to %s", from.name, to.name, from.type, to.type);
}

static void rename_memory(author *a) {
  const value source = pick(a, MEMREF);
  if (!source.form.is_strided && one_in(a, 2)) {
    define(a, source.form, "bufferization.clone %s : $ to $", source.name);
  } else if (one_in(a, 2)) {
    define(a, source.form, "memref.assume_alignment %s, 4 : $", source.name);
  } else {
    const value left = cast_to(a, source, loosened(source.form)), right = pick_typed(a, left.form);
    define(a, left.form, "arith.select %s, %s, %s : $", condition(a), left.name, right.name);
  }
}

// New memory on the heap that no other op will pick, so that it may be freed.
static value hidden_memory(author *a) {
  const int mark = enter(a);
  const value memory = fresh(a, random_form(a, MEMREF, 1, 1));
  leave(a, mark);
  return memory;
}

static void clone_and_free(author *a) {
  const value old = hidden_memory(a), clone = declare(a, old.form);
  const bool frees_clone = one_in(a, 2);
  line(a, "%s = bufferization.clone %s : %s to %s", clone.name, old.name, old.type, old.type);
  if (one_in(a, 2))
    line(a, "memref.store %%factor, %s[%%zero] : %s", (one_in(a, 2) ? old : clone).name, old.type);
  line(a, "memref.dealloc %s : %s", (frees_clone ? clone : old).name, old.type);
  offer(a, frees_clone ? old : clone);
}

// A buffer may be named twice, and the one that is retained may be among those to free.
static void free_unless_retained(author *a) {
  const value kept = hidden_memory(a), other = hidden_memory(a);
  const char *names = "", *types = "", *conditions = "", *owned = declare(a, kept.form).name;
  for (int count = 1 + below(a, 3); count--;) {
    const value freed = one_in(a, 2) ? kept : other;
    names = extend(a, names, "%s", freed.name);
    types = extend(a, types, "%s", freed.type);
    conditions = extend(a, conditions, "%s", condition(a));
  }
  line(a, "%s:2 = bufferization.dealloc (%s : %s) if (%s) retain (%s, %s : %s, %s)", owned, names, types, conditions,
       kept.name, kept.name, kept.type, kept.type);
  define(a, SCALAR(NUMBER), "arith.extui %s#%d : i1 to $", owned, below(a, 2));
  offer(a, kept);
}

static void through_tensor(author *a) {
  const value source = hidden_memory(a), tensor = declare(a, as_kind(source.form, TENSOR));
  form shifted = with_strides(source.form);
  shifted.offset.is_dynamic = true;
  const value buffer = declare(a, one_in(a, 2) ? source.form : shifted);
  line(a, "%s = bufferization.to_tensor %s restrict : %s to %s", tensor.name, source.name, source.type, tensor.type);
  line(a, "%s = bufferization.to_buffer %s read_only : %s to %s", buffer.name, tensor.name, tensor.type, buffer.type);
  inspect(a, buffer);
}

static void shrink(author *a) {
  const value old = hidden_memory(a);
  form shape = reshuffled(a, old.form);
  shape.sizes[0].value = 1 + below(a, shape.sizes[0].value);
  define(a, shape, shape.sizes[0].is_dynamic ? "memref.realloc %s(%s) : %s to $" : "memref.realloc %s%s : %s to $",
         old.name, dynamic_sizes(a, shape), old.type);
}

const theme memref_theme = {"memref", MEMREF,
                            .makers = (const maker[]){subview,
                                                      subview,
                                                      subview,
                                                      transpose,
                                                      regroup,
                                                      regroup,
                                                      regroup,
                                                      rebuild,
                                                      reinterpret,
                                                      view_bytes,
                                                      read_and_write,
                                                      read_and_write,
                                                      read_and_write,
                                                      copy,
                                                      rename_memory,
                                                      clone_and_free,
                                                      free_unless_retained,
                                                      through_tensor,
                                                      shrink,
                                                      NULL}};
