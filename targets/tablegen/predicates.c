// From ODS's trees of C++ predicates to constraints. What is not recognised is taken to hold, so a constraint can come
// out looser than it was but never tighter.
#include "importer.h"

enum { DEPTH_LIMIT = 64, STEP_LIMIT = 4096, TEXT_LIMIT = 4096, LONGEST_INLINE = 40 };

typedef struct translation {
  importer *job;
  const term *constraint;
  bool is_loose;
  size_t depth, steps;
} translation;

// A constraint takes the last capture of its pattern in the place of `%s`.
// clang-format off
static const struct leaf {
  const char *pattern, *constraint;
} leaves[] = {
    {"true", "any"},
    {"$_self.isInteger()", "integer"},
    {"$_self.isInteger(#)", "i%s | si%s | ui%s"},
    {"$_self.isSignlessInteger()", "integer.signless"},
    {"$_self.isSignlessInteger(#)", "i%s"},
    {"$_self.isSignedInteger()", "integer.signed"},
    {"$_self.isSignedInteger(#)", "si%s"},
    {"$_self.isUnsignedInteger()", "integer.unsigned"},
    {"$_self.isUnsignedInteger(#)", "ui%s"},
    {"$_self.isIndex()", "index"},
    {"$_self.isIntOrIndex()", "fixed"},
    {"$_self.isIntOrFloat()", "integer | float"},
    {"$_self.isIntOrIndexOrFloat()", "number"},
    {"$_self.isSignlessIntOrIndex()", "integer.signless | index"},
    {"$_self.isSignlessIntOrFloat()", "integer.signless | float"},
    {"$_self.isSignlessIntOrIndexOrFloat()", "integer.signless | index | float"},
    {"$_self.isF#()", "f%s"},
    {"$_self.isBF16()", "bf16"},
    {"$_self.isTF32()", "tf32"},
    {"$_self.hasTrait<ValueSemantics>()", "vector | tensor"},
    {"cast<@>($_self).hasRank()", "@ranked"},
    {"cast<@>($_self).hasStaticShape()", "@static"},
    {"cast<@>($_self).isScalable()", "@scalable"},
    {"!cast<@>($_self).isScalable()", "@fixed_length"},
    {"cast<@>($_self).getRank()==#", "rank(%s)"},
    {"cast<@>($_self).getRank()>=#", "rank(%s..)"},
    {"cast<@>($_self).getRank()<=#", "rank(..%s)"},
    {"cast<@>($_self).getRank()>0", "rank(1..)"},
    {"cast<@>($_self).getNumElements()==#", "count(%s)"},
    {"cast<@>($_self).getShape()==ArrayRef<int64_t>({#})", "rank(1) & count(%s)"},
    {"cast<%ArrayAttr>($_self).size()==#", "count(%s)"},
    {"cast<%ArrayAttr>($_self).size()>=#", "count(%s..)"},
    {"cast<%ArrayAttr>($_self).size()<=#", "count(..%s)"},
    {"cast<IntegerAttr>($_self).getInt()==#", "value(%s)"},
    {"cast<IntegerAttr>($_self).getInt()>=#", "value(%s..)"},
    {"cast<IntegerAttr>($_self).getInt()<=#", "value(..%s)"},
    {"!cast<IntegerAttr>($_self).getValue().isNegative()", "value(0..)"},
    {"cast<IntegerAttr>($_self).getValue().isStrictlyPositive()", "value(1..)"},
};

// Parts of a type or attribute that a predicate may be about, and the word that constrains each.
static const struct subject {
  const char *code, *word;
} subjects[] = {
    {"cast<ShapedType>($_self).getElementType()", "shaped"},
    {"cast<VectorType>($_self).getElementType()", "shaped"},
    {"cast<ComplexType>($_self).getElementType()", "complex"},
    {"cast<IntegerAttr>($_self).getType()", "int"},
    {"cast<FloatAttr>($_self).getType()", "float"},
    {"cast<TypeAttr>($_self).getValue()", "type"},
    {"cast<DenseIntElementsAttr>($_self).getType().getElementType()", "dense"},
    {"cast<DenseElementsAttr>($_self).getType().getElementType()", "dense"},
};
// clang-format on

static const term *translate(translation *state, const record *predicate);
static const term *translate_code(translation *state, const char *code);

static const term *give_up(translation *state) {
  state->is_loose = true;
  return term_any();
}

// Each alternative of a container repeats what is asked of its elements, so the text can double at every level.
static const term *unless_too_long(translation *state, const term *joined) {
  return strlen(joined->text) > TEXT_LIMIT ? give_up(state) : joined;
}

