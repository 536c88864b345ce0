#include "escapes.h"

#include <command/rdg-invocation-private.h>
#include <compare/rdg-excerpt.h>

void
escapes_init (Escapes *self, RdgInvocation *invocation, RdgSubject *scope)
{
  RdgProfile *profile = rdg_subject_get_profile (scope);
  const char *const *filter = rdg_options_get_all (rdg_invocation_get_options (invocation), "filter");

  while (*filter && !rdg_filter_tests_measurement (*filter, profile, 0))
    filter++;
  *self = (Escapes) { invocation, scope,
                      *filter ? g_new0 (guint8, rdg_profile_get_n_launches (profile) + 1) : NULL };
}

void
escapes_clear (Escapes *self)
{
  g_clear_pointer (&self->passed_before, g_free);
}

gboolean
escapes_add (Escapes *self, RdgPairing *pairing)
{
  if (!self->passed_before)
    return TRUE;

  RdgSubject *baseline = rdg_pairing_get_baseline (pairing);
  g_autoptr (RdgSubject) passing = rdg_invocation_try_to_narrow (self->invocation, baseline);
  return passing && rdg_pairing_mark_successors (pairing, passing, self->passed_before);
}

RdgSubject *
escapes_dup_wider_scope (const Escapes *self)
{
  RdgProfile *profile = rdg_subject_get_profile (self->scope);
  g_autoptr (GArray) launches = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint launch = 0; self->passed_before && launch < rdg_profile_get_n_launches (profile); launch++)
    if (self->passed_before[launch] || rdg_subject_find_launch (self->scope, launch) != RDG_NO_INDEX)
      g_array_append_val (launches, launch);
  return launches->len > rdg_subject_get_n_launches (self->scope)
             ? rdg_subject_new_for_launches (profile, (const guint *) launches->data, launches->len, NULL)
             : NULL;
}
