// Slices, reshapes, casts and sizes, which tensors and memrefs have alike.
#include "author.h"

static const char *dialect_of(value shaped) {
  return shaped.form.kind == TENSOR ? "tensor" : "memref";
}

static extent times(extent left, extent right) {
  const bool is_zero = (!left.is_dynamic && !left.value) || (!right.is_dynamic && !right.value);
  return (extent){left.value * right.value, !is_zero && (left.is_dynamic || right.is_dynamic)};
}

// A memref keeps any unit dimension that its strides could not tell from another.
static form without_some_units(author *a, form shape) {
  int kept[MOST_RANK], count = 0, units = 0;
  for (int i = 0; i < shape.rank; i++)
    units += shape.sizes[i].value == 1 && !shape.sizes[i].is_dynamic;
  const bool drops_all = one_in(a, 2), drops_some = shape.kind == TENSOR || units == 1;
  for (int i = 0; i < shape.rank; i++)
    if (shape.sizes[i].value != 1 || shape.sizes[i].is_dynamic || !(drops_all || (drops_some && one_in(a, 2))))
      kept[count++] = i;
  return projected(shape, kept, count);
}

slice random_slice(author *a, form whole) {
  form part = reshuffled(a, whole.kind == MEMREF ? with_strides(whole) : whole);
  const char *offsets = "", *strides = "";
  for (int i = 0; i < whole.rank; i++) {
    const int size = whole.sizes[i].value;
    const extent stride = {one_in(a, 4) ? 2 : 1, one_in(a, 8)};
    const int most = (size + stride.value - 1) / stride.value, length = one_in(a, 2) ? most : 1 + below(a, most);
    const int places = size - (length - 1) * stride.value;
    const extent offset = {below(a, places), one_in(a, 3)}, skipped = times(offset, part.strides[i]);
    offsets = extend(a, offsets, "%s", offset.is_dynamic ? index_below(a, places) : mixed(a, offset));
    strides = extend(a, strides, "%s", mixed(a, stride));
    part.sizes[i].value = length;
    part.offset = (extent){part.offset.value + skipped.value, part.offset.is_dynamic || skipped.is_dynamic};
    part.strides[i] = times(part.strides[i], stride);
  }
  const char *lists = text(a, "[%s] [%s] [%s]", offsets, mixed_sizes(a, part), strides);
  return (slice){lists, one_in(a, 2) ? without_some_units(a, part) : part};
}

// A reshape has no layout if that of its source is the identity map, however it is spelled.
static form to_reshape(form source) {
  const bool is_plain = source.rank == 1 && source.strides[0].value == 1 && !source.strides[0].is_dynamic;
  source.is_strided &= !is_plain || source.offset.value || source.offset.is_dynamic;
  return source;
}

static void expand_shape(author *a, value source) {
  form wide = to_reshape(source.form);
  const char *groups = "";
  wide.rank = 0;
  for (int i = 0; i < source.form.rank; i++) {
    const extent size = source.form.sizes[i], stride = source.form.strides[i];
    const int first = wide.rank;
    extent inner = {1 + below(a, size.value), size.is_dynamic && one_in(a, 2)};
    while (size.value % inner.value)
      inner.value--;
    if (first + source.form.rank - i < MOST_RANK && !one_in(a, 3)) {
      wide.sizes[wide.rank] =
          (extent){size.value / inner.value, size.is_dynamic && (!inner.is_dynamic || one_in(a, 2))};
      wide.strides[wide.rank++] = times(stride, inner);
    } else {
      inner = size;
    }
    wide.sizes[wide.rank] = inner;
    wide.strides[wide.rank++] = stride;
    groups = extend(a, groups, "[%s]", list_of(a, (int[]){first, first + 1}, wide.rank - first));
  }
  if (!wide.rank)
    wide.sizes[0] = wide.strides[0] = (extent){wide.rank = 1, false};
  if (wide.rank > source.form.rank)
    define(a, wide, "%s.expand_shape %s [%s] output_shape [%s] : %s into $", dialect_of(source), source.name, groups,
           mixed_sizes(a, wide), source.type);
}

static bool continues_into(form shape, int outer) {
  return !shape.is_strided ||
         (shape.strides[outer].value &&
          shape.strides[outer].value == times(shape.strides[outer + 1], shape.sizes[outer + 1]).value);
}

