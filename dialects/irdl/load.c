// Turning IRDL into the tables that a dialect in C has. Names and counts go into a table's strings, and constraints
// into rules for its `verify` hook. Attributes stay discardable, since that is where MLIR's text has them.
#include "ops.h"
#include "rules.h"

#include <mica/irdl.h>

#include <stdio.h>
#include <string.h>

typedef struct loader {
  mica_context *context;
  mica_arena *arena; // The context's, where tables last as long as they must.
  mica_symbols *symbols;
  mica_map *rules;   // By the op that states each.
  mica_list *tables; // Of each dialect.
  size_t registered;
} loader;

static const char *name_of(const mica_op *symbol) {
  return mica_attr_string_value(mica_symbol_name(symbol)).data;
}

// "!dialect.type" or "#dialect.attribute". For an op, the first character means nothing.
static const char *base_of(const loader *load, const mica_op *definition) {
  const char *dialect = name_of(mica_op_parent(definition)), *name = name_of(definition);
  const size_t size = strlen(dialect) + strlen(name) + sizeof "!.";
  char *base = MICA_NEW(load->arena, char, size);
  snprintf(base, size, "%c%s.%s", mica_op_is(definition, "irdl.type") ? '!' : '#', dialect, name + strspn(name, "!#"));
  return base;
}

// Rules

static bool has_table(const void *tables, const char *name) {
  const mica_attr_def *table;
  for (size_t i = 0; (table = mica_table_at(tables, i)); i++)
    if (strcmp(table->name, name) == 0)
      return true;
  return false;
}

static bool is_known_base(const loader *load, const char *base) {
  for (const mica_dialect *dialect = mica_dialect_first(load->context); dialect; dialect = mica_dialect_next(dialect))
    for (size_t i = 0; mica_dialect_part(dialect, i); i++) {
      const mica_dialect_def *part = mica_dialect_part(dialect, i);
      if (*base == '!' ? has_table(part->types, base + 1)
                       : has_table(part->attrs, base + 1) || has_table(part->enums, base + 1))
        return true;
    }
  return irdl_is_builtin_base(load->context, base);
}

static bool read_base(const loader *load, const mica_op *op, rule *made) {
  const mica_attr *reference = mica_op_property(op, 0);
  made->base = reference ? base_of(load, irdl_resolve(load->symbols, op, reference))
                         : mica_attr_string_value(mica_op_attr(op, "base_name")).data;
  return reference || is_known_base(load, made->base) ||
         MICA_OP_ERROR(op, "names '{}', which no registered dialect defines; one from IRDL is written @dialect::@name",
                       made->base);
}

// The alternatives must differ at their tops, so that no choice among them ever has to be taken back.
static bool check_alternatives(const loader *load, const mica_op *op, const rule *choice) {
  mica_list *pending = mica_list_create(mica_context_scratch(load->context));
  mica_map *seen = mica_map_create(mica_context_scratch(load->context));
  for (const rule *next = choice; next; next = mica_list_pop(pending)) {
    const bool is_parametric = next->kind == RULE_PARAMETRIC;
    const void *key = is_parametric ? mica_attr_string(load->context, mica_str_from(next->base)) : (const void *)next;
    const bool is_repeated = mica_map_set(seen, key, next) != NULL;
    if (next->kind == RULE_ANY)
      return MICA_OP_ERROR(op, "has an alternative that admits anything; use that alone");
    if (is_repeated && is_parametric)
      return MICA_OP_ERROR(op, "has two alternatives for '{}'; choose among its parameters instead", next->base);
    const size_t followed = next->kind == RULE_ANY_OF ? next->part_count : next->kind == RULE_ALL_OF;
    for (size_t i = 0; i < followed && !is_repeated; i++)
      mica_list_push(pending, next->parts[i]);
  }
  return true;
}

