// What a module holds besides functions: globals, aliases, comdats, and notes to the loader and the linker.
#include "parts.h"

static const mica_type *type_attr(const mica_op *op, const char *name) {
  return mica_attr_as_type(mica_op_attr(op, name));
}

static bool verify_in_module(const mica_op *op) {
  const mica_op *parent = mica_op_parent(op);
  return !parent ||
         (mica_op_has_trait(parent, MICA_TRAIT_SYMBOL_TABLE) && mica_op_has_trait(parent, MICA_TRAIT_ISOLATED)) ||
         MICA_OP_ERROR(op, "must be directly inside a module");
}

static bool verify_held_type(const mica_op *op, const mica_type *type) {
  static const char *const refused[] = {"llvm.void", "llvm.token", "llvm.label", "llvm.metadata"};
  bool is_valid = llvm_is_type(type);
  for (size_t i = 0; i < MICA_COUNT(refused); i++)
    is_valid &= !mica_type_is(type, refused[i]);
  return is_valid || MICA_OP_ERROR(op, "cannot have the type {}", type);
}

// The type that a region of constant expressions returns, or NULL after a diagnostic.
static const mica_type *verify_initializer(const mica_op *op) {
  const mica_op *last = mica_block_last_op(mica_op_entry(op, 0));
  if (!mica_op_is(last, "llvm.return") || !mica_op_operand_count(last))
    return MICA_OP_ERROR(op, "must end its region with an 'llvm.return' of a value"), NULL;
  MICA_EACH_OP (inner, mica_op_entry(op, 0))
    if (mica_op_effects(inner))
      return MICA_OP_ERROR(inner, "may touch memory, so it cannot be in an initializer"), NULL;
  return mica_value_type(mica_op_operand(last, 0));
}

// Globals

static bool is_all_zero(const mica_attr *value) {
  mica_number number = {0};
  bool is_zero = mica_attr_is(value, "llvm.zero") || mica_attr_kind_of(value) == MICA_ATTR_ARRAY ||
                 mica_attr_kind_of(value) == MICA_ATTR_DENSE;
  if (mica_attr_get_number(value, &number))
    is_zero = number.format ? mica_float_classify(&number) == MICA_CLASS_ZERO : mica_int_is(&number, 0);
  else if (mica_attr_kind_of(value) == MICA_ATTR_DENSE)
    is_zero = !mica_elements_count(value);
  for (size_t i = 0; mica_attr_kind_of(value) == MICA_ATTR_ARRAY && i < mica_attr_child_count(value); i++)
    is_zero &= is_all_zero(mica_attr_child(value, i));
  mica_number_clear(&number);
  return is_zero;
}

static bool verify_global(const mica_op *op) {
  const mica_type *type = type_attr(op, "global_type");
  const mica_attr *value = mica_op_attr(op, "value"), *alignment = mica_op_attr(op, "alignment");
  if (!verify_held_type(op, type) || !verify_in_module(op))
    return false;
  if (mica_attr_int_value(mica_op_attr(op, "addr_space")) < 0)
    return MICA_OP_ERROR(op, "cannot be in a negative address space");
  if (mica_attr_kind_of(value) == MICA_ATTR_STRING && type != llvm_string_type(value))
    return MICA_OP_ERROR(op, "holds a string, so its type must be {}", llvm_string_type(value));
  if (mica_type_is(type, "llvm.target") && (value || !llvm_target_has_zero(type)))
    return MICA_OP_ERROR(op, "cannot have the type {}{}", type, value ? " and a value" : "");
  if (llvm_linkage_of(op) == LLVM_COMMON && value && !is_all_zero(value))
    return MICA_OP_ERROR(op, "has 'common' linkage, so it must start as zero");
  if (llvm_linkage_of(op) == LLVM_APPENDING && !mica_type_is(type, "llvm.array"))
    return MICA_OP_ERROR(op, "has 'appending' linkage, so it must be an array");
  return !alignment || __builtin_popcountll((uint64_t)mica_attr_int_value(alignment)) == 1 ||
         MICA_OP_ERROR(op, "needs a power of two as its alignment, not {}", mica_attr_int_value(alignment));
}

