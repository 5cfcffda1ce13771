// Pattern sets: patterns grouped by the kind of op that they start from.
#include "rewrite/rule.h"

#include "context/missing.h"
#include "definition/misspelling.h"
#include "definition/table_array.h"
#include "support/table.h"

#include <mica/builder.h>

mica_patterns *mica_patterns_create(mica_arena *arena) {
  mica_patterns *patterns = MICA_NEW(arena, mica_patterns, 1);
  patterns->arena = arena;
  patterns->all = mica_list_create(arena);
  return patterns;
}

static pattern_group *group_for(mica_patterns *patterns, const mica_op_kind *kind) {
  if (kind->index >= patterns->group_count) {
    const size_t count = 2 * (size_t)kind->index + 1;
    pattern_group *groups = MICA_NEW(patterns->arena, pattern_group, count);
    for (size_t i = 0; i < patterns->group_count; i++)
      groups[i] = patterns->groups[i];
    patterns->groups = groups;
    patterns->group_count = count;
  }
  return &patterns->groups[kind->index];
}

static pattern_group *group_for_interface(mica_patterns *patterns, const char *name) {
  const mica_interface interface = mica_interface_get(patterns->arena->context, name);
  interface_group **place = &patterns->by_interface;
  while (*place && (*place)->interface != interface)
    place = &(*place)->next;
  if (!*place) {
    *place = MICA_NEW(patterns->arena, interface_group, 1);
    (*place)->interface = interface;
  }
  return &(*place)->group;
}

static void group_add(mica_arena *arena, pattern_group *group, const pattern *added) {
  group->all = group->all ? group->all : mica_list_create(arena);
  mica_list_push(group->all, added);
  index_add(arena, &group->index, added);
}

static bool add_at_roots(mica_patterns *patterns, const pattern *added) {
  scanner roots = scanner_over(mica_str_from(added->def.root));
  do {
    const mica_op_kind *kind = mica_op_kind_get(patterns->arena->context, scanner_word(&roots));
    if (!kind)
      return MICA_ERROR_AT(patterns->arena->context, MICA_LOC_UNKNOWN, "the pattern '{}' cannot start from '{}'",
                           added->def.name, added->def.root);
    if (kind_has(kind, MICA_TRAIT_UNREGISTERED))
      misspelling_warn(kind->context, SPACE_OP, kind->name, MICA_LOC_UNKNOWN, "a pattern starts from");
    group_add(patterns->arena, group_for(patterns, kind), added);
  } while (scanner_accept(&roots, ","));
  return true;
}

static bool add(mica_patterns *patterns, const mica_pattern_def *def, const rule *compiled) {
  pattern *added = MICA_NEW(patterns->arena, pattern, 1);
  *added = (pattern){*def, compiled, mica_list_count(patterns->all)};
  mica_list_push(patterns->all, added);
  if (!compiled && def->root && *def->root != '@')
    return add_at_roots(patterns, added);
  pattern_group *group = compiled    ? group_for(patterns, compiled->match->op)
                         : def->root ? group_for_interface(patterns, def->root + 1)
                                     : &patterns->wildcards;
  group_add(patterns->arena, group, added);
  return true;
}

static bool add_table(mica_patterns *patterns, const void *table) {
  mica_pattern_def def;
  table_read(&def, sizeof def, table);
  def.name = def.name ? def.name : def.rule ? def.rule : "unnamed pattern";
  if (!def.rule == !def.rewrite)
    return MICA_ERROR_AT(patterns->arena->context, MICA_LOC_UNKNOWN,
                         "the pattern '{}' needs either a 'rule' or a 'rewrite' hook", def.name);
  if (!def.rule)
    return add(patterns, &def, NULL);
  scanner input = scanner_over(mica_str_from(def.rule));
  const rule *compiled = rule_read(patterns->arena, &input, NULL, def.guard);
  return compiled && add(patterns, &def, compiled);
}

bool mica_patterns_add(mica_patterns *patterns, const mica_pattern_def *defs) {
  WARN_IF_NULL(patterns->arena->context, defs);
  if (!tables_are_sound(patterns->arena->context, defs, "MICA_RULE or MICA_PATTERN", offsetof(mica_pattern_def, rule)))
    return false;
  bool succeeded = true;
  for (size_t i = 0; table_at(defs, i); i++)
    succeeded &= add_table(patterns, table_at(defs, i));
  return succeeded;
}

