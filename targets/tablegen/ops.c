// The table of an op, and its fields.
#include "op.h"

op_field *find_field(const op_draft *op, const char *name) {
  EACH_ITEM (field, op->fields)
    if (is_same(field->name, name))
      return field;
  return NULL;
}

// Reading fields

static const char *name_or(const op_draft *op, const dag *all, const dag_argument *given, const char *role) {
  if (*given->name)
    return given->name;
  return all->count > 1 || find_field(op, role) ? mica_arena_printf(op->job->arena, "%s%td", role, given - all->items)
                                                : role;
}

static const char *mark_of(const op_draft *op, const record *constraint) {
  if (record_is_a(constraint, "VariadicOfVariadic"))
    return mica_arena_printf(op->job->arena, "**(%s)", record_text(constraint, "segmentAttrName"));
  return record_is_a(constraint, "Variadic") ? "*" : record_is_a(constraint, "Optional") ? "?" : "";
}

// Wrappers such as `DefaultValuedProp` are around the property that says what is held.
static const record *held_by(const op_draft *op, const op_field *field) {
  const record *base = record_def(&op->job->records, field->source, "baseProperty");
  return base ? base : innermost_attr(op->job, field->source);
}

static const record *enum_of(const op_draft *op, const op_field *field) {
  const record *held = held_by(op, field);
  return record_is_a(held, "EnumInfo") ? held : record_def(&op->job->records, held, "enum");
}

// A property is the attribute that the generic form has for it.
static const term *property_term(const op_draft *op, const op_field *field) {
  importer *job = op->job;
  const record *held = held_by(op, field);
  const char *type = cpp_simplify(job->arena, record_text(held, "interfaceType"));
  const term *constraint = is_same(record_text(held, "summary"), "unit property") ? term_word(job->arena, "unit", NULL)
                           : enum_of(op, field) ? integer_enum_term(job, enum_of(op, field))
                                                : value_term(job, type + (strncmp(type, "uint", strlen("uint")) == 0));
  if (!constraint)
    strings_add(op->made->missing, mica_arena_printf(job->arena, "the property $%s", field->name));
  return constraint && op->made->lost < LOSS_DETAILS ? constraint : term_any();
}

static void add_field(op_draft *op, const char *name, const record *wrapper, mica_field_role role) {
  importer *job = op->job;
  const record *source =
      record_is_a(wrapper, "OpVariable") ? record_def(&job->records, wrapper, "constraint") : wrapper;
  op_field field = {name,
                    record_is_a(source, "TypeConstraint") ? role : MICA_FIELD_ATTR,
                    mark_of(op, source),
                    wrapper,
                    source,
                    .type = MICA_NEW(job->arena, shared_type, 1)};
  if (*field.mark)
    field.source = record_def(&job->records, source, "baseType");
  field.constraint = record_is_a(source, "Property") ? property_term(op, &field)
                                                     : import_constraint(job, op->made, name, field.source);
  field.type->bound = is_value(&field) ? field.constraint : term_any();
  MICA_VECTOR_PUSH(op->fields, field);
}

static void add_fields(op_draft *op, const char *list, mica_field_role role, const char *role_name) {
  const dag *all = record_dag(&op->job->records, op->def, list);
  EACH_ITEM (given, all)
    add_field(op, name_or(op, all, given, role_name), given->value, role);
}

// Writing fields

static const char *spell_field(const op_draft *op, const op_field *field) {
  mica_arena *arena = op->job->arena;
  const char *variable = field->type->variable;
  if (is_value(field))
    return mica_arena_printf(arena, "%s%s: %s", field->name, field->mark,
                             variable ? variable : field->type->bound->text);
  const term *constraint = field->constraint;
  if (is_same(field->name, "sym_name") && is_same(constraint->text, "string"))
    constraint = term_word(arena, "(string)", constraint); // Mica takes a bare one for a symbol's name.
  if (variable)
    constraint = term_both(arena, constraint, term_wrap(arena, "typed", term_word(arena, variable, NULL)));
  return spell_attribute(op->job, op->made, field->name, constraint, enum_of(op, field),
                         record_text(field->source, "defaultValue"), record_number(field->source, "isOptional"));
}

static void set_fields(const op_draft *op, const char *key, mica_field_role role) {
  string_list *items = mica_vector_create(op->job->arena);
  EACH_ITEM (field, op->fields)
    if (field->role == role)
      MICA_VECTOR_PUSH(items, spell_field(op, field));
  table_set_list(op->job, op->made, key, items);
}

static const char *blocks_of(const op_draft *op, const record *region) {
  const bool is_single = record_number(region, "blocks") == 1;
  if (is_single && record_is_a(region, "SizedRegion"))
    return "block";
  return op->has_single_blocks || (is_single && record_is_a(region, "MaxSizedRegion")) ? "optional_block" : "any";
}

