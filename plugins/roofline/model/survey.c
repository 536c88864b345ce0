#include "survey.h"

#include <math.h>

typedef Tally Tallies[MAX_QUANTITIES];

typedef struct {
  double first;
  double last;
} Span;

/* What one pass over the launches adds up. */
typedef struct {
  Tallies *by_dot;
  Tallies *by_hardware;
  Span *spans; /* by dot, or just one */
  gboolean has_starts;
} Pass;

const Roof *
roofs_find (GArray *roofs, guint quantity)
{
  for (guint i = 0; i < roofs->len; i++)
    if (g_array_index (roofs, Roof, i).quantity == quantity)
      return &g_array_index (roofs, Roof, i);
  return NULL;
}

static GArray *
list_roofs (const Reader *reader, const Tally *tallies)
{
  GArray *roofs = g_array_new (FALSE, FALSE, sizeof (Roof));
  Reading mean;

  reader_conclude (reader, tallies, NULL, &mean);
  for (guint i = 0; i < reader->scheme->n_quantities; i++) {
    const Quantity *quantity = &reader->scheme->quantities[i];
    const Gauge *gauge = &mean.gauges[i];
    Roof roof = { i, gauge->peak, gauge->source, !quantity->is_level && gauge->rate == 0, gauge->rate > 0 };
    gboolean is_wanted = !quantity->is_optional || gauge->rate > 0 || gauge->source <= SOURCE_MEASURED;

    if (gauge->source != SOURCE_NONE && is_wanted)
      g_array_append_val (roofs, roof);
  }
  return roofs;
}

static double
get_moment (const Survey *self, const Pass *pass, guint launch)
{
  return pass->has_starts ? (double) rdg_profile_get_launch_start (self->reader->profile, launch) : launch;
}

static Span *
get_span (const Survey *self, const Pass *pass, guint dot)
{
  return &pass->spans[self->reader->scheme->has_samples ? dot : 0];
}

/* Launches are in start order, so a subject's ends are its first and last. */
static void
find_spans (Survey *self, Pass *pass)
{
  RdgSubject *scope = self->reader->subject;
  gboolean is_by_dot = self->reader->scheme->has_samples;
  guint n_launches = rdg_subject_get_n_launches (scope);

  pass->spans = g_new0 (Span, self->dots->len + 1);
  pass->has_starts = TRUE;
  for (guint i = 0; i < n_launches && pass->has_starts; i++)
    pass->has_starts = rdg_profile_get_launch_start (self->reader->profile,
                                                     rdg_subject_get_launch (scope, i)) != RDG_NO_TIME;
  for (guint i = 0; i < (is_by_dot ? self->dots->len : MIN (n_launches, 1)); i++) {
    RdgSubject *subject = is_by_dot ? g_array_index (self->dots, Dot, i).subject : scope;

    pass->spans[i] =
        (Span){ get_moment (self, pass, rdg_subject_get_launch (subject, 0)),
                get_moment (self, pass,
                            rdg_subject_get_launch (subject, rdg_subject_get_n_launches (subject) - 1)) };
  }
  if (pass->has_starts && (!is_by_dot || self->dots->len == 1))
    self->time_span = pass->spans[0].last - pass->spans[0].first;
}

static void
add_specks (Survey *self, const Reading *reading, guint position, double time)
{
  const Reader *reader = self->reader;
  Speck specks[MAX_QUANTITIES];
  guint n_specks = 0;
  gboolean is_above = FALSE;
  Point point;

  self->absent_launches[reading->absence]++;
  for (guint i = 0; i < reader->n_levels; i++) {
    if (!reading_get_point (reading, reading->work, reader->levels[i], &point))
      continue;

    Speck speck = { log2f ((float) point.intensity) * (float) G_LOG_2_BASE_10,
                    n_specks ? specks[0].y : log2f ((float) point.rate) * (float) G_LOG_2_BASE_10,
                    position,
                    reader->levels[i],
                    time > 0 ? (guint8) (MIN (time, 1) * G_MAXUINT8) : 0,
                    point.reached > ABOVE_ROOF };
    is_above |= speck.is_above;
    if (point.reached > self->highest)
      self->highest = point.reached;
    if (isfinite (speck.x) && isfinite (speck.y))
      specks[n_specks++] = speck;
  }
  self->launches_above += is_above;
  g_array_append_vals (self->specks, specks, n_specks);
}

