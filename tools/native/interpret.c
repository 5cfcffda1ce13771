// The interpreter behind the same call as compiled code, so that a host has one way to pass its data to both.
#include "image.h"

#include <mica/core.h>
#include <mica/native.h>

#include <string.h>

typedef struct image_call {
  image_format format;
  const mica_op *function;
  const mica_type *const *inputs;
  void *const *images;
  mica_datum *data; // One for each image.
} image_call;

// The first argument that is the same memref as this one.
static size_t first_alike(const image_call *call, size_t index) {
  const mica_type *type = call->inputs[index];
  size_t first = 0;
  while (call->inputs[first] != type ||
         memcmp(call->images[first], call->images[index], image_size(&call->format, type)) != 0)
    first++;
  return first;
}

// An image is read as a view of the heap, and a tensor is a value.
static bool make_value(mica_machine *machine, const mica_type *tensor, mica_datum *datum) {
  const mica_array *view = datum->as.array;
  datum->as.array = mica_array_create(machine, mica_type_element(tensor), mica_array_shape(view), mica_array_rank(view),
                                      MICA_STORAGE_VALUE);
  return datum->as.array && mica_array_copy(datum->as.array, view);
}

static bool read_argument(const image_call *call, size_t index) {
  const mica_type *type = call->inputs[index];
  const size_t first = mica_type_kind_of(type) == MICA_TYPE_MEMREF ? first_alike(call, index) : index;
  call->data[index] = call->data[first];
  return first != index ||
         (image_read(&call->format, type, call->images[index], &call->data[index]) &&
          (mica_type_kind_of(type) != MICA_TYPE_TENSOR || make_value(call->format.machine, type, &call->data[index])));
}

static bool write_result(const image_call *call, const mica_type *type, size_t index) {
  if (mica_type_is_shaped(type) && mica_type_rank(type) == MICA_UNRANKED)
    return MICA_OP_ERROR(call->function, "returned {}, which needs a rank to come back from the interpreter", type);
  if (call->data[index].kind == MICA_DATUM_POISON)
    return MICA_OP_ERROR(call->function, "returned poison");
  if (call->data[index].kind == MICA_DATUM_ATTR)
    return MICA_OP_ERROR(call->function, "returned {}, which has no bytes", call->data[index].as.attr);
  return image_write(&call->format, type, call->images[index], &call->data[index]);
}

static bool make_call(image_call *call, const mica_type *signature) {
  const size_t inputs = mica_type_input_count(signature), results = mica_type_result_count(signature);
  call->data = MICA_SCRATCH(mica_type_context(signature), mica_datum, inputs + results);
  bool is_done = true;
  for (size_t i = 0; is_done && i < inputs; i++)
    is_done = read_argument(call, i);
  is_done = is_done && mica_machine_call(call->format.machine, call->function, call->data, call->data + inputs) ==
                           MICA_RUN_FINISHED;
  for (size_t i = 0; is_done && i < inputs; i++)
    if (mica_type_kind_of(call->inputs[i]) == MICA_TYPE_MEMREF)
      is_done = image_write_back(&call->format, call->inputs[i], call->images[i], call->data[i].as.array);
  for (size_t i = 0; is_done && i < results; i++)
    is_done = write_result(call, mica_type_results(signature)[i], inputs + i);
  return is_done;
}

bool mica_native_interpret(mica_machine *machine, const mica_op *function, void *const *images) {
  if (function && !images)
    return MICA_OP_ERROR(function, "cannot be run: {} was given a null 'images'", __func__);
  if (!image_check_signature(function))
    return false;
  const mica_type *signature = mica_op_function_type(function);
  image_call call = {{machine, mica_op_index_width(function)}, function, mica_type_inputs(signature), images, NULL};
  mica_arena *scratch = mica_context_scratch(mica_op_context(function));
  const mica_mark mark = mica_arena_mark(scratch);
  const bool is_done = make_call(&call, signature);
  mica_arena_rewind(scratch, mark);
  return is_done;
}
