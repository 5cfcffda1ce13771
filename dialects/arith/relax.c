// `arith-relax-floats`: sets fast-math flags on every op that can hold them, in any dialect.
#include "parts.h"

#include <mica/parse.h>
#include <mica/pass.h>

static const void *read_flags(mica_pass *pass, mica_arena *arena) {
  const char *flags = mica_pass_option_text(pass, "flags");
  mica_buffer *text = mica_buffer_create(arena);
  mica_buffer_printf(text, "#arith.fastmath<%s>", *flags ? flags : "reassoc,contract,arcp,afn");
  return mica_attr_from_text(mica_arena_context(arena), mica_buffer_text(text));
}

static bool run(mica_op *root, mica_pass *pass) {
  const uint64_t added = (uint64_t)mica_attr_int_value(mica_pass_state(pass));
  MICA_EACH_NESTED_OP (op, root) {
    const mica_attr *flags =
        mica_op_kind_find_field(mica_op_kind_of(op), "fastmath") ? mica_op_attr(op, "fastmath") : NULL;
    if (mica_attr_is(flags, "arith.fastmath"))
      mica_op_set_attr(
          op, "fastmath",
          mica_attr_enum(mica_op_context(op), "arith.fastmath", (uint64_t)mica_attr_int_value(flags) | added));
  }
  return true;
}

static const mica_pass_def passes[] = {
    {MICA_PASS("arith-relax-floats", "Lets later passes depart from IEEE 754, by setting fast-math flags."),
     .description = "By default they are `reassoc,contract,arcp,afn`, which assume nothing of NaNs or infinities.",
     .options = "flags: string", .prepare = read_flags, .run = run, .gives_way = true},
    {0},
};

const mica_dialect_def arith_relax_part = {MICA_DIALECT_PART, .passes = passes};
