// The life of the server, and the table of its methods. It takes one message at a time, and reads a changed document
// only when a request needs that or no message waits, so a burst of keys costs one reading.
#include "server.h"

#include "channel.h"
#include "query.h"

#include <err.h>

enum {
  NOT_JSON = -32700,
  INVALID_REQUEST = -32600,
  NO_SUCH_METHOD = -32601,
  INVALID_PARAMS = -32602,
  NOT_INITIALIZED = -32002,
  REQUEST_FAILED = -32803,
};

typedef enum phase { PHASE_NEW, PHASE_SERVING, PHASE_SHUT_DOWN } phase;

typedef struct server {
  workspace *work;
  phase now;
  bool counts_bytes, is_exiting;
  mica_string_map *documents; // By URI.
  channel link;
} server;

// Sending

static void send_result(server *self, json_t *id, json_t *result) {
  channel_send(&self->link, json_pack("{sO so?}", "id", id, "result", result), (mica_str){0});
}

static void send_error(server *self, json_t *id, int code, const char *reason) {
  channel_send(&self->link, json_pack("{sO? s{siss}}", "id", id, "error", "code", code, "message", reason),
               (mica_str){0});
}

static void notify(server *self, const char *method, json_t *params) {
  channel_send(&self->link, json_pack("{ss so}", "method", method, "params", params), (mica_str){0});
}

static void publish(server *self, const document *file, json_t *diagnostics) {
  notify(self, "textDocument/publishDiagnostics",
         json_pack("{sO sI so}", "uri", file->uri, "version", file->version, "diagnostics", diagnostics));
}

static void read_changed_documents(server *self) {
  for (const mica_string_entry *next = mica_string_map_first(self->documents); next;
       next = mica_string_entry_next(next)) {
    document *file = next->value;
    if (file->is_stale) {
      document_read(file, self->work);
      publish(self, file, list_diagnostics(file));
    }
  }
}

// Notifications

static document *find_document(const server *self, json_t *params) {
  const mica_str uri = string_of(json_object_get(json_object_get(params, "textDocument"), "uri"));
  return uri.data ? mica_string_map_get(self->documents, uri) : NULL;
}

static void close_document(server *self, document *file) {
  publish(self, file, json_array());
  mica_string_map_set(self->documents, string_of(file->uri), NULL);
  document_destroy(file);
}

static void open_document(server *self, json_t *item) {
  json_t *uri = json_object_get(item, "uri");
  document *file = json_is_string(uri) ? document_create(uri, self->counts_bytes) : NULL;
  if (file && document_change(file, item)) {
    file->version = json_integer_value(json_object_get(item, "version"));
    file = mica_string_map_set(self->documents, string_of(uri), file);
  }
  document_destroy(file);
}

// Once a change is lost, the text here is not the editor's, and an edit that was made for it would damage that.
static void change_document(server *self, document *file, json_t *params) {
  enum { ERROR_MESSAGE = 1 };
  json_t *changes = json_object_get(params, "contentChanges");
  bool is_in_step = json_is_array(changes);
  for (size_t i = 0; is_in_step && i < json_array_size(changes); i++)
    is_in_step = document_change(file, json_array_get(changes, i));
  file->version = json_integer_value(json_object_get(json_object_get(params, "textDocument"), "version"));
  if (is_in_step)
    return;
  notify(self, "window/showMessage",
         json_pack("{si ss+}", "type", ERROR_MESSAGE, "message", "A change could not be followed; close and reopen ",
                   json_string_value(file->uri)));
  close_document(self, file);
}

static void take_notice(server *self, mica_str method, json_t *params) {
  document *file = find_document(self, params);
  if (mica_str_is(method, "exit"))
    self->is_exiting = true;
  else if (mica_str_is(method, "textDocument/didOpen") && self->now == PHASE_SERVING)
    open_document(self, json_object_get(params, "textDocument"));
  else if (mica_str_is(method, "textDocument/didChange") && file)
    change_document(self, file, params);
  else if (mica_str_is(method, "textDocument/didClose") && file)
    close_document(self, file);
}

// Requests

typedef struct method {
  const char *name;
  json_t *(*answer)(query *asked);
  bool has_position;
} method;

static const method methods[] = {
    {"textDocument/definition", answer_definition, true},
    {"textDocument/references", answer_references, true},
    {"textDocument/documentHighlight", answer_highlights, true},
    {"textDocument/hover", answer_hover, true},
    {"textDocument/completion", answer_completion, true},
    {"textDocument/prepareRename", answer_rename_range, true},
    {"textDocument/rename", answer_rename, true},
    {"textDocument/documentSymbol", answer_symbols, false},
    {"textDocument/semanticTokens/full", answer_colors, false},
    {"textDocument/semanticTokens/range", answer_colors, false},
    {"textDocument/formatting", answer_formatting, false},
};

