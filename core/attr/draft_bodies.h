// Text that is read ahead of its turn must leave no trace until it is accepted. Uniquing leaves none that anyone can
// see, but giving a recursive type its body does. So while a thread's `draft_bodies` are set, it keeps new bodies to
// itself.
#ifndef MICA_ATTR_DRAFT_BODIES_H
#define MICA_ATTR_DRAFT_BODIES_H

#include <mica/memory.h>

typedef struct draft_bodies {
  mica_list *types; // In the order in which they got their bodies.
  mica_map *bodies; // By type.
} draft_bodies;

draft_bodies draft_bodies_create(mica_arena *arena);
// Gives the types their bodies for good. Stops, quietly, at one that has been given another meanwhile.
bool draft_bodies_commit(const draft_bodies *drafts);

#endif
