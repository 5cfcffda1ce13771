// The traits that tie an op's types together. Fields of one type share a variable, and a type that is made from another
// is written in terms of that one's variable, so that Mica can give the types which a format leaves out.
#include "op.h"

static const char *const variable_names[] = {"T", "U", "V", "W", "X", "Y", "Z", "S"};

typedef MICA_VECTOR(op_field *) field_list;
typedef enum related { LISTED, OPERANDS, VALUES } related;

// clang-format off
static const struct relation_trait {
  const char *ods; // A trait in C++, or else a class in TableGen.
  related fields;
  const char *relation;
} relation_traits[] = {
    {"AllTypesMatch",                    LISTED,   "same_type"},
    {"SameTypeOperands",                 OPERANDS, "same_type"},
    {"SameOperandsAndResultType",        VALUES,   "same_type"},
    {"AllElementTypesMatch",             LISTED,   "same_element"},
    {"SameOperandsElementType",          OPERANDS, "same_element"},
    {"SameOperandsAndResultElementType", VALUES,   "same_element"},
    {"AllShapesMatch",                   LISTED,   "same_shape"},
    {"SameOperandsShape",                OPERANDS, "same_shape"},
    {"SameOperandsAndResultShape",       VALUES,   "same_shape"},
    {"ResultsBroadcastableShape",        VALUES,   "broadcast"},
};
// clang-format on

static const struct relation_trait *find_relation(const op_draft *op, const record *trait) {
  const char *name = trait_name(op, trait);
  for (const struct relation_trait *row = relation_traits; row < relation_traits + MICA_COUNT(relation_traits); row++)
    if (row->fields == LISTED ? record_is_a(trait, row->ods) : is_same(name, row->ods))
      return row;
  return NULL;
}

bool is_relation(const op_draft *op, const record *trait) {
  return record_is_a(trait, "PredTrait") || find_relation(op, trait);
}

// Variables

static bool give_variable(const op_draft *op, shared_type *type) {
  if (!type->variable && op->variables->count < MICA_COUNT(variable_names)) {
    type->variable = variable_names[op->variables->count];
    MICA_VECTOR_PUSH(op->variables, type);
  }
  return type->variable != NULL;
}

static uint32_t bit_of(const op_draft *op, const shared_type *type) {
  for (size_t i = 0; i < op->variables->count; i++)
    if (op->variables->items[i] == type)
      return 1U << i;
  return 0;
}

static bool depends_on(const op_draft *op, const shared_type *type, const shared_type *other) {
  bool depends = type == other;
  for (size_t i = 0; i < op->variables->count && !depends; i++)
    depends = type->uses >> i & 1 && depends_on(op, op->variables->items[i], other);
  return depends;
}

// Comes before any variable is given, as those are then fixed in text.
static void share_type(const op_draft *op, const op_field *a, const op_field *b) {
  shared_type *kept = a->type, *dropped = b->type;
  kept->bound = term_both(op->job->arena, kept->bound, dropped->bound);
  EACH_ITEM (field, op->fields)
    field->type = field->type == dropped ? kept : field->type;
}

static bool name_shared_types(const op_draft *op) {
  bool has_names = true;
  EACH_ITEM (field, op->fields)
    for (const op_field *earlier = op->fields->items; earlier < field; earlier++)
      has_names &= earlier->type != field->type || give_variable(op, field->type);
  return has_names;
}

// Relations among several fields

// In a list, a variadic field stands for a range of types, which no relation of Mica's compares.
static bool is_comparable(const op_field *field) {
  return field && *field->mark != '*';
}

// NULL if they cannot be compared.
static const field_list *related_fields(const op_draft *op, const record *trait, related which) {
  field_list *fields = mica_vector_create(op->job->arena);
  const string_list *names = record_texts(&op->job->records, trait, "values");
  EACH_ITEM (name, names) {
    if (!is_comparable(find_field(op, *name)))
      return NULL;
    MICA_VECTOR_PUSH(fields, find_field(op, *name));
  }
  EACH_ITEM (field, op->fields)
    if (which != LISTED && (field->role == MICA_FIELD_OPERAND || (which == VALUES && is_value(field))))
      MICA_VECTOR_PUSH(fields, field);
  return fields;
}