static void set_regions(const op_draft *op) {
  const dag *regions = record_dag(&op->job->records, op->def, "regions");
  string_list *items = mica_vector_create(op->job->arena);
  EACH_ITEM (region, regions)
    MICA_VECTOR_PUSH(items, mica_arena_printf(op->job->arena, "%s%s: %s", name_or(op, regions, region, "region"),
                                              record_is_a(region->value, "VariadicRegion") ? "*" : "",
                                              blocks_of(op, region->value)));
  table_set_list(op->job, op->made, "regions", items);
}

static void set_successors(const op_draft *op) {
  const dag *successors = record_dag(&op->job->records, op->def, "successors");
  string_list *items = mica_vector_create(op->job->arena);
  EACH_ITEM (successor, successors)
    MICA_VECTOR_PUSH(items, mica_arena_printf(op->job->arena, "%s%s", name_or(op, successors, successor, "successor"),
                                              record_is_a(successor->value, "VariadicSuccessor") ? "*" : ""));
  table_set_list(op->job, op->made, "successors", items);
}

static void set_variables(const op_draft *op) {
  string_list *items = mica_vector_create(op->job->arena);
  EACH_ITEM (type, op->variables)
    if ((*type)->bound != term_any())
      MICA_VECTOR_PUSH(items, mica_arena_printf(op->job->arena, "%s: %s", (*type)->variable, (*type)->bound->text));
  table_set_list(op->job, op->made, "where", items);
}

// The table

static void add_trait_of_fields(const op_draft *op, const char *trait, const string_list *names) {
  if (names->count)
    strings_add(op->traits,
                mica_arena_printf(op->job->arena, "%s(%s)", trait, strings_join(op->job->arena, names, ", ")));
}

// What the layout of bytecode needs beside the fields: which are plain data, and which only Mica's traits imply.
static void note_storage(const op_draft *op) {
  static const char *const implied[] = {"sym_name", "function_type", "sym_visibility", "arg_attrs", "res_attrs"};
  const size_t count =
      strings_contain(op->traits, function_trait(op)) ? MICA_COUNT(implied) : strings_contain(op->traits, "symbol");
  string_list *native = mica_vector_create(op->job->arena), *discardable = mica_vector_create(op->job->arena);
  EACH_ITEM (field, op->fields)
    if (record_is_a(field->source, "Property"))
      strings_add(native, field->name);
  for (size_t i = 0; i < count; i++)
    if (!find_field(op, implied[i]))
      strings_add(discardable, implied[i]);
  add_trait_of_fields(op, "native_properties", native);
  add_trait_of_fields(op, "discardable", discardable);
}

static void note_hooks(const op_draft *op) {
  static const struct {
    const char *flag, *hook;
  } hooks[] = {{"hasVerifier", ".verify"},
               {"hasRegionVerifier", ".verify_regions"},
               {"hasFolder", ".fold"},
               {"hasCanonicalizer", "patterns"},
               {"hasCanonicalizeMethod", "patterns"}};
  for (size_t i = 0; i < MICA_COUNT(hooks); i++)
    if (record_number(op->def, hooks[i].flag))
      strings_add(op->made->missing, hooks[i].hook);
  if (op->made->lost >= LOSS_DETAILS)
    strings_add(op->made->missing, "its constraints and traits");
}

// A trial has no relations, since Mica would hope that they give the types which a format leaves out.
void import_op(importer *job, const record *def) {
  mica_arena *arena = job->arena;
  op_draft op = {job,
                 def,
                 table_start(job, "op", ir_name(job, def), def),
                 .fields = mica_vector_create(arena),
                 .ods_traits = flatten_traits(job, def),
                 .traits = mica_vector_create(arena),
                 .relations = mica_vector_create(arena),
                 .variables = mica_vector_create(arena)};
  add_fields(&op, "arguments", MICA_FIELD_OPERAND, "operand");
  add_fields(&op, "results", MICA_FIELD_RESULT, "result");
  import_traits(&op);
  note_storage(&op);
  if (op.made->lost < LOSS_DETAILS) {
    import_relations(&op);
    import_constant(&op);
  }
  const char *format = rewrite_format(&op);
  set_fields(&op, "operands", MICA_FIELD_OPERAND);
  set_fields(&op, "results", MICA_FIELD_RESULT);
  set_fields(&op, "attributes", MICA_FIELD_ATTR);
  set_regions(&op);
  set_successors(&op);
  set_variables(&op);
  if (!job->is_trial)
    table_set_list(job, op.made, "relations", op.relations);
  if (has_syntax(&op, format))
    import_default_dialect(&op);
  table_set_list(job, op.made, "traits", op.traits);
  set_op_syntax(&op, format);
  note_hooks(&op);
}
