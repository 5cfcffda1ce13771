// Traits by name and by id, and the `.traits` of a table.
#include "definition/trait.h"

#include "context/missing.h"
#include "definition/fields.h"
#include "ir/misuse.h"
#include "support/table.h"

#include <mica/kind.h>

enum { NO_LIMIT = UINT8_MAX };

#define ROLE(name) (1U << FIELD_##name)

static const struct builtin_trait {
  const char *name;
  uint8_t least, most; // Arguments.
  uint8_t roles;       // If not zero, its arguments are fields of these.
} builtin_traits[] = {
    [MICA_TRAIT_UNREGISTERED] = {.name = "unregistered"},
    [MICA_TRAIT_NO_EFFECTS] = {.name = "no_effects"},
    [MICA_TRAIT_RECURSIVE_EFFECTS] = {.name = "recursive_effects"},
    [MICA_TRAIT_SPECULATABLE] = {.name = "speculatable"},
    [MICA_TRAIT_COMMUTATIVE] = {.name = "commutative"},
    [MICA_TRAIT_IDEMPOTENT] = {.name = "idempotent"},
    [MICA_TRAIT_INVOLUTION] = {.name = "involution"},
    [MICA_TRAIT_ELEMENTWISE] = {.name = "elementwise"},
    [MICA_TRAIT_CONSTANT] = {.name = "constant"},
    [MICA_TRAIT_CAST] = {.name = "cast"},
    [MICA_TRAIT_TERMINATOR] = {.name = "terminator"},
    [MICA_TRAIT_RETURN] = {.name = "return"},
    [MICA_TRAIT_NO_TERMINATOR] = {.name = "no_terminator"},
    [MICA_TRAIT_IMPLICIT_TERMINATOR] = {"implicit_terminator", 1, 1, 0},
    [MICA_TRAIT_PARENT] = {"parent", 1, NO_LIMIT, 0},
    [MICA_TRAIT_ISOLATED] = {.name = "isolated"},
    [MICA_TRAIT_GRAPH] = {.name = "graph"},
    [MICA_TRAIT_NO_REGION_ARGUMENTS] = {.name = "no_region_arguments"},
    [MICA_TRAIT_SYMBOL] = {.name = "symbol"},
    [MICA_TRAIT_SYMBOL_TABLE] = {.name = "symbol_table"},
    [MICA_TRAIT_ALLOCATION_SCOPE] = {.name = "allocation_scope"},
    [MICA_TRAIT_FUNCTION] = {"function", 0, NO_LIMIT, 0},
    [MICA_TRAIT_CALL] = {"call", 2, 2, ROLE(OPERAND) | ROLE(ATTR)},
    [MICA_TRAIT_READS] = {"reads", 0, NO_LIMIT, ROLE(OPERAND) | ROLE(RESULT)},
    [MICA_TRAIT_WRITES] = {"writes", 0, NO_LIMIT, ROLE(OPERAND) | ROLE(RESULT)},
    [MICA_TRAIT_FREES] = {"frees", 0, NO_LIMIT, ROLE(OPERAND) | ROLE(RESULT)},
    [MICA_TRAIT_ALLOCATES] = {"allocates", 0, NO_LIMIT, ROLE(OPERAND) | ROLE(RESULT)},
    [MICA_TRAIT_ON_STACK] = {.name = "on_stack"},
    [MICA_TRAIT_BRANCH] = {.name = "branch"},
    [MICA_TRAIT_NO_INLINE] = {.name = "no_inline"},
    [MICA_TRAIT_DEFAULT_DIALECT] = {"default_dialect", 1, 1, 0},
    [MICA_TRAIT_RESULT_NAMES] = {"result_names", 1, NO_LIMIT, 0},
    [MICA_TRAIT_SAME_OPERAND_SIZES] = {.name = "same_operand_sizes"},
    [MICA_TRAIT_SAME_RESULT_SIZES] = {.name = "same_result_sizes"},
    [MICA_TRAIT_WRAPPER] = {.name = "wrapper"},
    [MICA_TRAIT_NATIVE_PROPERTIES] = {"native_properties", 1, NO_LIMIT, ROLE(ATTR)},
    [MICA_TRAIT_DISCARDABLE] = {"discardable", 1, NO_LIMIT, 0}, // It may name what other traits are yet to imply.
};

enum { BUILTIN_TRAITS = MICA_COUNT(builtin_traits) };

// BUILTIN_TRAITS if there is none.
static mica_trait find_builtin(mica_str name) {
  mica_trait trait = 0;
  while (trait < BUILTIN_TRAITS && !mica_str_is(name, builtin_traits[trait].name))
    trait++;
  return trait;
}

bool trait_exists(mica_context *context, mica_str name) {
  return find_builtin(name) < BUILTIN_TRAITS || definition_with_table(context, SPACE_TRAIT, name);
}

