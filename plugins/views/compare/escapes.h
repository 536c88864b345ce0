/* A launch that slows down may thereby leave a filter such as "duration < 100us". The gate must still see it.
 */

#pragma once

#include <compare/rdg-pairing.h>
#include <ridgeline.h>

typedef struct {
  RdgInvocation *invocation;
  RdgSubject *scope;     /* the launches that pass now */
  guint8 *passed_before; /* by launch; NULL unless a filter tests something that a build can change */
} Escapes;

void escapes_init (Escapes *self, RdgInvocation *invocation, RdgSubject *scope);
void escapes_clear (Escapes *self);

/* Notes the launches whose like passed in the baseline of @pairing. Returns whether it found them all. */
gboolean escapes_add (Escapes *self, RdgPairing *pairing);

/* Returns the launches that pass now or did so before, or NULL if none has left. */
RdgSubject *escapes_dup_wider_scope (const Escapes *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Escapes, escapes_clear)
