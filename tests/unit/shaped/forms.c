// Types, together with what their dynamic parts will be.
#include "author.h"

static const char *spell(author *a, extent part) {
  return part.is_dynamic ? "?" : text(a, "%d", part.value);
}

const char *type_of(author *a, form shape) {
  if (shape.kind <= NUMBER)
    return shape.kind == NUMBER ? "i32" : "index";
  const char *sizes = "", *strides = "";
  for (int i = 0; i < shape.rank; i++) {
    sizes = text(a, "%s%sx", sizes, spell(a, shape.sizes[i]));
    strides = shape.is_strided ? extend(a, strides, "%s", spell(a, shape.strides[i])) : "";
  }
  if (shape.is_strided)
    return text(a, "memref<%si32, strided<[%s], offset: %s>>", sizes, strides, spell(a, shape.offset));
  const char *container = shape.kind == TENSOR ? "tensor" : shape.kind == MEMREF ? "memref" : "vector";
  return text(a, "%s<%s%s>", container, sizes, shape.kind == MASK ? "i1" : "i32");
}

int count_of(form shape) {
  int count = 1;
  for (int i = 0; i < shape.rank; i++)
    count *= shape.sizes[i].value;
  return count;
}

form random_form(author *a, kind of, int least_rank, int most_rank) {
  enum { USUAL_RANK = 2 };
  const bool is_usual = least_rank <= USUAL_RANK && USUAL_RANK <= most_rank && one_in(a, 3);
  form shape = {of, .rank = is_usual ? USUAL_RANK : least_rank + below(a, most_rank - least_rank + 1)};
  for (int i = 0; i < shape.rank; i++)
    shape.sizes[i].value = 1 + below(a, shape.rank > 3 ? 2 : shape.rank > 1 ? 4 : 8);
  return reshuffled(a, shape);
}

form as_kind(form shape, kind of) {
  shape.kind = of;
  shape.is_strided = false;
  return of >= VECTOR ? made_static(shape) : shape;
}

form made_static(form shape) {
  for (int i = 0; i < shape.rank; i++)
    shape.sizes[i].is_dynamic = false;
  return shape;
}

form reshuffled(author *a, form shape) {
  const bool may_be_dynamic = shape.kind < VECTOR && one_in(a, 2);
  for (int i = 0; i < shape.rank; i++)
    shape.sizes[i].is_dynamic = may_be_dynamic && one_in(a, 2);
  return shape;
}

form projected(form shape, const int *chosen, int count) {
  form result = shape;
  result.rank = count;
  for (int i = 0; i < count; i++) {
    result.sizes[i] = shape.sizes[chosen[i]];
    result.strides[i] = shape.strides[chosen[i]];
  }
  return result;
}

form with_strides(form memref) {
  if (memref.is_strided)
    return memref;
  extent stride = {1, false};
  for (int i = memref.rank; i--;) {
    memref.strides[i] = stride;
    stride = (extent){stride.value * memref.sizes[i].value, stride.is_dynamic || memref.sizes[i].is_dynamic};
  }
  memref.offset = (extent){0, false};
  memref.is_strided = true;
  return memref;
}

form loosened(form memref) {
  for (int i = 0; i < memref.rank; i++) {
    memref.sizes[i].is_dynamic = true;
    memref.strides[i] = (extent){0, true};
  }
  memref.offset = (extent){0, true};
  memref.is_strided = true;
  return memref;
}
