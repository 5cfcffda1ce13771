// What LLVM IR keeps as metadata, debug information aside: hints on loops, facts about aliasing, and a module's flags.
#include "metadata.h"

#include <string.h>

const char *llvm_alias_by_name(const mica_attr *attr) {
  return strchr(mica_attr_name(attr), '.') + 1;
}

static bool is_distinct(const mica_attr *attr, void *user_data) {
  (void)user_data;
  return mica_attr_kind_of(attr) == MICA_ATTR_DISTINCT;
}

static const mica_predicate_def predicates[] = {
    {MICA_PREDICATE("distinct", "a distinct attribute"), .holds = is_distinct},
    {0},
};

static bool verify_features(const mica_attr *attr, mica_loc loc) {
  const mica_attr *features = mica_attr_parameter(attr, "features");
  for (size_t i = 0; i < mica_attr_child_count(features); i++) {
    const mica_str text = mica_attr_string_value(mica_attr_child(features, i));
    if ((*text.data != '+' && *text.data != '-') || memchr(text.data, ',', text.size))
      return MICA_ERROR_AT(mica_attr_context(attr), loc, "{} is no feature, which is one name after '+' or '-'",
                           mica_attr_child(features, i));
  }
  return true;
}

static bool is_array_of(const mica_attr *attr, const char *name) {
  bool holds = mica_attr_kind_of(attr) == MICA_ATTR_ARRAY;
  for (size_t i = 0; holds && i < mica_attr_child_count(attr); i++)
    holds = mica_attr_is(mica_attr_child(attr, i), name);
  return holds;
}

// What the flag's value must be, or NULL if it is that.
static const char *wanted_value(mica_str key, const mica_attr *value) {
  if (mica_str_is(key, "CG Profile"))
    return is_array_of(value, "llvm.cgprofile_entry") ? NULL : "an array of '#llvm.cgprofile_entry'";
  if (mica_str_is(key, "ProfileSummary"))
    return mica_attr_is(value, "llvm.profile_summary") ? NULL : "a '#llvm.profile_summary'";
  const mica_attr_kind kind = mica_attr_kind_of(value);
  return kind == MICA_ATTR_INTEGER || kind == MICA_ATTR_STRING ? NULL : "an integer or a string";
}

static bool verify_flag(const mica_attr *flag, mica_loc loc) {
  const mica_attr *key = mica_attr_parameter(flag, "key"), *value = mica_attr_parameter(flag, "value");
  const char *wanted = wanted_value(mica_attr_string_value(key), value);
  return !wanted || MICA_ERROR_AT(mica_attr_context(flag), loc, "the flag {} needs {}, not {}", key, wanted, value);
}

static const mica_enum_def enums[] = {
    {MICA_ENUM("llvm.flag_behavior", "What linking does when two modules have a flag."),
     .cases = "error = 1, warning, require, override, append, append_unique, max, min"},
    {MICA_ENUM("llvm.profile_format", "How a profile was gathered."), .cases = "SampleProfile, InstrProf, CSInstrProf"},
    {0},
};

#define DISABLE "disable?: bool, "

