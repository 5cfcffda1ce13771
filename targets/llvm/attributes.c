// What LLVM calls attributes: the words around a symbol, a call or a parameter. Only words that LLVM knows are written
// bare, so that no string of the IR can be read as anything else.
#include "writer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// `words` has a space before and after each.
static bool is_listed(const writer *w, const char *words, mica_str word) {
  return word.size && strcspn(word.data, " ") == word.size && strstr(words, TEXT(w, " %s ", word.data));
}

// Parameters

static const char *parameter_attr_text(writer *w, const char *word, const mica_attr *value) {
  if (mica_attr_as_type(value))
    return TEXT(w, "%s(%s)", word, type_text(w, mica_attr_as_type(value)));
  if (mica_attr_is(value, "llvm.constant_range")) {
    const mica_attr *lower = mica_attr_parameter(value, "lower"), *upper = mica_attr_parameter(value, "upper");
    const mica_type *type = mica_attr_type(lower);
    return mica_type_width(type) == 1 ? ""
                                      : TEXT(w, "range(%s %s, %s)", type_text(w, type), constant_text(w, type, lower),
                                             constant_text(w, type, upper));
  }
  if (mica_attr_kind_of(value) != MICA_ATTR_INTEGER || mica_type_is_int(mica_attr_type(value), 1))
    return word;
  return TEXT(w, strcmp(word, "align") ? "%s(%" PRIu64 ")" : "%s %" PRIu64, word, (uint64_t)mica_attr_int_value(value));
}

const char *parameter_attrs_text(writer *w, const mica_op *op, const char *list, size_t index) {
  static const char prefix[] = "llvm.",
                    known[] =
                        " align alignstack allocalign allocptr byref byval dead_on_return dead_on_unwind "
                        "dereferenceable dereferenceable_or_null elementtype immarg inalloca inreg nest noalias "
                        "nocapture nofpclass nofree nonnull noundef preallocated range readnone readonly returned "
                        "signext sret writable writeonly zeroext ";
  const mica_attr *all = find_attr(op, list);
  const mica_attr *attrs = index < mica_attr_child_count(all) ? mica_attr_child(all, index) : NULL;
  const char *words = "";
  for (size_t i = 0; i < mica_dictionary_count(attrs); i++) {
    const mica_str name = mica_attr_string_value(mica_dictionary_name(attrs, i));
    if (strncmp(name.data, prefix, strlen(prefix)) != 0)
      continue;
    const mica_str word = {name.data + strlen(prefix), name.size - strlen(prefix)};
    if (is_listed(w, known, word))
      words = TEXT(w, "%s %s", words, parameter_attr_text(w, word.data, mica_dictionary_value(attrs, i)));
  }
  return words;
}

// Functions

// The argument with an element's size is in the high half, and the one with their count, or all ones, in the low half.
static const char *allocation_size_text(const writer *w, uint64_t packed) {
  return (uint32_t)packed == UINT32_MAX
             ? TEXT(w, "allocsize(%" PRIu64 ")", packed >> 32)
             : TEXT(w, "allocsize(%" PRIu64 ", %" PRIu32 ")", packed >> 32, (uint32_t)packed);
}

static const char *allocation_kind_text(const writer *w, uint64_t bits) {
  static const char *const kinds[] = {"alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"};
  const char *set = "";
  for (size_t i = 0; i < MICA_COUNT(kinds); i++)
    set = bits >> i & 1 ? TEXT(w, "%s%s%s", set, *set ? "," : "", kinds[i]) : set;
  return TEXT(w, "allockind(\"%s\")", set);
}

static const char *pair_text(const writer *w, const mica_attr *key, const mica_attr *value) {
  const mica_str name = mica_attr_string_value(key);
  const uint64_t number = strtoull(mica_attr_string_value(value).data, NULL, 10);
  if (mica_str_is(name, "alignstack"))
    return TEXT(w, "alignstack(%" PRIu64 ")", number);
  if (mica_str_is(name, "allocsize"))
    return allocation_size_text(w, number);
  if (mica_str_is(name, "allockind"))
    return allocation_kind_text(w, number);
  return TEXT(w, "%s=%s", string_text(w, key), string_text(w, value));
}

