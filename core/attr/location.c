// Locations. Each has one spelling as a word: a file position that can be packed always is, even where it comes out of
// an attribute, so that equal locations are equal words.
#include "attr/location.h"

#include "attr/store.h"
#include "context/missing.h"

static const mica_attr *unpacked(mica_loc loc) {
  return loc_is_packed(loc) ? NULL : (const mica_attr *)(uintptr_t)loc;
}

static COLD uint32_t number_file(mica_attr *file) {
  attr_store *store = attr_context(file)->attrs;
  pthread_mutex_lock(&store->lock);
  const uint32_t next = store->file_count;
  if (!file->memo && next < LOC_NO_FILE_NUMBER) {
    const mica_attr ***shelf = &store->files[next / FILES_PER_SHELF];
    if (!*shelf)
      *shelf = arena_take(&store->arena, FILES_PER_SHELF * sizeof **shelf);
    (*shelf)[next % FILES_PER_SHELF] = file;
    store->file_count++;
  }
  if (!file->memo)
    file->memo = next + 1;
  pthread_mutex_unlock(&store->lock);
  return (uint32_t)file->memo - 1;
}

uint32_t loc_file_number(const mica_attr *file) {
  const uintptr_t memo = atomic_load_explicit(&((mica_attr *)file)->memo, memory_order_acquire);
  return LIKELY(memo) ? (uint32_t)memo - 1 : number_file((mica_attr *)file);
}

const mica_attr *loc_packed_file(const mica_context *context, mica_loc loc) {
  const size_t number = loc >> (1 + LOC_COLUMN_BITS + LOC_LINE_BITS);
  return context->attrs->files[number / FILES_PER_SHELF][number % FILES_PER_SHELF];
}

// The packed form of a span, or unknown if it has none.
static mica_loc pack(const mica_span *span) {
  if (span->line != span->end_line || span->column != span->end_column || span->line >> LOC_LINE_BITS ||
      span->column >> LOC_COLUMN_BITS)
    return MICA_LOC_UNKNOWN;
  const uint32_t number = loc_file_number(span->file);
  return number == LOC_NO_FILE_NUMBER ? MICA_LOC_UNKNOWN : loc_in_file(span->file, number, span->line, span->column);
}

static const mica_attr *span_attr(const mica_span *span) {
  const loc_layout layout = {MICA_LOC_KIND_FILE, span->line, span->column, span->end_line, span->end_column};
  return attr_make(attr_context(span->file), MICA_ATTR_LOCATION, &span->file, 1, &layout, sizeof layout);
}

static mica_span span_of(const mica_attr *file_location) {
  const loc_layout *layout = loc_attr_layout(file_location);
  return (mica_span){file_location->children[0], layout->line, layout->column, layout->end_line, layout->end_column};
}

static const mica_attr *compound(mica_context *context, mica_loc_kind kind, const mica_attr *const *children,
                                 size_t count) {
  const loc_layout layout = {.kind = kind};
  return attr_make(context, MICA_ATTR_LOCATION, children, count, &layout, sizeof layout);
}

mica_loc mica_loc_span(const mica_span *span) {
  if (!attrs_are_kind(&span->file, 1, MICA_ATTR_STRING, "the name of a file", "a string"))
    return MICA_LOC_UNKNOWN;
  const mica_loc packed = pack(span);
  return packed ? packed : (uintptr_t)span_attr(span);
}

mica_loc mica_loc_file(const mica_attr *file, uint32_t line, uint32_t column) {
  return mica_loc_span(&(mica_span){file, line, column, line, column});
}

mica_loc mica_loc_name(const mica_attr *name, mica_loc named) {
  if (!attrs_are_kind(&name, 1, MICA_ATTR_STRING, "the name of a location", "a string"))
    return MICA_LOC_UNKNOWN;
  const mica_attr *children[] = {name, mica_loc_as_attr(attr_context(name), named)};
  return (uintptr_t)compound(attr_context(name), MICA_LOC_KIND_NAME, children, 2);
}

mica_loc mica_loc_call_site(mica_context *context, mica_loc callee, mica_loc caller) {
  const mica_attr *children[] = {mica_loc_as_attr(context, callee), mica_loc_as_attr(context, caller)};
  return (uintptr_t)compound(context, MICA_LOC_KIND_CALL_SITE, children, 2);
}

// The children of a fused location in the making. One part alone needs no map.
typedef struct fusion {
  mica_list *children;
  mica_map *seen;
} fusion;

static void fuse_once(const fusion *fused, const mica_attr *part) {
  if (!fused->seen || !mica_map_set(fused->seen, part, part))
    mica_list_push(fused->children, part);
}

static void fuse(const fusion *fused, const mica_attr *part, const mica_attr *metadata) {
  const mica_loc_kind kind = loc_attr_layout(part)->kind;
  if (kind == MICA_LOC_KIND_FUSED && part->children[0] == metadata)
    for (uint32_t i = 1; i < part->child_count; i++)
      fuse_once(fused, part->children[i]);
  else if (kind != MICA_LOC_KIND_UNKNOWN)
    fuse_once(fused, part);
}

