// Debug information: its nodes, whose fields are nearly the parameters of their attributes, and the places of ops.
#include "writer.h"

#include <inttypes.h>
#include <string.h>

// Nodes

// A parameter that this kind of attribute may not have at all.
static const mica_attr *find_parameter(const mica_attr *attr, const char *name) {
  const char *other;
  for (size_t i = 0; mica_attr_kind_of(attr) == MICA_ATTR_DIALECT && (other = mica_attr_parameter_name(attr, i)); i++)
    if (!strcmp(other, name))
      return mica_attr_child(attr, i);
  return NULL;
}

// A recursive node is unrolled differently wherever it is entered, and has stubs. All of those share its `recId`.
const mica_attr *debug_node_key(const mica_attr *node) {
  const mica_attr *key = find_parameter(node, "recId");
  if (!key && mica_attr_is(node, "llvm.di_subprogram"))
    key = mica_attr_parameter(node, "id");
  return key ? key : node;
}

typedef struct node_kind {
  const char *attr, *name;
  bool is_distinct;
  keyword required[2]; // The parameters without which LLVM cannot read it, and what to write if they are absent.
} node_kind;

static const node_kind kinds[] = {
    {"llvm.di_file", "DIFile", false, {{0}}},
    {"llvm.di_compile_unit", "DICompileUnit", true, {{0}}},
    {"llvm.di_subprogram", "DISubprogram", false, {{"subprogramFlags", "0"}}},
    {"llvm.di_lexical_block", "DILexicalBlock", true, {{0}}},
    {"llvm.di_lexical_block_file", "DILexicalBlockFile", false, {{0}}},
    {"llvm.di_namespace", "DINamespace", false, {{"scope", "null"}}},
    {"llvm.di_module", "DIModule", false, {{"scope", "null"}, {"name", "\"\""}}},
    {"llvm.di_common_block", "DICommonBlock", false, {{0}}},
    {"llvm.di_basic_type", "DIBasicType", false, {{0}}},
    {"llvm.di_derived_type", "DIDerivedType", false, {{"tag", "0"}, {"baseType", "null"}}},
    {"llvm.di_composite_type", "DICompositeType", true, {{"tag", "0"}}},
    {"llvm.di_string_type", "DIStringType", false, {{0}}},
    {"llvm.di_subroutine_type", "DISubroutineType", false, {{"types", "!{}"}}},
    {"llvm.di_subrange", "DISubrange", false, {{0}}},
    {"llvm.di_generic_subrange", "DIGenericSubrange", false, {{0}}},
    {"llvm.di_local_variable", "DILocalVariable", false, {{0}}},
    {"llvm.di_global_variable", "DIGlobalVariable", true, {{0}}},
    {"llvm.di_global_variable_expression", "DIGlobalVariableExpression", false, {{"expr", "!DIExpression()"}}},
    {"llvm.di_label", "DILabel", false, {{"name", "\"\""}, {"file", "null"}}},
    {"llvm.di_imported_entity", "DIImportedEntity", false, {{"tag", "0"}}},
};

// NULL for a parameter that only the attribute needs.
static const char *field_name(const mica_attr *node, const char *parameter) {
  static const keyword renamed[] = {{"id", NULL},
                                    {"recId", NULL},
                                    {"isRecSelf", NULL},
                                    {"sizeInBits", "size"},
                                    {"alignInBits", "align"},
                                    {"offsetInBits", "offset"},
                                    {"sourceLanguage", "language"},
                                    {"compileUnit", "unit"},
                                    {"subprogramFlags", "spFlags"},
                                    {"callingConvention", "cc"},
                                    {"isLocalToUnit", "isLocal"},
                                    {"isDefined", "isDefinition"},
                                    {"decl", "declaration"},
                                    {"stringLengthExp", "stringLengthExpression"},
                                    {"stringLocationExp", "stringLocationExpression"},
                                    {0}};
  for (const keyword *entry = renamed; entry->attr; entry++)
    if (!strcmp(entry->attr, parameter))
      return entry->word;
  return mica_attr_is(node, "llvm.di_file") && !strcmp(parameter, "name") ? "filename" : parameter;
}

