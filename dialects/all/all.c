// The list of the dialects that come with Mica. Each follows those that it depends on.
#include <mica/dialects.h>

#include <mica/arith.h>
#include <mica/cf.h>
#include <mica/func.h>
#include <mica/generic.h>
#include <mica/index.h>
#include <mica/irdl.h>
#include <mica/math.h>
#include <mica/memref.h>
#include <mica/scf.h>
#include <mica/shader.h>
#include <mica/ub.h>

bool mica_dialect_register_all(mica_context *context) {
  const mica_dialect_def *const dialects[] = {
      mica_arith_dialect(),   mica_math_dialect(), mica_index_dialect(),  mica_ub_dialect(),
      mica_func_dialect(),    mica_cf_dialect(),   mica_scf_dialect(),    mica_memref_dialect(),
      mica_generic_dialect(), mica_irdl_dialect(), mica_shader_dialect(),
  };
  for (size_t i = 0; i < MICA_COUNT(dialects); i++)
    if (!mica_dialect_register(context, dialects[i]))
      return false;
  return true;
}
