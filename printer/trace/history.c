// Keeps the weave up to date. An op's id and a line's place among that op's lines identify a line exactly, so a diff is
// only the longest run of lines that kept their order, which patience sorting finds in n log n.
#include "trace/history.h"

#include "ir/layout.h"
#include "support/table.h"
#include "trace/lines.h"

#define NO_MATCH UINT32_MAX

history_owner *history_owner_of(history *past, uint64_t id) {
  while (past->owners.count <= id)
    VECTOR_PUSH(past->context, past->owners, (history_owner){0});
  return &past->owners.items[id];
}

history_step *history_step_at(history *past, uint32_t step) {
  while (past->steps.count <= step)
    VECTOR_PUSH(past->context, past->steps, (history_step){0});
  return &past->steps.items[step];
}

void history_note(history *past, history_event event) {
  history_owner *owner = history_owner_of(past, event.owner);
  history_event *last = owner->last_event ? &past->events.items[owner->last_event - 1] : NULL;
  if (last && last->step == event.step && last->pattern == event.pattern) {
    // Within one rewrite, erasing outweighs all else, and making outweighs what follows.
    if (event.kind == EVENT_ERASED || event.kind == EVENT_MADE)
      last->kind = event.kind;
    if (last->kind == event.kind || last->kind == EVENT_MADE)
      return;
  }
  event.earlier = owner->last_event;
  VECTOR_PUSH(past->context, past->events, event);
  owner->last_event = (uint32_t)past->events.count;
}

// Updating

typedef struct new_line {
  history_line *line; // The old line itself if its text is the same, and otherwise one that is not in the weave yet.
  uint32_t match;     // The index of the old line of the same identity.
  uint32_t before;    // The new line before it in its run of rising matches.
  bool is_kept;       // It is in the longest such run.
} new_line;

typedef struct update {
  history *past;
  uint32_t step, indentation;
  VECTOR(history_line *) old_lines;
  VECTOR(new_line) new_lines;
  mica_map *old_indices; // By identity, from one.
  history_line *cursor;  // The next line goes after it. NULL for the start of the weave.
} update;

static const void *identity_of(const history_line *line) {
  return (const void *)(uintptr_t)(line->owner << 24 ^ line->ordinal);
}

// The labels of an op's blocks are indented as the op is, and all else inside it further.
static void list_old_lines(update *work, history_line *first) {
  for (history_line *line = first; line; line = line->next) {
    if (line->removed != NEVER_REMOVED)
      continue;
    if (first != work->past->first && line->owner != first->owner &&
        line->indentation + line->is_label <= first->indentation)
      return;
    VECTOR_PUSH(work->past->context, work->old_lines, line);
    mica_map_set(work->old_indices, identity_of(line), (const void *)work->old_lines.count);
  }
}

static history_line *copy_line(const update *work, history_line line) {
  history_line *copy = MICA_NEW(work->past->arena, history_line, 1);
  *copy = line;
  copy->added = work->step;
  copy->removed = NEVER_REMOVED;
  return copy;
}

static void receive_line(const printed_line *printed, void *data) {
  update *work = data;
  history_line line = {.owner = printed->op ? mica_op_id(printed->op) : mica_block_id(printed->label),
                       .indentation = work->indentation + (uint32_t)printed->indentation,
                       .is_label = !printed->op,
                       .loc = printed->op ? printed->op->loc : MICA_LOC_UNKNOWN};
  line.ordinal = history_owner_of(work->past, line.owner)->line_count++;
  new_line entry = {.match = (uint32_t)(uintptr_t)mica_map_get(work->old_indices, identity_of(&line)) - 1};
  entry.line = entry.match == NO_MATCH ? NULL : work->old_lines.items[entry.match];
  if (!entry.line || entry.line->indentation != line.indentation || !mica_str_equal(entry.line->text, printed->text)) {
    line.text = mica_arena_copy(work->past->arena, printed->text);
    entry.line = copy_line(work, line);
  }
  VECTOR_PUSH(work->past->context, work->new_lines, entry);
}

