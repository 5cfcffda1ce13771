// The section `{-# ... #-}`, which carries the blobs of `dense_resource` attributes.
#ifndef MICA_FILE_RESOURCES_H
#define MICA_FILE_RESOURCES_H

#include "lex/parser.h"

bool parse_resource_section(mica_parser *parser);
// Gives the context the external resources of all sections, at the end of the file.
void keep_external_resources(mica_parser *parser);

#endif
