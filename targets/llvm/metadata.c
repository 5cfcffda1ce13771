// Metadata. A node gets its number when it is first named and is defined at the end, so nodes may refer to each other
// in circles and to any depth.
#include "writer.h"

#include <inttypes.h>

// Naming nodes

const char *numbered_text(const writer *w, uintptr_t number) {
  return TEXT(w, "!%zu", (size_t)number - 1);
}

const char *define_node(writer *w, const char *body) {
  const char *name = numbered_text(w, ++w->node_count);
  mica_buffer_printf(w->metadata, "%s = %s\n", name, body);
  return name;
}

static const char *defined_later_text(writer *w, const mica_attr *node) {
  const mica_attr *key = debug_node_key(node);
  if (!mica_map_get(w->node_numbers, key)) {
    mica_map_set(w->node_numbers, key, (void *)++w->node_count);
    mica_list_push(w->nodes, node);
  }
  return numbered_text(w, (uintptr_t)mica_map_get(w->node_numbers, key));
}

const char *children_text(writer *w, const mica_attr *attr) {
  mica_buffer *items = new_piece(w);
  for (size_t i = 0; i < mica_attr_child_count(attr); i++)
    if (mica_attr_child(attr, i))
      add_item(items, node_text(w, mica_attr_child(attr, i)));
  return piece_text(items);
}

const char *node_text(writer *w, const mica_attr *attr) {
  if (!attr || mica_attr_is(attr, "llvm.di_null_type"))
    return "null";
  switch (mica_attr_kind_of(attr)) {
  case MICA_ATTR_STRING:
    return TEXT(w, "!%s", string_text(w, attr));
  case MICA_ATTR_ARRAY:
    return TEXT(w, "!{%s}", children_text(w, attr));
  case MICA_ATTR_SYMBOL_REF:
    return TEXT(w, "ptr %s", symbol_text(w, '@', attr));
  case MICA_ATTR_INTEGER:
  case MICA_ATTR_FLOAT:
    return TEXT(w, "%s %s", type_text(w, mica_attr_type(attr)), constant_text(w, mica_attr_type(attr), attr));
  default:
    return mica_attr_is(attr, "llvm.di_expression") ? expression_text(w, attr) : defined_later_text(w, attr);
  }
}

// Defining them

static const char *parameter_text(writer *w, const mica_attr *attr, const char *name) {
  return node_text(w, mica_attr_parameter(attr, name));
}

// A scope or a domain starts with what tells it from others: a string, or itself.
static const char *scope_text(writer *w, const mica_attr *scope) {
  const mica_attr *id = mica_attr_parameter(scope, "id");
  const bool has_name = mica_attr_kind_of(id) == MICA_ATTR_STRING;
  mica_buffer *items = new_piece(w);
  add_item(items, node_text(w, has_name ? id : scope));
  for (size_t i = 1; i < mica_attr_child_count(scope); i++)
    if (mica_attr_child(scope, i))
      add_item(items, node_text(w, mica_attr_child(scope, i)));
  return TEXT(w, "%s!{%s}", has_name ? "" : "distinct ", piece_text(items));
}

static const char *access_type_text(writer *w, const mica_attr *type) {
  const mica_attr *members = mica_attr_parameter(type, "members");
  mica_buffer *items = new_piece(w);
  add_item(items, parameter_text(w, type, "id"));
  for (size_t i = 0; i < mica_attr_child_count(members); i++)
    add_item(items, children_text(w, mica_attr_child(members, i)));
  return TEXT(w, "!{%s}", piece_text(items));
}

static const char *access_tag_text(writer *w, const mica_attr *tag) {
  const char *base = parameter_text(w, tag, "base_type"), *access = parameter_text(w, tag, "access_type");
  return TEXT(w, "!{%s, %s, %s%s}", base, access, parameter_text(w, tag, "offset"),
              mica_attr_int_value(mica_attr_parameter(tag, "constant")) ? ", i64 1" : "");
}

