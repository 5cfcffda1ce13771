// Between outlines and a history. The history is the only record of earlier text: an old outline is read back from it.
#include "diff/outline.h"

#include "text/output.h"

// Text without locations keeps those that an earlier text had.
static void name_op(reviser *revise, const outline *old, outlined_op *op) {
  const outlined_op *partner = op->partner == NO_INDEX ? NULL : &old->ops.items[op->partner];
  op->id = partner ? partner->id : ++revise->op_count;
  if (partner && op->loc == MICA_LOC_UNKNOWN)
    op->loc = partner->loc;
}

// New ids are given in the order of the text.
void reviser_name(reviser *revise, const outline *old, outline *now) {
  for (size_t i = 0; i < now->ops.count; i++)
    name_op(revise, old, &now->ops.items[i]);
  for (outlined_value *value = now->values.items; value != now->values.items + now->values.count; value++)
    value->id = value->partner == NO_INDEX ? NO_INDEX : old->values.items[value->partner].id;
  for (const listed_line *line = now->list.lines.items; line < now->list.lines.items + now->lines.count; line++)
    for (uint32_t k = 0; k < line->mention_count; k++) {
      mention *named = &mentions_on(now, line)[k];
      outlined_value *value = &now->values.items[named->value];
      named->id = value->id = value->id == NO_INDEX ? revise->name_count++ : value->id;
    }
}

// Lines

static mica_str spell_line(const outline *ir, const listed_line *line, mica_arena *scratch) {
  char *const start =
      mica_arena_allocate_uninitialized(scratch, line->size + (size_t)line->mention_count * 2 * SPELLING_ROOM);
  const char *text = ir->list.text.items;
  char *next = start;
  size_t copied = line->start;
  for (uint32_t k = 0; k < line->mention_count; k++) {
    const mention *named = &mentions_on(ir, line)[k];
    next = mempcpy(next, text + copied, named->offset - copied);
    copied = named->offset;
    next = spell_unsigned(text[copied - 1] == '^' ? mempcpy(next, "bb", 2) : next, named->id);
  }
  next = mempcpy(next, text + copied, line->start + line->size - copied);
  return (mica_str){start, (size_t)(next - start)};
}

static history_line describe_line(const outline *ir, uint32_t index, uint32_t indentation, mica_str text) {
  const listed_line *line = &ir->list.lines.items[index];
  const outlined_op *op = &ir->ops.items[ir->lines.items[index].op];
  const bool is_label = line->kind == LINE_LABEL;
  return (history_line){.owner = op->id,
                        .indentation = indentation + INDENTATION * (line->depth - is_label),
                        .is_label = is_label,
                        .loc = op->loc,
                        .text = text};
}

history_line *reviser_add_line(history_edit *edit, const outline *ir, uint32_t line, uint32_t indentation,
                               mica_arena *scratch) {
  const mica_mark mark = mica_arena_mark(scratch);
  history_line *added = history_edit_add(
      edit, describe_line(ir, line, indentation, spell_line(ir, &ir->list.lines.items[line], scratch)));
  mica_arena_rewind(scratch, mark);
  return added;
}

void reviser_recall(reviser *revise, uint64_t id, outline *ir) {
  history_line *first = history_first_line(revise->past, id);
  listing_clear(&ir->list);
  for (history_line *line = first; line; line = history_next_line(revise->past, first, line)) {
    const uint32_t inset = line->indentation > first->indentation ? line->indentation - first->indentation : 0;
    const line_kind kind = line->is_label ? LINE_LABEL : line->ordinal ? LINE_CLOSER : LINE_OP;
    listing_add(&ir->list, line->text, kind, inset / INDENTATION + line->is_label, line->loc);
  }
  outline_build(ir);
  history_line *line = first;
  for (uint32_t i = 0; line; i++, line = history_next_line(revise->past, first, line)) {
    outlined_op *op = &ir->ops.items[ir->lines.items[i].op];
    if (op->line == i) // A dump that was cut short can part a closing brace from its op.
      op->id = line->ordinal ? ++revise->op_count : line->owner;
  }
}

// Replacing

static bool is_unchanged(const outline *old, const outline *now, uint32_t index) {
  if (now->lines.items[index].partner == NO_INDEX)
    return false;
  const listed_line *before = &old->list.lines.items[now->lines.items[index].partner];
  const listed_line *after = &now->list.lines.items[index];
  bool is_same = before->shape == after->shape && before->mention_count == after->mention_count;
  for (uint32_t k = 0; is_same && k < after->mention_count; k++)
    is_same = mentions_on(old, before)[k].id == mentions_on(now, after)[k].id;
  return is_same;
}

static void note_singles(history *past, const outline *ir, size_t end_line, event_kind kind, uint32_t step) {
  for (const outlined_op *op = ir->ops.items; op < ir->ops.items + ir->ops.count && op->line < end_line; op++)
    if (op->partner == NO_INDEX)
      history_note(past, (history_event){.owner = op->id, .step = step, .kind = kind});
}

// The first old line past those that a dump which is cut short has got to.
static size_t find_cut(const outline *now) {
  size_t last = now->lines.count - 1;
  while (now->lines.items[last].partner == NO_INDEX)
    last--;
  return now->lines.items[last].partner + 1;
}

history_span reviser_replace(reviser *revise, outline *old, outline *now, uint32_t step, bool is_cut) {
  history *past = revise->past;
  outline_match(old, now);
  reviser_name(revise, old, now);
  mica_arena *scratch = mica_arena_create(past->context);
  history_line *first = history_first_line(past, old->ops.items->id);
  history_line **old_lines = MICA_NEW(scratch, history_line *, old->lines.count);
  for (size_t i = 0; i < old->lines.count; i++)
    old_lines[i] = i ? history_next_line(past, first, old_lines[i - 1]) : first;

  history_edit *edit = history_edit_begin(past, first, step);
  for (uint32_t i = 0; i < now->lines.count; i++) {
    if (is_unchanged(old, now, i))
      history_edit_add(edit, describe_line(now, i, first->indentation, old_lines[now->lines.items[i].partner]->text));
    else
      reviser_add_line(edit, now, i, first->indentation, scratch);
  }
  const size_t cut = is_cut ? find_cut(now) : old->lines.count;
  for (size_t i = cut; i < old->lines.count; i++)
    if (old->lines.items[i].partner == NO_INDEX)
      history_edit_add(edit, *old_lines[i]);
  note_singles(past, old, cut, EVENT_ERASED, step);
  note_singles(past, now, now->lines.count, EVENT_MADE, step);
  mica_arena_destroy(scratch);
  return history_edit_end(edit);
}