mica_trait mica_trait_get(mica_context *context, const char *name) {
  WARN_IF_NULL(context, name);
  const mica_trait builtin = find_builtin(mica_str_from(name));
  if (builtin < BUILTIN_TRAITS)
    return builtin;
  pthread_mutex_lock(&context->lock);
  definition *entry = definition_get(context, SPACE_TRAIT, mica_str_from(name));
  if (!entry->id)
    entry->id = FIRST_DIALECT_TRAIT + context->registry->trait_count++;
  pthread_mutex_unlock(&context->lock);
  return entry->id;
}

static const trait_use *find_use(const mica_op_kind *kind, mica_trait trait) {
  const trait_use *use = kind->trait_uses;
  while (use && use->trait != trait)
    use = use->next;
  return use;
}

static bool has_trait(const mica_op_kind *kind, mica_trait trait) {
  return trait < TRAIT_HAS_HOOK ? kind_has(kind, trait) : find_use(kind, trait) != NULL;
}

bool mica_op_has_trait(const mica_op *op, mica_trait trait) {
  return op && USABLE(op) && has_trait(op->kind, trait);
}

const char *const *mica_op_kind_trait_arguments(const mica_op_kind *kind, mica_trait trait) {
  static const char *const none[] = {NULL};
  if (!USABLE(kind) || !has_trait(kind, trait))
    return NULL;
  const trait_use *use = find_use(kind, trait);
  return use ? use->arguments : none;
}

const char *const *mica_op_trait_arguments(const mica_op *op, mica_trait trait) {
  return op && USABLE(op) ? mica_op_kind_trait_arguments(op->kind, trait) : NULL;
}

const char *mica_op_kind_trait_name(const mica_op_kind *kind, size_t index) {
  if (!USABLE(kind))
    return NULL;
  for (mica_trait trait = 0; trait < BUILTIN_TRAITS; trait++)
    if (kind_has(kind, trait) && index-- == 0)
      return builtin_traits[trait].name;
  for (const trait_use *use = kind->trait_uses; use; use = use->next)
    if (use->trait >= FIRST_DIALECT_TRAIT && use == find_use(kind, use->trait) && index-- == 0)
      return use->def.name;
  return NULL;
}

bool trait_names_field(const mica_op_kind *kind, mica_trait trait, const field *named) {
  const trait_use *use = kind_has(kind, trait) ? find_use(kind, trait) : NULL;
  for (size_t i = 0; use && use->arguments[i]; i++)
    if (strcmp(use->arguments[i], named->name) == 0)
      return true;
  return false;
}

const mica_type *mica_op_function_type(const mica_op *op) {
  const mica_type *type = USABLE(op) ? mica_attr_as_type(mica_op_attr(op, "function_type")) : NULL;
  const bool may_wrap = mica_type_kind_of(type) == MICA_TYPE_DIALECT && as_attr(type)->child_count;
  const mica_type *wrapped = may_wrap ? mica_attr_as_type(as_attr(type)->children[0]) : NULL;
  return mica_type_kind_of(wrapped) == MICA_TYPE_FUNCTION ? wrapped : type;
}

// Reading

static trait_use *add_use(const table_reader *reader, mica_op_kind *kind, mica_trait trait,
                          const char *const *arguments) {
  trait_use *use = MICA_NEW(reader->arena, trait_use, 1);
  *use = (trait_use){.next = kind->trait_uses, .trait = trait, .arguments = arguments};
  kind->trait_uses = use;
  return use;
}

static bool check_arguments(table_reader *reader, const mica_op_kind *kind, mica_trait trait,
                            const char *const *arguments, size_t count) {
  const struct builtin_trait *def = &builtin_traits[trait];
  if (count < def->least || (count > def->most && def->most != NO_LIMIT))
    return MISTAKE(reader, "the trait takes {}{} argument{}", def->least == def->most ? "" : "at least ", def->least,
                   mica_plural(def->least));
  if (trait == MICA_TRAIT_FUNCTION && count && (count > 1 || strcmp(arguments[0], "public_declarations") != 0))
    return MISTAKE(reader, "the trait takes no argument but 'public_declarations'");
  for (size_t i = 0; def->roles && i < count; i++) {
    const field *named = op_kind_field(kind, arguments[i]);
    if (!named || !(def->roles >> named->role & 1))
      return reader_fail_unknown(reader,
                                 def->roles == ROLE(ATTR)  ? "attribute"
                                 : def->roles & ROLE(ATTR) ? "operand or attribute"
                                                           : "operand or result",
                                 mica_str_from(arguments[i]), NULL);
  }
  return true;
}

static bool check_fields_suit(table_reader *reader, const mica_op_kind *kind, mica_trait trait) {
  const field_list *fields = kind->fields;
  if (trait == MICA_TRAIT_CONSTANT &&
      ((!fields[FIELD_ATTR].count && !kind->def.constant) || fields[FIELD_OPERAND].count ||
       fields[FIELD_RESULT].count != 1 || fields[FIELD_RESULT].varying))
    return MISTAKE(reader, "a constant has an attribute, one result and no operands");
  if ((trait == MICA_TRAIT_FUNCTION || trait == MICA_TRAIT_SYMBOL_TABLE) &&
      (fields[FIELD_REGION].count != 1 || fields[FIELD_REGION].varying))
    return MISTAKE(reader, "the op must have exactly one region");
  return true;
}