static void
read_launches (Survey *self, const Pass *pass)
{
  const Reader *reader = self->reader;
  guint n_launches = rdg_subject_get_n_launches (reader->subject);
  guint only = reader->only_hardware;
  Reading reading;

  reading_init (&reading);
  for (guint i = 0; i < n_launches; i++) {
    guint launch = rdg_subject_get_launch (reader->subject, i);
    guint dot = self->dot_of[rdg_profile_get_launch_kernel (reader->profile, launch)];
    double weight = reader_read (reader, i, &reading);

    reader_tally (reader, &reading, weight, pass->by_dot[dot]);
    if (pass->by_hardware && only == RDG_NO_INDEX)
      reader_tally (reader, &reading, weight, pass->by_hardware[reader_find_hardware (reader, launch)]);
    if (self->specks) {
      const Span *span = get_span (self, pass, dot);

      add_specks (self, &reading, i,
                  (get_moment (self, pass, launch) - span->first) / (span->last - span->first));
    }
  }
  for (guint i = 0; pass->by_hardware && only != RDG_NO_INDEX && i < self->dots->len; i++)
    tallies_merge (pass->by_hardware[only], pass->by_dot[i]);
}

static void
describe_dot (const Survey *self, RdgSubject *launches, Dot *dot)
{
  const Scheme *scheme = self->reader->scheme;
  double share = rdg_subject_get_timing (launches)->total / self->whole_time;

  dot->subject = launches;
  dot->kernel = rdg_subject_get_kernel (launches);
  dot->hardware = rdg_subject_get_n_launches (launches)
                      ? reader_find_hardware (self->reader, rdg_subject_get_launch (launches, 0))
                      : 0;
  dot->share = share > 0 ? share : 0;
  dot->caveats = 0;
  for (guint i = 0; i < scheme->n_caveats; i++)
    dot->caveats |= rdg_subject_get_value (launches, scheme->caveats[i].when).number > 0 ? 1U << i : 0;
}

static void
list_dots (Survey *self)
{
  GPtrArray *kernels = rdg_subject_get_kernels (self->reader->subject);
  guint n_kernels = rdg_profile_get_n_kernels (self->reader->profile);

  self->dot_of = g_new (guint, n_kernels + 1);
  for (guint i = 0; i < n_kernels; i++)
    self->dot_of[i] = RDG_NO_INDEX;
  self->dots = g_array_sized_new (FALSE, FALSE, sizeof (Dot), kernels->len);
  g_array_set_size (self->dots, kernels->len);
  for (guint i = 0; i < kernels->len; i++) {
    describe_dot (self, kernels->pdata[i], &g_array_index (self->dots, Dot, i));
    self->dot_of[rdg_subject_get_kernel (kernels->pdata[i])] = i;
  }
}

static void
conclude_dots (Survey *self, const Pass *pass)
{
  const Reader *reader = self->reader;
  Point point;

  for (guint i = 0; i < self->dots->len; i++) {
    Dot *dot = &g_array_index (self->dots, Dot, i);

    reader_conclude (reader, pass->by_dot[i], dot->subject, &dot->reading);
    for (guint l = 0; l < reader->n_levels; l++)
      self->has_points_at[reader->levels[l]] |=
          reading_get_point (&dot->reading, dot->reading.work, reader->levels[l], &point);
    if (dot->reading.absence == ABSENCE_NONE)
      self->has_integer_points |= survey_get_quantity (self, dot->reading.work)->is_integer;
  }
}

/* The kernels know their times already, and the scope's own timing would cost a median. */
static double
add_up_time (RdgSubject *scope)
{
  GPtrArray *kernels = rdg_subject_get_kernels (scope);
  double total = 0;

  for (guint i = 0; i < kernels->len; i++)
    total += fmax (rdg_subject_get_timing (kernels->pdata[i])->total, 0);
  return total;
}