static const char *call_count_text(writer *w, const mica_attr *entry) {
  const char *from = parameter_text(w, entry, "from"), *to = parameter_text(w, entry, "to");
  return TEXT(w, "!{%s, %s, %s}", from, to, parameter_text(w, entry, "count"));
}

static const char *profile_text(writer *w, const mica_attr *summary) {
  static const keyword totals[] = {{"total_count", "TotalCount"},
                                   {"max_count", "MaxCount"},
                                   {"max_internal_count", "MaxInternalCount"},
                                   {"max_function_count", "MaxFunctionCount"},
                                   {"num_counts", "NumCounts"},
                                   {"num_functions", "NumFunctions"},
                                   {"is_partial_profile", "IsPartialProfile"},
                                   {"partial_profile_ratio", "PartialProfileRatio"},
                                   {"detailed_summary", "DetailedSummary"},
                                   {0}};
  mica_buffer *items = new_piece(w);
  add_item(items, TEXT(w, "!{!\"ProfileFormat\", !\"%s\"}",
                       case_text(w, "llvm.profile_format", mica_attr_parameter(summary, "format"))));
  for (const keyword *total = totals; total->attr; total++)
    if (mica_attr_parameter(summary, total->attr))
      add_item(items, TEXT(w, "!{!\"%s\", %s}", total->word, parameter_text(w, summary, total->attr)));
  return TEXT(w, "!{%s}", piece_text(items));
}

static const char *plain_text(writer *w, const mica_attr *attr) {
  return TEXT(w, "!{%s}", children_text(w, attr));
}

static const char *root_text(writer *w, const mica_attr *root) {
  return mica_attr_parameter(root, "id") ? plain_text(w, root) : TEXT(w, "distinct !{%s}", node_text(w, root));
}

static const char *group_text(writer *w, const mica_attr *group) {
  (void)w, (void)group;
  return "distinct !{}";
}

static const char *body_text(writer *w, const mica_attr *node) {
  static const struct {
    const char *attr;
    const char *(*text)(writer *w, const mica_attr *node);
  } bodies[] = {
      {"llvm.alias_scope", scope_text},
      {"llvm.alias_scope_domain", scope_text},
      {"llvm.tbaa_root", root_text},
      {"llvm.tbaa_type_desc", access_type_text},
      {"llvm.tbaa_tag", access_tag_text},
      {"llvm.access_group", group_text},
      {"llvm.mmra_tag", plain_text},
      {"llvm.di_annotation", plain_text},
      {"llvm.cgprofile_entry", call_count_text},
      {"llvm.profile_summary", profile_text},
      {"llvm.profile_summary_detailed", plain_text},
  };
  for (size_t i = 0; i < MICA_COUNT(bodies); i++)
    if (mica_attr_is(node, bodies[i].attr))
      return bodies[i].text(w, node);
  return debug_node_text(w, node);
}

// The list grows as its nodes name others.
void define_nodes(writer *w) {
  mica_arena *scratch = mica_context_scratch(w->context);
  const mica_mark mark = mica_arena_mark(scratch);
  for (size_t i = 0; i < mica_list_count(w->nodes) && !w->has_failed; i++) {
    const mica_attr *node = mica_list_at(w->nodes, i);
    const char *body = body_text(w, node);
    mica_buffer_printf(w->metadata, "%s = %s\n", node_text(w, node), body);
    mica_arena_rewind(scratch, mark);
  }
}

// Attachments

static void attach(mica_buffer *all, const char *kind, const char *node) {
  if (node)
    mica_buffer_printf(all, ", !%s %s", kind, node);
}

// An array of nodes as a tuple or, with `may_be_bare`, a single one as itself. NULL for none.
static const char *list_text(writer *w, const mica_attr *array, bool may_be_bare) {
  const size_t count = mica_attr_child_count(array);
  return !count ? NULL : node_text(w, may_be_bare && count == 1 ? mica_attr_child(array, 0) : array);
}

