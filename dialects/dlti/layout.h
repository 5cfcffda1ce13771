// What the files of the `dlti` dialect share.
#ifndef MICA_DLTI_LAYOUT_H
#define MICA_DLTI_LAYOUT_H

#include <mica/core.h>

// The parameters of `#dlti.dl_entry`.
enum { KEY, VALUE };

static inline size_t entry_count(const mica_attr *table) {
  return mica_attr_child_count(mica_attr_child(table, 0));
}

static inline const mica_attr *entry_part(const mica_attr *table, size_t index, size_t part) {
  return mica_attr_child(mica_attr_child(mica_attr_child(table, 0), index), part);
}

extern const mica_data_layout_interface dlti_data_layout;

// Checks the entries of the `#dlti.dl_spec` that an op states, alone and against those of the ops around it.
bool dlti_verify_layout(const mica_op *op, const mica_attr *layout);

#endif
