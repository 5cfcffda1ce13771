// An op's traits and effects. A trait that Mica lacks becomes one of the dialect's own, for C to check.
#include "op.h"

// An empty one says what the table's fields do anyway, or serves only C++.
// clang-format off
static const struct known_trait {
  const char *ods, *mica;
} known_traits[] = {
    {"IsCommutative", "commutative"},       {"IsIdempotent", "idempotent"},
    {"IsInvolution", "involution"},         {"CastOpInterface", "cast"},
    {"Elementwise", "elementwise"},         {"IsTerminator", "terminator"},
    {"ReturnLike", "return"},               {"NoTerminator", "no_terminator"},
    {"IsIsolatedFromAbove", "isolated"},    {"HasOnlyGraphRegion", "graph"},
    {"SymbolTable", "symbol_table"},        {"NoRegionArguments", "no_region_arguments"},
    {"AutomaticAllocationScope", "allocation_scope"},
    {"HasRecursiveMemoryEffects", "recursive_effects"},

    {"AttrSizedOperandSegments", ""},       {"AttrSizedResultSegments", ""},
    {"SameVariadicOperandSize", ""},        {"SameVariadicResultSize", ""},
    {"SingleBlock", ""},                    {"MemoryEffectOpInterface", ""},
    {"ConditionallySpeculatable", ""},      {"AlwaysSpeculatableImplTrait", ""},
    {"RecursivelySpeculatableImplTrait", ""}, {"FirstAttrDerivedResultType", ""},
    {"Scalarizable", ""},                   {"Vectorizable", ""},
    {"Tensorizable", ""},                   {"MemRefsNormalizable", ""},
    {"InferTypeOpInterface", ""},           {"InferTypeOpAdaptor", ""},
    {"InferShapedTypeOpAdaptor", ""},       {"InferTensorType", ""},
};
// clang-format on

const record_list *flatten_traits(const importer *job, const record *def) {
  record_list *all = (record_list *)record_defs(&job->records, def, "traits"), *flat = mica_vector_create(job->arena);
  mica_map *seen = mica_map_create(job->arena);
  for (size_t i = 0; i < all->count; i++) {
    const record *trait = all->items[i];
    if (mica_map_set(seen, trait, trait))
      continue;
    const bool is_list = record_is_a(trait, "TraitList");
    const record_list *implied = record_defs(&job->records, trait, is_list ? "traits" : "baseInterfaces");
    MICA_VECTOR_APPEND(all, implied->items, implied->count);
    if (!is_list)
      MICA_VECTOR_PUSH(flat, trait);
  }
  return flat;
}

const char *trait_name(const op_draft *op, const record *trait) {
  mica_arena *arena = op->job->arena;
  const char *parts[CAPTURE_LIMIT] = {cpp_simplify(arena, record_text(trait, "trait"))};
  if (!cpp_match(arena, parts[0], "%::Trait", parts))
    cpp_match(arena, parts[0], "%::Impl", parts);
  cpp_match(arena, parts[0], "OpTrait::%", parts);
  return parts[0];
}

bool has_ods_trait(const op_draft *op, const char *name) {
  EACH_ITEM (trait, op->ods_traits)
    if (is_same(trait_name(op, *trait), name))
      return true;
  return false;
}

// Effects

// Returns false for one that is no effect on memory. `field` may be NULL.
static bool add_effect(const op_draft *op, string_list *effects, const record *effect, const op_field *field) {
  static const struct known_trait kinds[] = {{"MemoryEffects::Read", "reads"},
                                             {"MemoryEffects::Write", "writes"},
                                             {"MemoryEffects::Free", "frees"},
                                             {"MemoryEffects::Allocate", "allocates"}};
  mica_arena *arena = op->job->arena;
  for (size_t i = 0; i < MICA_COUNT(kinds); i++)
    if (is_same(cpp_simplify(arena, record_text(effect, "effect")), kinds[i].ods)) {
      strings_add(effects, field && is_value(field) ? mica_arena_printf(arena, "%s(%s)", kinds[i].mica, field->name)
                                                    : kinds[i].mica);
      if (strstr(record_text(effect, "resource"), "AutomaticAllocationScope"))
        strings_add(effects, "on_stack");
      return true;
    }
  return !is_same(record_text(effect, "interfaceTrait"), "MemoryEffectOpInterface::Trait");
}

