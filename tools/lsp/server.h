// The language server.
#ifndef MICA_LSP_SERVER_H
#define MICA_LSP_SERVER_H

#include "driver/workspace.h"

// Serves one editor on standard input and output, with the dialects of an open workspace, until it says to exit or goes
// away. Returns whether it asked for a shutdown first.
bool serve_editor(workspace *work);

#endif
