/* Peaks that go by a device's name: those in the packs' part "ceilings", and the user's own, which are a pack
 * too. */

#pragma once

#include "scheme.h"

/* One model of device. The peaks are by quantity, in base units, and NaN where there is none. */
typedef struct {
  const char *name; /* NULL if the profile does not say */
  double peaks[MAX_QUANTITIES];
  PeakSource sources[MAX_QUANTITIES];
} Hardware;

const char *hardware_get_name (const Scheme *scheme, const RdgDevice *device);
void hardware_init (Hardware *self, RdgProfile *profile, const char *name);

/* Grows whenever the user's ceilings are saved. */
guint own_ceilings_get_serial (void);

/* Returns why the user's file cannot be used, or NULL. */
char *own_ceilings_dup_problem (void);

/* Reads a peak as people type it, in GFLOP/s or GB/s. An empty text gives NaN. */
gboolean own_ceilings_parse (const char *text, double *peak, GError **error);

/* Stores a peak for each id, or forgets it if NaN. All else in the file stays, and a file that this release
 * cannot read is left alone. */
gboolean own_ceilings_save (const char *device, const char *const *ids, const double *peaks, GError **error);
