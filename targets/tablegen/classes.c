// Records name types, attributes and ops by their C++ classes. This finds what Mica calls them.
#include "importer.h"

// clang-format off
static const struct builtin_class {
  const char *name, *constraint;
} builtin_classes[] = {
    {"Type", "any"},                          {"IntegerType", "integer"},
    {"IndexType", "index"},                   {"FloatType", "float"},
    {"Float16Type", "f16"},                   {"BFloat16Type", "bf16"},
    {"FloatTF32Type", "tf32"},                {"Float32Type", "f32"},
    {"Float64Type", "f64"},                   {"Float80Type", "f80"},
    {"Float128Type", "f128"},                 {"NoneType", "none"},
    {"ComplexType", "complex"},               {"TupleType", "tuple"},
    {"FunctionType", "function"},             {"ShapedType", "shaped"},
    {"VectorType", "vector"},                 {"FixedVectorType", "vector & @fixed_length"},
    {"TensorType", "tensor"},                 {"ScalableVectorType", "vector & @scalable"},
    {"RankedTensorType", "tensor & @ranked"}, {"UnrankedTensorType", "tensor & @unranked"},
    {"BaseMemRefType", "memref"},             {"MemRefType", "memref & @ranked"},
    {"UnrankedMemRefType", "memref & @unranked"},

    {"Attribute", "any"},                     {"UnitAttr", "unit"},
    {"BoolAttr", "bool"},                     {"IntegerAttr", "int"},
    {"FloatAttr", "float"},                   {"StringAttr", "string"},
    {"TypeAttr", "type"},                     {"TypedAttr", "typed"},
    {"ArrayAttr", "array"},                   {"DictionaryAttr", "dictionary"},
    {"SymbolRefAttr", "symbol"},              {"FlatSymbolRefAttr", "flat_symbol"},
    {"AffineMapAttr", "affine_map"},          {"IntegerSetAttr", "affine_set"},
    {"LocationAttr", "location"},             {"ElementsAttr", "elements"},
    {"DenseElementsAttr", "dense"},           {"DenseIntElementsAttr", "dense<fixed>"},
    {"DenseFPElementsAttr", "dense<float>"},  {"DenseArrayAttr", "dense_array"},
    {"DenseBoolArrayAttr", "dense_array<i1>"}, {"DenseF32ArrayAttr", "dense_array<f32>"},
    {"DenseF64ArrayAttr", "dense_array<f64>"},
};
// clang-format on

static const term *builtin_term(mica_arena *arena, const char *name) {
  for (size_t i = 0; i < MICA_COUNT(builtin_classes); i++)
    if (is_same(builtin_classes[i].name, name))
      return term_read(arena, builtin_classes[i].constraint);
  const char *parts[CAPTURE_LIMIT];
  if (cpp_match(arena, name, "DenseI#ArrayAttr", parts))
    return term_read(arena, mica_arena_printf(arena, "dense_array<i%s>", parts[0]));
  const char *format = cpp_match(arena, name, "Float@Type", parts) ? mica_arena_printf(arena, "f%s", parts[0]) : "";
  return mica_float_format_find(mica_str_from(format)) ? term_word(arena, format, NULL) : NULL;
}

// The index

static const record *dialect_of(const importer *job, const record *def) {
  return record_def(&job->records, def, record_is_a(def, "Op") ? "opDialect" : "dialect");
}

bool is_own(const importer *job, const record *def) {
  return dialect_of(job, def) == job->dialect;
}

// C++ may leave out any namespace that it is within, and then the dialect's own classes are the likeliest.
static void add_class(importer *job, const record *def, const char *qualified) {
  const char *own =
      cpp_simplify(job->arena, mica_arena_printf(job->arena, "%s::", record_text(job->dialect, "cppNamespace")));
  const char *name = cpp_simplify(job->arena, qualified);
  const bool is_preferred = strncmp(name, own, strlen(own)) == 0;
  for (; name; name = strstr(name, "::") ? strstr(name, "::") + strlen("::") : NULL)
    if (is_preferred || !find_class(job, name))
      mica_string_map_set(job->classes, mica_str_from(name), def);
}

static const char *in_namespace(const importer *job, const record *def, const char *name) {
  return mica_arena_printf(job->arena, "%s::%s", record_text(def, "cppNamespace"), name);
}

void index_classes(importer *job) {
  job->classes = mica_string_map_create(job->arena);
  const record_list *enums = records_of_class(&job->records, "EnumInfo");
  EACH_ITEM (def, enums) {
    add_class(job, *def, in_namespace(job, *def, record_text(*def, "className")));
    if (record_number(*def, "genSpecializedAttr"))
      add_class(job, *def, in_namespace(job, *def, record_text(*def, "specializedAttrClassName")));
  }
  const record_list *attrs = records_of_class(&job->records, "AttrOrTypeDef"),
                    *ops = records_of_class(&job->records, "Op");
  EACH_ITEM (def, attrs)
    add_class(job, *def, record_text(*def, "cppType"));
  EACH_ITEM (def, ops) {
    const char *name = record_name(*def), *underscore = strchr(name, '_');
    add_class(job, *def, in_namespace(job, *def, underscore ? underscore + 1 : name));
  }
}

const record *find_class(const importer *job, const char *name) {
  return mica_string_map_get(job->classes, mica_str_from(name));
}

// Names

const char *ir_name(const importer *job, const record *def) {
  const char *dialect = is_own(job, def) ? job->name : record_text(dialect_of(job, def), "name");
  return mica_arena_printf(job->arena, "%s.%s", dialect,
                           record_text(def, record_is_a(def, "Op") ? "opName" : "mnemonic"));
}

static bool has_table(const void *array, const char *name) {
  const mica_attr_def *found;
  size_t i = 0;
  while ((found = mica_table_at(array, i)) && !is_same(found->name, name))
    i++;
  return found != NULL;
}

// If Mica has another dialect's type or attribute, the file comes to depend on that dialect.
static bool borrow(importer *job, const record *def) {
  const mica_dialect *dialect = mica_dialect_find(job->context, record_text(dialect_of(job, def), "name"));
  const char *name = ir_name(job, def);
  const mica_dialect_def *part;
  for (size_t i = 0; dialect && (part = mica_dialect_part(dialect, i)); i++)
    if (record_is_a(def, "TypeDef") ? has_table(part->types, name)
                                    : has_table(part->attrs, name) || has_table(part->enums, name)) {
      strings_add(job->dependencies, mica_dialect_name(dialect));
      return true;
    }
  return false;
}

const term *class_term(importer *job, const char *name) {
  const term *builtin = builtin_term(job->arena, name);
  const record *def = builtin ? NULL : find_class(job, name);
  if (record_is_a(def, "EnumInfo"))
    return integer_enum_term(job, def);
  if (!*record_text(def, "mnemonic") || loss_of(job, def) == LOSS_ALL || !(is_own(job, def) || borrow(job, def)))
    return builtin;
  const char *sigil = record_is_a(def, "TypeDef") ? "!" : record_is_a(def, "EnumAttr") ? "" : "#";
  return term_word(job->arena, mica_arena_printf(job->arena, "%s%s", sigil, ir_name(job, def)), NULL);
}
