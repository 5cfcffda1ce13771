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

void history_add_message(history *past, history_message message) {
  message.text = mica_arena_copy(past->arena, message.text);
  VECTOR_PUSH(past->context, past->messages, message);
}

history_line *history_first_line(history *past, uint64_t owner) {
  history_line *line = history_owner_of(past, owner)->first_line;
  return line && line->removed == NEVER_REMOVED ? line : NULL;
}

// The labels of an op's blocks are indented as the op is, and all else inside it further.
history_line *history_next_line(const history *past, const history_line *first, history_line *line) {
  while (line->next_recent && line->next_recent->removed != NEVER_REMOVED)
    line->next_recent = line->next_recent->next_recent;
  history_line *next = line->next_recent;
  const bool is_outside = next && first != past->first && next->owner != first->owner &&
                          next->indentation + next->is_label <= first->indentation;
  return is_outside ? NULL : next;
}

// Editing

typedef struct new_line {
  history_line *line; // The old line itself if its text is the same, and otherwise one that is not in the weave yet.
  uint32_t match;     // The index of the old line of the same identity.
  uint32_t before;    // The new line before it in its run of rising matches.
  bool is_kept;       // It is in the longest such run.
} new_line;

struct history_edit {
  history *past;
  mica_arena *arena;
  uint32_t step;
  VECTOR(history_line *) old_lines;
  VECTOR(new_line) new_lines;
  mica_map *old_indices; // By identity, from one.
  history_line *cursor;  // The next line goes after it. NULL for the start of the weave.
};

static const void *identity_of(const history_line *line) {
  return (const void *)(uintptr_t)(line->owner << 24 ^ line->ordinal);
}

history_edit *history_edit_begin(history *past, history_line *first, uint32_t step) {
  mica_arena *arena = mica_arena_create(past->context);
  history_edit *work = MICA_NEW(arena, history_edit, 1);
  *work = (history_edit){past, arena, step, .old_indices = mica_map_create(arena)};
  for (history_line *line = first; line; line = history_next_line(past, first, line)) {
    VECTOR_PUSH(past->context, work->old_lines, line);
    mica_map_set(work->old_indices, identity_of(line), (const void *)work->old_lines.count);
  }
  return work;
}

static history_line *copy_line(const history_edit *work, history_line line) {
  history_line *copy = MICA_NEW(work->past->arena, history_line, 1);
  *copy = line;
  copy->added = work->step;
  copy->removed = NEVER_REMOVED;
  return copy;
}

history_line *history_edit_add(history_edit *work, history_line line) {
  line.ordinal = history_owner_of(work->past, line.owner)->line_count++;
  new_line entry = {.match = (uint32_t)(uintptr_t)mica_map_get(work->old_indices, identity_of(&line)) - 1};
  entry.line = entry.match == NO_MATCH ? NULL : work->old_lines.items[entry.match];
  if (!entry.line || entry.line->indentation != line.indentation || !mica_str_equal(entry.line->text, line.text)) {
    line.text = mica_arena_copy(work->past->arena, line.text);
    entry.line = copy_line(work, line);
  }
  VECTOR_PUSH(work->past->context, work->new_lines, entry);
  return entry.line;
}

// `ends[n]` is the line that ends a run of n + 1 with the least match.
static void mark_kept(const history_edit *work, uint32_t *ends) {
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

static void remove_old_lines(history_edit *work, size_t start, size_t end) {
  for (size_t i = start; i < end; i++)
    (work->cursor = work->old_lines.items[i])->removed = work->step;
}

static void add_line(history_edit *work, const new_line *entry) {
  const bool has_moved = entry->match != NO_MATCH && entry->line == work->old_lines.items[entry->match];
  history_line *line = has_moved ? copy_line(work, *entry->line) : entry->line;
  history_line **link = work->cursor ? &work->cursor->next : &work->past->first;
  line->next = *link;
  line->next_recent = work->cursor ? work->cursor->next_recent : *link;
  if (work->cursor)
    work->cursor->next_recent = line;
  work->cursor = *link = line;
  if (!line->ordinal)
    history_owner_of(work->past, line->owner)->first_line = line;
}

// Between two kept lines, removals come before additions. A kept line whose text changed is directly after its old
// self.
static void weave(history_edit *work) {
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

history_span history_edit_end(history_edit *work) {
  history *past = work->past;
  for (size_t i = 0; i < work->new_lines.count; i++)
    history_owner_of(past, work->new_lines.items[i].line->owner)->line_count = 0;
  mark_kept(work, MICA_NEW(work->arena, uint32_t, work->new_lines.count));
  weave(work);
  const history_span span = {work->old_lines.count ? work->old_lines.items[0] : past->first, work->cursor};
  VECTOR_FREE(past->context, work->old_lines);
  VECTOR_FREE(past->context, work->new_lines);
  mica_arena_destroy(work->arena);
  return span;
}

// Lines from the printer

typedef struct update {
  history_edit *edit;
  uint32_t indentation;
} update;

static void receive_line(const printed_line *printed, void *data) {
  const update *work = data;
  history_edit_add(work->edit,
                   (history_line){.owner = printed->op ? mica_op_id(printed->op) : mica_block_id(printed->label),
                                  .indentation = work->indentation + (uint32_t)printed->indentation,
                                  .is_label = !printed->op,
                                  .loc = printed->op ? printed->op->loc : MICA_LOC_UNKNOWN,
                                  .text = printed->text});
}

history_span history_update(history *past, const mica_op *op, uint32_t step) {
  // An op that its parent's syntax hides has no lines of its own.
  while (past->first && !history_first_line(past, mica_op_id(op)) && op_parent(op))
    op = op_parent(op);
  history_line *first = history_first_line(past, mica_op_id(op));
  update work = {history_edit_begin(past, first, step), first ? first->indentation : 0};
  print_op_lines(op, &past->options, receive_line, &work);
  return history_edit_end(work.edit);
}

history *history_create(mica_context *context, const mica_print_options *options) {
  mica_arena *arena = mica_arena_create(context);
  history *past = MICA_NEW(arena, history, 1);
  past->context = context;
  past->arena = arena;
  table_read(&past->options, sizeof past->options, options);
  past->options.size = sizeof past->options;
  return past;
}

void history_destroy(history *past) {
  VECTOR_FREE(past->context, past->owners);
  VECTOR_FREE(past->context, past->events);
  VECTOR_FREE(past->context, past->steps);
  VECTOR_FREE(past->context, past->messages);
  mica_arena_destroy(past->arena);
}