/* @whole is a survey of the same profile, or NULL if @scope is all of it. */
static Survey *
survey_new (RdgSubject *scope, gboolean with_specks, const Survey *whole)
{
  Survey *self = g_atomic_rc_box_new0 (Survey);
  Pass pass = { NULL };

  self->serial = own_ceilings_get_serial ();
  self->reader = reader_new (scope);
  self->whole_time = whole ? whole->whole_time : add_up_time (scope);
  self->time_span = NAN;
  list_dots (self);
  pass.by_dot = g_new0 (Tallies, self->dots->len + 1);
  pass.by_hardware = whole ? NULL : g_new0 (Tallies, self->reader->hardware->len);
  if (with_specks) {
    self->specks = g_array_sized_new (FALSE, FALSE, sizeof (Speck), rdg_subject_get_n_launches (scope));
    find_spans (self, &pass);
  }

  read_launches (self, &pass);
  conclude_dots (self, &pass);
  self->roofs = whole ? g_ptr_array_ref (whole->roofs)
                      : g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; pass.by_hardware && i < self->reader->hardware->len; i++)
    g_ptr_array_add (self->roofs, list_roofs (self->reader, pass.by_hardware[i]));

  g_free (pass.by_dot);
  g_free (pass.by_hardware);
  g_free (pass.spans);
  return self;
}

static gboolean
is_current (const Survey *self, RdgProfile *profile)
{
  return self && self->reader->profile == profile && self->serial == own_ceilings_get_serial ();
}

gboolean
survey_serves (const Survey *self, RdgSubject *scope, gboolean with_specks)
{
  return is_current (self, rdg_subject_get_profile (scope)) && (self->specks || !with_specks) &&
         rdg_subject_equal (self->reader->subject, scope);
}

Survey *
survey_update (Survey *earlier, RdgSubject *scope, gboolean with_specks)
{
  RdgProfile *profile = rdg_subject_get_profile (scope);

  if (survey_serves (earlier, scope, with_specks))
    return survey_ref (earlier);
  if (is_current (earlier, profile))
    return survey_new (scope, with_specks, earlier);
  if (rdg_subject_get_n_launches (scope) == rdg_profile_get_n_launches (profile))
    return survey_new (scope, with_specks, NULL);

  g_autoptr (RdgSubject) all = rdg_subject_new (profile);
  g_autoptr (Survey) whole = survey_new (all, FALSE, NULL);
  return survey_new (scope, with_specks, whole);
}

Survey *
survey_ref (Survey *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
survey_clear (gpointer data)
{
  Survey *self = data;

  g_clear_pointer (&self->specks, g_array_unref);
  g_array_unref (self->dots);
  g_ptr_array_unref (self->roofs);
  g_free (self->dot_of);
  reader_free (self->reader);
}

void
survey_unref (Survey *self)
{
  g_atomic_rc_box_release_full (self, survey_clear);
}

const Dot *
survey_find_dot (const Survey *self, guint kernel)
{
  guint index = kernel == RDG_NO_INDEX ? RDG_NO_INDEX : self->dot_of[kernel];

  return index == RDG_NO_INDEX ? NULL : &g_array_index (self->dots, Dot, index);
}

static const Dot *
find_costliest_with_points (const Survey *self)
{
  for (guint i = 0; i < self->dots->len; i++)
    if (g_array_index (self->dots, Dot, i).reading.absence == ABSENCE_NONE)
      return &g_array_index (self->dots, Dot, i);
  return NULL;
}

gboolean
survey_has_points (const Survey *self)
{
  return find_costliest_with_points (self) != NULL;
}

void
survey_measure (const Survey *self, RdgSubject *launches, Dot *dot)
{
  const Dot *of_kernel = survey_find_dot (self, rdg_subject_get_kernel (launches));

  if (of_kernel && rdg_subject_equal (of_kernel->subject, launches)) {
    *dot = *of_kernel;
    dot->subject = launches;
    return;
  }

  g_autoptr (Reader) reader = reader_new (launches);
  describe_dot (self, launches, dot);
  reader_read_all (reader, &dot->reading);
}

guint
survey_choose_hardware (const Survey *self, const Dot *preferred)
{
  const Dot *dot = preferred ? preferred : find_costliest_with_points (self);

  if (!dot && self->dots->len > 0)
    dot = &g_array_index (self->dots, Dot, 0);
  return dot ? dot->hardware : 0;
}
