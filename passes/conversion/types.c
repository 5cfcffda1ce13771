// What a conversion's rules make of each type: another, many or none.
#include "context/missing.h"
#include "conversion/conversion.h"
#include "ir/misuse.h"
#include "support/table.h"

static void add_rule(mica_conversion *conversion, type_rule rule) {
  type_rule *added = MICA_NEW(conversion->arena, type_rule, 1);
  *added = rule;
  added->earlier = conversion->type_rules;
  conversion->type_rules = added;
}

void mica_conversion_add_type_rule(mica_conversion *conversion, mica_type_rule_fn rule, void *user_data) {
  if (rule)
    add_rule(conversion, (type_rule){.convert = rule, .user_data = user_data});
  else
    MISUSE(conversion->arena->context, MICA_LOC_UNKNOWN, "was given a null 'rule'");
}

void mica_conversion_add_split_rule(mica_conversion *conversion, const mica_split_rule *rule) {
  type_rule added = {0};
  if (rule)
    table_read(&added.splitter, sizeof added.splitter, rule);
  if (!added.splitter.split) {
    MISUSE(conversion->arena->context, MICA_LOC_UNKNOWN,
           "was given a null 'rule', or one that lacks MICA_SPLIT_RULE or a 'split' hook");
    return;
  }
  add_rule(conversion, added);
  conversion->may_split = true;
}

void mica_conversion_set_focus(mica_conversion *conversion, mica_conversion_focus_fn focus, void *user_data) {
  WARN_IF_NULL(conversion->arena->context, focus);
  conversion->focus = focus;
  conversion->focus_data = user_data;
}

// What the latest rule that takes a type says. All NULL if none takes it.
typedef struct ruling {
  const mica_type *replacement;
  const mica_split_rule *splitter;
  mica_list *parts;
} ruling;

static ruling ask_rules(const mica_conversion *conversion, const mica_type *type) {
  mica_list *parts = conversion->may_split ? mica_list_create(mica_context_scratch(mica_type_context(type))) : NULL;
  for (const type_rule *rule = conversion->type_rules; rule; rule = rule->earlier) {
    if (rule->convert) {
      const mica_type *replacement = rule->convert(type, conversion, rule->user_data);
      if (replacement)
        return (ruling){.replacement = replacement};
    } else if (rule->splitter.split(type, parts, rule->splitter.user_data)) {
      return (ruling){.splitter = &rule->splitter, .parts = parts};
    } else {
      mica_list_truncate(parts, 0);
    }
  }
  return (ruling){0};
}

const mica_split_rule *conversion_find_split(const mica_conversion *conversion, const mica_type *type,
                                             mica_list **parts) {
  const ruling found = conversion && conversion->may_split && type ? ask_rules(conversion, type) : (ruling){0};
  *parts = found.parts;
  return found.splitter;
}

// A substitution cannot be stopped, so a failure is noted here and the rest is kept as it is.
typedef struct type_walk {
  const mica_conversion *conversion;
  size_t depth;
  bool has_failed;
} type_walk;

static const mica_attr *apply_rules(const mica_attr *attr, void *user_data);

static const mica_attr *convert(type_walk *walk, const mica_attr *attr) {
  const mica_attr *converted = mica_attr_substitute(attr, apply_rules, walk);
  return walk->has_failed ? NULL : converted;
}

static bool push_converted(type_walk *walk, const mica_type *type, mica_list *types);

static bool push_all_converted(type_walk *walk, const mica_type *const *row, size_t count, mica_list *types) {
  bool succeeded = true;
  for (size_t i = 0; succeeded && i < count; i++)
    succeeded = push_converted(walk, row[i], types);
  return succeeded;
}

static bool push_converted(type_walk *walk, const mica_type *type, mica_list *types) {
  mica_list *parts;
  if (!conversion_find_split(walk->conversion, type, &parts)) {
    const mica_attr *converted = convert(walk, as_attr(type));
    if (converted)
      mica_list_push(types, converted);
    return converted != NULL;
  }
  if (walk->depth == MICA_NESTING_LIMIT)
    return MICA_ERROR_AT(mica_type_context(type), MICA_LOC_UNKNOWN, "the type rules split {} without end", type);
  walk->depth++;
  const bool succeeded = push_all_converted(walk, mica_list_items(parts), mica_list_count(parts), types);
  walk->depth--;
  return succeeded;
}

