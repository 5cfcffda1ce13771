// The flags that choose remarks by regular expressions on the names of passes.
#ifndef MICA_TOOLS_REMARKS_H
#define MICA_TOOLS_REMARKS_H

#include <mica/remark.h>

#include <regex.h>

// There is a filter for each `mica_remark_kind`, and one for all.
enum { ALL_REMARKS = MICA_REMARK_ANALYSIS + 1, REMARK_FILTERS };

typedef struct remark_filters {
  const char *texts[REMARK_FILTERS]; // NULL for those that are not given.
  regex_t patterns[REMARK_FILTERS];
  bool is_compiled[REMARK_FILTERS];
} remark_filters;

// Has the session make the remarks that the texts choose. Returns false after telling the user why it cannot.
bool remark_filters_install(remark_filters *filters, mica_session *session);
void remark_filters_release(remark_filters *filters);

#endif