static bool verify_global_region(const mica_op *op) {
  if (!mica_op_entry(op, 0))
    return true;
  const mica_type *returned = verify_initializer(op), *type = type_attr(op, "global_type");
  if (returned != type)
    return returned && MICA_OP_ERROR(op, "has the type {}, but its region returns {}", type, returned);
  return !mica_op_attr(op, "value") || MICA_OP_ERROR(op, "has a value, so it cannot have a region too");
}

// Aliases and indirect functions

static bool verify_defining_linkage(const mica_op *op) {
  const llvm_linkage linkage = llvm_linkage_of(op);
  return (linkage != LLVM_APPENDING && linkage != LLVM_EXTERN_WEAK && linkage != LLVM_COMMON) ||
         MICA_OP_ERROR(op, "cannot have {}", mica_op_attr(op, "linkage"));
}

static bool verify_alias(const mica_op *op) {
  return verify_held_type(op, type_attr(op, "alias_type")) && verify_defining_linkage(op);
}

static bool verify_alias_region(const mica_op *op) {
  const mica_type *returned = verify_initializer(op);
  return returned && (llvm_is_pointer(returned) || MICA_OP_ERROR(op, "must return a pointer, not {}", returned));
}

static bool verify_resolver(const mica_op *op, mica_symbols *symbols) {
  const mica_attr *reference = mica_op_attr(op, "resolver");
  const mica_op *resolver = mica_symbols_resolve(symbols, op, reference);
  if (mica_op_is(resolver, "llvm.mlir.alias"))
    return true;
  const bool is_defined = mica_op_is(resolver, "llvm.func") && mica_op_entry(resolver, 0) &&
                          llvm_linkage_of(resolver) != LLVM_AVAILABLE_EXTERNALLY;
  const mica_type *signature = is_defined ? mica_op_function_type(resolver) : NULL;
  return (mica_type_result_count(signature) && llvm_is_pointer(mica_type_results(signature)[0])) ||
         MICA_OP_ERROR(op, "needs {} to be a function that is defined here and returns a pointer", reference);
}

// Linkage and comdats

// Any other module that needs a `linkonce` or `available_externally` symbol finds a definition without this one.
static bool is_private(const mica_op *symbol) {
  const llvm_linkage linkage = llvm_linkage_of(symbol);
  return linkage == LLVM_INTERNAL || linkage == LLVM_PRIVATE || linkage == LLVM_LINKONCE ||
         linkage == LLVM_LINKONCE_ODR || linkage == LLVM_AVAILABLE_EXTERNALLY;
}

// The linker may take all of a comdat from this module, so none of it may be missing.
static const mica_attr *comdat_of(const mica_op *symbol) {
  return mica_op_attr(symbol, "comdat");
}

const mica_linkage_interface llvm_linked = {MICA_IMPLEMENT_LINKAGE, .is_private = is_private, .group = comdat_of};

bool llvm_verify_comdat(const mica_op *op, mica_symbols *symbols) {
  const mica_attr *reference = mica_op_attr(op, "comdat");
  return !reference || mica_op_is(mica_symbols_resolve(symbols, op, reference), "llvm.comdat_selector") ||
         MICA_OP_ERROR(op, "has {} as its comdat, which is no 'llvm.comdat_selector'", reference);
}

static bool verify_selectors(const mica_op *op) {
  MICA_EACH_OP (inner, mica_op_entry(op, 0))
    if (!mica_op_is(inner, "llvm.comdat_selector"))
      return MICA_OP_ERROR(inner, "cannot be in an 'llvm.comdat', which holds only selectors");
  return true;
}

// Constructors and destructors. The list of functions is the op's first attribute.

static bool verify_structors(const mica_op *op) {
  const mica_attr *data = mica_op_attr(op, "data");
  const size_t count = mica_attr_child_count(mica_op_property(op, 0));
  return (mica_attr_child_count(mica_op_attr(op, "priorities")) == count && mica_attr_child_count(data) == count) ||
         MICA_OP_ERROR(op, "needs one priority and one entry of data for each of its {} functions", count);
}

