// Ops that do nothing but read one subset of a tensor or buffer, or write one. `loop-invariant-subset-hoisting` keeps
// such a subset in a value while a loop runs. docs/simplifying.md has an example.
#ifndef MICA_SUBSET_H
#define MICA_SUBSET_H

#include <mica/dependence.h>

#define MICA_IMPLEMENT_SUBSET MICA_IMPLEMENT(mica_subset_interface, "mica.subset")

// The op's subscripts (mica/dependence.h), if it has that interface too, say which elements it stays within. A slice of
// a tensor needs no such table, nor does an access (mica/promote.h) that has subscripts.
typedef struct mica_subset_interface {
  MICA_INTERFACE_HEADER;
  const char *whole; // An operand field. An op that writes into a tensor has the changed one as its one result.
  const char *part;  // The one result of an op that reads, or an operand field of one that writes.
  // Optional. Whether two ops with this hook and one type of part have the same elements in the same places of that
  // part. Without it, that is when their subscripts are the same.
  bool (*matches)(const mica_op *op, const mica_op *other);
  // Optional, for a read that pads its part with elements that are not in the whole. It is about to be replaced by what
  // a matching `write` was given, so this builds whatever its users need to go on seeing the padding.
  void (*keep_padding)(mica_op *read, const mica_op *write);
  void *user_data;
} mica_subset_interface;

#endif