static bool is_string(const mica_attr *attr) {
  return mica_attr_kind_of(attr) == MICA_ATTR_STRING;
}

const char *passthrough_text(writer *w, const mica_attr *array) {
  static const char known[] =
      " alwaysinline builtin cold convergent disable_sanitizer_instrumentation fn_ret_thunk_extern hot inlinehint "
      "jumptable minsize mustprogress naked nobuiltin nocallback nocf_check nodivergencesource noduplicate nofree "
      "noimplicitfloat noinline nomerge nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds "
      "nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize "
      "presplitcoroutine readnone readonly returns_twice safestack sanitize_address sanitize_hwaddress sanitize_memory "
      "sanitize_memtag sanitize_thread shadowcallstack skipprofile speculatable speculative_load_hardening ssp sspreq "
      "sspstrong strictfp uwtable willreturn writeonly ";
  mica_buffer *words = new_piece(w);
  for (size_t i = 0; i < mica_attr_child_count(array); i++) {
    const mica_attr *item = mica_attr_child(array, i);
    const mica_str word = mica_attr_string_value(item);
    if (is_string(item))
      mica_buffer_printf(words, " %s", is_listed(w, known, word) ? word.data : string_text(w, item));
    else if (mica_attr_child_count(item) == 2 && is_string(mica_attr_child(item, 0)) &&
             is_string(mica_attr_child(item, 1)))
      mica_buffer_printf(words, " %s", pair_text(w, mica_attr_child(item, 0), mica_attr_child(item, 1)));
    else
      REFUSE(w, "passes {} through to LLVM, which is neither a string nor a pair of them", item);
  }
  return piece_text(words);
}

// The kinds of memory that are not named have the first effect, so older LLVMs can read what does not need the newer.
static const char *memory_text(const writer *w, const mica_attr *effects) {
  static const keyword kinds[] = {{"argMem", "argmem"},          {"inaccessibleMem", "inaccessiblemem"},
                                  {"errnoMem", "errnomem"},      {"targetMem0", "target_mem0"},
                                  {"targetMem1", "target_mem1"}, {0}};
  const mica_attr *other = mica_attr_parameter(effects, "other");
  mica_buffer *parts = new_piece(w);
  add_item(parts, case_text(w, "llvm.mod_ref", other));
  for (const keyword *kind = kinds; kind->attr; kind++)
    if (mica_attr_parameter(effects, kind->attr) != other)
      add_item(parts,
               TEXT(w, "%s: %s", kind->word, case_text(w, "llvm.mod_ref", mica_attr_parameter(effects, kind->attr))));
  return TEXT(w, " memory(%s)", piece_text(parts));
}

// The string for one of those that LLVM keeps as "key"="value".
static mica_str setting_of(const writer *w, const mica_attr *value) {
  if (is_string(value))
    return mica_attr_string_value(value);
  if (mica_attr_kind_of(value) == MICA_ATTR_ENUM)
    return mica_str_from(case_text(w, mica_attr_name(value), value));
  if (!mica_attr_is(value, "llvm.target_features"))
    return mica_str_from(mica_attr_int_value(value) ? "true" : "false");
  const mica_attr *features = mica_attr_parameter(value, "features");
  mica_buffer *joined = new_piece(w);
  for (size_t i = 0; i < mica_attr_child_count(features); i++)
    mica_buffer_printf(joined, "%s%s", i ? "," : "", mica_attr_string_value(mica_attr_child(features, i)).data);
  return mica_buffer_text(joined);
}

static const keyword switches[] = {
    {"convergent", "convergent"},
    {"no_unwind", "nounwind"},
    {"will_return", "willreturn"},
    {"no_inline", "noinline"},
    {"always_inline", "alwaysinline"},
    {"inline_hint", "inlinehint"},
    {"optimize_none", "optnone"},
    {"arm_streaming", "\"aarch64_pstate_sm_enabled\""},
    {"arm_locally_streaming", "\"aarch64_pstate_sm_body\""},
    {"arm_streaming_compatible", "\"aarch64_pstate_sm_compatible\""},
    {"arm_new_za", "\"aarch64_new_za\""},
    {"arm_in_za", "\"aarch64_in_za\""},
    {"arm_out_za", "\"aarch64_out_za\""},
    {"arm_inout_za", "\"aarch64_inout_za\""},
    {"arm_preserves_za", "\"aarch64_preserves_za\""},
    {0},
};