// The shape and element of a dialect's type are known to C++ alone.
static bool add_relation(const op_draft *op, const char *relation, const field_list *fields) {
  const bool is_broadcast = is_same(relation, "broadcast");
  string_list *names = mica_vector_create(op->job->arena);
  EACH_ITEM (field, fields)
    if (is_broadcast && (*field)->role == MICA_FIELD_RESULT)
      MICA_VECTOR_PUSH(names, (*field)->name);
  if (is_broadcast && names->count != 1)
    return false;
  EACH_ITEM (field, fields) {
    if (!is_value(*field) || term_find(op->job->arena, (*field)->type->bound, "!%"))
      return false;
    strings_add(names, (*field)->name);
  }
  if (names->count > 1 || (names->count && !is_broadcast && *fields->items[0]->mark == '*'))
    strings_add(op->relations,
                mica_arena_printf(op->job->arena, "%s(%s)", relation, strings_join(op->job->arena, names, ", ")));
  return true;
}

// `SameOperandsAndResultType` lets shapes differ where one is dynamic, which shows if the syntax has all the types.
static bool may_differ_in_shape(const op_draft *op, const struct relation_trait *row) {
  const char *format = record_text(op->def, "assemblyFormat");
  return row->fields == VALUES && (!*format || strstr(format, "functional-type"));
}

static bool import_relation(const op_draft *op, const record *trait, const struct relation_trait *row) {
  const field_list *fields = related_fields(op, trait, row->fields);
  if (!fields || !is_same(row->relation, "same_type"))
    return fields && add_relation(op, row->relation, fields);
  if (may_differ_in_shape(op, row))
    return add_relation(op, "same_element", fields) && add_relation(op, "same_shape", fields);
  EACH_ITEM (field, fields)
    share_type(op, fields->items[0], *field);
  return true;
}

// A type that is made from another

static const char *transformer_of(const op_draft *op, const record *trait) {
  return cpp_simplify(op->job->arena, record_text(trait, "transformer"));
}

static bool is_identity(const op_draft *op, const char *code) {
  return is_same(code, "$_self") || cpp_match(op->job->arena, code, "cast<@>($_self)", NULL);
}

static const term *variable_of(const op_draft *op, shared_type *type, shared_type *user) {
  if (!give_variable(op, type) || depends_on(op, type, user))
    return NULL;
  user->uses |= bit_of(op, type);
  return term_word(op->job->arena, type->variable, NULL);
}

// The name of a dialect's type that Mica reads, and whose first parameter has this getter, or else is its only one.
static const char *parametric_type(const op_draft *op, const char *class_name, const char *getter) {
  const record *def = find_class(op->job, class_name);
  if (!record_is_a(def, "TypeDef") || !is_own(op->job, def) || !has_readable_parameters(op->job, def))
    return NULL;
  const dag *parameters = record_dag(&op->job->records, def, "parameters");
  const char *first = parameters->count ? snippet_replace(op->job->arena, parameters->items->name, "_", "") : "";
  const term *type = class_term(op->job, class_name);
  return type && (getter ? strcasecmp(first, getter) == 0 : parameters->count == 1) ? type->text : NULL;
}

// Gives the first parameter of `source` a variable, and returns that.
static const term *open_parameter(const op_draft *op, const char *type, shared_type *source, shared_type *target) {
  mica_arena *arena = op->job->arena;
  shared_type *parameter = MICA_NEW(arena, shared_type, 1);
  parameter->bound = term_any();
  const term *variable = variable_of(op, parameter, source);
  if (variable)
    source->bound = term_both(arena, source->bound, term_wrap(arena, type, variable));
  return variable_of(op, parameter, target);
}

// Transformers of builtin types. A constraint takes the variable for `%v`, and the pattern's last capture for `%s`.
static const struct transformer {
  const char *pattern, *constraint;
} transformers[] = {
    {"getElementTypeOrSelf($_self)", "element(%v)"},
    {"cast<@>($_self).getElementType()", "element(%v)"},
    {"%getI1SameShape($_self)", "shape(%v, i1)"},
    {"cast<@>($_self).clone(IntegerType::get($_self.getContext(),#))", "shape(%v, i%s)"},
    {"cast<@>($_self).cloneWith({},IntegerType::get($_ctxt,#))", "shape(%v, i%s)"},
};

