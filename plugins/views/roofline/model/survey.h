/* All the numbers of one roofline. A survey never changes, so a worker may make it. */

#pragma once

#include <timeline/rdg-hue.h>

#include "reading.h"

/* Some launches taken together, as a rule those of a series: a kernel or, if the work is modelled, an
 * operator with inputs of one size. It has a point for each level. */
typedef struct {
  RdgSubject *subject;
  guint series; /* or RDG_NO_INDEX */
  guint hue;
  guint hardware;
  double share;  /* of the whole profile's time, from 0 to 1 */
  guint caveats; /* a bit for each of the scheme's that holds */
  Reading reading;
} Dot;

/* One launch at one level. There may be millions. */
typedef struct {
  float x; /* log10 of the intensity */
  float y; /* log10 of the rate */
  guint position;
  guint8 level;
  guint8 time; /* from 0 at the start to 255 at the end */
  guint8 is_above;
} Speck;

typedef struct {
  guint absent[N_ABSENCES];
  guint above;    /* their roofs */
  double highest; /* the greatest share of its roof that one reaches */
} LaunchCounts;

typedef struct {
  guint quantity;
  double peak;
  PeakSource source;
  gboolean is_idle; /* no launch does this work */
  gboolean is_used; /* some launch is known to do it */
} Roof;

typedef struct {
  Reader *reader;
  guint serial;        /* of the user's ceilings */
  double whole_time;   /* of the profile */
  GPtrArray *roofs;    /* an array of Roof for each hardware; no filter changes them */
  GArray *dots;        /* one for each series, the costliest first, with or without points */
  guint *dot_of;       /* by series */
  GPtrArray *subjects; /* of the dots */
  gboolean has_points_at[MAX_QUANTITIES];
  gboolean has_integer_points;

  GArray *specks;        /* in the order of the launches; NULL unless asked for */
  LaunchCounts launches; /* only with specks */
  double time_span; /* in nanoseconds, or NaN if the specks' times tell only an order or a job's progress */
} Survey;

typedef enum {
  SURVEY_PLAIN = 0,
  SURVEY_SPECKS = 1 << 0,
  SURVEY_MODELS = 1 << 1, /* modelled points, even where there are measured ones */
} SurveyFlags;

/* Returns @earlier, which may be NULL, if it still serves, and else a new survey; either way a reference. */
Survey *survey_update (Survey *earlier, RdgSubject *scope, SurveyFlags flags);
gboolean survey_serves (const Survey *self, RdgSubject *scope, SurveyFlags flags);
Survey *survey_ref (Survey *self);
void survey_unref (Survey *self);

/* series.c */

guint survey_count_series (const Survey *self);

/* Returns a subject for each series in the scope, the costliest first. */
GPtrArray *survey_split (const Survey *self);

/* Returns a kernel's full name, or an operator's title. */
const char *survey_get_series_name (const Survey *self, guint series);

/* Returns the series that has all of @launches, or RDG_NO_INDEX. */
guint survey_find_series (const Survey *self, RdgSubject *launches);

/* survey.c */

const Dot *survey_find_dot (const Survey *self, guint series);
gboolean survey_has_points (const Survey *self);

/* @launches is of the survey's profile, and must outlive @dot. */
void survey_measure (const Survey *self, RdgSubject *launches, Dot *dot);

/* Whose roofs to show: the hardware of @preferred, which may be NULL, or else of the costliest kernel. */
guint survey_choose_hardware (const Survey *self, const Dot *preferred);

static inline guint
survey_get_series (const Survey *self, guint launch)
{
  return self->reader->operators ? rdg_operators_get_index (self->reader->operators, launch)
                                 : rdg_profile_get_launch_kernel (self->reader->profile, launch);
}

static inline const Quantity *
survey_get_quantity (const Survey *self, guint index)
{
  return &self->reader->scheme->quantities[index];
}

static inline const Hardware *
survey_get_hardware (const Survey *self, guint index)
{
  return &g_array_index (self->reader->hardware, Hardware, index);
}

const Roof *roofs_find (GArray *roofs, guint quantity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Survey, survey_unref)
