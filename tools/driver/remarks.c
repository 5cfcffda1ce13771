// As in MLIR, an expression must match the whole of a category.
#include "remarks.h"

#include <err.h>

static bool matches(const remark_filters *filters, size_t index, const char *category) {
  regmatch_t match;
  return filters->is_compiled[index] && regexec(&filters->patterns[index], category, 1, &match, 0) == 0 &&
         match.rm_so == 0 && !category[match.rm_eo];
}

static bool is_chosen(mica_remark_kind kind, const char *category, void *filters) {
  return matches(filters, kind, category) || matches(filters, ALL_REMARKS, category);
}

bool remark_filters_install(remark_filters *filters, mica_session *session) {
  for (size_t i = 0; i < REMARK_FILTERS; i++) {
    if (!filters->texts[i])
      continue;
    const int fault = regcomp(&filters->patterns[i], filters->texts[i], REG_EXTENDED);
    if (fault) {
      char reason[128];
      regerror(fault, &filters->patterns[i], reason, sizeof reason);
      warnx("error: '%s' is no regular expression for choosing remarks: %s", filters->texts[i], reason);
      return false;
    }
    filters->is_compiled[i] = true;
    mica_session_set_remark_filter(session, is_chosen, filters);
  }
  return true;
}

void remark_filters_release(remark_filters *filters) {
  for (size_t i = 0; i < REMARK_FILTERS; i++)
    if (filters->is_compiled[i])
      regfree(&filters->patterns[i]);
}
