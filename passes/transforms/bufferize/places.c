// Where each tensor lies in the buffer that it descends from: a path of slices from a whole.
//
// The analysis asks before it has chosen any copy. That is sound, since a copy only moves a tensor to new memory,
// together with all that descends from it. So two tensors lie as their places say, or else in different buffers.
#include "transforms/bufferize/body.h"

#include "analysis/footprint.h"

// Beyond these, nothing is known. They keep the work for one question constant, and for all places linear.
enum {
  DEEPEST = 64,      // Slices within each other.
  MOST_REPEATED = 8, // Of those, the ones that two paths each take anew.
  MOST_ROUNDS = 8,   // Over all tensors that have several sources.
};

static place *settled(place *at) {
  for (; at && at->same; at = at->same)
    if (at->same->same)
      at->same = at->same->same;
  return at;
}

// Comparing

bool slice_takes_all(const mica_slice *slice) {
  for (size_t i = 0; i < slice->rank; i++) {
    const int64_t size = index_value(slice->sizes[i]);
    const mica_size taken = {.index = size == MICA_DYNAMIC ? slice->sizes[i] : (mica_index){.constant = size}};
    if (index_value(slice->offsets[i]) != 0 || index_value(slice->strides[i]) != 1 ||
        !mica_size_equal(&taken, &(mica_size){.source = slice->whole, .dimension = i}))
      return false;
  }
  return true;
}

bool place_equals(place *a, place *b) {
  for (size_t steps = 0; (a = settled(a)) != (b = settled(b)); a = a->parent, b = b->parent)
    if (++steps > MOST_REPEATED || !a->slice || !b->slice || !mica_slice_equal(a->slice, b->slice))
      return false;
  return true;
}

static place *before_regrouping(place *at) {
  at = settled(at);
  for (size_t steps = 0; at->parent && !at->slice && steps < DEEPEST; steps++)
    at = settled(at->parent);
  return at;
}

bool place_has_same_elements(place *a, place *b) {
  return place_equals(before_regrouping(a), before_regrouping(b));
}

bool place_is_within(place *inner, place *outer) {
  for (size_t steps = 0; inner && steps < DEEPEST; inner = settled(inner)->parent, steps++)
    if (place_equals(inner, outer))
      return true;
  return false;
}

static bool ends_before(const mica_slice *a, const mica_slice *b, size_t dimension) {
  const int64_t first = index_value(a->offsets[dimension]), size = index_value(a->sizes[dimension]);
  const int64_t stride = index_value(a->strides[dimension]), other = index_value(b->offsets[dimension]);
  int64_t reach;
  return first >= 0 && size > 0 && stride > 0 && other > first && index_value(b->strides[dimension]) > 0 &&
         !__builtin_mul_overflow(size - 1, stride, &reach) && reach < other - first;
}

static bool slices_are_apart(const mica_slice *a, const mica_slice *b) {
  for (size_t i = 0; a->rank == b->rank && i < a->rank; i++)
    if (ends_before(a, b, i) || ends_before(b, a, i))
      return true;
  return false;
}

// Lists a place and those around it, and returns how many. Zero if there are too many.
static size_t find_path(place *at, const place *path[DEEPEST]) {
  size_t count = 0;
  for (at = settled(at); at && count < DEEPEST; at = settled(at->parent))
    path[count++] = at;
  return at ? 0 : count;
}

const tensor *place_origin(place *at) {
  const place *path[DEEPEST];
  const size_t count = find_path(at, path);
  return count ? path[count - 1]->origin : NULL;
}

bool place_is_apart(place *a, place *b) {
  const place *left[DEEPEST], *right[DEEPEST];
  size_t i = find_path(a, left), j = find_path(b, right);
  if (!i-- || !j--)
    return false;
  if (left[i] != right[j])
    return left[i]->origin && right[j]->origin;
  while (i-- && j--) {
    if (left[i] != right[j] && (!left[i]->slice || !right[j]->slice))
      return false;
    if (left[i] != right[j] && !mica_slice_equal(left[i]->slice, right[j]->slice))
      return slices_are_apart(left[i]->slice, right[j]->slice);
  }
  return false;
}

// Finding

static place *add_place(const body *self, place *parent, const mica_slice *slice) {
  place *made = MICA_NEW(self->arena, place, 1);
  *made = (place){.parent = parent, .slice = slice};
  return made;
}

// The place that a link gives its target, or NULL if it gives none.
static place *place_along(const link *way) {
  const operand *source = way->source;
  if (way->kind != LINK_SAME)
    return NULL;
  return source->slice && source->place->slice == source->slice ? source->place->parent : source->place;
}

// A tensor with several sources has their place if all have one, apart from those that are the tensor itself.
static bool settle(tensor *each) {
  place *own = &each->place, *found = NULL;
  if (own->same)
    return false;
  for (const link *way = each->sources; way; way = way->next_of_target) {
    place *given = settled(place_along(way));
    if (!given || (given != own && found && !place_equals(given, found)))
      return false;
    found = given == own ? found : given;
  }
  own->same = found;
  return found != NULL;
}

static void place_view(tensor *view) {
  const link *way = view->sources;
  if (!way || (way->kind != LINK_SLICE && way->kind != LINK_REGROUPING))
    return;
  const bool keeps_shape = way->kind == LINK_SLICE && mica_type_rank(view->type) == way->source->slice->rank;
  if (keeps_shape && settled(way->source->place) != &view->place)
    view->place.same = way->source->place;
  else
    view->place.parent = way->source->place;
}

void body_find_places(body *self) {
  EACH_IN (tensor, each, self->tensors) {
    each->place = (place){.origin = each->is_origin ? each : NULL};
    for (operand *use = each->uses; use; use = use->next_use) {
      place *whole = use->is_copied ? add_place(self, NULL, NULL) : &each->place;
      use->place = use->slice && !slice_takes_all(use->slice) ? add_place(self, whole, use->slice) : whole;
    }
  }
  EACH_IN (tensor, each, self->tensors)
    place_view(each);
  bool has_changed = true;
  for (size_t round = 0; has_changed && round < MOST_ROUNDS; round++) {
    has_changed = false;
    EACH_IN (tensor, each, self->tensors)
      has_changed |= settle(each);
  }
}
