// Messages on standard input and output, each a header that gives its length and then JSON.
#ifndef MICA_LSP_CHANNEL_H
#define MICA_LSP_CHANNEL_H

#include <mica/container.h>

#include <jansson.h>

enum { CHANNEL_BUFFER_SIZE = 64 << 10 };

typedef struct channel {
  FILE *output;
  size_t next, end; // The bytes of `input` that have not been taken.
  char input[CHANNEL_BUFFER_SIZE];
} channel;

// Until it is closed, what a plugin prints goes to standard error. False after telling the user why.
bool channel_open(channel *link);
void channel_close(channel *link);

// Waits for a message, which is NULL if it is no JSON or is too long. False at the end of the input.
bool channel_receive(channel *link, json_t **message);
// Whether receiving would have to wait.
bool channel_is_idle(const channel *link);
// Sends an object, and frees it. `result`, if it has `data`, is the JSON text of one more member of that name.
void channel_send(channel *link, json_t *message, mica_str result);

#endif
