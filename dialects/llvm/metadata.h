// What the files that define the `llvm` dialect's metadata share.
#ifndef MICA_LLVM_METADATA_H
#define MICA_LLVM_METADATA_H

#include "parts.h"

#include <mica/bytecode.h>
#include <mica/pass.h>

// An `alias` hook that gives the attribute's name, without its dialect.
const char *llvm_alias_by_name(const mica_attr *attr);

// The rest of the table of an attribute that is written `<name = value, ...>`, and of one that has an alias too.
#define RECORD(parameters_) .parameters = (parameters_), .format = "`<` struct(params) `>`"
#define NODE(parameters_) RECORD(parameters_), .alias = llvm_alias_by_name

// The code that an attribute has in bytecode, and any other fields of that interface.
#define CODED(...)                                                                                                     \
  .interfaces = MICA_INTERFACES(&(const mica_bytecode_interface){MICA_IMPLEMENT_BYTECODE, .code = __VA_ARGS__})

extern const mica_enum_def llvm_dwarf_enums[];
extern const mica_pass_def llvm_debug_passes[];

#endif