static const rule *operand_rule(const loader *load, const mica_op *op, size_t index) {
  const mica_op *source = mica_value_op(mica_op_operand(op, index));
  const rule *found = source && mica_op_parent(source) == mica_op_parent(op) ? mica_map_get(load->rules, source) : NULL;
  if (!found && mica_op_is(source, "irdl.c_pred"))
    MICA_OP_ERROR(source, "needs a C++ compiler; leave it out, or write the dialect in C with a predicate");
  else if (!found)
    MICA_OP_ERROR(op, "takes a value that no constraint of its definition gives");
  return found;
}

static bool read_rule(const loader *load, const mica_op *op, rule_kind kind, rule_set *rules) {
  rule *made = MICA_NEW(load->arena, rule, 1);
  *made = (rule){.kind = kind, .index = rules->rule_count++, .part_count = mica_op_operand_count(op)};
  made->parts = MICA_NEW(load->arena, const rule *, made->part_count);
  for (size_t i = 0; i < made->part_count; i++) {
    made->parts[i] = operand_rule(load, op, i);
    if (!made->parts[i])
      return false;
  }
  made->expected = kind == RULE_IS ? mica_op_attr(op, "expected") : NULL;
  made->has_arguments = mica_op_attr(op, "constrainedArguments") != NULL;
  made->block_count = (size_t)mica_attr_int_value(mica_op_attr(op, "numberOfBlocks"));
  mica_map_set(load->rules, op, made);
  if (kind == RULE_BASE || kind == RULE_PARAMETRIC)
    return read_base(load, op, made);
  return kind != RULE_ANY_OF || check_alternatives(load, op, made);
}

static bool read_list(const loader *load, const mica_op *definition, const char *name, rule_list *list) {
  const mica_op *op = irdl_child(definition, name);
  list->count = op ? mica_op_operand_count(op) : 0;
  list->items = MICA_NEW(load->arena, named_rule, list->count);
  for (size_t i = 0; i < list->count; i++) {
    list->items[i] = (named_rule){mica_attr_string_value(mica_attr_child(mica_op_property(op, 0), i)).data,
                                  irdl_variadicity(op, i), operand_rule(load, op, i)};
    list->varying += list->items[i].variadicity != SINGLE;
    if (!list->items[i].rule)
      return false;
  }
  return true;
}

static rule_set *read_rules(const loader *load, const mica_op *definition) {
  static const char *const kinds[] = {
      [RULE_ANY] = "irdl.any",       [RULE_IS] = "irdl.is",         [RULE_BASE] = "irdl.base",
      [RULE_ANY_OF] = "irdl.any_of", [RULE_ALL_OF] = "irdl.all_of", [RULE_PARAMETRIC] = "irdl.parametric",
      [RULE_REGION] = "irdl.region",
  };
  rule_set *rules = MICA_NEW(load->arena, rule_set, 1);
  MICA_EACH_OP (op, mica_op_entry(definition, 0))
    for (rule_kind kind = 0; kind < MICA_COUNT(kinds); kind++)
      if (mica_op_is(op, kinds[kind]) && !read_rule(load, op, kind, rules))
        return NULL;
  const bool is_sound = read_list(load, definition, "irdl.parameters", &rules->parameters) &&
                        read_list(load, definition, "irdl.operands", &rules->operands) &&
                        read_list(load, definition, "irdl.results", &rules->results) &&
                        read_list(load, definition, "irdl.attributes", &rules->attributes) &&
                        read_list(load, definition, "irdl.regions", &rules->regions);
  return is_sound ? rules : NULL;
}

// Tables

// A table keeps the sizes of several variadic fields in a property, which MLIR would refuse. So those are one field,
// `all`, whose capital no name in IRDL has.
static const char *fields_text(const loader *load, const rule_list *list, const char *all) {
  static const char *const suffixes[] = {[SINGLE] = ": any,", [OPTIONAL] = "?: any,", [VARIADIC] = "*: any,"};
  if (!list->count || list->varying > 1)
    return list->count ? all : NULL;
  size_t size = 1;
  for (size_t i = 0; i < list->count; i++)
    size += strlen(list->items[i].name) + strlen(suffixes[VARIADIC]) + 1;
  char *text = MICA_NEW(load->arena, char, size), *end = text;
  for (size_t i = 0; i < list->count; i++)
    end = stpcpy(stpcpy(stpcpy(end, i ? " " : ""), list->items[i].name), suffixes[list->items[i].variadicity]);
  end[-1] = '\0';
  return text;
}

