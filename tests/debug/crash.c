// A plugin whose pass kills the process when it gets to a function called `fatal`.
#include <mica/core.h>
#include <mica/pass.h>
#include <mica/plugin.h>

#include <signal.h>

static bool crash(mica_op *op, mica_pass *pass) {
  (void)pass;
  return !mica_str_is(mica_attr_string_value(mica_op_attr(op, "sym_name")), "fatal") || raise(SIGKILL) == 0;
}

static const mica_pass_def passes[] = {{MICA_PASS("crash", "Crashes."), .anchor = "func.func", .run = crash}, {0}};

static bool load(mica_context *context, void *user_data) {
  (void)user_data;
  return mica_pass_register(context, passes);
}

MICA_PLUGIN("crash", load)