// DWARF's constants go by their names, and LLVM's own by their numbers.
static const char *scalar_text(const writer *w, const mica_attr *value) {
  static const char dwarf[] = "llvm.dwarf_";
  const int64_t number = mica_attr_int_value(value);
  if (!strncmp(mica_attr_name(value), dwarf, strlen(dwarf)))
    return case_text(w, mica_attr_name(value), value);
  if (mica_type_is_int(mica_attr_type(value), 1))
    return number ? "true" : "false";
  return mica_type_signedness(mica_attr_type(value)) == MICA_UNSIGNED ? TEXT(w, "%" PRIu64, (uint64_t)number)
                                                                      : TEXT(w, "%" PRId64, number);
}

// NULL if the field is left out.
static const char *field_text(writer *w, const node_kind *kind, const char *parameter, const mica_attr *value) {
  const mica_attr_kind sort = mica_attr_kind_of(value);
  if (value && (sort != MICA_ATTR_ARRAY || mica_attr_child_count(value)))
    return sort == MICA_ATTR_STRING                              ? string_text(w, value)
           : sort == MICA_ATTR_INTEGER || sort == MICA_ATTR_ENUM ? scalar_text(w, value)
                                                                 : node_text(w, value);
  for (size_t i = 0; i < MICA_COUNT(kind->required) && kind->required[i].attr; i++)
    if (!strcmp(kind->required[i].attr, parameter))
      return kind->required[i].word;
  return NULL;
}

static bool is_definition(const mica_attr *node) {
  enum { DEFINITION = 8 };
  return mica_attr_int_value(find_parameter(node, "subprogramFlags")) & DEFINITION;
}

static void add_unit_fields(writer *w, const mica_attr *unit, mica_buffer *fields) {
  mica_list *globals = mica_map_get(w->unit_globals, unit);
  mica_list_push(w->units, unit);
  if (globals)
    add_item(fields,
             TEXT(w, "globals: %s",
                  node_text(w, mica_attr_array(w->context, mica_list_items(globals), mica_list_count(globals)))));
}

const char *debug_node_text(writer *w, const mica_attr *node) {
  const node_kind *kind = kinds;
  while (kind < kinds + MICA_COUNT(kinds) && !mica_attr_is(node, kind->attr))
    kind++;
  if (kind == kinds + MICA_COUNT(kinds) || mica_attr_int_value(find_parameter(node, "isRecSelf"))) {
    REFUSE(w, "has {} as metadata, but LLVM has no node for it", node);
    return "";
  }
  mica_buffer *fields = new_piece(w);
  const char *parameter;
  for (size_t i = 0; (parameter = mica_attr_parameter_name(node, i)); i++) {
    const char *name = field_name(node, parameter);
    const char *value = name ? field_text(w, kind, parameter, mica_attr_child(node, i)) : NULL;
    if (value)
      add_item(fields, TEXT(w, "%s: %s", name, value));
  }
  if (mica_attr_is(node, "llvm.di_compile_unit"))
    add_unit_fields(w, node, fields);
  return TEXT(w, "%s!%s(%s)", kind->is_distinct || is_definition(node) ? "distinct " : "", kind->name,
              piece_text(fields));
}

const char *expression_text(const writer *w, const mica_attr *expression) {
  const mica_attr *steps = mica_attr_parameter(expression, "operations");
  mica_buffer *items = new_piece(w);
  for (size_t i = 0; i < mica_attr_child_count(steps); i++) {
    const mica_attr *arguments = mica_attr_parameter(mica_attr_child(steps, i), "arguments");
    add_item(items, scalar_text(w, mica_attr_parameter(mica_attr_child(steps, i), "opcode")));
    for (size_t j = 0; j < mica_attr_child_count(arguments); j++)
      add_item(items, scalar_text(w, mica_attr_child(arguments, j)));
  }
  return TEXT(w, "!DIExpression(%s)", piece_text(items));
}

// Scopes

// The scope of this kind that a node is or lies in, or NULL.
static const mica_attr *enclosing(const mica_attr *node, const char *kind) {
  while (node && !mica_attr_is(node, kind)) {
    const mica_attr *unit = find_parameter(node, "compileUnit");
    node = unit ? unit : find_parameter(node, "scope");
  }
  return node;
}

static const mica_attr *function_of(const mica_attr *node) {
  const mica_attr *subprogram = enclosing(node, "llvm.di_subprogram");
  return subprogram ? debug_node_key(subprogram) : NULL;
}

void list_global_variable(writer *w, const mica_attr *variable) {
  const mica_attr *unit = enclosing(mica_attr_parameter(variable, "var"), "llvm.di_compile_unit");
  if (unit && !mica_map_get(w->unit_globals, unit))
    mica_map_set(w->unit_globals, unit, mica_list_create(w->arena));
  if (unit)
    mica_list_push(mica_map_get(w->unit_globals, unit), variable);
}