// Returns false if any of them is stated in C++.
static bool list_effects(const op_draft *op, string_list *effects) {
  bool are_stated = true;
  EACH_ITEM (trait, op->ods_traits) {
    const record_list *stated = record_defs(&op->job->records, *trait, "effects");
    EACH_ITEM (effect, stated)
      are_stated &= add_effect(op, effects, *effect, NULL);
    are_stated &=
        record_is_a(*trait, "SideEffectsTraitBase") || !is_same(trait_name(op, *trait), "MemoryEffectOpInterface");
  }
  EACH_ITEM (field, op->fields) {
    const record_list *stated = record_defs(&op->job->records, field->wrapper, "decorators");
    EACH_ITEM (effect, stated)
      are_stated &= add_effect(op, effects, *effect, field);
  }
  return are_stated;
}

static void import_effects(const op_draft *op) {
  string_list *effects = mica_vector_create(op->job->arena);
  if (!list_effects(op, effects)) {
    strings_add(op->made->missing, "its effects");
    return;
  }
  const bool has_none = !effects->count && has_ods_trait(op, "MemoryEffectOpInterface") &&
                        !has_ods_trait(op, "HasRecursiveMemoryEffects");
  if (has_ods_trait(op, "AlwaysSpeculatableImplTrait"))
    strings_add(op->traits, has_none ? "pure" : "speculatable");
  else if (has_none)
    strings_add(op->traits, "no_effects");
  EACH_ITEM (effect, effects)
    strings_add(op->traits, *effect);
}

// Traits that suit only some ops. Each function gives Mica's, or NULL.

static const char *with_ops(const op_draft *op, const char *trait, const char *classes) {
  mica_arena *arena = op->job->arena;
  const string_list *given = cpp_split(arena, classes, ",");
  string_list *names = mica_vector_create(arena);
  EACH_ITEM (name, given) {
    const record *def = find_class(op->job, *name);
    if (!record_is_a(def, "Op") && !is_same(*name, "ModuleOp"))
      return NULL;
    strings_add(names, is_same(*name, "ModuleOp") ? "builtin.module" : ir_name(op->job, def));
  }
  return mica_arena_printf(arena, "%s(%s)", trait, strings_join(arena, names, ", "));
}

static bool has_cpp(const op_draft *op, const char *pattern, const char **captures) {
  mica_arena *arena = op->job->arena;
  const char *code = mica_arena_printf(arena, "%s %s", record_text(op->def, "extraClassDeclaration"),
                                       record_text(op->def, "extraClassDefinition"));
  return cpp_match(arena, snippet_replace(arena, snippet_on_one_line(arena, code), " ", ""), pattern, captures);
}

// A function that checks its own body may give it other arguments than its type has.
static bool is_plain_function(const op_draft *op) {
  const op_field *type = find_field(op, "function_type");
  return find_field(op, "sym_name") && type && is_same(type->constraint->text, "type<function>") &&
         !has_cpp(op, "%verifyBody(%", NULL);
}

// MLIR keeps a function with no body from being public only if the op calls itself a declaration then.
const char *function_trait(const op_draft *op) {
  return has_cpp(op, "%isDeclaration()%", NULL) ? "function" : "function(public_declarations)";
}

// An op that does not list its symbol's name keeps that among its other attributes, where Mica's trait would not.
static const char *translate_trait(const op_draft *op, const char *name) {
  const char *parts[CAPTURE_LIMIT];
  for (size_t i = 0; i < MICA_COUNT(known_traits); i++)
    if (is_same(known_traits[i].ods, name))
      return known_traits[i].mica;
  if (cpp_match(op->job->arena, name, "HasParent<%>", parts))
    return with_ops(op, "parent", parts[0]);
  if (cpp_match(op->job->arena, name, "SingleBlockImplicitTerminator<%>", parts))
    return with_ops(op, "implicit_terminator", parts[0]);
  if (is_same(name, "ConstantLike"))
    return ""; // It waits for the relations.
  if (is_same(name, "SymbolOpInterface") && find_field(op, "sym_name"))
    return "symbol";
  if (is_same(name, "RegionKindInterface") &&
      (has_ods_trait(op, "HasOnlyGraphRegion") || has_cpp(op, "%RegionKind::Graph%", NULL)))
    return "graph";
  return is_same(name, "FunctionOpInterface") && is_plain_function(op) ? function_trait(op) : NULL;
}

