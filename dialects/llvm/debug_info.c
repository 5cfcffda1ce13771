// Debug information: one attribute for each kind of node in LLVM's.
//
// Attributes cannot form cycles. So a type or function that is reached from inside itself has a `recId`, and the inner
// mention is a stub with the same `recId` and `isRecSelf`.
#include "metadata.h"

#include <string.h>

// Each table's `user_data` says where its nodes may stand.
enum { IS_NODE = 1, IS_SCOPE = 2, IS_TYPE = 4, IS_VARIABLE = 8 };

static const uint32_t plain = IS_NODE, scope = IS_NODE | IS_SCOPE, type = IS_NODE | IS_TYPE,
                      variable = IS_NODE | IS_VARIABLE, scope_and_type = IS_NODE | IS_SCOPE | IS_TYPE;

#define ROLES(roles) .user_data = ((void *)&(roles))

static bool has_roles(const mica_attr *attr, void *user_data) {
  static const char prefix[] = "llvm.di_";
  const uint32_t wanted = *(const uint32_t *)user_data;
  const uint32_t *roles = strncmp(mica_attr_name(attr), prefix, strlen(prefix)) ? NULL : mica_attr_user_data(attr);
  return roles && (*roles & wanted) == wanted;
}

static const mica_predicate_def predicates[] = {
    {MICA_PREDICATE("di_node", "a node of debug information"), .holds = has_roles, ROLES(plain)},
    {MICA_PREDICATE("di_scope", "a scope of debug information"), .holds = has_roles, ROLES(scope)},
    {MICA_PREDICATE("di_type", "a type of debug information"), .holds = has_roles, ROLES(type)},
    {MICA_PREDICATE("di_variable", "a variable of debug information"), .holds = has_roles, ROLES(variable)},
    {0},
};

// The arguments of a step of an expression are numbers, but the second of a conversion is written as an encoding.

enum { OPCODE, ARGUMENTS };

static bool is_encoding(const mica_attr *opcode, size_t index) {
  const char *name =
      mica_enum_case_name(mica_attr_context(opcode), "llvm.dwarf_op", (uint64_t)mica_attr_int_value(opcode));
  return index == 1 && strcmp(name, "DW_OP_LLVM_convert") == 0;
}

static bool parse_arguments(mica_parser *parser, const mica_attr **values, size_t count, void *user_data) {
  (void)count, (void)user_data;
  mica_context *context = mica_parser_context(parser);
  const mica_type *number = mica_type_integer(context, 64, MICA_UNSIGNED);
  mica_list *arguments = mica_list_create(mica_context_scratch(context));
  do {
    const bool is_named = is_encoding(values[OPCODE], mica_list_count(arguments));
    const mica_attr *argument =
        is_named ? mica_parse_enum(parser, "llvm.dwarf_encoding") : mica_parse_number(parser, number);
    if (!argument)
      return false;
    mica_list_push(arguments, mica_attr_int(number, mica_attr_int_value(argument)));
  } while (mica_parser_accept(parser, ","));
  return (values[ARGUMENTS] = mica_attr_array(context, mica_list_items(arguments), mica_list_count(arguments)));
}

static void print_arguments(mica_printer *printer, const mica_attr *const *values, size_t count, void *user_data) {
  (void)count, (void)user_data;
  for (size_t i = 0; i < mica_attr_child_count(values[ARGUMENTS]); i++) {
    const mica_attr *argument = mica_attr_child(values[ARGUMENTS], i);
    mica_print_text(printer, i ? ", " : "");
    if (is_encoding(values[OPCODE], i))
      mica_print_enum(printer, "llvm.dwarf_encoding", (uint64_t)mica_attr_int_value(argument));
    else
      mica_print_attr_without_type(printer, argument);
  }
}