static const term *transform_builtin(const op_draft *op, const char *code, shared_type *source, shared_type *target) {
  mica_arena *arena = op->job->arena;
  for (size_t i = 0; i < MICA_COUNT(transformers); i++) {
    const char *parts[CAPTURE_LIMIT] = {"", ""};
    if (!cpp_match(arena, code, transformers[i].pattern, parts))
      continue;
    const term *cast = *code == 'c' ? class_term(op->job, parts[0]) : term_any();
    const term *variable = cast && *cast->text != '!' ? variable_of(op, source, target) : NULL;
    const char *text = snippet_replace(arena, transformers[i].constraint, "%s", parts[1]);
    return variable ? term_word(arena, snippet_replace(arena, text, "%v", variable->text), NULL) : NULL;
  }
  return NULL;
}

// The type that some C++ makes of `$_self`, or NULL.
static const term *transform(const op_draft *op, const char *code, shared_type *source, shared_type *target) {
  mica_arena *arena = op->job->arena;
  const char *parts[CAPTURE_LIMIT], *type;
  if (is_identity(op, code))
    return variable_of(op, source, target);
  if (cpp_match(arena, code, "cast<@>($_self).get@()", parts) && (type = parametric_type(op, parts[0], parts[1])))
    return open_parameter(op, type, source, target);
  if (!cpp_match(arena, code, "@::get(%)", parts) || !(type = parametric_type(op, parts[0], NULL)))
    return transform_builtin(op, code, source, target);
  const term *parameter = strstr(parts[1], "::get(") ? NULL : transform(op, parts[1], source, target);
  return parameter ? term_wrap(arena, type, parameter) : NULL;
}

// A shape of one element type says all that the field's own constraint could.
static bool import_transformer(const op_draft *op, const record *trait, const op_field *from, const op_field *to) {
  if (!is_value(to) && !give_variable(op, to->type))
    return false;
  const term *made = transform(op, transformer_of(op, trait), from->type, to->type);
  if (made)
    to->type->bound = strncmp(made->text, "shape(", strlen("shape(")) == 0 && !to->type->variable
                          ? made
                          : term_both(op->job->arena, made, to->type->bound);
  return made != NULL;
}

// The two rounds

static void note_unchecked(op_draft *op, const record *trait) {
  const bool is_about_types = record_is_a(trait, "TypesMatchWith") || find_relation(op, trait);
  op->inferring_hook = is_about_types ? "relate" : op->inferring_hook;
  strings_add(op->made->missing, is_about_types ? ".relate" : ".verify");
  const char *summary = record_is_a(trait, "PredTrait") ? record_text(trait, "summary") : trait_name(op, trait);
  strings_add(op->made->comments, mica_arena_printf(op->job->arena, "Not checked: %s", summary));
}

// A `TypesMatchWith` may have a comparator of its own, under which types need not be equal.
static bool asks_for_equal_types(const op_draft *op, const record *trait) {
  const record *predicate = record_def(&op->job->records, trait, "predicate");
  return record_is_a(trait, "TypesMatchWith") && strstr(record_text(predicate, "predExpr"), "std::equal_to<");
}

// The first round takes all but the transformers that change a type.
static bool import_in_round(const op_draft *op, const record *trait, bool is_first) {
  const op_field *from = find_field(op, record_text(trait, "lhs")), *to = find_field(op, record_text(trait, "rhs"));
  if (!asks_for_equal_types(op, trait) || !is_comparable(from) || !is_comparable(to))
    return !is_first || (find_relation(op, trait) && import_relation(op, trait, find_relation(op, trait)));
  if (!is_identity(op, transformer_of(op, trait)))
    return is_first || import_transformer(op, trait, from, to);
  if (is_first)
    share_type(op, from, to);
  return true;
}

static void run_round(op_draft *op, bool is_first) {
  EACH_ITEM (trait, op->ods_traits)
    if (is_relation(op, *trait) && !import_in_round(op, *trait, is_first))
      note_unchecked(op, *trait);
}

void import_relations(op_draft *op) {
  run_round(op, true);
  if (!name_shared_types(op))
    strings_add(op->made->missing, ".relate");
  run_round(op, false);
}