static const mica_attr_def attrs[] = {
    // Loops. A follow-up is the annotation of a loop that the transformation makes.
    {MICA_ATTR("llvm.loop_annotation", "Hints on a loop, which its branch back to the header carries."), CODED(18),
     NODE("disableNonforced?: bool, vectorize?: #llvm.loop_vectorize, interleave?: #llvm.loop_interleave, "
          "unroll?: #llvm.loop_unroll, unrollAndJam?: #llvm.loop_unroll_and_jam, licm?: #llvm.loop_licm, "
          "distribute?: #llvm.loop_distribute, pipeline?: #llvm.loop_pipeline, peeled?: #llvm.loop_peeled, "
          "unswitch?: #llvm.loop_unswitch, mustProgress?: bool, isVectorized?: bool, startLoc?: location, "
          "endLoc?: location, parallelAccesses*: #llvm.access_group")},
    {MICA_ATTR("llvm.loop_vectorize", "How to vectorize a loop."),
     NODE(DISABLE "predicateEnable?: bool, scalableEnable?: bool, width?: int, "
                  "followupVectorized?: #llvm.loop_annotation, followupEpilogue?: #llvm.loop_annotation, "
                  "followupAll?: #llvm.loop_annotation")},
    {MICA_ATTR("llvm.loop_interleave", "How many turns of a loop to interleave."), NODE("count: int")},
    {MICA_ATTR("llvm.loop_unroll", "How to unroll a loop."),
     NODE(DISABLE "count?: int, runtimeDisable?: bool, full?: bool, followupUnrolled?: #llvm.loop_annotation, "
                  "followupRemainder?: #llvm.loop_annotation, followupAll?: #llvm.loop_annotation")},
    {MICA_ATTR("llvm.loop_unroll_and_jam", "How to unroll an outer loop into an inner one."),
     NODE(DISABLE "count?: int, followupOuter?: #llvm.loop_annotation, followupInner?: #llvm.loop_annotation, "
                  "followupRemainderOuter?: #llvm.loop_annotation, followupRemainderInner?: #llvm.loop_annotation, "
                  "followupAll?: #llvm.loop_annotation")},
    {MICA_ATTR("llvm.loop_licm", "Whether to hoist from a loop."), NODE(DISABLE "versioningDisable?: bool")},
    {MICA_ATTR("llvm.loop_distribute", "Whether to split a loop into several."),
     NODE(DISABLE "followupCoincident?: #llvm.loop_annotation, followupSequential?: #llvm.loop_annotation, "
                  "followupFallback?: #llvm.loop_annotation, followupAll?: #llvm.loop_annotation")},
    {MICA_ATTR("llvm.loop_pipeline", "How to pipeline a loop."), NODE(DISABLE "initiationinterval?: int")},
    {MICA_ATTR("llvm.loop_peeled", "How many turns have been peeled from a loop."), NODE("count?: int")},
    {MICA_ATTR("llvm.loop_unswitch", "Whether to take a condition out of a loop."), NODE("partialDisable?: bool")},
    {MICA_ATTR("llvm.access_group", "Accesses that a loop may declare free of dependences."), NODE("id: @distinct")},

    // Aliasing
    {MICA_ATTR("llvm.alias_scope_domain", "A family of alias scopes."), NODE("id: any, description?: string")},
    {MICA_ATTR("llvm.alias_scope", "Accesses that others may declare not to overlap."),
     NODE("id: @distinct | string, domain: #llvm.alias_scope_domain, description?: string")},
    {MICA_ATTR("llvm.tbaa_root", "The root of a language's types, for type-based alias analysis."),
     .parameters = "id?: string", .format = "(`<` struct(params)^ `>`)?", .alias = llvm_alias_by_name},
    {MICA_ATTR("llvm.tbaa_type_desc", "A type in that tree: a scalar with its parent, or a struct with its members."),
     .parameters = "id: string, members*: #llvm.tbaa_member",
     .format = "`<` `id` `=` $id `,` `members` `=` ` ` `{` `` $members `` `}` `>`", .alias = llvm_alias_by_name},
    {MICA_ATTR("llvm.tbaa_member", "One member of such a type."),
     .parameters = "typeDesc: #llvm.tbaa_root | #llvm.tbaa_type_desc, offset: i64"},
    {MICA_ATTR("llvm.tbaa_tag", "The type of an access, and where it lies in an outer type."),
     NODE("base_type: #llvm.tbaa_type_desc, access_type: #llvm.tbaa_type_desc, offset: i64, constant: bool = false")},
    {MICA_ATTR("llvm.dereferenceable", "How many bytes may be read through a pointer."),
     RECORD("bytes: ui64, mayBeNull: bool = false")},
    {MICA_ATTR("llvm.mmra_tag", "A tag that relaxes the memory model between ops that do not share it."),
     .parameters = "prefix: string, suffix: string", .format = "`<` $prefix `` `:` `` $suffix `>`",
     .alias = llvm_alias_by_name},

    // Targets
    {MICA_ATTR("llvm.target_features", "Features of a processor to turn on or off."), .parameters = "features*: string",
     .format = "`<` `[` $features `]` `>`", .verify = verify_features},
    {MICA_ATTR("llvm.target", "A processor to compile for."),
     RECORD("triple: string, chip: string, features?: #llvm.target_features")},
    {MICA_ATTR("llvm.vec_type_hint", "The type for which an OpenCL kernel was written."),
     RECORD("hint: type, is_signed: bool = false")},

    // A module's flags
    {MICA_ATTR("llvm.mlir.module_flag", "One flag of a module."),
     .parameters = "behavior: llvm.flag_behavior, key: string, value: any", .verify = verify_flag},
    {MICA_ATTR("llvm.cgprofile_entry", "How often one function called another."),
     RECORD("from?: flat_symbol, to?: flat_symbol, count: ui64")},
    {MICA_ATTR("llvm.profile_summary", "The totals of a profile."),
     RECORD("format: llvm.profile_format, total_count: ui64, max_count: ui64, max_internal_count: ui64, "
            "max_function_count: ui64, num_counts: ui64, num_functions: ui64, is_partial_profile?: ui64, "
            "partial_profile_ratio?: float, detailed_summary*: #llvm.profile_summary_detailed")},
    {MICA_ATTR("llvm.profile_summary_detailed", "The counts that make up one share of a profile."),
     RECORD("cut_off: ui32, min_count: ui64, num_counts: ui32")},
    {0},
};

const mica_dialect_def llvm_metadata_part = {MICA_DIALECT_PART, .attrs = attrs, .enums = enums,
                                             .predicates = predicates, .gives_way = true};
