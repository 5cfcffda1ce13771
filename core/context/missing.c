// Reporting an argument that is missing.
#include "context/missing.h"

#include "ir/misuse.h"

bool missing_report(const char *call, mica_context *context, mica_severity severity, const char *parameter) {
  context = context ? context : checking_context;
  if (!context)
    return false;
  if (severity == MICA_ERROR)
    return misuse_report(call, context, MICA_LOC_UNKNOWN, MICA_MESSAGE("was given a null '{}'", parameter));
  return mica_diagnostic_emit(
      MICA_DIAGNOSTIC(context, severity, MICA_LOC_UNKNOWN, "{} was given a null '{}'", call, parameter));
}

bool missing_report_to_session(const char *call, mica_session *session, const char *parameter) {
  session_report(session, NULL, MICA_MESSAGE("{} was given a null '{}'", call, parameter));
  return false;
}