static const mica_attr *find_subprogram(mica_loc loc) {
  if (mica_attr_is(mica_loc_label(loc), "llvm.di_subprogram"))
    return mica_loc_label(loc);
  const mica_attr *found = NULL;
  for (size_t i = 0; !found && i < mica_loc_part_count(loc); i++)
    found = find_subprogram(mica_loc_part(loc, i));
  return found;
}

const mica_attr *take_subprogram(writer *w, const mica_op *function) {
  const mica_attr *subprogram = find_subprogram(mica_op_loc(function));
  return is_definition(subprogram) && !mica_map_set(w->subprograms, debug_node_key(subprogram), function) ? subprogram
                                                                                                          : NULL;
}

// Places. LLVM drops all of a module's debug information if one place is wrong, so one that is not in its function, as
// after a pass has moved an op, is left out.

typedef struct place {
  const char *text; // NULL for none.
  const mica_attr *scope;
} place;

static place file_place(writer *w, mica_loc loc, const mica_attr *scope, const char *inlined_at) {
  mica_span span;
  if (!scope || (!inlined_at && function_of(scope) != debug_node_key(w->subprogram)) ||
      !mica_loc_find_span(w->context, loc, &span))
    return (place){0};
  return (place){TEXT(w, "!DILocation(line: %" PRIu32 ", column: %" PRIu32 ", scope: %s%s%s)", span.line,
                      span.column <= UINT16_MAX ? span.column : 0, node_text(w, scope),
                      inlined_at ? ", inlinedAt: " : "", inlined_at ? inlined_at : ""),
                 scope};
}

static bool is_local_scope(const mica_attr *attr) {
  return mica_attr_is(attr, "llvm.di_subprogram") || mica_attr_is(attr, "llvm.di_lexical_block") ||
         mica_attr_is(attr, "llvm.di_lexical_block_file");
}

// A fused location gives its scope to its parts. What was inlined needs a scope of its own, or is where its call was.
static place find_place(writer *w, mica_loc loc, const mica_attr *scope, const char *inlined_at) {
  if (mica_loc_kind_of(loc) == MICA_LOC_KIND_FILE)
    return file_place(w, loc, scope, inlined_at);
  if (mica_loc_kind_of(loc) == MICA_LOC_KIND_CALL_SITE) {
    const place caller = find_place(w, mica_loc_part(loc, 1), scope, inlined_at);
    const place callee = caller.text ? find_place(w, mica_loc_part(loc, 0), NULL, caller.text) : caller;
    return callee.text ? callee : caller;
  }
  scope = is_local_scope(mica_loc_label(loc)) ? mica_loc_label(loc) : scope;
  place found = {0};
  for (size_t i = 0; !found.text && i < mica_loc_part_count(loc); i++)
    found = find_place(w, mica_loc_part(loc, i), scope, inlined_at);
  return found;
}

const char *location_text(writer *w, mica_loc loc, const mica_attr *subject) {
  const place found = w->subprogram ? find_place(w, loc, w->subprogram, NULL) : (place){0};
  return !subject || function_of(subject) == function_of(found.scope) ? found.text : NULL;
}

// A call must have a place, in case it is inlined. Line zero stands for none.
const char *instruction_location_text(writer *w, const mica_op *op) {
  const char *found = location_text(w, mica_op_loc(op), NULL);
  if (found || !w->subprogram || (!mica_op_is(op, "llvm.call") && !mica_op_is(op, "llvm.invoke")))
    return found;
  return TEXT(w, "!DILocation(line: 0, scope: %s)", node_text(w, w->subprogram));
}

void write_debug_record(writer *w, const mica_op *op) {
  const mica_attr *subject = mica_op_attr(op, mica_op_operand_count(op) ? "varInfo" : "label");
  const char *at = location_text(w, mica_op_loc(op), subject), *kind = strrchr(mica_op_name(op), '.') + 1;
  if (at && mica_op_operand_count(op))
    PUT(w, "    #dbg_%s(%s, %s, %s, %s)\n", kind, typed_text(w, mica_op_operand(op, 0)), node_text(w, subject),
        expression_text(w, mica_op_attr(op, "locationExpr")), at);
  else if (at)
    PUT(w, "    #dbg_%s(%s, %s)\n", kind, node_text(w, subject), at);
}