mica_loc loc_fuse_attrs(mica_context *context, const mica_attr *const *parts, size_t count, const mica_attr *metadata) {
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  const fusion fused = {mica_list_create(scratch), count > 1 ? mica_map_create(scratch) : NULL};
  mica_list_push(fused.children, metadata);
  for (size_t i = 0; i < count; i++)
    fuse(&fused, parts[i], metadata);
  if (metadata && mica_list_count(fused.children) == 1)
    mica_list_push(fused.children, mica_loc_as_attr(context, MICA_LOC_UNKNOWN));
  const size_t child_count = mica_list_count(fused.children);
  const mica_attr *location = metadata || child_count > 2
                                  ? compound(context, MICA_LOC_KIND_FUSED, mica_list_items(fused.children), child_count)
                                  : mica_list_at(fused.children, 1);
  arena_rewind(scratch, mark);
  return mica_attr_as_loc(location);
}

mica_loc mica_loc_fused(mica_context *context, const mica_loc *parts, size_t count, const mica_attr *metadata) {
  if (!GIVEN_ARRAY(context, parts, count))
    return MICA_LOC_UNKNOWN;
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = arena_mark(scratch);
  const mica_attr **attrs = arena_take(scratch, count * sizeof *attrs);
  for (size_t i = 0; i < count; i++)
    attrs[i] = mica_loc_as_attr(context, parts[i]);
  const mica_loc fused = loc_fuse_attrs(context, attrs, count, metadata);
  arena_rewind(scratch, mark);
  return fused;
}

mica_loc_kind mica_loc_kind_of(mica_loc loc) {
  if (loc_is_packed(loc))
    return MICA_LOC_KIND_FILE;
  return loc ? loc_attr_layout(unpacked(loc))->kind : MICA_LOC_KIND_UNKNOWN;
}

// How many children come before the parts.
static size_t label_count(mica_loc_kind kind) {
  return kind != MICA_LOC_KIND_CALL_SITE && kind != MICA_LOC_KIND_UNKNOWN;
}

size_t mica_loc_part_count(mica_loc loc) {
  return unpacked(loc) ? unpacked(loc)->child_count - label_count(mica_loc_kind_of(loc)) : 0;
}

mica_loc mica_loc_part(mica_loc loc, size_t index) {
  if (index >= mica_loc_part_count(loc))
    return MICA_LOC_UNKNOWN;
  return mica_attr_as_loc(unpacked(loc)->children[label_count(mica_loc_kind_of(loc)) + index]);
}

const mica_attr *mica_loc_label(mica_loc loc) {
  const mica_loc_kind kind = mica_loc_kind_of(loc);
  return kind == MICA_LOC_KIND_NAME || kind == MICA_LOC_KIND_FUSED ? unpacked(loc)->children[0] : NULL;
}

// Locations share their parts, so one that has no file in it remembers that, and is searched once.
static const mica_attr *first_file_location(const mica_attr *location) {
  const mica_loc_kind kind = loc_attr_layout(location)->kind;
  if (kind == MICA_LOC_KIND_FILE)
    return location;
  _Atomic uintptr_t *has_no_file = &((mica_attr *)location)->memo;
  const mica_attr *found = NULL;
  for (size_t i = label_count(kind); !found && !*has_no_file && i < location->child_count; i++)
    found = first_file_location(location->children[i]);
  if (!found)
    *has_no_file = true;
  return found;
}

bool mica_loc_find_span(mica_context *context, mica_loc loc, mica_span *span) {
  if (loc_is_packed(loc)) {
    const uint32_t line = loc_packed_line(loc), column = loc_packed_column(loc);
    *span = (mica_span){loc_packed_file(context, loc), line, column, line, column};
    return true;
  }
  const mica_attr *found = loc ? first_file_location(unpacked(loc)) : NULL;
  if (found)
    *span = span_of(found);
  return found;
}

const mica_attr *mica_loc_as_attr(mica_context *context, mica_loc loc) {
  if (!loc_is_packed(loc))
    return loc ? unpacked(loc) : compound(context, MICA_LOC_KIND_UNKNOWN, NULL, 0);
  mica_span span;
  mica_loc_find_span(context, loc, &span);
  return span_attr(&span);
}

mica_loc mica_attr_as_loc(const mica_attr *attr) {
  if (!attr_is(attr, MICA_ATTR_LOCATION) || loc_attr_layout(attr)->kind == MICA_LOC_KIND_UNKNOWN)
    return MICA_LOC_UNKNOWN;
  if (loc_attr_layout(attr)->kind != MICA_LOC_KIND_FILE)
    return (uintptr_t)attr;
  const mica_span span = span_of(attr);
  const mica_loc packed = pack(&span);
  return packed ? packed : (uintptr_t)attr;
}

const mica_attr *loc_rebuild(const mica_attr *location, const mica_attr *const *children) {
  const mica_loc_kind kind = loc_attr_layout(location)->kind;
  const size_t labels = label_count(kind), count = location->child_count;
  if ((labels && kind != MICA_LOC_KIND_FUSED &&
       !attrs_are_kind(children, 1, MICA_ATTR_STRING, "the name in a location", "a string")) ||
      !attrs_are_kind(children + labels, count - labels, MICA_ATTR_LOCATION, "a part of a location", "a location"))
    return NULL;
  return attr_intern(location->class, children, count, attr_bytes(location), location->size);
}