// That of the last dimension which is not known to be a unit.
static extent stride_of_group(form shape, int first, int last) {
  while (last > first && shape.sizes[last].value == 1 && !shape.sizes[last].is_dynamic)
    last--;
  return (extent){shape.strides[last].value,
                  shape.strides[last].is_dynamic || (last > first && shape.sizes[last].is_dynamic)};
}

static void collapse_shape(author *a, value source) {
  form narrow = to_reshape(source.form);
  const char *groups = "";
  narrow.rank = 0;
  for (int first = 0, last = 0; first < source.form.rank; first = ++last) {
    const char *group = text(a, "%d", first);
    extent size = source.form.sizes[first];
    while (last + 1 < source.form.rank && continues_into(source.form, last) && !one_in(a, 3)) {
      size = times(size, source.form.sizes[++last]);
      group = extend(a, group, "%d", last);
    }
    groups = extend(a, groups, "[%s]", group);
    narrow.sizes[narrow.rank] = size;
    narrow.strides[narrow.rank++] = stride_of_group(source.form, first, last);
  }
  if (narrow.rank == 1 && narrow.sizes[0].value == 1 && !narrow.sizes[0].is_dynamic && one_in(a, 2))
    narrow.rank = 0;
  if (narrow.rank < source.form.rank)
    define(a, narrow, "%s.collapse_shape %s [%s] : %s into $", dialect_of(source), source.name,
           narrow.rank ? groups : "", source.type);
}

static void recast(author *a, value source) {
  const char *dialect = dialect_of(source);
  form shape = reshuffled(a, source.form.kind == MEMREF && one_in(a, 2) ? with_strides(source.form) : source.form);
  for (int i = 0; i < shape.rank; i++)
    shape.strides[i].is_dynamic = !shape.strides[i].value || one_in(a, 3);
  shape.offset.is_dynamic |= one_in(a, 2);
  if (one_in(a, 4)) {
    const char *name = declare(a, shape).name, *type = text(a, "%s<*xi32>", dialect);
    line(a, "%s = %s.cast %s : %s to %s", name, dialect, source.name, source.type, type);
    define(a, SCALAR(INDEX), "%s.rank %s : %s", dialect, name, type);
    source = (value){shape, name, type};
  }
  cast_to(a, source, shape);
}

void change_shape(author *a, kind of) {
  static void (*const changes[])(author *, value) = {expand_shape, collapse_shape, recast};
  for (int turns = 1 + below(a, 3); turns--;) {
    const value source = pick(a, of);
    changes[below(a, MICA_COUNT(changes))](a, source);
  }
}

static value size_of(author *a, value source, int dimension) {
  return define(a, SCALAR(INDEX), "%s.dim %s, %s : %s", dialect_of(source), source.name, index_of(a, dimension),
                source.type);
}

// To the same sizes in another order.
void reshape(author *a, value source) {
  int order[MOST_RANK];
  shuffle(a, order, source.form.rank);
  const form shape = reshuffled(a, projected(source.form, order, source.form.rank));
  const char *dialect = dialect_of(source), *name = declare(a, shape).name, *sizes = "";
  const char *type = text(a, "%s<%dxindex>", dialect, shape.rank);
  if (shape.kind == MEMREF)
    line(a, "%s = memref.alloca() : %s", name, type);
  for (int i = 0; i < shape.rank; i++) {
    const char *size = one_in(a, 2) ? index_of(a, shape.sizes[i].value) : size_of(a, source, order[i]).name;
    sizes = extend(a, sizes, "%s", size);
    if (shape.kind == MEMREF)
      line(a, "memref.store %s, %s[%s] : %s", size, name, index_of(a, i), type);
  }
  if (shape.kind == TENSOR)
    line(a, "%s = tensor.from_elements %s : %s", name, sizes, type);
  define(a, shape, "%s.reshape %s(%s) : (%s, %s) -> $", dialect, source.name, name, source.type, type);
  if (shape.kind == MEMREF) // The view keeps its sizes.
    line(a, "memref.store %%zero, %s[%s] : %s", name, index_of(a, 0), type);
}

void inspect(author *a, value source) {
  const int mark = a->live_count;
  for (int i = 0; i < source.form.rank; i++)
    if (source.form.sizes[i].is_dynamic || one_in(a, 4))
      size_of(a, source, i);
  define(a, SCALAR(NUMBER), "%s %s[%s] : %s", source.form.kind == TENSOR ? "tensor.extract" : "memref.load",
         source.name, place_in(a, source.form), source.type);
  digest(a, mark);
}