static const mica_type *only_part(type_walk *walk, const mica_type *type) {
  mica_list *types = mica_list_create(mica_context_scratch(mica_type_context(type)));
  if (!push_converted(walk, type, types))
    return NULL;
  if (mica_list_count(types) == 1)
    return mica_list_at(types, 0);
  MICA_ERROR_AT(mica_type_context(type), MICA_LOC_UNKNOWN, "{} becomes {} types, where exactly one is needed", type,
                mica_list_count(types));
  return NULL;
}

static const mica_type *split_signature(type_walk *walk, const mica_type *function) {
  mica_context *context = mica_type_context(function);
  mica_list *inputs = mica_list_create(mica_context_scratch(context));
  mica_list *results = mica_list_create(mica_context_scratch(context));
  if (!push_all_converted(walk, mica_type_inputs(function), mica_type_input_count(function), inputs) ||
      !push_all_converted(walk, mica_type_results(function), mica_type_result_count(function), results))
    return NULL;
  return mica_type_function(context, mica_list_items(inputs), mica_list_count(inputs), mica_list_items(results),
                            mica_list_count(results));
}

static const mica_attr *apply_rules(const mica_attr *attr, void *user_data) {
  type_walk *walk = user_data;
  if (walk->has_failed)
    return attr;
  if (attr->kind != MICA_ATTR_TYPE) {
    const bool holds_types =
        attr->kind == MICA_ATTR_ARRAY || attr->kind == MICA_ATTR_DICTIONARY || attr->kind == MICA_ATTR_DIALECT;
    return holds_types ? NULL : attr;
  }
  const mica_type *type = as_type(attr);
  const ruling found = ask_rules(walk->conversion, type);
  if (found.replacement)
    return as_attr(found.replacement);
  if (!found.splitter && !(walk->conversion->may_split && mica_type_kind_of(type) == MICA_TYPE_FUNCTION))
    return attr->child_count ? NULL : attr;
  const mica_type *converted = found.splitter ? only_part(walk, type) : split_signature(walk, type);
  walk->has_failed = !converted;
  return converted ? as_attr(converted) : attr;
}

const mica_type *mica_conversion_type(const mica_conversion *conversion, const mica_type *type) {
  return as_type(convert(&(type_walk){.conversion = conversion}, as_attr(type)));
}

bool mica_conversion_split_type(const mica_conversion *conversion, const mica_type *type, mica_list *types) {
  if (!type)
    return false;
  mica_arena *scratch = mica_context_scratch(mica_type_context(type));
  const mica_mark mark = arena_mark(scratch);
  const bool succeeded = push_converted(&(type_walk){.conversion = conversion}, type, types);
  arena_rewind(scratch, mark);
  return succeeded;
}

const mica_attr *conversion_try(const mica_conversion *conversion, const mica_attr *attr) {
  if (!attr || !conversion || !conversion->type_rules)
    return attr;
  mica_capture *capture = mica_capture_begin(attr_context(attr));
  const mica_attr *converted = convert(&(type_walk){.conversion = conversion}, attr);
  mica_capture_end(capture, false);
  return converted;
}

bool conversion_spread(const mica_conversion *conversion, mica_context *context, const mica_type *const *types,
                       size_t count, type_spread *spread) {
  size_t *starts = MICA_SCRATCH(context, size_t, count + 1);
  mica_list *converted = mica_list_create(mica_context_scratch(context));
  mica_capture *capture = mica_capture_begin(context);
  bool succeeded = true, is_one_to_one = true;
  for (size_t i = 0; succeeded && i < count; i++) {
    if (conversion)
      succeeded = mica_conversion_split_type(conversion, types[i], converted);
    else
      mica_list_push(converted, types[i]);
    starts[i + 1] = mica_list_count(converted);
    is_one_to_one &= starts[i + 1] == i + 1;
  }
  mica_capture_end(capture, false);
  // An empty list has no array, and no offset may be added to NULL.
  mica_list_push(converted, NULL);
  *spread = (type_spread){mica_list_items(converted), starts, is_one_to_one};
  return succeeded;
}
