// The program becomes a shared object, with a bridge that gives every function one signature for its host to call.
#include "compile.h"

#include "bridge.h"
#include "driver/process.h"
#include "driver/text.h"
#include "image.h"

#include <mica/core.h>
#include <mica/llvm.h>
#include <mica/native.h>
#include <mica/pass.h>

// Takes a copy of the function's module to the `llvm` dialect, and adds its bridge.
static bool lower(mica_op *copy, const mica_op *function, mica_arena *arena) {
  const mica_attr *name = mica_symbol_name(function);
  // What is private may be renamed, and so cannot clash with the functions of C that lowered code calls.
  MICA_EACH_OP (op, mica_op_entry(copy, 0))
    if (mica_op_is(op, "func.func") && mica_op_entry(op, 0))
      mica_symbol_set_visibility(op, mica_symbol_name(op) == name ? MICA_PUBLIC : MICA_PRIVATE);
  return mica_op_run_passes(copy, "lower-to-llvm") &&
         bridge_add_entry(mica_symbols_find(mica_symbols_create(arena), copy, name), mica_op_function_type(function));
}

static bool write_llvm(const mica_op *function, compile_hook_fn complete, mica_buffer *text, mica_arena *arena) {
  const mica_op *module = mica_op_parent(function);
  mica_op *copy = mica_op_clone(module, NULL);
  const bool is_lowered = lower(copy, function, arena);
  if (is_lowered && complete)
    complete(copy, module);
  const bool is_written = is_lowered && mica_llvm_write(copy, mica_write_buffer, text);
  if (!complete)
    mica_op_erase(copy);
  return is_written;
}

// The program's own functions are bound to each other, even if its host has some of the same names.
static bool run_clang(const mica_op *function, const char *clang, mica_str text, const char *path, mica_arena *arena) {
  // GCC's library rounds to bf16 only from version 13 on, so LLVM's comes after it.
  const char *runtime = text_find(text, "bfloat") ? "--rtlib=compiler-rt" : NULL;
  const char *arguments[] = {clang, "-O3", "-march=native", "-w",    "-fPIC", "-shared", "-Wl,-Bsymbolic", "-x",
                             "ir",  "-",   "-lm",           "-lgcc", "-o",    path,      runtime,          NULL};
  process_result result;
  if (!process_run(&(process_request){clang, arguments, .input = text}, arena, &result))
    return MICA_OP_ERROR(function, "was not compiled, since {} did not start", clang);
  return !result.status || MICA_OP_ERROR(function, "was not compiled by {}, which must be of version 20 or later:\n{}",
                                         clang, result.errors);
}

bool compile_function(const mica_op *function, const char *path, const char *clang, compile_hook_fn complete) {
  if (!image_check_signature(function))
    return false;
  if (!mica_op_parent(function))
    return MICA_OP_ERROR(function, "must be in a module to be compiled");
  mica_context *context = mica_op_context(function);
  const mica_mark mark = mica_arena_mark(mica_context_scratch(context));
  mica_arena *arena = mica_arena_create(context);
  mica_buffer *text = mica_buffer_create(arena);
  clang = clang ? clang : process_find_llvm_tool("clang", arena);
  const bool is_compiled =
      (clang ||
       MICA_OP_ERROR(function, "needs Clang 20 or later on PATH to run natively; on Debian, install clang-22")) &&
      write_llvm(function, complete, text, arena) && run_clang(function, clang, mica_buffer_text(text), path, arena);
  mica_arena_destroy(arena);
  mica_arena_rewind(mica_context_scratch(context), mark);
  return is_compiled;
}

bool mica_native_compile(const mica_op *function, const char *path) {
  if (function && !path)
    return MICA_OP_ERROR(function, "cannot be compiled: {} was given a null 'path'", __func__);
  return compile_function(function, path, NULL, NULL);
}