// C++

// The classes of dialects have methods of the same names as the builtin ones, with other meanings.
static bool casts_to_dialect(const translation *state, const char *code) {
  const char *parts[CAPTURE_LIMIT];
  mica_arena *arena = state->job->arena;
  return cpp_match(arena, code + (*code == '!'), "cast<@>%", parts) && strchr(parts[0], ':');
}

static const term *translate_leaf(translation *state, const char *code) {
  mica_arena *arena = state->job->arena;
  for (size_t i = 0; i < MICA_COUNT(leaves) && !casts_to_dialect(state, code); i++) {
    const char *parts[CAPTURE_LIMIT] = {""};
    if (cpp_match(arena, code, leaves[i].pattern, parts))
      return term_read(arena, snippet_replace(arena, leaves[i].constraint, "%s", parts[parts[1] != NULL]));
  }
  for (size_t i = 0; i < MICA_COUNT(subjects); i++)
    if (strstr(code, subjects[i].code) && !strstr(snippet_replace(arena, code, subjects[i].code, ""), "$_self"))
      return term_wrap(arena, subjects[i].word,
                       translate_code(state, snippet_replace(arena, code, subjects[i].code, "$_self")));
  return give_up(state);
}

static const term *translate_class(translation *state, const char *name) {
  const term *found = class_term(state->job, name);
  return found ? found : give_up(state);
}

static const term *translate_value(translation *state, const char *number) {
  return translate_code(state, mica_arena_printf(state->job->arena, "cast<IntegerAttr>($_self).getInt()==%s", number));
}

static const term *translate_any_of(translation *state, const string_list *parts,
                                    const term *(*translate_part)(translation *state, const char *part)) {
  const term *whole = translate_part(state, parts->items[0]);
  for (size_t i = 1; i < parts->count; i++)
    whole = term_either(state->job->arena, whole, translate_part(state, parts->items[i]));
  return whole;
}

static const term *translate_code(translation *state, const char *code) {
  mica_arena *arena = state->job->arena;
  if (++state->steps > STEP_LIMIT)
    return give_up(state);
  const string_list *alternatives = cpp_split(arena, code, "||"), *conditions = cpp_split(arena, code, "&&");
  if (alternatives->count > 1)
    return translate_any_of(state, alternatives, translate_code);
  const char *parts[CAPTURE_LIMIT];
  if (conditions->count == 1 && cpp_match(arena, code, "isa<%>($_self)", parts))
    return translate_any_of(state, cpp_split(arena, parts[0], ","), translate_class);
  if (conditions->count == 1 && cpp_match(arena, code, "is_contained({%},cast<IntegerAttr>($_self).getInt())", parts))
    return translate_any_of(state, cpp_split(arena, parts[0], ","), translate_value);
  if (conditions->count == 1)
    return translate_leaf(state, code);
  const term *whole = term_any();
  EACH_ITEM (condition, conditions)
    whole = unless_too_long(state, term_both(arena, whole, translate_code(state, *condition)));
  return whole;
}

// Trees

static const char *code_in(const translation *state, const record *predicate, const char *field) {
  return cpp_simplify(state->job->arena, record_text(predicate, field));
}

static const char *word_for_subject(const char *code) {
  for (size_t i = 0; i < MICA_COUNT(subjects); i++)
    if (is_same(subjects[i].code, code))
      return subjects[i].word;
  return NULL;
}

// ODS reaches into an array or a container with a lambda, whose argument takes the place of `$_self`.
static const term *translate_lambda(translation *state, const record *concat, const record *body) {
  mica_arena *arena = state->job->arena;
  const char *parts[CAPTURE_LIMIT], *word = NULL;
  if (cpp_match(arena, code_in(state, concat, "prefix"), "all_of(cast<ArrayAttr>($_self),[&](@){returnattr&&(", NULL))
    word = "array";
  else if (cpp_match(arena, code_in(state, concat, "suffix"), ";}(%)", parts))
    word = word_for_subject(parts[0]);
  const record_list *children = record_defs(&state->job->records, body, "children");
  if (!word || !record_is_a(body, "SubstLeaves") || children->count != 1)
    return give_up(state);
  return term_wrap(arena, word, translate(state, children->items[0]));
}

