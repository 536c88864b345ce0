/* Times that cannot be true, whichever profiler wrote them. */

#include <glib/gi18n-lib.h>

#include "model/track-private.h"

#define SECOND G_GINT64_CONSTANT (1000000000)
/* Neighbours on a stream overlap a little, and a short one may lie wholly within the one before. */
#define FEWEST_ENCLOSED 3

typedef struct {
  guint launch; /* the one that ends last so far */
  gint64 end;
  gint64 last_end;
  guint n_enclosed;
} Stream;

/* A clock may begin at 0, but then the next launch is not far behind. */
static gboolean
is_stamped_zero (double duration, gint64 first_other)
{
  return duration == 0 ||
         (first_other != G_MAXINT64 &&
          (first_other >= 60 * SECOND || (first_other >= SECOND && duration >= (double) first_other)));
}

static void
drop_zero_stamps (RdgProfile *self)
{
  gint64 *starts = (gint64 *) self->launch_starts->data;
  gint64 first_other = G_MAXINT64;
  guint count = 0;

  for (guint i = 0; i < self->launch_starts->len; i++)
    if (starts[i] != 0 && starts[i] != RDG_NO_TIME)
      first_other = MIN (first_other, starts[i]);
  for (guint i = 0; i < self->launch_starts->len; i++) {
    if (starts[i] == 0 && is_stamped_zero (rdg_profile_get_launch_duration (self, i), first_other)) {
      starts[i] = RDG_NO_TIME;
      rdg_profile_set_launch_duration (self, i, NAN);
      count++;
    }
  }
  if (count > 0)
    rdg_profile_warn (self,
                      ngettext ("%u launch is stamped 0, so it has no time and is in no sum or mean",
                                "%u launches are stamped 0, so they have no time and are in no sum or mean",
                                count),
                      count);
}

static void
flag_overrun (RdgProfile *self, guint launch)
{
  RdgMetric *flags = rdg_profile_add_metric (self, "suspect_time", NULL);

  if (column_is_empty (&flags->column))
    for (guint i = 0; i < rdg_profile_get_n_launches (self); i++)
      rdg_metric_set_number (flags, i, 0);
  rdg_metric_set_number (flags, launch, 1);
}

/* Launches are in start order. The kernels of one graph share a correlation, and may run side by side. */
static void
flag_overruns (RdgProfile *self)
{
  g_autoptr (GHashTable) streams = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  guint first = RDG_NO_INDEX;
  guint count = 0;

  for (guint i = 0; i < self->launch_places->len; i++) {
    LaunchPlace place = profile_get_launch_place (self, i);
    gint64 start = 0;
    gint64 end = 0;

    if (!place.track || place.track->id == RDG_NO_ID || !profile_get_launch_span (self, i, &start, &end))
      continue;

    Stream *stream = g_hash_table_lookup (streams, place.track);
    if (!stream) {
      g_hash_table_insert (streams, place.track, g_memdup2 (&(Stream) { i, end, start }, sizeof (Stream)));
    } else if (end >= stream->end) {
      *stream = (Stream) { i, end, start };
    } else if (start >= stream->last_end &&
               (place.correlation == RDG_NO_ID ||
                place.correlation != profile_get_launch_place (self, stream->launch).correlation)) {
      stream->last_end = end;
      if (++stream->n_enclosed == FEWEST_ENCLOSED) {
        flag_overrun (self, stream->launch);
        first = MIN (first, stream->launch);
        count++;
      }
    }
  }
  /* Its filter must work on a sound trace too, and on the sound ranks of a job. */
  if (count == 0 && self->launch_places->len > 0 && !rdg_profile_find_metric (self, "suspect_time")) {
    RdgMetric *none = rdg_profile_add_metric (self, "suspect_time", NULL);

    rdg_metric_set_constant (none, 0, NULL);
    rdg_metric_add_flags (none, RDG_METRIC_HIDDEN);
  }
  if (count > 0)
    rdg_profile_warn (
        self,
        ngettext ("%u launch (number %u) lasts past several later ones on its stream, so its time "
                  "cannot be right; the filter “not suspect_time” leaves it out",
                  "%u launches (the first is number %u) last past several later ones on their "
                  "streams, so their times cannot be right; the filter “not suspect_time” leaves "
                  "them out",
                  count),
        count, first);
}

void
profile_check_times (RdgProfile *self)
{
  drop_zero_stamps (self);
  flag_overruns (self);
}