static bool verify_step(const mica_attr *step, mica_loc loc) {
  mica_context *context = mica_attr_context(step);
  const mica_attr *second = mica_attr_child(mica_attr_child(step, ARGUMENTS), 1);
  return !second || !is_encoding(mica_attr_child(step, OPCODE), 1) ||
         mica_enum_case_name(context, "llvm.dwarf_encoding", (uint64_t)mica_attr_int_value(second)) ||
         MICA_ERROR_AT(context, loc, "a conversion needs an encoding, and {} is none", second);
}

static const mica_directive_def directives[] = {
    {MICA_DIRECTIVE("StepArguments"), .parse_parameters = parse_arguments, .print_parameters = print_arguments},
    {0},
};

#define TAG "tag?: llvm.dwarf_tag, "
#define PLACE "file?: #llvm.di_file, line: ui32 = 0"
#define RECURSIVE "recId?: @distinct, isRecSelf: bool = false, "
#define EXPRESSION "?: #llvm.di_expression"

static const mica_attr_def attrs[] = {
    // Scopes
    {MICA_ATTR("llvm.di_file", "A source file."), ROLES(scope), CODED(6),
     .parameters = "name: string, directory: string", .format = "`<` $name `in` $directory `>`",
     .alias = llvm_alias_by_name},
    {MICA_ATTR("llvm.di_compile_unit", "All that was compiled from one file."), ROLES(scope),
     CODED(1, .parameter_count = 7),
     NODE("id: @distinct, sourceLanguage: llvm.dwarf_language, file: #llvm.di_file, producer?: string, "
          "isOptimized: bool, emissionKind: llvm.di_emission, nameTableKind: llvm.di_name_table = Default, "
          "splitDebugFilename?: string")},
    {MICA_ATTR("llvm.di_subprogram", "A function. One with an `id` is a definition."), ROLES(scope), CODED(15),
     NODE(RECURSIVE "id?: @distinct, compileUnit?: #llvm.di_compile_unit, scope?: @di_scope, name?: string, "
                    "linkageName?: string, " PLACE ", scopeLine: ui32 = 0, subprogramFlags?: llvm.di_subprogram_flags, "
                    "type?: #llvm.di_subroutine_type, retainedNodes*: @di_node, annotations*: @di_node")},
    {MICA_ATTR("llvm.di_lexical_block", "A block of statements."), ROLES(scope), CODED(11),
     NODE("scope: @di_scope, " PLACE ", column: ui32 = 0")},
    {MICA_ATTR("llvm.di_lexical_block_file",
               "The part of a scope that lies in another file, or in one copy of a line."),
     ROLES(scope), CODED(12), NODE("scope: @di_scope, file?: #llvm.di_file, discriminator: ui32")},
    {MICA_ATTR("llvm.di_namespace", "A namespace."), ROLES(scope), CODED(14),
     NODE("name?: string, scope?: @di_scope, exportSymbols: bool")},
    {MICA_ATTR("llvm.di_module", "A module of the source language."), ROLES(scope),
     NODE("file?: #llvm.di_file, scope?: @di_scope, name?: string, configMacros?: string, includePath?: string, "
          "apinotes?: string, line: ui32 = 0, isDecl: bool = false")},
    {MICA_ATTR("llvm.di_common_block", "A common block of Fortran."), ROLES(scope),
     NODE("scope: @di_scope, decl?: #llvm.di_global_variable, name: string, " PLACE)},

    // Types
    {MICA_ATTR("llvm.di_null_type", "No type: what a function returns that returns nothing."), ROLES(type),
     .alias = llvm_alias_by_name},
    {MICA_ATTR("llvm.di_basic_type", "A number, character or boolean."), ROLES(type), CODED(0),
     NODE(TAG "name: string, sizeInBits: ui64 = 0, encoding?: llvm.dwarf_encoding")},
    {MICA_ATTR("llvm.di_derived_type", "A pointer, qualified type, alias or member."), ROLES(scope_and_type), CODED(3),
     NODE(TAG "name?: string, baseType?: @di_type, sizeInBits: ui64 = 0, alignInBits: ui32 = 0, "
              "offsetInBits: ui64 = 0, dwarfAddressSpace?: ui32, extraData?: @di_node")},
    {MICA_ATTR("llvm.di_composite_type", "A struct, union, class, enumeration or array."), ROLES(scope_and_type),
     CODED(2),
     NODE(RECURSIVE TAG "name?: string, " PLACE ", scope?: @di_scope, baseType?: @di_type, "
                        "flags: llvm.di_flags = Zero, sizeInBits: ui64 = 0, alignInBits: ui64 = 0, "
                        "dataLocation" EXPRESSION ", rank" EXPRESSION ", allocated" EXPRESSION ", associated" EXPRESSION
                        ", elements*: @di_node")},
    {MICA_ATTR("llvm.di_string_type", "A string whose length the language keeps."), ROLES(type),
     NODE(TAG "name: string, sizeInBits: ui64 = 0, alignInBits: ui32 = 0, stringLength?: @di_variable, "
              "stringLengthExp" EXPRESSION ", stringLocationExp" EXPRESSION ", encoding?: llvm.dwarf_encoding")},
    {MICA_ATTR("llvm.di_subroutine_type", "The type of a function: its result, then its parameters."), ROLES(type),
     CODED(17), NODE("callingConvention?: llvm.dwarf_convention, types*: @di_type")},
    {MICA_ATTR("llvm.di_subrange", "One dimension of an array."), ROLES(plain), CODED(16),
     RECORD("count?: any, lowerBound?: any, upperBound?: any, stride?: any")},
    {MICA_ATTR("llvm.di_generic_subrange", "Each dimension of an array whose rank is known only at run time."),
     ROLES(plain), RECORD("count?: any, lowerBound: any, upperBound?: any, stride: any")},

    // What a scope holds
    {MICA_ATTR("llvm.di_local_variable", "A local variable, or with `arg` that parameter, from one."), ROLES(variable),
     CODED(13),
     NODE("scope: @di_scope, name?: string, " PLACE ", arg: ui32 = 0, alignInBits: ui32 = 0, type?: @di_type, "
          "flags: llvm.di_flags = Zero")},
    {MICA_ATTR("llvm.di_global_variable", "A global variable."), ROLES(variable), CODED(7),
     NODE("scope?: @di_scope, name?: string, linkageName?: string, file: #llvm.di_file, line: ui32, type: @di_type, "
          "isLocalToUnit: bool = false, isDefined: bool = false, alignInBits: ui32 = 0")},
    {MICA_ATTR("llvm.di_global_variable_expression", "A global variable, and how to find it from a symbol's address."),
     CODED(8), NODE("var: #llvm.di_global_variable, expr" EXPRESSION)},
    {MICA_ATTR("llvm.di_label", "A label."), ROLES(plain), CODED(10), NODE("scope: @di_scope, name?: string, " PLACE)},
    {MICA_ATTR("llvm.di_imported_entity", "A name that is brought into a scope."), ROLES(plain), CODED(9),
     NODE(TAG "scope: @di_scope, entity: @di_node, " PLACE ", name?: string, elements*: @di_node")},
    {MICA_ATTR("llvm.di_annotation", "A note on a function."), ROLES(plain), RECORD("name: string, value: string")},

    // Expressions
    {MICA_ATTR("llvm.di_expression", "The steps that lead from a value or address to a variable."), CODED(5),
     .parameters = "operations*: #llvm.di_expression_elem", .format = "`<` (`[` $operations^ `]`)? `>`"},
    {MICA_ATTR("llvm.di_expression_elem", "One such step."), CODED(4),
     .parameters = "opcode: llvm.dwarf_op, arguments*: ui64", .verify = verify_step,
     .format = "`` $opcode (`(` custom<StepArguments>(ref($opcode), $arguments)^ `)`)?"},
    {0},
};

const mica_dialect_def llvm_debug_info_part = {MICA_DIALECT_PART,         .attrs = attrs,
                                               .enums = llvm_dwarf_enums, .predicates = predicates,
                                               .directives = directives,  .passes = llvm_debug_passes,
                                               .gives_way = true};