static bool add_builtin(table_reader *reader, mica_op_kind *kind, mica_trait trait, const char *const *arguments,
                        size_t count) {
  if (!check_arguments(reader, kind, trait, arguments, count) || !check_fields_suit(reader, kind, trait))
    return false;
  kind->traits |= (uint64_t)1 << trait;
  kind->traits |= trait == MICA_TRAIT_FUNCTION ? TRAIT_BIT(SYMBOL)
                  : trait == MICA_TRAIT_RETURN ? TRAIT_BIT(TERMINATOR)
                                               : 0;
  if (count)
    add_use(reader, kind, trait, arguments);
  if (trait == MICA_TRAIT_IMPLICIT_TERMINATOR)
    kind->implicit_terminator = arguments[0];
  if (trait == MICA_TRAIT_DEFAULT_DIALECT)
    kind->default_dialect = mica_str_from(arguments[0]);
  return true;
}

const char *trait_nearest(mica_context *context, mica_str name) {
  const char *names[BUILTIN_TRAITS] = {"pure"};
  for (size_t i = 1; i < BUILTIN_TRAITS; i++)
    names[i] = builtin_traits[i].name;
  const char *nearest = mica_nearest_name(name, names, BUILTIN_TRAITS);
  return nearest ? nearest : definition_nearest(context, SPACE_TRAIT, name);
}

static bool refuse_unknown(table_reader *reader, mica_str name) {
  reader->item = (mica_str){0};
  return reader_fail_unknown(reader, "trait", name, trait_nearest(reader->context, name));
}

static bool read_trait(table_reader *reader, void *state) {
  mica_op_kind *kind = state;
  const char *const *arguments;
  size_t count;
  if (!reader_need_word(reader, "a trait", &reader->item) || !reader_arguments(reader, &arguments, &count))
    return false;
  if (mica_str_is(reader->item, "pure"))
    return add_builtin(reader, kind, MICA_TRAIT_NO_EFFECTS, arguments, count) &&
           add_builtin(reader, kind, MICA_TRAIT_SPECULATABLE, arguments, count);
  const mica_trait builtin = find_builtin(reader->item);
  if (builtin != MICA_TRAIT_UNREGISTERED && builtin < BUILTIN_TRAITS)
    return add_builtin(reader, kind, builtin, arguments, count);
  const definition *entry = definition_with_table(reader->context, SPACE_TRAIT, reader->item);
  if (!entry)
    return refuse_unknown(reader, reader->item);
  trait_use *use = add_use(reader, kind, mica_trait_get(reader->context, entry->name.data), arguments);
  table_read(&use->def, sizeof use->def, entry->meaning.table);
  kind->traits |= (uint64_t)(use->def.verify != NULL) << TRAIT_HAS_HOOK;
  return true;
}

bool traits_read(table_reader *reader, mica_op_kind *kind, const char *text) {
  return reader_list(reader, "traits", text, read_trait, kind);
}

// Attaching

// These add attributes to an op or take them away, which cannot be done once ops of its kind may exist.
#define LAYOUT_TRAITS                                                                                                  \
  (TRAIT_BIT(SYMBOL) | TRAIT_BIT(FUNCTION) | TRAIT_BIT(SAME_OPERAND_SIZES) | TRAIT_BIT(SAME_RESULT_SIZES))

static bool attach_now(mica_context *context, const definition *entry, const char *text) {
  mica_op_kind *kind = (mica_op_kind *)op_kind_get(context, entry->name, MICA_LOC_UNKNOWN);
  if (!kind)
    return false;
  REGISTRATION_SAVE(context, kind->traits);
  registration_save(context, (void *)&kind->trait_uses, sizeof(trait_use *));
  REGISTRATION_SAVE(context, kind->implicit_terminator);
  REGISTRATION_SAVE(context, kind->default_dialect);
  const uint64_t before = kind->traits;
  table_reader reader = reader_create(entry, MICA_LOC_UNKNOWN);
  return traits_read(&reader, kind, text) &&
         (!((kind->traits ^ before) & LAYOUT_TRAITS) ||
          MISTAKE(&reader, "'{}' changes the op's attributes, so only its own table can state it", text));
}

bool mica_trait_attach(mica_context *context, const char *op, const char *trait) {
  WARN_IF_NULL(context, op);
  WARN_IF_NULL(context, trait);
  registration open;
  if (!registration_begin(context, &open))
    return false;
  definition *entry = definition_get(context, SPACE_OP, mica_str_from(op));
  const char *text = mica_arena_copy(mica_context_arena(context), mica_str_from(trait)).data;
  if (entry->meaning.table)
    return registration_end(context, &open, attach_now(context, entry, text));
  definition_add(context, entry, (addition){.trait = text});
  return registration_end(context, &open, true);
}