static const char *integers_text(const writer *w, const mica_attr *integers) {
  mica_buffer *items = new_piece(w);
  for (uint64_t i = 0; i < mica_elements_count(integers); i++)
    add_item(items, TEXT(w, "i32 %" PRId64, mica_elements_int(integers, i)));
  return piece_text(items);
}

static void attach_to_access(writer *w, const mica_op *op, mica_buffer *all) {
  const mica_attr *tags = find_attr(op, "tbaa"), *readable = find_attr(op, "dereferenceable");
  attach(all, "tbaa", mica_attr_child_count(tags) == 1 ? list_text(w, tags, true) : NULL);
  attach(all, "alias.scope", list_text(w, find_attr(op, "alias_scopes"), false));
  attach(all, "noalias", list_text(w, find_attr(op, "noalias_scopes"), false));
  attach(all, "llvm.access.group", list_text(w, find_attr(op, "access_groups"), true));
  attach(all, "nontemporal", find_attr(op, "nontemporal") ? "!{i32 1}" : NULL);
  attach(all, "invariant.load", find_attr(op, "invariant") ? "!{}" : NULL);
  attach(all, "invariant.group", find_attr(op, "invariantGroup") ? "!{}" : NULL);
  if (readable)
    attach(all,
           mica_attr_int_value(mica_attr_parameter(readable, "mayBeNull")) ? "dereferenceable_or_null"
                                                                           : "dereferenceable",
           TEXT(w, "!{%s}", parameter_text(w, readable, "bytes")));
}

const char *attachments_text(writer *w, const mica_op *op) {
  const mica_attr *weights = find_attr(op, "branch_weights"), *loop = find_attr(op, "loop_annotation");
  const mica_attr *relaxations = mica_dictionary_find(mica_op_discardable(op), MICA_STR("llvm.mmra"));
  mica_buffer *all = new_piece(w);
  attach(all, "dbg", instruction_location_text(w, op));
  attach_to_access(w, op, all);
  attach(all, "mmra", relaxations ? node_text(w, relaxations) : NULL);
  attach(all, "prof", weights ? TEXT(w, "!{!\"branch_weights\", %s}", integers_text(w, weights)) : NULL);
  attach(all, "llvm.loop", loop ? loop_text(w, loop) : NULL);
  return piece_text(all);
}

const char *function_attachments_text(writer *w, const mica_op *function) {
  static const char *const sizes[] = {"work_group_size_hint", "reqd_work_group_size"};
  const mica_attr *count = mica_op_attr(function, "function_entry_count"),
                  *hint = mica_op_attr(function, "vec_type_hint");
  const mica_attr *subgroup = mica_op_attr(function, "intel_reqd_sub_group_size");
  mica_buffer *all = new_piece(w);
  if (w->subprogram)
    mica_buffer_printf(all, " !dbg %s", node_text(w, w->subprogram));
  if (count)
    mica_buffer_printf(all, " !prof !{!\"function_entry_count\", %s}", node_text(w, count));
  if (hint)
    mica_buffer_printf(all, " !vec_type_hint !{%s undef, i32 %" PRId64 "}",
                       type_text(w, mica_attr_as_type(mica_attr_parameter(hint, "hint"))),
                       mica_attr_int_value(mica_attr_parameter(hint, "is_signed")));
  if (subgroup)
    mica_buffer_printf(all, " !intel_reqd_sub_group_size !{%s}", node_text(w, subgroup));
  for (size_t i = 0; i < MICA_COUNT(sizes); i++)
    if (mica_op_attr(function, sizes[i]))
      mica_buffer_printf(all, " !%s !{%s}", sizes[i], integers_text(w, mica_op_attr(function, sizes[i])));
  return piece_text(all);
}
