// The files of `--save-result` and `--save-arg`.
#include "saving.h"

#include "driver/output.h"
#include "npy.h"

#include <mica/core.h>

#include <ctype.h>
#include <err.h>
#include <stdlib.h>

typedef struct saved {
  output out;
  const mica_datum *value;
  const mica_type *type;
} saved;

struct saving {
  const mica_op *function;
  saved *items;
  size_t count;
};

static bool add(saving *files, const char *path, const mica_datum *value, const mica_type *type) {
  saved *added = &files->items[files->count];
  *added = (saved){.value = value, .type = type};
  if (!npy_can_hold(mica_type_scalar(type)))
    return MICA_OP_ERROR(files->function, "cannot have its {} saved in {}: NumPy has no dtype for such elements", type,
                         path);
  if (!output_open(&added->out, path))
    return false;
  files->count++;
  return true;
}

static bool add_argument(saving *files, const char *text, const mica_datum *arguments) {
  const mica_type *signature = mica_op_function_type(files->function);
  char *end;
  const size_t index = strtoul(text, &end, 10);
  if (!isdigit((unsigned char)*text) || *end != '=') {
    warnx("error: --save-arg takes the number of an input and a file, as in 0=out.npy, not '%s'", text);
    return false;
  }
  const mica_type *type = index < mica_type_input_count(signature) ? mica_type_inputs(signature)[index] : NULL;
  if (mica_type_kind_of(type) != MICA_TYPE_MEMREF)
    return MICA_OP_ERROR(files->function, "has no memref as input {} for --save-arg; inputs count from 0", index);
  return add(files, end + 1, &arguments[index], type);
}

saving *saving_begin(const mica_op *function, const text_list *result_files, const mica_datum *results,
                     const text_list *argument_files, const mica_datum *arguments) {
  mica_arena *arena = mica_context_arena(mica_op_context(function));
  const mica_type *signature = mica_op_function_type(function);
  saving *files = MICA_NEW(arena, saving, 1);
  *files = (saving){function, MICA_NEW(arena, saved, result_files->count + argument_files->count), 0};
  bool is_open = result_files->count <= mica_type_result_count(signature) ||
                 MICA_OP_ERROR(function, "has {} results, but was given {} of --save-result",
                               mica_type_result_count(signature), result_files->count);
  for (size_t i = 0; is_open && i < result_files->count; i++)
    is_open = add(files, result_files->items[i], &results[i], mica_type_results(signature)[i]);
  for (size_t i = 0; is_open && i < argument_files->count; i++)
    is_open = add_argument(files, argument_files->items[i], arguments);
  if (!is_open)
    saving_end(files, false);
  return is_open ? files : NULL;
}

bool saving_end(saving *files, bool keep) {
  for (const saved *item = files->items; keep && item < files->items + files->count; item++)
    keep = npy_write(item->out.file, item->out.name, item->value, item->type) && fflush(item->out.file) == 0 &&
           !ferror(item->out.file);
  for (size_t i = 0; i < files->count; i++)
    keep = output_close(&files->items[i].out, keep);
  return keep;
}