static bool verify_structor_symbols(const mica_op *op, mica_symbols *symbols) {
  const mica_attr *functions = mica_op_property(op, 0);
  for (size_t i = 0; i < mica_attr_child_count(functions); i++) {
    const mica_op *function = mica_symbols_resolve(symbols, op, mica_attr_child(functions, i));
    if (!mica_op_is(function, "llvm.func") || !mica_op_entry(function, 0))
      return MICA_OP_ERROR(op, "lists {}, which is no 'llvm.func' with a body", mica_attr_child(functions, i));
  }
  return true;
}

// The table

#define STRUCTORS(list)                                                                                                \
  .attributes = list ": array<flat_symbol>, priorities: array<i32>, data: array<flat_symbol | #llvm.zero>",            \
  .format = "`" list "` `=` $" list " `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict",                \
  .verify = verify_structors, .verify_symbols = verify_structor_symbols
#define LINKED "linkage: llvm.linkage, " LLVM_VISIBLE
#define DATA "sym_name: string, " LINKED ", unnamed_addr?: llvm.unnamed_addr, thread_local_?: unit, "

static const mica_op_def ops[] = {
    {MICA_OP("llvm.mlir.global", "Memory that lasts as long as the program."),
     .description = "It starts as its `value`, or as what its region returns. With neither it is a declaration.",
     .attributes = DATA "global_type: type, constant?: unit, externally_initialized?: unit, value?: any, "
                        "alignment?: i64, addr_space: i32 = 0, section?: string, comdat?: symbol, "
                        "target_specific_attrs?: array, "
                        "dbg_exprs?: array<#llvm.di_global_variable_expression>",
     .regions = "initializer: optional_block", .traits = "symbol, isolated",
     .interfaces = MICA_INTERFACES(&llvm_linked), .verify = verify_global, .verify_regions = verify_global_region,
     .verify_symbols = llvm_verify_comdat, .parse = llvm_parse_global, .print = llvm_print_global},
    {MICA_OP("llvm.mlir.alias", "Another name for the address that its region returns."),
     .attributes = DATA "alias_type: type", .regions = "initializer: block", .traits = "symbol, isolated",
     .interfaces = MICA_INTERFACES(&llvm_linked), .verify = verify_alias, .verify_regions = verify_alias_region,
     .parse = llvm_parse_alias, .print = llvm_print_alias},
    {MICA_OP("llvm.mlir.ifunc", "A function whose address another function finds when the program is loaded."),
     .attributes = "sym_name: string, i_func_type: type, resolver: flat_symbol, resolver_type: type, " LINKED
                   ", address_space: i32 = 0, unnamed_addr: llvm.unnamed_addr = none",
     .traits = "symbol", .interfaces = MICA_INTERFACES(&llvm_linked), .verify = verify_defining_linkage,
     .verify_symbols = verify_resolver,
     .format = "custom<Head>($linkage, $visibility_, $unnamed_addr, $sym_name) `:` $i_func_type `,` $resolver_type "
               "$resolver attr-dict"},
    {MICA_OP("llvm.comdat", "Holds the selectors of a module."), .regions = "body: block",
     .traits = "symbol, symbol_table, no_terminator, no_region_arguments", .format = "$sym_name $body attr-dict",
     .verify_regions = verify_selectors},
    {MICA_OP("llvm.comdat_selector", "A key under which the linker keeps or drops symbols together."),
     .attributes = "comdat: llvm.comdat_kind", .traits = "symbol", .format = "$sym_name $comdat attr-dict"},
    {MICA_OP("llvm.mlir.global_ctors", "Functions to run before `main`, lowest priority first."), STRUCTORS("ctors")},
    {MICA_OP("llvm.mlir.global_dtors", "Functions to run at exit, highest priority first."), STRUCTORS("dtors")},
    {MICA_OP("llvm.linker_options", "Arguments for the linker."), .attributes = "options: array<string>",
     .format = "$options attr-dict", .verify = verify_in_module},
    {MICA_OP("llvm.module_flags", "Facts about the module, each with a rule for merging it with another's."),
     .attributes = "flags: array<#llvm.mlir.module_flag>", .format = "$flags attr-dict", .verify = verify_in_module},
    {0},
};

const mica_dialect_def llvm_globals_part = {MICA_DIALECT_PART, .ops = ops, .directives = llvm_symbol_directives,
                                            .gives_way = true};