static const term *translate_combination(translation *state, const record *predicate) {
  mica_arena *arena = state->job->arena;
  const record_list *children = record_defs(&state->job->records, predicate, "children");
  const bool is_or = record_is_a(predicate, "Or");
  if (record_is_a(predicate, "And") || (is_or && children->count)) {
    const term *whole = is_or ? translate(state, children->items[0]) : term_any();
    for (size_t i = is_or; i < children->count; i++)
      whole =
          unless_too_long(state, (is_or ? term_either : term_both)(arena, whole, translate(state, children->items[i])));
    return whole;
  }
  if (children->count == 1 && record_is_a(predicate, "Concat"))
    return translate_lambda(state, predicate, children->items[0]);
  const char *word = word_for_subject(code_in(state, predicate, "replacement"));
  return word && children->count == 1 ? term_wrap(arena, word, translate(state, children->items[0])) : give_up(state);
}

static const term *translate(translation *state, const record *predicate) {
  if (!predicate)
    return term_any();
  if (state->depth == DEPTH_LIMIT || ++state->steps > STEP_LIMIT)
    return give_up(state);
  state->depth++;
  const term *made = record_is_a(predicate, "CPred") ? translate_code(state, code_in(state, predicate, "predExpr"))
                                                     : translate_combination(state, predicate);
  state->depth--;
  return made;
}

// Constraints

const record *innermost_attr(const importer *job, const record *constraint) {
  for (size_t depth = 0; depth < DEPTH_LIMIT && record_def(&job->records, constraint, "baseAttr"); depth++)
    constraint = record_def(&job->records, constraint, "baseAttr");
  return constraint;
}

// Takes off the wrappers that ask nothing more of an attribute.
static const record *unwrapped(const importer *job, const record *constraint) {
  const record *predicate = record_def(&job->records, constraint, "predicate");
  for (size_t depth = 0; depth < DEPTH_LIMIT; depth++) {
    const record *base = record_def(&job->records, constraint, "baseAttr");
    constraint = base && record_def(&job->records, base, "predicate") == predicate ? base : constraint;
  }
  return constraint;
}

// A format may leave out the type of a value that must be one vector.
static const term *as_whole_vector(const translation *state, const record *constraint, const term *loose) {
  mica_arena *arena = state->job->arena;
  const term *vector = term_find(arena, loose, "vector");
  const char *parts[CAPTURE_LIMIT];
  if (!vector || !vector->inner || vector->inner->form != TERM_WORD ||
      !cpp_match(arena, code_in(state, constraint, "builderCall"), "VectorType::get({#},%)", parts))
    return loose;
  return term_word(arena, mica_arena_printf(arena, "vector<%sx%s>", parts[0], vector->inner->text), NULL);
}

static const term *translate_constraint(translation *state, const record *constraint) {
  importer *job = state->job;
  const record *innermost = innermost_attr(job, constraint);
  if (record_is_a(innermost, "EnumInfo")) {
    state->is_loose = innermost != constraint;
    const term *cases = integer_enum_term(job, innermost);
    return cases ? cases : give_up(state);
  }
  if (is_same(record_name(constraint), "SymbolNameAttr"))
    return term_word(job->arena, "symbol_name", NULL);
  return as_whole_vector(state, constraint, translate(state, record_def(&job->records, constraint, "predicate")));
}

// One that is long reads better by its name, and one that is loose needs a name for C to complete it.
static const term *give_name(const translation *state, const record *constraint) {
  importer *job = state->job;
  const char *name = record_name(constraint);
  if (!*name || loss_of(job, constraint) || (!state->is_loose && strlen(state->constraint->text) <= LONGEST_INLINE))
    return state->constraint;
  table *predicate = table_start(job, "predicate", name, constraint);
  predicate->description = "";
  if (state->constraint != term_any())
    table_set(predicate, "bound", state->constraint->text);
  if (state->is_loose)
    strings_add(predicate->missing, ".holds");
  return term_word(job->arena, mica_arena_printf(job->arena, "@%s", name), state->constraint);
}

const term *import_constraint(importer *job, table *user, const char *field, const record *constraint) {
  if (!constraint || user->lost >= LOSS_DETAILS)
    return term_any();
  constraint = unwrapped(job, constraint);
  translation *known = mica_map_get(job->translations, constraint);
  if (!known) {
    known = MICA_NEW(job->arena, translation, 1);
    known->job = job;
    known->constraint = translate_constraint(known, constraint);
    known->constraint = give_name(known, constraint);
    mica_map_set(job->translations, constraint, known);
  }
  const bool has_name = known->constraint->form == TERM_WORD && known->constraint->inner;
  if (known->is_loose)
    strings_add(user->missing,
                has_name ? known->constraint->text : mica_arena_printf(job->arena, "a check of $%s", field));
  if (known->is_loose && !has_name)
    strings_add(user->comments,
                mica_arena_printf(job->arena, "Not checked: $%s is %s", field, record_text(constraint, "summary")));
  return known->constraint;
}
