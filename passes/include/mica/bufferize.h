// Bufferization: giving each tensor a buffer, which an op changes in place unless the old contents are still needed.
// docs/bufferization.md has examples.
//
// Most ops need no table. Values are followed through loops, regions, branches, wrappers and calls by those interfaces.
// A structured op, or one with destinations whose fields admit memrefs, becomes the same op on buffers.
#ifndef MICA_BUFFERIZE_H
#define MICA_BUFFERIZE_H

#include <mica/interfaces.h>

// What an op does with the buffer of a tensor operand.
typedef enum mica_tensor_use {
  MICA_TENSOR_READ = 1,    // Its elements matter, also those that a write leaves as they are.
  MICA_TENSOR_WRITTEN = 2, // An init's tied result is then the same buffer.
  // Each element is read only to compute the same element of the inits, so the op may write over it.
  MICA_TENSOR_ELEMENTWISE = 4,
  MICA_TENSOR_MOVED = 8,       // The op does no more than copy it to where it writes, and goes if it is there already.
  MICA_TENSOR_FORWARDED = 16,  // The first result may be this very buffer, perhaps cast.
  MICA_TENSOR_REGROUPED = 32,  // The first result has the same elements, in the same order and memory.
  MICA_TENSOR_CONTIGUOUS = 64, // The buffer must have no layout.
  MICA_TENSOR_ESCAPES = 128,   // The program gets hold of the buffer, so no op on tensors may write to it afterwards.
  MICA_TENSOR_STAYS = 256,     // If this op or another must get a copy, it is the other.
} mica_tensor_use;

// What is in a buffer that an op gives, and that is no operand's.
typedef enum mica_tensor_origin {
  MICA_TENSOR_FILLED,
  MICA_TENSOR_UNDEFINED, // Nothing that is worth a copy.
  MICA_TENSOR_READ_ONLY,
} mica_tensor_origin;

#define MICA_IMPLEMENT_BUFFERIZATION MICA_IMPLEMENT(mica_bufferization_interface, "mica.bufferization")

// Every member is optional. The hooks, like those of the options below, may run on several threads.
typedef struct mica_bufferization_interface {
  MICA_INTERFACE_HEADER;
  // Gives a union of `mica_tensor_use`s. `usual` is what follows from the op's destinations, structure, slice or
  // regrouping. If nothing does, an operand is read.
  uint32_t (*use)(const mica_use *use, uint32_t usual);
  // Describes a result that is a buffer of its own. `type` comes as a memref with no layout, and may be changed.
  mica_tensor_origin (*origin)(const mica_value *result, const mica_type **type);
  // The op that takes this one's place, with its operands, attributes and regions, and without its tied results.
  // Without it, that is an op of the same name.
  const char *buffer_op;
  // Stands in for that. It replaces or erases the op, whose operands are buffers by now and whose results have the
  // types of theirs. `mica_builder_empty` allocates. Returns false after a diagnostic.
  bool (*rewrite)(mica_op *op, mica_builder *builder, void *user_data);
  void *user_data;
  // Whether `rewrite` changes something outside the op's function, as by adding a global. It then runs on one thread,
  // after the ops that use its results have been rewritten.
  bool leaves_function;
} mica_bufferization_interface;

// The layout of a buffer that comes from elsewhere.
typedef enum mica_layout_rule {
  MICA_LAYOUT_INFER, // As the next, but a function's results get the layouts of what it returns.
  MICA_LAYOUT_DYNAMIC,
  MICA_LAYOUT_IDENTITY,
} mica_layout_rule;

#define MICA_BUFFERIZE_OPTIONS .size = sizeof(mica_bufferize_options)

// The pass `one-shot-bufferize` fills these in for Mica's dialects.
typedef struct mica_bufferize_options {
  size_t size;
  const char *copy; // An op that takes two buffers, and copies the first to the second.
  // Builds the tensor that a buffer holds now, or a buffer that holds a tensor and is never written.
  mica_value *(*convert)(mica_builder *builder, mica_value *value, const mica_type *type, void *user_data);
  // Optional. Builds a new buffer without gaps, in the shape of one that has no rank. Otherwise that cannot be copied.
  mica_value *(*allocate_unranked)(mica_builder *builder, mica_value *like, void *user_data);
  // Optional. A table for an op that has none, or NULL.
  const mica_bufferization_interface *(*find)(const mica_op *op, void *user_data);
  // Optional. Whether an op is to keep its tensors.
  bool (*excludes)(const mica_op *op, void *user_data);
  // Optional. Hears of each new op that allocates, once it has all its uses. It may change the op, or erase it if it
  // has none.
  void (*finish_allocation)(mica_op *op, void *user_data);
  void *user_data;
  bool converts_functions; // Otherwise functions and calls keep their tensors, and arguments are not written.
  bool allows_unknown_ops; // They keep their tensors too. Otherwise each is an error, unless `excludes` is set.
  bool copies_before_writing;
  mica_layout_rule function_layout, unknown_layout;
} mica_bufferize_options;

// Bufferizes all that is inside an isolated op. Returns false after a diagnostic, and may then have done a part,
// which a checkpoint can take back.
MICA_API bool mica_op_bufferize(mica_op *root, const mica_bufferize_options *options);

#endif
