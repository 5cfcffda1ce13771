// `mica` with the dialects that arith's tests use, but for arith.
#include <mica/cf.h>
#include <mica/func.h>
#include <mica/index.h>
#include <mica/memref.h>
#include <mica/scf.h>
#include <mica/tool.h>
#include <mica/ub.h>

static bool setup(mica_context *context, void *user_data) {
  (void)user_data;
  const mica_dialect_def *const dialects[] = {mica_ub_dialect(),  mica_func_dialect(),   mica_cf_dialect(),
                                              mica_scf_dialect(), mica_memref_dialect(), mica_index_dialect()};
  for (size_t i = 0; i < MICA_COUNT(dialects); i++)
    if (!mica_dialect_register(context, dialects[i]))
      return false;
  return true;
}

int main(int argc, char **argv) {
  return mica_main(argc, argv, &(mica_tool_def){MICA_TOOL("mica-without-arith", "1"), .setup = setup});
}