static mica_dialect_def *read_dialect(const loader *load, const mica_op *dialect) {
  size_t count = 1;
  MICA_EACH_OP (op, mica_op_entry(dialect, 0))
    count++;
  mica_op_def *ops = MICA_NEW(load->arena, mica_op_def, count);
  mica_attr_def *types = MICA_NEW(load->arena, mica_attr_def, count),
                *attrs = MICA_NEW(load->arena, mica_attr_def, count);
  mica_dialect_def *def = MICA_NEW(load->arena, mica_dialect_def, 1);
  *def = (mica_dialect_def){MICA_DIALECT(name_of(dialect), "Defined in IRDL."),
                            .parses_in_parallel = true,
                            .rewrites_in_parallel = true,
                            .ops = ops,
                            .types = types,
                            .attrs = attrs};
  MICA_EACH_OP (op, mica_op_entry(dialect, 0)) {
    const bool is_op = mica_op_is(op, "irdl.operation"), is_type = mica_op_is(op, "irdl.type");
    if (!is_op && !is_type && !mica_op_is(op, "irdl.attribute"))
      continue;
    rule_set *rules = read_rules(load, op);
    if (!rules)
      return NULL;
    if (is_op)
      *ops++ = (mica_op_def){MICA_OP(base_of(load, op) + 1, def->summary),
                             .operands = fields_text(load, &rules->operands, "Operands*: any"),
                             .results = fields_text(load, &rules->results, "Results*: any"),
                             .regions = fields_text(load, &rules->regions, NULL),
                             .verify = irdl_verify_op,
                             .user_data = rules};
    else
      *(is_type ? types++ : attrs++) = (mica_attr_def){MICA_TYPE(base_of(load, op) + 1, def->summary),
                                                       .parameters = fields_text(load, &rules->parameters, NULL),
                                                       .verify = irdl_verify_instance, .user_data = rules};
  }
  return def;
}

// Each dialect registers the next as it initializes, so that a failure takes back all of them.
static bool register_next(void *user_data) {
  loader *load = user_data;
  const mica_dialect_def *def = mica_list_at(load->tables, load->registered++);
  return !def || mica_dialect_register(load->context, def);
}

static bool initialize(mica_dialect *dialect) {
  return mica_descend(register_next, mica_dialect_user_data(dialect));
}

static bool load_all(loader *load, const mica_op *root) {
  for (const mica_op *op = root; op; op = mica_op_walk_next(op, root, true)) {
    if (!mica_op_is(op, "irdl.dialect"))
      continue;
    const mica_dialect *namesake = mica_dialect_find(load->context, name_of(op));
    if (namesake && !mica_dialect_part(namesake, 0)->gives_way)
      return MICA_OP_ERROR(op, "defines '{}', which is registered already; give it another name", name_of(op));
    mica_dialect_def *def = read_dialect(load, op);
    if (!def)
      return false;
    def->initialize = initialize;
    def->user_data = load;
    mica_list_push(load->tables, def);
  }
  return register_next(load);
}

bool mica_irdl_load(const mica_op *root) {
  if (!root)
    return false;
  mica_context *context = mica_op_context(root);
  mica_arena *scratch = mica_context_scratch(context);
  const mica_mark mark = mica_arena_mark(scratch);
  loader *load = MICA_NEW(mica_context_arena(context), loader, 1);
  *load = (loader){.context = context,
                   .arena = mica_context_arena(context),
                   .symbols = mica_symbols_create(scratch),
                   .rules = mica_map_create(scratch),
                   .tables = mica_list_create(scratch)};
  const bool is_loaded = load_all(load, root);
  mica_arena_rewind(scratch, mark);
  return is_loaded;
}
