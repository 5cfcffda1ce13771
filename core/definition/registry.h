// Every name that a context's tables define or mention, and what it has been compiled to.
//
// Registering a dialect only enters names, so it is quick. Any thread may look a name up without a lock; whatever is
// compiled on first use is made under the context's lock and published last.
#ifndef MICA_DEFINITION_REGISTRY_H
#define MICA_DEFINITION_REGISTRY_H

#include "context/context.h"
#include "definition/op_kind.h"

// Enums share the space of attributes.
typedef enum name_space { SPACE_DIALECT, SPACE_OP, SPACE_TYPE, SPACE_ATTR, SPACE_TRAIT, SPACE_INTERFACE } name_space;

// What others have added to a name: a dialect's hook, an interface's table or a trait's text.
typedef struct addition {
  struct addition *next;
  bool (*hook)(mica_dialect *dialect, void *user_data);
  void *user_data;
  const void *interface;
  mica_interface interface_id;
  const char *trait;
} addition;

typedef struct definition {
  intern_entry entry;
  name_space space;
  mica_str name; // With a zero after it.
  uint32_t id;   // Of a trait or an interface. Zero until it is asked for.
  addition *additions;
  struct {
    const void *_Atomic table; // NULL while no dialect defines the name.
    mica_dialect *dialect;
    bool is_enum, is_compiling, gives_way;
    bool waits_for_turn;    // See `definition_may_compile`.
    void *draft;            // A schema that is not complete.
    void *_Atomic compiled; // The op kind or schema.
  } meaning;
} definition;

typedef struct dialect_part {
  struct dialect_part *next;
  mica_dialect_def def;
  bool is_dormant; // Its names have not been entered yet.
} dialect_part;

struct mica_dialect {
  mica_context *context;
  mica_dialect *next;  // In order of name.
  mica_dialect *older; // Among those that are due a call of `release`.
  mica_str name;
  dialect_part parts;
  bool is_initializing;
  bool is_substitute; // It has taken the place of one that gave way.
  bool is_overridden; // It is a substitute, or one of its own tables has given way.
  struct {
    bool parses, rewrites;
  } in_turn; // Some part that does so has not promised `parses_in_parallel`, or `rewrites_in_parallel`.
};

typedef struct saved_bytes {
  void *place;
  size_t size;
  char bytes[sizeof((definition *)0)->meaning];
} saved_bytes;

typedef struct plugin {
  void *library;
  bool has_loaded;
} plugin;

struct registry {
  intern_set names;
  mica_dialect *first, *newest;
  uint32_t kind_count, trait_count, interface_count;
  uint32_t open_registrations;
  _Atomic bool has_data_layout; // Whether an op or attribute with that interface has been compiled.
  _Atomic bool has_dormant_parts;
  bool rewrites_in_turn; // An op was given an interface by other than a dialect that `rewrites_in_parallel`.
  _Atomic uint32_t unfinished_schemas; // A finished one may refer to them, so other threads wait for the lock.
  VECTOR(saved_bytes) journal;
  VECTOR(plugin) plugins;
};

// The entry for a name, or NULL if it was never mentioned.
definition *definition_find(const mica_context *context, name_space space, mica_str name);
// The same, made if need be.
definition *definition_get(mica_context *context, name_space space, mica_str name);
// The entry for a name that a dialect defines, or NULL.
definition *definition_with_table(const mica_context *context, name_space space, mica_str name);
// A table's warnings are given only once, as it is compiled, and those of a thread that reads text ahead of its turn
// are never shown. So ask this, under the lock, before compiling and again before keeping the result. False after an
// error.
bool definition_may_compile(mica_context *context, definition *entry, mica_loc loc);
// Adds to the end of an entry's additions.
void definition_add(mica_context *context, definition *entry, addition added);

// The defined name that `typed` is most likely a misspelling of, or NULL.
const char *definition_nearest(mica_context *context, name_space space, mica_str typed);
// Reports that no dialect defines a name. `what` is "op", "type" or "attribute". Returns false.
bool definition_refuse(mica_context *context, name_space space, const char *what, mica_str name, mica_loc loc);

// A registration can be taken back whole, with those nested in it.
typedef struct registration {
  size_t journal_count, node_count;
} registration;

// Takes the context's lock. Returns false after a diagnostic if a pipeline is running.
bool registration_begin(mica_context *context, registration *open);
// Keeps or undoes all that happened since. Returns `keep`.
bool registration_end(mica_context *context, const registration *open, bool keep);
// Notes a small object that is about to change, so that a failed registration restores it.
void registration_save(mica_context *context, void *place, size_t size);
#define REGISTRATION_SAVE(context, object) registration_save(context, (void *)&(object), sizeof(object))

// Enters the names of a new part, unless it can stay dormant. Returns false after a diagnostic.
bool part_define(mica_dialect *dialect, dialect_part *part);
// Takes back the names that a dialect has entered.
void dialect_undefine(const mica_dialect *dialect);
// Enters the names of all dormant parts, if `dialect` has one or is NULL.
void registry_wake(mica_context *context, const mica_dialect *dialect);
// Whether a part's patterns are among the canonical ones now.
bool part_has_live_patterns(const mica_dialect *dialect, const dialect_part *part);

// The part of a name before its first dot, or the empty string.
mica_str name_dialect(mica_str name);
// Takes the next name from a `depends` string, or gives an empty one.
mica_str next_dependency(const char **rest);
// The first dialect of a `depends` string that is not registered, or an empty name.
mica_str registry_missing_dependency(const mica_context *context, const char *depends);
// Whether all that a dialect depends on is registered. If not, reports that at `loc`.
bool dialect_has_dependencies(const mica_dialect *dialect, mica_loc loc);
// What the dialect's `locate` hook says, if it has one that knows.
mica_loc dialect_locate(const mica_dialect *dialect, const char *table, const char *member, const char *at,
                        mica_loc otherwise);
// The `@name` predicate of a dialect or of one that it depends on, with fields that it lacks as zero, or NULL.
// `user` names the table that asks.
const mica_predicate_def *dialect_find_predicate(const mica_dialect *dialect, const char *user, mica_str name);

const mica_dialect_def *builtin_dialect(void);
void plugins_unload(mica_context *context);

#endif