static json_t *list_capabilities(const server *self) {
  enum { SYNC_INCREMENTALLY = 2 };
  static const char *const plain[] = {"definitionProvider", "referencesProvider",     "documentHighlightProvider",
                                      "hoverProvider",      "documentSymbolProvider", "documentFormattingProvider"};
  json_t *all = json_pack("{ss s{sbsi} s{sb} s{s[ssssss]} s{sosbsb}}",                             //
                          "positionEncoding", self->counts_bytes ? "utf-8" : "utf-16",             //
                          "textDocumentSync", "openClose", true, "change", SYNC_INCREMENTALLY,     //
                          "renameProvider", "prepareProvider", true,                               //
                          "completionProvider", "triggerCharacters", "%", "^", "@", "#", "!", ".", //
                          "semanticTokensProvider", "legend", colors_legend(), "full", true, "range", true);
  for (size_t i = 0; i < MICA_COUNT(plain); i++)
    json_object_set_new(all, plain[i], json_true());
  return all;
}

static json_t *initialize(server *self, json_t *params) {
  json_t *general = json_object_get(json_object_get(params, "capabilities"), "general");
  json_t *encodings = json_object_get(general, "positionEncodings");
  for (size_t i = 0; i < json_array_size(encodings); i++)
    self->counts_bytes |= mica_str_is(string_of(json_array_get(encodings, i)), "utf-8");
  self->now = PHASE_SERVING;
  const mica_tool_def *tool = self->work->tool;
  return json_pack("{so s{ssss}}", "capabilities", list_capabilities(self), "serverInfo", "name", tool->name, "version",
                   tool->version ? tool->version : mica_version());
}

static void answer_query(server *self, json_t *id, const method *wanted, query *asked) {
  if (wanted->has_position) {
    asked->known = document_part_at(asked->file, asked->offset);
    asked->offset -= asked->known->offset;
  }
  asked->arena = mica_arena_create(NULL);
  json_t *result = wanted->answer(asked);
  if (asked->refusal)
    send_error(self, id, REQUEST_FAILED, asked->refusal);
  else if (asked->answer_text.data)
    channel_send(&self->link, json_pack("{sO}", "id", id), asked->answer_text);
  else
    send_result(self, id, result);
  mica_arena_destroy(asked->arena);
}

static void take_query(server *self, json_t *id, mica_str method_name, json_t *params) {
  size_t index = 0;
  while (index < MICA_COUNT(methods) && !mica_str_is(method_name, methods[index].name))
    index++;
  query asked = {self->work, .params = params, .file = find_document(self, params)};
  read_changed_documents(self);
  if (index == MICA_COUNT(methods))
    send_error(self, id, NO_SUCH_METHOD, "the server has no such method");
  else if (!asked.file)
    send_error(self, id, INVALID_PARAMS, "this document is not open");
  else if (methods[index].has_position &&
           !document_offset(asked.file, json_object_get(params, "position"), &asked.offset))
    send_error(self, id, INVALID_PARAMS, "the request needs a position");
  else
    answer_query(self, id, &methods[index], &asked);
}

static void take_request(server *self, json_t *id, mica_str method_name, json_t *params) {
  const bool initializes = mica_str_is(method_name, "initialize");
  if (self->now == PHASE_NEW && initializes) {
    send_result(self, id, initialize(self, params));
  } else if (self->now == PHASE_NEW) {
    send_error(self, id, NOT_INITIALIZED, "the first request must be `initialize`");
  } else if (self->now == PHASE_SHUT_DOWN || initializes) {
    send_error(self, id, INVALID_REQUEST, initializes ? "the server has been initialized" : "the server has shut down");
  } else if (mica_str_is(method_name, "shutdown")) {
    self->now = PHASE_SHUT_DOWN;
    send_result(self, id, NULL);
  } else {
    take_query(self, id, method_name, params);
  }
}

// The server asks nothing, so it drops what looks like an answer.
static void take_message(server *self, json_t *message) {
  json_t *id = json_object_get(message, "id"), *params = json_object_get(message, "params");
  const mica_str method_name = string_of(json_object_get(message, "method"));
  const bool has_id = json_is_string(id) || json_is_number(id);
  if (!message)
    send_error(self, NULL, NOT_JSON, "the message is not JSON, or is too long");
  else if (method_name.data && has_id)
    take_request(self, id, method_name, params);
  else if (method_name.data && !id)
    take_notice(self, method_name, params);
  else if (!json_object_get(message, "result") && !json_object_get(message, "error"))
    send_error(self, has_id ? id : NULL, INVALID_REQUEST, "the message is no request and no notification");
}

static void serve(server *self) {
  for (json_t *message; !self->is_exiting && !ferror(self->link.output) && channel_receive(&self->link, &message);) {
    take_message(self, message);
    json_decref(message);
    if (self->now == PHASE_SERVING && channel_is_idle(&self->link))
      read_changed_documents(self);
  }
  if (self->now != PHASE_SHUT_DOWN)
    warnx("error: the editor left without asking for a shutdown");
}

bool serve_editor(workspace *work) {
  mica_arena *arena = mica_arena_create(NULL);
  server *self = MICA_NEW(arena, server, 1);
  self->work = work;
  self->documents = mica_string_map_create(arena);
  if (channel_open(&self->link)) {
    serve(self);
    channel_close(&self->link);
  }
  const bool is_shut_down = self->now == PHASE_SHUT_DOWN;
  for (const mica_string_entry *next = mica_string_map_first(self->documents); next;
       next = mica_string_entry_next(next))
    document_destroy(next->value);
  mica_arena_destroy(arena);
  return is_shut_down;
}