// Those that Mica lacks

static void add_own_trait(const op_draft *op, const char *cpp_name) {
  importer *job = op->job;
  const char *plain = mica_arena_printf(job->arena, "%.*s", (int)strcspn(cpp_name, "<"), cpp_name);
  const char *name = with_dialect(job, strrchr(plain, ':') ? strrchr(plain, ':') + 1 : plain);
  if (!table_find(job, "trait", name))
    strings_add(table_start(job, "trait", name, NULL)->missing, ".verify");
  strings_add(op->traits, name);
  strings_add(op->made->missing, name);
  if (strchr(cpp_name, '<'))
    strings_add(op->made->comments, mica_arena_printf(job->arena, "Not checked: %s", cpp_name));
}

static void import_trait(op_draft *op, const record *trait) {
  const char *name = trait_name(op, trait), *known = translate_trait(op, name);
  if (known && *known)
    strings_add(op->traits, known);
  else if (!known && record_is_a(trait, "InterfaceTrait"))
    strings_add(op->job->interfaces, name);
  else if (!known && cpp_match(op->job->arena, name, "@%", NULL))
    add_own_trait(op, name);
}

void import_traits(op_draft *op) {
  op->has_single_blocks = has_ods_trait(op, "SingleBlock");
  op->inferring_hook = has_ods_trait(op, "InferTypeOpInterface") ? "infer_results" : NULL;
  if (has_ods_trait(op, "SameVariadicOperandSize"))
    strings_add(op->traits, "same_operand_sizes");
  if (has_ods_trait(op, "SameVariadicResultSize"))
    strings_add(op->traits, "same_result_sizes");
  if (op->made->lost >= LOSS_DETAILS)
    return;
  import_effects(op);
  EACH_ITEM (trait, op->ods_traits)
    if (!is_relation(op, *trait))
      import_trait(op, *trait);
}

// Constants

static bool has_one_attribute_and_result(const op_draft *op) {
  const op_field *fields = op->fields->items;
  return op->fields->count == 2 && !is_value(fields) && !record_number(fields->source, "isOptional") &&
         fields[1].role == MICA_FIELD_RESULT && !*fields[1].mark;
}

// Folds take the attribute for a value of the result's type, unless that type is a dialect's.
static bool holds_its_result(const op_draft *op, const op_field *attribute, const op_field *result) {
  mica_arena *arena = op->job->arena;
  const term *type = result->type->bound, *held = attribute->constraint;
  const bool is_number = held->form == TERM_WRAPPER && is_same(held->text, held->inner->text);
  return attribute->type == result->type || term_find(arena, type, "!%") ||
         is_same(type->text, is_number                     ? held->text
                             : is_same(held->text, "bool") ? "i1"
                                                           : "");
}

void import_constant(const op_draft *op) {
  if (!has_ods_trait(op, "ConstantLike"))
    return;
  if (has_one_attribute_and_result(op) && holds_its_result(op, &op->fields->items[0], &op->fields->items[1]))
    strings_add(op->traits, "constant");
  else
    strings_add(op->made->missing, ".constant");
}

// The default dialect

void import_default_dialect(const op_draft *op) {
  const char *parts[CAPTURE_LIMIT];
  if (has_cpp(op, "%getDefaultDialect(){return\"@\";%", parts)) {
    const bool is_itself = is_same(parts[1], record_text(op->job->dialect, "name"));
    strings_add(op->traits,
                mica_arena_printf(op->job->arena, "default_dialect(%s)", is_itself ? op->job->name : parts[1]));
  }
}