// `ends[n]` is the line that ends a run of n + 1 with the least match.
static void mark_kept(const update *work, uint32_t *ends) {
  new_line *lines = work->new_lines.items;
  size_t longest = 0;
  for (uint32_t i = 0; i < work->new_lines.count; i++) {
    if (lines[i].match == NO_MATCH)
      continue;
    size_t low = longest && lines[ends[longest - 1]].match < lines[i].match ? longest : 0;
    for (size_t high = longest; low < high;) {
      const size_t middle = (low + high) / 2;
      if (lines[ends[middle]].match < lines[i].match)
        low = middle + 1;
      else
        high = middle;
    }
    lines[i].before = low ? ends[low - 1] : NO_MATCH;
    ends[low] = i;
    longest += low == longest;
  }
  for (uint32_t i = longest ? ends[longest - 1] : NO_MATCH; i != NO_MATCH; i = lines[i].before)
    lines[i].is_kept = true;
}

static void remove_old_lines(update *work, size_t start, size_t end) {
  for (size_t i = start; i < end; i++)
    (work->cursor = work->old_lines.items[i])->removed = work->step;
}

static void add_line(update *work, const new_line *entry) {
  const bool has_moved = entry->match != NO_MATCH && entry->line == work->old_lines.items[entry->match];
  history_line *line = has_moved ? copy_line(work, *entry->line) : entry->line;
  history_line **link = work->cursor ? &work->cursor->next : &work->past->first;
  line->next = *link;
  work->cursor = *link = line;
  if (!line->ordinal)
    history_owner_of(work->past, line->owner)->first_line = line;
}

// Between two kept lines, removals come before additions. A kept line whose text changed is directly after its old
// self.
static void weave(update *work) {
  const new_line *lines = work->new_lines.items;
  for (size_t next = 0, next_old = 0;; next++, next_old++) {
    size_t kept = next;
    while (kept < work->new_lines.count && !lines[kept].is_kept)
      kept++;
    const size_t kept_old = kept < work->new_lines.count ? lines[kept].match : work->old_lines.count;
    remove_old_lines(work, next_old, kept_old);
    for (; next < kept; next++)
      add_line(work, &lines[next]);
    if (kept == work->new_lines.count)
      return;
    work->cursor = work->old_lines.items[next_old = kept_old];
    if (lines[kept].line != work->cursor) {
      work->cursor->removed = work->step;
      add_line(work, &lines[kept]);
    }
  }
}

static history_line *first_line_of(history *past, const mica_op *op) {
  history_line *line = history_owner_of(past, mica_op_id(op))->first_line;
  return line && line->removed == NEVER_REMOVED ? line : NULL;
}

history_span history_update(history *past, const mica_op *op, uint32_t step) {
  // An op that its parent's syntax hides has no lines of its own.
  while (past->first && !first_line_of(past, op) && op_parent(op))
    op = op_parent(op);
  history_line *first = first_line_of(past, op);
  mica_arena *arena = mica_arena_create(past->context);
  update work = {past, step, first ? first->indentation : 0, .old_indices = mica_map_create(arena)};
  list_old_lines(&work, first);
  print_op_lines(op, &past->options, receive_line, &work);
  for (size_t i = 0; i < work.new_lines.count; i++)
    history_owner_of(past, work.new_lines.items[i].line->owner)->line_count = 0;
  mark_kept(&work, MICA_NEW(arena, uint32_t, work.new_lines.count));
  weave(&work);
  VECTOR_FREE(past->context, work.old_lines);
  VECTOR_FREE(past->context, work.new_lines);
  mica_arena_destroy(arena);
  return (history_span){first ? first : past->first, work.cursor};
}

history *history_create(const mica_op *root, const mica_print_options *options) {
  mica_arena *arena = mica_arena_create(op_context(root));
  history *past = MICA_NEW(arena, history, 1);
  past->context = op_context(root);
  past->arena = arena;
  table_read(&past->options, sizeof past->options, options);
  past->options.size = sizeof past->options;
  history_update(past, root, 0);
  return past;
}

void history_destroy(history *past) {
  VECTOR_FREE(past->context, past->owners);
  VECTOR_FREE(past->context, past->events);
  VECTOR_FREE(past->context, past->steps);
  mica_arena_destroy(past->arena);
}
