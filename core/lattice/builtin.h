// The lattice's nodes for the builtin types.
#ifndef MICA_LATTICE_BUILTIN_H
#define MICA_LATTICE_BUILTIN_H

#include "lattice/lattice.h"

// An array of tables in which each parent comes before its children, and `any` first.
const mica_node_def *lattice_builtin_nodes(void);
// The element type of a leaf such as `tensor.f32`, or NULL for any other entry.
const mica_type *lattice_tensor_element(mica_context *context, const lattice_entry *entry);
// What the bound of an unknown says, as a type: its sole type, or a tensor of no known rank. Else the type itself.
const mica_type *lattice_spell_out(const mica_type *type);

// Adds one node that has been checked, under an entry or as the root.
const lattice_entry *lattice_add(mica_context *context, const mica_node_def *node, const lattice_entry *parent);

#endif