static const keyword settings[] = {
    {"frame_pointer", "frame-pointer"},
    {"target_cpu", "target-cpu"},
    {"tune_cpu", "tune-cpu"},
    {"target_features", "target-features"},
    {"reciprocal_estimates", "reciprocal-estimates"},
    {"prefer_vector_width", "prefer-vector-width"},
    {"no_infs_fp_math", "no-infs-fp-math"},
    {"no_nans_fp_math", "no-nans-fp-math"},
    {"no_signed_zeros_fp_math", "no-signed-zeros-fp-math"},
    {"denormal_fp_math", "denormal-fp-math"},
    {"denormal_fp_math_f32", "denormal-fp-math-f32"},
    {"fp_contract", "fp-contract"},
    {"instrument_function_entry", "instrument-function-entry"},
    {"instrument_function_exit", "instrument-function-exit"},
    {0},
};

const char *function_attrs_text(writer *w, const mica_op *op) {
  const mica_attr *effects = find_attr(op, "memory_effects"), *range = find_attr(op, "vscale_range");
  const mica_attr *table = find_attr(op, "uwtable_kind");
  mica_buffer *words = new_piece(w);
  mica_buffer_printf(words, "%s%s%s", keywords_text(w, op, switches), effects ? memory_text(w, effects) : "",
                     passthrough_text(w, find_attr(op, "passthrough")));
  if (mica_attr_int_value(table))
    mica_buffer_printf(words, " uwtable(%s)", case_text(w, "llvm.uwtableKind", table));
  if (range)
    mica_buffer_printf(words, " vscale_range(%" PRId64 ", %" PRId64 ")",
                       mica_attr_int_value(mica_attr_parameter(range, "minRange")),
                       mica_attr_int_value(mica_attr_parameter(range, "maxRange")));
  for (const keyword *setting = settings; mica_op_region_count(op) && setting->attr; setting++)
    if (find_attr(op, setting->attr))
      mica_buffer_printf(words, " \"%s\"=%s", setting->word,
                         quoted_text(w, setting_of(w, mica_op_attr(op, setting->attr))));
  return piece_text(words);
}

const char *convention_text(const writer *w, const mica_op *op) {
  const int64_t number = mica_attr_int_value(find_attr(op, "CConv"));
  return number ? TEXT(w, " cc %" PRId64, number) : "";
}

// Symbols

static const char *unless_first_text(const writer *w, const char *enumeration, const mica_attr *value) {
  return mica_attr_int_value(value) ? TEXT(w, " %s", case_text(w, enumeration, value)) : "";
}

const char *linkage_text(const writer *w, const mica_op *symbol, const char *external) {
  const mica_attr *linkage = mica_op_attr(symbol, "linkage");
  return TEXT(w, "%s%s%s%s", mica_attr_int_value(linkage) ? unless_first_text(w, "llvm.linkage", linkage) : external,
              mica_op_attr(symbol, "dso_local") ? " dso_local" : "",
              unless_first_text(w, "llvm.visibility", mica_op_attr(symbol, "visibility_")),
              find_attr(symbol, "thread_local_") ? " thread_local" : "");
}

const char *address_significance_text(const writer *w, const mica_op *symbol) {
  return unless_first_text(w, "llvm.unnamed_addr", mica_op_attr(symbol, "unnamed_addr"));
}

const char *placement_text(writer *w, const mica_op *symbol, const char *separator) {
  const mica_attr *section = mica_op_attr(symbol, "section"), *comdat = mica_op_attr(symbol, "comdat");
  const int64_t alignment = mica_attr_int_value(mica_op_attr(symbol, "alignment"));
  return TEXT(w, "%s%s%s", section ? TEXT(w, "%s section %s", separator, string_text(w, section)) : "",
              comdat ? TEXT(w, "%s comdat(%s)", separator, symbol_text(w, '$', comdat)) : "",
              alignment ? TEXT(w, "%s align %" PRId64, separator, alignment) : "");
}
