/* Which colour a kernel has, apart from any theme. */

#pragma once

#include "model/rdg-subject.h"

G_BEGIN_DECLS

/* A hue stands for a kernel's colour in every view and theme. Those below this number are the series'. */
#define RDG_N_HUES 12
#define RDG_HUE_COMMUNICATION RDG_N_HUES

/**
 * rdg_kernel_get_hue:
 *
 * Returns: the hue of @kernel; all that communicate in a trace share one
 */
guint rdg_kernel_get_hue (RdgProfile *profile, guint kernel);

/**
 * rdg_subject_get_hue:
 *
 * Returns: that of the costliest kernel among @launches
 */
guint rdg_subject_get_hue (RdgSubject *launches);

G_END_DECLS