// On one line, so that it can serve as a name.
static const char *flattened(mica_arena *arena, const char *start, const char *end) {
  char *name = arena_take(arena, (size_t)(end - start) + 1), *next = name;
  for (scanner input = {start, start, end}; !scanner_is_done(&input); start = ++input.at) {
    if (input.at != start)
      *next++ = ' ';
    *next++ = *input.at;
  }
  *next = '\0';
  return name;
}

// A rule starts where a line starts with a parenthesis.
static void skip_to_next_rule(scanner *input) {
  const char *next = memmem(input->at, (size_t)(input->end - input->at), "\n(", 2);
  input->at = next ? next + 1 : input->end;
}

bool mica_patterns_add_source(mica_patterns *patterns, const mica_source *source) {
  bool succeeded = true;
  source_hold(source, patterns->arena); // Rules point into its text, and the canonical set may read it again.
  scanner input = scanner_over(mica_source_text(source));
  scanner_accept(&input, "\xEF\xBB\xBF");
  while (!scanner_is_done(&input)) {
    const char *start = input.at;
    const rule *compiled = rule_read(patterns->arena, &input, source, false);
    if (compiled) {
      add(patterns, &(mica_pattern_def){.name = flattened(patterns->arena, start, input.at)}, compiled);
    } else {
      succeeded = false;
      input.at = start;
      skip_to_next_rule(&input);
    }
  }
  return succeeded;
}

mica_patterns *patterns_filter(const mica_patterns *patterns, mica_arena *arena,
                               bool (*keeps)(const char *name, const void *user_data), const void *user_data) {
  mica_patterns *kept = mica_patterns_create(arena);
  const pattern *candidate;
  for (size_t i = 0; (candidate = mica_list_at(patterns->all, i)); i++)
    if (keeps(candidate->def.name, user_data))
      add(kept, &candidate->def, candidate->rule);
  return kept;
}

// Applying

static inline void find_in_group(const pattern_group *group, const mica_op *op, bool exhaustive,
                                 pattern_vector *found) {
  if (!group->all)
    return;
  if (!exhaustive)
    index_find(group->index, op, found);
  for (size_t i = 0; exhaustive && i < mica_list_count(group->all); i++)
    VECTOR_PUSH(op_context(op), *found, mica_list_at(group->all, i));
}

static bool comes_before(const pattern *a, const pattern *b) {
  return a->def.benefit != b->def.benefit ? a->def.benefit > b->def.benefit : a->order < b->order;
}

void patterns_find(const mica_patterns *patterns, const mica_op *op, bool exhaustive, pattern_vector *found) {
  found->count = 0;
  if (op->kind->index < patterns->group_count)
    find_in_group(&patterns->groups[op->kind->index], op, exhaustive, found);
  find_in_group(&patterns->wildcards, op, exhaustive, found);
  for (const interface_group *each = patterns->by_interface; each; each = each->next)
    if (kind_interface(op->kind, each->interface))
      find_in_group(&each->group, op, exhaustive, found);
  // An insertion sort, since there are few and they are nearly in order.
  for (size_t i = 1; i < found->count; i++) {
    const pattern *moving = found->items[i];
    size_t place = i;
    for (; place && comes_before(moving, found->items[place - 1]); place--)
      found->items[place] = found->items[place - 1];
    found->items[place] = moving;
  }
}

bool pattern_apply(const pattern *candidate, mica_op *op, mica_rewriter *rewriter) {
  rewriter->current = candidate;
  rewriter->reason = NULL;
  mica_builder_set_point(rewriter->builder, op->block, op);
  mica_builder_set_loc(rewriter->builder, op->loc);
  return candidate->rule ? rule_apply(candidate->rule, op, rewriter) : candidate->def.rewrite(op, rewriter);
}

mica_builder *mica_rewriter_builder(mica_rewriter *rewriter) {
  return rewriter->builder;
}

void *mica_rewriter_user_data(const mica_rewriter *rewriter) {
  return rewriter->current->def.user_data;
}

bool mica_rewriter_decline(mica_rewriter *rewriter, const char *reason) {
  rewriter->reason = reason;
  return false;
}
